"""The names by which a container is given its share's devices, as NVIDIA_VISIBLE_DEVICES takes them. No I/O."""

from gpuledger.sources.kubernetes.identities import is_made_up
from gpuledger.sources.kubernetes.inventory import Inventory
from ledger.core.model.values import Device
from ledger.core.state.state import State

UNNAMED = "a share cannot be told which GPU is its own, until the node's GPUs are known by UUID"


def visible_names(state: State, inventory: Inventory) -> dict[str, str] | None:
    """By device id. None where a name could lead to another device's card.

    A node is named in one way throughout, since an index and a UUID may be the same card. An absent device counts
    too: a container still runs under its name.
    """
    node = state.nodes.get(inventory.node)
    records = [state.devices[id] for id in node.devices] if node else []
    devices = [record.spec for record in records if not record.instances]
    if all(_has_uuid(device) or (device.index is None and not inventory.counted) for device in devices):
        return {device.id: device.id for device in devices}
    if any(_has_uuid(device) or device.index is None or _is_partition(device) for device in devices):
        return None
    if len({device.index for device in devices}) < len(devices):
        return None
    if inventory.counted and not _are_interchangeable(inventory, devices):
        return None
    return {device.id: str(device.index) for device in devices}


def _has_uuid(device: Device) -> bool:
    return device.id.startswith(("GPU-", "MIG-"))


def _is_partition(device: Device) -> bool:
    return device.parent is not None or (device.part or 1) < 1 or "MIG-" in (device.model or "")


def _are_interchangeable(inventory: Inventory, devices: list[Device]) -> bool:
    """A counted device's index is only a position. It will do where any card may be at any position."""
    one_kind = len(inventory.offers) == 1 and not inventory.doubts
    return one_kind and all(is_made_up(device, inventory.node) for device in devices)
