"""What the books need to know of a grant, read off the inventory at the moment when it is made."""

from datetime import datetime

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model.cards import physical_share
from ledger.core.model.values import LATEST, Device, Share
from ledger.core.state.records import GrantRecord, Rating, lineage_of
from ledger.core.state.state import State


def rated(state: State, grant: GrantRecord, event: ev.Event) -> GrantRecord:
    """For a grant that this event makes or moves, before it is put on its devices."""
    ratings = []
    for share in grant.shares:
        device = state.devices[share.device]
        ratings.append(rating_of(share, device.spec, device.part))
    if (conflict := grant.conflict) and grant.seq == event.seq:
        guessed = [id for id in conflict.holders if id in state.allocations and state.grant(id).assumed]
        grant = replace(grant, conflict=replace(conflict, assumed_holders=tuple(guessed)))
    is_late = not grant.assumed and grant.granted_at < event.time
    return replace(grant, ratings=tuple(ratings), late_until=_late_until(state, grant, event) if is_late else None)


def rating_of(share: Share, device: Device, part: float) -> Rating:
    return Rating(physical_share(share, device, part), device.milli, device.memory_mib or 0, device.slots)


def _late_until(state: State, grant: GrantRecord, event: ev.Event) -> datetime | None:
    """Most late reports can be cleared at once: if there is room now, and nobody has left since, there always was."""
    state.catch_up()
    crowded = grant.conflict is not None or state.node_loads[grant.node].conflicted
    if crowded or any(grant.granted_at < state.vacated.get(id, LATEST) for id in grant.lineage):
        return event.time
    return None


def note_end(state: State, grant: GrantRecord) -> None:
    if not grant.assumed and (end := grant.ended_at) is not None:
        for id in lineage_of(grant.shares):
            if end > state.vacated.get(id, LATEST):
                state.put_vacated(id, end)
