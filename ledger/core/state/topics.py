"""What an event can be found by, beyond its own id: a release does not name the node that it frees."""

from msgspec import Struct

from ledger.core.model import events as ev
from ledger.core.state.lifecycle import grant_of
from ledger.core.state.state import State


class Topics(Struct, frozen=True, gc=False):
    node: str | None = None
    devices: list[str] | None = None
    queue: str | None = None
    application: str | None = None


def topics_of(state: State, event: ev.Event) -> Topics:
    """Call it right after applying the event."""
    data = event.data
    if isinstance(data, ev.AllocationFact) and (allocation := state.allocation(data.id)):
        ask, grant = allocation.ask, grant_of(allocation, event)
        if grant is None:
            return Topics(None, None, ask.queue, ask.application)
        return Topics(grant.node, grant.lineage or None, ask.queue, ask.application)
    if isinstance(data, ev.NodeDeclared):
        return Topics(data.id, list(state.nodes[data.id].devices) or None)
    if isinstance(data, ev.NodeStatusChanged | ev.NodeRemoved):
        return Topics(data.id)
    if isinstance(data, ev.DeviceHealthChanged):
        device = state.devices[data.id]
        return Topics(device.node, [data.id, device.spec.parent] if device.spec.parent else [data.id])
    if isinstance(data, ev.QueueDeclared | ev.QueueRemoved):
        return Topics(queue=data.id)
    application = state.application(data.id)
    return Topics(queue=application.queue if application else None, application=data.id)
