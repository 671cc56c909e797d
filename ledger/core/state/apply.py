"""The one definition of what an event means. The leader, a standby, a rebuild and a replay all run it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model.cards import parts_of
from ledger.core.model.events import Event
from ledger.core.model.rates import Rate
from ledger.core.model.statements import Closings, load_statement
from ledger.core.model.views import SchedulerView
from ledger.core.state.lifecycle import advance
from ledger.core.state.rating import note_end, rated
from ledger.core.state.records import (
    Allocation,
    Application,
    Declaration,
    DeviceRecord,
    ImpossibleEvent,
    InventoryChange,
    Node,
    Queue,
)
from ledger.core.state.state import ALLOCATED, BOUND, RELEASED, ROLLED_BACK, State, removal


def apply(state: State, event: Event) -> None:
    try:
        _EFFECTS[type(event.data)](state, event.data, event)
    except KeyError as error:
        raise ImpossibleEvent(f"Event {event.seq} ({event.data.type}) names {error}, which is not there.") from error
    state.seq, state.time = event.seq, event.time


def declaration_of(data: ev.NodeDeclared, event: Event) -> Declaration:
    """With its devices as they would be if all were new."""
    specs = [device.load() for device in data.devices]
    parts = parts_of(specs)
    devices = {spec.id: DeviceRecord(spec, data.id, quarantined=True, part=parts[spec.id]) for spec in specs}
    return Declaration(event.seq, event.time, devices)


@contextmanager
def _changing(state: State, node: str, event: Event, only: tuple[str, ...] | None = None) -> Iterator[None]:
    """Around whatever changes a node or its devices. With `only`, nothing but its status and those devices' health."""
    before = state.inventory(node, only)
    yield
    state.put_inventory(node, InventoryChange(event.seq, event.time, before, state.inventory(node, only)))


def _node_declared(state: State, data: ev.NodeDeclared, event: Event) -> None:
    state.catch_up()
    node = state.nodes.get(data.id) or Node(data.id, {}, {}, ())
    declared = {spec.id for spec in data.devices}
    absent = [
        replace(state.devices[id], present=False)
        for id in node.devices
        if id not in declared and state.device_loads[id].occupied
    ]
    listed, declaration = [], declaration_of(data, event)
    state.put_declarations(data.id, (*state.declarations.get(data.id, ()), declaration))
    for new in declaration.devices.values():
        id, known = new.spec.id, state.devices.get(new.spec.id)
        listed.append(replace(known, spec=new.spec, present=True, part=new.part) if known else new)
        if known is None or known.spec != new.spec:
            state.put_vacated(id, event.time)
        # It comes back healthy by this event. The rule follows it with another that says otherwise.
        if id in state.left_unhealthy:
            state.put_left_unhealthy(id, None)
    with _changing(state, data.id, event):
        _install(state, replace(node, resources=data.resources, labels=data.labels), listed + absent)


def _install(state: State, node: Node, devices: list[DeviceRecord]) -> None:
    """Give a node exactly these devices. Their quarantine ends once none is absent."""
    ids = tuple(device.spec.id for device in devices)
    any_absent = not all(device.present for device in devices)
    instances: dict[str, list[str]] = {}
    for device in devices:
        if device.spec.parent:
            instances.setdefault(device.spec.parent, []).append(device.spec.id)
    state.put_node(node.id, replace(node, devices=ids))
    _drop_devices(state, sorted(set(node.devices) - set(ids)))
    for id, device in zip(ids, devices, strict=True):
        quarantined = device.quarantined and any_absent
        state.put_device(id, replace(device, quarantined=quarantined, instances=tuple(instances.get(id, ()))))


def _drop_devices(state: State, ids: Sequence[str]) -> None:
    for id in ids:
        if not (device := state.devices[id]).healthy:
            state.put_left_unhealthy(id, device.reason or "")
        if id in state.vacated:
            state.put_vacated(id, None)
        state.put_device(id, None)


