"""`gpuledger verify`, `checkpoint` and `rebuild`"""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace
from typer import Exit, Option

from gpuledger.cli.commands.audit.heads import Kept, private_key, spelled
from gpuledger.cli.commands.audit.sources import (
    Archive,
    DatabaseUrl,
    File,
    cluster_name,
    events_of,
    on_database,
    on_server,
)
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.exits import REFUSED
from gpuledger.cli.options import Json, gathered
from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import note, print_json, say
from gpuledger.plurals import counted
from ledger.core.model.refusals import Archived
from ledger.log.chain import Position
from projections.audit import checkpoints
from projections.audit.log import verify_events
from projections.audit.report import Report
from projections.upkeep.outcomes import Rebuilt


def _audit_here(
    connection: Connection,
    file: Path | None,
    database_url: str | None,
    archive: str | None,
    heads: list[Position],
    projections: bool,
    derived: bool = True,
) -> Report:
    if database_url is None:
        with events_of(connection, file, "Verifying", archive, derived) as events:
            return verify_events(events, heads)
    if file is not None:
        raise BadInput("Give --file or --database-url, not both.")
    from projections.audit import database

    work = partial(database.verify, derived=derived)
    return on_database(database_url, "Verifying", work, cluster_name(connection), heads, projections, archive=archive)


def _ask_server(connection: Connection, query: dict[str, Any]) -> Report:
    """A server of an older release would refuse `partial`, so only one that needs it is given it."""
    with suppress(Archived):
        return on_server(connection, "Verifying", "GET /verify", Report, query)
    return on_server(connection, "Verifying", "GET /verify", Report, query | {"partial": True})


def _audit_on_server(connection: Connection, archive: str | None, heads: list[Position], projections: bool) -> Report:
    """An archive is read here. The server then checks that what it keeps is what that archive's manifests say."""
    query = {"head": spelled(heads), "projections": projections}
    if archive is None:
        return _ask_server(connection, query)
    if not (here := _audit_here(connection, None, None, archive, heads, projections)).ok:
        return here
    there = _ask_server(connection, query | {"head": f"{here.seq}:{here.hash}"})
    if there.ok and there.from_seq > 1 and projections:
        note(
            "Not checked: the history in the projections, since the server lacks the archive. "
            "Give --database-url for that."
        )
    return replace(there, overlaps=here.overlaps, from_seq=1)


@connected
@gathered("kept", Kept)
def verify(
    connection: Connection,
    kept: Kept,
    file: File = None,
    database_url: DatabaseUrl = None,
    projections: Annotated[bool, Option(help="Compare projections and snapshots with the log, too.")] = True,
    statement: Annotated[
        Path | None, Option(metavar="FILE", help="Also work out this statement again, from `statement --json`.")
    ] = None,
    archive: Archive = None,
    as_json: Json = False,
) -> None:
    """Audit a log: its chain, every step, every device's capacity, and the projections. Exit 1 at the first fault.

    \b
    Examples:
      gpuledger verify
      gpuledger verify --file log.jsonl.gz --checkpoint monday.json --public-key auditor.pub
      gpuledger verify --database-url postgresql://auditor@db/ledger --head "$KEPT"
      gpuledger verify --archive s3://audit/ledger --database-url postgresql://auditor@db/ledger
      gpuledger verify --statement march.json --file log.jsonl.gz
    """
    heads = kept.positions()
    if statement is not None:
        from gpuledger.cli.commands.audit.statement import verify_statement

        if database_url is not None:
            raise BadInput("--statement is checked against --file, or else the server's export, not --database-url.")
        verify_statement(connection, statement, file, archive, heads, as_json)
        return
    if file is None and database_url is None:
        report = _audit_on_server(connection, archive, heads, projections)
    else:
        report = _audit_here(connection, file, database_url, archive, heads, projections)
    if as_json:
        print_json(report)
    elif report.finding is not None:
        say(str(report.finding))
    elif report.from_seq > 1:
        sound = counted(report.seq - report.from_seq + 1, "events are sound")
        say(f"OK from event {report.from_seq} on: {sound}. Head: {report.seq}:{report.hash}")
        note(
            f"Not checked: the {report.from_seq - 1:,} archived events, and the history in the projections. "
            "Give --archive PLACE for those. `gpuledger status` says where they are."
        )
    else:
        rows = "" if report.rows is None else f", and {report.rows:,} rows of projections agree with them"
        say(f"OK: {report.seq:,} events are sound{rows}. Head: {report.seq}:{report.hash}")
        if report.overlaps:
            note(f"Backdated conflicts: {report.overlaps:,}. They are no fault of the log; see `gpuledger conflicts`.")
    if not report.ok:
        raise Exit(REFUSED)


@connected
@gathered("kept", Kept)
def checkpoint(
    connection: Connection,
    kept: Kept,
    key: Annotated[
        Path | None,
        Option(envvar="GPULEDGER_CHECKPOINT_KEY", metavar="FILE", help="Ed25519, in PEM. By default one is made."),
    ] = None,
    file: File = None,
    database_url: DatabaseUrl = None,
    archive: Archive = None,
    as_json: Annotated[bool, Option("--json", help="A checkpoint is JSON either way.")] = False,
) -> None:
    """Audit the log on this machine, and print its head, signed, to keep elsewhere.

    \b
    Examples:
      gpuledger checkpoint > monday.json
      gpuledger checkpoint --checkpoint monday.json > tuesday.json
    """
    signer, cluster = private_key(key), cluster_name(connection)
    heads = kept.positions(key)
    report = _audit_here(connection, file, database_url, archive, heads, projections=False, derived=False)
    if report.finding is not None:
        raise CheckFailed(f"{report.finding} Nothing was signed.")
    if report.from_seq > 1 and not any(head.seq for head in heads):
        raise CheckFailed(
            f"The events before {report.from_seq} are archived, and were not checked, so nothing was signed. "
            "Give --archive PLACE, or a --checkpoint from after them."
        )
    signed = checkpoints.sign(cluster, report.seq, report.hash, datetime.now(UTC).replace(microsecond=0), signer)
    print_json({"head": f"{signed.seq}:{signed.hash}"} | msgspec.structs.asdict(signed))


@connected
def rebuild(
    connection: Connection,
    database_url: DatabaseUrl = None,
    projection: Annotated[list[str] | None, Option(metavar="NAME", help="Only this one. May be repeated.")] = None,
    archive: Archive = None,
    as_json: Json = False,
) -> None:
    """Make the projections anew from the log while commands go on. Until it is done, the old ones serve.

    \b
    Examples:
      gpuledger rebuild
      gpuledger rebuild --database-url postgresql://ledger@db/ledger --projection grants
    """
    if database_url is None:
        if archive is not None:
            raise BadInput("--archive needs --database-url. A server reads the archive that it was started with.")
        done = on_server(connection, "Rebuilding", "POST /rebuild", Rebuilt, {"projection": projection})
    else:
        from projections.read_models import catalogue
        from projections.upkeep import rebuild

        wanted = catalogue.named(projection or ())
        done = on_database(
            database_url, "Rebuilding", rebuild.rebuild, cluster_name(connection), wanted, archive=archive
        )
    if as_json:
        print_json(done)
    else:
        say(f"Rebuilt {', '.join(done.projections)} of cluster {done.cluster}, up to event {done.seq}.")
