"""A timeline: one lane a device, one bar a grant, and marks for what went wrong."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from api.console import words
from api.console.entries import Entry
from api.console.windows import Window
from ledger.core.model import events as ev
from ledger.core.model.views import DeviceView, GrantView

MARKED = (ev.RolledBack, ev.Evicted, ev.Conflicted, ev.DeviceHealthChanged)
NO_DEVICE = ""


class Bar(Struct, frozen=True):
    allocation: str
    start: float
    width: float
    row: int
    kind: str
    text: str
    label: str


class Mark(Struct, frozen=True):
    place: float
    row: int
    kind: str
    label: str


class Lane(Struct):
    """Grants that overlap in time take different rows. `ends` holds where the last bar of each row ends."""

    device: str
    bars: list[Bar] = []
    marks: list[Mark] = []
    ends: list[datetime] = []

    def row_for(self, start: datetime, end: datetime) -> int:
        row = next((row for row, taken in enumerate(self.ends) if taken <= start), len(self.ends))
        self.ends[row : row + 1] = [end]
        return row


def _bar(lane: Lane, grant: GrantView, milli: int, whole: bool, window: Window) -> Bar:
    end, name = grant.ended_at or window.end, grant.name or grant.allocation
    kind = "conflict" if grant.conflicted else "unbound" if not grant.bound_at else "whole" if whole else "shared"
    text = name if whole or not lane.device else f"{name} · {words.number(milli / 10)}%"
    if grant.assumed:
        kind, text = f"{kind} assumed", f"(assumed) {text}"
    ending = f"{words.clock(grant.ended_at)}, {grant.reason or 'replaced'}" if grant.ended_at else "still held"
    label = f"{text}\n{grant.queue}, attempt {grant.attempt}\n{words.clock(grant.granted_at)} → {ending}"
    start = window.place(grant.granted_at)
    row = lane.row_for(grant.granted_at, end)
    return Bar(grant.allocation, start, window.place(end) - start, row, kind, text[:80], label)


def lanes(
    devices: Sequence[DeviceView],
    grants: Iterable[GrantView],
    marked: Iterable[Entry],
    window: Window,
    within: str | None,
) -> list[Lane]:
    """`grants` come oldest first. `within` keeps one device and its instances; without it, former devices show too."""
    found = {device.id: Lane(device.id) for device in devices}
    capacity = {device.id: device.milli for device in devices}
    rows: dict[tuple[str, int], list[tuple[Lane, int]]] = defaultdict(list)
    for grant in grants:
        shares = [(one.device, one.milli) for one in grant.grants if within in (None, one.device, one.parent)]
        for device, milli in shares or [(NO_DEVICE, 0)]:
            lane = found.setdefault(device, Lane(device))
            lane.bars.append(_bar(lane, grant, milli, milli >= capacity.get(device, 1000), window))
            rows[grant.allocation, grant.attempt].append((lane, lane.bars[-1].row))
    for entry in marked:
        fact, time = entry.event.data, entry.event.time
        kind, places = entry.verb, []
        if isinstance(fact, ev.RolledBack | ev.Evicted | ev.Conflicted):
            places = rows[fact.id, fact.attempt]
        elif isinstance(fact, ev.DeviceHealthChanged) and fact.id in found:
            kind, places = "healthy" if fact.healthy else "unhealthy", [(found[fact.id], 0)]
        label = f"{entry.name or fact.id}\n{entry.sentence[:300]}\n{words.clock(time)}"
        for lane, row in places:
            lane.marks.append(Mark(window.place(time), row, kind, label))
    return list(found.values())
