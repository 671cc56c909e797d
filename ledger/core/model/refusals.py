"""One exception for each way in which the ledger says no, in the order that decides which one names an answer."""

from collections.abc import Iterable, Sequence
from http import HTTPStatus
from itertools import islice
from typing import ClassVar

from msgspec import Struct

from ledger.core.model import limits


class Reason(Struct, frozen=True, omit_defaults=True):
    """One cause of a refusal. `holders` are the allocations in the way."""

    code: str
    detail: str
    holders: tuple[str, ...] = ()


class Problem(Struct, frozen=True, omit_defaults=True):
    """An RFC 9457 problem document. `index` is the refused command's place in an atomic batch."""

    title: str
    status: int
    code: str
    detail: str
    reasons: tuple[Reason, ...]
    index: int | None = None


class LedgerError(Exception):
    """The root of every error that gpu-ledger raises."""


class OutOfReach(LedgerError):
    """Something other than a replica, which the work needs, cannot be reached just now."""


REFUSALS: dict[str, type["Refusal"]] = {}
# Python renamed two phrases in 3.13, and an answer must not depend on its version.
_TITLES = {status.value: status.phrase for status in HTTPStatus} | {
    413: "Content Too Large",
    422: "Unprocessable Content",
}


class Refusal(LedgerError):
    """The ledger answered with a problem document. Nothing was written, unless this is `OutcomeUnknown`."""

    code: str = "refused"
    status: int = 409
    rank: ClassVar[int]

    def __init_subclass__(cls, code: str, status: int = 409) -> None:
        cls.code, cls.status, cls.rank = code, status, len(REFUSALS)
        REFUSALS[code] = cls

    def __init__(self, detail: str, reasons: Sequence[Reason] = (), index: int | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.reasons = tuple(reasons) or (Reason(self.code, detail),)
        self.index = index

    @classmethod
    def reason(cls, detail: str, holders: Iterable[str] = ()) -> Reason:
        return Reason(cls.code, detail, tuple(islice(holders, limits.NAMED_HOLDERS)))

    def problem(self) -> Problem:
        # RFC 9457 titles a problem that has no `type` by its status.
        return Problem(
            _TITLES.get(self.status, "Refused"), self.status, self.code, self.detail, self.reasons, self.index
        )


class Unauthenticated(Refusal, code="unauthenticated", status=401):
    """No valid token came with the request."""


class Forbidden(Refusal, code="forbidden", status=403):
    """The caller may not do this."""


class TooLarge(Refusal, code="too_large", status=413):
    """The request is beyond a limit on size."""


class Invalid(Refusal, code="invalid", status=422):
    """A field is missing, unknown or malformed."""


class NotFound(Refusal, code="not_found", status=404):
    """What the path or the command's id addresses does not exist."""


class StaleTerm(Refusal, code="stale_term"):
    """The scheduler's latest term is not the one given."""


class StalePlan(Refusal, code="stale_plan"):
    """The cluster is no longer as it was when the plan was made."""


class AskMismatch(Refusal, code="ask_mismatch"):
    """This id already names a different ask."""


class AlreadyReleased(Refusal, code="already_released"):
    """This id was released, and never names a second workload."""


class StaleAttempt(Refusal, code="stale_attempt"):
    """The command is for another attempt than the current one."""


class AlreadyAllocated(Refusal, code="already_allocated"):
    """That attempt is held by another owner or at another place."""


class ApplicationEnded(Refusal, code="application_ended"):
    """The application takes no further work."""


class WrongState(Refusal, code="wrong_state"):
    """The command cannot leave from the allocation's state, or the month cannot be closed."""


class UndoPending(Refusal, code="undo_pending"):
    """Steps of the last attempt are still to be undone."""


class UndoOutOfOrder(Refusal, code="undo_out_of_order"):
    """A later step must be undone first."""


class UnknownReference(Refusal, code="unknown_reference"):
    """A node, device, queue or application named in the body does not exist."""


class InUse(Refusal, code="in_use"):
    """Live work depends on what the command would change or remove."""


class QueueInvalid(Refusal, code="queue_invalid"):
    """The queue has no parent, or its limits contradict each other or the tree's."""


class Paused(Refusal, code="paused"):
    """The cluster grants nothing until it is resumed."""


class QueueClosed(Refusal, code="queue_closed"):
    """The queue or one of its ancestors is closed."""


class QuotaExceeded(Refusal, code="quota_exceeded"):
    """The grant would take a queue beyond its `max`."""


class NodeUnavailable(Refusal, code="node_unavailable"):
    """The named node is cordoned, missing or not selected."""


class DeviceUnavailable(Refusal, code="device_unavailable"):
    """A named device is unhealthy, absent, in conflict or of the wrong model."""


class DeviceBusy(Refusal, code="device_busy"):
    """A named device has no room."""


class NoCapacity(Refusal, code="no_capacity"):
    """The ask does not fit."""


class GangIncomplete(Refusal, code="gang_incomplete"):
    """Fewer than `min_members` would hold a grant."""


class TimeOutOfOrder(Refusal, code="time_out_of_order"):
    """`time` is in the future or before the log's last event."""


class StaleCopy(Refusal, code="stale_copy", status=412):
    """The `Ledger-Copy` header names an earlier term, or a copy that is void. The client sends another by itself."""


class Archived(Refusal, code="archived", status=410):
    """The answer needs events that are archived, and this replica was not given the archive."""


class Overloaded(Refusal, code="overloaded", status=429):
    """The replica has too much to do. Send it again shortly."""


class NoLeader(Refusal, code="no_leader", status=503):
    """No leader or no database can be reached. Send it again shortly."""


class OutcomeUnknown(Refusal, code="outcome_unknown", status=504):
    """The command may have been written. Send it again to find out."""


class Internal(Refusal, code="internal", status=500):
    """The ledger has a bug. The replica's log has the details."""


def refusal(reasons: Iterable[Reason]) -> Refusal:
    """The refusal that these causes add up to, named after the first in order."""
    ranked = sorted(dict.fromkeys(reasons), key=lambda reason: REFUSALS[reason.code].rank)
    return REFUSALS[ranked[0].code](ranked[0].detail, ranked[: limits.REASONS])


def from_problem(problem: Problem) -> Refusal:
    """The exception for a problem document. A code from a later version gives a plain `Refusal`."""
    error = REFUSALS.get(problem.code, Refusal)(problem.detail, problem.reasons, problem.index)
    error.code, error.status = problem.code, problem.status
    return error
