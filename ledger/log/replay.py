"""A state that is brought forward along the log, with every hash checked."""

import asyncio
from collections.abc import Iterable
from contextlib import aclosing
from typing import Self

from ledger.core.model.events import Event
from ledger.core.state.apply import apply
from ledger.core.state.state import State
from ledger.log import bulk, chain, read, snapshots
from ledger.log.chain import GENESIS, Position
from ledger.log.database import Database
from ledger.log.errors import BrokenLog
from ledger.log.read import Stored


class Replay:
    def __init__(self, state: State | None = None, hash: bytes = GENESIS) -> None:
        self.state = state or State()
        self.hash = hash

    @classmethod
    async def from_snapshot(cls, database: Database, cluster: int, upto: int) -> Self:
        state, position = await snapshots.load(database, cluster, upto)
        return cls(state, position.hash)

    @property
    def position(self) -> Position:
        return Position(self.state.seq, self.hash)

    def step(self, hash: bytes, body: bytes) -> Event:
        """Apply the next event. What it ended stays in memory until `state.forget()`."""
        event = chain.verified(self.state.seq + 1, self.hash, hash, body)
        apply(self.state, event)
        self.hash = hash
        return event

    def feed(self, events: Iterable[Stored]) -> None:
        state = self.state
        with state.summing_later():
            for batch in bulk.batches(events):
                if (decoded := bulk.decoded(self.position, batch)) is None:
                    for hash, body in batch:
                        self.step(hash, body)
                else:
                    for event, (hash, _) in zip(decoded[1], batch, strict=True):
                        apply(state, event)
                        self.hash = hash
                state.forget()

    async def feed_in_turns(self, events: list[Stored]) -> None:
        """Between turns, the event loop keeps Postgres at work on whatever is being read or written."""
        with self.state.summing_later():
            for start in range(0, len(events), bulk.EVENTS):
                await asyncio.sleep(0)
                self.feed(events[start : start + bulk.EVENTS])

    async def advance(self, database: Database, cluster: int, to: Position) -> None:
        async with aclosing(read.chunks(database, cluster, self.state.seq, to.seq)) as chunks:
            with self.state.summing_later():
                reading = asyncio.ensure_future(anext(chunks, None))
                try:
                    while chunk := await reading:
                        reading = asyncio.ensure_future(anext(chunks, None))
                        await self.feed_in_turns(chunk)
                finally:
                    reading.cancel()
                    await asyncio.gather(reading, return_exceptions=True)
        self.require_at(to)

    def require_at(self, position: Position) -> None:
        if self.position != position:
            raise BrokenLog(position.seq, "its hash is not the one that the cluster's head recorded.")
