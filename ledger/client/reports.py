"""The reports. Each comes whole, with its rows in `items`."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger.client.exchange import Plan
from ledger.client.reads import Reads, Span, joined
from ledger.core.model.reports.report import Report


class Stepped(Span, total=False):
    """With a row for each `hour`, `day` or `month`, as they fall in the zone `tz`."""

    step: str | None
    tz: str | None


class Reports(Reads):
    def _report(self, name: str, row: Any, by: str | Sequence[str] | None, given: Mapping[str, Any]) -> Plan[Any]:
        """With None for `by`, the report's own keys are used."""
        return self._get(f"/reports/{name}", Report[row], {"by": None if by is None else joined(by), **given})
