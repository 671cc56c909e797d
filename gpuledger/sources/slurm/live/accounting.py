"""The runs that slurmdbd has, and from when on a cluster may lack them."""

import logging
from collections.abc import Iterator
from datetime import UTC

from gpuledger.errors import BadInput
from gpuledger.sources.slurm.live import programs
from gpuledger.sources.slurm.runs import Runs, parse_id
from gpuledger.sources.slurm.sacct.export import Reader
from gpuledger.sources.slurm.times import DAY, Clock, instant
from ledger.client import Client

log = logging.getLogger(__name__)

FURTHEST_DAYS = 366

_FIELDS = "JobID Account User Partition QOS State Submit Start End NodeList AllocTRES AdminComment JobName"
COLUMNS = {name.lower(): name for name in _FIELDS.split()}


async def accounted(since: int, until: int | None = None) -> Runs:
    """Those that overlap the window. A row that cannot be read stops no other."""
    after = programs.delimiter()
    window = [
        f"--{flag}={instant(time):%Y-%m-%dT%H:%M:%S}"
        for flag, time in (("starttime", since), ("endtime", until))
        if time
    ]
    options = ("--allusers", "--allocations", "--duplicates", "--local", "--noheader", "--parsable")
    text = await programs.ask("sacct", *options, f"--delimiter={after}", "-o", ",".join(COLUMNS.values()), *window)
    reader = Reader(Clock(UTC))
    for record in programs.records(text, after, COLUMNS, "sacct"):
        try:
            reader.take(record)
        except BadInput as error:
            log.warning("%s", error)
    return reader.export.runs


def days(since: int, now: int) -> Iterator[tuple[int, int | None]]:
    """Windows that are small enough for slurmdbd. The last has no end."""
    while since + DAY < now:
        yield since, since + DAY
        since += DAY
    yield since, None


def last_recorded(client: Client, now: int, *, watched: bool) -> int:
    """A time at most a day before the latest start of a run that the cluster has.

    With no run, one that has been `watched` may lack anything since its first event, and another begins now.
    """
    for since in range(now - DAY, now - (FURTHEST_DAYS + 1) * DAY, -DAY):
        grants = client.grants(since=instant(since), until=instant(since + DAY + 1))
        if any(parse_id(one.allocation) and one.granted_at.timestamp() >= since for one in grants):
            return since
    first = next(iter(client.events(limit=1))).time.timestamp() if watched else now
    return max(int(first), now - FURTHEST_DAYS * DAY)
