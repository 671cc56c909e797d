"""Making a cluster match an inventory, in one atomic batch. What the file does not name is left alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from gpuledger.errors import BadInput
from gpuledger.sources.files.inventory import Inventory
from ledger.client import Client
from ledger.core.model import limits
from ledger.core.model.commands import Command, DeclareNode, DeclareQueue, RemoveQueue
from ledger.core.model.refusals import Reason, Refusal
from ledger.core.model.values import ROOT, Device, is_derived, lineage, nonzero
from ledger.core.model.views import QueueView


@dataclass(frozen=True)
class Change:
    kind: Literal["node", "queue"]
    id: str
    action: Literal["create", "change", "keep"]
    fields: list[str]


def apply(client: Client, inventory: Inventory, *, dry_run: bool = False) -> list[Change]:
    queues = {queue.path: queue for queue in client.queues()}
    nodes = _declared_nodes(client) if inventory.nodes else {}
    changes = [_queue_change(queue, queues.get(queue.path)) for queue in inventory.queues]
    changes += [_node_change(node, nodes.get(node.id)) for node in inventory.nodes]
    changed = {(change.kind, change.id) for change in changes if change.action != "keep"}
    new_queues = {queue.path: queue for queue in inventory.queues if ("queue", queue.path) in changed}
    new_nodes = [node for node in inventory.nodes if ("node", node.id) in changed]
    commands: list[DeclareNode | DeclareQueue] = [
        *_queue_commands(new_queues, queues),
        *_node_commands(new_nodes, nodes),
    ]
    if len(commands) >= limits.COMMANDS:
        raise BadInput(f"{len(commands)} changes are more than the {limits.COMMANDS - 1} of one batch. Split the file")
    if commands:
        _send(client, commands, inventory, dry_run)
    return changes


def doubts(client: Client, inventory: Inventory) -> Iterator[str]:
    """A limit on a misspelt name limits nothing, and takes the place of the limit that was meant."""
    named = [(queue.path, name) for queue in inventory.queues for name in queue.max if not is_derived(name)]
    if named:
        offered = {name for node in inventory.nodes for name in node.resources}
        offered.update(name for node in client.nodes() for name in node.resources)
        for path, name in named:
            if name not in offered:
                yield f"{inventory.places['queue', path]}: no node offers {name}, so that `max` limits nothing yet."


def _send(client: Client, commands: list[DeclareNode | DeclareQueue], inventory: Inventory, dry_run: bool) -> None:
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


def _declared_nodes(client: Client) -> dict[str, DeclareNode]:
    devices: dict[str, list[Device]] = {}
    for d in client.devices():
        if d.present:
            device = Device(d.id, d.index, d.model, d.memory_mib, d.milli, d.slots, d.parent)
            devices.setdefault(d.node, []).append(device)
    return {
        node.id: DeclareNode(
            id=node.id, resources=node.resources, labels=node.labels, devices=tuple(devices.get(node.id, ()))
        )
        for node in client.nodes()
    }


def _change(kind: Literal["node", "queue"], id: str, same: Mapping[str, bool] | None) -> Change:
    fields = [name for name, kept in (same or {}).items() if not kept]
    return Change(kind, id, "create" if same is None else "change" if fields else "keep", fields)


def _node_change(new: DeclareNode, old: DeclareNode | None) -> Change:
    if old is None:
        return _change("node", new.id, None)
    same = {"resources": nonzero(new.resources) == nonzero(old.resources), "labels": new.labels == old.labels}
    return _change("node", new.id, same | {"devices": set(new.devices) == set(old.devices)})


def _queue_change(new: DeclareQueue, old: QueueView | None) -> Change:
    if old is None:
        return _change("queue", new.path, None)
    same = {"max": new.max == old.max, "guaranteed": nonzero(new.guaranteed) == nonzero(old.guaranteed)}
    return _change("queue", new.path, same | {"closed": new.closed == old.closed})


def _queue_commands(new: Mapping[str, DeclareQueue], old: Mapping[str, QueueView]) -> Iterator[DeclareQueue]:
    """The tree must be valid after every command. So limits in an ancestor's way go down first, from the leaves up."""
    for path in sorted(new.keys() & old.keys(), reverse=True):
        was, wanted = old[path].max, new[path]
        above = [new[ancestor].max for ancestor in lineage(path)[:-1] if ancestor in new]
        if any(amount > limit.get(name, amount) for limit in above for name, amount in was.items()):
            lowered = {name: min(amount, was[name]) for name, amount in wanted.max.items() if name in was}
            guaranteed = wanted.guaranteed if lowered == wanted.max else {}
            yield replace(wanted, max=lowered, guaranteed=guaranteed)
    for path in sorted(new):
        yield new[path]


def _node_commands(new: list[DeclareNode], old: Mapping[str, DeclareNode]) -> Iterator[DeclareNode]:
    """A device's id is unique after every command. So one that moves leaves its old node first."""
    homes = {device.id: node.id for node in new for device in node.devices}
    for node in new:
        had = {device.id for device in old[node.id].devices} if node.id in old else set()
        if any(homes.get(id, node.id) != node.id for id in had):
            yield replace(node, devices=tuple(device for device in node.devices if device.id in had))
    yield from new
