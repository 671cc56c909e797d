"""The reports. Each comes whole, with its rows in `items`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from ledger.client.calling import operation
from ledger.client.exchange import Plan
from ledger.client.reads import Reads, Span, joined
from ledger.core.model.reports.capacity import CapacityRow
from ledger.core.model.reports.failures import FailureRow
from ledger.core.model.reports.report import Report
from ledger.core.model.reports.waits import WaitRow


class Stepped(Span, total=False):
    """With a row for each `hour`, `day` or `month`, as they fall in the zone `tz`."""

    step: str | None
    tz: str | None


class WaitFilter(Stepped, total=False):
    queue: str | None
    application: str | None
    labels: Mapping[str, str] | None


class FailureFilter(WaitFilter, total=False):
    device: str | None
    node: str | None


class Reports(Reads):
    def _report(self, name: str, row: Any, by: str | Sequence[str] | None, given: Mapping[str, Any]) -> Plan[Any]:
        """With None for `by`, the report's own keys are used."""
        return self._get(f"/reports/{name}", Report[row], {"by": None if by is None else joined(by), **given})

    @operation
    def capacity(self, by: str | Sequence[str] | None = None, **window: Unpack[Stepped]) -> Plan[Report[CapacityRow]]:
        """Where the cards' time went, by `model` or `node`: held, idle or unavailable, and what the idle time cost."""
        return self._report("capacity", CapacityRow, by, window)

    @operation
    def waits(self, by: str | Sequence[str] | None = None, **filters: Unpack[WaitFilter]) -> Plan[Report[WaitRow]]:
        """From ask to bind, by `queue` and `size`, or else by `application` or `label:KEY`."""
        return self._report("waits", WaitRow, by, filters)

    @operation
    def failures(
        self, by: str | Sequence[str] | None = None, **filters: Unpack[FailureFilter]
    ) -> Plan[Report[FailureRow]]:
        """What went wrong, by `kind` and `reason`, or else by such keys as `node`, `device`, `card` and `actor`."""
        return self._report("failures", FailureRow, by, filters)
