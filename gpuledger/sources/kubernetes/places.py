"""Which of the ledger's real devices is in the place of each that a node only counts. No I/O."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import device_id
from gpuledger.sources.kubernetes.formats.resources import SHARED, profile_of
from gpuledger.sources.kubernetes.identities import is_made_up
from ledger.core.model.values import Device
from ledger.core.state.state import State


def made_up_id(node: str, resource: str, index: int | None) -> str:
    profile = profile_of(resource)
    return device_id(node, f"mig-{profile}-{index}" if profile else f"gpu{index}")


def recalled(
    pools: Mapping[str, Sequence[Device]], state: State, node: str, held_as: Mapping[str, Collection[str]]
) -> dict[str, list[Device]]:
    """The made-up devices of each resource, each with the real `id` and `parent` that the ledger has in its place.

    Indexes shift when a resource comes or goes, so a device that is known to be one resource's stays with it. `held_as`
    has the resources of the pods on a device. An absent device counts too: a node may list nothing while its kubelet
    restarts, and its pods run on.
    """
    free = {device.index: (resource, device) for resource, devices in pools.items() for device in devices}
    first = min((index or 0 for index in free), default=0)
    records = [state.devices[id] for id in state.nodes[node].devices] if node in state.nodes else []
    real = [one for one in records if not one.instances and not is_made_up(one.spec, node)]
    real = [one for one in real if one.spec.index is not None and one.spec.index >= first]
    homes = {one.spec.id: _homes(one.spec, pools, held_as.get(one.spec.id, ())) for one in real}
    placed: dict[int | None, Device] = {}

    def place(known: Device, indexes: Iterable[int | None], resources: Collection[str]) -> bool:
        for index in indexes:
            if index in free and free[index][0] in resources and _alike(known, free[index][1]):
                placed[index] = replace(free.pop(index)[1], id=known.id, parent=known.parent)
                return True
        return False

    told = [one.spec for one in real if one.present and homes[one.spec.id]]
    for known in [known for known in told if not place(known, [known.index], homes[known.id])]:
        place(known, list(free), homes[known.id])
    models = {resource: known.model for known in told for resource in homes[known.id]}
    for record in sorted(real, key=lambda record: not record.present):
        if (known := record.spec) not in told:
            akin = [resource for resource in pools if models.get(resource, known.model) == known.model]
            place(known, [known.index], homes[known.id] or akin)
    return {resource: [placed.get(one.index, one) for one in devices] for resource, devices in pools.items()}


def _homes(known: Device, pools: Mapping[str, Sequence[Device]], held_as: Collection[str]) -> list[str]:
    """The resources that a device may be of, by its pods or else by its model. Empty where neither tells."""
    stems = {resource: resource.removesuffix(SHARED) for resource in pools}
    asked = {resource.removesuffix(SHARED) for resource in held_as}
    return [resource for resource in pools if stems[resource] in asked] or [
        resource
        for resource, devices in pools.items()
        if known.model and known.model in (stems[resource].partition("/")[2], *(one.model for one in devices[:1]))
    ]


def _alike(known: Device, seen: Device) -> bool:
    """Labels come late and get reworded, so another model is the same device. Another MIG profile is not."""
    if known.id.startswith("GPU-") and _profile(seen.model or ""):
        return False
    return known.model is None or seen.model is None or _profile(known.model) == _profile(seen.model)


def _profile(model: str) -> str | None:
    return model.rpartition("MIG-")[2] if "MIG-" in model else None