def _drop_absent(state: State, node_id: str, event: Event) -> None:
    """An absent device goes once it is free, unless a replacement is about to put its workload back."""
    node = state.nodes.get(node_id)
    if node is None:
        return
    state.catch_up()
    awaited = {device for grant in state.replacing.values() for device in grant.devices}
    kept = [
        state.devices[id]
        for id in node.devices
        if id not in state.absent or id in awaited or state.device_loads[id].occupied
    ]
    if len(kept) < len(node.devices):
        with _changing(state, node_id, event):
            _install(state, node, kept)


def _node_status_changed(state: State, data: ev.NodeStatusChanged, event: Event) -> None:
    node = replace(state.nodes[data.id], cordoned=data.cordoned, missing=data.missing, reason=data.reason)
    with _changing(state, data.id, event, only=()):
        state.put_node(data.id, node)


def _node_removed(state: State, data: ev.NodeRemoved, event: Event) -> None:
    with _changing(state, data.id, event):
        _drop_devices(state, state.nodes[data.id].devices)
        state.put_node(data.id, None)
    state.put_removed(removal("node", data.id), True)


def _device_health_changed(state: State, data: ev.DeviceHealthChanged, event: Event) -> None:
    device = state.devices[data.id]
    with _changing(state, device.node, event, only=(data.id,)):
        state.put_device(data.id, replace(device, healthy=data.healthy, reason=data.reason))


def _queue_declared(state: State, data: ev.QueueDeclared, event: Event) -> None:
    if data.id not in state.queues:
        state.put_totals(data.id, [0, 0, 0, 0])
    queue = Queue(data.id, data.max, data.guaranteed, data.closed)
    if isinstance(data, ev.QueueDeclaredV2):
        queue = replace(queue, max_devices=data.max_devices, source=data.source)
    state.put_queue(data.id, queue)


def _queue_removed(state: State, data: ev.QueueRemoved, event: Event) -> None:
    state.put_queue(data.id, None)
    state.put_totals(data.id, None)
    state.put_removed(removal("queue", data.id), True)


def _application_declared(state: State, data: ev.ApplicationDeclared, event: Event) -> None:
    known = state.applications.get(data.id) or Application(data.id, data.queue, data.min_members, event.actor)
    state.put_application(data.id, replace(known, queue=data.queue, min_members=data.min_members))


def _application_ending(state: State, data: ev.ApplicationEnding, event: Event) -> None:
    state.put_application(data.id, replace(state.applications[data.id], state="ending", outcome=data.outcome))


def _application_ended(state: State, data: ev.ApplicationFinished, event: Event) -> None:
    state.put_application(data.id, replace(state.applications[data.id], state=data.outcome, ended_seq=event.seq))


def _rates_set(state: State, data: ev.RatesSet, event: Event) -> None:
    state.put_rates("", state.rates.with_rate(data.id, Rate(data.effective_from, data.per_gpu_hour, event.seq)))


def _statement_closed(state: State, data: ev.StatementClosed, event: Event) -> None:
    state.put_closings("", Closings(state.closings.first if state.closings else data.id, data.id, data.tz, event.seq))
    state.put_statement(data.id, load_statement(data))


def _led(state: State, data: ev.Led, event: Event) -> None:
    state.put_scheduler(data.id, SchedulerView(data.id, data.term, data.holder, event.time))


def _line_set(state: State, data: ev.LineSet, event: Event) -> None:
    state.put_line_order("", data.order)


def _noted(state: State, data: ev.Fact, event: Event) -> None:
    """Whether a cluster is paused is for its head row to say, since a restore and a rewind pause it with no event."""


def _step(state: State, data: ev.AllocationFact, event: Event) -> Allocation:
    """Move an allocation on, and with it every sum that it counts in."""
    before = state.allocations.get(data.id)
    after = advance(before, event)
    if (grant := after.grant) is not None:
        if grant.ended_seq == event.seq:
            note_end(state, grant)
        elif not grant.ratings and isinstance(data, _PLACING):
            if grant.shares:
                after = replace(after, grant=rated(state, grant, event))
            if grant.node not in state.nodes:  # Its sums, which would find that out, may be put off.
                raise KeyError(grant.node)
    state.put_allocation(data.id, after)
    # A guess that moves makes way for the workload that is recorded next, which may need an absent device.
    if state.absent and not isinstance(data, ev.Moved):
        for node in {one.grant.node for one in (before, after) if one and one.grant}:
            _drop_absent(state, node, event)
    return after


