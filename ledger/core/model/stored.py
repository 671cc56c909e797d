"""The parts of events, as the log stores them.

They are kept apart from the types of requests and answers, which may gain fields and change their limits. These never
change: a new stored field takes a new class here, and a new `version` of each event that holds it. The bounds are only
those without which a log could not be applied or indexed.
"""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from ledger.core.model.values import Ask, Device, Gpus, Share, reject_derived

_Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9._:-]*\Z", max_length=253)]
_QueuePath = Annotated[str, Meta(pattern=r"^root(\.[A-Za-z0-9][A-Za-z0-9_:-]{0,252}){0,15}\Z")]
_Text = Annotated[str, Meta(pattern=r"^[^\x00]*\Z")]
_Amount = Annotated[int, Meta(ge=0, le=2**53 - 1)]
_Count = Annotated[int, Meta(ge=1, le=2**31 - 1)]


class StoredDevice(Struct, frozen=True, gc=False):
    id: _Id
    index: Annotated[int, Meta(ge=0, le=2**31 - 1)] | None = None
    model: _Text | None = None
    memory_mib: _Amount | None = None
    milli: _Count = 1000
    slots: _Count = 1000
    parent: _Id | None = None

    @classmethod
    def of(cls, device: Device) -> Self:
        return cls(device.id, device.index, device.model, device.memory_mib, device.milli, device.slots, device.parent)

    def load(self) -> Device:
        return Device(self.id, self.index, self.model, self.memory_mib, self.milli, self.slots, self.parent)


class StoredDeviceV2(StoredDevice, frozen=True):
    part: Annotated[float, Meta(gt=0, le=1)] | None = None

    @classmethod
    def of(cls, device: Device) -> Self:
        return replace(super().of(device), part=device.part)

    def load(self) -> Device:
        return replace(super().load(), part=self.part)


class StoredGpus(Struct, frozen=True, gc=False):
    count: _Count = 1
    milli: Annotated[int, Meta(ge=0, le=1000)] = 1000
    memory_mib: _Amount | None = None
    models: tuple[_Text, ...] | None = None

    @classmethod
    def of(cls, gpus: Gpus) -> Self:
        return cls(gpus.count, gpus.milli, gpus.memory_mib, gpus.models)

    def load(self) -> Gpus:
        return Gpus(self.count, self.milli, self.memory_mib, self.models)


class StoredAsk(Struct, frozen=True, gc=False):
    name: _Text | None = None
    queue: _QueuePath = "root"
    application: _Id | None = None
    labels: dict[_Text, _Text] = {}
    node_selector: dict[_Text, _Text] = {}
    resources: dict[_Text, _Amount] = {}
    gpus: StoredGpus | None = None

    def __post_init__(self) -> None:
        if self.resources:
            reject_derived(self.resources)

    @classmethod
    def of(cls, ask: Ask) -> Self:
        gpus = StoredGpus.of(ask.gpus) if ask.gpus else None
        return cls(ask.name, ask.queue, ask.application, ask.labels, ask.node_selector, ask.resources, gpus)

    def load(self) -> Ask:
        gpus = self.gpus.load() if self.gpus else None
        return Ask(self.name, self.queue, self.application, self.labels, self.node_selector, self.resources, gpus)


class AskWithoutNul(StoredAsk, frozen=True):
    """For decoding JSON that is known to have no NUL, which is all that `_Text` forbids."""

    name: str | None = None
    labels: dict[str, str] = {}
    node_selector: dict[str, str] = {}
    resources: dict[str, _Amount] = {}


class StoredShare(Struct, frozen=True, gc=False):
    device: str
    model: str | None
    milli: int
    memory_mib: int
    parent: str | UnsetType = UNSET


def store_shares(shares: Iterable[Share]) -> tuple[StoredShare, ...]:
    return tuple([StoredShare(one.device, one.model, one.milli, one.memory_mib, one.parent) for one in shares])


def load_shares(shares: Iterable[StoredShare]) -> tuple[Share, ...]:
    return tuple([Share(one.device, one.model, one.milli, one.memory_mib, one.parent) for one in shares])


class Charge(Struct, frozen=True, gc=False):
    """A line of a closed statement, or one of its adjustments to an earlier `month`."""

    month: str
    queue: str
    model: str | None
    physical_gpu_seconds: float
    amount: str
    assumed_seconds: float
    conflicted_seconds: float
