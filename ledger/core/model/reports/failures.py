"""The report of what went wrong."""

from ledger.core.model.filters import Filter, InQueue, Labelled, OfApplication, OnDevice, OnNode
from ledger.core.model.reports.report import ReportRow


class FailureFilter(Filter, frozen=True):
    device: OnDevice = None
    node: OnNode = None
    queue: InQueue = None
    application: OfApplication = None
    labels: Labelled = ()


class FailureRow(ReportRow, frozen=True):
    """`count` is the sum of the four kinds that follow it. `assumed` of them were on devices that are only a guess."""

    count: int
    rollbacks: int
    evictions: int
    failed: int
    conflicts: int
    assumed: int
    wasted_physical_gpu_seconds: float
