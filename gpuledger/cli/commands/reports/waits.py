"""`gpuledger report waits`."""

from datetime import timedelta
from typing import Annotated

from typer import Option

from gpuledger.cli.connection import connected
from gpuledger.cli.filters import Wanted, filtered
from gpuledger.cli.names import Names
from gpuledger.cli.options import Csv, Json
from gpuledger.cli.reporting import EachStep, keys_of, show_report, stepped
from gpuledger.cli.tables import Columns, fields
from gpuledger.cli.windows import Window, windowed
from ledger.client import Client
from ledger.core.explanation.narration import duration
from ledger.core.model.reports.waits import WaitFilter, WaitRow


def _length(seconds: float | None) -> str | None:
    return None if seconds is None else duration(timedelta(seconds=seconds))


_FIGURES: Columns[WaitRow] = {
    **fields("count"),
    "median": lambda row: _length(row.median_seconds),
    "p95": lambda row: _length(row.p95_seconds),
    "longest": lambda row: _length(row.longest_seconds),
    **fields("unknown", "gave_up", "waiting"),
    "longest_waiting": lambda row: _length(row.longest_waiting_seconds),
}
_KEYS = "With commas: queue and size (the default), application, label:KEY. Empty for the total."


@connected
@windowed
@filtered(WaitFilter)
def waits(
    client: Client,
    window: Window,
    wanted: Wanted,
    by: Annotated[list[str] | None, Option(metavar="KEYS", help=_KEYS)] = None,
    step: EachStep = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Say how long asks waited for their bind, and how many gave up or still wait.

    A wait counts in the window in which it ended. `unknown` counts those whose time of asking was never reported.

    \b
    Examples:
      gpuledger report waits --during 'last month'
      gpuledger report waits --by label:partition --step day --from '7d ago' --csv
    """
    wanted = Names(client, prefixes=True, moments=window.ends()).known_filters(wanted)
    report = client.waits(by and keys_of(by), **stepped(window, step), **wanted)
    show_report(report, WaitRow, as_json, as_csv, _FIGURES)
