"""Checks that several rules share."""

from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from ledger.core.model import limits
from ledger.core.model.events import AnyFact, Asked, AskedV2, Prioritised
from ledger.core.model.refusals import (
    AlreadyReleased,
    ApplicationEnded,
    AskMismatch,
    NotFound,
    Reason,
    StaleAttempt,
    TooLarge,
    UnknownReference,
    refusal,
)
from ledger.core.model.stored import StoredAsk
from ledger.core.model.values import ROOT, Ask, is_derived, nonzero
from ledger.core.placement import fit
from ledger.core.state.records import Allocation, Application, GrantRecord
from ledger.core.state.state import State, size_of

Facts = Iterator[AnyFact | None]
"""A rule's events. None is a point where a long search without events lets the writer pause."""


def require(reasons: list[Reason]) -> None:
    if reasons:
        raise refusal(reasons)


def no_allocation(id: str) -> NotFound:
    return NotFound(f"There is no allocation {id}. A command that carries its `ask` records it.")


def no_queue(path: str) -> Reason:
    return UnknownReference.reason(f"There is no queue {path}. Declare it first.")


def unasked(id: str, ask: Ask, now: datetime) -> Allocation:
    """Stands in for an allocation that the command itself would record: pending, with no attempt so far."""
    return Allocation(id, ask, now, "", 0)


def asked(id: str, ask: Ask, since: datetime | None, now: datetime) -> Asked:
    if since is None or since >= now:
        return Asked(id, StoredAsk.of(ask))
    return AskedV2(id, StoredAsk.of(ask), since.astimezone(UTC))


def prioritised(id: str, ask: Ask, known: Allocation | None) -> list[Prioritised]:
    """The event that gives a new or pending ask its priority, if it needs one."""
    return [] if ask.priority in (None, known.priority if known else 0) else [Prioritised(id, ask.priority or 0)]


def find_allocation(state: State, id: str) -> Allocation:
    allocation = state.allocation(id)
    if allocation is None:
        raise no_allocation(id)
    return allocation


def find_application(state: State, id: str) -> Application:
    application = state.application(id)
    if application is None:
        raise NotFound(f"There is no application {id}.")
    return application


def in_its_queue(state: State, ask: Ask) -> Ask:
    """An ask with an application is in that application's queue."""
    application = state.application(ask.application) if ask.application else None
    return replace(ask, queue=application.queue) if application and application.queue != ask.queue else ask


def mismatch(allocation: Allocation, ask: Ask | None) -> list[Reason]:
    if ask is None or ask == allocation.ask:
        return []
    sent, known = _comparable(ask), _comparable(allocation.ask)
    fields = [field for field in Ask.__struct_fields__ if getattr(sent, field) != getattr(known, field)]
    if not fields:
        return []
    detail = f"Allocation {allocation.id} was asked with another {' and '.join(fields)}. A new ask needs a new id."
    return [AskMismatch.reason(detail)]


def _comparable(ask: Ask) -> Ask:
    gpus = ask.gpus and replace(ask.gpus, models=tuple(sorted(set(ask.gpus.models or ()))))
    return replace(
        ask, queue="" if ask.application else ask.queue, resources=nonzero(ask.resources), gpus=gpus, priority=None
    )


def released(allocation: Allocation) -> list[Reason]:
    if allocation.state != "released":
        return []
    detail = f"Allocation {allocation.id} was released ({allocation.reason}). Another workload needs another id."
    return [AlreadyReleased.reason(detail)]


def stale(allocation: Allocation, attempt: int) -> Reason:
    stands = f"is {allocation.state} {'in' if allocation.held else 'after'} attempt {allocation.attempt}"
    return StaleAttempt.reason(f"This is for attempt {attempt}, but allocation {allocation.id} {stands}.")


def require_held(allocation: Allocation, attempt: int) -> GrantRecord:
    grant = allocation.held
    if grant is None or attempt != allocation.attempt:
        raise refusal(released(allocation) or [stale(allocation, attempt)])
    return grant


def ended(state: State, application_id: str | None) -> list[Reason]:
    """For an application that is known to have existed. One that is no longer live has ended."""
    if application_id is None:
        return []
    application = state.applications.get(application_id)
    if application is not None and application.outcome is None:
        return []
    return [ApplicationEnded.reason(f"Application {application_id} has been ended, and takes no further work.")]


def admission(state: State, ask: Ask) -> list[Reason]:
    """Why an ask, already put in its queue, can be neither recorded nor granted."""
    if ask.application is not None and state.application(ask.application) is None:
        return [UnknownReference.reason(f"There is no application {ask.application}. Declare it first.")]
    reasons = ended(state, ask.application) + too_many_names(state, ask)
    if ask.queue not in state.queues:
        return [*reasons, no_queue(ask.queue)]
    return reasons + fit.closed(state, ask.queue)


def too_many_names(state: State, ask: Ask) -> list[Reason]:
    used, pending = state.queue_loads[ROOT].used, state.pending(ROOT)
    new = [name for name, amount in ask.resources.items() if amount and name not in used and name not in pending]
    if new and len(new) + sum(not is_derived(name) for name in {*used, *pending}) > limits.RESOURCE_NAMES:
        detail = f"The live asks of a cluster may name {limits.RESOURCE_NAMES} different `resources` between them."
        return [TooLarge.reason(detail)]
    return []


def too_many_pending(state: State, ask: Ask) -> list[Reason]:
    """Only for an ask that would be left waiting. A rollback may take a cluster beyond the limit."""
    if (limit := state.pending_limit) is None:
        return []
    asks, size = state.pending_size()
    if asks >= limit.asks:
        detail = f"{asks:,} asks are pending, and `--max-pending-asks` is {limit.asks:,}."
    elif (size := size + size_of(ask)) > limit.bytes:
        detail = f"Pending asks would take {size:,} bytes, and `--max-pending-mib` allows {limit.bytes:,}."
    else:
        return []
    return [TooLarge.reason(f"{detail} Release some, wait for grants, or raise that setting.")]


def is_at(grant: GrantRecord, node: str | None, devices: tuple[str, ...] | None) -> bool:
    """Whether a grant is at the place named, as far as one is."""
    return node in (None, grant.node) and (devices is None or set(devices) == set(grant.devices))


def where(grant: GrantRecord) -> str:
    return f"{grant.node} ({', '.join(grant.devices)})" if grant.shares else grant.node
