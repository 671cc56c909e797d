"""Reading an inventory: nodes and queues in YAML or JSON, or nodes in a table as a trace has them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, cast

import yaml
from msgspec import Meta
from msgspec.inspect import StructType, type_info
from msgspec.structs import asdict

from gpuledger.errors import BadInput
from gpuledger.sources.files.document import Document, is_null
from gpuledger.sources.files.text import read_text
from gpuledger.sources.files.trace import numbered_devices, parse_nodes
from ledger.core.model import limits
from ledger.core.model.commands import DeclareNode, DeclareQueue
from ledger.core.model.values import Amount, Amounts, Device, Id, Labels, Natural, QueuePath, Text, Value

_TABLES = {".csv", ".tsv"}


class _Gpus(Value, frozen=True):
    """Short for `count` devices named `<node>-gpu<i>`."""

    count: Annotated[int, Meta(ge=0, le=limits.DEVICES_PER_NODE)]
    model: Text | None = None
    memory_mib: Amount | None = None


class _Node(Value, frozen=True):
    id: Id
    resources: Amounts = {}
    labels: Labels = {}
    devices: Annotated[tuple[Device, ...], Meta(max_length=limits.DEVICES_PER_NODE)] = ()
    gpus: _Gpus | None = None

    def command(self) -> DeclareNode:
        if self.gpus and self.devices:
            raise ValueError("give `gpus` or `devices`, not both")
        gpus = self.gpus
        devices = numbered_devices(self.id, gpus.count, gpus.model, gpus.memory_mib) if gpus else self.devices
        if any(len(device.id) > limits.ID_LENGTH for device in devices):
            raise ValueError("the node's id is too long to name its `gpus` after it")
        return DeclareNode(id=self.id, resources=self.resources, labels=self.labels, devices=devices)


class _Queue(Value, frozen=True):
    path: QueuePath
    max: Amounts = {}
    guaranteed: Amounts = {}
    closed: bool = False
    max_devices: Natural | None = None

    def command(self) -> DeclareQueue:
        return DeclareQueue(**asdict(self))


@dataclass
class Inventory:
    """`places` says where in the file each `(kind, id)` stands, for messages."""

    nodes: list[DeclareNode] = field(default_factory=list)
    queues: list[DeclareQueue] = field(default_factory=list)
    places: dict[tuple[str, str], str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def claim(self, kind: str, id: str, place: str) -> None:
        if (kind, id) in self.places:
            raise BadInput(f"{place}: {kind} {id} is declared twice; the other is in {self.places[kind, id]}")
        self.places[kind, id] = place


def read_inventory(path: Path) -> Inventory:
    text = read_text(path)
    if Path(path.name.casefold().removesuffix(".gz")).suffix not in _TABLES:
        return parse_inventory(text, str(path))
    inventory = Inventory()
    inventory.nodes = parse_nodes(text, str(path), inventory.remarks)
    inventory.places = {("node", node.id): str(path) for node in inventory.nodes}
    return inventory


def parse_inventory(text: str, file: str) -> Inventory:
    document, inventory = Document(text, file), Inventory()
    for root in document.roots:
        for section, items in () if is_null(root) else document.fields(root, "an inventory", ["nodes", "queues"]):
            for place, command in _declarations(document, section, items):
                if isinstance(command, DeclareQueue):
                    inventory.claim("queue", command.path, place)
                    inventory.queues.append(command)
                    continue
                inventory.claim("node", command.id, place)
                for device in command.devices:
                    inventory.claim("device", device.id, place)
                inventory.nodes.append(command)
    if not inventory.places:
        raise BadInput(f"{file}: declares no `nodes` and no `queues`")
    return inventory


def _declarations(document: Document, section: str, items: yaml.Node) -> Iterator[tuple[str, Any]]:
    """A section is a list, or a map from each id or path to its other fields."""
    kind, key, name = (_Node, "id", "a node") if section == "nodes" else (_Queue, "path", "a queue")
    shape = cast(StructType, type_info(kind))
    if isinstance(items, yaml.SequenceNode):
        entries: list[tuple[yaml.Node, dict[str, yaml.Node]]] = [(item, {}) for item in items.value]
    else:
        entries = [(item, {key: id}) for id, item in document.entries(items, f"`{section}`").values()]
    for item, given in entries:
        first = given.get(key, item)
        try:
            command = document.struct(item, shape, name, given).command()
        except ValueError as error:
            raise document.error(first, str(error)) from None
        yield f"{document.file}, line {first.start_mark.line + 1}", command
