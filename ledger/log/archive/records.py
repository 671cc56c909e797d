"""The record of each id that a segment's events are about, as they left it. It is a stored format.

Postgres keeps them in compressed blocks, sorted by id within each segment. An id has a record in each segment that
touched it, so they also say which segments to read for it.
"""

from collections.abc import AsyncGenerator, Collection, Iterable, Iterator
from hashlib import sha256

import msgspec
from msgspec import Raw, Struct

from ledger.core.model.base_state import KeptAllocation
from ledger.core.model.events import Event
from ledger.core.state.base import converted
from ledger.core.state.records import Allocation
from ledger.log import chain
from ledger.log.archive import files
from ledger.log.archive.outlines import key
from ledger.log.database import Connection

BLOCK_RECORDS = 512
BLOCK_BYTES = 1024 * 1024
BLOCKS_A_READ = 16


class IdRecord(Struct, frozen=True, gc=False, omit_defaults=True):
    """`events` are those by which a node, a queue or an application of this id is recalled, as the log had them."""

    id: str
    allocation: KeptAllocation | None = None
    events: list[Raw] = []

    def load_allocation(self) -> Allocation | None:
        return converted(self.allocation, Allocation) if self.allocation else None

    def load_events(self) -> list[Event]:
        return [chain.decode(bytes(body)) for body in self.events]


class Block(Struct, frozen=True):
    """`text` has a record a line. `ids` has a key for each, and `names` for their allocations' names and gangs."""

    first_id: str
    last_id: str
    ids: list[int]
    names: list[int]
    text: bytes


record_of = msgspec.json.Decoder(IdRecord).decode


def block_of(records: list[IdRecord], text: bytes) -> Block:
    asks = [record.allocation.ask for record in records if record.allocation]
    names = {key(name) for ask in asks for name in (ask.name, ask.application) if name is not None}
    return Block(records[0].id, records[-1].id, [key(record.id) for record in records], sorted(names), text)


def in_blocks(records: Iterable[IdRecord]) -> Iterator[Block]:
    taken, text = list[IdRecord](), bytearray()
    for record in sorted(records, key=lambda record: record.id):
        taken.append(record)
        text += msgspec.json.encode(record) + b"\n"
        if len(taken) == BLOCK_RECORDS or len(text) >= BLOCK_BYTES:
            yield block_of(taken, bytes(text))
            taken, text = [], bytearray()
    if taken:
        yield block_of(taken, bytes(text))


def digest_of(blocks: Iterable[Block]) -> str:
    """Of their lines, wherever the blocks end."""
    hash = sha256()
    for block in blocks:
        hash.update(block.text)
    return hash.hexdigest()


def text_of(body: bytes, segment: int) -> bytes:
    return files.decompress(body, segment, "a block of the records of its ids in Postgres")


def records_in(text: bytes, ids: Iterable[str]) -> Iterator[IdRecord]:
    for id in ids:
        start = b'{"id":%s,' % msgspec.json.encode(id)
        if at := text.find(b"\n" + start) + 1:
            yield record_of(text[at : text.index(b"\n", at)])
        elif text.startswith(start):
            yield record_of(text[: text.index(b"\n")])


HOLDING = "FROM gpuledger.id_records WHERE cluster + 0 = {cluster} AND ids && {keys}::int[]"
"""The blocks that may hold some ids. The needless operator pins the plan to the index of keys."""


async def of_ids(connection: Connection, cluster: int, ids: Collection[str]) -> list[tuple[int, IdRecord]]:
    """Oldest first, each with the last `seq` of its segment."""
    found, keys = [], {id: key(id) for id in ids}
    holding = HOLDING.format(cluster="%s", keys="%s")
    places = await connection.rows(f"SELECT segment, number {holding} ORDER BY 1, 2", [cluster, [*keys.values()]])
    async for segment, held, body in blocks_at(connection, cluster, places):
        wanted = [id for id in ids if keys[id] in held]
        found += [(segment, record) for record in records_in(text_of(body, segment), wanted)]
    return found


async def blocks_at(
    connection: Connection, cluster: int, places: list[tuple[int, int]]
) -> AsyncGenerator[tuple[int, set[int], bytes], None]:
    """The segment, keys and compressed text of the blocks of these segments and numbers, a few at a time."""
    for start in range(0, len(places), BLOCKS_A_READ):
        some = places[start : start + BLOCKS_A_READ]
        rows = await connection.rows(
            """SELECT block.* FROM unnest(%s::bigint[], %s::int[]) WITH ORDINALITY AS wanted(at, number, n), LATERAL (
                   SELECT segment, ids, body FROM gpuledger.id_records
                   WHERE cluster = %s AND segment = wanted.at AND number = wanted.number OFFSET 0
               ) AS block ORDER BY n""",
            [[segment for segment, _ in some], [number for _, number in some], cluster],
        )
        for segment, keys, body in rows:
            yield segment, set(keys), body
