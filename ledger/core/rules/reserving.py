"""Keeping what an eviction frees for the ask or gang that it was made for."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Self

from msgspec import Struct

from ledger.core.model import events as ev
from ledger.core.model import limits
from ledger.core.model.stored import store_shares
from ledger.core.model.values import Amounts, Ask, Gpus, Share, is_within, lineage, nonzero
from ledger.core.placement import best_fit
from ledger.core.placement.kept import Claims, could_be_cleared, will_have_left, will_have_room
from ledger.core.rules.checks import Facts
from ledger.core.state.loads import demand_of, milli_of, share_of
from ledger.core.state.records import Allocation, Application, GrantRecord, Node, Reservation
from ledger.core.state.state import State


def waiting_members(state: State, application: Application) -> list[Allocation]:
    """The smallest pending members that bring a gang to its size, or all once it has that."""
    members = state.members.get(application.id)
    known = [state.allocations[member] for member in (members.ids if members else ())]
    pending = sorted(
        (member for member in known if member.state == "pending"),
        key=lambda member: (bool(member.undo), milli_of(member.ask), member.id),
    )
    needed = application.min_members - application.completed - (members.active if members else 0)
    return pending[:needed] if needed > 0 else pending


def waiting_as(state: State, by: str) -> tuple[str | None, list[Allocation]]:
    """The gang that `by` names, if it names no pending ask, and the asks that it stands for."""
    if (one := state.allocations.get(by)) and one.state == "pending":
        return None, [one]
    return (by, waiting_members(state, state.applications[by])) if by in state.applications else (None, [])


class Keeping(Struct, frozen=True):
    """The reservations of one command. Further evictions do not take any beyond an hour from the first."""

    gang: str | None
    since: datetime
    now: datetime
    until: datetime

    @classmethod
    def of(cls, state: State, gang: str | None, waiting: list[Allocation], seconds: float, now: datetime) -> Self:
        claims = state.reserved.of_party.get((True, gang) if gang else (False, waiting[0].id), {})
        earlier = [*claims.values(), *(one.reservation for one in waiting if one.reservation and not claims)]
        since = min((claim.since for claim in earlier), default=now)
        until = min(now + timedelta(seconds=seconds), since + timedelta(seconds=limits.RESERVE_SECONDS))
        return cls(gang, since, now, until)

    def reserved(self, one: Allocation, node: str | None, shares: tuple[Share, ...], resources: Amounts) -> ev.Reserved:
        hour = self.since + timedelta(seconds=limits.RESERVE_SECONDS)
        until = min(hour, max(self.until, one.reservation.expires_at)) if one.reservation else self.until
        return ev.Reserved(one.id, self.gang, node, store_shares(shares), resources, self.since, until)

    def extends(self, kept: Reservation) -> bool:
        """Each member of a gang takes an event, so theirs are left until half of the time would be gained."""
        return self.until - kept.expires_at > ((self.until - self.now) / 2 if self.gang else timedelta())


def unreserved(state: State, ids: list[str], reason: str) -> Facts:
    for id in sorted(ids):
        if (kept := state.allocations[id].reservation) is not None:
            yield ev.Unreserved(id, kept.node, store_shares(kept.shares), reason)


def keep_freed(state: State, victim: Allocation, waiting: list[Allocation], keeping: Keeping) -> Facts:
    """For a victim that has just been evicted. Those that have a part of their place on its node come first."""
    freed = state.grant(victim.id)
    node, of_no_use = state.nodes[freed.node], set()

    def is_here(one: Allocation) -> bool:
        return one.reservation is not None and one.reservation.node == node.id

    for one in sorted(waiting, key=lambda one: (not is_here(one), one.reservation is not None, -milli_of(one.ask))):
        shape = one.id if is_here(one) else repr((one.ask.gpus, one.ask.resources, one.ask.node_selector))
        if shape in of_no_use:
            continue
        place, kept = _place(state, one, node, freed), one.reservation
        if place is None:
            of_no_use.add(shape)
        elif kept is None or _worth(state, one, node.id, *place) > _worth(
            state, one, kept.node, kept.shares, kept.resources
        ):
            yield keeping.reserved(one, node.id, *place)
        yield None
    for one in (state.allocations[one.id] for one in waiting):
        if (kept := one.reservation) is None:
            if _frees_quota(state, victim, one):
                yield keeping.reserved(one, None, (), {})
        elif kept.gang == keeping.gang and keeping.extends(kept):
            # What was kept earlier is of no use unless it lasts until this victim has gone too.
            yield keeping.reserved(one, kept.node, kept.shares, kept.resources)


def _others(state: State, one: Allocation, node: str) -> Claims:
    return {id: claim for id, claim in state.reserved.on_node.get(node, {}).items() if id != one.id}


def _place(state: State, one: Allocation, node: Node, freed: GrantRecord) -> tuple[tuple[Share, ...], Amounts] | None:
    """As much of the ask's place as the node has to give, if the victim adds to that."""
    ask, others = one.ask, _others(state, one, node.id)
    if not _is_open(node, ask) or any(amount > node.resources.get(name, 0) for name, amount in ask.resources.items()):
        return None
    left = {name: will_have_left(state, node, name, others) for name in ask.resources}
    resources = nonzero({name: max(0, min(amount, left[name])) for name, amount in ask.resources.items()})
    shares: tuple[Share, ...] = ()
    if gpus := ask.gpus:
        if len(serving := list(_serving(state, gpus, node))) < gpus.count:
            return None
        own = one.reservation.devices if one.reservation else ()
        roomy = {id for id in serving if will_have_room(state, id, gpus, others)}
        # A shared device is cleared one holder at a time, and those that have gone must not come back meanwhile.
        begun = {id for id in serving if id in (*own, *freed.devices) and could_be_cleared(state, id, gpus, others)}
        chosen = [id for id in serving if id in roomy or id in begun]
        chosen.sort(key=lambda id: (id not in roomy, id not in own, id not in freed.devices))
        shares = tuple(share_of(state.devices[id].spec, gpus.milli, gpus.memory_mib) for id in chosen[: gpus.count])
    adds = any(share.device in freed.devices for share in shares) or any(name in freed.charge for name in resources)
    return (shares, resources) if adds else None


def _worth(
    state: State, one: Allocation, node: str | None, shares: tuple[Share, ...], resources: Amounts
) -> tuple[int, ...]:
    """How much of what the ask needs a place has, as things now stand: one that was kept may have been lost since."""
    if node is None or not _is_open(state.nodes[node], one.ask):
        return ()
    if (gpus := one.ask.gpus) is None:
        return (sum(resources.values()),)
    usable = set(_serving(state, gpus, state.nodes[node])).intersection(share.device for share in shares)
    others = _others(state, one, node)
    return sum(will_have_room(state, id, gpus, others) for id in usable), len(usable), sum(resources.values())


def _is_open(node: Node, ask: Ask) -> bool:
    return not (node.cordoned or node.missing or best_fit.unselected(node, ask))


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
