"""`gpuledger import sacct`: Slurm's accounting into a cluster."""

from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gpuledger.cli import times
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.importing import DryRun, importing_into, show_summary
from gpuledger.cli.options import Json
from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import note, progress
from gpuledger.plurals import counted
from gpuledger.sources.slurm.nodes import read_nodes
from gpuledger.sources.slurm.sacct.export import read_export
from gpuledger.sources.slurm.sacct.loading import Load
from gpuledger.sources.slurm.sacct.parsable import column_names
from gpuledger.sources.slurm.streams import opened

NAMED_REFUSALS = 10


@connected
def sacct(
    connection: Connection,
    file: Annotated[Path, Argument(help="The output of `sacct -P`, `-p` or `--json`, or - for stdin.")],
    nodes: Annotated[Path | None, Option(metavar="FILE", help="The output of `scontrol show node`.")] = None,
    tz: Annotated[
        str | None, Option("--tz", metavar="ZONE", help="The zone in which sacct ran, such as Europe/Berlin.")
    ] = None,
    columns: Annotated[
        str | None, Option(metavar="NAMES", help="For a file with no header: what `sacct -o` was given.")
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Load Slurm's accounting. Run again on a later export, it adds what is new and ends what has ended.

    The cluster may be in use, and is created if absent. No node that it has is changed.

    \b
    Examples:
      gpuledger import sacct jobs.txt --nodes nodes.txt --tz Europe/Berlin
      sacct -a -X -D -S now-3days --json | gpuledger import sacct -
    """
    zone, listed = times.zone(tz) if tz else None, {}
    if nodes is not None:
        if str(nodes) == str(file) == "-":
            raise BadInput("only one of the two files can be standard input")
        with opened(nodes) as text:
            listed = read_nodes(text, str(nodes))
    with progress("Reading") as advance:
        export = read_export(file, zone, column_names(columns) if columns else None, advance)
    for remark in export.remarks:
        note(remark)
    with nullcontext() if dry_run else importing_into(connection) as client:
        load = Load(export, listed, client)
        with progress("Placing" if dry_run else "Importing", len(export.runs)) as advance:
            load.run(advance)
    for remark in load.remarks:
        note(remark)
    for id, refusal in islice(load.refused.items(), NAMED_REFUSALS):
        note(f"{id} is refused: {refusal.detail} ({refusal.code})")
    show_summary(export.summary, client.cluster if client else None, as_json, {"refused": list(load.refused)})
    if load.refused:
        raise CheckFailed(counted(len(load.refused), "commands were refused"))
