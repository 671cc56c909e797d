"""An allocation's life, a command a step."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from gpuledger.cli.asking import Asking, Attempt, Owner, Ttl, asks
from gpuledger.cli.connection import connected
from gpuledger.cli.names import LIVE, Names, is_id
from gpuledger.cli.options import Json, amounts, pairs
from gpuledger.cli.tables import ALLOCATIONS, show_receipt
from gpuledger.cli.times import moment
from ledger.client import Client
from ledger.core.model.views import AllocationView, Receipt

NewId = Annotated[str, Argument(help="The allocation's id: your own, and never used for a second workload.")]
Id = Annotated[str, Argument(help="The allocation's id, or its name.")]
IdOrNew = Annotated[str, Argument(help="The allocation's id or name. With an ask's options it is an id, maybe new.")]
Devices = Annotated[list[str] | None, Option("--device", metavar="ID", help="By id or NODE:INDEX. May repeat.")]

Send = Callable[[str], Receipt[AllocationView]]


def _change(names: Names, id: str, send: Send, as_json: bool, may_create: bool = False) -> None:
    show_receipt(send(id) if may_create else names.send("allocation", id, send), ALLOCATIONS, as_json)


@connected
@asks
def ask(client: Client, id: NewId, asking: Asking, as_json: Json = False) -> None:
    """Record a pending ask. The ledger never grants it by itself.

    \b
    Example:
      gpuledger ask train-0 --gpus 8 --model H100 --queue root.ml
    """
    show_receipt(client.ask(id, asking.ask() or {}), ALLOCATIONS, as_json)


@connected
@asks
def allocate(
    client: Client,
    id: IdOrNew,
    asking: Asking,
    attempt: Attempt = 1,
    node: Annotated[str | None, Option(metavar="ID", help="On this node.")] = None,
    device: Devices = None,
    owner: Owner = None,
    ttl_seconds: Ttl = None,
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
    send = partial(
        client.allocate, ask=ask, attempt=attempt, owner=owner, node=node, devices=devices, ttl_seconds=ttl_seconds
    )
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
    as_json: Json = False,
) -> None:
    """Ask for a workload to be stopped. It holds its grant until it is released.

    \b
    Example:
      gpuledger evict notebook --by train-0
    """
    names = Names(client)
    if by is not None and not is_id(by):  # An id need not have been asked for yet.
        by = names.id("allocation", by)
    _change(names, id, partial(client.evict, attempt=attempt, reason=reason, by=by), as_json)


@connected
@asks
def release(
    client: Client,
    id: IdOrNew,
    asking: Asking,
    attempt: Annotated[int | None, Option(metavar="N", min=0, help="Only if it is still this attempt.")] = None,
    reason: Annotated[str | None, Option(metavar="ID", help="By default the eviction's, else stopped.")] = None,
    ended_at: Annotated[str | None, Option(metavar="TIME", help="When it really ended.")] = None,
    as_json: Json = False,
) -> None:
    """Record that a workload is gone, and free all that it holds. This stops nothing.

    With an ask's options, it also ends an id that the ledger has not seen yet.

    \b
    Example:
      gpuledger release train-0 --reason completed
    """
    ended = None if ended_at is None else moment("--ended-at", ended_at)
    ask = asking.ask()
    send = partial(client.release, attempt=attempt, ask=ask, reason=reason, ended_at=ended)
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
    replaces: Annotated[int | None, Option(metavar="N", min=0, help="Correct this attempt, the latest.")] = None,
    revive: Annotated[bool, Option("--revive", help="With --replaces: put right a mistaken release.")] = False,
    assumed: Annotated[bool, Option("--assumed", help="The devices named are a guess.")] = False,
    as_json: Json = False,
) -> None:
    """Record a workload that already runs, whoever put it there.

    \b
    Examples:
      gpuledger adopt stray --node n1 --gpus 1 --device n1-gpu3
      gpuledger adopt serve-0 --node n1 --gpus 2 --grant n1-gpu0=500 --grant n1-gpu1=250/8192
    """
    names, ask = Names(client, meant=[{"state": "released"}] if revive else LIVE), asking.ask()
    send = partial(
        client.adopt,
        ask=ask,
        node=node,
        devices=[names.id("device", one) for one in device or ()] or None,
        grants=[_portion(names.id("device", one), share) for one, share in pairs("--grant", grant).items()] or None,
        started_at=None if started_at is None else moment("--started-at", started_at),
        replaces=replaces,
        revive=revive,
        assumed=assumed,
    )
    _change(names, id, send, as_json, may_create=ask is not None and not replaces)


def _portion(device: str, share: str) -> dict[str, Any]:
    fields = [f"{name}={text}" for name, text in zip(("milli", "memory_mib"), share.split("/", 1), strict=False)]
    return {"device": device, **amounts("--grant", fields)}
