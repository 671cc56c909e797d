"""A statement as the rows of FOCUS 1.2, the FinOps Foundation's format for bills."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta, tzinfo
from decimal import Decimal
from itertools import chain

from ledger.core.model.refusals import WrongState
from ledger.core.model.statements import Adjustment, Line, Statement, following, month_start

PROVIDER = "gpu-ledger"

# `CommitmentDiscountStatus` is always null. Without it, focus-validator cannot check `ConsumedQuantity`.
COLUMNS = (
    *("BilledCost", "BillingAccountId", "BillingAccountName", "BillingCurrency", "BillingPeriodEnd"),
    *("BillingPeriodStart", "ChargeCategory", "ChargeClass", "ChargeDescription", "ChargeFrequency"),
    *("ChargePeriodEnd", "ChargePeriodStart", "CommitmentDiscountStatus", "ConsumedQuantity", "ConsumedUnit"),
    *("ContractedCost", "EffectiveCost", "InvoiceId", "InvoiceIssuerName", "ListCost", "PricingQuantity"),
    *("PricingUnit", "ProviderName", "PublisherName", "ServiceCategory", "ServiceName", "ServiceSubcategory"),
    *("SkuId", "SkuMeter", "SubAccountId", "SubAccountName", "Tags"),
    *("x_AssumedQuantity", "x_ConflictedQuantity", "x_LogHead", "x_StatementStatus"),
)


def rows(statement: Statement, cluster: str, zone: tzinfo) -> Iterator[list[object]]:
    """A row for each line and adjustment, with a cell for each of `COLUMNS`. `zone` is the statement's."""
    if statement.unpriced:
        first = statement.unpriced[0]
        raise WrongState(
            "FOCUS could show time with no rate only as free, and there is some, such as that of "
            f"{first.model or 'devices with no model'} in {first.month}. Set rates that cover it."
        )
    common = _common(statement, cluster)
    lines = (_line(statement, line) for line in statement.lines)
    corrections = (_correction(adjustment, zone) for adjustment in statement.adjustments)
    return ([charge.get(column, common.get(column)) for column in COLUMNS] for charge in chain(lines, corrections))


def _common(statement: Statement, cluster: str) -> dict[str, object]:
    # An invoice's rows must add up to it, so a queue's part has an id of its own.
    invoice = "/".join(filter(None, (cluster, statement.month, statement.queue)))
    return {
        "BillingAccountId": cluster,
        "BillingAccountName": cluster,
        "BillingCurrency": statement.currency,
        "BillingPeriodStart": _time(statement.start),
        "BillingPeriodEnd": _time(statement.end),
        "ChargeCategory": "Usage",
        "ChargeFrequency": "Usage-Based",
        "ConsumedUnit": "GPU-Seconds",
        "InvoiceId": invoice if statement.closed else None,
        "PricingUnit": "GPU-Hours",
        **dict.fromkeys(("InvoiceIssuerName", "ProviderName", "PublisherName"), PROVIDER),
        "ServiceCategory": "Compute",
        "ServiceName": "GPU time",
        "ServiceSubcategory": "Other (Compute)",
        "SkuMeter": "Physical GPU time",
        "x_LogHead": f"{statement.seq}:{statement.hash}",
        "x_StatementStatus": "Closed" if statement.closed else "Open" if statement.billable else "Never Billed",
    }


def _line(statement: Statement, line: Line) -> dict[str, object]:
    key = (statement.by or "").removeprefix("label:")
    return _charge(line) | {
        "ChargeDescription": f"Physical GPU time of {_subject(line)}",
        "ChargePeriodStart": _time(statement.start),
        "ChargePeriodEnd": _time(statement.until + timedelta(microseconds=999_999)),
        "Tags": None if line.label is None else json.dumps({key: line.label}),
    }


def _correction(adjustment: Adjustment, zone: tzinfo) -> dict[str, object]:
    return _charge(adjustment) | {
        "ChargeClass": "Correction",
        "ChargeDescription": f"Correction to {adjustment.month} for {_subject(adjustment)}",
        "ChargePeriodStart": _time(month_start(adjustment.month, zone)),
        "ChargePeriodEnd": _time(month_start(following(adjustment.month), zone)),
    }


def _charge(one: Line | Adjustment) -> dict[str, object]:
    seconds = _seconds(one.physical_gpu_seconds)
    return {
        **dict.fromkeys(("BilledCost", "ContractedCost", "EffectiveCost", "ListCost"), Decimal(one.amount)),
        "ConsumedQuantity": seconds,
        "PricingQuantity": round(seconds / 3600, 6),
        "SkuId": f"gpu/{one.model}" if one.model else "gpu",
        "SubAccountId": one.queue,
        "SubAccountName": one.queue,
        "x_AssumedQuantity": _seconds(one.assumed_seconds),
        "x_ConflictedQuantity": _seconds(one.conflicted_seconds),
    }


def _subject(one: Line | Adjustment) -> str:
    return f"{one.queue} on {one.model or 'devices with no model'}"


def _seconds(seconds: float) -> Decimal:
    return Decimal(f"{seconds:.3f}")


def _time(time: datetime) -> str:
    """A statement's times are in UTC."""
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"
