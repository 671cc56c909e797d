"""`gpuledger get` and `gpuledger status`: a cluster as it is, or as it was."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from typer import Argument, Option, Typer

from api.cli.arguments import moment, pairs
from api.cli.connection import connected
from api.cli.output import Csv, Json, print_csv, print_fields, print_json, print_json_list, print_table
from api.errors import BadInput
from ledger.client import Client
from ledger.client.reads import AsOf
from ledger.core.values import GPU_MILLI
from ledger.core.views import AllocationView, ApplicationView, DeviceView, NodeView, QueueView

T = TypeVar("T")
Columns = Mapping[str, Callable[[T], object]]

One = Annotated[str | None, Argument(metavar="[ID]", help="Show this one in full.", show_default=False)]
At = Annotated[str | None, Option(metavar="TIME", help="As it stood at this time.")]
Seq = Annotated[int | None, Option(metavar="N", min=0, help="As it stood after this event.")]
Limit = Annotated[int | None, Option(metavar="N", min=1, help="At most this many.")]
OnNode = Annotated[str | None, Option("--node", metavar="ID", help="On this node.")]


class State(StrEnum):
    pending = "pending"
    held = "held"
    allocated = "allocated"
    binding = "binding"
    bound = "bound"
    releasing = "releasing"
    released = "released"


def in_gpus(milli: int | None) -> str | None:
    return None if milli is None else f"{milli / 1000:.3f}".rstrip("0").removesuffix(".")


def _asked_gpus(allocation: AllocationView) -> str | None:
    if (gpus := allocation.gpus) is None:
        return None
    return str(gpus.count) if gpus.milli == 1000 else f"{gpus.count}x{in_gpus(gpus.milli)}"


def flags(**flags: object) -> list[str]:
    return [name for name, raised in flags.items() if raised]


def _device_status(device: DeviceView) -> list[str]:
    trouble = flags(absent=not device.present, unhealthy=not device.healthy, conflict=device.contenders)
    use = "whole" if device.used.milli >= device.milli else "shared" if device.holders else "unavailable"
    return trouble or ["free" if device.free else use]


ALLOCATIONS: Columns[AllocationView] = {
    "id": lambda a: a.id,
    "state": lambda a: [a.state, *flags(conflicted=a.conflicted, assumed=a.assumed, owes_undo=a.undo)],
    "attempt": lambda a: a.attempt,
    "queue": lambda a: a.queue,
    "gpus": _asked_gpus,
    "node": lambda a: a.node,
    "devices": lambda a: a.devices,
    "reason": lambda a: a.reason,
    "name": lambda a: a.name,
}
NODES: Columns[NodeView] = {
    "id": lambda n: n.id,
    "status": lambda n: flags(cordoned=n.cordoned, missing=n.missing) or "ready",
    "devices": lambda n: len(n.devices),
    "gpus_used": lambda n: in_gpus(n.used.get(GPU_MILLI, 0)),
    "resources_used": lambda n: {name: f"{n.used.get(name, 0)}/{has}" for name, has in n.resources.items()},
    "reason": lambda n: n.reason,
}
DEVICES: Columns[DeviceView] = {
    "id": lambda d: d.id,
    "node": lambda d: d.node,
    "status": _device_status,
    "milli": lambda d: f"{d.used.milli}/{d.milli}",
    "memory_mib": lambda d: d.memory_mib and f"{d.used.memory_mib}/{d.memory_mib}",
    "holders": lambda d: d.holders,
    "model": lambda d: d.model,
}
QUEUES: Columns[QueueView] = {
    "path": lambda q: q.path,
    "status": lambda q: "closed" if q.closed else "open",
    "gpus_used": lambda q: in_gpus(q.used.get(GPU_MILLI, 0)),
    "gpus_pending": lambda q: in_gpus(q.pending.get(GPU_MILLI, 0)),
    "guaranteed": lambda q: q.guaranteed,
    "max": lambda q: q.max,
}
APPLICATIONS: Columns[ApplicationView] = {
    "id": lambda a: a.id,
    "state": lambda a: a.state,
    "queue": lambda a: a.queue,
    "held": lambda a: a.held,
    "min_members": lambda a: a.min_members,
}


def _fields(*names: str) -> Columns[Any]:
    return {name: attrgetter(name) for name in names}


def show_list(views: Iterable[T], columns: Columns[T], as_json: bool = False, as_csv: bool = False) -> None:
    if as_json and as_csv:
        raise BadInput("give --json or --csv, not both")
    if as_json:
        print_json_list(views)
    else:
        (print_csv if as_csv else print_table)(list(columns), ([of(view) for of in columns.values()] for view in views))


def show_one(view: Any, as_json: bool, as_csv: bool = False) -> None:
    if as_csv:
        show_list([view], _fields(*view.__struct_fields__), as_json, as_csv)
    else:
        (print_json if as_json else print_fields)(view)


def _when(at: str | None, seq: int | None) -> AsOf:
    return {"at": None if at is None else moment("--at", at), "seq": seq}


@connected
def allocations(
    client: Client,
    id: One = None,
    state: Annotated[State | None, Option(help="`held` is any that counts on its devices.")] = None,
    queue: Annotated[str | None, Option(metavar="PATH", help="In this queue or under it.")] = None,
    node: OnNode = None,
    device: Annotated[str | None, Option(metavar="ID", help="On this device or its MIG instances.")] = None,
    application: Annotated[str | None, Option(metavar="ID", help="Members of this application.")] = None,
    name: Annotated[str | None, Option(metavar="TEXT", help="With this name.")] = None,
    label: Annotated[list[str] | None, Option("--label", "-l", metavar="K=V", help="May repeat.")] = None,
    owes_undo: Annotated[bool, Option("--owes-undo", help="With steps still to undo.")] = False,
    at: At = None,
    seq: Seq = None,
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
        return show_one(client.allocation(id, **_when(at, seq)), as_json, as_csv)
    found = client.allocations(
        state=state.value if state else None,
        queue=queue,
        node=node,
        device=device,
        application=application,
        name=name,
        labels=pairs("--label", label),
        owes_undo=owes_undo or None,
        limit=limit,
        **_when(at, seq),
    )
    return show_list(found, ALLOCATIONS, as_json, as_csv)


@connected
def nodes(
    client: Client,
    id: One = None,
    at: At = None,
    seq: Seq = None,
    limit: Limit = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List nodes.

    \b
    Example:
      gpuledger get nodes
    """
    if id is not None:
        return show_one(client.node(id, **_when(at, seq)), as_json, as_csv)
    return show_list(client.nodes(limit=limit, **_when(at, seq)), NODES, as_json, as_csv)


