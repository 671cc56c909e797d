"""The real identities of a node's devices, where the Node object only counts them. No I/O.

Only the kubelet knows them. Whoever learns them declares them, each at the `index` of a made-up device, and whoever
declares the node next reads them back from the ledger here. So no declaration undoes another.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import as_id, device_id
from ledger.core.model.values import Device
from ledger.core.state.state import State

# With a resource's name, a label of the ledger's node: "2/8" says that a capacity of 8 is replicas of 2 cards.
CARDS = "gpuledger.io/cards."
# The label of a node whose ids the agent has declared, and may replace.
NAMED_BY = "gpuledger.io/devices-named-by"

_replica = re.compile(r"(::\d+|/vgpu\d+)\Z")
_intel_replica = re.compile(r"(card\d+)-\d+").fullmatch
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


def recalled(devices: Sequence[Device], state: State, node: str) -> list[Device]:
    """Made-up devices, each with the real `id` and `parent` that the ledger has in its place.

    An absent device counts too: a node may list nothing while its kubelet restarts, and its pods run on.
    """
    records = [state.devices[id] for id in state.nodes[node].devices] if node in state.nodes else []
    real = [record for record in records if not record.instances and not is_made_up(record.spec, node)]
    places = {record.spec.index: record.spec for record in sorted(real, key=lambda record: record.present)}
    found = []
    for device in devices:
        known = places.get(device.index)
        found.append(replace(device, id=known.id, parent=known.parent) if known and _alike(known, device) else device)
    return found


def parents(devices: Iterable[Device], state: State, node: str) -> list[Device]:
    """The cards of those devices that are MIG instances, as the ledger has them."""
    ids = sorted({device.parent for device in devices if device.parent})
    return [state.devices[id].spec for id in ids if id in state.devices and state.devices[id].node == node]


def _alike(known: Device, seen: Device) -> bool:
    """Labels come late and get reworded, so another model is the same device. Another MIG profile is not."""
    if known.id.startswith("GPU-") and _profile(seen.model or ""):
        return False
    return known.model is None or seen.model is None or _profile(known.model) == _profile(seen.model)


def _profile(model: str) -> str | None:
    return model.rpartition("MIG-")[2] if "MIG-" in model else None
