"""Why a pending ask or gang does not fit now, who is in the way, and what would let it in. The state is left as is."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from ledger.core.explanation import never, shortage
from ledger.core.explanation.preemption import Found, Search
from ledger.core.explanation.trials import release, trial, try_grant
from ledger.core.model.answers import EvictionPlan, Explanation, Holder, Obstacle
from ledger.core.model.refusals import GangIncomplete, NoCapacity, QuotaExceeded
from ledger.core.model.values import GPU_MILLI, ROOT, SCHEDULER_LABEL, Ask, is_derived, is_within
from ledger.core.placement import best_fit, fit, kept_reasons
from ledger.core.placement.kept import Kept, describe
from ledger.core.rules.granting import shortfall
from ledger.core.rules.reserving import waiting_members
from ledger.core.rules.victims import may_evict, with_gangs
from ledger.core.state.availability import why_unavailable
from ledger.core.state.loads import add_amounts, charge_of, share_of
from ledger.core.state.records import Allocation, Node
from ledger.core.state.state import State
from ledger.core.state.to_views import reservation_view

NAMED_NODES = 5
LISTED_HOLDERS = 50
MOST_TO_WAIT_FOR = 100
"""Up to this many, each `releasing` holder is tried on its own to see whether the plan needs it gone."""

WANT_OF_ROOM = {NoCapacity.code, QuotaExceeded.code}


def explain_ask(state: State, id: str, paused: bool = False) -> Explanation:
    """For a live allocation."""
    allocation = state.allocations[id]
    if allocation.state != "pending":
        return not_waiting(id, state.seq, allocation.state)
    return _explain(state, id, [allocation], paused)


def explain_gang(state: State, id: str, paused: bool = False) -> Explanation:
    """For a live application: the smallest pending members that bring it to its size, or all once it has that."""
    application = state.applications[id]
    if not (waiting := waiting_members(state, application)):
        reasons = () if application.outcome else tuple(shortfall(state, application, 0))
        return Explanation(id, state.seq, f"{id} is {application.state}, and has no pending member.", reasons=reasons)
    return _explain(state, id, waiting, paused)


def as_seen_from(found: Explanation, queue: str | None) -> Explanation:
    """For a caller limited to a queue. Of other queues' holders it learns their ids and places, as from a device."""

    def veiled(holders: tuple[Holder, ...]) -> tuple[Holder, ...]:
        return tuple(
            one
            if is_within(one.queue or ROOT, queue or ROOT)
            else replace(one, name=None, queue=None, application=None)
            for one in holders
        )

    plan = found.plan and replace(found.plan, evict=veiled(found.plan.evict), wait_for=veiled(found.plan.wait_for))
    hidden = queue not in (None, ROOT)
    kept = [
        replace(one, resources={}) if hidden and one.allocation not in found.waiting else one
        for one in found.reservations
    ]
    return replace(found, in_the_way=veiled(found.in_the_way), plan=plan, reservations=tuple(kept))


def not_waiting(id: str, seq: int, phase: str) -> Explanation:
    return Explanation(id, seq, f"{id} is {phase}, and waits for nothing.")


def _explain(state: State, id: str, waiting: Sequence[Allocation], paused: bool) -> Explanation:
    found = _by_the_rules(state, id, waiting, paused)
    if state.reserved.of_party:
        found = _with_reservations(state, found, waiting)
    scheduler = waiting[0].ask.labels.get(SCHEDULER_LABEL)
    if scheduler is None:
        return found
    whose = f"Another scheduler, {scheduler}, decides {id}, by rules that the ledger does not know."
    return replace(found, summary=f"{whose} By the ledger's own: {found.summary}")


def _with_reservations(state: State, found: Explanation, waiting: Sequence[Allocation]) -> Explanation:
    own = {one.id: one.reservation for one in waiting if one.reservation}
    others = {}
    if not found.never_fits and any(reason.code == NoCapacity.code for reason in found.reasons):
        hardest = _hardest(state, waiting)
        others = kept_reasons.in_the_way(Kept(state, hardest.ask, hardest.id), None, (), LISTED_HOLDERS)
        named = (state.allocations.get(id) for reason in found.reasons for id in reason.holders)
        others |= {one.id: one.reservation for one in named if one and one.reservation}
    summary = found.summary
    for whose, claims in (("Room is", own), ("Room that it could use is", others)):
        if claims:
            summary += f" {whose} {describe(*min(claims.items(), key=lambda claim: claim[1].expires_at))}."
    views = tuple(reservation_view(id, claim) for id, claim in (own | others).items())
    return replace(found, summary=summary, reservations=views)


