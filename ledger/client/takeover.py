"""A scheduler's change of leader, with no I/O: a new term, and an end to every bind that the earlier ones began."""

import os
import secrets
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from ledger.client.attempts import Undos, settle
from ledger.client.exchange import Invoke, Plan, Raised
from ledger.client.reads import Reads
from ledger.client.writes import Writes
from ledger.core.model.refusals import AlreadyReleased, ApplicationEnded, NotFound, StaleAttempt, WrongState
from ledger.core.model.views import AllocationView

Fence = Callable[[AllocationView], bool | Awaitable[bool]]

REASON = "scheduler_changed"


def take_over(client: Any, scheduler: str, fence: Fence, undos: Undos | None, after: int | None) -> Plan[int]:
    """The result is the new term."""
    if after is None:
        try:
            after = (yield from Reads.scheduler.plan(client, scheduler)).term
        except NotFound:
            after = 0
    holder = f"{socket.gethostname()}/{os.getpid()}/{secrets.token_hex(8)}"
    led = (yield from Writes.lead.plan(client, scheduler, holder, after)).result
    client = client.as_term(scheduler, led.term)
    for left in (*led.grants, *led.releasing):
        started = yield Invoke(partial(fence, left))
        if isinstance(started, Raised):
            raise started.error
        if not isinstance(started, bool):
            # A function that forgot to answer must not be taken to vouch for anything.
            raise TypeError(f"`fence` must return True or False, and returned {started!r} for {left.id}")
        try:
            view = yield from (_record if started else _give_back)(client, left)
        except (AlreadyReleased, StaleAttempt):
            continue  # Someone else has ended the attempt, or has seen it run.
        if undos is not None:
            yield from settle(client, view, undos)
    return led.term


def _record(client: Any, left: AllocationView) -> Plan[AllocationView]:
    return (yield from Writes.bind.plan(client, left.id, left.attempt)).result


def _give_back(client: Any, left: AllocationView) -> Plan[AllocationView]:
    """It waits again, unless it was told to stop for any other reason than to make room or its gang's failure."""
    try:
        return (yield from Writes.rollback.plan(client, left.id, left.attempt, reason=REASON, verified=True)).result
    except (WrongState, ApplicationEnded):
        now = yield from Reads.allocation.plan(client, left.id)
        if now.bound_at is not None:
            return now
        waits = now.by is not None or now.reason == "gang_failed"
        return (yield from Writes.release.plan(client, left.id, left.attempt, requeue=waits, verified=True)).result
