"""Reading archived events, from only the segments that can have them. Without an archive it raises `Archived`."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterable
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger.core.model.events import Undone
from ledger.core.model.filters import EventFilter
from ledger.core.state.state import State
from ledger.core.state.topics import AFTERMATH, ENDINGS, wants_aftermath
from ledger.log import bounded
from ledger.log.archive import catalogue, outlines, records
from ledger.log.archive.catalogue import Segment
from ledger.log.archive.files import Folder
from ledger.log.archive.manifests import Manifest
from ledger.log.archive.outlines import Filing, SegmentTopics
from ledger.log.chain import Position
from ledger.log.database import Connection

OPEN_SEGMENTS = 2
"""A process keeps this many in memory, since the next page is mostly in the same one."""

Row = tuple[int, bytes, bytes]


class _Subject(Struct, gc=False):
    id: str


class _Heading(Struct, gc=False):
    type: str
    actor: str
    data: _Subject


class _Opened:
    """A segment's events. The rest is worked out when a search first needs it."""

    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self._folder, self._manifest = folder, manifest
        self.events = folder.events(manifest)

    @cached_property
    def _topics(self) -> SegmentTopics:
        text = self._folder.unpacked(self._manifest.topics, self._manifest.first_seq)
        return msgspec.json.decode(text, type=SegmentTopics)

    @cached_property
    def _headings(self) -> list[_Heading]:
        decode = msgspec.json.Decoder(_Heading).decode
        return [decode(body) for _, body in self.events]

    @cached_property
    def _of_allocations(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for place, heading in enumerate(self._headings):
            if heading.type.startswith("allocation."):
                found[heading.data.id].append(place)
        return found

    @cached_property
    def _aftermath(self) -> dict[int, Filing | None]:
        """For each event that follows an attempt's end, that ending's filing, unless an earlier segment has it."""
        found, endings = {}, dict[str, Filing]()
        for place, heading in enumerate(self._headings):
            if heading.type in AFTERMATH:
                found[place] = endings.get(heading.data.id)
            elif heading.type in ENDINGS and (filing := self._topics.filings[self._topics.of[place]]).node:
                endings[heading.data.id] = filing
        return found

    def ended_earlier(self) -> set[str]:
        return {self._headings[place].data.id for place, ending in self._aftermath.items() if ending is None}

    def _placed(self, wanted: EventFilter, earlier: dict[str, Filing]) -> set[int]:
        """The events of the aftermath that match, once each has the place of its ending."""
        found = set()
        for place, ending in self._aftermath.items():
            own = self._topics.filings[self._topics.of[place]]
            ending = ending or earlier.get(self._headings[place].data.id)
            if ending and replace(own, node=ending.node, devices=ending.devices).matches(wanted):
                found.add(place)
        return found

    def matches(self, wanted: EventFilter, after: int, upto: int, earlier: dict[str, Filing]) -> list[Row]:
        """`earlier` has the places of those that `ended_earlier`."""
        first = self._manifest.first_seq
        span = range(max(after + 1 - first, 0), min(upto + 1 - first, len(self.events)))
        places: Iterable[int] = span
        if wanted.allocation is not None:
            places = [place for place in self._of_allocations.get(wanted.allocation, ()) if place in span]
        if wanted.node or wanted.device or wanted.queue or wanted.application:
            fits, of = [filing.matches(wanted) for filing in self._topics.filings], self._topics.of
            placed = self._placed(wanted, earlier) if wants_aftermath(wanted) else ()
            places = [place for place in places if fits[of[place]] or place in placed]
        if wanted.actor is not None:
            places = [place for place in places if self._headings[place].actor == wanted.actor]
        if types := set(wanted.types):
            of_types = ((place, self._headings[place].type) for place in places)
            places = [place for place, type in of_types if type in types or type.partition(".")[0] in types]
        return [(first + place, *self.events[place]) for place in places]


_opened = lru_cache(OPEN_SEGMENTS)(_Opened)


async def folder_of(connection: Connection, cluster: int, segment: Segment) -> Folder:
    if connection.archive is None:
        raise await catalogue.refusal(connection, cluster)
    return Folder(connection.archive, segment.folder)


async def _open(connection: Connection, cluster: int, segment: Segment) -> _Opened:
    return await asyncio.to_thread(_opened, await folder_of(connection, cluster, segment), segment.manifest)


async def between(connection: Connection, cluster: int, after: int, upto: int) -> list[tuple[bytes, bytes]]:
    """The next events, as many as one read and one segment hold. None at all if the next is not archived."""
    if upto <= after or (segment := await catalogue.holding(connection, cluster, after + 1)) is None:
        return []
    before, opened = segment.manifest.start.seq, await _open(connection, cluster, segment)
    found, size = [], 0
    for event in opened.events[after - before : upto - before] if after >= before else ():
        found.append(event)
        if (size := size + len(event[1])) >= bounded.READ_BYTES:
            break
    return found


async def hash_at(connection: Connection, cluster: int, seq: int) -> bytes | None:
    """None if that event is not archived."""
    segment = await catalogue.holding(connection, cluster, seq)
    if segment is not None and segment.manifest.last_seq == seq:
        return segment.manifest.end.hash
    return next((hash for hash, _ in await between(connection, cluster, seq - 1, seq)), None)


async def search(
    connection: Connection, cluster: int, wanted: EventFilter, after: int, upto: int, backwards: bool = False
) -> AsyncGenerator[list[Row], None]:
    """The matches of each segment that may have some, in the order asked for. It ignores the filter's window."""
    every, some = outlines.keys_wanted(wanted)
    values: dict[str, Any] = {"after": after, "upto": upto, "every": every, "some": some}
    condition = "last_seq > %(after)s AND first_seq <= %(upto)s AND %(after)s::bigint < %(upto)s::bigint"
    has_keys = "keys @> %(every)s::int[]"
    if wants_aftermath(wanted):
        # An undo can come any number of segments after the last that has its place.
        values["place"] = outlines.keys_wanted(EventFilter(node=wanted.node, device=wanted.device))[0]
        values["undo"] = [*set(every) - set(values["place"]), outlines.key("type", Undone.type)]
        first = "SELECT min(last_seq) FROM gpuledger.segments WHERE cluster = %(cluster)s AND keys @> %(place)s::int[]"
        has_keys = f"({has_keys} OR keys @> %(undo)s::int[] AND last_seq > ({first}))"
    condition += f" AND {has_keys}" * bool(every) + " AND keys && %(some)s::int[]" * bool(some)
    if wanted.allocation is not None:
        found = await records.of_ids(connection, cluster, [wanted.allocation])
        values["segments"] = [segment for segment, record in found if record.allocation]
        condition += " AND last_seq = ANY(%(segments)s::bigint[])"
    condition += f" ORDER BY last_seq {'DESC' * backwards} LIMIT 1"
    while segments := await catalogue.find(connection, cluster, condition, **values):
        opened, manifest = await _open(connection, cluster, segments[0]), segments[0].manifest
        ids = await asyncio.to_thread(opened.ended_earlier) if wants_aftermath(wanted) else set()
        earlier = await _places_before(connection, cluster, ids, manifest.first_seq) if ids else {}
        rows = await asyncio.to_thread(opened.matches, wanted, after, upto, earlier)
        yield rows[::-1] if backwards else rows
        values |= {"upto": manifest.start.seq} if backwards else {"after": manifest.last_seq}


async def _places_before(connection: Connection, cluster: int, ids: set[str], seq: int) -> dict[str, Filing]:
    """Where the latest attempts of these allocations were, by the segments that end before an event."""
    kept = [record.load_allocation() for end, record in await records.of_ids(connection, cluster, ids) if end < seq]
    return {one.id: Filing(one.grant.node, tuple(one.grant.lineage), None, None) for one in kept if one and one.grant}


async def load_state(connection: Connection, cluster: int, upto: int) -> tuple[State, Position]:
    """The archive's latest state at or before a position, or else the empty one."""
    condition = "has_state AND last_seq <= %(upto)s ORDER BY last_seq DESC LIMIT 1"
    for segment in await catalogue.find(connection, cluster, condition, upto=upto):
        folder = await folder_of(connection, cluster, segment)
        if state := await asyncio.to_thread(folder.state, segment.manifest):
            return state, segment.manifest.end
    return State(), Position()