def _by_the_rules(state: State, id: str, waiting: Sequence[Allocation], paused: bool) -> Explanation:
    ids = tuple(member.id for member in waiting)
    placements, reasons = try_grant(state, waiting, paused=paused)
    if placements:
        nodes = _some(list(dict.fromkeys(place.node for place in placements)))
        summary = f"{id} fits now, on {nodes}. It waits for a scheduler to allocate it."
        return Explanation(id, state.seq, summary, ids, True, placements)
    codes = {reason.code for reason in reasons}
    summary = f"{id} cannot be granted now, and no eviction would change that."
    if GangIncomplete.code in codes and ids == (id,):
        summary = f"{id} cannot be granted without more of its gang. Explain {waiting[0].ask.application} for that."
    if not codes & WANT_OF_ROOM:
        return Explanation(id, state.seq, summary, ids, reasons=reasons)
    if hopeless := _hopeless(state, id, waiting):
        summary, obstacles = hopeless
        return Explanation(id, state.seq, summary, ids, reasons=reasons, obstacles=obstacles, never_fits=True)
    plan = None
    if codes <= WANT_OF_ROOM:
        plan, summary = _plan(state, id, waiting)
    hardest = _hardest(state, waiting)
    ask = hardest.ask
    holders = tuple(_holder(state, one, ask.queue) for one in _in_the_way(state, ask)[:LISTED_HOLDERS])
    return Explanation(id, state.seq, summary, ids, False, (), reasons, _obstacles(state, hardest), holders, plan)


def _hopeless(state: State, id: str, waiting: Sequence[Allocation]) -> tuple[str, tuple[Obstacle, ...]] | None:
    """The summary and the obstacles, if they would not fit even if nothing were held."""
    if found := never.first_of(state, waiting):
        member, why = found
        if member.id == id:
            verdict = "can never fit"
        elif never.is_indispensable(state, waiting):
            verdict = f"can never fit, because of {member.id}"
        else:
            verdict = f"cannot be granted with {member.id}, which can never fit"
        return f"{id} {verdict}: {why}.", _obstacles(state, member)
    if len(waiting) > 1 and never.is_indispensable(state, waiting) and (cause := never.together(state, waiting)):
        return f"{id} can never fit: {cause}.", ()
    return None


def _hardest(state: State, waiting: Sequence[Allocation]) -> Allocation:
    """The largest member that does not even fit alone, else the largest."""
    unlike = list({fit.describe(member.ask): member for member in reversed(waiting)}.values())
    return next((one for one in unlike if fit.fit(state, one.ask, None, None, one.id)[1]), unlike[0])


def _plan(state: State, id: str, waiting: Sequence[Allocation]) -> tuple[EvictionPlan | None, str]:
    leaving = sorted(state.releasing)
    with trial(state):
        release(state, leaving)
        search = Search(state, waiting)
        found = search.run()
    if found is None:
        verdict = "No evictions from borrowing queues would" if search.complete else "No evictions were found that"
        return None, f"{id} does not fit now. {verdict} let it in."
    queue = waiting[0].ask.queue
    plan = EvictionPlan(
        evict=tuple(_holder(state, victim, queue) for victim in found.victims),
        wait_for=tuple(_holder(state, one, queue) for one in _awaited(state, waiting, found, leaving)),
        placements=found.placements,
        fewest=search.complete,
        within_guarantee=_within_guarantee(state, waiting, found),
        seq=state.seq,
    )
    conditions = [f"{_some(found.victims)} evicted"] if plan.evict else []
    conditions += [f"{_some([one.allocation for one in plan.wait_for])} gone"] if plan.wait_for else []
    return plan, f"{id} does not fit now. It would with {', and '.join(conditions) or 'its members placed as shown'}."


def _awaited(state: State, waiting: Sequence[Allocation], found: Found, leaving: list[str]) -> list[str]:
    """Those of the `releasing` holders that a plan counts on."""

    def suffices(gone: list[str]) -> bool:
        with trial(state):
            release(state, gone + found.victims)
            return bool(try_grant(state, waiting, found.placements)[0])

    nodes = {place.node for place in found.placements}
    nearby = [id for id in leaving if state.grant(id).node in nodes]
    awaited = nearby if suffices(nearby) else leaving
    for id in awaited if len(awaited) <= MOST_TO_WAIT_FOR else ():
        if suffices(others := [other for other in awaited if other != id]):
            awaited = others
    return awaited


