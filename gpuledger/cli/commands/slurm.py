"""`gpuledger slurm`: record a running Slurm, and compare it with the ledger."""

import logging
import time
from typing import Annotated

import uvloop
from typer import Option, Typer

from gpuledger.cli import times
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.following import TIMEOUT_SECONDS, MetricsHost, MetricsPort, RecheckAfter, show_differences
from gpuledger.cli.importing import BATCH_SECONDS
from gpuledger.cli.logs import log_to_stderr
from gpuledger.cli.options import Json
from gpuledger.errors import BadInput
from gpuledger.sources.monitoring import Address
from gpuledger.sources.slurm.live.diff import lasting_differences
from gpuledger.sources.slurm.live.watcher import Settings, Watcher

app = Typer(help="Record a Slurm cluster, or compare it with the ledger. Both need Slurm's commands, and only read it.")


@app.command()
@connected
def watch(
    connection: Connection,
    interval_seconds: Annotated[
        float, Option(metavar="SECONDS", min=0.1, max=3600, help="Between two looks at the controller.")
    ] = 10,
    since: Annotated[
        str | None,
        Option(metavar="TIME", help="Read accounting from here on.  [default: from before the last recorded run]"),
    ] = None,
    metrics_port: MetricsPort = None,
    metrics_host: MetricsHost = "127.0.0.1",
) -> None:
    """Record nodes and their states, pending jobs, and running jobs on their GPUs. It catches up from accounting.

    \b
    Examples:
      gpuledger slurm watch
      gpuledger slurm watch --since "30 days ago" --metrics-port 9470
    """
    start = max(1, int(times.moment("--since", since).timestamp())) if since else None
    if start and start > time.time():
        raise BadInput(f"--since is {since!r}, which is still to come")
    settings = Settings(interval_seconds, start, Address(metrics_host, metrics_port) if metrics_port else None)
    log_to_stderr(logging.INFO)
    with connection.client(timeout=BATCH_SECONDS) as loader:
        uvloop.run(Watcher(connection.async_client(timeout=TIMEOUT_SECONDS), loader, settings).run())


@app.command()
@connected
def diff(connection: Connection, recheck_after: RecheckAfter = 25, as_json: Json = False) -> None:
    """List where the ledger and Slurm disagree. Exits 1 if they do, and 2 or 3 if it could not look."""
    log_to_stderr(logging.ERROR)
    with connection.client(timeout=TIMEOUT_SECONDS) as client:
        show_differences(lasting_differences(client, recheck_after), as_json)
