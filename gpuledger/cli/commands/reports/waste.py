"""`gpuledger report waste`."""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from typing import Annotated

from typer import Option

from gpuledger.cli import times
from gpuledger.cli.connection import connected
from gpuledger.cli.filters import Wanted, filtered
from gpuledger.cli.names import Names
from gpuledger.cli.options import Csv, Json, Limit
from gpuledger.cli.prometheus_options import CaCert, MaxGap, PasswordFile, Select, TokenFile
from gpuledger.cli.reporting import keys_of, show_report
from gpuledger.cli.tables import Columns, fields
from gpuledger.cli.windows import Window, windowed
from gpuledger.errors import BadInput
from gpuledger.output import note, progress
from gpuledger.sources.prometheus import promql
from gpuledger.sources.prometheus.endpoint import endpoint
from gpuledger.sources.prometheus.queries import Prometheus
from gpuledger.sources.prometheus.utilisation import Meter
from gpuledger.sources.prometheus.waste import Waste, WasteRow
from ledger.client import Client
from ledger.core.model.filters import UsageFilter
from ledger.core.model.reports.report import Report

NOT_JUDGED = {
    "unsampled": "had no samples within --max-gap",
    "assumed": "were on devices that the ledger only guessed",
    "shared": "were on shared cards, whose samples do not say who worked",
    "mig": "were on MIG instances",
}


@connected
@windowed
@filtered(UsageFilter, but=["device"])
def waste(
    client: Client,
    window: Window,
    prometheus: Annotated[str, Option(metavar="URL", help="Where dcgm-exporter's samples are kept.")],
    wanted: Wanted,
    by: Annotated[
        list[str] | None,
        Option(
            metavar="KEYS",
            help="With commas: allocation, name and queue (together the default), application, node, label:KEY. "
            "Empty for the total.",
        ),
    ] = None,
    idle_below: Annotated[float, Option(metavar="PERCENT", help="A sample under this utilisation is idle.")] = 1,
    max_gap: MaxGap = 120,
    select: Select = None,
    prometheus_token_file: TokenFile = None,
    prometheus_password_file: PasswordFile = None,
    prometheus_ca_cert: CaCert = None,
    limit: Limit = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Rank holders by what their idle hours cost, from dcgm-exporter's utilisation. Nothing is written.

    Time with no samples, on guessed devices, on shared cards or on MIG instances is shown apart, and never as idle.

    \b
    Examples:
      gpuledger report waste --prometheus http://localhost:9090 --from '7d ago' --limit 20
      gpuledger report waste --prometheus https://thanos.example.com --during 'last month' --by queue --csv
    """
    if not 0 < idle_below <= 100:
        raise BadInput("--idle-below is a percentage above 0, and at most 100")
    if as_json and as_csv:
        raise BadInput("give --json or --csv, not both")
    where = endpoint(prometheus, prometheus_token_file, prometheus_password_file, prometheus_ca_cert)
    matchers = [promql.parse_matcher(text) for text in select or ()]
    keys, now = list(dict.fromkeys(keys_of(by or ["allocation,name,queue"]))), datetime.now(UTC)
    since, until = window.times()
    until = min(until or now, now)
    wanted = Names(client, prefixes=True, moments=window.ends()).known_filters(wanted)
    seq, found = client.status().seq, Waste(keys, client.rates(), since, until)
    found.add(client.grants(**wanted, since=since, until=until))
    stretches = found.to_read(max_gap)
    with (
        closing(Prometheus(where)) as server,
        progress("Reading seconds", sum(end - start for start, end in stretches)) as advance,
    ):
        meter = Meter(server, matchers, idle_below, max_gap)
        for start, end in stretches:
            meter.read(start, end, found.take, advance)
    rows = found.rows()
    report = Report(rows[:limit], seq, since, until, keys, None, str(times.zone(window.tz)))
    show_report(report, WasteRow, as_json, as_csv, _figures(report.items))
    for remark in _remarks(rows, found.never_sampled()):
        note(remark)


def _figures(rows: list[WasteRow]) -> Columns[WasteRow]:
    """A table has hours, and leaves out the columns that would say nothing."""
    priced = any(row.currency for row in rows)
    optional = [*NOT_JUDGED, "quiet", *["unpriced_idle"] * priced]
    names = ["idle", "busy", *(name for name in optional if any(getattr(row, name) for row in rows)), "held"]
    return {**(fields("idle_cost", "currency") if priced else {}), **{f"{name}_hours": _hours(name) for name in names}}


def _hours(name: str) -> Callable[[WasteRow], float]:
    return lambda row: float(getattr(row, name)) / 3600


def _remarks(rows: list[WasteRow], never_sampled: list[str]) -> Iterator[str]:
    for name, why in NOT_JUDGED.items():
        if hours := sum(map(_hours(name), rows)):
            yield f"{hours:,.3f} GPU-hours {why}. They count as neither idle nor busy."
    if never_sampled:
        yield (
            f"Prometheus has no utilisation in this window for {len(never_sampled):,} of the held devices, such as "
            f"{never_sampled[0]}. An id must be the exporter's UUID; check also its retention, and --select."
        )
    if hours := sum(map(_hours("unpriced_idle"), rows)):
        yield f"{hours:,.3f} idle GPU-hours have no rate, so their cost is not known. See `gpuledger rates`."
