"""Allocations that ended among the archived events, read in the order of their ids from the records in Postgres."""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from time import monotonic

import msgspec

from ledger.core.model.filters import AllocationFilter
from ledger.core.model.limits import QUERY_SECONDS
from ledger.core.state.records import Allocation
from ledger.log.archive import records
from ledger.log.archive.outlines import key
from ledger.log.errors import QueryTimeout
from ledger.log.where import Where
from projections.read_models.reading import Paging, Reading

BATCH = 128
_ID = re.compile(rb'^\{"id":"([^"]*)","allocation":')


async def candidates(
    reading: Reading, wanted: AllocationFilter, paging: Paging, upto: str | None
) -> AsyncGenerator[list[Allocation], None]:
    """A few at a time, from the cursor up to an id. They include all that match, and the caller tests each."""
    after, prefix, until = paging.after(str, ""), paging.prefix or "", monotonic() + QUERY_SECONDS
    places = await _places(reading, wanted, after, prefix, upto)
    needles = [b'{"id":"%s' % prefix.encode(), *_needles(wanted)]
    waiting: dict[str, list[bytes]] = defaultdict(list)
    numbers = [place[:2] for place in places]
    async with aclosing(records.blocks_at(reading.connection, reading.head.id, numbers)) as blocks:
        following = iter([first_id for _, _, first_id in places[1:]])
        async for segment, _, body in blocks:
            for id, line in await asyncio.to_thread(list, _lines(body, segment, needles)):
                if id > after and id.startswith(prefix) and (upto is None or id <= upto):
                    waiting[id].append(line)
            # Each segment has its own run of blocks, so an id is in order once no block that is left can precede it.
            frontier = next(following, "~")
            ready = sorted([id for id in waiting if id < frontier])
            for start in range(0, len(ready), BATCH):
                lines = [line for id in ready[start : start + BATCH] for line in waiting.pop(id)]
                found = [records.record_of(line).load_allocation() for line in lines]
                yield [one for one in found if one is not None and not one.live]
            if monotonic() > until:
                raise QueryTimeout("Searching the archived allocations takes too long.")


async def _places(
    reading: Reading, wanted: AllocationFilter, after: str, prefix: str, upto: str | None
) -> list[tuple[int, int, str]]:
    where = Where()
    where.add("cluster + 0 = %(cluster)s" if wanted.id else "cluster = %(cluster)s", cluster=reading.head.id)
    where.add("ids && ARRAY[%(id)s::int]", id=None if wanted.id is None else key(wanted.id))
    where.add(
        "last_id > %(after)s AND last_id >= %(prefix)s AND first_id < %(prefix)s || '~'", after=after, prefix=prefix
    )
    where.add("first_id <= %(upto)s", upto=upto)
    names = [key(name) for name in (wanted.name, wanted.application) if name is not None]
    where.add("names @> %(names)s::int[]", names=names or None)
    query = f"SELECT segment, number, first_id FROM gpuledger.id_records WHERE {where} ORDER BY first_id, segment"
    return await reading.connection.rows(query, where.values)


def _needles(wanted: AllocationFilter) -> list[bytes]:
    """What the text of a match must hold. Looking for it spares nearly every other record from being parsed."""
    encode = msgspec.json.encode
    needles = [
        encode(name) for name in (wanted.id, wanted.name, wanted.application, wanted.device, wanted.node) if name
    ]
    needles += [b"%s:%s" % (encode(name), encode(value)) for name, value in wanted.labels]
    needles += [encode(wanted.queue).removesuffix(b'"')] if wanted.queue else []
    return [*needles, b'"state":"released"']


def _lines(body: bytes, segment: int, needles: list[bytes]) -> Iterator[tuple[str, bytes]]:
    text = records.text_of(body, segment)
    lines = text.split(b"\n") if all(needle in text for needle in needles) else []
    for needle in needles:
        lines = [line for line in lines if needle in line]
    for line in lines:
        if match := _ID.match(line):
            yield match[1].decode(), line
