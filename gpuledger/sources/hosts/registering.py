"""Declaring a node from what was found on it, without losing what an operator has set."""

import os
from collections.abc import Mapping, Sequence

import psutil
from msgspec.structs import replace

from ledger.client import Client
from ledger.core.model.refusals import NotFound
from ledger.core.model.values import Device
from ledger.core.model.views import NodeView, Receipt


def own_resources() -> dict[str, int]:
    return {"cpu_milli": (os.cpu_count() or 0) * 1000, "memory_mib": psutil.virtual_memory().total >> 20}


def register(
    client: Client,
    node: str,
    devices: Sequence[Device],
    *,
    found: Mapping[str, int],
    resources: Mapping[str, int],
    labels: Mapping[str, str],
) -> Receipt[NodeView]:
    """What is given wins over what the node has, and that over the resources `found`."""
    try:
        old = client.node(node)
        resources, labels = {**old.resources, **resources}, {**old.labels, **labels}
    except NotFound:
        pass
    known = {device.id: device for device in client.devices(node=node)}
    kept = [
        replace(device, milli=was.milli, slots=was.slots, memory_mib=device.memory_mib or was.memory_mib)
        if (was := known.get(device.id))
        else device
        for device in devices
    ]
    return client.declare_node(node, resources={**found, **resources}, labels=labels, devices=kept)
