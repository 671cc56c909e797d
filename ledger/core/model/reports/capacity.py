"""Where the cards' time went."""

from typing import Literal

from msgspec import Struct

from ledger.core.model.reports.report import ReportRow

Cause = Literal["missing", "unhealthy", "cordoned", "quarantined", "unsplit"]


class Causes(Struct, frozen=True):
    """Why time that nobody held could not be granted. Of several causes at once, the first counts."""

    missing: float
    unhealthy: float
    cordoned: float
    quarantined: float
    unsplit: float


class CapacityRow(ReportRow, frozen=True):
    """Physical GPU-seconds, where `capacity` = `held` + `idle` + `unavailable` - `overlap`.

    `undeclared` is the part of `capacity` that is known only because it was held: that hardware's idle time is not
    known. `assumed` is the part of `held` whose devices are a guess. `idle_cost` leaves out `unpriced_idle`, and is
    null where nothing was priced.
    """

    capacity: float
    held: float
    idle: float
    unavailable: float
    overlap: float
    unavailable_by_cause: Causes
    undeclared: float
    assumed: float
    idle_cost: str | None
    currency: str | None
    unpriced_idle: float
