"""Whom a waiting `gpuledger run` lets go first. The state is left as is."""

from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from ledger.core.explanation.trials import trial, try_grant
from ledger.core.model import runs
from ledger.core.model.answers import Placement
from ledger.core.model.line import Turn, Waiter
from ledger.core.model.refusals import DeviceBusy, NoCapacity, NodeUnavailable, Reason
from ledger.core.model.runs import awaited_node, named_devices
from ledger.core.model.values import ROOT, is_within
from ledger.core.placement import best_fit, fit
from ledger.core.state.availability import why_unavailable
from ledger.core.state.loads import demand_of
from ledger.core.state.records import Allocation, Node
from ledger.core.state.state import State

SHARED_CAUSES = {NoCapacity.code, DeviceBusy.code, NodeUnavailable.code}
"""What any waiter for a node may be refused for. Another refusal is one waiter's own affair, and holds up nobody."""


class _Want(NamedTuple):
    """Which GPUs of its node a run would take. With no `models` or no `devices`, any will do."""

    any_gpu: bool
    models: frozenset[str]
    devices: frozenset[str]

    @classmethod
    def of(cls, one: Allocation) -> Self:
        gpus = one.ask.gpus
        return cls(gpus is not None, frozenset((gpus and gpus.models) or ()), frozenset(named_devices(one.ask.labels)))

    def competes(self, other: Self) -> bool:
        pairs = (self.models, other.models), (self.devices, other.devices)
        return self.any_gpu and other.any_gpu and not any(a and b and a.isdisjoint(b) for a, b in pairs)


def node_of(state: State, one: Allocation) -> Node | None:
    """The node that it waits for, if it is a waiting run."""
    return state.nodes.get(awaited_node(one.ask.labels) or "") if one.state == "pending" else None


def by_arrival(state: State) -> list[Allocation]:
    return sorted((one for one in state.allocations.values() if node_of(state, one)), key=lambda a: (a.asked_at, a.id))


def turn_of(
    state: State, line: Iterable[Allocation], id: str, paused: bool = False, passing: Collection[str] = ()
) -> Turn:
    """`passing` are those that the caller knows to be dead or suspended."""
    own = state.allocations.get(id)
    # Those ahead could not use room that is kept for it, so it would wait for them until that lapsed.
    if own is None or (node := node_of(state, own)) is None or own.reservation is not None:
        return Turn(id, state.seq)
    prospects = _Prospects(state, node)
    before = [one for one in takewhile(lambda one: one.id != id, line) if node_of(state, one) is node]
    if state.line_order == "arrival":
        before = [one for one in before if is_within(one.ask.queue, own.ask.labels.get(runs.SCOPE, ROOT))]
    elif not all(map(_follows_the_line, before)):
        passing = {*passing, *_out_of_step(state, node, passing)}
    earlier = [one for one in before if one.id not in passing and prospects.holds_its_place(one)]
    wants: set[_Want] = set()
    due = []
    for one in earlier:
        # A run that was requeued records itself again at once, or never: it does not wait for room.
        if not paused and (
            one.ran_until or ((devices := prospects.behind(wants, one)) and prospects.is_sure(one, devices))
        ):
            due.append(one.id)
        wants.add(_Want.of(one))
    want = _Want.of(own)
    rivals = [one for one in earlier if want.competes(_Want.of(one))]
    left = prospects.behind(wants, own) if rivals else ()
    ahead = () if left else tuple(map(_waiter, rivals))
    return Turn(id, state.seq, ahead, left, tuple(due), tuple(one.id for one in earlier if _is_beside(one, own)))


def as_seen_from(turn: Turn, queue: str | None) -> Turn:
    ahead = (one if is_within(one.queue or ROOT, queue or ROOT) else Waiter(one.id) for one in turn.ahead)
    return replace(turn, ahead=tuple(ahead))


def try_on(state: State, node: Node, one: Allocation) -> tuple[tuple[Placement, ...], tuple[Reason, ...]]:
    """What the rules would say to the `allocate` that a run sends."""
    devices = named_devices(one.ask.labels)
    if reasons := fit.check_place(state, node.id, devices):
        return (), tuple(reasons)
    return try_grant(state, [one], [Placement(one.id, node.id, devices)])


def _follows_the_line(one: Allocation) -> bool:
    return runs.SCOPE in one.ask.labels


