"""What HAMi and Volcano's vGPU plugin have in common: the device list of a container, and how one asks."""

from gpuledger.sources.kubernetes.facts import Malformed, Use, Value, checked, device_id, natural
from gpuledger.sources.kubernetes.objects import Pod
from gpuledger.sources.kubernetes.quantities import requested_by
from ledger.core.model.values import Gpus


class Keys(Value, frozen=True):
    """The resources by which a container asks. The amounts are of each card."""

    counts: tuple[str, ...]
    memory: str
    percent: str
    cores: str


def container_uses(key: str, node: str, text: str) -> list[Use]:
    """Read `UUID,type,memory,corePercent:` for each device. `UUID[...]` is a MIG instance, and no UUID is no device."""
    found = []
    for entry in filter(None, text.split(":")):
        fields = entry.split(",")
        if len(fields) not in (3, 4):
            raise Malformed(key, f"{entry!r} is not UUID,type,memory,cores")
        memory, cores = natural(key, fields[2]), natural(key, fields[3] or "0") if len(fields) == 4 else 0
        name, _, position = fields[0].removesuffix("]").partition("[")
        if name:
            found.append(Use(device_id(node, name), None, cores * 10, memory, position=position or None, slot=True))
        elif memory or cores:
            raise Malformed(key, f"{entry!r} takes an amount of no device")
    return found


def wanted(pod: Pod, keys: Keys) -> Gpus | None:
    """What the containers ask for, evened out over their cards. One that names no memory gets all of a card's."""
    count = milli = memory = 0
    by_amount = True
    for container in pod.spec.containers:
        asked = {name: amount // 1000 for name, amount in requested_by(container).items()}
        amounts = [asked.get(name, 0) for name in (keys.memory, keys.percent, keys.cores)]
        cards = sum(asked.get(name, 0) for name in keys.counts) or int(any(amounts))
        own, percent, cores = amounts
        percent = percent or (0 if own else 100)
        count, memory = count + cards, memory + cards * own
        milli += cards * min(100, max(cores, percent)) * 10
        by_amount = by_amount and not (cards and percent)
    if not count:
        return None
    each = {"milli": milli // count, "memory_mib": memory // count if by_amount else None}
    return checked(keys.memory, {"count": count} | each, Gpus)
