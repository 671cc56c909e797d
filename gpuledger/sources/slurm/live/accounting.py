"""The runs that slurmdbd has, and from when on a cluster may lack them."""

import asyncio
import logging
import time
from collections.abc import Collection, Iterator
from datetime import UTC

from gpuledger.errors import BadInput
from gpuledger.sources.slurm.live import programs
from gpuledger.sources.slurm.live.programs import SlurmFailed
from gpuledger.sources.slurm.runs import RunId, Runs, parse_id
from gpuledger.sources.slurm.sacct.export import Reader
from gpuledger.sources.slurm.times import DAY, Clock, instant
from ledger.client import Client

log = logging.getLogger(__name__)

FURTHEST_DAYS = 366
JOBS_AT_ONCE = 1_000
SLOW_SECONDS = 30
OVERLAP_SECONDS = 600
"""Each window reaches this far into the last, since the controller writes to accounting with a delay."""

_FIELDS = "JobID Account User Partition QOS State Submit Start End NodeList AllocTRES AdminComment JobName"
COLUMNS = {name.lower(): name for name in _FIELDS.split()}


async def accounted(since: int, until: int | None = None) -> Runs:
    """Those that overlap the window."""
    edges = (("starttime", since), ("endtime", until))
    return await _sacct(*(f"--{flag}={instant(at):%Y-%m-%dT%H:%M:%S}" for flag, at in edges if at))


class Follower:
    """Reads what is new, beside the watcher's looks, since a slurmdbd that hangs must not hold those up."""

    def __init__(self, since: int) -> None:
        self._since, self._steady_from = since, 0.0
        self._reading: asyncio.Task[tuple[int, Runs]] | None = None
        self._began = self._reached = 0

    @property
    def busy(self) -> bool:
        return self._reading is not None

    async def finished(self, unended: Collection[RunId], seconds: float) -> Runs | None:
        """The runs that are over, or None if they take longer than that. Raises `SlurmFailed`."""
        if self._reading is None:
            self._began, self._reading = int(time.time()), asyncio.create_task(self._read(unended))
        await asyncio.wait([self._reading], timeout=seconds)
        reading, now = self._reading, time.time()
        if not reading.done() and now - self._began < SLOW_SECONDS:
            return None
        try:
            if not reading.done():
                raise SlurmFailed(f"sacct has not answered in {SLOW_SECONDS} s.")
            self._reading = None
            self._reached, runs = reading.result()
        except SlurmFailed:
            # Once slurmdbd is back, the controller still has to send it all that it missed.
            self._steady_from = now + OVERLAP_SECONDS
            raise
        return runs

    def recorded(self) -> None:
        """What was last returned is in the ledger, and need not be read again."""
        if self._reached >= self._steady_from:
            self._since = max(self._since, self._reached - OVERLAP_SECONDS)

    def cancel(self) -> None:
        if self._reading:
            self._reading.cancel()

    async def _read(self, unended: Collection[RunId]) -> tuple[int, Runs]:
        """The end of a held run is asked for by its job too, since it may lie before any window."""
        now, finished = int(time.time()), Runs()
        runs = [run for window in days(self._since, now) for run in await accounted(*window)]
        wanted = {(id.job, id.submit) for id in sorted(unended)[:JOBS_AT_ONCE]}
        named = await _sacct("--jobs=" + ",".join({job for job, _ in wanted})) if wanted else Runs()
        runs += (run for run in named if (run.job, run.submit) in wanted or (run.job, run.start) in wanted)
        for run in runs:
            if run.end:
                finished.add(run)
        return now, finished


async def _sacct(*selection: str) -> Runs:
    """A row that cannot be read stops no other."""
    after = programs.delimiter()
    options = ("--allusers", "--allocations", "--duplicates", "--local", "--noheader", "--parsable")
    text = await programs.ask("sacct", *options, f"--delimiter={after}", "-o", ",".join(COLUMNS.values()), *selection)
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
    if not watched:
        return now
    archived = client.status().archived
    first = (archived.since if archived else next(iter(client.events(limit=1))).time).timestamp()
    return max(int(first), now - FURTHEST_DAYS * DAY)
