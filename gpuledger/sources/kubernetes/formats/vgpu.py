"""The per-container device list that HAMi and Volcano's vGPU plugin have in common."""

from collections.abc import Iterable

from gpuledger.sources.kubernetes.facts import Malformed, Use, device_id, natural


def container_uses(key: str, node: str, text: str) -> list[Use]:
    """Read `UUID,type,memory,corePercent:` for each device. A MIG slice, `UUID[...]`, counts on its GPU."""
    found = []
    for entry in filter(None, text.split(":")):
        fields = entry.split(",")
        if len(fields) not in (3, 4) or not fields[0]:
            raise Malformed(key, f"{entry!r} is not UUID,type,memory,cores")
        cores = natural(key, fields[3] or "0") if len(fields) == 4 else 0
        id = device_id(node, fields[0].partition("[")[0])
        found.append(Use(id, milli=cores * 10, memory_mib=natural(key, fields[2])))
    return found


def total(uses: Iterable[Use]) -> tuple[Use, ...]:
    """One use a device, for containers that run side by side."""
    return _merged(uses, side_by_side=True)


def peak(uses: Iterable[Use]) -> tuple[Use, ...]:
    """One use a device, for containers that run one after another."""
    return _merged(uses, side_by_side=False)


def _merged(uses: Iterable[Use], side_by_side: bool) -> tuple[Use, ...]:
    by_device: dict[str | None, list[Use]] = {}
    for use in uses:
        by_device.setdefault(use.id, []).append(use)

    def combine(amounts: Iterable[int]) -> int:
        return sum(amounts) if side_by_side else max(amounts)

    return tuple(
        Use(id, milli=combine(u.milli or 0 for u in same), memory_mib=combine(u.memory_mib or 0 for u in same))
        for id, same in by_device.items()
    )
