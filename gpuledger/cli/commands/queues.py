"""`gpuledger queue`"""

from typing import Annotated

from typer import Argument, Option, Typer

from gpuledger.cli.commands import get
from gpuledger.cli.connection import connected
from gpuledger.cli.options import Json, amounts
from gpuledger.cli.tables import QUEUES, show_receipt
from gpuledger.output import note
from ledger.client import Client
from ledger.core.model.refusals import NotFound
from ledger.core.model.values import nonzero
from ledger.core.model.views import QueueView

Path = Annotated[str, Argument(help="As root.ml.vision.")]

queue = Typer(help="List, declare, close, open and remove queues.")
queue.command("list")(get.queues)


@queue.command("declare")
@connected
def declare_queue(
    client: Client,
    path: Path,
    max: Annotated[list[str] | None, Option(metavar="NAME=N", help="A limit. May repeat.")] = None,
    guaranteed: Annotated[
        list[str] | None, Option(metavar="NAME=N", help="Above this, it borrows. May repeat.")
    ] = None,
    max_devices: Annotated[
        int | None, Option(metavar="N", min=0, help="The most device grants that it may hold, of any size.")
    ] = None,
    closed: Annotated[bool, Option("--closed", help="Take no new ask or grant, here or below.")] = False,
    as_json: Json = False,
) -> None:
    """Create a queue or replace all its limits. Those left out are dropped, and it says which.

    \b
    Example:
      gpuledger queue declare root.ml --max gpu_milli=16000 --max gpu_milli/H100=8000 --max-devices 40
    """
    most, least = amounts("--max", max), amounts("--guaranteed", guaranteed)
    try:
        old = client.queue(path)
    except NotFound:
        old = None
    receipt = client.declare_queue(path, max=most, guaranteed=least, closed=closed, max_devices=max_devices)
    show_receipt(receipt, QUEUES, as_json)
    if old is not None:
        _tell_what_is_gone(old, receipt.result)


def _tell_what_is_gone(old: QueueView, new: QueueView) -> None:
    """Limits are spelled as options, so that they can be pasted back."""
    dropped = [f"--max {name}={amount}" for name, amount in old.max.items() if name not in new.max]
    dropped += [f"--guaranteed {name}={n}" for name, n in nonzero(old.guaranteed).items() if name not in new.guaranteed]
    if old.max_devices is not None and new.max_devices is None:
        dropped.append(f"--max-devices {old.max_devices}")
    if dropped:
        note(f"Dropped from {new.path}: {' '.join(dropped)}")
        if new.closed and not old.closed:
            note("`gpuledger queue close` closes a queue and keeps its limits.")
    if old.closed and not new.closed:
        note(f"{new.path} was closed, and is now open.")
    if old.source:
        note(f"Its limits came from {old.source}, which sets them only while the queue has none of its own.")


def _sets_status(name: str, summary: str, closed: bool) -> None:
    @queue.command(name, help=f"{summary}\n\n\b\nExample:\n  gpuledger queue {name} root.ml")
    @connected
    def command(client: Client, path: Path, as_json: Json = False) -> None:
        show_receipt(client.set_queue_status(path, closed=closed), QUEUES, as_json)


_sets_status("close", "Take no new ask or grant, here or below. Its limits and holders stay.", True)
_sets_status("open", "Take asks and grants again, under the limits that it had.", False)


@queue.command("remove")
@connected
def remove_queue(client: Client, path: Path, as_json: Json = False) -> None:
    """Remove a queue that has no children and no live work.

    \b
    Example:
      gpuledger queue remove root.ml.old
    """
    show_receipt(client.remove_queue(path), QUEUES, as_json)
