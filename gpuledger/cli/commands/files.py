"""`gpuledger import` and `gpuledger apply`: files into a cluster."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from gpuledger.cli.commands.sacct import sacct
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.options import Json
from gpuledger.cli.tables import warn
from gpuledger.cli.times import moment
from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import note, print_json, print_table, progress, say
from gpuledger.sources.files import applying, finished_runs
from gpuledger.sources.files.inventory import read_inventory
from gpuledger.sources.files.loading import Load
from gpuledger.sources.files.sample import write_sample
from gpuledger.sources.files.trace import DEFAULT_START, Trace, read_trace
from ledger.client import Client
from ledger.core.model.cards import count_cards
from ledger.core.model.refusals import NotFound
from ledger.core.model.values import EARLIEST, rfc3339

# A full batch keeps a busy server at work for longer than a single command does.
BATCH_SECONDS = 120
NAMED_REFUSALS = 10

imports = Typer(help="Load history from files.")
imports.command()(sacct)


@imports.command()
@connected
def trace(
    connection: Connection,
    nodes: Annotated[Path, Option(metavar="FILE", help="Columns: sn, cpu_milli, memory_mib, gpu, model.")],
    pods: Annotated[
        Path,
        Option(
            metavar="FILE",
            help="Columns: name, cpu_milli, memory_mib, num_gpu, gpu_milli, gpu_spec, pod_phase, creation_time,"
            " deletion_time, scheduled_time.",
        ),
    ],
    queue_from: Annotated[str | None, Option(metavar="COLUMN", help="Put each pod in the queue root.<value>.")] = None,
    start: Annotated[str, Option(metavar="TIME", help="When the trace's second 0 was.")] = rfc3339(DEFAULT_START),
    finished: Annotated[
        bool, Option("--finished", help="Only the pods that ran and ended, as history. The cluster may be in use.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only check the files. Needs no server.")] = False,
    as_json: Json = False,
) -> None:
    """Load a trace into a cluster with no later event, created if absent. Run again, it goes on where it stopped.

    A trace does not say where its pods ran, so their grants are marked `assumed`.

    \b
    Examples:
      gpuledger import trace --nodes nodes.csv --pods pods.csv --queue-from qos
      gpuledger import trace --nodes nodes.csv --pods pods.csv.gz --cluster lab --start 2024-03-01
      gpuledger import trace --nodes nodes.csv --pods pods.csv --start 2024-03-01 --finished
    """
    read = read_trace(nodes, pods, queue_from=queue_from, start=moment("--start", start))
    if finished and read.start == EARLIEST:
        raise BadInput("with --finished, --start must be after the start of 1970, which stands for an unset time")
    for remark in read.remarks:
        note(remark)
    gpus = count_cards(device for node in read.nodes for device in node.devices)
    counts = {"nodes": len(read.nodes), "gpus": gpus, "pods": len(read.pods)}
    content = "{nodes:,} nodes, {gpus:,} GPUs and {pods:,} pods".format(**counts)
    if dry_run:
        print_json(counts) if as_json else say(f"The files hold {content}. Nothing was written.")
        return
    with connection.client(timeout=BATCH_SECONDS) as client:
        if finished:
            _import_finished(client, read, counts, as_json)
            return
        load = Load(client, read)
        skipped = load.done
        try:
            with progress("Importing", len(load.steps), load.done) as advance:
                load.run(advance)
        finally:
            for pod in load.unplaced.values():
                note(f"{pod.pod} stays pending: {pod.detail}" + (f" ({pod.code})" if pod.code else ""))
        seq = client.status().seq
    granted = sum(1 for pod in read.pods if pod.scheduled) - len(load.unplaced)
    if as_json:
        outcome = {"granted": granted, "unplaced": list(load.unplaced.values()), "resumed": skipped > 0, "seq": seq}
        print_json({"cluster": client.cluster} | counts | outcome)
    else:
        had = "already had" if skipped == len(load.steps) else "now has"
        fates = f"{granted:,} granted, {len(load.unplaced):,} did not fit"
        say(f"Cluster {client.cluster} {had} the trace's {content}: {fates}.")


def _import_finished(client: Client, trace: Trace, counts: dict[str, float], as_json: bool) -> None:
    try:
        client.status()
    except NotFound:
        client.create_cluster()
    placed = finished_runs.place(trace)
    for pod in placed.unplaced:
        note(f"{pod.pod} is left out: {pod.detail} ({pod.code})")
    with progress("Importing", len(placed.runs)) as advance:
        done = finished_runs.record(client, placed.runs, advance)
    for id, refusal in list(done.refused.items())[:NAMED_REFUSALS]:
        note(f"{id} is refused: {refusal.detail} ({refusal.code})")
    runs, unfinished = len(placed.runs) - len(done.refused), len(trace.pods) - len(placed.runs) - len(placed.unplaced)
    if as_json:
        outcome = {"granted": runs, "unplaced": placed.unplaced, "resumed": done.new < runs, "unfinished": unfinished}
        print_json(
            {"cluster": client.cluster, **counts, **outcome, "refused": list(done.refused), "seq": client.status().seq}
        )
    else:
        say(
            f"Cluster {client.cluster} has {runs:,} of the trace's pods as finished runs, {done.new:,} of them new. "
            f"Left out: {unfinished:,} that never ran or never ended, {len(placed.unplaced):,} that did not fit."
        )
    if done.refused:
        raise CheckFailed(f"{len(done.refused):,} of {len(placed.runs):,} runs were refused")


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
