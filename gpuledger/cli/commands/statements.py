"""`gpuledger rates` and `statement`"""

import re
from decimal import Decimal
from typing import Annotated

from typer import Argument, Option

from gpuledger.cli import times
from gpuledger.cli.connection import connected
from gpuledger.cli.names import Names
from gpuledger.cli.options import Csv, Json
from gpuledger.cli.windows import shown
from gpuledger.errors import BadInput
from gpuledger.output import note, print_csv, print_json, print_table, say
from ledger.client import Client
from ledger.core.explanation import focus
from ledger.core.model.statements import Adjustment, Line, Statement, Unpriced
from ledger.core.model.values import LATEST, PRICE_PATTERN, rfc3339

BillingTz = Annotated[
    str | None,
    Option("--tz", envvar="GPULEDGER_TZ", metavar="ZONE", help="[default: that of the closed months, else UTC]"),
]


@connected
def rates(
    client: Client,
    prices: Annotated[
        list[str] | None,
        Argument(metavar="[MODEL=PRICE]...", help="Every price of a physical GPU-hour. `*` is for the other models."),
    ] = None,
    since: Annotated[str | None, Option("--from", metavar="TIME", help="When these prices begin.")] = None,
    currency: Annotated[str | None, Option(metavar="CODE", help="As USD. Needed the first time.")] = None,
    tz: BillingTz = None,
    as_json: Json = False,
) -> None:
    """Show the rates, or set those from one moment until the next rate. A cluster keeps its first currency.

    \b
    Examples:
      gpuledger rates
      gpuledger rates H100=3.20 A100=1.85 '*=0.60' --currency USD --from 2026-03-01 --tz Europe/Berlin
    """
    known, tz = client.rates(), tz or _closed_in(client) or "UTC"
    if prices or since or currency:
        if not (prices and since and (currency := currency or known.currency)):
            raise BadInput("to set rates, give MODEL=PRICE and --from, and the first time --currency")
        start = times.moment("--from", since, times.zone(tz))
        receipt = client.set_rates(currency.upper(), start, _prices(prices))
        if later := receipt.result.changes(start, LATEST):
            note(f"warning: These prices hold only from {shown(start, tz)} to the next rate, at {shown(later[0], tz)}.")
        for warning in receipt.warnings:
            note(f"warning: {warning}")
        if as_json:
            return print_json(receipt)
        known = receipt.result
    if as_json:
        return print_json(known)
    rows = [
        (shown(rate.effective_from, tz), model, price, known.currency)
        for rate in known.rates
        for model, price in rate.per_gpu_hour.items()
    ]
    return print_table(("from", "model", "per_gpu_hour", "currency"), rows, empty="No rate is set.")


