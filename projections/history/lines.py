"""The line of pending asks, worked out in a process that holds the cluster's state."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import islice
from typing import cast
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from ledger.core.explanation import turns
from ledger.core.explanation.line_entries import Entries
from ledger.core.explanation.line_order import Line
from ledger.core.model import runs
from ledger.core.model.filters import AllocationFilter
from ledger.core.model.line import LinePage, Turn
from ledger.core.model.refusals import NotFound
from ledger.core.model.values import LATEST, Amount, Time, is_within
from ledger.core.state.records import Allocation
from ledger.log import read
from ledger.log.chain import Position
from ledger.log.database import Database
from ledger.log.replay import Replay
from projections.history.past import States, states_of
from projections.history.queries import Moment, Queries
from projections.progress import Progress
from projections.read_models.reading import Paging, reading
from projections.read_models.recent_use import UseTally

KEPT_CLUSTERS = 8
KEPT_LINES = 8
TICK = timedelta(microseconds=1)

_tallies = WeakKeyDictionary[Replay, UseTally]()
_being_read: dict[tuple[int, Position, datetime], Line] = {}
"""The latest lines that have more pages."""


class Wanted(Struct, frozen=True):
    """`scope` is the queue that the caller's token is limited to."""

    scope: str | None = None
    queue: str | None = None
    allocation: str | None = None

    def keeps(self, one: Allocation) -> bool:
        return self.allocation in (None, one.id) and (self.queue is None or is_within(one.ask.queue, self.queue))


async def page(queries: Queries, cluster: str, wanted: Wanted, paging: Paging, moment: Moment) -> bytes:
    """A `LinePage`, as JSON. Later pages are of the first one's line, whichever replica is asked for them."""
    found = await queries.line.run(_present_page, cluster, wanted, paging) if moment == Moment() else None
    return cast(bytes, found or await queries.past.run(_past_page, cluster, wanted, paging, moment))


async def turn(queries: Queries, cluster: str, id: str, passing: Collection[str]) -> Turn:
    """A run that waits alone needs no state, so a machine with room to spare never loads one."""
    own = await queries.allocations(cluster, AllocationFilter(id), Paging(), Moment())
    if not own.items:
        raise NotFound(f"There is no allocation {id}.")
    if (node := runs.awaited_node(own.items[0].labels)) is None:
        return Turn(id, own.seq)
    wanted = AllocationFilter(state="pending", labels=((runs.KIND, runs.RUN), (runs.NODE, node)))
    waiting = await queries.allocations(cluster, wanted, Paging(2), Moment())
    if all(one.id == id for one in waiting.items):
        return Turn(id, waiting.seq)
    return cast(Turn, await queries.line.run(_turn, cluster, id, frozenset(passing)))


async def line_of(database: Database, cluster: str, replay: Replay, time: datetime) -> Line:
    time = max(time, replay.state.time)
    async with reading(database, cluster) as look:
        use = await _tallies.setdefault(replay, UseTally()).at(look, replay.state, time)
    return Line(replay.state, use, time)


def time_of(moment: Moment, replay: Replay, now: datetime) -> datetime:
    """Up to when use counts. In the present the latest grant has some, even if it is timed ahead of `now`."""
    now = max(now, replay.state.time + TICK)
    return replay.state.time if moment.seq is not None else min(moment.at or now, now)


@lru_cache(KEPT_CLUSTERS)
def _present_states(database: Database, cluster: int) -> States:
    """Waiters ask every second, so clusters must not displace each other's."""
    return States(database, most=1)


async def _present(database: Database, cluster: str) -> tuple[int, Replay, datetime, bool]:
    """The head is read here, in the question's turn, so that the state only ever moves forward."""
    async with reading(database, cluster) as look:
        head = look.head
    replay = await _present_states(database, head.id).at(head.id, head.seq)
    return head.id, replay, time_of(Moment(), replay, look.now), head.pause_reason is not None


def _resumed(paging: Paging) -> tuple[int, datetime, int]:
    """The position and time of the line that the cursor is in, and how many of its entries came before."""
    return paging.after(tuple[Amount, Time, Amount], (0, LATEST, 0))


async def _present_page(
    database: Database, cluster: str, wanted: Wanted, paging: Paging, progress: Progress
) -> bytes | None:
    """None for a later page of a line that is not kept here."""
    if paging.cursor is not None:
        return await _kept_page(database, cluster, wanted, paging)
    id, replay, now, _ = await _present(database, cluster)
    return _page_of(await line_of(database, cluster, replay, now), id, replay.position, wanted, paging, 0)


async def _past_page(
    database: Database, cluster: str, wanted: Wanted, paging: Paging, moment: Moment, progress: Progress
) -> bytes:
    start = 0
    async with reading(database, cluster) as look:
        seq = await look.position(moment.at, moment.seq)
        if paging.cursor is not None:
            seq, time, start = _resumed(paging)
            seq, moment = await look.position(None, seq), Moment(at=time)
    if start and (kept := await _kept_page(database, cluster, wanted, paging)):
        return kept
    replay = await states_of(database).at(look.head.id, look.head.seq if seq is None else seq)
    line = await line_of(database, cluster, replay, time_of(moment, replay, look.now))
    return _page_of(line, look.head.id, replay.position, wanted, paging, start)


async def _kept_page(database: Database, cluster: str, wanted: Wanted, paging: Paging) -> bytes | None:
    seq, time, start = _resumed(paging)
    async with reading(database, cluster) as look:
        position = Position(seq, await read.hash_at(look.connection, look.head.id, seq) or b"")
    line = _being_read.get((look.head.id, position, time))
    return None if line is None else _page_of(line, look.head.id, position, wanted, paging, start)


def _page_of(line: Line, cluster: int, position: Position, wanted: Wanted, paging: Paging, start: int) -> bytes:
    places = (place for place in range(start, len(line)) if wanted.keeps(line[place]))
    entries = map(Entries(line, wanted.scope).at, islice(places, 1 if wanted.allocation else paging.limit + 1))
    found = paging.bounded_page(entries, line.seq, lambda last: (line.seq, line.time, last.place))
    _being_read.pop((cluster, position, line.time), None)
    if found.next:
        _being_read[cluster, position, line.time] = line
        if len(_being_read) > KEPT_LINES:
            del _being_read[next(iter(_being_read))]
    return msgspec.json.encode(LinePage(found.items, found.next, line.seq, line.time, len(line), line.order))


async def as_runs_follow(database: Database, cluster: str, replay: Replay, time: datetime) -> Iterable[Allocation]:
    """The waiting runs, perhaps among other asks, in the order that the cluster has chosen."""
    if replay.state.line_order == "fair":
        return await line_of(database, cluster, replay, time)
    return turns.by_arrival(replay.state)


async def _turn(database: Database, cluster: str, id: str, passing: Collection[str], progress: Progress) -> Turn:
    _, replay, now, paused = await _present(database, cluster)
    return turns.turn_of(replay.state, await as_runs_follow(database, cluster, replay, now), id, paused, passing)
