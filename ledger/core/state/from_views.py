"""The inverse of `to_views`: a state that has the same views, and takes later events and commands in the same way.

What only the history needs (such as the place of an attempt that was rolled back) is not in the views, and stays empty.
"""

from collections import defaultdict

from msgspec.structs import astuple

from ledger.core.model.cards import parts_of
from ledger.core.model.values import Ask, Device, Gpus
from ledger.core.model.views import (
    AllocationNotes,
    AllocationView,
    ApplicationNotes,
    Bookkeeping,
    DeviceView,
    ReservationView,
    StateView,
)
from ledger.core.state.loads import charge_of
from ledger.core.state.records import (
    Allocation,
    Application,
    Conflict,
    DeviceRecord,
    GrantRecord,
    Guesses,
    Node,
    Queue,
    Reservation,
)
from ledger.core.state.state import State


def state_of(view: StateView) -> State:
    state = State()
    notes = view.bookkeeping or Bookkeeping(state.time)
    state.seq, state.time = view.seq, notes.time
    state.left_unhealthy.update(notes.unhealthy)
    state.rates, state.line_order = notes.rates, notes.line_order
    state.schedulers.update((one.name, one) for one in notes.schedulers)
    for queue in view.queues:
        totals, limits = queue.totals, (queue.max, queue.guaranteed, queue.closed, queue.max_devices, queue.source)
        state.put_queue(queue.path, Queue(queue.path, *limits))
        state.put_totals(queue.path, [totals.allocated, totals.bound, totals.rolled_back, totals.released])
    devices = {device.id: device for device in view.devices}
    for node in view.nodes:
        record = Node(node.id, node.resources, node.labels, node.devices, node.cordoned, node.missing, node.reason)
        state.put_node(node.id, record)
        for device in _devices([devices[id] for id in node.devices]):
            state.put_device(device.spec.id, device)
    for job in view.applications:
        of = notes.applications.get(job.id) or ApplicationNotes("")
        application = Application(
            job.id, job.queue, job.min_members, of.declared_by, job.state, of.outcome, of.completed
        )
        state.put_application(job.id, application)
    for one in view.allocations:
        state.put_allocation(one.id, _allocation(one, notes.allocations.get(one.id) or AllocationNotes(), view.seq))
    return state


def spec_of(view: DeviceView) -> Device:
    return Device(view.id, view.index, view.model, view.memory_mib, view.milli, view.slots, view.parent, view.part)


def _devices(views: list[DeviceView]) -> list[DeviceRecord]:
    """Those of one node, in its order."""
    instances = defaultdict(list)
    for view in views:
        instances[view.parent].append(view.id)
    any_absent = not all(view.present for view in views)
    specs = [spec_of(view) for view in views]
    parts = parts_of(specs)
    records = []
    for spec, view in zip(specs, views, strict=True):
        quarantined = view.quarantined
        if quarantined is None:  # A replica that does not say. What it does not offer must not be offered here.
            quarantined = any_absent and view.present and not (view.free or view.holders)
        own = tuple(instances[view.id])
        status = view.healthy, view.reason, view.present, quarantined
        records.append(DeviceRecord(spec, view.node, *status, own, parts[view.id]))
    return records


def _allocation(view: AllocationView, notes: AllocationNotes, seq: int) -> Allocation:
    gpus = Gpus(view.gpus.count, view.gpus.milli, view.gpus.memory_mib, view.gpus.models) if view.gpus else None
    return Allocation(
        id=view.id,
        ask=Ask(view.name, view.queue, view.application, view.labels, view.node_selector, view.resources, gpus),
        asked_at=view.asked_at,
        asked_by=view.asked_by,
        seq=seq,
        state=view.state,
        attempt=view.attempt,
        grant=_grant(view, notes, seq),
        undo=view.undo,
        reason=view.reason,
        errors=view.errors,
        by=view.by,
        replaced=notes.replaced,
        revived=notes.revived,
        guesses=Guesses(*astuple(notes.guesses)) if notes.guesses else None,
        priority=view.priority,
        reservation=_reservation(view.reservation) if view.reservation else None,
        ran_until=view.ran_until,
        yields_room=notes.yields_room,
    )


def _reservation(view: ReservationView) -> Reservation:
    return Reservation(view.gang, view.node, view.grants, view.resources, view.since, view.expires_at)


def _grant(view: AllocationView, notes: AllocationNotes, seq: int) -> GrantRecord | None:
    if view.node is None or view.granted_at is None:
        undone = GrantRecord(0, "", (), {}, view.asked_at, ended_seq=seq, rolled_back=True, made_in=notes.made_in)
        return undone if view.attempt else None
    return GrantRecord(
        seq=notes.grant_seq,
        node=view.node,
        shares=view.grants,
        charge=charge_of(view.resources, view.grants),
        granted_at=view.granted_at,
        owner=view.owner,
        expires_at=view.expires_at,
        assumed=view.assumed,
        conflict=Conflict(view.devices, [], (), view.granted_at) if view.conflicted else None,
        steps=view.steps or notes.steps,
        bound_at=view.bound_at,
        ended_at=notes.ended_at,
        ended_seq=seq if view.state == "released" else None,
        made_in=notes.made_in,
        binding_in=notes.binding_in,
    )
