"""`gpuledger report capacity`."""

from typing import Annotated

from msgspec import structs
from typer import Option

from gpuledger.cli.connection import connected
from gpuledger.cli.options import Csv, Json
from gpuledger.cli.reporting import EachStep, keys_of, show_report, stepped
from gpuledger.cli.tables import Columns, fields
from gpuledger.cli.windows import Window, windowed
from gpuledger.output import note
from ledger.client import Client
from ledger.core.model.reports.capacity import CapacityRow


@connected
@windowed
def capacity(
    client: Client,
    window: Window,
    by: Annotated[
        list[str] | None, Option(metavar="KEYS", help="With commas: model (the default), node. Empty for the total.")
    ] = None,
    step: EachStep = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Account for every physical GPU-second: capacity = held + idle + unavailable - overlap.

    Overlap is what was charged beyond a card's whole. With rates, it also says what the idle time cost.

    \b
    Examples:
      gpuledger report capacity --during 'last month'
      gpuledger report capacity --by node --step day --tz Europe/Berlin --csv
    """
    report = client.capacity(keys_of(by or ["model"]), **stepped(window, step))
    show_report(report, CapacityRow, as_json, as_csv, _figures(report.items))
    if undeclared := sum(row.undeclared for row in report.items):
        note(f"{undeclared:,.3f} GPU-seconds were held on cards not declared then. Their idle time is unknown.")


def _figures(rows: list[CapacityRow]) -> Columns[CapacityRow]:
    """A table leaves out the columns that would say nothing."""
    columns = dict(fields("capacity", "held", "idle", "unavailable", "overlap"))
    columns |= fields(*(name for name in ("undeclared", "assumed") if any(getattr(row, name) for row in rows)))
    if any(row.currency for row in rows):
        columns |= fields("idle_cost", "currency", "unpriced_idle")
    return columns | {"causes": _causes}


def _causes(row: CapacityRow) -> dict[str, float]:
    return {cause: seconds for cause, seconds in structs.asdict(row.unavailable_by_cause).items() if seconds}
