"""A node's devices, from whichever source lists or counts them, and what a workload takes of them."""

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import Card, Flaw, Malformed, Use, Value, Workload, device_id
from gpuledger.sources.kubernetes.formats import dra, plain
from gpuledger.sources.kubernetes.nodes import Machine
from ledger.core.model import limits
from ledger.core.model.values import Device, Gpus, Portion
from ledger.core.state.state import State

UNHEALTHY = "Kubernetes reports it unhealthy"


class Offer(Value, frozen=True):
    """The devices behind a counted resource, each of which stands for `replicas` of it."""

    devices: tuple[Device, ...]
    replicas: int


class Inventory(Value, frozen=True):
    """A node is `counted` if only the plain device plugin tells of its devices."""

    node: str
    cards: tuple[Card, ...]
    offers: dict[str, Offer]
    counted: bool = False
    block_mib: int | None = 1
    doubts: tuple[Flaw, ...] = ()

    @property
    def sliced(self) -> bool:
        return self.counted and any(offer.replicas > 1 for offer in self.offers.values())

    def overrules(self, workload: Workload) -> bool:
        """The plain plugin hands out whole replicas, whatever annotation the pod has from another scheduler."""
        return self.counted and bool(workload.counts and workload.uses) and not workload.uses[0].replicas

    def assumes(self, workload: Workload) -> bool:
        """Whether its `portions` are on made-up devices, so that their size is known and their place is not."""
        made_up = {card.device.id for card in self.cards if card.made_up}
        return any(portion.device in made_up for portion in self.portions(workload) or ())

    def gpus(self, workload: Workload) -> Gpus:
        """What a workload asks for, on this node. Replicas are put on as few devices as can hold them."""
        if workload.share:
            return workload.share
        count, milli, models = 0, 0, set[str | None]()
        for resource, wanted in workload.counts.items():
            offer = self.offers.get(resource)
            if offer is None or wanted > len(offer.devices) * offer.replicas:
                raise Malformed(resource, f"node {self.node} does not offer {wanted}")
            count += -(-wanted // offer.replicas)
            milli += wanted * (1000 // offer.replicas)
            models |= {device.model for device in offer.devices}
        if not count:
            raise Malformed("resources", "no GPU is asked for")
        mixed = any(card.device.model not in models for card in self.cards)
        return Gpus(count, milli // count, models=tuple(sorted(filter(None, models))) or None if mixed else None)

    def portions(self, workload: Workload) -> tuple[Portion, ...] | None:
        """What a workload is known to take of which devices. None while the kubelet has not named them all."""
        named = sum(use.replicas for use in workload.uses)
        if not workload.uses or self.overrules(workload) or 0 < named < sum(workload.counts.values()):
            return None
        found: dict[str, Portion] = {}
        for use in workload.uses:
            device = self._find(use)
            if device is None:
                if named:
                    return None
                raise Malformed("devices", f"node {self.node} has no device {use.id or use.index}")
            portion = self._portion(device, use)
            if earlier := found.get(device.id):
                memory = (earlier.memory_mib or 0) + (portion.memory_mib or 0)
                portion = Portion(device.id, earlier.milli + portion.milli, memory or None)
            if portion.milli > limits.DEVICE_MILLI or (portion.memory_mib or 0) > limits.AMOUNT:
                raise Malformed("devices", f"the amount taken of {device.id} is beyond any device")
            found[device.id] = portion
        return tuple(found[id] for id in sorted(found))

    def _find(self, use: Use) -> Device | None:
        by_name = (card.device for card in self.cards if use.id and use.id in (card.device.id, card.alias))
        by_index = (card.device for card in self.cards if use.index is not None and card.device.index == use.index)
        return next(by_name, None) or next(by_index, None)

    def _portion(self, device: Device, use: Use) -> Portion:
        if use.replicas:
            replicas = next((offer.replicas for offer in self.offers.values() if device in offer.devices), 1)
            return Portion(device.id, use.replicas * (1000 // replicas))
        memory = use.memory_mib if device.memory_mib else None
        if memory and use.in_blocks:
            if self.block_mib is None:
                raise Malformed("devices", f"the size of node {self.node}'s blocks of memory cannot be read")
            memory *= self.block_mib
        if memory is None and use.memory_percent is not None and device.memory_mib:
            memory = device.memory_mib * use.memory_percent // 100
        if use.milli is not None:
            return Portion(device.id, use.milli, memory)
        if memory is not None and device.memory_mib:
            return Portion(device.id, device.milli * memory // device.memory_mib, memory)
        if use.memory_percent is not None:
            return Portion(device.id, device.milli * use.memory_percent // 100)
        return Portion(device.id, device.milli if use.memory_mib is None else 0)


def inventory_of(cluster_cache: ClusterCache, state: State, name: str) -> Inventory:
    """Where the node is gone, or its own list cannot be read, what the ledger has stands."""
    machine, listing = cluster_cache.nodes.items.get(name), cluster_cache.listings.items.get(name)
    cards = dra.cards(cluster_cache.slices.items[key] for key in cluster_cache.slices_of.get(name, ()))
    if machine is None or (not cards and (machine.flaws or (listing and listing.flaws))):
        cards = _declared(state, name)
    else:
        cards = cards or list(machine.cards or (listing.cards if listing else ()))
        if not cards and machine.pools:
            return _counted(cluster_cache, state, machine)
        cards = cards or _marked(state, name)
    cards = _distinct(cards)[: limits.DEVICES_PER_NODE]
    if machine is None:
        return Inventory(name, tuple(cards), {})
    return Inventory(name, tuple(cards), _offers(cards, machine.offered), block_mib=machine.block_mib)


def _declared(state: State, name: str) -> list[Card]:
    records = [state.devices[id] for id in state.nodes[name].devices] if name in state.nodes else []
    return [Card(record.spec, record.healthy) for record in records if record.present]


def _marked(state: State, name: str) -> list[Card]:
    """A node lists nothing while its driver restarts. A device that left the ledger then would come back healthy."""
    cards = _declared(state, name)
    marked = [card.device for card in cards if not card.healthy and state.devices[card.device.id].reason != UNHEALTHY]
    kept = {id for device in marked for id in (device.id, device.parent)}
    return [card for card in cards if card.device.id in kept]


def _offers(cards: list[Card], offered: dict[str, int]) -> dict[str, Offer]:
    """On a node that lists its devices, a counted resource is spread evenly over those of its kind."""
    parents = {card.device.parent for card in cards}
    usable = [card.device for card in cards if card.device.id not in parents]
    offers = {}
    for resource, capacity in offered.items():
        profile = resource.removeprefix(plain.MIG) if resource.startswith(plain.MIG) else ""
        if devices := tuple(device for device in usable if (device.model or "").endswith(profile)):
            offers[resource] = Offer(devices, max(1, capacity // len(devices)))
    return offers


def _counted(cluster_cache: ClusterCache, state: State, machine: Machine) -> Inventory:
    """Devices get made-up ids, each of which gives way to a real one once the kubelet has named it."""
    pods = (cluster_cache.pods.items[id] for id in sorted(cluster_cache.on_node.get(machine.name, ())))
    reports = [(pod, use) for pod in pods if not pod.ended for use in pod.uses if use.replicas]
    learned = {(card.device.index, card.device.model): card.device.id for card in _declared(state, machine.name)}
    cards: list[Card] = []
    offers = {}
    for pool in sorted(machine.pools, key=lambda pool: pool.resource.startswith(plain.MIG)):
        indexes = range(len(cards), min(len(cards) + pool.devices, limits.DEVICES_PER_NODE))
        made_up = [device_id(machine.name, _stem(pool) + str(index)) for index in indexes]
        ids = [learned.get((index, pool.model), id) for index, id in zip(indexes, made_up, strict=True)]
        own = [(pod, use) for pod, use in reports if list(pod.counts) == [pool.resource]]
        _learn(state, ids, set(made_up), own)
        devices = tuple(Device(id, i, pool.model, pool.memory_mib) for i, id in zip(indexes, ids, strict=True))
        unhealthy = _unhealthy(state, ids, pool.unhealthy, [use for _, use in own])
        cards += [Card(device, device.id not in unhealthy, made_up=device.id in made_up) for device in devices]
        offers[pool.resource] = Offer(devices, pool.replicas)
    return Inventory(machine.name, tuple(_distinct(cards)), offers, counted=True)


def _stem(pool: plain.Pool) -> str:
    return f"mig-{pool.resource.removeprefix(plain.MIG)}-" if pool.resource.startswith(plain.MIG) else "gpu"


def _learn(state: State, ids: list[str], made_up: set[str], reports: list[tuple[Workload, Use]]) -> None:
    """Put each newly named device in the place of a made-up one: the pod's own guess, or else a free one."""
    named = {use.id for _, use in reports}
    for pod, use in reports:
        if use.id is None or use.id in ids:
            continue
        ranked = []
        for position, id in enumerate(ids):
            holders = state.device_loads[id].holders if id in state.device_loads else {}
            if id not in named:
                ranked.append((id not in made_up, pod.id not in holders, bool(holders), position))
        if ranked:
            ids[min(ranked)[-1]] = use.id


def _unhealthy(state: State, ids: list[str], count: int, reports: list[Use]) -> set[str | None]:
    """A node says only how many devices are unhealthy. Blame those already blamed, then free ones, last first."""
    found = {use.id for use in reports if not use.healthy}
    if count <= len(found):
        return found
    cleared = {use.id for use in reports}

    def innocence(id: str) -> tuple[bool, bool]:
        known = state.devices.get(id)
        return known is None or known.healthy, known is not None and state.device_loads[id].occupied

    suspects = sorted((id for id in reversed(ids) if id not in cleared), key=innocence)
    return found | set(suspects[: count - len(found)])


def _distinct(cards: list[Card]) -> list[Card]:
    return list({card.device.id: card for card in cards}.values())
