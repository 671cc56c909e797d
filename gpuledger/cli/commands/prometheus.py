"""`gpuledger import prometheus`: what Prometheus has kept of dcgm-exporter, into a cluster."""

from contextlib import closing
from datetime import UTC, datetime
from itertools import islice
from typing import Annotated

from typer import Argument, Option

from gpuledger.cli import times
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.importing import DryRun, importing_into, show_summary
from gpuledger.cli.options import Json
from gpuledger.cli.prometheus_options import CaCert, MaxGap, PasswordFile, Select, TokenFile
from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import note, progress
from gpuledger.plurals import counted
from gpuledger.sources.prometheus import promql
from gpuledger.sources.prometheus.endpoint import endpoint
from gpuledger.sources.prometheus.loading import Load
from gpuledger.sources.prometheus.queries import Prometheus
from gpuledger.sources.prometheus.reading import Request, read_history

NAMED_REFUSALS = 10


@connected
def prometheus(
    connection: Connection,
    address: Annotated[str, Argument(metavar="URL", help="Prometheus, or anything that has its query API.")],
    since: Annotated[str, Option("--from", metavar="TIME", help="The window's start. UTC, unless it has a zone.")],
    until: Annotated[str, Option("--to", metavar="TIME", help="Its end.")] = "now",
    select: Select = None,
    metric: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Read this in place of DCGM_FI_DEV_SM_CLOCK and DCGM_FI_DEV_FB_USED. May repeat."),
    ] = None,
    node_label: Annotated[str | None, Option(metavar="LABEL", help="The label that has a series' node.")] = None,
    max_gap: MaxGap = 300,
    replicas: Annotated[
        int | None, Option(metavar="N", min=1, max=1000, help="How many replicas a time-sliced GPU had.")
    ] = None,
    no_watcher: Annotated[
        bool, Option("--no-watcher", help="Record pods that still run, since no watcher is going to.")
    ] = False,
    prometheus_token_file: TokenFile = None,
    prometheus_password_file: PasswordFile = None,
    prometheus_ca_cert: CaCert = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Load the pods that dcgm-exporter saw on each GPU. Time that the cluster has already is left out.

    The cluster may be in use, and is created if absent. No node is declared or changed.

    \b
    Examples:
      gpuledger import prometheus http://localhost:9090 --from '30d ago' --dry-run
      gpuledger import prometheus https://thanos.example.com --from 2026-01 --to 2026-07 --select cluster=prod
    """
    where = endpoint(address, prometheus_token_file, prometheus_password_file, prometheus_ca_cert)
    matchers = [promql.parse_matcher(text) for text in select or ()]
    request = Request(*_window(since, until, max_gap), max_gap, metric or promql.METRICS, matchers, node_label)
    first, last = request.with_margins
    with closing(Prometheus(where)) as server, progress("Reading seconds", last - first) as advance:
        load = Load(request, read_history(server, request, advance), replicas)
    if dry_run:
        with progress("Summing", len(load.holds)) as advance:
            load.run(None, advance)
        note("A dry run does not look at the cluster, so its total includes what is there already.")
        if not no_watcher and (running := load.still_running()):
            note(f"{_still_running(running)}.")
    else:
        with importing_into(connection) as client:
            load.compare(client)
            if not no_watcher and (running := load.still_running()):
                raise BadInput(f"{_still_running(running)}. Nothing was recorded")
            with progress("Importing", len(load.holds)) as advance:
                load.run(client, advance)
    for remark in load.report.remarks():
        note(remark)
    for id, refusal in islice(load.refused.items(), NAMED_REFUSALS):
        note(f"{id} is refused: {refusal.detail} ({refusal.code})")
    more = load.report.fields() | {"refused": list(load.refused)}
    show_summary(load.report.finish(), None if dry_run else connection.cluster, as_json, more)
    if load.refused:
        raise CheckFailed(counted(len(load.refused), "runs were refused"))


def _window(since: str, until: str, max_gap: int) -> tuple[int, int, int]:
    """Its start, its end and the present. It ends `max_gap` ago at the latest, as a later gap may yet be bridged."""
    now = datetime.now(UTC)
    start, end = (int(times.moment(*given, now=now).timestamp()) for given in (("--from", since), ("--to", until)))
    settled = int(now.timestamp()) - max_gap
    if start >= end:
        raise BadInput("--from must be before --to")
    if start >= settled:
        raise BadInput(f"--from must be more than --max-gap, {max_gap} s, in the past")
    if end > settled:
        shown = f"{datetime.fromtimestamp(settled, UTC):%Y-%m-%dT%H:%M:%SZ}"
        note(f"The window ends at {shown}, since the last {max_gap} s are not settled. Start the next one by then.")
    return max(1, start), min(end, settled), int(now.timestamp())


def _still_running(pods: list[str]) -> str:
    return (
        f"{counted(len(pods), 'pods still run')}, such as {pods[0]}. A watcher that starts later records them from "
        "their starts, which would count them twice. Start the watcher first, "
        "or give --no-watcher if there will be none"
    )