def _out_of_step(state: State, node: Node, passing: Collection[str]) -> Iterator[str]:
    """The runs of 0.1 that may be waiting for one that came earlier, which must not wait for them in turn."""
    wants: set[_Want] = set()
    for one in by_arrival(state):
        if node_of(state, one) is node and one.id not in passing:
            if not _follows_the_line(one) and any(map(_Want.of(one).competes, wants)):
                yield one.id
            wants.add(_Want.of(one))


def _waiter(one: Allocation) -> Waiter:
    return Waiter(one.id, one.ask.name, one.ask.queue, one.ask.labels.get(runs.USER, one.asked_by), one.asked_by)


def _is_beside(one: Allocation, own: Allocation) -> bool:
    """Whether `own` can tell by its processes that it still waits. Those of one that has run are its command's."""
    theirs, ours = one.ask.labels, own.ask.labels
    if one.ran_until or not all(key in theirs and key in ours for key in (runs.MACHINE, runs.BOOT, runs.NAMESPACE)):
        return False
    key = runs.NAMESPACE if theirs[runs.BOOT] == ours[runs.BOOT] else runs.MACHINE
    return theirs[key] == ours[key]


class _Prospects:
    """What the rules would say to each waiter for a node. Asks that are alike are tried once."""

    def __init__(self, state: State, node: Node) -> None:
        self._state, self._node = state, node
        self._tried: dict[Any, tuple[tuple[Placement, ...], tuple[Reason, ...]]] = {}

    def holds_its_place(self, one: Allocation) -> bool:
        """Whether it wants GPUs, and would have them if only others ended."""
        if self._state.line_order == "arrival" and not named_devices(one.ask.labels):
            return self._holds_by_arrival(one)
        placements, reasons = self._try(one)
        if placements:
            return bool(placements[0].devices)
        return {reason.code for reason in reasons} <= SHARED_CAUSES and self._fits_when_idle(one)

    def behind(self, wants: Iterable[_Want], one: Allocation) -> tuple[str, ...]:
        """The devices on which it could start now, and which nobody before it waits for."""
        named = {rival.devices for rival in filter(_Want.of(one).competes, wants)}
        may_pass = all(named) if _follows_the_line(one) else not named
        placements = self._try(one, frozenset().union(*named))[0] if may_pass else ()
        return placements[0].devices if placements else ()

    def is_sure(self, one: Allocation, devices: Iterable[str]) -> bool:
        """A run that asks for memory may take as much of a device as of its memory, which is more of a small one."""
        memory = (one.ask.gpus and one.ask.gpus.memory_mib) or 0
        found = ((self._state.devices[id].spec, self._state.device_loads[id]) for id in devices)
        return all(load.milli + memory * spec.milli // (spec.memory_mib or 1) <= spec.milli for spec, load in found)

    def _try(
        self, one: Allocation, without: frozenset[str] = frozenset()
    ) -> tuple[tuple[Placement, ...], tuple[Reason, ...]]:
        state, ask = self._state, one.ask
        needs = ask.gpus, named_devices(ask.labels), tuple(ask.resources.items()), tuple(ask.node_selector.items())
        is_special = one.attempt or ask.application or one.reservation is not None
        key = one.id if is_special else (ask.queue, needs), without
        if key not in self._tried:
            with trial(state):
                for id in without:
                    state.put_device(id, replace(state.devices[id], healthy=False))
                self._tried[key] = try_on(state, self._node, one)
        return self._tried[key]

    def _holds_by_arrival(self, one: Allocation) -> bool:
        """As a run of 0.1 judges it: only a lack of working GPUs, or its own queue, makes a waiter stand aside."""
        state, ask, gpus = self._state, one.ask, one.ask.gpus
        if gpus is None or fit.closed(state, ask.queue) or fit.over_quota(state, ask.queue, demand_of(ask), gpus.count):
            return False
        devices = (state.devices[id] for id in self._node.devices)
        working = (device.spec for device in devices if device.healthy and device.present)
        return sum(not gpus.models or spec.model in gpus.models for spec in working) >= gpus.count

    def _fits_when_idle(self, one: Allocation) -> bool:
        state, node, ask, gpus = self._state, self._node, one.ask, one.ask.gpus
        if best_fit.unselected(node, ask) or any(n > node.resources.get(name, 0) for name, n in ask.resources.items()):
            return False
        devices = [state.devices[id] for id in named_devices(ask.labels) or node.devices]
        # A conflict ends with its parties, as any other use does.
        working = [
            device.spec
            for device in devices
            if why_unavailable(state, device) is None
            or (device.healthy and state.device_loads[device.spec.id].contenders)
        ]
        return gpus is not None and sum(best_fit.could_serve(device, gpus) for device in working) >= gpus.count
