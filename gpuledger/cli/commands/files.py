"""`gpuledger import` and `gpuledger apply`: files into a cluster."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from gpuledger.cli.commands.prometheus import prometheus
from gpuledger.cli.commands.sacct import sacct
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.importing import BATCH_SECONDS, DryRun, importing_into, show_summary
from gpuledger.cli.options import Json
from gpuledger.cli.tables import warn
from gpuledger.cli.times import moment, zone
from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import note, print_json, print_table, progress, say
from gpuledger.plurals import counted
from gpuledger.sources.files import applying, finished_runs
from gpuledger.sources.files.inventory import read_inventory
from gpuledger.sources.files.loading import Load, Unplaced
from gpuledger.sources.files.sample import write_sample
from gpuledger.sources.files.table import column_name
from gpuledger.sources.files.trace import COLUMNS, DEFAULT_START, Trace, read_trace
from gpuledger.sources.files.trace_summary import summarize
from ledger.client import Client
from ledger.core.model.cards import count_cards
from ledger.core.model.values import EARLIEST, rfc3339

NAMED_REFUSALS = 10

imports = Typer(help="Load history from files or from Prometheus.")
imports.command()(sacct)
imports.command()(prometheus)


@imports.command()
@connected
def trace(
    connection: Connection,
    pods: Annotated[
        Path,
        Option(
            metavar="FILE",
            help="The jobs. Columns: name, num_gpu, scheduled_time, and deletion_time or duration. Optional: node,"
            " num_nodes, creation_time, gpu_milli, gpu_spec, pod_phase, cpu_milli, memory_mib.",
        ),
    ],
    nodes: Annotated[
        Path | None,
        Option(metavar="FILE", help="Columns: sn, gpu. Optional: model, cpu_milli, memory_mib.  [default: inferred]"),
    ] = None,
    column: Annotated[
        list[str] | None, Option(metavar="OURS=THEIRS", help="What the files call a column. May repeat.")
    ] = None,
    queue_from: Annotated[str | None, Option(metavar="COLUMN", help="Put each job in the queue root.<value>.")] = None,
    start: Annotated[str, Option(metavar="TIME", help="When the trace's second 0 was.")] = rfc3339(DEFAULT_START),
    end: Annotated[
        str | None,
        Option(metavar="TIME", help="End the jobs that have no end: a time, a second of the trace, or `last`."),
    ] = None,
    tz: Annotated[str | None, Option(metavar="ZONE", help="The zone of dates that have none.  [default: UTC]")] = None,
    time_format: Annotated[
        str | None, Option(metavar="FORMAT", help="For dates such as '%m/%d/%Y %H:%M' or %Y%m%d, or `seconds`.")
    ] = None,
    duration_unit: Annotated[
        Literal["milliseconds", "seconds", "minutes", "hours", "days"] | None,
        Option(
            metavar="UNIT", help="Of a duration that is a bare number, as hours.  [default: by heading, or seconds]"
        ),
    ] = None,
    repeated_names: Annotated[
        bool, Option("--repeated-names", help="Other tables use these names for other jobs, so ids include the start.")
    ] = False,
    finished: Annotated[
        bool, Option("--finished", help="Only the jobs that ran and ended, as history. The cluster may be in use.")
    ] = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Load a job table into a cluster with no later event, created if absent. Run again, it goes on where it stopped.

    A table does not say which GPUs its jobs had, so their grants are marked `assumed`.

    \b
    Examples:
      gpuledger import trace --nodes nodes.csv --pods pods.csv --queue-from qos
      gpuledger import trace --nodes nodes.csv --pods pods.csv.gz --cluster lab --start 2024-03-01
      gpuledger import trace --pods jobs.csv --column name=JobID --column num_gpu=GPUs --tz Europe/Berlin --finished
    """
    local = zone(tz) if tz else None
    read = read_trace(
        nodes,
        pods,
        queue_from=queue_from,
        start=moment("--start", start, local or UTC),
        columns=_headings(column or []),
        zone=local,
        time_format=time_format,
        duration_unit=duration_unit,
        repeated_names=repeated_names,
    )
    if finished and read.start == EARLIEST:
        raise BadInput("with --finished, --start must be after the start of 1970, which stands for an unset time")
    if end is not None:
        read = read.ending_at(_end(read, end) or moment("--end", end, local or UTC))
    for remark in read.remarks:
        note(remark)
    if end is None and (endless := sum(1 for pod in read.pods if pod.scheduled and not pod.deleted)):
        fate = "They are left out" if finished else "They hold their GPUs, and are charged, until today and beyond"
        note(f"Jobs with no end: {endless:,}. {fate}. `--end last` ends them at {rfc3339(read.last)}.")
    if dry_run:
        unplaced = _place(read, finished).unplaced
        summary = summarize(read, {pod.pod for pod in unplaced}, finished=finished)
        show_summary(summary, None, as_json, _counts(read) | {"unplaced": unplaced})
        return
    with importing_into(connection) as client:
        (_import_finished if finished else _import_all)(client, read, as_json)


def _headings(pairs: list[str]) -> dict[str, str]:
    headings: dict[str, str] = {}
    for pair in pairs:
        ours, equals, theirs = pair.partition("=")
        if column_name(ours) not in COLUMNS:
            theirs, _, ours = pair.rpartition("=")
        if not equals or column_name(ours) not in COLUMNS:
            raise BadInput(f"--column is {pair!r}, but it is written OURS=THEIRS, and ours are {', '.join(COLUMNS)}")
        if headings.setdefault(column_name(ours), theirs) != theirs:
            raise BadInput(f"--column names `{column_name(ours)}` twice")
    return headings


