"""An allocation's life, a command a step."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from gpuledger.cli.asking import Asking, Attempt, Owner, Ttl, asks
from gpuledger.cli.connection import connected
from gpuledger.cli.names import LIVE, Names, is_id
from gpuledger.cli.options import Json, amounts, pairs
from gpuledger.cli.tables import ALLOCATIONS, show_receipt
from gpuledger.cli.times import moment
from gpuledger.errors import BadInput
from ledger.client import Client
from ledger.core.model.values import Device
from ledger.core.model.views import AllocationView, Receipt

NewId = Annotated[str, Argument(help="The allocation's id: your own, and never used for a second workload.")]
Id = Annotated[str, Argument(help="The allocation's id, or its name.")]
IdOrNew = Annotated[str, Argument(help="The allocation's id or name. With an ask's options it is an id, maybe new.")]
Devices = Annotated[list[str] | None, Option("--device", metavar="ID", help="By id or NODE:INDEX. May repeat.")]
AskedAt = Annotated[str | None, Option(metavar="TIME", help="When it really began to wait.")]
Assumed = Annotated[bool, Option("--assumed", help="The devices are a guess.")]

Send = Callable[[str], Receipt[AllocationView]]


def _change(names: Names, id: str, send: Send, as_json: bool, may_create: bool = False) -> None:
    show_receipt(send(id) if may_create else names.send("allocation", id, send), ALLOCATIONS, as_json)


def _time(option: str, text: str | None) -> datetime | None:
    return None if text is None else moment(option, text)


@connected
@asks
def ask(client: Client, id: NewId, asking: Asking, asked_at: AskedAt = None, as_json: Json = False) -> None:
    """Record a pending ask. The ledger never grants it by itself.

    \b
    Example:
      gpuledger ask train-0 --gpus 8 --model H100 --queue root.ml
    """
    show_receipt(client.ask(id, asking.ask() or {}, asked_at=_time("--asked-at", asked_at)), ALLOCATIONS, as_json)


@connected
@asks
def allocate(
    client: Client,
    id: IdOrNew,
    asking: Asking,
    attempt: Attempt = 1,
    node: Annotated[str | None, Option(metavar="ID", help="On this node.")] = None,
    device: Devices = None,
    avoid_node: Annotated[list[str] | None, Option(metavar="ID", help="Not on this node. May repeat.")] = None,
    owner: Owner = None,
    ttl_seconds: Ttl = None,
    assumed: Assumed = False,
    as_json: Json = False,
) -> None:
    """Grant an ask, new or pending. The ledger picks, by best fit, what you do not name.

    \b
    Examples:
      gpuledger allocate train-0 --gpus 2 --queue root.ml
      gpuledger allocate notebook --milli 250 --node n1 --ttl-seconds 60
      gpuledger allocate train-0 --attempt 2
    """
    names, ask = Names(client), asking.ask()
    devices = [names.id("device", one) for one in device or ()] or None
    place: dict[str, Any] = {"node": node, "devices": devices, "assumed": assumed, "avoid_nodes": avoid_node or ()}
    send = partial(client.allocate, ask=ask, attempt=attempt, owner=owner, ttl_seconds=ttl_seconds, **place)
    _change(names, id, send, as_json, may_create=ask is not None)


@connected
def prebind(
    client: Client,
    id: Id,
    attempt: Attempt = 1,
    step: Annotated[list[str] | None, Option(metavar="NAME", help="To undo if the bind fails. May repeat.")] = None,
    as_json: Json = False,
) -> None:
    """Say that a side effect or the bind is about to happen. The grant stops expiring.

    \b
    Example:
      gpuledger prebind train-0 --step volumes
    """
    _change(Names(client), id, partial(client.prebind, attempt=attempt, steps=step or ()), as_json)


@connected
def bind(client: Client, id: Id, attempt: Attempt = 1, as_json: Json = False) -> None:
    """Record that the workload was bound to its grant.

    \b
    Example:
      gpuledger bind train-0 --attempt 2
    """
    _change(Names(client), id, partial(client.bind, attempt=attempt), as_json)


@connected
def rollback(
    client: Client,
    id: Id,
    attempt: Attempt = 1,
    reason: Annotated[str, Option(metavar="ID")] = "bind_failed",
    error: Annotated[list[str] | None, Option(metavar="TEXT", help="What went wrong. May repeat.")] = None,
    gang: Annotated[bool, Option("--gang", help="The application's other members go too.")] = False,
    as_json: Json = False,
) -> None:
    """Give a grant back, when its bind certainly did not happen. The ask is pending again.

    \b
    Example:
      gpuledger rollback train-0 --error 'image not found'
    """
    send = partial(client.rollback, attempt=attempt, reason=reason, errors=error or (), gang=gang)
    _change(Names(client), id, send, as_json)


@connected
def undo(
    client: Client,
    id: Id,
    step: Annotated[str, Argument(help="The step owed next.")],
    attempt: Attempt = 1,
    as_json: Json = False,
) -> None:
    """Record that a step of a failed attempt was undone.

    \b
    Example:
      gpuledger undo train-0 volumes
    """
    _change(Names(client, meant=[{"owes_undo": True}]), id, partial(client.undo, attempt=attempt, step=step), as_json)


@connected
def evict(
    client: Client,
    id: Id,
    attempt: Attempt = 1,
    reason: Annotated[str, Option(metavar="ID")] = "preempted",
    by: Annotated[str | None, Option(metavar="ID", help="The allocation that it makes room for.")] = None,
    reserve_seconds: Annotated[float | None, Option(metavar="N", help="Keep what it frees for --by, so long.")] = None,
    as_json: Json = False,
) -> None:
    """Ask for a workload to be stopped. It holds its grant until it is released.

    \b
    Examples:
      gpuledger evict notebook --by train-0
      gpuledger evict notebook --by train-0 --reserve-seconds 300
    """
    names = Names(client)
    if by is not None and not is_id(by):  # An id need not have been asked for yet.
        by = names.id("allocation", by)
    send = partial(client.evict, attempt=attempt, reason=reason, by=by, reserve_seconds=reserve_seconds)
    _change(names, id, send, as_json)


@connected
@asks
def release(
    client: Client,
    id: IdOrNew,
    asking: Asking,
    attempt: Annotated[int | None, Option(metavar="N", min=0, help="Only if it is still this attempt.")] = None,
    reason: Annotated[str | None, Option(metavar="ID", help="By default the eviction's, else stopped.")] = None,
    ended_at: Annotated[str | None, Option(metavar="TIME", help="When it really ended.")] = None,
    requeue: Annotated[bool, Option("--requeue", help="Its ask waits again, with its age. Needs --attempt.")] = False,
    as_json: Json = False,
) -> None:
    """Record that a workload is gone, and free all that it holds. This stops nothing.

    With an ask's options, it also ends an id that the ledger has not seen yet.

    \b
    Example:
      gpuledger release train-0 --reason completed
    """
    ask, ended = asking.ask(), _time("--ended-at", ended_at)
    send = partial(client.release, attempt=attempt, ask=ask, reason=reason, ended_at=ended, requeue=requeue)
    _change(Names(client), id, send, as_json, may_create=ask is not None)


@connected
@asks
def adopt(
    client: Client,
    id: IdOrNew,
    node: Annotated[str, Option(metavar="ID", help="Where it runs.")],
    asking: Asking,
    device: Devices = None,
    grant: Annotated[
        list[str] | None, Option(metavar="DEVICE=MILLI[/MIB]", help="Unequal shares, in place of --device.")
    ] = None,
    started_at: Annotated[str | None, Option(metavar="TIME", help="When it really started.")] = None,
    asked_at: AskedAt = None,
    ended_at: Annotated[str | None, Option(metavar="TIME", help="It is over, and ended then.")] = None,
    reason: Annotated[str | None, Option(metavar="ID", help="With --ended-at: why; stopped if absent.")] = None,
    inventory: Annotated[
        Path | None, Option(metavar="FILE", help="With --ended-at: the node as it was, as `apply` takes it.")
    ] = None,
    replaces: Annotated[int | None, Option(metavar="N", min=0, help="Correct this attempt, the latest.")] = None,
    revive: Annotated[bool, Option("--revive", help="With --replaces: put right a mistaken release.")] = False,
    assumed: Assumed = False,
    corrects: Annotated[
        bool, Option("--corrects", help="The devices named take the place of its earlier guesses, from their start.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Record a workload that already runs, whoever put it there, or with --ended-at one that is over.

    A run that is over changes neither the inventory nor who holds anything now.

    \b
    Examples:
      gpuledger adopt stray --node n1 --gpus 1 --device n1-gpu3
      gpuledger adopt serve-0 --node n1 --gpus 2 --grant n1-gpu0=500 --grant n1-gpu1=250/8192
      gpuledger adopt guessed --node n1 --device n1:5 --corrects
      gpuledger adopt job-17 --node n1 --gpus 1 --device n1:0 --started-at 2026-03-01 --ended-at '2026-03-02 06:00'
    """
    ask, started, ended = asking.ask(), _time("--started-at", started_at), _time("--ended-at", ended_at)
    if ended is None and (reason or inventory):
        raise BadInput("--reason and --inventory are for a run that is over, which needs --ended-at")
    if ended is not None and (started is None or started > ended):
        raise BadInput("--ended-at needs a --started-at that is not after it")
    described = None if inventory is None else _devices_in(inventory, node)
    slots = {f"{node}:{one.index}": one.id for one in described or () if one.index is not None and not one.parent}
    slots |= {one.id: one.id for one in described or ()}
    then = Names(client, moments=[{"at": started}] if ended else ())

    def device_id(text: str) -> str:
        return slots.get(text) or then.id("device", text)

    send = partial(
        client.adopt,
        ask=ask,
        node=node,
        devices=[device_id(one) for one in device or ()] or None,
        grants=[_portion(device_id(one), share) for one, share in pairs("--grant", grant).items()] or None,
        asked_at=_time("--asked-at", asked_at),
        started_at=started,
        ended_at=ended,
        reason=reason,
        inventory=described,
        replaces=replaces,
        revive=revive,
        assumed=assumed,
        corrects=corrects,
    )
    names = Names(client, meant=[{"state": "released"}] if revive else LIVE)
    _change(names, id, send, as_json, may_create=ask is not None and not replaces)


def _devices_in(file: Path, node: str) -> tuple[Device, ...]:
    from gpuledger.sources.files.inventory import read_inventory

    for declared in read_inventory(file).nodes:
        if declared.id == node:
            return declared.devices
    raise BadInput(f"{file}: declares no node {node}")


def _portion(device: str, share: str) -> dict[str, Any]:
    fields = [f"{name}={text}" for name, text in zip(("milli", "memory_mib"), share.split("/", 1), strict=False)]
    return {"device": device, **amounts("--grant", fields)}
