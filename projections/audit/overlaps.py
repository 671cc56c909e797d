"""The audit's own count of overlap in the past. It takes every late grant as suspect, and keeps few in memory."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime
from itertools import groupby
from zlib import crc32

import msgspec
from msgspec import Struct

from ledger.core.model.stored import StoredDevice, StoredShare

BUCKETS = 64


class Use(Struct, array_like=True, gc=False):
    """A share of a known device, from `since` to `until`. The event `seq` reported it, at `reported`.

    It was `contending` if it had no room then.
    """

    seq: int
    allocation: str
    reported: datetime
    since: datetime
    until: datetime
    share: StoredShare
    device: StoredDevice
    contending: bool = False


_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder(tuple[str, Use]).decode


class Overlaps:
    """Uses go to temporary files by their device, and by the GPU that it is an instance of."""

    def __init__(self, stack: ExitStack) -> None:
        self._files = [stack.enter_context(tempfile.TemporaryFile()) for _ in range(BUCKETS)]  # noqa: SIM115
        self._with_late: set[int] = set()

    def note(self, use: Use) -> None:
        for id in (use.share.device, use.share.parent):
            if id and use.since < use.until:
                bucket = crc32(id.encode()) % BUCKETS
                self._files[bucket].write(_encode((id, use)) + b"\n")
                if use.since < use.reported:
                    self._with_late.add(bucket)

    def count(self) -> int:
        """How many unbroken intervals there are in which a grant had no room, and that ended before it was reported.

        One that ended just then counts too, unless it went on as a conflict.
        """
        intervals, found_at = self._intervals()
        count, last = 0, None
        for seq, since, until in sorted(intervals):
            count += last is None or last < (seq, since)
            last = max(last or (seq, until), (seq, until))
        return count - len({seq for seq, _, until in intervals if found_at.get(seq) == until})

    def lacking_room(self) -> set[int]:
        """The grants that had no room at some time before they were reported."""
        return {seq for seq, _, _ in self._intervals()[0]}

    def _intervals(self) -> tuple[list[tuple[int, datetime, datetime]], dict[int, datetime]]:
        intervals: list[tuple[int, datetime, datetime]] = []
        found_at: dict[int, datetime] = {}
        for bucket in self._with_late:
            self._files[bucket].seek(0)
            on: dict[str, list[Use]] = defaultdict(list)
            for id, use in map(_decode, self._files[bucket]):
                on[id].append(use)
                if use.contending:
                    found_at[use.seq] = use.reported
            intervals += [interval for id, uses in on.items() for interval in _without_room(id, uses)]
        return intervals, found_at


def _without_room(id: str, uses: list[Use]) -> Iterator[tuple[int, datetime, datetime]]:
    edges = sorted((at, number) for number, use in enumerate(uses) for at in (use.since, use.until))
    present: set[int] = set()
    lacking: list[Use] = []
    since = edges[0][0]
    for at, changing in groupby(edges, key=lambda edge: edge[0]):
        yield from ((use.seq, since, min(at, use.reported)) for use in lacking)
        present ^= {number for _, number in changing}
        here = sorted((uses[number] for number in present), key=lambda use: use.seq) if len(present) > 1 else []
        lacking = [use for place, use in enumerate(here) if at < use.reported and not _fits(id, use, here[:place])]
        since = at


def _fits(id: str, new: Use, earlier: list[Use]) -> bool:
    others = [use for use in earlier if use.allocation != new.allocation]
    own = [use for use in others if use.share.device == id]
    if new.share.device != id:
        return not own
    if len(own) < len(others):
        return False
    if not own:
        return True
    together, seen = [*own, new], [use.device for use in (*earlier, new) if use.share.device == id]
    return (
        all(use.share.milli < use.device.milli for use in together)
        and sum(use.share.milli for use in together) <= max(device.milli for device in seen)
        and sum(use.share.memory_mib for use in together) <= max(device.memory_mib or 0 for device in seen)
        and len(together) <= max(device.slots for device in seen)
    )
