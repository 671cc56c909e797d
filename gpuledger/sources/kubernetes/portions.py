"""From what a scheduler wrote of a workload's use of a device, to the ledger's amounts. No I/O."""

from collections.abc import Iterable

from gpuledger.sources import mig
from gpuledger.sources.kubernetes.facts import Malformed, Use
from gpuledger.sources.kubernetes.formats import volcano
from ledger.core.model import limits
from ledger.core.model.values import Device, Portion
from ledger.core.state.loads import memory_of

WHOLE = 1000


def portion(device: Device, use: Use, block_mib: int | None) -> Portion:
    memory = use.memory_mib if device.memory_mib else None
    if memory and use.in_blocks:
        if block_mib is None:
            raise Malformed("devices", "the size of its node's blocks of memory cannot be read")
        memory *= block_mib
    if memory is None and use.memory_percent is not None and device.memory_mib:
        memory = device.memory_mib * use.memory_percent // 100
    if use.profile or use.position:
        return _on_demand(device, use, memory)
    if use.milli == 0 and memory and memory == device.memory_mib:
        return Portion(device.id, min(WHOLE, device.milli), memory)  # Nobody else can run without memory.
    if use.milli is not None:
        return Portion(device.id, use.milli, memory)
    if memory is not None and device.memory_mib:
        return Portion(device.id, device.milli * memory // device.memory_mib, memory)
    if use.memory_percent is not None:
        return Portion(device.id, device.milli * use.memory_percent // 100)
    if use.memory_mib is not None:
        raise Malformed("devices", f"its share is an amount of memory, and that of {device.id} is not known")
    return Portion(device.id, device.milli)


def _on_demand(device: Device, use: Use, memory: int | None) -> Portion:
    """HAMi notes the memory of the MIG instance that it made, and Volcano what the pod asked for."""
    if use.profile and (part := mig.likely_part(device.model, use.profile)):
        return instance(device, part, memory)
    slices, card_memory = mig.likely_slices(device.model), device.memory_mib or 0
    needed = mig.smallest_holding(slices, memory / card_memory if memory else 0)
    own = max(needed, volcano.stock_slices(device.model, use.position or ""))
    if use.in_blocks:
        memory = int(card_memory * mig.MEMORY[slices].get(own, 1))
    return instance(device, own / slices, memory)


def instance(device: Device, part: float, memory: int | None) -> Portion:
    """A MIG instance as a share of its card, which is its part of the compute slices.

    A share is charged by its memory where that is the greater part. So no more memory is recorded than that part: else
    a card with a 3g instance, which has half the memory, could be charged more than once over.
    """
    milli = int(device.milli * part + 1e-9)
    most = memory_of(device, milli, None)
    return Portion(device.id, milli, min(memory or most, most) or None)


def together(device: Device, portions: Iterable[tuple[int, Portion]]) -> Portion:
    """The sum of the portions of each stage, and of those the peak."""
    stages: dict[int, list[Portion]] = {}
    for stage, one in portions:
        stages.setdefault(stage, []).append(one)
    milli = max(sum(one.milli for one in same) for same in stages.values())
    if all(one.memory_mib is None for same in stages.values() for one in same):
        memory = None
    else:
        memory = max(sum(_memory(device, one) for one in same) for same in stages.values())
    if milli > limits.DEVICE_MILLI or (memory or 0) > limits.AMOUNT:
        raise Malformed("devices", f"the amount taken of {device.id} is beyond any device")
    return Portion(device.id, milli, memory)


def remainder(device: Device, reserved: Portion, drawn: list[Portion]) -> Portion | None:
    milli = max(0, reserved.milli - sum(one.milli for one in drawn))
    memory = max(0, _memory(device, reserved) - sum(_memory(device, one) for one in drawn))
    return Portion(device.id, milli, memory if device.memory_mib else None) if milli or memory else None


def is_apart(device: Device, use: Use) -> bool:
    """Whether it leaves the memory that it does not name to others. HAMi's container with every core does not."""
    return use.apart or (use.slot and use.milli != device.milli)


def leaving_memory(device: Device, taken: Portion) -> Portion:
    """All of a device's milli would be all of its memory too, so one is left over."""
    if taken.milli == device.milli and _memory(device, taken) < (device.memory_mib or 0):
        return Portion(device.id, taken.milli - 1, taken.memory_mib)
    return taken


def _memory(device: Device, one: Portion) -> int:
    return memory_of(device, one.milli, None) if one.memory_mib is None else one.memory_mib
