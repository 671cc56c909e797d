"""Facts from outside: workloads that already run, whoever put them there, and corrections of what was recorded."""

from datetime import datetime

from ledger.core.model import events as ev
from ledger.core.model import limits
from ledger.core.model.commands import Adopt
from ledger.core.model.refusals import AlreadyAllocated, AskMismatch, NoCapacity, Reason
from ledger.core.model.stored import StoredAsk, load_shares, store_shares
from ledger.core.model.values import UNBOUND, Ask, Portion, Share, lineage
from ledger.core.placement import fit
from ledger.core.rules import checks
from ledger.core.rules.checks import Facts, require
from ledger.core.rules.conflicts import Room, resolve, seen_share
from ledger.core.rules.endings import clamp, evicted, finish_application
from ledger.core.rules.finished_runs import record_run
from ledger.core.rules.granting import completing
from ledger.core.state.lifecycle import earliest_start
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State

Move = tuple[Allocation, tuple[Share, ...]]


def adopt(state: State, command: Adopt, now: datetime) -> Facts:
    if command.ended_at is not None:
        yield from record_run(state, command, now)
        return
    known = state.allocation(command.id)
    ask = checks.in_its_queue(state, command.ask) if command.ask else known.ask if known else None
    if ask is None:
        raise checks.no_allocation(command.id)
    old = known or checks.unasked(command.id, ask, now)
    reasons = fit.check_count(ask, command.devices) if command.ask else []
    reasons += fit.check_place(state, command.node, command.named)
    held = old.held
    there = held is not None and not reasons and checks.is_at(held, command.node, _known(command))

    if command.replaces is not None:
        if there and old.attempt == command.replaces + 1:
            require(checks.mismatch(old, command.ask) + _other_grants(state, old, command))
            return
        require(reasons + _cannot_replace(old, command.replaces, command.revive))
        ask = checks.in_its_queue(state, ask)
    else:
        ask = old.ask
        reasons += checks.mismatch(old, command.ask) + checks.released(old)
        if held is not None and not (held.assumed and held.node == command.node and _known(command)):
            require(reasons + (_other_grants(state, old, command) if there else [_elsewhere(old, held)]))
            if old.state in UNBOUND:
                yield ev.Bound(old.id, old.attempt)
            return
        require(reasons)

    require(fit.check_count(ask, command.devices) + checks.too_many_names(state, ask))
    yield from _declare_missing(state, ask)
    if known is None:
        since = command.asked_at and min(command.asked_at, command.started_at or now)
        yield checks.asked(command.id, ask, since, now)
        yield from checks.prioritised(command.id, ask, None)
    started = _start_attempt(state, old, command, ask, now)
    yield from completing(state, ask.application, started) if ask.application else started
    if old.ask.application != ask.application:
        yield from finish_application(state, old.ask.application)


def _known(command: Adopt) -> tuple[str, ...] | None:
    """A guess fixes only the node, since it may have been displaced to other devices."""
    return None if command.assumed else command.named


def _elsewhere(old: Allocation, held: GrantRecord) -> Reason:
    detail = f"Allocation {old.id} is recorded on {checks.where(held)}. Correct that with `replaces`."
    return AlreadyAllocated.reason(detail)


def _other_grants(state: State, old: Allocation, command: Adopt) -> list[Reason]:
    """For one held at the place named. `grants` stand in for the ask's `gpus`, so other ones are another ask."""
    if command.grants is None:
        return []
    held = {share.device: share for share in state.grant(old.id).shares}
    if command.assumed:
        same = sorted(one.milli for one in command.grants) == sorted(share.milli for share in held.values())
    else:
        same = all(_is_same(state, one, held[one.device]) for one in command.grants)
    detail = f"Allocation {old.id} is recorded with other `grants`. Correct that with `replaces`."
    return [] if same else [AskMismatch.reason(detail)]


def _is_same(state: State, sent: Portion, held: Share) -> bool:
    seen = seen_share(state.devices[sent.device].spec, sent.milli, sent.memory_mib)
    # The device's memory may have been declared anew since the grant.
    return sent.milli == held.milli and held.memory_mib in (seen.memory_mib, sent.memory_mib)


def _cannot_replace(old: Allocation, attempt: int, revive: bool) -> list[Reason]:
    reasons = [] if revive else checks.released(old)
    return reasons if attempt == old.attempt else [*reasons, checks.stale(old, attempt)]


def _declare_missing(state: State, ask: Ask) -> Facts:
    for path in lineage(ask.queue):
        if path not in state.queues:
            yield ev.QueueDeclared(path, {}, {}, False)
    if ask.application is not None and state.application(ask.application) is None:
        yield ev.ApplicationDeclared(ask.application, ask.queue, 1)


