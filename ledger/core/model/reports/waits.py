"""The report of how long asks waited."""

from ledger.core.model.filters import Filter, InQueue, Labelled, OfApplication
from ledger.core.model.reports.report import ReportRow


class WaitFilter(Filter, frozen=True):
    queue: InQueue = None
    application: OfApplication = None
    labels: Labelled = ()


class WaitRow(ReportRow, frozen=True):
    """`count` waits ended in a bind, and the three lengths are theirs. `unknown` more did, with no time of asking.

    `gave_up` were released without one. `waiting` still waited at the end, the oldest for `longest_waiting_seconds`.
    """

    count: int
    median_seconds: float | None
    p95_seconds: float | None
    longest_seconds: float | None
    unknown: int
    gave_up: int
    waiting: int
    longest_waiting_seconds: float | None
