"""Who held what, when."""

from collections import defaultdict
from datetime import datetime, timedelta
from math import fsum

import msgspec
from msgspec.structs import replace

from ledger.core.model.filters import GrantFilter
from ledger.core.model.values import EARLIEST, Amount, Share, Time, is_within, lineage
from ledger.core.model.views import GrantView, Page
from ledger.log.bounded import size_of
from ledger.log.database import Row
from projections.read_models import overlaps
from projections.read_models.books import SPANS, Books
from projections.read_models.grant_rows import GRANTS, RatedShare
from projections.read_models.reading import Paging, Reading

_TICK = timedelta(microseconds=1)


def _view(row: Row, overlapped: set[int], rated: bool) -> GrantView:
    granted_at, seq, _, allocation, name, attempt, queue, application, labels, node, shares, *rest = row
    assumed, conflicted, bound_at, ended_at, reason = rest
    held = msgspec.json.decode(shares, type=tuple[RatedShare, ...])
    return GrantView(
        allocation=allocation,
        name=name,
        attempt=attempt,
        queue=queue,
        application=application,
        labels=labels or {},
        node=node,
        devices=tuple(share.device for share in held),
        grants=tuple(Share(one.device, one.model, one.milli, one.memory_mib, one.parent) for one in held),
        assumed=assumed,
        conflicted=conflicted or seq in overlapped,
        granted_at=granted_at,
        bound_at=bound_at,
        ended_at=ended_at,
        reason=reason,
        physical_share=fsum(share.rating.physical for share in held if share.rating) if rated else None,
    )


async def find(
    reading: Reading, wanted: GrantFilter, paging: Paging, at: datetime | None = None, seq: int | None = None
) -> Page[GrantView]:
    """`at` is the shortest window there is. A time that is still to come means the present, as it does for a view."""
    books = await Books.open(reading, seq)
    if at is not None:
        books = books if seq is None else replace(books, now=books.now + _TICK)
        start = min(at, books.now - _TICK)
        wanted = replace(wanted, start=start, end=start + _TICK)
    where = await books.overlapping(wanted)
    time, after = paging.after(tuple[Time, Amount], (EARLIEST, 0))
    where.add("granted_at >= %(time)s AND (granted_at, seq) > (%(time)s, %(after)s)", time=time, after=after)
    columns = """granted_at, seq, late_until, allocation, name, attempt, queue, application, labels, node, shares::json,
                 assumed, conflicted, bound_at, ended_at, reason"""
    query = f"""
        SELECT of_span.* FROM {SPANS}, LATERAL (
            SELECT * FROM {books.grants} WHERE {where} ORDER BY granted_at, seq LIMIT {paging.limit + 1}
        ) AS of_span ORDER BY granted_at, seq"""
    size = " + ".join(map(size_of, ("name", "queue", "labels", "shares", "reason")))
    rows = await reading.bounded_rows(columns, query, where, paging, size)
    overlapped = await overlaps.conflicted_among(books, [row[1] for row in rows if row[2]])
    rated = reading.version(GRANTS) >= 2
    return paging.page(rows, books.seq, lambda row: row[:2], lambda row: _view(row, overlapped, rated), rows.cut)


async def cards_held(reading: Reading, queue: str, seq: int | None = None) -> dict[str, float]:
    """The physical GPUs that a queue and each one under it hold, with their descendants. Empty until that is known."""
    if reading.version(GRANTS) < 2:
        return {}
    books = await Books.open(reading, seq)
    where = await books.overlapping(GrantFilter(queue=queue, start=books.now - _TICK, open=True))
    rows = await reading.connection.rows(
        f"""SELECT queue, sum((share -> 'rating' -> 0)::numeric)::float8
            FROM {SPANS}, LATERAL (SELECT queue, shares FROM {books.grants} WHERE {where} OFFSET 0) AS held,
                 jsonb_array_elements(shares) AS share GROUP BY queue""",
        where.values,
    )
    sums: dict[str, float] = defaultdict(float)
    for own, cards in rows:
        for path in lineage(own):
            sums[path] += cards
    return {path: cards for path, cards in sums.items() if is_within(path, queue)}
