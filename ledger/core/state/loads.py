"""Sums over the live allocations. They are derived, never stored: putting an allocation into the state keeps them."""

from collections.abc import Iterable
from typing import TypeVar

from ledger.core.model.values import GPU_MEMORY, GPU_MILLI, GPU_MILLI_OF, Ask, Device, Share

K = TypeVar("K")


class DeviceLoad:
    """What is on one device. Contenders are not in `milli` and `memory_mib`."""

    __slots__ = ("contenders", "holders", "memory_mib", "milli")

    def __init__(self) -> None:
        self.milli = 0
        self.memory_mib = 0
        self.holders: dict[str, Share] = {}
        self.contenders: dict[str, Share] = {}

    def add(self, allocation: str, share: Share) -> None:
        self.holders[allocation] = share
        self.milli += share.milli
        self.memory_mib += share.memory_mib

    def remove(self, allocation: str) -> None:
        share = self.holders.pop(allocation)
        self.milli -= share.milli
        self.memory_mib -= share.memory_mib

    @property
    def occupied(self) -> bool:
        return bool(self.holders or self.contenders)

    def is_whole(self, device: Device) -> bool:
        return len(self.holders) == 1 and self.milli >= device.milli

    def has_room(self, device: Device, milli: int, memory_mib: int) -> bool:
        if self.milli + milli > device.milli or self.memory_mib + memory_mib > (device.memory_mib or 0):
            return False
        if not self.holders:
            return True
        if milli >= device.milli or len(self.holders) >= device.slots:
            return False
        return self.milli < device.milli or all(share.milli < device.milli for share in self.holders.values())


class NodeLoad:
    __slots__ = ("conflicted", "held", "used")

    def __init__(self) -> None:
        self.used: dict[str, int] = {}
        self.held: set[str] = set()
        self.conflicted = 0


class QueueLoad:
    __slots__ = ("devices", "summed_pending", "used")

    def __init__(self) -> None:
        self.devices = 0
        self.used: dict[str, int] = {}
        self.summed_pending: dict[str, int] = {}
        """Read it through `State.pending`."""


class Members:
    """An application's pending and held allocations. `active` ones are held and not releasing."""

    __slots__ = ("active", "held", "ids")

    def __init__(self) -> None:
        self.ids: set[str] = set()
        self.held = 0
        self.active = 0


def add_amounts(total: dict[K, int], amounts: dict[K, int], sign: int) -> None:
    """`amounts` has no zeros, and `total` is left with none."""
    for name, amount in amounts.items():
        amount = total.get(name, 0) + sign * amount
        if amount:
            total[name] = amount
        else:
            del total[name]


def memory_of(device: Device, milli: int, asked: int | None) -> int:
    """The memory that a share takes. A whole grant takes it all, and still needs what it asked for."""
    memory = device.memory_mib or 0
    if milli >= device.milli:
        return memory if asked is None or asked < memory else asked
    return memory * milli // device.milli if asked is None else asked


def share_of(device: Device, milli: int, asked_memory: int | None) -> Share:
    memory = memory_of(device, milli, asked_memory)
    if device.parent:
        return Share(device.id, device.model, milli, memory, device.parent)
    return Share(device.id, device.model, milli, memory)


def charge_of(resources: dict[str, int], shares: Iterable[Share]) -> dict[str, int]:
    """What a grant counts on its node and queue."""
    charge = {name: amount for name, amount in resources.items() if amount} if resources else {}
    for share in shares:
        if share.milli:
            charge[GPU_MILLI] = charge.get(GPU_MILLI, 0) + share.milli
            if share.model:
                name = GPU_MILLI_OF + share.model
                charge[name] = charge.get(name, 0) + share.milli
        if share.memory_mib:
            charge[GPU_MEMORY] = charge.get(GPU_MEMORY, 0) + share.memory_mib
    return charge


def demand_of(ask: Ask) -> dict[str, int]:
    """What an ask is known to need wherever it lands."""
    demand = {name: amount for name, amount in ask.resources.items() if amount} if ask.resources else {}
    if gpus := ask.gpus:
        if gpus.milli:
            demand[GPU_MILLI] = gpus.count * gpus.milli
        if gpus.memory_mib:
            demand[GPU_MEMORY] = gpus.count * gpus.memory_mib
    return demand


def milli_of(ask: Ask) -> int:
    return ask.gpus.count * ask.gpus.milli if ask.gpus else 0
