"""Whether a device takes new grants."""

from ledger.core.state.records import DeviceRecord
from ledger.core.state.state import State


def why_unavailable(state: State, device: DeviceRecord) -> str | None:
    """Why a device takes no new grant of any size, as the end of a sentence about it."""
    if not device.present:
        return "is absent from its node's inventory"
    if not device.healthy:
        return f"is unhealthy ({device.reason})" if device.reason else "is unhealthy"
    if state.device_loads[device.spec.id].contenders:
        return "is in conflict"
    if device.instances:
        return "is split into MIG instances"
    if device.quarantined:
        return "may be the same silicon as an absent device that is still held"
    if device.spec.parent and (parent := state.devices.get(device.spec.parent)):
        if not parent.healthy:
            return f"is an instance of {device.spec.parent}, which is unhealthy"
        if state.device_loads[device.spec.parent].occupied:
            return f"is an instance of {device.spec.parent}, which is held"
    return None


def is_free(state: State, device: DeviceRecord) -> bool:
    """Whether a whole grant would fit, for whoever asks."""
    node = state.nodes[device.node]
    if node.cordoned or node.missing or state.device_loads[device.spec.id].holders:
        return False
    return why_unavailable(state, device) is None and not state.reserved.on_device(node.id, device.spec.id)
