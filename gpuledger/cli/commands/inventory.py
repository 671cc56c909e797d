"""`gpuledger node`, `device`, `application` and `cluster`: what allocations draw on."""

from enum import StrEnum
from functools import partial
from typing import Annotated

from typer import Argument, Option, Typer

from gpuledger.cli.asking import Asking, Attempt, Owner, Ttl, asks
from gpuledger.cli.commands import deletions, get, hosts
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.inventory_tables import DEVICES, node_columns
from gpuledger.cli.names import Names
from gpuledger.cli.options import Json, Labels, Resources, amounts, pairs
from gpuledger.cli.tables import ALLOCATIONS, APPLICATIONS, show_one, show_receipt
from ledger.client import Client
from ledger.core.model import limits
from ledger.core.model.values import ROOT, Device

Id = Annotated[str, Argument(show_default=False)]
DeviceId = Annotated[str, Argument(help="The device's id, or NODE:INDEX.")]
Reason = Annotated[str | None, Option(metavar="TEXT", help="Why, for whoever looks next.")]

node = Typer(help="List, declare, cordon and remove nodes.")
device = Typer(help="List devices and mark their health.")
application = Typer(help="List, declare, grant and end applications.")
cluster = Typer(help="List, create and delete clusters.")

node.command("list")(get.nodes)
node.command("register")(hosts.register)
device.command("list")(get.devices)
application.command("list")(get.applications)
cluster.command("list")(get.clusters)
cluster.command("delete")(deletions.delete)
cluster.command("deletions")(deletions.deletions)


@node.command("declare")
@connected
def declare_node(
    client: Client,
    id: Id,
    gpus: Annotated[
        int, Option(metavar="N", min=0, max=limits.DEVICES_PER_NODE, help="This many devices, named <ID>-gpu<i>.")
    ] = 0,
    device: Annotated[list[str] | None, Option(metavar="ID", help="A device by its own id. May repeat.")] = None,
    model: Annotated[str | None, Option(metavar="TEXT", help="Of every device.")] = None,
    gpu_memory_mib: Annotated[int | None, Option(metavar="N", min=0, help="Of every device.")] = None,
    resource: Resources = None,
    label: Labels = None,
    as_json: Json = False,
) -> None:
    """Create a node or replace its whole inventory. For MIG or mixed models, use `gpuledger apply`.

    \b
    Example:
      gpuledger node declare n1 --gpus 8 --model H100 --gpu-memory-mib 81559 --resource cpu_milli=128000
    """
    ids = [*(f"{id}-gpu{index}" for index in range(gpus)), *(device or ())]
    devices = [Device(name, index, model, gpu_memory_mib) for index, name in enumerate(ids)]
    resources, labels = amounts("--resource", resource), pairs("--label", label)
    receipt = client.declare_node(id, resources=resources, labels=labels, devices=devices)
    show_receipt(receipt, node_columns(client, only=id), as_json)


def _sets_flag(name: str, summary: str, **flag: bool) -> None:
    @node.command(name, help=f"{summary}\n\n\b\nExample:\n  gpuledger node {name} n1 --reason 'ticket 4711'")
    @connected
    def command(client: Client, id: Id, reason: Reason = None, as_json: Json = False) -> None:
        show_receipt(client.set_node_status(id, reason=reason, **flag), node_columns(client, only=id), as_json)


_sets_flag("cordon", "Stop new grants on a node. Its holders stay.", cordoned=True)
_sets_flag("uncordon", "Allow new grants on a node again.", cordoned=False)
_sets_flag("missing", "Mark a node as not answering. This frees nothing.", missing=True)
_sets_flag("found", "Mark a missing node as back.", missing=False)


@node.command("remove")
@connected
def remove_node(
    client: Client,
    id: Id,
    force: Annotated[bool, Option("--force", help="Release the holders of a missing node.")] = False,
    as_json: Json = False,
) -> None:
    """Remove a machine that is off for good.

    \b
    Example:
      gpuledger node missing n1 && gpuledger node remove n1 --force
    """
    show_receipt(client.remove_node(id, force=force), {}, as_json)


