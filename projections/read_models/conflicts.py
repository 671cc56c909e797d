"""Double uses: workloads that were seen on devices with no room for them. `overlaps` adds those of the past."""

from collections.abc import Iterable
from datetime import datetime

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.filters import ConflictFilter
from ledger.core.model.refusals import Invalid
from ledger.core.model.values import LATEST, Amount, Time
from ledger.core.model.views import ConflictView, Page
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log import tables
from ledger.log.bounded import size_of
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from ledger.log.where import Where
from projections.read_models import overlaps, sql
from projections.read_models.books import Books
from projections.read_models.grant_rows import GRANTS
from projections.read_models.reading import Paging, Reading, Total, count
from projections.read_models.share_sets import GRANT_ROWS

conflicts = sql.table(
    "conflicts",
    sa.Column("seq", sa.BigInteger, primary_key=True),
    sa.Column("opened_at", tables.Time, nullable=False),
    sa.Column("closed_at", tables.Time),
    sa.Column("node", Name, nullable=False),
    sa.Column("devices", pg.ARRAY(sa.Text), nullable=False),
    sa.Column("view", pg.JSON, nullable=False),
    sa.Column("closed_seq", sa.BigInteger),
    sa.Index("conflicts_node", "generation", "node", "seq"),
    sa.Index("conflicts_open", "generation", "seq", postgresql_where=sa.text("closed_at IS NULL")),
)

PUT = sql.put(conflicts)


class Conflicts:
    name = "conflicts"
    version = 2
    tables: tuple[sa.Table, ...] = (conflicts,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        rows = []
        for allocation, grant in changes.grants.values():
            if (conflict := grant.conflict) is not None:
                times = {
                    "opened_at": conflict.opened_at,
                    "closed_at": conflict.closed_at,
                    "closed_seq": conflict.closed_seq,
                }
                view = ConflictView(
                    allocation.id,
                    allocation.attempt,
                    grant.node,
                    conflict.devices,
                    conflict.holders,
                    grant.assumed,
                    conflict.opened_at,
                    conflict.closed_at,
                    grant.seq,
                    assumed_holders=conflict.assumed_holders,
                )
                rows.append({"seq": grant.seq, "node": grant.node, "devices": conflict.lineage, "view": view, **times})
        yield PUT, rows

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        unresolved = sum(load.conflicted for load in state.node_loads.values())
        return await count(connection, "conflicts", generation, "closed_at IS NULL") == unresolved


CONFLICTS = Conflicts()


async def find(
    reading: Reading, wanted: ConflictFilter, paging: Paging, seq: int | None = None, backwards: bool = False
) -> Page[ConflictView]:
    books = await Books.open(reading, seq)
    after = paging.after(tuple[Amount, Time], (books.seq + 1, LATEST)) if backwards else _after(paging)
    found, cut = await _recorded(books, wanted, after, paging, backwards)
    if not wanted.open:
        past = await overlaps.find(books, wanted, after, paging.limit + 1, backwards)
        merged = sorted([*found, *past], key=_key, reverse=backwards)
        found = merged[: merged.index(found[-1]) + 1] if cut else merged
    return paging.bounded_page(found, books.seq, _key if backwards else _cursor, cut)


async def total(reading: Reading, wanted: ConflictFilter, seq: int | None = None) -> Total:
    """Of the whole cluster: `wanted` names no device."""
    books = await Books.open(reading, seq)
    backdated = 0 if wanted.open else await overlaps.count(books, wanted.start, wanted.end)
    return await reading.total("conflicts", await _where(books, wanted)) + Total(backdated)


def _after(paging: Paging) -> tuple[int, datetime]:
    """msgspec crashes on a union of the two kinds of cursor."""
    try:
        return paging.after(Amount, 0), LATEST
    except Invalid:
        return paging.after(tuple[Amount, Time], (0, LATEST))


def _cursor(view: ConflictView) -> int | tuple[int, datetime]:
    """One at the time is the last of its `seq`, which is all that the first release's replicas can read."""
    return _key(view) if view.backdated else view.seq


def _key(view: ConflictView) -> tuple[int, datetime]:
    return view.seq, view.opened_at


def _closed(books: Books) -> str:
    return "closed_at" if books.known is None else "CASE WHEN closed_seq <= %(known)s THEN closed_at END"


async def _where(books: Books, wanted: ConflictFilter) -> Where:
    reading, closed = books.reading, _closed(books)
    where = reading.where(CONFLICTS, at_least=1 if books.known is None else 2)
    where.values["now"] = books.now
    where.add("seq <= %(known)s", known=books.known)
    unusual = {
        "open": f"{closed} IS NULL" if wanted.open else f"{closed} IS NOT NULL",
        "start": f"(coalesce({closed}, %(now)s) > %(start)s OR opened_at >= %(start)s)",
    }
    await where.match(reading.connection, reading.head.id, wanted, end=None, **unusual)
    where.add("%(start)s < %(end)s", start=wanted.start, end=wanted.end)
    if wanted.end is not None:
        earlier = await _begun_by(books, where, wanted.end) if reading.version(GRANTS) >= 2 else []
        where.add("(opened_at < %(end)s OR seq = ANY(%(earlier)s::bigint[]))", end=wanted.end, earlier=earlier)
    return where


async def _recorded(
    books: Books, wanted: ConflictFilter, after: tuple[int, datetime], paging: Paging, backwards: bool
) -> tuple[list[ConflictView], bool]:
    """Those that were found at the time, and whether they were cut short for their size."""
    reading, where = books.reading, await _where(books, wanted)
    beyond, order = ("<", "DESC") if backwards else (">", "ASC")
    where.add(f"seq {beyond}= %(seq)s AND (seq, opened_at) {beyond} (%(seq)s, %(time)s)", seq=after[0], time=after[1])
    query = f"SELECT view, {_closed(books)} AS closed FROM gpuledger.conflicts WHERE {where} ORDER BY seq {order}"
    rows = await reading.bounded_rows("view, closed", query, where, paging, size_of("view"))
    views = [replace(msgspec.json.decode(view, type=ConflictView), closed_at=at) for view, at in rows]
    if reading.version(GRANTS) >= 2:
        began = await overlaps.beginnings(books, [view.seq for view in views])
        views = [replace(view, began_at=began.get(view.seq, view.opened_at)) for view in views]
    return views, rows.cut


async def _begun_by(books: Books, where: Where, end: datetime) -> list[int]:
    """Of those that were found only after that time."""
    rows = await books.reading.connection.rows(
        f"""SELECT seq FROM gpuledger.conflicts AS found WHERE {where} AND opened_at >= %(end)s AND (
                SELECT granted_at FROM {GRANT_ROWS} WHERE seq = found.seq AND generation + 0 = %(grants)s
            ) < %(end)s""",
        where.values | {"end": end, "grants": books.reading.generation(GRANTS)},
    )
    return [seq for seq, since in (await overlaps.beginnings(books, [seq for (seq,) in rows])).items() if since < end]