def _prices(given: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given:
        model, _, price = (part.strip() for part in pair.rpartition("="))
        if not model or not re.match(PRICE_PATTERN, price):
            raise BadInput(f"{pair!r} is not MODEL=PRICE, with a price such as 2.50: a point, and no sign or symbol")
        if found.setdefault(model, price) != price:
            raise BadInput(f"{model!r} has two prices")
    return found


@connected
def statement(
    client: Client,
    month: Annotated[str, Argument(help="As 2026-03, `last month` or `this month`.")],
    tz: BillingTz = None,
    by: Annotated[str | None, Option(metavar="label:KEY", help="Split each line by this label.")] = None,
    queue: Annotated[str | None, Option(metavar="PATH", help="Only this queue and those under it.")] = None,
    close: Annotated[bool, Option("--close", help="Close the month, for good. The first close fixes --tz.")] = False,
    skip_earlier: Annotated[
        bool, Option("--skip-earlier", help="Let the first close leave earlier GPU time unbilled.")
    ] = False,
    as_json: Json = False,
    as_csv: Csv = False,
    as_focus: Annotated[bool, Option("--focus", help="Print CSV in FinOps FOCUS 1.2.")] = False,
) -> None:
    """Show what each queue owes for a month, or close it. Keep `--json` to check with `verify --statement`.

    \b
    Examples:
      gpuledger statement 2026-03 --tz Europe/Berlin --by label:team
      gpuledger statement 'last month' --tz Europe/Berlin --close --json > statement.json
    """
    if as_json + as_csv + as_focus > 1:
        raise BadInput("give only one of --json, --csv and --focus")
    if close and (by or queue):
        raise BadInput("a month is closed whole, so --close takes no --by or --queue")
    tz = tz and str(times.zone(tz))
    month = _month(client, month, tz)
    if close:
        if _closed_in(client) is None:
            _check_first_close(client, month, tz, skip_earlier)
        receipt = client.close_statement(month, tz=tz)
        found = receipt.result
        note(f"Closed {month} in {found.tz}." if receipt.changed else f"{month} was closed already.")
    else:
        queue = Names(client, prefixes=True).known_filters({"queue": queue})["queue"]
        found = client.statement(month, tz=tz, by=by, queue=queue)
    if as_json:
        print_json(found)
    elif as_focus:
        print_csv(focus.COLUMNS, focus.rows(found, client.cluster, times.zone(found.tz)))
    else:
        (_print_csv if as_csv else _print)(found)
    if found.unpriced:
        note("Some time has no rate, and is not in the total. See `gpuledger rates --help`.")


def _closed_in(client: Client) -> str | None:
    """Any statement says in which zone the cluster closes, and the earliest has nothing to work out."""
    earliest = client.statement("1970-02")
    return earliest.tz if earliest.closed or not earliest.billable else None


def _check_first_close(client: Client, month: str, tz: str | None, skip_earlier: bool) -> None:
    """It settles two things for good, so neither is left to a default."""
    if tz is None:
        raise BadInput("the first close fixes the cluster's time zone for good, so give --tz")
    start = times.period("MONTH", month, times.zone(tz))[0]
    hours = 0 if skip_earlier else sum(row.physical_gpu_seconds or 0 for row in client.usage(until=start)) / 3600
    if hours:
        raise BadInput(
            f"{hours:,.2f} GPU-hours lie before {month}, and would never be billed. "
            "Close their months first, or give --skip-earlier"
        )


def _month(client: Client, text: str, tz: str | None) -> str:
    words = " ".join(text.lower().split())
    if numbers := re.fullmatch(r"(\d{4})[-/.](\d\d?)", words, re.ASCII):
        return f"{numbers[1]}-{numbers[2]:0>2}"
    if words not in ("last month", "this month"):
        raise BadInput(f"{text!r} is no month: write 2026-03, `last month` or `this month`")
    zone = times.zone(tz or _closed_in(client) or "UTC")
    return f"{times.period('MONTH', words, zone)[0].astimezone(zone):%Y-%m}"


Row = tuple[str, str, str, str | None, str | None, float, float | None, float | None, str | None]


def _rows(statement: Statement) -> list[Row]:
    def row(kind: str, month: str, one: Line | Adjustment | Unpriced) -> Row:
        label = one.label if isinstance(one, Line) else None
        if isinstance(one, Unpriced):
            return kind, month, one.queue, one.model, label, one.physical_gpu_seconds, None, None, None
        marked = one.assumed_seconds, one.conflicted_seconds
        return kind, month, one.queue, one.model, label, one.physical_gpu_seconds, *marked, one.amount

    return [
        *(row("line", statement.month, one) for one in statement.lines),
        *(row("adjustment", one.month, one) for one in statement.adjustments),
        *(row("unpriced", one.month, one) for one in statement.unpriced),
    ]


def _print_csv(statement: Statement) -> None:
    seconds = ("physical_gpu_seconds", "assumed_seconds", "conflicted_seconds")
    rows = ((*row[:-1], row[-1] and Decimal(row[-1]), statement.currency) for row in _rows(statement))
    print_csv(("kind", "month", "queue", "model", "label", *seconds, "amount", "currency"), rows)


def _print(statement: Statement) -> None:
    state = "closed" if statement.closed else "open" if statement.billable else "before the first close, never billed"
    so_far = f", up to {rfc3339(statement.until.replace(microsecond=0))}" * (statement.until < statement.end)
    part = f", for {statement.queue}" if statement.queue else ""
    say(f"{statement.month} in {statement.tz}{part}: {state}{so_far}, as of event {statement.seq}")
    headers = ("kind", "month", "queue", "model", statement.by, "physical_gpu_hours", "assumed", "conflicted", "amount")
    rows = [(*row[:5], *(f"{one / 3600:.2f}" if one else None for one in row[5:8]), row[8]) for row in _rows(statement)]
    print_table(
        [header for header in headers if header],
        ([cell for header, cell in zip(headers, row, strict=True) if header] for row in rows),
        empty="No GPU time.",
    )
    say(f"Total: {statement.total} {statement.currency or ''}".rstrip())
