"""DRA claims: those that hold GPUs, and beside them those that still ask for some."""

from collections.abc import Callable

from msgspec import Raw, field

from gpuledger.sources.kubernetes.facts import Workload
from gpuledger.sources.kubernetes.formats import dra
from gpuledger.sources.kubernetes.objects import Object, Part
from gpuledger.sources.kubernetes.store import Store, by_path, by_uid

CLASSES = ("gpu.nvidia.com", "mig.nvidia.com", "vfio.gpu.nvidia.com", "gpu.amd.com")
"""The device classes that the drivers install."""


class _Devices(Part):
    device_class_name: str = ""
    count: int = 1
    admin_access: bool = False


class _Request(Part):
    exactly: _Devices | None = None
    first_available: list[_Devices] = []


class _Requests(Part):
    requests: list[_Request] = []


class _Spec(Part):
    devices: _Requests = field(default_factory=_Requests)


class _Status(Part):
    allocation: Part | None = None


class _Claim(Object):
    spec: _Spec = field(default_factory=_Spec)
    status: _Status = field(default_factory=_Status)


def _wanted(claim: _Claim) -> int | None:
    """Of several alternatives, the first counts."""
    if claim.status.allocation is not None:
        return None
    asked = (one.exactly or next(iter(one.first_available), None) for one in claim.spec.devices.requests)
    gpus = (one for one in asked if one and one.device_class_name in CLASSES and not one.admin_access)
    return sum(max(1, one.count) for one in gpus) or None


class ClaimStore(Store[Workload]):
    """`unallocated` has, by `namespace/name`, how many GPUs a claim asks for."""

    def __init__(
        self,
        on_change: Callable[[str, Workload | None, Workload | None, bool], None],
        on_request: Callable[[str, int | None, int | None, bool], None],
    ) -> None:
        super().__init__(dra.ResourceClaim, by_uid, dra.read_claim, on_change)
        self.unallocated = Store[int](_Claim, by_path, _wanted, on_request)

    def begin_list(self) -> None:
        super().begin_list()
        self.unallocated.begin_list()

    def listed(self, item: Raw) -> None:
        super().listed(item)
        self.unallocated.listed(item)

    def end_list(self) -> None:
        super().end_list()
        self.unallocated.end_list()

    def changed(self, item: Raw, deleted: bool) -> None:
        super().changed(item, deleted)
        self.unallocated.changed(item, deleted)
