"""Declaring a node from what was found on it, without losing what an operator has set."""

import os
from collections.abc import Mapping, Sequence

import psutil
from msgspec.structs import replace

from gpuledger.sources.declarations import Declaration
from gpuledger.sources.excerpt import Excerpt
from ledger.core.model.values import Device
from ledger.core.model.views import DeviceView


def own_resources() -> dict[str, int]:
    return {"cpu_milli": (os.cpu_count() or 0) * 1000, "memory_mib": psutil.virtual_memory().total >> 20}


def merged(ledger: Excerpt, node: str, devices: Sequence[Device], found: Mapping[str, int]) -> Declaration:
    """What the node has wins over the resources `found`, and its devices keep their `milli`, `slots` and `part`."""
    old = ledger.nodes.get(node)
    kept = tuple(_kept(device, was) if (was := ledger.devices.get(device.id)) else device for device in devices)
    return Declaration({**found, **old.resources}, old.labels, kept) if old else Declaration({**found}, {}, kept)


def _kept(device: Device, was: DeviceView) -> Device:
    # Old drivers name an instance by its place on the card, so another profile may come under the same id.
    part = was.part if was.part and was.model in (None, device.model) else device.part
    return replace(device, milli=was.milli, slots=was.slots, memory_mib=device.memory_mib or was.memory_mib, part=part)
