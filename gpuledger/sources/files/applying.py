"""Making a cluster match an inventory, in one atomic batch. What the file does not name is left alone."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from gpuledger.errors import BadInput
from gpuledger.sources.declarations import Declaration, declared
from gpuledger.sources.excerpt import Excerpt
from gpuledger.sources.files.inventory import Inventory
from ledger.client import Client
from ledger.core.model import limits
from ledger.core.model.commands import Command, DeclareNode, DeclareQueue, RemoveQueue, SetQueueStatus
from ledger.core.model.refusals import Reason, Refusal
from ledger.core.model.values import ROOT, lineage, nonzero
from ledger.core.model.views import QueueView
from ledger.core.rules.decide import LEDGER, decide
from ledger.core.rules.warnings import about_queue
from ledger.core.state.from_views import state_of

Declaring = DeclareNode | DeclareQueue | SetQueueStatus


@dataclass(frozen=True)
class Change:
    kind: Literal["node", "queue"]
    id: str
    action: Literal["create", "change", "keep"]
    fields: list[str]


@dataclass(frozen=True)
class Applied:
    changes: list[Change]
    warnings: list[str]


def apply(client: Client, inventory: Inventory, *, dry_run: bool = False) -> Applied:
    queues = {queue.path: queue for queue in client.queues()}
    ledger = Excerpt(client)
    nodes = {node.id: old for node in inventory.nodes if (old := declared(ledger, node.id))}
    changes = [
        _change("queue", queue.path, _queue_fields(queue, queues[queue.path]) if queue.path in queues else None)
        for queue in inventory.queues
    ]
    changes += [_change("node", n.id, nodes[n.id].changed_by(n) if n.id in nodes else None) for n in inventory.nodes]
    changed = {(change.kind, change.id) for change in changes if change.action != "keep"}
    new_queues = {queue.path: queue for queue in inventory.queues if ("queue", queue.path) in changed}
    new_nodes = [node for node in inventory.nodes if ("node", node.id) in changed]
    commands: list[Declaring] = [*_queue_commands(new_queues, queues), *_node_commands(new_nodes, nodes)]
    if len(commands) >= limits.COMMANDS:
        raise BadInput(f"{len(commands)} changes are more than the {limits.COMMANDS - 1} of one batch. Split the file")
    if commands:
        _send(client, commands, inventory, dry_run)
    return Applied(changes, _warnings(client, inventory, queues, commands if dry_run else []))


def _warnings(client: Client, inventory: Inventory, old: Mapping[str, QueueView], unsent: list[Declaring]) -> list[str]:
    """The ledger's own, for the cluster as the whole file leaves it.

    The batch's receipts would not do: they are of the steps on the way, and a dry run or a kept queue has none.
    """
    limited = [queue for queue in inventory.queues if _has_limits(queue)]
    if not limited:
        return []
    state = state_of(client.state())
    with suppress(Refusal):  # The leader has just accepted them, but the cluster may have changed since.
        for command in unsent:
            decide(state, command, LEDGER, state.time)
    places: dict[str, str] = {}
    for queue in limited:
        found = list(about_queue(state, queue) if queue.path in state.queues else ())
        if queue.path in old and (source := old[queue.path].source):
            found.append(f"The limits of {queue.path} came from {source}. Those of this file take their place.")
        for warning in found:
            places.setdefault(warning, inventory.places["queue", queue.path])
    return [f"{place}: {warning}" for warning, place in places.items()]


def _send(client: Client, commands: list[Declaring], inventory: Inventory, dry_run: bool) -> None:
    # `root` is never removed, so a batch that ends by trying is judged by the leader's own rules and writes nothing.
    batch: list[Command] = [*commands, RemoveQueue(path=ROOT)] if dry_run else [*commands]
    try:
        client.batch(batch, atomic=True)
    except Refusal as error:
        if error.index is None:
            raise
        if error.index < len(commands):
            command = commands[error.index]
            subject = ("node", command.id) if isinstance(command, DeclareNode) else ("queue", command.path)
            detail = f"{inventory.places[subject]}: {error.detail}"
            raise type(error)(detail, [Reason(error.code, detail), *error.reasons[1:]], error.index) from None


def _change(kind: Literal["node", "queue"], id: str, fields: list[str] | None) -> Change:
    return Change(kind, id, "create" if fields is None else "change" if fields else "keep", fields or [])


def _has_limits(queue: DeclareQueue) -> bool:
    return bool(queue.max or nonzero(queue.guaranteed)) or queue.max_devices is not None


def _leaves_to_source(new: DeclareQueue, old: QueueView) -> bool:
    """Erasing a source's limits would lift them until it put them back, at every `apply`."""
    return old.source is not None and not _has_limits(new)


def _queue_fields(new: DeclareQueue, old: QueueView) -> list[str]:
    same = {
        "max": new.max == old.max,
        "guaranteed": nonzero(new.guaranteed) == nonzero(old.guaranteed),
        "max_devices": new.max_devices == old.max_devices,
        "source": old.source is None,
    }
    same = ({} if _leaves_to_source(new, old) else same) | {"closed": new.closed == old.closed}
    return [field for field, equal in same.items() if not equal]


def _queue_commands(changed: Mapping[str, DeclareQueue], old: Mapping[str, QueueView]) -> Iterator[Declaring]:
    """The tree must be valid after every command. So limits in an ancestor's way go down first, from the leaves up."""
    new = {path: queue for path, queue in changed.items() if not (path in old and _leaves_to_source(queue, old[path]))}
    for path in sorted(new.keys() & old.keys(), reverse=True):
        if any(_exceeds(old[path], new[ancestor]) for ancestor in lineage(path)[:-1] if ancestor in new):
            yield _lowered(old[path], new[path])
    for path in sorted(changed):
        yield new.get(path) or SetQueueStatus(path=path, closed=changed[path].closed)


def _exceeds(queue: QueueView, ancestor: DeclareQueue) -> bool:
    if queue.max_devices is not None and ancestor.max_devices is not None and queue.max_devices > ancestor.max_devices:
        return True
    return any(n > ancestor.max.get(name, n) for name, n in [*queue.max.items(), *queue.guaranteed.items()])


def _lowered(was: QueueView, wanted: DeclareQueue) -> DeclareQueue:
    """Limits that both the old tree and the new one allow. Where they are those wanted, one event is written."""
    most = {name: min(amount, was.max[name]) for name, amount in wanted.max.items() if name in was.max}
    room = was.guaranteed | most
    least = {name: amount for name, amount in wanted.guaranteed.items() if amount <= room.get(name, 0)}
    devices = (
        None if was.max_devices is None or wanted.max_devices is None else min(was.max_devices, wanted.max_devices)
    )
    return replace(wanted, max=most, guaranteed=least, max_devices=devices)


def _node_commands(new: list[DeclareNode], old: Mapping[str, Declaration]) -> Iterator[DeclareNode]:
    """A device's id is unique after every command. So one that moves leaves its old node first."""
    homes = {device.id: node.id for node in new for device in node.devices}
    for node in new:
        had = {device.id for device in old[node.id].devices} if node.id in old else set()
        if any(homes.get(id, node.id) != node.id for id in had):
            yield replace(node, devices=tuple(device for device in node.devices if device.id in had))
    yield from new