def _sets_health(name: str, summary: str, healthy: bool) -> None:
    @device.command(name, help=f"{summary}\n\n\b\nExample:\n  gpuledger device {name} n1-gpu3 --reason 'ticket 4711'")
    @connected
    def command(client: Client, id: DeviceId, reason: Reason = None, as_json: Json = False) -> None:
        send = partial(client.set_device_health, healthy=healthy, reason=reason)
        receipt = Names(client).send("device", id, send)
        show_receipt(receipt, DEVICES, as_json)


_sets_health("unhealthy", "Stop new grants on a device. Its holders stay.", False)
_sets_health("healthy", "Allow new grants on a device again.", True)


@application.command("declare")
@connected
def declare_application(
    client: Client,
    id: Id,
    queue: Annotated[str, Option(metavar="PATH", help="The queue of all its members.")] = ROOT,
    min_members: Annotated[int, Option(metavar="N", min=1, help="Grant no fewer than this.")] = 1,
    as_json: Json = False,
) -> None:
    """Create or change a group of allocations.

    \b
    Example:
      gpuledger application declare llm --queue root.ml --min-members 4
    """
    show_receipt(client.declare_application(id, queue=queue, min_members=min_members), APPLICATIONS, as_json)


@application.command("allocate")
@connected
@asks
def allocate_gang(
    client: Client,
    id: Id,
    members: Annotated[list[str], Argument(help="The members' ids, or the names of pending ones.")],
    asking: Asking,
    attempt: Attempt = 1,
    owner: Owner = None,
    ttl_seconds: Ttl = None,
    as_json: Json = False,
) -> None:
    """Grant all of these members or none: pending ones, or new ones that each ask the same.

    \b
    Example:
      gpuledger application allocate llm llm-0 llm-1 llm-2 llm-3 --gpus 8
    """
    ask = asking.ask()
    if ask is None:
        names = Names(client, meant=[{"state": "held", "application": id}, {"state": "pending", "application": id}])
        live = {one.id for wanted in names.meant for one in client.allocations(**wanted)}
        members = [member if member in live else names.id("allocation", member) for member in members]
    each = {"ask": ask if ask is None else {"application": id} | ask, "attempt": attempt, "owner": owner}
    receipt = client.allocate_gang(id, [{"id": member, "ttl_seconds": ttl_seconds, **each} for member in members])
    show_receipt(receipt, ALLOCATIONS, as_json)


class Outcome(StrEnum):
    completed = "completed"
    failed = "failed"


@application.command("end")
@connected
def end_application(
    client: Client, id: Id, outcome: Annotated[Outcome, Option()] = Outcome.completed, as_json: Json = False
) -> None:
    """Release an application's pending asks and evict its holders.

    \b
    Example:
      gpuledger application end llm --outcome failed
    """
    show_receipt(client.end_application(id, outcome.value), APPLICATIONS, as_json)


@cluster.command("create")
@connected
def create_cluster(connection: Connection, id: Id, as_json: Json = False) -> None:
    """Create a cluster, with a log and a leader of its own.

    \b
    Example:
      gpuledger cluster create lab
    """
    with connection.client(cluster=id) as client:
        show_one(client.create_cluster(), as_json)


@connected
def pause(client: Client, reason: Reason = None, as_json: Json = False) -> None:
    """Stop all new grants, across restarts and leaders. Binds, releases and adoptions go on.

    \b
    Example:
      gpuledger pause --cluster lab --reason 'driver upgrade'
    """
    show_one(client.pause(reason), as_json)


@connected
def resume(client: Client, reason: Reason = None, as_json: Json = False) -> None:
    """Grant again, after a pause or a restore.

    \b
    Example:
      gpuledger resume --cluster lab
    """
    show_one(client.resume(reason), as_json)
