"""A node's devices, from whichever sources list or count them, and what a workload takes of them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gpuledger.sources.kubernetes import identities, idle_pools, listed, portions
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.counted import UNHEALTHY, counted_devices, is_marked
from gpuledger.sources.kubernetes.facts import Card, Flaw, Malformed, Offer, Use, Value, Workload, doubt
from gpuledger.sources.kubernetes.formats import dra
from gpuledger.sources.kubernetes.formats.resources import NVIDIA, NVIDIA_DOMAIN, vendor_of
from gpuledger.sources.kubernetes.gpu_groups import GroupCard, cards_of_groups
from gpuledger.sources.kubernetes.nodes import Machine
from ledger.core.model import limits
from ledger.core.model.values import Device, Gpus, Portion
from ledger.core.state.state import State

__all__ = ["UNHEALTHY", "Inventory", "inventory_of"]


class Inventory(Value, frozen=True):
    """A node is `counted` if only plain device plugins tell of its devices.

    `ways` are the entries that DRA lists within its cards. `drawn` is what pods have taken out of each reservation.
    `doubts` say what looks like a GPU on it and is not understood.
    """

    node: str
    cards: tuple[Card, ...]
    offers: dict[str, Offer]
    counted: bool = False
    block_mib: int | None = 1
    doubts: tuple[Flaw, ...] = ()
    ways: tuple[Card, ...] = ()
    groups: dict[str, GroupCard] = {}
    drawn: dict[str, list[Use]] = {}

    @property
    def sliced(self) -> bool:
        """Whether a guess must go by the offers: the ledger knows neither replicas nor which resource has a device."""
        return self.counted and (len(self.offers) > 1 or any(offer.replicas > 1 for offer in self.offers.values()))

    def overrules(self, workload: Workload) -> bool:
        """The plain plugin hands out whole replicas, whatever annotation the pod has from another scheduler."""
        return self.counted and bool(workload.counts and workload.uses) and not workload.uses[0].replicas

    def assumes(self, workload: Workload) -> bool:
        """Whether the size of its `portions` is known and their place is not."""
        if not self.portions(workload):
            return False
        ids = {card.device.id for card in self.cards}
        return any(
            not self.groups[use.group].named if use.group else self.counted and use.id not in ids
            for use in workload.uses
        )

    def gpus(self, workload: Workload) -> Gpus:
        """What a workload asks for, on this node. Replicas are put on as few devices as can hold them."""
        if workload.share:
            return workload.share
        if workload.wanted and not (workload.counts and self.counted):
            return self._within_reach(workload.wanted)
        if workload.uses and not (workload.counts and self.counted) and self.portions(workload) == ():
            return Gpus(milli=0)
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

    def _within_reach(self, wanted: Gpus) -> Gpus:
        """Containers that ask for a card each may share one."""
        usable = _usable(self.cards)
        if not usable:
            raise Malformed("devices", f"node {self.node} has no GPUs")
        if not wanted.milli and not any(device.memory_mib for device in usable):
            raise Malformed("devices", f"its share is an amount of memory, and that of {self.node}'s GPUs is not known")
        count = min(wanted.count, len(usable))
        memory = wanted.memory_mib and min(limits.AMOUNT, wanted.memory_mib * wanted.count // count)
        return Gpus(count, min(1000, wanted.milli * wanted.count // count), memory)

    def portions(self, workload: Workload) -> tuple[Portion, ...] | None:
        """What a workload is known to take of which devices. None until the kubelet's ids tell all of it."""
        named = sum(use.replicas for use in workload.uses)
        if not workload.uses or self.overrules(workload) or 0 < named < sum(workload.counts.values()):
            return None
        taken: dict[Device, list[tuple[int, Portion]]] = {}
        for use in workload.uses:
            if use.stage is None:
                continue
            if (found := self._take(use, workload.counts)) is None:
                if named:
                    return None
                raise Malformed("devices", f"node {self.node} has no device {use.id or use.group or use.index}")
            taken.setdefault(found[0], []).append((use.stage, found[1]))
        return tuple(sorted(self._totals(workload, taken), key=lambda portion: portion.device))

    def _totals(self, workload: Workload, taken: dict[Device, list[tuple[int, Portion]]]) -> Iterator[Portion]:
        drawn = list(filter(None, (self._take(use, {}) for use in self.drawn.get(workload.id, ()))))
        for device, stages in taken.items():
            total: Portion | None = portions.together(device, stages)
            if total and (own := [portion for on, portion in drawn if on == device]):
                total = portions.remainder(device, total, own)
            if total:
                apart = drawn or any(portions.is_apart(device, use) for use in workload.uses)
                yield portions.leaving_memory(device, total) if apart else total

    def _take(self, use: Use, counts: dict[str, int]) -> tuple[Device, Portion] | None:
        if use.group:
            use = replace(use, id=self.groups[use.group].device if use.group in self.groups else None)
        way = listed.find(self.ways, use)
        card = listed.find(self.cards, Use(way.within) if way else use)
        if card is None:
            return None
        device = card.device
        if way and way.device.part:
            return device, portions.instance(device, way.device.part, way.device.memory_mib)
        if use.replicas:
            own_first = sorted(self.offers.items(), key=lambda item: (item[0] not in counts, item[0] != use.resource))
            replicas = next((offer.replicas for _, offer in own_first if device in offer.devices), 1)
            if use.cut_into > replicas or identities.is_unsized(device):
                return None
            # A pod keeps what it was given, however the card is shared now.
            return device, Portion(device.id, use.replicas * (1000 // replicas) if use.cut_into else 1000)
        return device, portions.portion(device, use, self.block_mib)


def inventory_of(cluster_cache: ClusterCache, state: State, name: str) -> Inventory:
    """Where the node is gone, or its own list cannot be read, what the ledger has stands."""
    machine, listing = cluster_cache.nodes.items.get(name), cluster_cache.listings.items.get(name)
    slices = dra.newest(cluster_cache.slices.items[key] for key in cluster_cache.slices_of.get(name, ()))
    entries = _with_claimed(dra.cards(slices), cluster_cache, state, name)
    workloads = map(cluster_cache.workload, sorted(cluster_cache.on_node.get(name, ())))
    live = [workload for workload in workloads if workload and not workload.ended]
    cards = [card for card in entries if not card.within]
    if machine is None or (not cards and (machine.flaws or (listing and listing.flaws))):
        cards = _declared(state, name)
        found = Inventory(name, tuple(cards), listed.offers(cards, machine.offered) if machine else {})
    elif cards := cards or _registered(machine, live, bool(listing and listing.cards)):
        found = _combined(state, machine, cards, live)
    else:
        cards = listed.without_the_cut(list(listing.cards if listing else ()), machine.pools, state, live)
        found = _combined(state, machine, cards, live)
    doubts = (*(machine.doubts if machine else ()), *(one for part in slices for one in part.doubts), *found.doubts)
    offer = found.offers.get(NVIDIA)
    drawn: dict[str, list[Use]] = {}
    for workload in live:
        if workload.draws_on:
            drawn.setdefault(workload.draws_on, []).extend(workload.uses)
    return replace(
        found,
        block_mib=machine.block_mib if machine else 1,
        doubts=tuple(dict.fromkeys(doubts)),
        ways=tuple(card for card in entries if card.within),
        groups=cards_of_groups(offer.devices if offer else _usable(found.cards), state, live),
        drawn=drawn,
    )


def _registered(machine: Machine, live: Sequence[Workload], listed_elsewhere: bool) -> list[Card]:
    """A register gives way to whatever came after its plugin, once no pod is left on its cards."""
    register = machine.register
    if register is None:
        return []
    pools = (pool for pool in machine.pools if vendor_of(pool.resource) == NVIDIA_DOMAIN)
    if not register.live and (listed_elsewhere or any(pool.resource not in machine.idle for pool in pools)):
        return list(register.cards) if listed.named_by(register.cards, live) else []
    return [replace(card, healthy=False) for card in register.cards] if register.down else list(register.cards)


def _combined(state: State, machine: Machine, cards: list[Card], live: Sequence[Workload]) -> Inventory:
    """The listed devices, and after them those of each resource that draws on none of them."""
    cards = listed.shaped(_distinct(cards), state, live)
    asked = {resource for workload in live for resource in workload.counts}
    unused = {resource for resource in machine.idle if resource not in asked} if cards else set()
    offers = listed.offers(cards, {name: amount for name, amount in machine.offered.items() if name not in unused})
    pools = [pool for pool in machine.pools if pool.resource not in offers and pool.resource not in unused]
    if cards:  # Only a model keeps the ledger from guessing at a listed card.
        pools = [replace(pool, model=pool.model or pool.resource) for pool in pools]
        dropped = list[Flaw]()
    else:
        pools, dropped = idle_pools.pools_of(machine, state, asked)
    first_index = max((card.device.index + 1 for card in cards if card.device.index is not None), default=0)
    counted = counted_devices(state, machine.name, pools, live, first_index)
    every = _distinct([*cards, *counted.cards])
    doubts = [*counted.doubts, *dropped, *(machine.register.doubts if machine.register and cards else ())]
    if machine.sign and not every:
        doubts.append(doubt(machine.sign, "it says that the node has GPUs, and nothing that is read here lists any"))
    if len(every) > limits.DEVICES_PER_NODE:
        doubts.append(doubt("devices", f"only {limits.DEVICES_PER_NODE} of the node's {len(every)} are recorded"))
    every = every[: limits.DEVICES_PER_NODE] or _marked(state, machine.name)
    only_counted = bool(pools) and not cards
    return Inventory(machine.name, tuple(every), counted.offers | offers, only_counted, doubts=tuple(doubts))


def _with_claimed(entries: list[Card], cluster_cache: ClusterCache, state: State, name: str) -> list[Card]:
    """While a card is passed through, NVIDIA's driver lists only its VFIO entry. It is still the same card."""
    if not entries or name not in state.nodes:
        return entries
    ids, found = {card.device.id for card in entries}, {card.alias or card.device.id: card for card in entries}
    for id in sorted(state.node_loads[name].held):
        claim = cluster_cache.claims.items.get(id)
        aliases = sorted(use.id for use in claim.uses if use.id and "/gpu-vfio-" in use.id) if claim else []
        alone = [found[alias] for alias in aliases if alias in found and not found[alias].within]
        gone = [state.devices[device].spec for device in state.grant(id).devices if device not in ids]
        if len(alone) == len(gone):
            found |= {card.alias or "": replace(card, device=device) for card, device in zip(alone, gone, strict=True)}
    return list(found.values())


def _usable(cards: Sequence[Card]) -> list[Device]:
    parents = {card.device.parent for card in cards}
    return [card.device for card in cards if card.device.id not in parents]


def _declared(state: State, name: str) -> list[Card]:
    records = [state.devices[id] for id in state.nodes[name].devices] if name in state.nodes else []
    return [Card(record.spec, record.healthy) for record in records if record.present]


def _marked(state: State, name: str) -> list[Card]:
    """A node lists nothing while its driver restarts. A device that left the ledger then would come back healthy."""
    cards = _declared(state, name)
    marked = [card.device for card in cards if is_marked(state, card.device.id)]
    kept = {id for device in marked for id in (device.id, device.parent)}
    return [card for card in cards if card.device.id in kept]


def _distinct(cards: list[Card]) -> list[Card]:
    return list({card.device.id: card for card in cards}.values())
