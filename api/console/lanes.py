"""A timeline: one lane a device, one bar a grant, and marks for what went wrong."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo

from msgspec import Struct

from api.console import words, zones
from api.console.entries import Entry
from api.console.windows import Window
from ledger.core.model import events as ev
from ledger.core.model.views import DeviceView, GrantView
from projections.read_models.late_facts import Attempt, Reported

MARKED = (ev.RolledBack, ev.Evicted, ev.Conflicted, ev.Reserved, ev.DeviceHealthChanged)
NO_DEVICE = ""


class Bar(Struct, frozen=True):
    """Where its `text` does not fit, the start is cut, since names differ at their end."""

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
    index: int | None = None
    bars: list[Bar] = []
    marks: list[Mark] = []
    ends: list[datetime] = []

    def row_for(self, start: datetime, end: datetime) -> int:
        row = next((row for row, taken in enumerate(self.ends) if taken <= start), len(self.ends))
        self.ends[row : row + 1] = [end]
        return row


def _bar(
    lane: Lane, grant: GrantView, milli: int, whole: bool, late: Reported | None, window: Window, zone: tzinfo
) -> Bar:
    end, name = grant.ended_at or window.end, grant.name or grant.allocation
    kind = "conflict" if grant.conflicted else "unbound" if not grant.bound_at else "whole" if whole else "shared"
    share = "" if whole or not lane.device else f" · {words.number(milli / 10)}%"
    text = name + share
    if grant.assumed:
        kind, text = f"{kind} assumed", f"(assumed) {text}"
    ending = f"{zones.clock(grant.ended_at, zone)}, {grant.reason or 'replaced'}" if grant.ended_at else "still held"
    label = f"{text}\n{grant.queue}, attempt {grant.attempt}\n{zones.clock(grant.granted_at, zone)} → {ending}"
    for what, time in (("start", late.start), ("end", grant.ended_at and late.end)) if late else ():
        if time:
            kind += f" late-{what}"
            label += f"\nIts {what} was reported later, at {zones.clock(time, zone)}"
    start = window.place(grant.granted_at)
    row = lane.row_for(grant.granted_at, end)
    return Bar(grant.allocation, start, window.place(end) - start, row, kind, text, label)


def lanes(
    devices: Sequence[DeviceView],
    grants: Iterable[GrantView],
    marked: Iterable[Entry],
    late: dict[Attempt, Reported],
    window: Window,
    zone: tzinfo,
    within: str | None,
) -> list[Lane]:
    """`grants` come oldest first. `within` keeps one device and its instances; without it, former devices show too."""
    found = {device.id: Lane(device.id, device.index) for device in devices}
    capacity = {device.id: device.milli for device in devices}
    rows: dict[tuple[str, int], list[tuple[Lane, int]]] = defaultdict(list)
    for grant in grants:
        shares = [(one.device, one.milli) for one in grant.grants if within in (None, one.device, one.parent)]
        for device, milli in shares or [(NO_DEVICE, 0)]:
            lane = found.setdefault(device, Lane(device))
            whole, reported = milli >= capacity.get(device, 1000), late.get((grant.allocation, grant.attempt))
            lane.bars.append(_bar(lane, grant, milli, whole, reported, window, zone))
            rows[grant.allocation, grant.attempt].append((lane, lane.bars[-1].row))
    for entry in marked:
        fact, time = entry.event.data, entry.event.time
        kind, places = entry.verb, []
        if isinstance(fact, ev.RolledBack | ev.Evicted | ev.Conflicted):
            places = rows[fact.id, fact.attempt]
        elif isinstance(fact, ev.Reserved):
            places = [(found[share.device], 0) for share in fact.grants if share.device in found]
        elif isinstance(fact, ev.DeviceHealthChanged) and fact.id in found:
            kind, places = "healthy" if fact.healthy else "unhealthy", [(found[fact.id], 0)]
        label = f"{entry.name or fact.id}\n{entry.sentence[:300]}\n{zones.clock(time, zone)}"
        for lane, row in places:
            lane.marks.append(Mark(window.place(time), row, kind, label))
    return list(found.values())
