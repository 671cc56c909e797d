"""The views of a state. Receipts, projections and the past all come from here, so they cannot disagree in form."""

from collections.abc import Callable

from msgspec.structs import replace

from ledger.core.model.values import GPU_MILLI, GPU_MILLI_OF, ROOT, SchedulerTerm, is_derived, nonzero
from ledger.core.model.views import (
    AllocationNotes,
    AllocationView,
    ApplicationNotes,
    ApplicationView,
    Bookkeeping,
    DeviceUse,
    DeviceView,
    GpusView,
    GuessNotes,
    NodeView,
    QueueView,
    ReservationView,
    StateView,
    Totals,
)
from ledger.core.state.availability import is_free
from ledger.core.state.digest import digest
from ledger.core.state.records import Allocation, Application, Reservation
from ledger.core.state.state import State


def allocation_view(allocation: Allocation) -> AllocationView:
    ask, gpus, grant = allocation.ask, allocation.ask.gpus, allocation.grant
    if grant is not None and (grant.rolled_back or allocation.state == "pending"):
        grant = None
    # By position: Python passes this many keywords through a dictionary, and every command makes this view twice.
    view = AllocationView(
        allocation.id,
        ask.name,
        ask.queue,
        ask.application,
        ask.labels,
        ask.node_selector,
        ask.resources,
        GpusView(gpus.count, gpus.milli, gpus.memory_mib, gpus.models) if gpus else None,
        allocation.state,
        allocation.asked_at,
        allocation.asked_by,
        allocation.attempt,
        grant.owner if grant else None,
        grant.node if grant else None,
        grant.devices if grant else (),
        grant.shares if grant else (),
        grant.granted_at if grant else None,
        grant.bound_at if grant else None,
        grant.assumed if grant else False,
        grant.conflicted if grant and grant.conflict else False,
        grant.steps if grant and not grant.bound_at and not grant.ended_at else (),
        allocation.undo,
        allocation.reason,
        allocation.errors,
        allocation.by,
        grant.expires_at if grant and allocation.state == "allocated" else None,
    )
    if allocation.priority or allocation.reservation or allocation.ran_until or (grant and grant.made_in):
        return _with_scheduling(view, allocation, grant.made_in if grant else None)
    return view


def _with_scheduling(view: AllocationView, allocation: Allocation, made_in: SchedulerTerm | None) -> AllocationView:
    reservation = reservation_view(allocation.id, allocation.reservation) if allocation.reservation else None
    view = replace(view, priority=allocation.priority, reservation=reservation, ran_until=allocation.ran_until)
    return replace(view, scheduler=made_in.scheduler, term=made_in.term) if made_in else view


def reservation_view(id: str, kept: Reservation) -> ReservationView:
    place = kept.node, kept.devices, kept.shares, kept.resources
    return ReservationView(id, kept.gang, *place, kept.since, kept.expires_at)


def node_use(state: State, id: str) -> dict[str, int]:
    return _sorted(state.node_loads[id].used)


def node_view(state: State, id: str) -> NodeView:
    node, used = state.nodes[id], node_use(state, id)
    return NodeView(id, node.cordoned, node.missing, node.reason, node.labels, node.resources, used, node.devices)


def device_view(state: State, id: str) -> DeviceView:
    device, load = state.devices[id], state.device_loads[id]
    spec, holders, contenders = device.spec, state.oldest_first(load.holders), state.oldest_first(load.contenders)
    return DeviceView(
        id=id,
        index=spec.index,
        model=spec.model,
        memory_mib=spec.memory_mib,
        milli=spec.milli,
        slots=spec.slots,
        parent=spec.parent,
        node=device.node,
        healthy=device.healthy,
        reason=device.reason,
        present=device.present,
        free=is_free(state, device),
        used=DeviceUse(load.milli, load.memory_mib),
        holders=tuple(holders),
        contenders=tuple(contenders),
        quarantined=device.quarantined,
        part=spec.part,
        assumed=tuple([id for id in (*holders, *contenders) if state.grant(id).assumed]),
        reserved_for=state.reserved.on_device(device.node, id),
    )


