"""Keeping what an eviction frees for the ask or gang that it was made for."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from ledger.core.model import events as ev
from ledger.core.model import limits
from ledger.core.model.stored import store_shares
from ledger.core.model.values import GPU_MILLI, Gpus, Share, is_within, lineage, nonzero
from ledger.core.placement import best_fit
from ledger.core.placement.kept import will_have_left, will_have_room
from ledger.core.rules.checks import Facts
from ledger.core.state.loads import demand_of, share_of
from ledger.core.state.records import Allocation, Application, GrantRecord, Node
from ledger.core.state.state import State


def waiting_members(state: State, application: Application) -> list[Allocation]:
    """The smallest pending members that bring a gang to its size, or all once it has that."""
    members = state.members.get(application.id)
    known = [state.allocations[member] for member in (members.ids if members else ())]
    pending = sorted(
        (member for member in known if member.state == "pending"),
        key=lambda member: (bool(member.undo), demand_of(member.ask).get(GPU_MILLI, 0), member.id),
    )
    needed = application.min_members - application.completed - (members.active if members else 0)
    return pending[:needed] if needed > 0 else pending


def waiting_as(state: State, by: str) -> tuple[str | None, list[Allocation]]:
    """The gang that `by` names, if it names no pending ask, and the asks that it stands for."""
    if (one := state.allocations.get(by)) and one.state == "pending":
        return None, [one]
    return (by, waiting_members(state, state.applications[by])) if by in state.applications else (None, [])


def reserved(
    one: Allocation,
    gang: str | None,
    node: str | None,
    shares: tuple[Share, ...],
    resources: dict[str, int],
    until: datetime,
) -> ev.Reserved:
    """Further evictions do not take a reservation beyond an hour from its start."""
    if one.reservation is not None:
        until = min(until, one.reservation.since + timedelta(seconds=limits.RESERVE_SECONDS))
    return ev.Reserved(one.id, gang, node, store_shares(shares), resources, until)


def unreserved(state: State, ids: list[str], reason: str) -> Facts:
    for id in sorted(ids):
        if (kept := state.allocations[id].reservation) is not None:
            yield ev.Unreserved(id, kept.node, store_shares(kept.shares), reason)


def keep_freed(state: State, victim: Allocation, gang: str | None, waiting: list[Allocation], until: datetime) -> Facts:
    """For a victim that has just been evicted. Those that have a part of their place on its node come first."""
    freed = state.grant(victim.id)
    node = state.nodes[freed.node]
    quota_for = [one for one in waiting if one.reservation is None and _frees_quota(state, victim, one)]
    for one in sorted(waiting, key=lambda one: (not one.reservation or one.reservation.node != node.id, -_size(one))):
        if place := _better_place(state, one, node, freed):
            yield reserved(one, gang, node.id, *place, until)
        yield None
    for one in quota_for:
        if state.allocations[one.id].reservation is None:
            yield reserved(one, gang, None, (), {}, until)
    # What was kept earlier is of no use unless it lasts until this victim has gone too.
    for one in (state.allocations[one.id] for one in waiting):
        if (kept := one.reservation) and kept.gang == gang:
            longer = reserved(one, gang, kept.node, kept.shares, kept.resources, until)
            if longer.expires_at > kept.expires_at:
                yield longer


def _size(one: Allocation) -> int:
    return demand_of(one.ask).get(GPU_MILLI, 0)


def _better_place(
    state: State, one: Allocation, node: Node, freed: GrantRecord
) -> tuple[tuple[Share, ...], dict[str, int]] | None:
    """As much of the ask's place as the node will have, if the victim adds to that and it is more than is kept."""
    ask, before = one.ask, one.reservation
    if node.cordoned or node.missing or best_fit.unselected(node, ask):
        return None
    if any(amount > node.resources.get(name, 0) for name, amount in ask.resources.items()):
        return None
    others = {id: claim for id, claim in state.reserved.on_node.get(node.id, {}).items() if id != one.id}
    resources = nonzero(
        {name: max(0, min(amount, will_have_left(state, node, name, others))) for name, amount in ask.resources.items()}
    )
    shares: tuple[Share, ...] = ()
    if gpus := ask.gpus:
        if len(serving := list(_serving(state, gpus, node))) < gpus.count:
            return None
        own = before.devices if before else ()
        roomy = [id for id in serving if will_have_room(state, id, gpus, others)]
        roomy.sort(key=lambda id: (id not in own, id not in freed.devices))
        shares = tuple(share_of(state.devices[id].spec, gpus.milli, gpus.memory_mib) for id in roomy[: gpus.count])
    adds = any(share.device in freed.devices for share in shares) or any(name in freed.charge for name in resources)
    if not adds:
        return None
    had = (len(before.shares), sum(before.resources.values())) if before else (0, 0)
    return (shares, resources) if (len(shares), sum(resources.values())) > had else None


def _serving(state: State, gpus: Gpus, node: Node) -> Iterator[str]:
    """The devices of a node that would do if they were idle."""
    for id in node.devices:
        device = state.devices[id]
        sound = device.healthy and state.devices.get(device.spec.parent or id, device).healthy
        if sound and device.present and not device.instances and best_fit.could_serve(device.spec, gpus):
            yield id


def _frees_quota(state: State, victim: Allocation, one: Allocation) -> bool:
    """Whether they are under one limit, on something that the victim has and the ask needs."""
    grant, demand = state.grant(victim.id), demand_of(one.ask)
    for path in lineage(one.ask.queue):
        queue = state.queues[path]
        if is_within(victim.ask.queue, path):
            if queue.max_devices is not None and grant.shares and one.ask.gpus:
                return True
            if any(
                name in queue.max and (name in demand or (one.ask.gpus and name not in victim.ask.resources))
                for name in grant.charge
            ):
                return True
    return False
