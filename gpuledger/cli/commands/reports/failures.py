"""`gpuledger report failures`."""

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
from ledger.core.model.reports.failures import FailureFilter, FailureRow

_FIGURES: Columns[FailureRow] = {
    **fields("count", "rollbacks", "evictions", "failed", "conflicts", "assumed"),
    "wasted_gpu_hours": lambda row: row.wasted_physical_gpu_seconds / 3600,
}
_KEYS = (
    "With commas: kind and reason (the default), node, device, card, model, actor, queue, application, label:KEY. "
    "Empty for the total."
)


@connected
@windowed
@filtered(FailureFilter)
def failures(
    client: Client,
    window: Window,
    wanted: Wanted,
    by: Annotated[list[str] | None, Option(metavar="KEYS", help=_KEYS)] = None,
    step: EachStep = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Count rollbacks, evictions, failed jobs and conflicts, with the physical GPU time that they wasted.

    The rows with the most come first. Those on guessed devices are `assumed`, and are put down to no device.

    \b
    Examples:
      gpuledger report failures --during 'last month'
      gpuledger report failures --by node,card --from '30d ago'
    """
    wanted = Names(client, prefixes=True, moments=window.ends()).known_filters(wanted)
    report = client.failures(by and keys_of(by), **stepped(window, step), **wanted)
    show_report(report, FailureRow, as_json, as_csv, _FIGURES)