def _end(trace: Trace, text: str) -> datetime | None:
    """None unless it is given in the trace's own terms."""
    if not (text.isascii() and text.isdecimal() and len(text) <= 10):
        return trace.last if text == "last" else None
    return (EARLIEST if len(text) == 10 else trace.start) + timedelta(seconds=int(text))


def _counts(trace: Trace) -> dict[str, object]:
    gpus = count_cards(device for node in trace.nodes for device in node.devices)
    return {"nodes": len(trace.nodes), "gpus": gpus, "pods": len(trace.pods)}


def _place(trace: Trace, finished: bool) -> finished_runs.Placed:
    with progress("Placing", len(trace.pods)) as advance:
        placed = finished_runs.place(trace, advance)
    endless = {pod.id for pod in trace.pods if finished and not (pod.deleted or trace.end)}
    unplaced = [pod for pod in placed.unplaced if pod.pod not in endless]
    _name_unplaced(unplaced, "is left out" if finished else "stays pending")
    return finished_runs.Placed(placed.runs, unplaced)


def _name_unplaced(pods: Iterable[Unplaced], fate: str) -> None:
    for pod in pods:
        note(f"{pod.pod} {fate}: {pod.detail}" + (f" ({pod.code})" if pod.code else ""))


def _import_all(client: Client, read: Trace, as_json: bool) -> None:
    load = Load(client, read)
    trace, resumed, had = load.trace, load.done > 0, {step.id for step in load.steps[: load.done] if step.is_grant}
    if trace is not read:
        note(
            "This import was begun without the jobs' nodes and outcomes, or with each job on one node, as by an"
            " earlier release. It goes on that way. To have them read, import into another --cluster."
        )
    try:
        with progress("Importing", len(load.steps), load.done) as advance:
            load.run(advance)
    finally:
        _name_unplaced(load.unplaced.values(), "stays pending")
    summary, ran = summarize(trace, load.unplaced), sum(1 for pod in trace.pods if pod.scheduled)
    granted, old = ran - len(load.unplaced), len(had - load.unplaced.keys())
    summary.recorded.update({"new jobs that ran": granted - old, "that were there already": old})
    summary.recorded["jobs that only waited"] = len(trace.pods) - ran
    outcome = {"granted": granted, "unplaced": list(load.unplaced.values()), "resumed": resumed}
    show_summary(summary, client.cluster, as_json, _counts(trace) | outcome | {"seq": client.status().seq})


def _import_finished(client: Client, trace: Trace, as_json: bool) -> None:
    placed = _place(trace, finished=True)
    runs = list(finished_runs.on_real_devices(client, trace, placed.runs))
    with progress("Importing", len(runs)) as advance:
        done = finished_runs.record(client, runs, advance)
    for id, refusal in list(done.refused.items())[:NAMED_REFUSALS]:
        note(f"{id} is refused: {refusal.detail} ({refusal.code})")
    summary = summarize(trace, {pod.pod for pod in placed.unplaced}, finished=True, refused=done.refused)
    granted = len(runs) - len(done.refused)
    summary.recorded.update({"new finished runs": done.new, "that were there already": granted - done.new})
    unfinished = sum(1 for pod in trace.pods if not (pod.scheduled and (pod.deleted or trace.end)))
    outcome = {"granted": granted, "unplaced": placed.unplaced, "resumed": done.new < granted, "unfinished": unfinished}
    more = _counts(trace) | outcome | {"refused": list(done.refused), "seq": client.status().seq}
    show_summary(summary, client.cluster, as_json, more)
    if done.refused:
        raise CheckFailed(f"{counted(len(done.refused), 'runs were refused')}, of {len(runs):,}")


@imports.command()
def sample(
    folder: Annotated[Path, Argument(help="Where to write nodes.csv and pods.csv.")],
    nodes: Annotated[int, Option(min=1, max=100_000)] = 16,
    pods: Annotated[int, Option(min=0, max=2_000_000)] = 400,
    days: Annotated[int, Option(min=1, max=365)] = 7,
    seed: Annotated[int, Option(help="The same seed gives the same files.")] = 1,
) -> None:
    """Write a made-up trace, to try `import trace` on.

    \b
    Example:
      gpuledger import sample trace --pods 2000
    """
    node_file, pod_file = write_sample(folder, nodes=nodes, pods=pods, days=days, seed=seed)
    say(f"Load it with: gpuledger import trace --nodes {node_file} --pods {pod_file} --queue-from team")


@connected
def apply(
    connection: Connection,
    file: Annotated[Path, Argument(help="YAML or JSON with `nodes` and `queues`, a CSV of nodes, or - for stdin.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Let the server judge the changes, and write nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Declare the nodes and queues of a file, all or none. What the file does not name is left alone.

    \b
    Examples:
      gpuledger apply cluster.yaml --dry-run
      echo 'nodes: [{id: n1, gpus: {count: 8, model: H100}}]' | gpuledger apply -
    """
    inventory = read_inventory(file)
    for remark in inventory.remarks:
        note(remark)
    with connection.client(timeout=BATCH_SECONDS) as client:
        applied = applying.apply(client, inventory, dry_run=dry_run)
    if as_json:
        print_json({"dry_run": dry_run, "changes": applied.changes, "warnings": applied.warnings})
    else:
        print_table(("kind", "id", "action", "fields"), ((c.kind, c.id, c.action, c.fields) for c in applied.changes))
    warn(applied.warnings)
    if dry_run and not as_json:
        note("A dry run: nothing was written.")