def _within_guarantee(state: State, waiting: Sequence[Allocation], found: Found) -> bool:
    """In every amount that it asks for and its queue guarantees, of which there must be one."""
    queue, asks = state.queues[waiting[0].ask.queue], {member.id: member.ask for member in waiting}
    asked: dict[str, int] = {}
    for place in found.placements:
        ask = asks[place.allocation]
        gpus, specs = ask.gpus, [state.devices[device].spec for device in place.devices]
        shares = [share_of(spec, gpus.milli, gpus.memory_mib) for spec in specs] if gpus else []
        add_amounts(asked, charge_of(ask.resources, shares), 1)
    gpus_asked = any(map(is_derived, asked))
    judged = [name for name in asked if name in queue.guaranteed and is_derived(name) == gpus_asked]
    used = state.queue_loads[queue.path].used
    return bool(judged) and all(used.get(name, 0) + asked[name] <= queue.guaranteed[name] for name in judged)


def _in_the_way(state: State, ask: Ask) -> list[str]:
    """Who holds what the ask lacks on the nodes where it comes closest, or else in its queues."""
    everyone = [id for load in state.node_loads.values() for id in load.held]
    holders = shortage.in_quotas(state, ask, everyone).holders
    nodes = {id: shortage.on_node(state, state.nodes[id], ask, load.held) for id, load in state.node_loads.items()}
    closest = sorted((short.least, id) for id, short in nodes.items() if 0 < short.least < inf)[:NAMED_NODES]
    if holders and any(short.least == 0 for short in nodes.values()):
        return holders
    return list(dict.fromkeys([holder for _, id in closest for holder in nodes[id].holders] + holders))


def _obstacles(state: State, one: Allocation) -> tuple[Obstacle, ...]:
    kept = Kept(state, one.ask, one.id)
    nodes: dict[str, list[str]] = {}
    for id in sorted(state.nodes):
        node = state.nodes[id]
        cause = _cause(state, node, one.ask)
        if cause is None and id in state.reserved.on_node:
            barred = kept.barring_resources(node) or best_fit.pick(state, node, one.ask.gpus, {}, kept) is None
            cause = "reserved for another ask" if barred else None
        if cause:
            nodes.setdefault(cause, []).append(id)
    found = [Obstacle(cause, len(ids), tuple(ids[:NAMED_NODES])) for cause, ids in nodes.items()]
    return tuple(sorted(found, key=lambda obstacle: -obstacle.count))


def _cause(state: State, node: Node, ask: Ask) -> str | None:
    """The first that applies, lasting ones before passing ones."""
    gpus = ask.gpus
    if keys := best_fit.unselected(node, ask):
        return f"no label {keys[0]}={ask.node_selector[keys[0]]}"
    fitting = never.of_its_kind(state, node, gpus) if gpus else []
    if gpus and len(fitting) < gpus.count:
        return "too few devices of the kind asked for"
    if node.missing or node.cordoned:
        return "missing" if node.missing else "cordoned"
    if gpus and sum(why_unavailable(state, device) is None for device in fitting) < gpus.count:
        return "devices unhealthy, absent or in conflict"
    if gpus and len(best_fit.suitable(state, node, gpus)) < gpus.count:
        return "devices taken"
    return next((f"not enough {name}" for name in best_fit.lacking(state, node, ask)), None)


def _holder(state: State, id: str, asking: str) -> Holder:
    allocation, grant = state.allocations[id], state.grant(id)
    return Holder(
        allocation=id,
        name=allocation.ask.name,
        attempt=allocation.attempt,
        state=allocation.state,
        queue=allocation.ask.queue,
        application=allocation.ask.application,
        node=grant.node,
        devices=grant.devices,
        gpu_milli=grant.charge.get(GPU_MILLI, 0),
        granted_at=grant.granted_at,
        assumed=grant.assumed,
        conflicted=grant.conflicted,
        borrowing=may_evict(state, with_gangs(state, [id]), asking),
    )


def _some(ids: list[str]) -> str:
    more = len(ids) - NAMED_NODES
    return ", ".join(ids[:NAMED_NODES]) + (f" and {more} more" if more > 0 else "")
