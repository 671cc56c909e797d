"""`gpuledger archive`"""

import os
from datetime import UTC, datetime
from typing import Annotated

from typer import Exit, Option

from gpuledger.cli.commands.audit.sources import checked_name, on_database
from gpuledger.cli.exits import REFUSED
from gpuledger.cli.options import Json
from gpuledger.cli.times import moment, zone
from gpuledger.cli.windows import Tz
from gpuledger.errors import BadInput
from gpuledger.output import note, print_json, say
from gpuledger.plurals import counted
from ledger.core.model.values import rfc3339
from ledger.log.places import Place

NICENESS = 10
SEGMENT_EVENTS = 30_000


def archive(
    before: Annotated[str, Option(metavar="TIME", help="Archive the events that took effect before this time.")],
    to: Annotated[str, Option(metavar="PLACE", help="A folder, or s3://BUCKET/PREFIX with keys in AWS_* variables.")],
    database_url: Annotated[
        str,
        Option(envvar="GPULEDGER_OWNER_DATABASE_URL", metavar="URL", help="The database, as the owner of its tables."),
    ],
    cluster: Annotated[
        str, Option("--cluster", envvar="GPULEDGER_CLUSTER", metavar="ID", help="The cluster to work on.")
    ] = "default",
    segment_events: Annotated[
        int, Option(min=1, max=1_000_000, metavar="N", help="How many events go into one segment.")
    ] = SEGMENT_EVENTS,
    tz: Tz = "UTC",
    as_json: Json = False,
) -> None:
    """Move old events out of Postgres into compressed segments, and give back their disk, while commands go on.

    Nothing leaves Postgres until its copy has been read back. If it is stopped, run it again.

    \b
    Examples:
      gpuledger archive --before '90 days ago' --to /srv/ledger-archive --database-url postgresql://owner@db/ledger
      gpuledger archive --before 2026-01-01 --to s3://audit/ledger --database-url postgresql://owner@db/ledger
    """
    from gpuledger.archiving import archiving

    if (time := moment("--before", before, zone(tz))) > datetime.now(UTC):
        raise BadInput(f"--before is {rfc3339(time)}, which is in the future. To archive every event, give `now`.")
    wanted = checked_name("--cluster", cluster), time, Place(to), segment_events
    os.nice(NICENESS)
    done = on_database(database_url, "Archiving", archiving.archive, *wanted)
    if as_json:
        print_json(done)
    else:
        if done.events:
            what = f"{counted(done.events, 'events')} in {counted(done.segments, 'segments')}"
            say(f"Archived {what}, of {_megabytes(done.archive_bytes)}.")
        else:
            say("Postgres has no events from before that time.")
        if found := done.archived:
            say(f"Events up to {found.seq}, of {rfc3339(found.until)}, are in {found.place}/{found.folder}.")
            say(f"The ledger's tables took {_megabytes(done.bytes_before)}, and take {_megabytes(done.bytes_after)}.")
    for table, why in done.not_shrunk.items():
        note(f"The disk of {table} was not given back, since {why}. Nothing is lost: run this again later.")
    if done.not_shrunk:
        raise Exit(REFUSED)


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
