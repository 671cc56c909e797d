"""Device plugins that publish counts and no device list: NVIDIA's, GKE's, AMD's and Intel's."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import combinations

from msgspec.structs import replace

from gpuledger.sources import mig
from gpuledger.sources.kubernetes.facts import Flaw, Malformed, Use, Value, device_id, doubt
from gpuledger.sources.kubernetes.formats import labellers
from gpuledger.sources.kubernetes.formats.labellers import Description
from gpuledger.sources.kubernetes.formats.resources import (
    NVIDIA,
    NVIDIA_DOMAIN,
    SHARED,
    is_counted,
    profile_of,
    vendor_of,
)
from gpuledger.sources.kubernetes.identities import card_of, fewest_replicas
from gpuledger.sources.kubernetes.objects import Node, Pod, Quantity
from gpuledger.sources.kubernetes.quantities import units
from ledger.core.model import limits

# More cards than this in one machine are likelier to be replicas or partitions that no label tells of.
MOST_CARDS = 16
# So many times the labelled count are likelier to be replicas than cards of a second model.
LIKELY_REPLICAS = 4
# With more resources than this that have nothing allocatable, only all or none of them are tried against the ledger.
MOST_IDLE = 6


class Pool(Value, frozen=True):
    """Like devices that one resource counts. Each is `part` of a card, and is offered `replicas` times.

    With a `doubt`, the number of devices is a guess.
    """

    resource: str
    devices: int
    replicas: int = 1
    unhealthy: int = 0
    model: str | None = None
    memory_mib: int | None = None
    part: float | None = None
    doubt: Flaw | None = None

    @property
    def cards(self) -> float:
        return self.devices * (self.part or 1)


def counted(resource: str) -> str | None:
    """The pool that a resource draws on, if it counts GPUs."""
    return resource if is_counted(resource) else None


def counts(requested: dict[str, int]) -> dict[str, int]:
    return {name: amount // 1000 for name, amount in requested.items() if amount >= 1000 and is_counted(name)}


def amounts_of(amounts: dict[str, Quantity]) -> Counter[str]:
    return +Counter({name: units(name, amount) for name, amount in sorted(amounts.items()) if is_counted(name)})


def offered(node: Node) -> dict[str, int]:
    """The capacity of each resource, less those that a plugin left behind.

    A resource that was renamed, or whose cards were cut anew, can stay in `capacity` with nothing allocatable. So does
    one whose devices are all unhealthy. Beside a live one of its vendor, it counts only if the labels vouch for it.
    """
    capacity, live = amounts_of(node.status.capacity), amounts_of(node.status.allocatable)
    return {
        resource: amount
        for resource, amount in capacity.items()
        if resource in live or _is_vouched_for(node.metadata.labels, resource, amount, live)
    }


def _is_vouched_for(labels: dict[str, str], resource: str, capacity: int, live: Counter[str]) -> bool:
    rivals = [other for other in live if vendor_of(other) == vendor_of(resource)]
    if not rivals:
        return True
    stem = resource.removesuffix(SHARED)
    if profile_of(resource):
        return labellers.number(labels, f"{stem}.count") > 0 and not {stem, stem + SHARED} & set(rivals)
    if vendor_of(resource) != NVIDIA_DOMAIN or not all(map(profile_of, rivals)):
        return False
    cut = math.ceil(_cards(_pools(labels, {name: live[name] for name in rivals})))
    whole = capacity // (labellers.number(labels, f"{stem}.replicas") or 1)
    return cut + whole <= labellers.number(labels, labellers.COUNT)


def pools(node: Node, capacity: dict[str, int], wanted: Collection[str]) -> list[Pool]:
    """Those of the `wanted` resources, whole cards first."""
    live = amounts_of(node.status.allocatable)
    found = _pools(node.metadata.labels, {name: amount for name, amount in capacity.items() if name in wanted})
    found.sort(key=lambda pool: (bool(profile_of(pool.resource)), pool.resource))
    return [
        replace(pool, unhealthy=max(0, capacity[pool.resource] - live[pool.resource]) // pool.replicas)
        for pool in found
    ]


def layouts(node: Node) -> tuple[tuple[Pool, ...], ...]:
    """The pools that the node has with each choice of the resources of which nothing is allocatable."""
    capacity, live = amounts_of(node.status.capacity), amounts_of(node.status.allocatable)
    idle, found = [name for name in capacity if name not in live], []
    if not idle or len(capacity) == 1:
        return ()
    for size in range(len(idle) + 1) if len(idle) <= MOST_IDLE else (0, len(idle)):
        for chosen in combinations(idle, size):
            amounts = {name: amount for name, amount in capacity.items() if name in live or name in chosen}
            with suppress(Malformed):  # The labels do not fit a leftover.
                found.append(tuple(pools(node, amounts, amounts)))
    return tuple(found)


def unexplained(node: Node, offered: Collection[str], found: list[Pool]) -> tuple[str, ...]:
    """The resources that are not `offered`, unless the pools that were `found` have every card of the count label."""
    nvidias = [pool for pool in found if vendor_of(pool.resource) == NVIDIA_DOMAIN]
    complete = 0 < labellers.number(node.metadata.labels, labellers.COUNT) <= math.ceil(_cards(nvidias))
    dropped = (name for name in amounts_of(node.status.capacity) if name not in offered)
    return tuple(
        name for name in dropped if not (complete and (profile_of(name) or name.removesuffix(SHARED) == NVIDIA))
    )


def _pools(labels: dict[str, str], capacity: dict[str, int]) -> list[Pool]:
    """Those that may be replicas of whole cards come last, and are held to the cards that the others have left."""
    found: list[Pool] = []
    for resource in sorted(capacity, key=lambda name: (not profile_of(name), name.endswith(SHARED), name)):
        others = [other for other in capacity if other != resource and vendor_of(other) == vendor_of(resource)]
        said, amount = labellers.describe(labels, resource, others), capacity[resource]
        before = [pool for pool in found if pool.resource in others]
        if others and len(before) == len(others) and vendor_of(resource) == NVIDIA_DOMAIN and not profile_of(resource):
            left = labellers.number(labels, labellers.COUNT) - math.ceil(_cards(before))
            if 0 < left < amount // said.replicas and all(_is_of_one_model(pool, resource) for pool in before):
                said = replace(said, count=left)
        devices, why = _devices(resource, amount, said)
        if devices > limits.DEVICES_PER_NODE:
            raise Malformed(resource, f"{devices} devices are more than {limits.DEVICES_PER_NODE}")
        why = why or _unsized(resource, said)
        unsure = doubt(resource, why) if why else None
        found.append(Pool(resource, devices, amount // devices, 0, said.model, said.memory_mib, said.part, unsure))
    return found


def _is_of_one_model(pool: Pool, resource: str) -> bool:
    """Resources of different names may be different models, of which the count label has only one."""
    return bool(profile_of(pool.resource)) or pool.resource + SHARED == resource


def _cards(found: list[Pool]) -> float:
    return round(sum(pool.cards for pool in found), 6)


def _devices(resource: str, capacity: int, said: Description) -> tuple[int, str | None]:
    """How many devices a capacity stands for, and why that is only a guess.

    The plugin and the labeller are configured apart, so the replicas may be mislabelled. The count is the driver's.
    """
    count, replicas = said.count, said.replicas
    divides = replicas > 1 and capacity % replicas == 0
    if count and capacity % count == 0:
        if capacity in (count, count * replicas):
            return count, None
        if not divides and (said.shared or said.exact or replicas > 1 or capacity > MOST_CARDS):
            return count, None
        devices = count if divides or capacity >= count * LIKELY_REPLICAS else capacity
    elif divides:
        devices = capacity // replicas
    elif replicas > 1:
        raise Malformed(f"{resource}.replicas", f"{replicas} does not divide the node's capacity of {capacity}")
    else:
        devices = 1 if said.shared else capacity
    guess = f"so its capacity of {capacity} is recorded as {devices} devices, which is a guess"
    if count:
        return devices, f"the node's labels count {count} devices of {replicas} replicas each, {guess}"
    unlikely = devices * (said.part or 1) > MOST_CARDS or (vendor_of(resource) == labellers.INTEL and devices > 1)
    if unlikely or (said.shared and not divides and capacity > 1):
        return devices, f"no label says how many cards the node has, {guess}"
    return devices, None


def _unsized(resource: str, said: Description) -> str | None:
    profile = profile_of(resource) or (said.model or "").partition("-MIG-")[2]
    if profile and said.part is None:
        return f"the MIG profile {profile!r} is not known, so each instance counts as a whole card"
    if profile.startswith("1g.24gb") and said.part == 1 / 7 and not mig.compute_slices(said.model):
        return "cards of several sizes have this profile and no label names the card, so it counts as a seventh"
    return None


def uses(pod: Pod) -> tuple[Use, ...]:
    """The devices that the kubelet reports. A replica may pass from an init container to the next container."""
    reported = {
        (group.name, resource.id): resource.health
        for status in (*pod.status.init_container_statuses, *pod.status.container_statuses)
        for group in status.allocated_resources_status
        if is_counted(group.name)
        for resource in group.resources
    }
    unhealthy = {card_of(id) for (_, id), health in reported.items() if health == "Unhealthy"}
    return named(pod.spec.node_name, reported, unhealthy)


def named(node: str, ids: Iterable[tuple[str, str]], unhealthy: Collection[str] = ()) -> tuple[Use, ...]:
    """The uses that a pod's distinct `ids` stand for. Each is a resource and a device plugin's id."""
    cuts: dict[tuple[str, str], list[int]] = {}
    for resource, id in ids:
        cuts.setdefault((card_of(id), resource), []).append(fewest_replicas(id))
    return tuple(
        Use(device_id(node, name), replicas=len(own), cut_into=max(own), healthy=name not in unhealthy, resource=pool)
        for (name, pool), own in sorted(cuts.items())
    )