def queue_view(state: State, path: str) -> QueueView:
    return with_borrowing(stored_queue_view(state, path))


def stored_queue_view(state: State, path: str, narrow: Callable[[dict[str, int]], dict[str, int]] = dict) -> QueueView:
    """Without what is worked out on reading. `narrow` picks the amounts to keep."""
    queue, load = state.queues[path], state.queue_loads[path]
    return QueueView(
        path,
        narrow(queue.max),
        narrow(queue.guaranteed),
        queue.closed,
        _sorted(narrow(load.used)),
        _sorted(narrow(state.pending(path))),
        {},
        Totals(*state.totals[path]),
        queue.max_devices,
        load.devices,
        queue.source,
    )


def borrowed(used: dict[str, int], guaranteed: dict[str, int]) -> dict[str, int]:
    return {name: above for name, amount in used.items() if (above := amount - guaranteed.get(name, 0)) > 0}


def with_borrowing(queue: QueueView) -> QueueView:
    """From its use and its guarantees. The root has nobody to borrow from."""
    above = borrowed(queue.used, queue.guaranteed)
    beyond = {} if queue.path == ROOT else _as_one_use(above, queue)
    return replace(queue, borrowed=above, beyond_guarantee=beyond)


def _as_one_use(above: dict[str, int], queue: QueueView) -> dict[str, int]:
    """A guarantee of GPUs in one measure covers the same use in the measures that have none of their own."""
    guaranteed = queue.guaranteed
    if not any(map(is_derived, guaranteed)):
        return above
    models = [] if GPU_MILLI in guaranteed else [name for name in guaranteed if name.startswith(GPU_MILLI_OF)]
    beyond = {}
    for name, amount in above.items():
        if name in guaranteed or not is_derived(name) or (models and name.startswith(GPU_MILLI_OF)):
            beyond[name] = amount
        elif models and name == GPU_MILLI:
            beyond[name] = amount - sum(min(queue.used.get(one, 0), guaranteed[one]) for one in models)
    return nonzero(beyond)


def application_view(state: State, application: Application) -> ApplicationView:
    held = members.held if (members := state.members.get(application.id)) else 0
    return ApplicationView(application.id, application.queue, application.state, application.min_members, held)


def state_view(state: State, hash: bytes) -> StateView:
    nodes = [node_view(state, id) for id in sorted(state.nodes)]
    devices = [device_view(state, id) for id in sorted(state.devices)]
    queues = [queue_view(state, path) for path in sorted(state.queues)]
    applications = [application_view(state, state.applications[id]) for id in sorted(state.applications)]
    allocations = [allocation_view(state.allocations[id]) for id in sorted(state.allocations)]
    views = nodes, devices, queues, applications, allocations
    return StateView(state.seq, hash.hex(), digest(*views), *views, _bookkeeping(state))


def _bookkeeping(state: State) -> Bookkeeping:
    return Bookkeeping(
        state.time,
        {
            id: ApplicationNotes(one.declared_by, one.outcome, one.completed)
            for id, one in sorted(state.applications.items())
        },
        {id: _notes(one) for id, one in sorted(state.allocations.items()) if one.attempt},
        dict(sorted(state.left_unhealthy.items())),
        state.rates,
        tuple(one for _, one in sorted(state.schedulers.items())),
        state.line_order,
    )


def _notes(allocation: Allocation) -> AllocationNotes:
    grant = allocation.grant
    if grant is None or grant.rolled_back:
        return AllocationNotes(
            replaced=allocation.replaced, revived=allocation.revived, made_in=grant.made_in if grant else None
        )
    guesses = GuessNotes(series.first, series.since, series.earliest) if (series := allocation.guesses) else None
    history = allocation.replaced, allocation.revived, guesses
    return AllocationNotes(
        grant.seq, grant.steps, grant.ended_at, *history, grant.made_in, grant.binding_in, allocation.yields_room
    )


def _sorted(amounts: dict[str, int]) -> dict[str, int]:
    return dict(sorted(amounts.items()))