@connected
def devices(
    client: Client,
    id: One = None,
    node: OnNode = None,
    model: Annotated[str | None, Option(metavar="TEXT", help="Of this model.")] = None,
    free: Annotated[bool | None, Option("--free/--not-free", help="Whether a whole grant would fit.")] = None,
    at: At = None,
    seq: Seq = None,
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
        return show_one(client.device(id, **_when(at, seq)), as_json, as_csv)
    found = client.devices(node=node, model=model, free=free, limit=limit, **_when(at, seq))
    return show_list(found, DEVICES, as_json, as_csv)


@connected
def queues(
    client: Client,
    id: One = None,
    at: At = None,
    seq: Seq = None,
    limit: Limit = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List queues. What a queue uses includes its descendants.

    \b
    Example:
      gpuledger get queue root --at 2023-05-25T22:47:29Z
    """
    if id is not None:
        return show_one(client.queue(id, **_when(at, seq)), as_json, as_csv)
    return show_list(client.queues(limit=limit, **_when(at, seq)), QUEUES, as_json, as_csv)


@connected
def applications(
    client: Client,
    id: One = None,
    at: At = None,
    seq: Seq = None,
    limit: Limit = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List applications.

    \b
    Example:
      gpuledger get applications --json
    """
    if id is not None:
        return show_one(client.application(id, **_when(at, seq)), as_json, as_csv)
    return show_list(client.applications(limit=limit, **_when(at, seq)), APPLICATIONS, as_json, as_csv)


@connected
def clusters(client: Client, as_json: Json = False, as_csv: Csv = False) -> None:
    """List clusters.

    \b
    Example:
      gpuledger get clusters
    """
    show_list(client.clusters(), _fields("id", "seq", "epoch", "paused", "leader"), as_json, as_csv)


@connected
def terms(client: Client, limit: Limit = None, as_json: Json = False, as_csv: Csv = False) -> None:
    """List who led the cluster, and from when.

    \b
    Example:
      gpuledger get terms --cluster lab
    """
    show_list(client.terms(limit=limit), _fields("epoch", "leader", "started_at", "seq"), as_json, as_csv)


@connected
def status(client: Client, as_json: Json = False) -> None:
    """Show the head of the log, the leader, and the role of the replica that answers.

    \b
    Example:
      gpuledger status --url http://ledger-1:8470
    """
    show_one(client.status(), as_json)


get = Typer(help="List things, or show one in full.")
for _command in (allocations, nodes, devices, queues, applications, clusters, terms):
    get.command()(_command)
    get.command(_command.__name__.removesuffix("s"), hidden=True)(_command)