def _start_attempt(state: State, old: Allocation, command: Adopt, ask: Ask, now: datetime) -> Facts:
    """End the attempt that `old` holds, if any, and start the next where the command says."""
    held = old.held
    start = clamp(command.started_at or now, earliest_start(old), now)
    assumed = command.assumed or (command.named is None and ask.gpus is not None)
    corrected = ask if command.replaces is not None or held is not None else None
    if held is not None:
        stays = _stays(state, held, command, ask)
        yield ev.Superseded(old.id, old.attempt, start)
        if command.corrects and old.guesses and (held.node, old.ask.queue) == (command.node, ask.queue):
            yield ev.Corrected(old.id, old.attempt, old.guesses.first)
            start = clamp(command.started_at or now, old.guesses.earliest, old.guesses.since)
        if stays:
            yield _adopted(old, held.node, held.shares, assumed, start, ask)
            yield from _evict_again(state, old, ask)
            return
        yield from resolve(state, held.node, moving_guesses=False)

    shares = _shares(state, command, ask, held.devices if held else ())
    # The displaced are taken off first and put back last, so that no device looks free, and goes, in between.
    displaced = [] if assumed else _displacements(state, command.node, old.id, shares)
    running = [(guess, elsewhere) for guess, elsewhere in displaced if state.grant(guess.id).bound_at]
    for guess, _ in running:
        yield ev.Superseded(guess.id, guess.attempt, now)
    for guess, elsewhere in displaced:
        # One that is not bound yet keeps its attempt, which its scheduler is about to name.
        if guess.grant and not guess.grant.bound_at:
            yield ev.Moved(guess.id, guess.attempt, store_shares(elsewhere))
    seen = _adopted(old, command.node, shares, assumed, start, corrected)
    yield from _record(state, old, seen)
    for guess, elsewhere in running:
        moved = _adopted(guess, command.node, elsewhere, True, now, guess.ask)
        yield from _record(state, guess, moved)

    if displaced:
        yield from resolve(state, command.node)
    if held is not None:
        yield from resolve(state, held.node)


def _stays(state: State, held: GrantRecord, command: Adopt, ask: Ask) -> bool:
    """A correction that changes nothing on the devices keeps its room there, ahead of any contender."""
    if held.conflicted or held.node != command.node:
        return False
    if ask.gpus is not None and command.named is None:
        specs = [state.devices[id].spec for id in held.devices]
        same = tuple(seen_share(spec, ask.gpus.milli, ask.gpus.memory_mib) for spec in specs)
        return len(same) == ask.gpus.count and same == held.shares
    return set(_shares(state, command, ask, ())) == set(held.shares)


def _shares(state: State, command: Adopt, ask: Ask, before: tuple[str, ...]) -> tuple[Share, ...]:
    if command.grants is not None:
        return tuple(seen_share(state.devices[one.device].spec, one.milli, one.memory_mib) for one in command.grants)
    if ask.gpus is None:
        return ()
    if command.devices is not None:
        return tuple(seen_share(state.devices[id].spec, ask.gpus.milli, ask.gpus.memory_mib) for id in command.devices)
    shares = Room(state, command.node).guess(ask.gpus, before)
    if shares is None:
        raise NoCapacity(f"Node {command.node} has fewer than {ask.gpus.count} devices. Declare them first.")
    return shares


def _adopted(
    old: Allocation, node: str, shares: tuple[Share, ...], assumed: bool, start: datetime, ask: Ask | None
) -> ev.Adopted:
    stored = StoredAsk.of(ask) if ask else None
    return ev.Adopted(old.id, old.attempt + 1, node, store_shares(shares), assumed, start, stored, _revival(old))


def _revival(old: Allocation) -> ev.Revival | None:
    if old.state != "released":
        return None
    replaced = old.replaced if old.grant is None or old.grant.rolled_back else (*old.replaced, old.attempt)
    return ev.Revival(old.asked_at, old.asked_by, replaced, old.ask.application if old.reason == "completed" else None)


def _record(state: State, old: Allocation, seen: ev.Adopted) -> Facts:
    """Record the new attempt, as a conflict if there is no room."""
    room, shares = Room(state, seen.node), load_shares(seen.grants)
    if room.fits(shares):
        yield seen
    else:
        fields = {field: getattr(seen, field) for field in seen.__struct_fields__}
        yield ev.Conflicted(**fields, holders=tuple(room.in_the_way(shares)[: limits.NAMED_HOLDERS]))
    yield from _evict_again(state, old, seen.ask.load() if seen.ask else old.ask)


def _evict_again(state: State, old: Allocation, ask: Ask) -> Facts:
    """The attempt after `old` must stop if that one had to, or if its application is ending."""
    application = state.applications.get(ask.application or "")
    if old.state == "releasing":
        yield evicted(old, old.attempt + 1, old.reason or "stopped", old.by, old.yields_room)
    elif application is not None and application.state == "ending":
        yield ev.Evicted(old.id, old.attempt + 1, "application_ended", None)


def _displacements(state: State, node: str, newcomer: str, shares: tuple[Share, ...]) -> list[Move]:
    """Where guessed grants can go from the devices that a workload is known to use, if that makes room for it."""
    room = Room(state, node)
    guesses = [id for id in room.in_the_way(shares) if state.grant(id).assumed]
    moves: list[Move] = []
    for id in reversed(guesses):
        allocation, grant = state.allocations[id], state.grant(id)
        if room.fits(shares):
            continue
        room.remove(id, grant.shares)
        room.add(newcomer, shares)
        elsewhere = room.guess_again(allocation.ask.gpus, grant)
        if elsewhere is not None and room.fits(elsewhere):
            moves.append((allocation, elsewhere))
        else:
            elsewhere = grant.shares
        room.remove(newcomer, shares)
        room.add(id, elsewhere)
    return moves if room.fits(shares) else []
