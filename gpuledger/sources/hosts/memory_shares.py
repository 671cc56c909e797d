"""A run that asks for memory takes that fraction of its GPU. Where GPUs differ, it is known only with the GPU."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.core.model.values import Gpus
from ledger.core.model.views import DeviceView


def share_of(gpus: Gpus, devices: Sequence[DeviceView]) -> Gpus:
    """Rounded down, and of the largest device, so that whatever fits in memory also fits in milli."""
    milli = min((gpus.memory_mib or 0) * device.milli // (device.memory_mib or 1) for device in devices)
    return replace(gpus, milli=max(1, min(milli, 1000)))


def choices(gpus: Gpus, usable: Sequence[DeviceView]) -> Iterator[tuple[Gpus, list[str]]]:
    """Devices to try, with the share of them: the smallest and fullest first, and those of one size before a mix.

    None if all devices give the same share. Otherwise at least one, so that the ledger says what is in the way.
    """
    shares = {device.id: share_of(gpus, [device]) for device in usable}
    if len(set(shares.values())) < 2:
        return
    ranked = sorted(usable, key=lambda one: (not _has_room(one, shares[one.id]), one.memory_mib, -one.used.milli))
    roomy = [device for device in ranked if _has_room(device, shares[device.id])]
    for share in dict.fromkeys(shares[device.id] for device in roomy):
        alike = [device.id for device in roomy if shares[device.id] == share]
        for first in range(len(alike) - gpus.count + 1):
            yield share, alike[first : first + gpus.count]
    yield share_of(gpus, ranked[: gpus.count]), [device.id for device in ranked[: gpus.count]]


def _has_room(device: DeviceView, gpus: Gpus) -> bool:
    return (
        device.healthy
        and device.present
        and not device.quarantined
        and len(device.holders) < device.slots
        and device.used.milli + gpus.milli <= device.milli
        and device.used.memory_mib + (gpus.memory_mib or 0) <= (device.memory_mib or 0)
    )
