"""The real identities of a node's devices, where the Node object only counts them. No I/O.

Only the kubelet knows them. Whoever learns them declares them, each at the `index` of a made-up device, and whoever
declares the node next reads them back from the ledger. So no declaration undoes another.
"""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar

from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import as_id, device_id
from ledger.core.model.values import Device
from ledger.core.state.state import State

# With a resource's name, a label of the ledger's node: "2/8" says that a capacity of 8 is replicas of 2 cards.
CARDS = "gpuledger.io/cards."
# The label of a node whose ids the agent has declared, and may replace.
NAMED_BY = "gpuledger.io/devices-named-by"

_replica = re.compile(r"(?:::|/vgpu)(\d{1,9})\Z")
_intel_replica = re.compile(r"(card\d+)-(\d{1,9})").fullmatch
_instance = re.compile(r"\AMIG-|nvidia\d+-gi\d+").search
_count = re.compile(r"([1-9]\d{0,8})/([1-9]\d{0,8})").fullmatch


class Counted(Protocol):
    """A struct that counts like devices, each of which is offered `replicas` times."""

    @property
    def resource(self) -> str: ...
    @property
    def devices(self) -> int: ...
    @property
    def replicas(self) -> int: ...
    @property
    def unhealthy(self) -> int: ...


Pool = TypeVar("Pool", bound=Counted)


def card_of(name: str) -> str:
    """A device plugin's id without its replica: NVIDIA's `GPU-aa::2`, GKE's `nvidia0/vgpu2`, Intel's `card0-2`."""
    return intel[1] if (intel := _intel_replica(name)) else _replica.sub("", name)


def fewest_replicas(name: str) -> int:
    """How many replicas its card had at least when this id was handed out. 0 for the id of a whole card.

    Only Intel's plugin numbers a card that it does not share.
    """
    if intel := _intel_replica(name):
        return int(intel[2]) + 1
    return max(2, int(found[1]) + 1) if (found := _replica.search(name)) else 0


def is_unsized(device: Device) -> bool:
    """A MIG instance, by its id, with nothing to say how much of a card it is."""
    return bool(_instance(device.id)) and device.part is None and device.parent is None


def is_made_up(device: Device, node: str) -> bool:
    stem = re.escape(as_id(node))
    return device.id == device_id(node, f"gpu{device.index}") or bool(
        re.fullmatch(rf"{stem}-mig-.+-{device.index}", device.id)
    )


def kept_labels(state: State, node: str) -> dict[str, str]:
    """The labels that a declaration must repeat, as the Node object does not have them."""
    known = state.nodes.get(node)
    return {key: value for key, value in known.labels.items() if key.startswith((CARDS, NAMED_BY))} if known else {}


def recounted(pool: Pool, state: State, node: str) -> Pool:
    """The pool with the number of cards that the kubelet showed, for as long as its capacity stays the same."""
    noted = _count(kept_labels(state, node).get(CARDS + pool.resource, ""))
    cards, capacity = map(int, noted.groups()) if noted else (0, 0)
    if not noted or capacity != pool.devices * pool.replicas or capacity % cards:
        return pool
    replicas = capacity // cards
    unhealthy = pool.unhealthy * pool.replicas // replicas
    return replace(pool, devices=cards, replicas=replicas, unhealthy=unhealthy)  # type: ignore[type-var]


def parents(devices: Iterable[Device], state: State, node: str) -> list[Device]:
    """The cards of those devices that are MIG instances, as the ledger has them."""
    ids = sorted({device.parent for device in devices if device.parent})
    return [state.devices[id].spec for id in ids if id in state.devices and state.devices[id].node == node]
