"""Rates and statements."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal

from ledger.client.addressing import Addressed, segment
from ledger.client.calling import operation
from ledger.client.exchange import Call, Plan
from ledger.client.writes import encode
from ledger.core.model.limits import QUERY_SECONDS
from ledger.core.model.rates import RatesView
from ledger.core.model.statements import Statement
from ledger.core.model.views import Receipt


class Billing(Addressed):
    @operation
    def rates(self) -> Plan[RatesView]:
        """The prices of a physical GPU-hour, past and to come."""
        return self._call(Call("GET", self._path("/rates")), RatesView)

    @operation
    def set_rates(
        self, currency: str, effective_from: datetime | str, per_gpu_hour: Mapping[str, str | Decimal]
    ) -> Plan[Receipt[RatesView]]:
        """Price physical GPU time by model until the next rate. `*` is for every model that is not named."""
        body = encode({"currency": currency, "effective_from": effective_from, "per_gpu_hour": dict(per_gpu_hour)})
        return self._call(Call("PUT", self._path("/rates"), body=body), Receipt[RatesView])

    @operation
    def statement(
        self, month: str, *, tz: str | None = None, by: str | None = None, queue: str | None = None
    ) -> Plan[Statement]:
        """What each queue owes for a month such as `2026-03`. `by="label:KEY"` splits the lines."""
        path, query = self._path(f"/statements/{segment(month)}"), {"tz": tz, "by": by, "queue": queue}
        return self._call(Call("GET", path, query, wait=QUERY_SECONDS), Statement)

    @operation
    def close_statement(self, month: str, *, tz: str | None = None) -> Plan[Receipt[Statement]]:
        """Write a month's figures into the log, for good. The first close fixes `tz`."""
        path = self._path(f"/statements/{segment(month)}/close")
        return self._call(Call("POST", path, body=encode({"tz": tz}), wait=QUERY_SECONDS), Receipt[Statement])
