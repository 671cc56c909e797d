"""What a segment's events give besides themselves. The archiver stores it, and the audit works it out again."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

import msgspec
from msgspec import Raw, Struct

from ledger.core.model import events as ev
from ledger.core.model.base_state import KeptAllocation
from ledger.core.state import base
from ledger.core.state.apply import apply
from ledger.core.state.records import Allocation
from ledger.core.state.state import State
from ledger.core.state.topics import topics_of
from ledger.log import chain
from ledger.log.archive import outlines, records
from ledger.log.archive.manifests import Digests, digest
from ledger.log.archive.outlines import MARK_BYTES, Filing, Outline, SegmentTopics, key
from ledger.log.archive.records import Block, IdRecord
from ledger.log.chain import Position

_RECALLED = (ev.ApplicationDeclared, ev.ApplicationFinished, ev.NodeRemoved, ev.QueueRemoved)


class Summary(Struct, frozen=True):
    """`base` is the state at `end`, and `topics` the text of that file."""

    start: Position
    end: Position
    first_time: datetime
    last_time: datetime
    base: bytes
    blocks: list[Block]
    outline: Outline
    topics: bytes

    @property
    def digests(self) -> Digests:
        return Digests(digest(self.base), records.digest_of(self.blocks), self.outline.digest, digest(self.topics))


def summed(state: State, start: Position, events: Iterable[tuple[bytes, bytes]]) -> Summary:
    """It brings the state from `start` to the end of the events, and checks every hash."""
    previous, marks, times = start.hash, bytearray(), []
    filings: dict[Filing, int] = {}
    filed, kinds, ids = [], set(), _Ids()
    for hash, body in events:
        event = chain.verified(state.seq + 1, previous, hash, body)
        apply(state, event)
        topics = topics_of(state, event)
        filing = Filing(topics.node, tuple(topics.devices or ()), topics.queue, topics.application)
        filed.append(filings.setdefault(filing, len(filings)))
        kinds.add((event.data.type, event.actor))
        ids.note(state, event, body)
        previous = hash
        marks += hash[:MARK_BYTES]
        times.append(event.time)
    state.forget()
    keys = {one for filing in filings for one in filing.keys()}  # noqa: SIM118
    for type, actor in kinds:
        keys |= {key("type", type), key("type", type.partition(".")[0]), key("actor", actor)}
    return Summary(
        start,
        Position(state.seq, previous),
        times[0],
        times[-1],
        base.encode(state),
        list(records.in_blocks(ids.records())),
        Outline(outlines.steps_of(times), bytes(marks), sorted(keys)),
        msgspec.json.encode(SegmentTopics(list(filings), filed)),
    )


class _Ids:
    """Of a node it keeps the declarations that change its devices, and of a queue the first."""

    def __init__(self) -> None:
        self._allocations: dict[str, Allocation | None] = {}
        self._events: dict[str, list[Raw]] = defaultdict(list)
        self._declared: dict[tuple[str, str], object] = {}

    def note(self, state: State, event: ev.Event, body: bytes) -> None:
        data = event.data
        if isinstance(data, ev.AllocationFact):
            self._allocations[data.id] = state.allocation(data.id)
        elif isinstance(data, _RECALLED):
            self._events[data.id].append(Raw(body))
        elif isinstance(data, ev.NodeDeclared | ev.QueueDeclared):
            devices = data.devices if isinstance(data, ev.NodeDeclared) else ()
            if self._declared.get((data.type, data.id)) != devices:
                self._declared[data.type, data.id] = devices
                self._events[data.id].append(Raw(body))

    def records(self) -> Iterable[IdRecord]:
        for id in self._allocations.keys() | self._events.keys():
            allocation = self._allocations.get(id)
            kept = base.converted(allocation, KeptAllocation) if allocation else None
            yield IdRecord(id, kept, self._events.get(id, []))
