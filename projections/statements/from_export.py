"""Checking a statement against a log, with no database. It works out every month again, and takes no short cut."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ledger.core.model.statements import Statement, following
from ledger.core.model.stored import StoredDevice, store_shares
from ledger.core.model.values import LATEST, Device
from ledger.core.rules.finished_runs import CLOCK_SKEW
from ledger.core.state.changes import Changes
from ledger.core.state.records import Allocation, GrantRecord
from ledger.log.read import Stored
from ledger.log.replay import Replay
from projections.audit.overlaps import Overlaps, Use
from projections.statements import pricing
from projections.statements.pricing import Slice

NAMED_DIFFERENCES = 20
_MICROSECOND = timedelta(microseconds=1)


class _Grant(NamedTuple):
    start: datetime
    end: datetime
    queue: str
    label: str | None
    assumed: bool
    conflicted: bool
    shares: tuple[tuple[str | None, float], ...]


class Recomputation:
    """Pass the log through `reading`, and then ask for the `differences`."""

    def __init__(self, claimed: Statement, stack: ExitStack) -> None:
        self._claimed, self._label = claimed, pricing.label_of(claimed.by)
        self._replay, self._overlaps = Replay(), Overlaps(stack)
        self._grants: dict[int, _Grant] = {}
        self._earlier: list[Statement] = []
        self._whole: Statement | None = None
        self._part: Statement | None = None
        self._logged: Statement | None = None
        self.closed_later: Statement | None = None
        """What took the place of a statement that was still open."""

        self._work_out_if_due()

    def reading(self, events: Iterable[Stored]) -> Iterator[Stored]:
        """Each event is taken in after the caller has had it, so that an audit finds a fault first."""
        state = self._replay.state
        for event in events:
            yield event
            if self._whole is None or not (self._logged or self.closed_later):
                state.journal = []
                self._replay.step(*event)
                self._take(Changes(state.journal))
                state.forget()
                self._work_out_if_due()

    def differences(self) -> list[str]:
        claimed = self._claimed
        if self._whole is None or self._part is None:
            return [f"It is as of event {claimed.seq}, and the log ends at {self._replay.state.seq}."]
        if self._part.hash != claimed.hash:
            return [f"It is of another log: event {claimed.seq} has the hash {self._part.hash} here."]
        if self._logged is None and claimed.closed:
            return [f"It says that {claimed.month} is closed, and this log does not close it."]
        if self._logged and claimed.closed and self._logged.seq != claimed.seq:
            return [f"The log closes {claimed.month} as of event {self._logged.seq}, not {claimed.seq}."]
        found = list(_differences("the statement", claimed, self._part))
        if self._logged:
            found += _differences("its closing in the log", self._logged, self._whole)
        return found[:NAMED_DIFFERENCES]

    def _take(self, changes: Changes) -> None:
        for closed in changes.statements:
            if closed.month == self._claimed.month and (self._whole is None or self._claimed.closed):
                self._logged = closed
            elif closed.month == self._claimed.month:
                self.closed_later = closed
            elif self._whole is None:
                self._earlier.append(closed)
        if self._whole is not None:
            return
        for seq, (allocation, grant) in changes.grants.items():
            if grant.granted_at < self._claimed.end:
                ask = allocation.ask
                shares = tuple(
                    (one.model, rating.physical) for one, rating in zip(grant.shares, grant.ratings, strict=True)
                )
                marks = ask.labels.get(self._label) if self._label else None, grant.assumed, grant.conflict is not None
                self._grants[seq] = _Grant(grant.granted_at, grant.ended_at or LATEST, ask.queue, *marks, shares)
            if grant.ended_seq == self._replay.state.seq:
                self._note_uses(allocation, grant)
        for seq in changes.corrected:
            self._grants.pop(seq, None)

    def _note_uses(self, allocation: Allocation, grant: GrantRecord) -> None:
        times = grant.late_until or grant.granted_at, grant.granted_at, grant.ended_at or LATEST
        for share, rating in () if grant.assumed else zip(store_shares(grant.shares), grant.ratings, strict=True):
            device = Device(share.device, memory_mib=rating.memory_mib, milli=rating.milli, slots=rating.slots)
            self._overlaps.note(Use(grant.seq, allocation.id, *times, share, StoredDevice.of(device)))

    def _work_out_if_due(self) -> None:
        claimed, state = self._claimed, self._replay.state
        if state.seq != claimed.seq:
            return
        for allocation in state.allocations.values():
            if allocation.held:
                self._note_uses(allocation, allocation.held)
        last = self._earlier[-1] if self._earlier else None
        # An open statement was made after its last event, so it cannot stop counting before that.
        now = LATEST if claimed.closed else max(claimed.until, state.time - CLOCK_SKEW)
        month = replace(
            pricing.blank(claimed.month, last.tz if last else claimed.tz, last, now),
            closed=claimed.closed or self._logged is not None,
            seq=state.seq,
            hash=self._replay.hash.hex(),
            billable=not last or claimed.month > self._earlier[0].month,
        )
        adjusted = self._earlier if last and claimed.month == following(last.month) else []
        slices = self._slices(pricing.bounds(month, adjusted, state.rates))
        self._whole = pricing.priced(month, adjusted, state.rates, slices)
        self._part = pricing.priced(replace(month, queue=claimed.queue, by=claimed.by), adjusted, state.rates, slices)

    def _slices(self, bounds: list[datetime]) -> list[Slice]:
        late = self._overlaps.lacking_room()
        sums: dict[tuple[Any, ...], int] = defaultdict(int)
        for seq, one in self._grants.items():
            touched = bounds[max(0, bisect_right(bounds, one.start) - 1) : bisect_left(bounds, one.end) + 1]
            for start, end in pairwise(touched):
                lasted = (min(end, one.end) - max(start, one.start)) // _MICROSECOND
                for model, physical in one.shares:
                    sums[physical, start, one.queue, model, one.label, one.assumed, one.conflicted or seq in late] += (
                        lasted
                    )
        # A share of a card is the decimal that the projection has of it.
        return [Slice._make([*key[1:], Fraction(str(key[0])) * lasted / 10**6]) for key, lasted in sums.items()]


def _differences(where: str, claimed: Statement, true: Statement) -> Iterator[str]:
    said, right = _figures(claimed), _figures(true)
    for name in said | right:
        if said.get(name) != right.get(name):
            yield f"{name} is {said.get(name, 'absent')} in {where}, and {right.get(name, 'absent')} by the events."


def _figures(statement: Statement) -> dict[str, object]:
    """By a name for people. A row that is there twice is told apart, and the order of rows does not count."""
    found: dict[str, object] = {}
    for field, value in msgspec.structs.asdict(statement).items():
        if not isinstance(value, tuple):
            found[f"`{field}`"] = value
            continue
        for row in map(msgspec.structs.asdict, value):
            parts = (part for part in ("month", "queue", "model", "label") if row.get(part) is not None)
            key = ", ".join(f"{part} {row.pop(part)!r}" for part in parts)
            while f"`physical_gpu_seconds` of {key} in `{field}`" in found:
                key += " again"
            found |= {f"`{name}` of {key} in `{field}`": figure for name, figure in row.items() if figure is not None}
    return found
