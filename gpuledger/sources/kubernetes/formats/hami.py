"""HAMi's node register and pod allocations."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import Card, Malformed, Use, card, device_id, natural, parsed
from gpuledger.sources.kubernetes.formats import vgpu
from gpuledger.sources.kubernetes.objects import Node, Pod
from gpuledger.sources.kubernetes.quantities import is_sidecar
from ledger.core.model.values import Natural

REGISTER = "hami.io/node-nvidia-register"
ALLOCATED = "hami.io/vgpu-devices-allocated"
MIG_ALLOCATED = "hami.io/vgpu-mig-allocations"

# A MIG placement counts memory slices, of which no GPU has more than eight.
MILLI_PER_SLICE = 125


class _Registered(Struct):
    """HAMi leaves zero values out, so a device with no `health` is unhealthy."""

    id: str
    index: int = 0
    count: int = 0
    devmem: int = 0
    devcore: int = 0
    type: str = ""
    health: bool = False


class _Placement(Struct):
    size: Natural


class _Slice(Struct, rename={"gpu": "gpuUUID"}):
    gpu: str
    placement: _Placement


def cards(node: Node) -> list[Card]:
    text = node.metadata.annotations.get(REGISTER, "").strip()
    if text.startswith("["):
        entries = parsed(REGISTER, text, list[_Registered])
    else:
        entries = [_comma_form(entry, position) for position, entry in enumerate(filter(None, text.split(":")))]
    return [
        card(
            REGISTER,
            entry.health,
            id=device_id(node.metadata.name, entry.id),
            index=entry.index,
            model=entry.type or None,
            memory_mib=entry.devmem or None,
            milli=entry.devcore * 10 or 1000,
            slots=entry.count or 1,
        )
        for entry in entries
    ]


def _comma_form(entry: str, position: int) -> _Registered:
    fields = entry.split(",")
    if len(fields) not in (7, 9) or fields[6] not in ("true", "false"):
        raise Malformed(REGISTER, f"{entry!r} is not id,count,devmem,devcore,type,numa,health[,index,mode]")
    count, memory, cores = (natural(REGISTER, field) for field in fields[1:4])
    index = natural(REGISTER, fields[7]) if len(fields) == 9 else position
    return _Registered(fields[0], index, count, memory, cores, fields[4], fields[6] == "true")


def uses(pod: Pod) -> tuple[Use, ...]:
    """What the app containers and sidecars use together; until they start, the init containers' peak if greater."""
    text = pod.metadata.annotations.get(ALLOCATED)
    if not text:
        return ()
    segments = [vgpu.container_uses(ALLOCATED, pod.spec.node_name, part) for part in text.removesuffix(";").split(";")]
    # A list no longer than the app containers was written without the init containers.
    inits = pod.spec.init_containers if len(segments) > len(pod.spec.containers) else []
    passing = {position for position, container in enumerate(inits) if not is_sidecar(container)}
    found = vgpu.total(use for position, part in enumerate(segments) if position not in passing for use in part)
    if pod.status.phase == "Pending" or not found:
        early = [use for position, part in enumerate(segments) if position in passing for use in vgpu.total(part)]
        found = vgpu.peak([*found, *early])
    return _with_slices(pod, found)


def _with_slices(pod: Pod, found: tuple[Use, ...]) -> tuple[Use, ...]:
    slices: Counter[str | None] = Counter()
    for entry in parsed(MIG_ALLOCATED, pod.metadata.annotations.get(MIG_ALLOCATED) or "[]", list[_Slice]):
        slices[device_id(pod.spec.node_name, entry.gpu)] += entry.placement.size
    return tuple(replace(use, milli=slices[use.id] * MILLI_PER_SLICE) if use.id in slices else use for use in found)
