"""The fence between a scheduler's leaders: its terms, and what a command may do in one."""

from datetime import datetime
from typing import Any

from msgspec.structs import asdict

from ledger.core.model import commands as cmd
from ledger.core.model import events as ev
from ledger.core.model import limits
from ledger.core.model.refusals import StaleTerm, TooLarge, WrongState
from ledger.core.model.values import UNBOUND, SchedulerTerm
from ledger.core.model.views import LeadView
from ledger.core.rules.checks import Facts, is_at
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State
from ledger.core.state.to_views import allocation_view

DECISIONS = (cmd.Allocate, cmd.AllocateGang, cmd.Prebind, cmd.Rollback, cmd.Evict, cmd.Preempt, cmd.EndApplication)
"""Only the latest term may send these."""

_FREEING = (ev.RolledBack, ev.Released, ev.Superseded)
_IN_TERM: dict[type[ev.Fact], Any] = {
    ev.Allocated: ev.AllocatedV3,
    ev.AllocatedV2: ev.AllocatedV3,
    ev.Prebound: ev.PreboundV2,
    ev.Adopted: ev.AdoptedV2,
    ev.Conflicted: ev.ConflictedV2,
}


def lead(state: State, command: cmd.Lead, now: datetime) -> Facts:
    known = state.schedulers.get(command.name)
    if known is not None and (known.term, known.holder) == (command.after + 1, command.holder):
        return
    if command.after != (known.term if known else 0):
        raise StaleTerm(f"This would follow term {command.after}, but {_latest(state, command.name)}.")
    if known is None and len(state.schedulers) >= limits.SCHEDULERS:
        raise TooLarge(f"A cluster has at most {limits.SCHEDULERS} schedulers. The copies of one share its name.")
    yield ev.Led(command.name, command.after + 1, command.holder)


def lead_view(state: State, command: cmd.Lead) -> LeadView:
    latest = state.schedulers[command.name]
    term, grants, releasing = SchedulerTerm(latest.name, latest.term), [], []
    unbound = [id for load in state.node_loads.values() for id in load.held if state.grant(id).bound_at is None]
    for id in state.oldest_first(unbound):
        one, grant = state.allocations[id], state.grant(id)
        begun = any(binder.is_before(term) for binder in grant.binding_in)
        if one.state in UNBOUND and (begun or (grant.made_in and grant.made_in.is_before(term))):
            grants.append(allocation_view(one))
        elif begun:
            releasing.append(allocation_view(one))
    return LeadView(**asdict(latest), grants=tuple(grants), releasing=tuple(releasing))


def fenced(state: State, command: cmd.Command, term: SchedulerTerm, facts: Facts) -> Facts:
    """A rule's events, as far as a command of this term may cause them.

    What frees a grant is judged by its event, so that no command, of today or to come, is a way round.
    """
    latest = known.term if (known := state.schedulers.get(term.scheduler)) else 0
    if term.term > latest or (term.term < latest and isinstance(command, DECISIONS)):
        raise StaleTerm(f"This is from term {term.term}, but {_latest(state, term.scheduler)}.")
    if term.term < latest and isinstance(command, cmd.Bind | cmd.Undo | cmd.Release | cmd.Adopt):
        _require_own(state.allocations.get(command.id), command, term)
    for fact in facts:
        # An adoption may move others' guesses aside. They stay held, and keep their terms.
        if fact is not None and not (isinstance(command, cmd.Adopt) and fact.id != command.id):
            if isinstance(fact, _FREEING) and (grant := state.allocations[fact.id].held):
                yield from _freeing(state.allocations[fact.id], grant, command, term)
            elif kind := _IN_TERM.get(type(fact)):
                unassumed = {"assumed": False} if type(fact) is ev.Allocated else {}
                fact = kind(**asdict(fact), **unassumed, scheduler=term.scheduler, term=term.term)
        yield fact


def _latest(state: State, name: str) -> str:
    if (known := state.schedulers.get(name)) is None:
        return f"scheduler {name} has had no term. `lead` starts the first, with `after` 0"
    return f"the latest term of scheduler {name} is {known.term}, held by {known.holder}"


def _require_own(
    one: Allocation | None, fact: cmd.Bind | cmd.Undo | cmd.Release | cmd.Adopt, term: SchedulerTerm
) -> None:
    """For a fact from an old term."""
    if one is None or one.grant is None:
        return
    about_it = bool(one.held or one.undo) if isinstance(fact, cmd.Adopt) else fact.attempt == one.attempt
    if about_it and one.grant.made_in and term.is_before(one.grant.made_in):
        raise _of_later(one, "was made", one.grant.made_in, term)
    ends_it = (isinstance(fact, cmd.Release) and not fact.requeue) or (isinstance(fact, cmd.Adopt) and fact.ended_at)
    if ends_it and one.state == "pending":
        raise StaleTerm(
            f"Attempt {one.attempt} of {one.id} has been given back, and its ask waits again. "
            f"Term {term.term} is over, so only a later one may end that."
        )


def _freeing(one: Allocation, grant: GrantRecord, command: cmd.Command, term: SchedulerTerm) -> Facts:
    if grant.made_in and term.is_before(grant.made_in):
        raise _of_later(one, "was made", grant.made_in, term)
    if later := next((binder for binder in grant.binding_in if term.is_before(binder)), None):
        raise _of_later(one, "had its bind begun", later, term)
    if grant.bound_at is not None or (isinstance(command, cmd.Adopt) and _has_landed(one, grant, command)):
        return
    if earlier := next((binder for binder in grant.binding_in if binder.is_before(term)), None):
        if not getattr(command, "verified", False):
            raise WrongState(
                f"Term {earlier.term} began to bind attempt {one.attempt} of {one.id}, and that bind may still land. "
                "Record it if it has. Otherwise make sure that it never can, and say so with `verified`."
            )
        yield ev.Verified(one.id, one.attempt, term.scheduler, term.term)


def _has_landed(one: Allocation, grant: GrantRecord, seen: cmd.Adopt) -> bool:
    """Whether an adoption finds the workload where that bind would put it, and so frees nothing of it."""
    if grant.assumed or seen.named is None:
        return seen.node == grant.node and (seen.named is not None or (seen.ask or one.ask).gpus == one.ask.gpus)
    return is_at(grant, seen.node, seen.named)


def _of_later(one: Allocation, what: str, later: SchedulerTerm, term: SchedulerTerm) -> StaleTerm:
    return StaleTerm(
        f"Attempt {one.attempt} of {one.id} {what} in term {later.term}, and this is from term {term.term}."
    )
