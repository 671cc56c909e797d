"""The log itself."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import StreamingResponse
from msgspec import Raw, Struct
from pydantic import Field

from api.http.answers import answer
from api.http.context import Context, Ledger
from api.http.filters import chosen, filtered
from api.http.openapi import AnyEvent, returns
from api.http.parameters import Heads, Paged, Parameters, PathId, Seq, positions
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import Archived, Invalid
from ledger.core.model.values import Amount
from ledger.core.model.views import EventPage
from ledger.log import chain, deletions, heads, read
from ledger.log.archive import catalogue
from ledger.log.database import Connection
from ledger.log.errors import BrokenArchive, DatabaseError, StoreError
from ledger.replica.cluster_replica import ClusterReplica
from projections.read_models.reading import reading

log = logging.getLogger(__name__)

router = APIRouter(prefix="/v1/clusters/{cluster}", tags=["log"])

LONGEST_WAIT = 300
EVENT_STREAM = "text/event-stream"
STREAM_CHUNK = 250
STREAM_BYTES = 64 * 1024
MOST_SLICES = 16
"""A larger event is streamed in slices. Postgres opens the whole of it for each, so they are few."""

_FRAME = b"id: %d\ndata: %s"
HEARTBEAT_SECONDS = 10
GATHER_SECONDS = 0.05
"""Between two reads for a follower that has caught up, so that its cost does not grow with the rate of commits."""


@filtered(EventFilter)
class EventSelection(Parameters):
    after: Seq = 0
    head: Heads = []


class EventListing(Paged, EventSelection):
    wait: float = Field(0, ge=0, le=LONGEST_WAIT, description="Seconds to wait for an event, if there is none yet.")


async def wait_beyond(ledger: Context, cluster: str, seq: int, deadline: float) -> bool:
    """Whether the log grew past a position in time, or was deleted. It holds no connection and makes no query."""
    cluster_replica, loop = await ledger.replica.cluster(cluster), asyncio.get_running_loop()
    while cluster_replica.seq <= seq and loop.time() < deadline and _is_followed(ledger, cluster_replica):
        await cluster_replica.changed(min(1, deadline - loop.time()))
    return cluster_replica.deleted or (cluster_replica.seq > seq and loop.time() < deadline)


def _is_followed(ledger: Context, cluster_replica: ClusterReplica) -> bool:
    return not (ledger.replica.retiring or cluster_replica.deleted)


async def _require_passes(connection: Connection, head: heads.Head, seen: list[chain.Position]) -> None:
    """After a restore or a failover of Postgres, the log may have lost events, and have others in their place."""
    for position in seen:
        if position.seq > head.seq:
            raise _ends_before(head, position.seq)
        if position != head.position and not await read.contains(connection, head.id, position):
            raise Invalid(f"Event {position.seq} is no longer the one that was followed. Load `/state` again.")


def _ends_before(head: heads.Head, seq: int) -> Invalid:
    return Invalid(f"The log ends at {head.seq}, before {seq}. If it was restored or deleted, load `/state` again.")


@contextmanager
def _telling_a_follower(query: EventSelection) -> Iterator[None]:
    """Followers of every release take `Invalid` to mean that they must load the state again."""
    try:
        yield
    except Archived as refusal:
        if not query.head:
            raise
        raise Invalid(f"{refusal.detail} To follow the log from here, load `/state` again.") from None


@router.get("/events", **returns(EventPage[AnyEvent]))
async def list_events(ledger: Ledger, cluster: PathId, query: Annotated[EventListing, Query()]) -> Response:
    """Events in order. Act on them up to one that is `last`, so as never to see half a gang."""
    wanted, paging, seen = chosen(EventFilter, query), query.paging, positions(query.head)
    after, deadline = max(query.after, paging.after(Amount, 0)), asyncio.get_running_loop().time() + query.wait
    while True:
        async with reading(ledger.database, cluster) as look:
            await _require_passes(look.connection, look.head, seen)
            if after > look.head.seq and await deletions.had_event(look.connection, cluster, after):
                raise _ends_before(look.head, after)  # Or it would wait, and go on in the middle of another history.
            with _telling_a_follower(query):
                rows = await read.search(look.connection, look.head.id, wanted, after, look.head.seq, paging.limit + 1)
        after, seen = max(after, look.head.seq), [look.head.position]
        if rows or not query.wait or not await wait_beyond(ledger, cluster, after, deadline):
            page = paging.page(
                rows, look.head.seq, lambda row: row[0], lambda row: Raw(chain.export_line(*row[1:])), rows.cut
            )
            return answer(EventPage(page.items, page.next, page.seq, look.head.hash.hex()))
        await asyncio.sleep(GATHER_SECONDS if wanted != EventFilter() else 0)


@router.get("/events/stream", **returns(AnyEvent, EVENT_STREAM))
async def stream_events(
    ledger: Ledger,
    cluster: PathId,
    query: Annotated[EventSelection, Query()],
    last_event_id: Annotated[Seq | None, Header(description="Takes the place of `after`.")] = None,
) -> Response:
    """Events as server-sent events, with `seq` as their `id`. When it ends, resume on any replica."""
    wanted, after = chosen(EventFilter, query), query.after if last_event_id is None else last_event_id
    async with ledger.database.reader() as connection:
        head = await heads.find_head(connection, cluster)
        await _require_passes(connection, head, positions(query.head))
        if after < (base := await catalogue.base_seq(connection, head.id)):
            with _telling_a_follower(query):  # Once the stream has begun, it can only end.
                await read.search(connection, head.id, wanted, after, base, 1)
    if after > head.seq:
        raise _ends_before(head, after)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(_frames(ledger, head, wanted, after), media_type=EVENT_STREAM, headers=headers)


class _Chunk(Struct, frozen=True):
    """The frames up to a position. If the last event is large, its frame is only begun, and `slices` are to follow."""

    frames: bytes
    upto: int
    sliced: chain.Position = chain.Position()
    slices: range = range(0)


async def _next_chunk(connection: Connection, cluster: int, wanted: EventFilter, after: int, upto: int) -> _Chunk:
    rows = await read.search(connection, cluster, wanted, after, upto, STREAM_CHUNK, most_bytes=STREAM_BYTES)
    if rows.cut or len(rows) == STREAM_CHUNK:
        upto = rows[-1][0]
    large = rows.pop() if rows and len(rows[-1][2]) > STREAM_BYTES else None
    frames = b"".join(_FRAME % (seq, chain.export_line(hash, body)) + b"\n\n" for seq, hash, body in rows)
    if large is None:
        return _Chunk(frames, upto)
    seq, hash, body = large
    slices = range(1, len(body), max(STREAM_BYTES, len(body) // MOST_SLICES + 1))
    return _Chunk(frames + _FRAME % (seq, chain.export_line(hash, body[:1])), upto, chain.Position(seq, hash), slices)


async def _frames(ledger: Context, head: heads.Head, wanted: EventFilter, after: int) -> AsyncIterator[bytes]:
    """A follower pulls from the log at its own pace. While it stalls, it holds one small chunk and no connection."""
    cluster_replica, loop = await ledger.replica.cluster(head.name), asyncio.get_running_loop()
    yield b"retry: 1000\n\n"
    heartbeat = loop.time() + HEARTBEAT_SECONDS
    known = head.position
    while _is_followed(ledger, cluster_replica):
        seen = cluster_replica.seq
        upto = max(known.seq, seen)
        try:
            async with ledger.database.reader() as connection:
                chunk = await _next_chunk(connection, head.id, wanted, after, upto)
                hash = await read.hash_at(connection, head.id, upto)
                if hash is None or not await read.contains(connection, head.id, known):
                    return  # The log has been rewound.
                if chunk.frames and await deletions.was_deleted(connection, head):
                    return  # Its events are being removed, so the chunk may have gaps.
            known, after = chain.Position(upto, hash), chunk.upto
            if chunk.frames:
                yield chunk.frames
            for start in chunk.slices:
                async with ledger.database.reader() as connection:
                    text = await read.slice_of(connection, head.id, chunk.sliced, start, chunk.slices.step)
                if text is None:
                    return  # A frame without its end is no event to the follower.
                yield text + b"\n\n" if start == chunk.slices[-1] else text
        except (Archived, BrokenArchive, DatabaseError, StoreError) as error:
            log.warning("Ended a stream of events. %s", error)
            return
        await asyncio.sleep(GATHER_SECONDS if after == upto else 0)
        while after == upto and cluster_replica.seq == seen and loop.time() < heartbeat:
            if not _is_followed(ledger, cluster_replica):
                return
            await cluster_replica.changed(1)
        if loop.time() >= heartbeat:
            yield b": alive\n\n"
            heartbeat = loop.time() + HEARTBEAT_SECONDS
