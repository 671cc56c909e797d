"""`gpuledger get` and `gpuledger status`: a cluster as it is, or as it was."""

from typing import Annotated, Any

from msgspec.structs import asdict
from typer import Argument, Option, Typer

from gpuledger.cli.connection import connected
from gpuledger.cli.filters import Wanted, filtered
from gpuledger.cli.inventory_tables import DEVICES, node_columns, queue_columns
from gpuledger.cli.names import Names
from gpuledger.cli.options import Csv, Json, Limit
from gpuledger.cli.tables import ALLOCATIONS, APPLICATIONS, fields, show_list, show_one
from gpuledger.cli.windows import Moment, at_a_moment
from gpuledger.output import note
from ledger.client import Client
from ledger.core.model.answers import Kind
from ledger.core.model.filters import AllocationFilter, DeviceFilter
from ledger.core.model.values import rfc3339
from ledger.core.model.views import StatusView

One = Annotated[str | None, Argument(metavar="[ID]", help="Show this one in full.", show_default=False)]


def _names(client: Client, when: Moment) -> Names:
    return Names(client, prefixes=True, moments=[when.as_of()])


def _one(client: Client, kind: Kind, text: str, when: Moment) -> Any:
    return _names(client, when).send(kind, text, lambda id: getattr(client, kind)(id, **when.as_of()))


@connected
@at_a_moment
@filtered(AllocationFilter, but=["owes_undo"])
def allocations(
    client: Client,
    when: Moment,
    wanted: Wanted,
    id: One = None,
    owes_undo: Annotated[bool, Option("--owes-undo", help="With steps still to undo.")] = False,
    limit: Limit = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List allocations, released ones too.

    \b
    Examples:
      gpuledger get allocations --state held --queue root.ml
      gpuledger get allocation train-0 --at 2024-05-01T09:00:00Z
    """
    if id is not None:
        return show_one(_one(client, "allocation", id, when), as_json, as_csv)
    wanted = _names(client, when).filters(wanted)
    found = client.allocations(**wanted, owes_undo=owes_undo or None, limit=limit, **when.as_of())
    return show_list(found, ALLOCATIONS, as_json, as_csv)


@connected
@at_a_moment
def nodes(
    client: Client, when: Moment, id: One = None, limit: Limit = None, as_json: Json = False, as_csv: Csv = False
) -> None:
    """List nodes. In `gpus` and `gpus_used` a card counts once, however it is split or shared.

    \b
    Example:
      gpuledger get nodes
    """
    if id is not None:
        return show_one(_one(client, "node", id, when), as_json, as_csv)
    return show_list(client.nodes(limit=limit, **when.as_of()), node_columns(client, when.as_of()), as_json, as_csv)


@connected
@at_a_moment
@filtered(DeviceFilter)
def devices(
    client: Client,
    when: Moment,
    wanted: Wanted,
    id: One = None,
    limit: Limit = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List GPUs and MIG instances, with their holders.

    \b
    Example:
      gpuledger get devices --model H100 --free
    """
    if id is not None:
        show_one(device := _one(client, "device", id, when), as_json, as_csv)
        if device.assumed:
            note(f"Only assumed to be on this device: {', '.join(device.assumed)}.")
        return None
    wanted = _names(client, when).filters(wanted)
    return show_list(client.devices(**wanted, limit=limit, **when.as_of()), DEVICES, as_json, as_csv)


@connected
@at_a_moment
def queues(
    client: Client, when: Moment, id: One = None, limit: Limit = None, as_json: Json = False, as_csv: Csv = False
) -> None:
    """List queues. What a queue uses includes its descendants.

    `gpus_used` counts as its limits do, with a MIG instance as a GPU. `physical_gpus` counts cards.

    \b
    Example:
      gpuledger get queue root --at 2023-05-25T22:47:29Z
    """
    if id is not None:
        return show_one(client.queue(id, **when.as_of()), as_json, as_csv)
    return show_list(client.queues(limit=limit, **when.as_of()), queue_columns(client, when.as_of()), as_json, as_csv)


@connected
@at_a_moment
def applications(
    client: Client, when: Moment, id: One = None, limit: Limit = None, as_json: Json = False, as_csv: Csv = False
) -> None:
    """List applications.

    \b
    Example:
      gpuledger get applications --json
    """
    if id is not None:
        return show_one(_one(client, "application", id, when), as_json, as_csv)
    return show_list(client.applications(limit=limit, **when.as_of()), APPLICATIONS, as_json, as_csv)


@connected
@at_a_moment
def schedulers(client: Client, when: Moment, limit: Limit = None, as_json: Json = False, as_csv: Csv = False) -> None:
    """List the latest term of each scheduler.

    \b
    Example:
      gpuledger get schedulers --at '1h ago'
    """
    show_list(
        client.schedulers(limit=limit, **when.as_of()), fields("name", "term", "holder", "since"), as_json, as_csv
    )


@connected
def clusters(client: Client, as_json: Json = False, as_csv: Csv = False) -> None:
    """List clusters.

    \b
    Example:
      gpuledger get clusters
    """
    show_list(client.clusters(), fields("id", "seq", "epoch", "paused", "leader"), as_json, as_csv)


@connected
def terms(client: Client, limit: Limit = None, as_json: Json = False, as_csv: Csv = False) -> None:
    """List who led the cluster, and from when.

    \b
    Example:
      gpuledger get terms --cluster lab
    """
    show_list(client.terms(limit=limit), fields("epoch", "leader", "started_at", "seq"), as_json, as_csv)


@connected
def status(client: Client, as_json: Json = False) -> None:
    """Show the head of the log, the leader, the role of the replica that answers, and how far any build is.

    \b
    Example:
      gpuledger status --url http://ledger-1:8470
    """
    found = client.status()
    show_one(found if as_json else asdict(found) | {"building": _builds(found), "archived": _archived(found)}, as_json)


def _archived(status: StatusView) -> str | None:
    if (found := status.archived) is None:
        return None
    return f"events up to {found.seq:,}, of {rfc3339(found.until)}, in {found.place}/{found.folder}"


def _builds(status: StatusView) -> str:
    return "; ".join(
        f"{one.projection} at event {one.seq:,} of {status.seq:,} ({100 * one.seq // max(status.seq, 1)}%)"
        for one in status.building
    )


get = Typer(help="List things, or show one in full.")
for _command in (allocations, nodes, devices, queues, applications, schedulers, clusters, terms):
    get.command()(_command)
    get.command(_command.__name__.removesuffix("s"), hidden=True)(_command)
