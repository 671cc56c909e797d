"""HAMi's node register and pod allocations."""

import re

from msgspec import Struct
from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import Flaw, Malformed, Register, Use, card, device_id, doubt, natural, parsed
from gpuledger.sources.kubernetes.formats import resources, vgpu
from gpuledger.sources.kubernetes.objects import Container, Metadata, Node, Pod
from gpuledger.sources.kubernetes.quantities import is_sidecar, requested_by, units
from ledger.core.model.values import Gpus

REGISTER = "hami.io/node-nvidia-register"
ALLOCATED = "hami.io/vgpu-devices-allocated"
MIG_ALLOCATED = "hami.io/vgpu-mig-allocations"
KEYS = vgpu.Keys(
    (resources.NVIDIA, "nvidia.com/vgpu"), "nvidia.com/gpumem", "nvidia.com/gpumem-percentage", "nvidia.com/gpucores"
)

# The same keys for other vendors' cards, and under the project's earlier name.
_unread = re.compile(r"(hami|4pd)\.io/(node-.*register.*|.+-allocated)").fullmatch


class _Registered(Struct):
    """HAMi leaves zero values out, so a device with no `health` is unhealthy."""

    id: str
    index: int = 0
    count: int = 0
    devmem: int = 0
    devcore: int = 0
    type: str = ""
    health: bool = False
    mode: str = ""


class _Instance(Struct, rename="camel"):
    container_index: int = 0
    device_index: int = 0
    profile: str = ""


def register(node: Node) -> Register:
    text = node.metadata.annotations.get(REGISTER, "").strip()
    if text.startswith("["):
        entries = parsed(REGISTER, text, list[_Registered])
    else:
        entries = [_comma_form(entry, position) for position, entry in enumerate(filter(None, text.split(":")))]
    if not entries:
        return Register(())
    cards = tuple(
        card(
            REGISTER,
            entry.health,
            vendor=resources.NVIDIA_DOMAIN,
            id=device_id(node.metadata.name, entry.id),
            index=entry.index,
            model=entry.type or None,
            memory_mib=entry.devmem or None,
            milli=entry.devcore * 10 or 1000,
            slots=entry.count or 1,
        )
        for entry in entries
    )
    own = _own_resources(node, entries)
    live = any(units(name, node.status.allocatable.get(name, 0)) for name in own)
    return Register(
        cards, own, live, down=not live and any(name in node.status.capacity for name in own or KEYS.counts)
    )


def _own_resources(node: Node, entries: list[_Registered]) -> tuple[str, ...]:
    """The plugin offers each slot of each card, under any name. With fewer, another plugin has taken that name."""
    slots = sum(1 if entry.mode == "mig" else entry.count for entry in entries) or 1
    found = []
    for name, amount in node.status.capacity.items():
        if resources.is_unknown_gpu(name):
            fits = units(name, amount) == slots
        else:
            whole = resources.vendor_of(name) == resources.NVIDIA_DOMAIN and not resources.profile_of(name)
            fits = whole and resources.is_counted(name) and units(name, amount) >= slots
        found += [name] * fits
    return tuple(found)


def _comma_form(entry: str, position: int) -> _Registered:
    fields = entry.split(",")
    if len(fields) not in (7, 9) or fields[6] not in ("true", "false"):
        raise Malformed(REGISTER, f"{entry!r} is not id,count,devmem,devcore,type,numa,health[,index,mode]")
    count, memory, cores = (natural(REGISTER, field) for field in fields[1:4])
    index = natural(REGISTER, fields[7]) if len(fields) == 9 else position
    return _Registered(fields[0], index, count, memory, cores, fields[4], fields[6] == "true", "".join(fields[8:]))


def uses(pod: Pod) -> tuple[Use, ...]:
    """App containers and sidecars run side by side. An init container runs alone, or beside earlier sidecars."""
    text = pod.metadata.annotations.get(ALLOCATED)
    if not text:
        return ()
    segments = _segments(pod, text)
    inits = pod.spec.init_containers if _has_inits(pod, segments) else []
    lasting: list[Use] = []
    passing: list[Use] = []
    for position, segment in enumerate(segments):
        if position >= len(inits) or is_sidecar(inits[position]):
            lasting += segment
        elif segment:
            stage = position + 1 if pod.status.phase == "Pending" else None
            passing += [replace(use, stage=stage) for use in (*lasting, *segment)]
    return (*lasting, *passing)


def _has_inits(pod: Pod, segments: list[list[Use]]) -> bool:
    """Older releases left init containers out, and some added empty segments, so the length alone does not tell."""
    spec = pod.spec
    if len(segments) <= len(spec.containers):
        return False
    if any(map(_asks, spec.init_containers)) or not any(map(_asks, spec.containers)):
        return True
    return not any(segments[: len(spec.init_containers)])


def _asks(container: Container) -> bool:
    return any(amount and resources.looks_like_gpu(name) for name, amount in requested_by(container).items())


def _segments(pod: Pod, text: str) -> list[list[Use]]:
    instances = parsed(MIG_ALLOCATED, pod.metadata.annotations.get(MIG_ALLOCATED) or "[]", list[_Instance])
    profiles = {(one.container_index, one.device_index): one.profile or None for one in instances}
    return [
        [
            replace(use, profile=profiles.get((container, device)))
            for device, use in enumerate(vgpu.container_uses(ALLOCATED, pod.spec.node_name, part))
        ]
        for container, part in enumerate(text.removesuffix(";").split(";"))
    ]


def wanted(pod: Pod, requested: dict[str, int]) -> Gpus | None:
    """A pod that names only a count may be any plugin's."""
    return vgpu.wanted(pod, KEYS) if any(map(requested.get, (KEYS.memory, KEYS.percent, KEYS.cores))) else None


def doubts(meta: Metadata) -> list[Flaw]:
    return [
        doubt(key, "HAMi's annotation for these devices is not read, so their number and shares may be wrong")
        for key, text in meta.annotations.items()
        if key not in (REGISTER, ALLOCATED) and _unread(key) and text.strip(";:,0")
    ]
