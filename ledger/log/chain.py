"""The stored form of an event, and the hash chain over it."""

from collections.abc import Callable
from datetime import datetime
from hashlib import sha256
from typing import Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from ledger.core.model.events import FACT_CLASSES, AnyFact, Event, Fact
from ledger.core.state.topics import Topics
from ledger.log.errors import BrokenLog, NewerLog
from ledger.log.keys import index_key

FORMAT = 2
"""The newest format that this version reads. A cluster is raised to it when this version takes its lease."""

GENESIS = bytes(32)

Data = TypeVar("Data", Fact, Raw)


class Position(Struct, frozen=True):
    seq: int = 0
    hash: bytes = GENESIS


class Envelope(Struct, Generic[Data], frozen=True, gc=False):
    """An event as it is stored and hashed."""

    seq: int
    epoch: int
    time: datetime
    recorded_at: datetime
    actor: str
    type: str
    version: int
    last: bool
    data: Data


class EventRow(Struct, frozen=True, gc=False):
    """A row of the events table, on its way there."""

    seq: int
    time: datetime
    type: str
    subject: str
    hash: str
    body: bytes
    actor: str
    node: str | None = None
    devices: list[str] | None = None
    queue: str | None = None
    application: str | None = None


_encode = msgspec.json.Encoder().encode
envelope_of = msgspec.json.Decoder(Envelope[Raw]).decode
_READERS: dict[tuple[str, int], Callable[[Raw], AnyFact]] = {
    key: msgspec.json.Decoder(fact).decode for key, fact in FACT_CLASSES.items()
}


def link(previous: bytes, body: bytes) -> bytes:
    return sha256(previous + body).digest()


def event_of(stored: Envelope[Raw]) -> Event:
    read = _READERS.get((stored.type, stored.version))
    if read is None:
        raise NewerLog(
            f"Event {stored.seq} is a {stored.type} of version {stored.version}, which needs a newer gpu-ledger."
        )
    return Event(stored.seq, stored.time, stored.actor, read(stored.data))


def decode(body: bytes) -> Event:
    """Raises `msgspec.DecodeError` for what is no event."""
    return event_of(envelope_of(body))


def verified(seq: int, previous: bytes, hash: bytes, body: bytes) -> Event:
    """The event, if it is the one that belongs at `seq`, after the hash `previous`."""
    if sha256(previous + body).digest() != hash:
        raise BrokenLog(seq, "its hash does not follow from its text and the event before.")
    try:
        event = event_of(envelope_of(body))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BrokenLog(seq, f"it cannot be read ({error}).") from error
    if event.seq != seq:
        raise BrokenLog(seq, f"it says that it is event {event.seq}.")
    return event


def event_row(event: Event, topics: Topics, hash: bytes, body: bytes) -> EventRow:
    data = event.data
    return EventRow(
        event.seq,
        event.time,
        data.type,
        index_key(data.id),
        hash.hex(),
        body,
        event.actor,
        topics.node,
        topics.devices,
        topics.queue,
        topics.application,
    )


def export_line(hash: bytes, body: bytes) -> bytes:
    """An event with its hash, as the API and an export give it, without the newline."""
    return b'{"hash":"%s",%s' % (hash.hex().encode(), body[1:])


class PendingAppend:
    """Events chained onto a position, to be appended together."""

    def __init__(self, base: Position, epoch: int, recorded_at: datetime) -> None:
        self.base, self.epoch, self.recorded_at = base, epoch, recorded_at
        self.rows: list[EventRow] = []
        self._hash = base.hash

    @property
    def head(self) -> Position:
        return Position(self.base.seq + len(self.rows), self._hash)

    def add(self, events: list[tuple[Event, Topics]], last: bool = True) -> None:
        """Add the events of one command or atomic batch: the `last` of them, unless more are to come."""
        for event, topics in events:
            data, ends = event.data, last and event is events[-1][0]
            stored = Envelope(
                event.seq, self.epoch, event.time, self.recorded_at, event.actor, data.type, data.version, ends, data
            )
            body = _encode(stored)
            self._hash = link(self._hash, body)
            self.rows.append(event_row(event, topics, self._hash, body))
