"""The log itself."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec import Raw
from pydantic import Field

from api.http.answers import answer
from api.http.context import Context, Ledger
from api.http.openapi import AnyEvent, returns
from api.http.parameters import Id, PathId, QueuePath, Seq, Text, Window
from ledger.core import limits
from ledger.core.events import FACTS
from ledger.core.refusals import Invalid
from ledger.core.values import Amount
from ledger.core.views import Page
from ledger.log import chain, read
from projections.reading import reading

router = APIRouter(prefix="/v1/clusters/{cluster}", tags=["log"])

LONGEST_WAIT = 300
TYPES = {fact.type for fact in FACTS} | {fact.type.partition(".")[0] for fact in FACTS}


class EventListing(Window):
    after: Seq = 0
    type: list[Text] = Field([], max_length=limits.LABELS, description="Types or families (`allocation`), with commas.")
    allocation: Id | None = None
    node: Id | None = None
    device: Id | None = None
    queue: QueuePath | None = None
    application: Id | None = None
    wait: float = Field(0, ge=0, le=LONGEST_WAIT, description="Seconds to wait for an event, if there is none yet.")

    @property
    def wanted(self) -> read.EventFilter:
        types = tuple(one for given in self.type for one in given.split(","))
        if unknown := set(types) - TYPES:
            raise Invalid(f"`type` {min(unknown)!r} is none of {', '.join(sorted(TYPES))}.")
        subjects = self.allocation, self.node, self.device, self.queue, self.application
        return read.EventFilter(types, *subjects, self.start, self.end)


async def wait_beyond(ledger: Context, cluster: str, seq: int, deadline: float) -> bool:
    """Whether the log grew past a position in time. It holds no connection and makes no query."""
    seat, loop = await ledger.replica.seat(cluster), asyncio.get_running_loop()
    while seat.seq <= seq and loop.time() < deadline and not ledger.replica.retiring:
        await seat.changed(min(1, deadline - loop.time()))
    return seat.seq > seq and loop.time() < deadline


@router.get("/events", **returns(Page[AnyEvent]))
async def list_events(ledger: Ledger, cluster: PathId, query: Annotated[EventListing, Query()]) -> Response:
    """Events in order. Act on them up to one that is `last`, so as never to see half a gang."""
    wanted, paging = query.wanted, query.paging
    after, deadline = max(query.after, paging.after(Amount, 0)), asyncio.get_running_loop().time() + query.wait
    while True:
        async with reading(ledger.database, cluster) as look:
            rows = await read.search(look.connection, look.head.id, wanted, after, look.head.seq, paging.limit + 1)
        after = max(after, look.head.seq)
        if rows or not query.wait or not await wait_beyond(ledger, cluster, after, deadline):
            return answer(
                paging.page(rows, look.head.seq, lambda row: row[0], lambda row: Raw(chain.export_line(*row[1:])))
            )
