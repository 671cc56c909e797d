"""Every allocation that there ever was, as it now stands.

One that ended among the archived events may have lost its row, and is then found by its record. A row always counts
before a record, and one that was ever revived keeps its row.
"""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import aclosing
from functools import reduce

import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.filters import AllocationFilter
from ledger.core.model.values import HELD, is_within
from ledger.core.model.views import AllocationView, Page
from ledger.core.state import to_views
from ledger.core.state.changes import Changes
from ledger.core.state.lifecycle import advance
from ledger.core.state.records import Allocation
from ledger.core.state.state import State
from ledger.log import chain, read
from ledger.log.archive import catalogue, records
from ledger.log.bounded import size_of
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from ledger.log.where import Where
from projections.read_models import archived_allocations, sql
from projections.read_models.allocation_rows import COLUMNS, NAME, SHORT_NAME, as_from_a_row, row_of, view_of
from projections.read_models.live_rows import LiveRows, sample_of
from projections.read_models.reading import Paging, Reading, Total

allocations = sql.table(
    "allocations",
    sa.Column("id", Name, primary_key=True),
    sa.Column("seq", sa.BigInteger, nullable=False),
    sa.Column("live", sa.Boolean, nullable=False),
    sa.Column("owes_undo", sa.Boolean, nullable=False),
    sa.Column("revived", sa.Boolean, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("queue", Name, nullable=False),
    sa.Column("node", Name),
    sa.Column("devices", pg.ARRAY(sa.Text)),
    sa.Column("application", Name),
    # The start of the name, which fits an index entry where the whole might not.
    sa.Column("short_name", Name),
    sa.Column("labels", pg.JSONB),
    sa.Column("view", pg.JSON, nullable=False),
    sa.Index("allocations_live", "generation", "id", postgresql_where=sa.text("live")),
    sa.Index("allocations_ended", "generation", "seq", postgresql_where=sa.text("NOT live")),
    sa.Index("allocations_revived", "generation", "id", postgresql_where=sa.text("revived")),
    sa.Index("allocations_node", "generation", "node", postgresql_where=sa.text("node IS NOT NULL")),
    sa.Index(
        "allocations_application", "generation", "application", postgresql_where=sa.text("application IS NOT NULL")
    ),
    sa.Index("allocations_name", "generation", "short_name", postgresql_where=sa.text("short_name IS NOT NULL")),
)

PUT = sql.put(allocations)
HAS_A_RECORD = "NOT live AND NOT revived"
"""SQL for the rows that can be done without, once their last event is archived."""


class Allocations:
    name = "allocations"
    version = 2
    tables: tuple[sa.Table, ...] = (allocations,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        yield PUT, [row_of(allocation) for allocation in changes.allocations.values()]

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        return await self.live_rows(state).has_sample(connection, generation)

    def live_rows(self, state: State) -> LiveRows:
        return LiveRows("allocations", "live", "id", len(state.allocations), sample_of(state.allocations))


ALLOCATIONS = Allocations()


def _only_live(wanted: AllocationFilter) -> bool:
    return wanted.state not in (None, "released") or wanted.owes_undo is True


async def _where(reading: Reading, wanted: AllocationFilter) -> Where:
    where = reading.where(ALLOCATIONS)
    if _only_live(wanted):
        where.add("live")
    states = sorted(HELD) if wanted.state == "held" else wanted.state and [wanted.state]
    where.add("state = ANY(%(states)s)", states=states)
    named = f"short_name = left(%(name)s, {SHORT_NAME}) AND {NAME} = %(name)s"
    await where.match(reading.connection, reading.head.id, wanted, state=None, name=named, text=None)
    where.add(f"(id ~ %(text)s OR {NAME} ~ %(text)s)", text=wanted.text and _in_either_case(wanted.text))
    return where


def _in_either_case(text: str) -> str:
    """A pattern that means the same to Python and to Postgres, whatever the database's locale."""
    cases = ({case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1} for letter in text)
    return "".join(f"[{''.join(sorted(both))}]" if len(both) > 1 else re.escape(*both) for both in cases)


def _predicate(wanted: AllocationFilter) -> Callable[[AllocationView], bool]:
    has_text = re.compile(_in_either_case(wanted.text or "")).search
    return wanted.predicate(
        text=lambda view, _: bool(has_text(view.id) or has_text(view.name or "")),
        state=lambda view, state: view.state in HELD if state == "held" else view.state == state,
        queue=lambda view, queue: is_within(view.queue, queue),
        device=lambda view, device: any(device in (share.device, share.parent) for share in view.grants),
        labels=lambda view, labels: all(view.labels.get(key) == value for key, value in labels),
        owes_undo=lambda view, owes: bool(view.undo) == owes,
    )


async def _page(reading: Reading, where: Where, paging: Paging) -> Page[AllocationView]:
    if reading.version(ALLOCATIONS) < 2:
        return await reading.views("allocations", where, paging, AllocationView)
    where.add("id > %(after)s", after=paging.after(str, ""))
    paging.narrow(where)
    query = f"SELECT {COLUMNS} FROM gpuledger.allocations WHERE {where} ORDER BY id"
    # A view names each device twice, and has a share of it.
    size = " + ".join([*map(size_of, ("queue", "labels", "view")), f"4 * {size_of('devices')}"])
    rows = await reading.bounded_rows(COLUMNS, query, where, paging, size)
    return paging.page(rows, reading.head.seq, lambda row: row[0], view_of, rows.cut)


async def find(reading: Reading, wanted: AllocationFilter, paging: Paging) -> Page[AllocationView]:
    page = await _page(reading, await _where(reading, wanted), paging)
    if _only_live(wanted) or (wanted.id is not None and page.items):
        return page
    upto = page.items[-1].id if page.next else None
    archived = await _archived(reading, wanted, paging, reading.head.seq, upto)
    if not archived:
        return page
    views = sorted([*page.items, *archived], key=lambda view: view.id)
    return paging.bounded_page(views, page.seq, lambda view: view.id, cut=page.next is not None)


async def _archived(
    reading: Reading, wanted: AllocationFilter, paging: Paging, seq: int, upto: str | None = None
) -> list[AllocationView]:
    """The first of those that had ended by an event and have no row: all of them, or more than a page holds."""
    keeps, views = _predicate(wanted), list[AllocationView]()
    async with aclosing(archived_allocations.candidates(reading, wanted, paging, upto)) as batches:
        async for batch in batches:
            found = [view for one in batch if one.seq <= seq and keeps(view := to_views.allocation_view(one))]
            if found:
                where = reading.where(ALLOCATIONS)
                where.add("id = ANY(%(ids)s)", ids=[view.id for view in found])
                rows = await reading.connection.rows(
                    f"SELECT id FROM gpuledger.allocations WHERE {where}", where.values
                )
                views += [as_from_a_row(view) for view in found if (view.id,) not in rows]
                if _overflow(views, paging):
                    break
    return views


async def find_ended(reading: Reading, wanted: AllocationFilter, paging: Paging, seq: int) -> list[AllocationView]:
    """The first of those that were no longer live at a position, as they stood then. `find_in` makes a page of them.

    If there are others, these are more than a page holds, in rows or in bytes.
    """
    if _only_live(wanted):
        return []
    views: list[AllocationView] = []
    rest: Paging | None = paging
    while rest is not None and not _overflow(views, paging):
        where = await _where(reading, wanted)
        where.add("NOT live AND seq <= %(seq)s", seq=seq)
        page = await _page(reading, where, replace(rest, limit=paging.limit + 1))
        views, rest = views + page.items, replace(paging, cursor=page.next) if page.next else None
    return views + await _archived(reading, wanted, paging, seq) + await _revived_since(reading, wanted, paging, seq)


def _overflow(views: list[AllocationView], paging: Paging) -> bool:
    return paging.bounded_page(views, 0, lambda view: view.id).next is not None


async def _revived_since(reading: Reading, wanted: AllocationFilter, paging: Paging, seq: int) -> list[AllocationView]:
    """Only a revival changes one that has ended. What those were at the time is in the log."""
    where = reading.where(ALLOCATIONS)
    where.add("revived AND seq > %(seq)s AND id > %(after)s", seq=seq, after=paging.after(str, ""))
    where.add("id = %(id)s", id=wanted.id)
    paging.narrow(where)
    rows = await reading.connection.rows(f"SELECT id FROM gpuledger.allocations WHERE {where}", where.values)
    keeps, views = _predicate(wanted), list[AllocationView]()
    last: Allocation | None = None
    points, archived = {id: seq for (id,) in rows}, []
    lives = read.lives_from_records(reading.connection, reading.head.id, [*points.items()], as_of=True)
    async for id, start, life in lives:
        del points[id]
        then = reduce(advance, life, start)
        if then is not None and not then.live and keeps(view := to_views.allocation_view(then)):
            archived.append(view)

    def finish() -> None:
        if last is not None and not last.live and keeps(view := to_views.allocation_view(last)):
            views.append(view)

    async with aclosing(read.leading_to(reading.connection, reading.head.id, [*points.items()])) as chunks:
        async for chunk in chunks:
            for event in map(chain.decode, chunk):
                if last is not None and last.id != event.data.id:
                    finish()
                    last = None
                last = advance(last, event)
            if _overflow(views, paging):
                return views + archived
    finish()
    return views + archived


async def total(reading: Reading, wanted: AllocationFilter, ended_by: int | None = None) -> Total:
    """How many `find` has, or with a position `find_ended`. Those that have lost their rows are not counted."""
    if ended_by is not None and _only_live(wanted):
        return Total(0)
    where = await _where(reading, wanted)
    where.add("NOT live AND seq <= %(seq)s", seq=ended_by)
    found = await reading.total("allocations", where)
    if ended_by is not None:
        found += Total(len(await _revived_since(reading, wanted, Paging(Total.MOST), ended_by)))
    lacking = not _only_live(wanted) and await catalogue.base_seq(reading.connection, reading.head.id) > 0
    return found + Total(0, at_least=lacking)


def total_in(state: State, wanted: AllocationFilter) -> Total:
    return Total(sum(map(_predicate(wanted), map(to_views.allocation_view, state.allocations.values()))))


async def names(reading: Reading, ids: Collection[str], queue: str) -> dict[str, str | None]:
    """Of those that are in a queue or under it."""
    where = reading.where(ALLOCATIONS)
    where.add("id = ANY(%(ids)s)", ids=[*ids])
    query = f"SELECT id, queue, {NAME} FROM gpuledger.allocations WHERE {where}"
    found = {id: (own, name) for id, own, name in await reading.connection.rows(query, where.values)}
    if rowless := set(ids) - found.keys():
        kept = [record.allocation for _, record in await records.of_ids(reading.connection, reading.head.id, rowless)]
        found |= {one.id: (one.ask.queue, one.ask.name) for one in kept if one}
    return {id: name for id, (own, name) in found.items() if is_within(own, queue)}


def find_in(
    state: State, wanted: AllocationFilter, paging: Paging, ended: list[AllocationView]
) -> Page[AllocationView]:
    """The live ones of a state, among those that had `ended` by then."""
    keeps = _predicate(wanted)
    ids = paging.first(state.allocations, wanted.id, lambda id: keeps(to_views.allocation_view(state.allocations[id])))
    views = sorted([*(to_views.allocation_view(state.allocations[id]) for id in ids), *ended], key=lambda view: view.id)
    return paging.bounded_page(views, state.seq, lambda view: view.id)
