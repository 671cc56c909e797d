"""Making a cluster match an inventory, in one atomic batch. What the file does not name is left alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from gpuledger.errors import BadInput
from gpuledger.sources.declarations import Declaration, declared
from gpuledger.sources.excerpt import Excerpt
from gpuledger.sources.files.inventory import Inventory
from ledger.client import Client
from ledger.core.model import limits
from ledger.core.model.commands import Command, DeclareNode, DeclareQueue, RemoveQueue
from ledger.core.model.refusals import Reason, Refusal
from ledger.core.model.values import ROOT, is_derived, lineage, nonzero
from ledger.core.model.views import QueueView


@dataclass(frozen=True)
class Change:
    kind: Literal["node", "queue"]
    id: str
    action: Literal["create", "change", "keep"]
    fields: list[str]


def apply(client: Client, inventory: Inventory, *, dry_run: bool = False) -> list[Change]:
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


def _change(kind: Literal["node", "queue"], id: str, fields: list[str] | None) -> Change:
    return Change(kind, id, "create" if fields is None else "change" if fields else "keep", fields or [])


def _queue_fields(new: DeclareQueue, old: QueueView) -> list[str]:
    same = {"max": new.max == old.max, "guaranteed": nonzero(new.guaranteed) == nonzero(old.guaranteed)}
    return [field for field, equal in (same | {"closed": new.closed == old.closed}).items() if not equal]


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


def _node_commands(new: list[DeclareNode], old: Mapping[str, Declaration]) -> Iterator[DeclareNode]:
    """A device's id is unique after every command. So one that moves leaves its old node first."""
    homes = {device.id: node.id for node in new for device in node.devices}
    for node in new:
        had = {device.id for device in old[node.id].devices} if node.id in old else set()
        if any(homes.get(id, node.id) != node.id for id in had):
            yield replace(node, devices=tuple(device for device in node.devices if device.id in had))
    yield from new
