"""What Postgres keeps of every archived event, and what events are found by. Both are stored formats."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import accumulate
from zlib import crc32

import msgspec
from msgspec import Struct

from ledger.core.model.filters import EventFilter
from ledger.core.model.values import EARLIEST, is_within, lineage
from ledger.log.archive.manifests import digest

MARK_BYTES = 4
"""Of each event's hash: enough to tell a follower of another history from one that is only far behind."""

_TICK = timedelta(microseconds=1)


def key(*words: str) -> int:
    """Stands for a name in an index. Two names can share one, which costs only a needless read."""
    return crc32(" ".join(words).encode()) - 2**31


class Outline(Struct, frozen=True):
    """Of one segment. `steps` is a JSON list of the microseconds from each event to the next, the first from 1970.

    `keys` has every node, device, queue, application, type and actor among its events.
    """

    steps: bytes
    marks: bytes
    keys: list[int]

    @property
    def digest(self) -> str:
        return digest(msgspec.json.encode(self))


def steps_of(times: list[datetime]) -> bytes:
    return msgspec.json.encode([(now - was) // _TICK for was, now in zip([EARLIEST, *times], times, strict=False)])


def microseconds(time: datetime) -> int:
    return (time - EARLIEST) // _TICK


def microseconds_in(steps: bytes) -> list[int]:
    return list(accumulate(msgspec.json.decode(steps, type=list[int])))


class Filing(Struct, frozen=True, gc=False, array_like=True):
    """What an event is found by that its text need not say, as `ledger.core.state.topics` has it."""

    node: str | None
    devices: tuple[str, ...]
    queue: str | None
    application: str | None

    def keys(self) -> Iterator[int]:
        yield from (key("device", device) for device in self.devices)
        yield from (key("queue", path) for path in (lineage(self.queue) if self.queue else ()))
        for kind, name in (("node", self.node), ("application", self.application)):
            if name:
                yield key(kind, name)

    def matches(self, wanted: EventFilter) -> bool:
        return (
            wanted.node in (None, self.node)
            and wanted.application in (None, self.application)
            and (wanted.device is None or wanted.device in self.devices)
            and (wanted.queue is None or is_within(self.queue or "", wanted.queue))
        )


class SegmentTopics(Struct, frozen=True):
    """A segment's `topics` file. For each event in order, `of` has its place in `filings`."""

    filings: list[Filing]
    of: list[int]


def keys_wanted(wanted: EventFilter) -> tuple[list[int], list[int]]:
    """A segment with a match has all of the first, and one of the second if there are any."""
    named = {name: getattr(wanted, name) for name in ("node", "device", "queue", "application", "actor")}
    return [key(kind, name) for kind, name in named.items() if name], [key("type", type) for type in wanted.types]
