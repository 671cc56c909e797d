"""What the commands under `gpuledger import` share: `--dry-run`, a client for their cluster, and their last lines."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from gpuledger.cli.connection import Connection
from gpuledger.output import print_json, say
from gpuledger.plurals import counted
from gpuledger.sources.import_summary import ImportSummary
from ledger.client import Client
from ledger.core.model.refusals import NotFound

# A full batch keeps a busy server at work for longer than a single command does.
BATCH_SECONDS = 120

DryRun = Annotated[bool, Option("--dry-run", help="Only check the input and sum it up. Needs no server.")]


@contextmanager
def importing_into(connection: Connection) -> Iterator[Client]:
    """Creates the cluster if it is absent, so enter it only once all the input is known to be good."""
    with connection.client(timeout=BATCH_SECONDS) as client:
        try:
            client.status()
        except NotFound:
            client.create_cluster()
        yield client


def show_summary(
    summary: ImportSummary, cluster: str | None, as_json: bool, more: Mapping[str, object] | None = None
) -> None:
    """`cluster` is None after a dry run. `more` are further fields of the JSON."""
    recorded, skipped, guessed = +summary.recorded, +summary.skipped, +summary.guessed
    hours = summary.gpu_seconds / 3600
    if as_json:
        counts = {"read": summary.read, "recorded": recorded, "skipped": skipped, "guessed": guessed}
        total = {"gpu_seconds": round(summary.gpu_seconds, 3), "gpu_hours": round(hours, 6)}
        print_json({"cluster": cluster, "dry_run": cluster is None, **counts, **total, **(more or {})})
        return
    say(f"Read:      {_listed(summary.read)}")
    say(f"Recorded:  {_listed(recorded)}, " + (f"in cluster {cluster}" if cluster else "since this is a dry run"))
    say(f"Skipped:   {_listed(skipped)}")
    say(f"Guessed:   {_listed(guessed)}")
    say(f"GPU-hours: {hours:,.{2 if hours >= 1 or not hours else 4}f}")


def _listed(counts: Mapping[str, float]) -> str:
    return "; ".join(counted(count, phrase) for phrase, count in counts.items()) or "nothing"
