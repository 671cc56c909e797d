"""The one thing most worth knowing of a device."""

from typing import Literal

from ledger.core.model.views import DeviceView

Condition = Literal["free", "shared", "whole", "reserved", "unhealthy", "conflict", "unavailable"]


def condition(device: DeviceView) -> Condition:
    if device.contenders:
        return "conflict"
    if not (device.healthy and device.present):
        return "unhealthy"
    if device.holders:
        return "whole" if len(device.holders) == 1 and device.used.milli >= device.milli else "shared"
    return "free" if device.free else "reserved" if device.reserved_for else "unavailable"


def worth_drawing(devices: list[DeviceView]) -> list[DeviceView]:
    """A GPU that is split into MIG instances is shown by them, and beside them only if it is held or in trouble."""
    parents = {one.parent for one in devices}
    return [one for one in devices if one.id not in parents or condition(one) != "unavailable"]
