"""Declaring a node from what was found on it, without losing what an operator has set."""

import os
import re
from collections.abc import Iterator, Mapping

import psutil
from msgspec.structs import replace

from gpuledger.sources.declarations import Declaration
from gpuledger.sources.excerpt import Excerpt
from gpuledger.sources.hosts.smi import Survey
from ledger.client import Client
from ledger.core.model.values import Device
from ledger.core.model.views import DeviceView
from ledger.core.state.from_views import spec_of

OWN_MARK = "nvidia-smi: "
"""Starts the reason of each device that was marked unhealthy here. No other mark is changed or cleared."""

_NOMINAL_GIB = re.compile(r" MIG \d+g\.(\d+)gb")


def own_resources() -> dict[str, int]:
    return {"cpu_milli": (os.cpu_count() or 0) * 1000, "memory_mib": psutil.virtual_memory().total >> 20}


def merged(ledger: Excerpt, node: str, survey: Survey, found: Mapping[str, int]) -> Declaration:
    """What the node has wins over the resources `found`, and its devices keep their `milli`, `slots` and `part`."""
    old = ledger.nodes.get(node)
    kept = [_kept(device, was) if (was := ledger.devices.get(device.id)) else device for device in survey.devices]
    devices = (*kept, *map(spec_of, _lost(ledger, survey)))
    return Declaration({**found, **old.resources}, old.labels, devices) if old else Declaration({**found}, {}, devices)


def _lost(ledger: Excerpt, survey: Survey) -> list[DeviceView]:
    """The GPUs that the driver can no longer list, and their instances. They have failed, and have not left."""
    listed = {device.id for device in survey.devices}
    return [
        one for one in ledger.devices.values() if survey.lost and one.present and (one.parent or one.id) not in listed
    ]


def _kept(device: Device, was: DeviceView) -> Device:
    # Old drivers name an instance by its place on the card, so another profile may come under the same id.
    same = was.model in (None, device.model)
    part = was.part if was.part and same else device.part
    # Earlier releases took a profile's name for its memory.
    nominal = (name := _NOMINAL_GIB.search(was.model or "")) and was.memory_mib == int(name[1]) * 1024
    memory = device.memory_mib or (None if nominal or (was.parent and not same) else was.memory_mib)
    if (memory or 0) < was.used.memory_mib:
        memory = was.memory_mib  # It cannot shrink below what is granted.
    return replace(device, milli=was.milli, slots=was.slots, memory_mib=memory, part=part)


def mark_health(client: Client, ledger: Excerpt, survey: Survey) -> Iterator[str]:
    """Marks and clears the GPUs that `ledger` has, and says so of each."""
    faults = survey.faults | {one.id: survey.lost for one in _lost(ledger, survey) if not one.parent}
    for device in ledger.devices.values():
        if not device.healthy and not (device.reason or "").startswith(OWN_MARK):
            continue
        if (fault := faults.get(device.id)) and (device.healthy or device.reason != OWN_MARK + fault):
            client.set_device_health(device.id, False, reason=OWN_MARK + fault)
            yield f"{device.id} takes no grant: {fault}"
        elif not fault and not device.healthy and device.id in survey.checked:
            client.set_device_health(device.id, True)
            yield f"{device.id} takes grants again."
