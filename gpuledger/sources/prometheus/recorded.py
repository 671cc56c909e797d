"""The time that a cluster has already, from the watcher, an earlier import or anyone else, and what is left of a hold.

Runs are compared by their time and not by their ids, since another window cuts the same pod into other runs.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from gpuledger.errors import BadInput
from gpuledger.own_queue import own_queues
from gpuledger.sources.prometheus import to_commands
from gpuledger.sources.prometheus.holds import Edge, Hold
from gpuledger.sources.prometheus.reading import LAG_SECONDS, PRESENT_SECONDS, History, Request
from gpuledger.sources.prometheus.to_commands import instant, milliseconds
from ledger.client import Client
from ledger.core.model.values import LATEST
from ledger.core.model.views import GrantView

LAG = LAG_SECONDS * 1000

Piece = tuple[Edge, Edge]


class Record(NamedTuple):
    """A grant. A pod that is seen a little beyond one of its edges was not there then, unless that has no slack."""

    start: int
    end: int
    start_slack: int
    end_slack: int
    name: str | None
    imported: bool
    whole: bool


class _Records:
    """Those of one name or one device, to be found by their time."""

    __slots__ = ("_all", "_reach")

    def __init__(self, records: list[Record]) -> None:
        self._all = sorted(records, key=attrgetter("start"))
        self._reach = list(accumulate((one.end for one in self._all), max))

    def during(self, start: int, end: int) -> Iterator[Record]:
        first, last = bisect_right(self._reach, start), bisect_left(self._all, end, key=attrgetter("start"))
        return (one for one in self._all[first:last] if one.end > start)


class Recorded:
    """Empty until `read`."""

    def __init__(self) -> None:
        self._by_name: dict[str, _Records] = {}
        self._by_device: dict[str, _Records] = {}
        self._by_parent: dict[str, _Records] = {}
        self._watched: set[str | None] = set()

    def read(self, client: Client, request: Request, history: History) -> None:
        if own := " and ".join(own_queues(client)):
            raise BadInput(f"this token is limited to {own}, so it cannot see all that the cluster has already")
        names = {name for holds in history.holds.values() for hold in holds for name in _names(hold)}
        since, until = (instant(seconds * 1000) for seconds in request.with_margins)
        self._index(client.grants(since=since, until=until), names)
        for grant in client.grants(since=instant((request.now - PRESENT_SECONDS - LAG_SECONDS) * 1000)):
            if not _is_imported(grant):
                self._watched |= {grant.name, grant.allocation}

    def is_watched(self, hold: Hold) -> bool:
        """Whether someone else has its pod now, or had it until a moment ago."""
        return not self._watched.isdisjoint(_names(hold))

    def left_of(self, hold: Hold, *, after_imports: bool) -> list[Piece]:
        """What no one else has recorded of it. With `after_imports`, nor an earlier import of the same pod."""
        start, end, path = hold.start, hold.end, hold.pod.path
        doubt = max(start.error or 0, end.error or 0)
        # A guess of the watcher's has the wrong devices, and a short pod may have been over before it was scraped.
        named = (self._by_name[name] for name in _names(hold) if name in self._by_name)
        same = [one for records in named for one in records.during(start.time - LAG - doubt, end.time + LAG + doubt)]
        others, imported = list[Record](), list[Record]()
        for one in self._on_its_gpu(hold):
            (imported if one.imported and one.name == path else others).append(one)
        # Another pod's record accounts for what sticks out beside it only if it accounts for most of the hold.
        most = [one for one in others if 2 * _overlap(one, hold) > end.time - start.time]
        pieces = _less([(start, end)], [*same, *others], [*same, *most], doubt)
        return _less(pieces, imported, imported, doubt) if after_imports else pieces

    def _on_its_gpu(self, hold: Hold) -> Iterator[Record]:
        """The grants that leave it no room, and those of its own pod."""
        gpu, device, card = hold.gpu, to_commands.device_id(hold.gpu), to_commands.card_id(hold.gpu)
        lists = [(self._by_device.get(device), not hold.replicas)]
        lists.append((self._by_device.get(card), False) if gpu.instance else (self._by_parent.get(card), True))
        for records, any_share in lists:
            for one in records.during(hold.start.time, hold.end.time) if records else ():
                if any_share or one.whole or (one.name == hold.pod.path and records is lists[0][0]):
                    yield one

    def _index(self, grants: Iterable[GrantView], names: set[str]) -> None:
        by_name, by_device, by_parent = (defaultdict[str, list[Record]](list) for _ in range(3))
        for grant in grants:
            record = _record(grant)
            if not record.imported:
                for name in names.intersection((grant.name, grant.allocation)):
                    by_name[name].append(record)
            for share in () if grant.assumed or record.start == record.end else grant.grants:
                whole = share.milli >= to_commands.WHOLE
                by_device[share.device].append(record if whole else record._replace(whole=False))
                if isinstance(share.parent, str):
                    by_parent[share.parent].append(record)
        self._by_name, self._by_device, self._by_parent = (
            {key: _Records(records) for key, records in found.items()} for found in (by_name, by_device, by_parent)
        )


def _names(hold: Hold) -> list[str]:
    return [name for name in (hold.pod.path, hold.uid, hold.claim) if name]


def _is_imported(grant: GrantView) -> bool:
    return grant.labels.get(to_commands.SOURCE) == to_commands.PROMETHEUS


def _record(grant: GrantView) -> Record:
    imported, start_slack, end_slack = _is_imported(grant), LAG, LAG
    if imported:
        errors = (grant.labels.get(key, "") for key in (to_commands.START_ERROR, to_commands.END_ERROR))
        start_slack, end_slack = (int(error) * 1000 if error.isdecimal() else 0 for error in errors)
    # Rounded outwards, so that what is recorded beside it cannot overlap it.
    start, end = grant.granted_at, grant.ended_at or LATEST
    ended = milliseconds(end) + bool(end.microsecond % 1000)
    return Record(milliseconds(start), ended, start_slack, end_slack, grant.name, imported, True)


def _overlap(record: Record, hold: Hold) -> int:
    return min(record.end, hold.end.time) - max(record.start, hold.start.time)


def _less(pieces: list[Piece], records: list[Record], with_fringes: list[Record], doubt: int) -> list[Piece]:
    for record in records:
        pieces = [left for piece in pieces for left in _without(piece, record)]
    return [piece for piece in pieces if not any(_is_fringe(piece, record, doubt) for record in with_fringes)]


def _without(piece: Piece, record: Record) -> list[Piece]:
    start, end = piece
    if record.end <= start.time or end.time <= record.start:
        return [piece]
    sides = (start, Edge(record.start, cut=True)), (Edge(record.end, cut=True), end)
    return [side for side in sides if side[0].time < side[1].time]


def _is_fringe(piece: Piece, record: Record, doubt: int) -> bool:
    """Whether it is only the difference between two measurements of one edge."""
    start, end = piece[0].time, piece[1].time
    if end <= record.start:
        return bool(record.start_slack) and record.start - start <= record.start_slack + doubt
    return bool(record.end_slack) and end - record.end <= record.end_slack + doubt
