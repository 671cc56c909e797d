"""Whether each event may follow those before it. It never calls `apply`, so that a bug there shows here."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any

from ledger.core.model import events as ev
from ledger.core.model.statements import MONTH_PATTERN, following
from ledger.core.model.stored import StoredAsk, StoredShare
from ledger.core.model.values import EARLIEST, LATEST, ROOT
from ledger.core.state.topics import Topics
from projections.audit.capacity import Capacity
from projections.audit.ids import Ids
from projections.audit.overlaps import Overlaps, Use
from projections.audit.report import Violation

HELD = ("allocated", "binding", "bound", "releasing")
_OF_ALLOCATIONS = frozenset(fact for fact in ev.FACTS if issubclass(fact, ev.AllocationFact))
_OF_A_TERM = frozenset(fact for fact in ev.FACTS if issubclass(fact, ev.InTerm | ev.Verified))
_MAY_BE_ASSUMED = (ev.Seen, ev.AllocatedV2)


class Workload:
    """A live allocation. `node` and `shares` are those of its latest attempt."""

    __slots__ = (
        "ask",
        "attempt",
        "bound",
        "contending",
        "first_guess",
        "node",
        "owed",
        "shares",
        "state",
        "steps",
        "uses",
    )

    def __init__(self, ask: StoredAsk) -> None:
        self.ask, self.state, self.attempt = ask, "pending", 0
        self.node = ""
        self.shares: tuple[StoredShare, ...] = ()
        self.bound = self.contending = False
        self.steps: list[str] = []
        self.owed: list[str] = []
        self.uses: list[Use] = []
        self.first_guess: int | None = None
        """The attempt since which all have been assumed."""

    def topics(self, placed: bool = True) -> Topics:
        if not placed:
            return Topics(None, None, self.ask.queue, self.ask.application)
        return Topics(self.node, _devices(self.shares), self.ask.queue, self.ask.application)


def _devices(shares: tuple[StoredShare, ...]) -> list[str] | None:
    if len(shares) == 1 and not shares[0].parent:
        return [shares[0].device]
    devices = [share.device for share in shares]
    if parents := [share.parent for share in shares if share.parent]:
        devices += dict.fromkeys(parents)
    return devices or None


class Tally:
    def __init__(self, ids: Ids, overlaps: Overlaps) -> None:
        self.ids, self.overlaps, self.capacity = ids, overlaps, Capacity()
        self.seq, self.time = 0, EARLIEST
        self.queues = {ROOT}
        self.applications: dict[str, str] = {}
        """The queue of each live one."""

        self.ending: set[str] = set()
        self.members: Counter[str] = Counter()
        """How many allocations of each application are not released."""

        self.workloads: dict[str, Workload] = {}
        self.superseded: dict[str, Workload] = {}
        self.currency: str | None = None
        self.next_month: tuple[str, str, datetime | None] | None = None
        self.closed_by = 0
        self.terms: dict[str, int] = {}

    def count(self, seq: int, time: datetime, data: Any) -> Topics:
        """Take in an event, and say what it must be filed under."""
        self.seq, self.time = seq, time
        kind = type(data)
        if kind not in _OF_ALLOCATIONS:
            return _STEPS[kind](self, data)
        if kind in _OF_A_TERM:
            self._require_term(data)
        left = None
        if (known := self.workloads.get(data.id)) is not None:
            left = known.node
            if known.ask.application:
                self._count_member(known, known.ask.application, -1)
        topics = _STEPS[kind](self, data)
        if topics.application and (one := self.workloads.get(data.id)):
            self._count_member(one, topics.application, 1)
        # A guess that moves makes way for the workload that is seen next, which may need an absent device.
        if self.capacity.with_absent and not isinstance(data, ev.Moved):
            for node in self.capacity.with_absent & {left, data.node if isinstance(data, ev.Seen) else None}:
                awaited = {share.device for one in self.superseded.values() for share in one.shares}
                self.capacity.drop_absent(node, awaited)
        return topics

    def _count_member(self, one: Workload, application: str, by: int) -> None:
        if one.state != "released":
            self.members[application] += by
            if not self.members[application]:
                del self.members[application]

    def end_command(self) -> None:
        if self.superseded:
            raise Violation(f"its command supersedes {min(self.superseded)}, and starts no attempt in its place.")

    def count_overlaps(self) -> int:
        """Call it once, at the end of the log."""
        for one in self.workloads.values():
            self._note_uses(one, LATEST)
        return self.overlaps.count()

    def _note_uses(self, one: Workload, until: datetime) -> None:
        while one.uses:
            use = one.uses.pop()
            use.until = until
            self.overlaps.note(use)

    def _require_past(self, *times: datetime) -> None:
        if any(time.tzinfo is None for time in times) or [*times, self.time] != sorted([*times, self.time]):
            raise Violation("the times that it reports lack an offset, are out of order, or are after its own.")

    def _noted(self, data: ev.ClusterPaused | ev.ClusterResumed | ev.LineSet) -> Topics:
        return Topics()

    def _led(self, data: ev.Led) -> Topics:
        if data.term != (due := self.terms.get(data.id, 0) + 1):
            raise Violation(f"it begins term {data.term} of {data.id}, where {due} is due.")
        self.terms[data.id] = data.term
        return Topics()

    def _require_term(self, data: ev.InTerm | ev.Verified) -> None:
        latest = self.terms.get(data.scheduler, 0)
        if not (latest if isinstance(data, ev.Allocated | ev.Prebound) else 1) <= data.term <= latest or not latest:
            raise Violation(f"it is from term {data.term} of {data.scheduler}, whose latest is {latest}.")

    def _rates_set(self, data: ev.RatesSet) -> Topics:
        if self.currency not in (None, data.id):
            raise Violation(f"its rates are in {data.id}, and earlier ones in {self.currency}.")
        self.currency = data.id
        return Topics()

    def _statement_closed(self, data: ev.StatementClosed) -> Topics:
        """Its figures are checked by `verify --statement`."""
        self._require_past(data.start, data.end)
        follows = self.next_month in (None, (data.id, data.tz, data.start), (data.id, data.tz, None))
        if not follows or not re.match(MONTH_PATTERN, data.id):
            raise Violation(f"it closes {data.id} in {data.tz}, which is not the month after the last closed one.")
        if not self.closed_by <= data.as_of_seq < self.seq:
            raise Violation(f"its figures are as of event {data.as_of_seq}, before the last closing or after this one.")
        self.next_month, self.closed_by = (following(data.id), data.tz, data.end), self.seq
        return Topics()

    def _node_declared(self, data: ev.NodeDeclared) -> Topics:
        return Topics(data.id, list(self.capacity.declare(data).cards) or None)

    def _node_status(self, data: ev.NodeStatusChanged) -> Topics:
        self.capacity.machine(data.id).open = not (data.cordoned or data.missing)
        return Topics(data.id)

    def _node_removed(self, data: ev.NodeRemoved) -> Topics:
        self.capacity.remove(data.id)
        return Topics(data.id)

    def _health(self, data: ev.DeviceHealthChanged) -> Topics:
        card = self.capacity.card(data.id)
        card.healthy = data.healthy
        return Topics(card.node, [data.id, card.spec.parent] if card.spec.parent else [data.id])

    def _require_queue(self, path: str) -> None:
        if path not in self.queues:
            raise Violation(f"there is no queue {path}.")

    def _queue_declared(self, data: ev.QueueDeclared) -> Topics:
        self._require_queue(data.id.rpartition(".")[0] or data.id)
        self.queues.add(data.id)
        return Topics(queue=data.id)

    def _queue_removed(self, data: ev.QueueRemoved) -> Topics:
        self._require_queue(data.id)
        if (
            data.id == ROOT
            or data.id in self.applications.values()
            or any(path.startswith(data.id + ".") for path in self.queues)
            or any(one.ask.queue == data.id and one.state != "released" for one in self.workloads.values())
        ):
            raise Violation(f"queue {data.id} is in use.")
        self.queues.remove(data.id)
        return Topics(queue=data.id)

    def _application_declared(self, data: ev.ApplicationDeclared) -> Topics:
        self._require_queue(data.queue)
        if data.id in self.ending:
            raise Violation(f"application {data.id} is ending.")
        if data.id not in self.applications:
            self.ids.note("application", data.id, self.seq, new=True)
        self.applications[data.id] = data.queue
        return Topics(queue=data.queue, application=data.id)

    def _application_ending(self, data: ev.ApplicationEnding) -> Topics:
        if data.id not in self.applications or data.id in self.ending:
            raise Violation(f"application {data.id} is not running.")
        self.ending.add(data.id)
        return Topics(queue=self.applications[data.id], application=data.id)

    def _application_ended(self, data: ev.ApplicationFinished) -> Topics:
        if data.id not in self.ending:
            raise Violation(f"application {data.id} is not ending.")
        if data.id in self.members:
            raise Violation(f"application {data.id} still has members.")
        self.ending.remove(data.id)
        return Topics(queue=self.applications.pop(data.id), application=data.id)

    def _find(self, data: Any, *states: str, ahead: int = 0) -> Workload:
        """The allocation, if this step of this attempt may leave from where it stands."""
        one = self.workloads.get(data.id)
        if one is None:
            raise Violation(f"there is no live allocation {data.id}.")
        if one.state not in states:
            raise Violation(f"{data.type} cannot happen to {data.id}, which is {one.state}.")
        if data.attempt != one.attempt + ahead:
            raise Violation(f"it is for attempt {data.attempt} of {data.id}, where {one.attempt + ahead} is due.")
        return one

    def _start(self, one: Workload, data: ev.Allocated | ev.Seen, state: str) -> Topics:
        self._require_queue(one.ask.queue)
        one.state, one.attempt, one.node, one.shares = state, data.attempt, data.node, data.grants
        one.bound, one.contending, one.steps, one.owed = state == "bound", isinstance(data, ev.Conflicted), [], []
        self.capacity.put(data.id, data.node, data.grants, one.contending)
        since = data.started_at if isinstance(data, ev.Seen) else self.time
        if since is not self.time:
            self._require_past(since)
        if isinstance(data, _MAY_BE_ASSUMED) and data.assumed:
            one.first_guess = one.first_guess or data.attempt
        else:
            one.first_guess, one.uses = None, []
            for on in one.shares:
                device = self.capacity.cards[on.device].spec
                one.uses.append(Use(self.seq, data.id, self.time, since, LATEST, on, device, one.contending))
        return one.topics()

    def _end(self, id: str, one: Workload, state: str, at: datetime | None = None) -> Topics:
        self.capacity.take_off(id, one.node, one.shares)
        if at is not None:
            self._require_past(at)
        self._note_uses(one, at or self.time)
        one.state, one.owed, one.contending = state, [] if one.bound else one.steps, False
        return one.topics()

    def _retire(self, id: str, one: Workload) -> None:
        if one.state == "released" and not one.owed:
            del self.workloads[id]

    def _asked(self, data: ev.Asked) -> Topics:
        if data.id in self.workloads:
            raise Violation(f"allocation {data.id} exists already.")
        self.ids.note("allocation", data.id, self.seq, new=True)
        self.workloads[data.id] = one = Workload(data.ask)
        return one.topics(placed=False)

    def _restated(self, data: ev.Restated) -> Topics:
        one = self.workloads.get(data.id)
        if one is None or one.attempt:
            raise Violation(f"{data.id} is not an ask that has never been granted.")
        one.ask = data.ask
        return one.topics(placed=False)

    def _pending(self, id: str) -> Workload:
        one = self.workloads.get(id)
        if one is None or one.state != "pending":
            raise Violation(f"{id} is not a pending ask.")
        return one

    def _prioritised(self, data: ev.Prioritised) -> Topics:
        return self._pending(data.id).topics(placed=False)

    def _reserved(self, data: ev.Reserved | ev.Unreserved) -> Topics:
        one = self._pending(data.id)
        if data.node is not None:
            self.capacity.machine(data.node)
        return Topics(data.node, _devices(data.grants), one.ask.queue, one.ask.application)

    def _verified(self, data: ev.Verified) -> Topics:
        return self._find(data, "binding", "releasing").topics()

    def _allocated(self, data: ev.Allocated) -> Topics:
        one = self._find(data, "pending", ahead=1)
        if one.owed:
            raise Violation(f"{data.id} still owes the undo of {one.owed[-1]}.")
        if (job := one.ask.application) and (job in self.ending or job not in self.applications):
            raise Violation(f"application {job} is not running.")
        gpus = one.ask.gpus
        if [share.milli for share in data.grants] != ([gpus.milli] * gpus.count if gpus else []):
            raise Violation(f"it does not grant what {data.id} asked for.")
        self.capacity.require_available(data.node, data.grants)
        return self._start(one, data, "allocated")

    def _prebound(self, data: ev.Prebound) -> Topics:
        one = self._find(data, "allocated", "binding")
        one.state = "binding"
        one.steps += data.steps
        return one.topics()

    def _bound(self, data: ev.Bound) -> Topics:
        one = self._find(data, "allocated", "binding", "releasing")
        if one.bound:
            raise Violation(f"{data.id} is bound already.")
        one.bound, one.state = True, "releasing" if one.state == "releasing" else "bound"
        return one.topics()

    def _rolled_back(self, data: ev.RolledBack) -> Topics:
        return self._end(data.id, self._find(data, *HELD), "pending")

    def _undone(self, data: ev.Undone) -> Topics:
        one = self._find(data, "pending", "released")
        if not one.owed or one.owed.pop() != data.step:
            raise Violation(f"{data.step} is not the next step that {data.id} owes.")
        self._retire(data.id, one)
        return one.topics(placed=False)

    def _evicted(self, data: ev.Evicted) -> Topics:
        one = self._find(data, "allocated", "binding", "bound")
        one.state = "releasing"
        return one.topics()

    def _released(self, data: ev.Released) -> Topics:
        one = self._find(data, "pending", *HELD)
        topics = self._end(data.id, one, "released", data.ended_at) if one.state in HELD else one.topics(placed=False)
        one.state = "released"
        self._retire(data.id, one)
        return topics

    def _superseded(self, data: ev.Superseded) -> Topics:
        self.superseded[data.id] = one = self._find(data, *HELD)
        return self._end(data.id, one, "superseded", data.ended_at)

    def _corrected(self, data: ev.Corrected) -> Topics:
        one = self._find(data, "superseded")
        if one.first_guess is None or not one.first_guess <= data.first <= data.attempt:
            raise Violation(f"it corrects an attempt of {data.id} that was no guess.")
        return one.topics(placed=False)

    def _moved(self, data: ev.Moved) -> Topics:
        one = self._find(data, "allocated", "binding", "releasing")
        if one.bound or one.first_guess is None:
            raise Violation(f"{data.id} is bound, or its devices are no guess.")
        return self._put_elsewhere(data.id, one, data.grants)

    def _ran(self, data: ev.Ran) -> Topics:
        if data.id in self.workloads:
            self._find(data, "pending", ahead=1)
            del self.workloads[data.id]
        else:
            self.ids.note("allocation", data.id, self.seq, new=True)
        self._require_past(data.started_at, data.ended_at)
        if [share.device for share in data.grants] != [device.id for device in data.devices]:
            raise Violation("it describes other devices than those of its grants.")
        for share, device in () if data.assumed else zip(data.grants, data.devices, strict=True):
            self.overlaps.note(Use(self.seq, data.id, self.time, data.started_at, data.ended_at, share, device))
        one = Workload(data.ask)
        one.node, one.shares = data.node, data.grants
        return one.topics()

    def _seen(self, data: ev.Seen) -> Topics:
        if data.revival is None:
            one = self._find(data, "pending", "superseded", ahead=1)
        elif data.id in self.workloads or data.ask is None:
            one = self._find(data, "released", ahead=1)
        else:
            self.ids.note("allocation", data.id, self.seq, new=False)
            self.workloads[data.id] = one = Workload(data.ask)
        self.superseded.pop(data.id, None)
        one.ask = data.ask or one.ask
        return self._start(one, data, "bound")

    def _resolved(self, data: ev.Resolved) -> Topics:
        one = self._find(data, "bound", "releasing")
        if not one.contending or data.node != one.node:
            raise Violation(f"{data.id} is not in conflict on {data.node}.")
        return self._put_elsewhere(data.id, one, data.grants)

    def _put_elsewhere(self, id: str, one: Workload, shares: tuple[StoredShare, ...]) -> Topics:
        self.capacity.take_off(id, one.node, one.shares)
        one.shares, one.contending = shares, False
        self.capacity.put(id, one.node, one.shares, False)
        return one.topics()


_STEPS: dict[type[ev.Fact], Callable[[Tally, Any], Topics]] = {
    ev.NodeDeclared: Tally._node_declared,
    ev.NodeDeclaredV2: Tally._node_declared,
    ev.NodeStatusChanged: Tally._node_status,
    ev.NodeRemoved: Tally._node_removed,
    ev.DeviceHealthChanged: Tally._health,
    ev.QueueDeclared: Tally._queue_declared,
    ev.QueueDeclaredV2: Tally._queue_declared,
    ev.QueueRemoved: Tally._queue_removed,
    ev.ApplicationDeclared: Tally._application_declared,
    ev.ApplicationEnding: Tally._application_ending,
    ev.ApplicationFinished: Tally._application_ended,
    ev.ClusterPaused: Tally._noted,
    ev.ClusterResumed: Tally._noted,
    ev.LineSet: Tally._noted,
    ev.Led: Tally._led,
    ev.RatesSet: Tally._rates_set,
    ev.StatementClosed: Tally._statement_closed,
    ev.Asked: Tally._asked,
    ev.AskedV2: Tally._asked,
    ev.Restated: Tally._restated,
    ev.Prioritised: Tally._prioritised,
    ev.Reserved: Tally._reserved,
    ev.Unreserved: Tally._reserved,
    ev.Allocated: Tally._allocated,
    ev.AllocatedV2: Tally._allocated,
    ev.AllocatedV3: Tally._allocated,
    ev.Moved: Tally._moved,
    ev.Prebound: Tally._prebound,
    ev.PreboundV2: Tally._prebound,
    ev.Verified: Tally._verified,
    ev.Bound: Tally._bound,
    ev.RolledBack: Tally._rolled_back,
    ev.Undone: Tally._undone,
    ev.Evicted: Tally._evicted,
    ev.EvictedV2: Tally._evicted,
    ev.Released: Tally._released,
    ev.Superseded: Tally._superseded,
    ev.Corrected: Tally._corrected,
    ev.Adopted: Tally._seen,
    ev.AdoptedV2: Tally._seen,
    ev.Conflicted: Tally._seen,
    ev.ConflictedV2: Tally._seen,
    ev.Resolved: Tally._resolved,
    ev.Ran: Tally._ran,
}
