"""What an event can be found by, beyond its own id: a release does not name the node that it frees."""

from typing import assert_never

from msgspec import Struct

from ledger.core.model import events as ev
from ledger.core.model.filters import EventFilter
from ledger.core.model.stored import load_shares
from ledger.core.state.lifecycle import grant_of
from ledger.core.state.records import lineage_of
from ledger.core.state.state import State

_OF_RESERVATIONS = (ev.Reserved, ev.Unreserved)

AFTERMATH = (ev.Undone.type, ev.Corrected.type)
"""These are about an attempt that has ended, so their topics have no place. A search takes that of its ending."""

ENDINGS = (ev.RolledBack.type, ev.Released.type, ev.Superseded.type)


def wants_aftermath(wanted: EventFilter) -> bool:
    """Whether a search by a place can match any."""
    return bool(wanted.node or wanted.device) and not {"allocation", *AFTERMATH}.isdisjoint(wanted.types or AFTERMATH)


class Topics(Struct, frozen=True, gc=False):
    node: str | None = None
    devices: list[str] | None = None
    queue: str | None = None
    application: str | None = None


def topics_of(state: State, event: ev.Event) -> Topics:
    """Call it right after applying the event."""
    data = event.data
    if isinstance(data, ev.AllocationFact):
        allocation = state.allocations.get(data.id) or state.past_allocations[data.id]
        ask, grant = allocation.ask, grant_of(allocation, event)
        if grant is None:
            if isinstance(data, _OF_RESERVATIONS):
                return Topics(data.node, lineage_of(load_shares(data.grants)) or None, ask.queue, ask.application)
            return Topics(None, None, ask.queue, ask.application)
        return Topics(grant.node, grant.lineage or None, ask.queue, ask.application)
    match data:
        case ev.NodeDeclared():
            return Topics(data.id, list(state.nodes[data.id].devices) or None)
        case ev.NodeStatusChanged() | ev.NodeRemoved():
            return Topics(data.id)
        case ev.DeviceHealthChanged():
            device = state.devices[data.id]
            return Topics(device.node, [data.id, device.spec.parent] if device.spec.parent else [data.id])
        case ev.QueueDeclared() | ev.QueueRemoved():
            return Topics(queue=data.id)
        case ev.ApplicationDeclared() | ev.ApplicationEnding() | ev.ApplicationFinished():
            application = state.applications.get(data.id) or state.past_applications[data.id]
            return Topics(queue=application.queue, application=data.id)
        case ev.ClusterPaused() | ev.ClusterResumed() | ev.RatesSet() | ev.StatementClosed() | ev.Led() | ev.LineSet():
            return Topics()
        case _:
            assert_never(data)