def _allocated(state: State, data: ev.Allocated, event: Event) -> None:
    state.count(_step(state, data, event).ask.queue, ALLOCATED)


def _bound(state: State, data: ev.Bound | ev.Seen, event: Event) -> None:
    ask = _step(state, data, event).ask
    state.count(ask.queue, BOUND)
    application = state.applications.get(ask.application) if ask.application else None
    if application is not None and application.state == "accepted":
        state.put_application(application.id, replace(application, state="running"))


def _seen(state: State, data: ev.Seen, event: Event) -> None:
    _bound(state, data, event)
    state.count(state.allocations[data.id].ask.queue, ALLOCATED)
    if data.revival is not None:
        _count_completed(state, data.revival.completed_in, -1)


def _rolled_back(state: State, data: ev.RolledBack, event: Event) -> None:
    state.count(_step(state, data, event).ask.queue, ROLLED_BACK)


def _released(state: State, data: ev.Released, event: Event) -> None:
    after = _step(state, data, event)
    if after.grant is not None and after.grant.ended_seq == event.seq:
        state.count(after.ask.queue, RELEASED)
    if data.reason == "completed":
        _count_completed(state, after.ask.application, 1)


def _ran(state: State, data: ev.Ran, event: Event) -> None:
    pending = state.allocations.get(data.id)
    _step(state, data, event)
    if data.reason == "completed" and pending and pending.ask.application == data.ask.application:
        _count_completed(state, data.ask.application, 1)


def _count_completed(state: State, id: str | None, by: int) -> None:
    if id is not None and (application := state.applications.get(id)):
        state.put_application(id, replace(application, completed=max(0, application.completed + by)))


_PLACING = (ev.Allocated, ev.Seen, ev.Moved, ev.Resolved)

_EFFECTS: dict[type[ev.Fact], Callable[[State, Any, Event], object]] = {
    ev.NodeDeclared: _node_declared,
    ev.NodeDeclaredV2: _node_declared,
    ev.NodeStatusChanged: _node_status_changed,
    ev.NodeRemoved: _node_removed,
    ev.DeviceHealthChanged: _device_health_changed,
    ev.QueueDeclared: _queue_declared,
    ev.QueueDeclaredV2: _queue_declared,
    ev.QueueRemoved: _queue_removed,
    ev.ApplicationDeclared: _application_declared,
    ev.ApplicationEnding: _application_ending,
    ev.ApplicationFinished: _application_ended,
    ev.ClusterPaused: _noted,
    ev.ClusterResumed: _noted,
    ev.RatesSet: _rates_set,
    ev.StatementClosed: _statement_closed,
    ev.Led: _led,
    ev.LineSet: _line_set,
    ev.Asked: _step,
    ev.AskedV2: _step,
    ev.Restated: _step,
    ev.Prioritised: _step,
    ev.Reserved: _step,
    ev.Unreserved: _step,
    ev.Allocated: _allocated,
    ev.AllocatedV2: _allocated,
    ev.AllocatedV3: _allocated,
    ev.Moved: _step,
    ev.Prebound: _step,
    ev.PreboundV2: _step,
    ev.Verified: _step,
    ev.Bound: _bound,
    ev.RolledBack: _rolled_back,
    ev.Undone: _step,
    ev.Evicted: _step,
    ev.EvictedV2: _step,
    ev.Released: _released,
    ev.Superseded: _step,
    ev.Corrected: _step,
    ev.Adopted: _seen,
    ev.AdoptedV2: _seen,
    ev.Conflicted: _seen,
    ev.ConflictedV2: _seen,
    ev.Resolved: _step,
    ev.Ran: _ran,
}
