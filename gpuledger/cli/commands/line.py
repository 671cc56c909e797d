"""`gpuledger line`"""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from gpuledger.cli.connection import connected
from gpuledger.cli.names import Names
from gpuledger.cli.options import Csv, Json, Limit
from gpuledger.cli.tables import Columns, asked_gpus, show_list
from gpuledger.cli.windows import Moment, at_a_moment, shown
from gpuledger.errors import BadInput
from gpuledger.output import note, print_json
from ledger.client import Client
from ledger.core.model.line import LineEntry
from ledger.core.model.runs import who

RUNS_FOLLOW = {"arrival": "first come, first served", "fair": "in the line's order"}


class Order(StrEnum):
    arrival = "arrival"
    fair = "fair"


def _columns(tz: str) -> Columns[LineEntry]:
    return {
        "place": lambda e: e.place,
        "id": lambda e: e.id,
        "name": lambda e: e.name,
        "queue": lambda e: e.queue,
        "asker": lambda e: e.asked_by and who(e.asked_by, e.user),
        "gpus": lambda e: asked_gpus(e.gpus),
        "priority": lambda e: e.priority,
        "asked_at": lambda e: shown(e.asked_at, tz),
        "why": lambda e: e.why,
    }


@connected
@at_a_moment
def line(
    client: Client,
    when: Moment,
    id: Annotated[str | None, Argument(help="Only this ask, by id or name.", show_default=False)] = None,
    queue: Annotated[str | None, Option(metavar="PATH", help="Only this queue and its descendants.")] = None,
    limit: Limit = None,
    set_order: Annotated[
        Order | None, Option(help="Choose the order in which `run` serves this cluster's waiters. It needs an admin.")
    ] = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List the pending asks in the order in which they deserve a grant, and say why each stands there.

    The queue that has recently used the least of its guarantee goes first. Within a queue it is priority, then the
    asker's own recent use, then age. The ledger grants nothing by itself.

    \b
    Examples:
      gpuledger line --queue root.ml
      gpuledger line train-0
      gpuledger line --set-order fair
    """
    if set_order is not None:
        if as_csv or any(given is not None for given in (id, queue, limit, when.at, when.seq)):
            raise BadInput("--set-order is for the whole cluster, from now on, and lists nothing")
        return _set_order(client, set_order, as_json)
    moment = when.as_of()
    if id is not None:
        id = Names(client, prefixes=True, moments=[moment]).known_filters({"allocation": id})["allocation"]
    entries = list(client.line(queue=queue, allocation=id, limit=limit, **moment))
    show_list(entries, _columns(when.tz), as_json, as_csv)
    if id is not None and not entries:
        note(f"{id} is not pending{f' in {queue}' if queue else ''}.")
    elif entries and client.request("GET", "/line", query={"limit": 1, **moment})["order"] == Order.arrival:
        note(f"`gpuledger run` serves its waiters {RUNS_FOLLOW['arrival']}, until an admin gives --set-order fair.")
    return None


def _set_order(client: Client, order: Order, as_json: bool) -> None:
    receipt = client.set_line("fair" if order is Order.fair else "arrival")
    if as_json:
        print_json(receipt)
    else:
        note(f"`gpuledger run` {'now' if receipt.changed else 'already'} serves its waiters {RUNS_FOLLOW[order]}.")
