"""Puts the kubelet's ids in the places of a node's made-up devices, and the blame on the right card. No I/O."""

import copy
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from gpuledger.sources.declarations import declared
from gpuledger.sources.kubernetes import identities
from gpuledger.sources.kubernetes.agent.pod_resources import Ids, Reading
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.counted import is_marked
from gpuledger.sources.kubernetes.facts import KIND, device_id
from gpuledger.sources.kubernetes.formats import plain
from gpuledger.sources.kubernetes.inventory import UNHEALTHY, inventory_of
from gpuledger.sources.kubernetes.nodes import Machine, ledger_labels
from gpuledger.sources.kubernetes.places import made_up_id
from ledger.core.model import commands as cmd
from ledger.core.model.values import Device
from ledger.core.state.records import Node
from ledger.core.state.state import State

# MIG ids that tell their card: NVIDIA's before driver 470, and GKE's.
_instance = re.compile(r"MIG-(GPU-[^/]+)/\d+/\d+|(nvidia\d+)/gi\d+").fullmatch


class PutOff(Exception):
    """The ledger would lose something that it has about a made-up device."""


def by_pool(*sources: Ids) -> dict[str, set[str]]:
    """The ids of GPUs, by the pool that their resource draws on."""
    found: dict[str, set[str]] = {}
    for ids in sources:
        for resource, names in ids.items():
            if pool := plain.counted(resource):
                found.setdefault(pool, set()).update(names)
    return found


def only_gpus(reading: Reading) -> Reading:
    """Without the devices of other plugins, such as network cards."""

    def gpus(ids: Ids) -> Ids:
        return {resource: names for resource, names in ids.items() if plain.counted(resource)}

    return Reading(gpus(reading.allocatable), {path: own for path, ids in reading.pods.items() if (own := gpus(ids))})


def devices_in(reading: Reading, node: str, cards_of: Mapping[str, str]) -> set[str]:
    """The ledger's ids for all that the kubelet names, and for the cards of those that are MIG instances."""
    names = {
        identities.card_of(id) for ids in by_pool(reading.allocatable, *reading.pods.values()).values() for id in ids
    }
    return {device_id(node, one) for name in names for one in (name, _card_above(name, cards_of)) if one}


def is_listed(cache: ClusterCache, state: State, name: str) -> bool:
    """Whether the watcher may have the node's devices from a list, which the agent has no right to read."""
    known = declared(state, name)
    if known is None or identities.NAMED_BY in known.labels:
        return False
    real = {device.id for device in known.devices if not identities.is_made_up(device, name)}
    if len(real) == len(known.devices):
        return bool(real)
    # The statuses of pods may have named some of a count.
    return not real <= {card.device.id for card in inventory_of(cache, state, name).cards}


def declaration(
    cache: ClusterCache, state: State, name: str, reading: Reading, cards_of: Mapping[str, str], taken: Collection[str]
) -> list[cmd.Command]:
    """Nothing unless an id or the number of cards is at stake: all else about a declared node is the watcher's.

    `cards_of` has the card of each MIG instance whose id does not tell it. Other nodes have the ids that are `taken`.
    """
    machine, reported = cache.nodes.items.get(name), by_pool(reading.allocatable, *reading.pods.values())
    if machine is None:
        return []
    known, inventory = declared(state, name), inventory_of(cache, state, name)
    pools, counts = {pool.resource for pool in machine.pools} & inventory.offers.keys() & reported.keys(), {}
    if inventory.counted:
        counts = _counts(machine, state, by_pool(reading.allocatable))
        inventory = inventory_of(cache, _noting(state, name, counts), name)
    else:  # Beside a list, only what is made up is not the list's.
        made_up = {device for device in known.devices if identities.is_made_up(device, name)} if known else set()
        pools = {resource for resource in pools if made_up.issuperset(inventory.offers[resource].devices)}
    if not pools:
        return []
    devices = {card.device.id: card.device for card in inventory.cards}
    cards = {resource: {identities.card_of(id) for id in reported[resource]} for resource in sorted(pools)}
    ids = {resource: {device_id(name, card) for card in cards[resource]} for resource in cards}
    for resource in cards:
        strays = {*taken, *(id for other in ids.values() for id in other - ids[resource])}
        for device in (device for device in inventory.offers[resource].devices if device.id in strays):
            devices[device.id] = replace(device, id=made_up_id(name, resource, device.index), parent=None)
    for resource in cards:
        names = sorted((card for card in cards[resource] if device_id(name, card) not in taken), key=_naturally)
        above = {
            card: one for card in names if (one := _card_above(card, cards_of)) and device_id(name, one) not in taken
        }
        _rename(devices, state, name, [device.id for device in inventory.offers[resource].devices], names, above)
    named = _with_parents(list(devices.values()), {card.device.parent for card in inventory.cards})
    own = {KIND: "node"} | counts
    if known is None:
        return [cmd.DeclareNode(name, machine.resources, ledger_labels(machine.labels, own), named), *_status(machine)]
    if counts == identities.kept_labels(state, name) and _identities(named) == _identities(known.devices):
        return []
    if why := next(_at_stake(cache, state, name, known.devices, named), None):
        raise PutOff(f"its devices keep their made-up ids while {why}")
    labels = {key: value for key, value in known.labels.items() if key not in identities.kept_labels(state, name)}
    return [cmd.DeclareNode(name, known.resources, ledger_labels(labels, own), named)]


def _at_stake(
    cache: ClusterCache, state: State, node: str, before: tuple[Device, ...], after: tuple[Device, ...]
) -> Iterator[str]:
    """The kubelet does not say at which index a card is, so neither a mark nor a grant can be carried over to one."""
    gone = {device.id for device in before} - {device.id for device in after}
    for id in (device.id for device in before if gone and identities.is_made_up(device, node)):
        if id in gone and is_marked(state, id):
            yield f"{id} is marked unhealthy. Clear the mark, and then set it on the card's real id"
        for holder in (*state.device_loads[id].holders, *state.device_loads[id].contenders):
            pod = cache.pods.items.get(holder) or cache.gone.get(holder)
            # What an older extender picked for a device plugin's pod is a guess, though it is not called one.
            if not (state.grant(holder).assumed or (pod and pod.counts)):
                yield f"{state.allocations[holder].ask.name or holder} holds {id} for certain"


def _counts(machine: Machine, state: State, healthy: dict[str, set[str]]) -> dict[str, str]:
    """The agent's labels. A pool may have another number of cards than the Node's labels say.

    That is believed only while the Node counts as many healthy ids as the kubelet lists, and so is not behind it.
    """
    labels = identities.kept_labels(state, machine.name) | {identities.NAMED_BY: "kubelet"}
    for pool in machine.pools:
        ids, capacity = healthy.get(pool.resource, set()), pool.devices * pool.replicas
        replicas = set(Counter(map(identities.card_of, ids)).values())
        if len(ids) != capacity - pool.unhealthy * pool.replicas or len(replicas) != 1 or capacity % min(replicas):
            continue
        labels.pop(identities.CARDS + pool.resource, None)
        if replicas != {pool.replicas}:
            labels[identities.CARDS + pool.resource] = f"{capacity // min(replicas)}/{capacity}"
    return labels


def _noting(state: State, name: str, labels: dict[str, str]) -> State:
    """The state as `inventory_of` will find it once the node has these labels."""
    noted = copy.copy(state)
    noted.nodes = {name: replace(state.nodes.get(name) or Node(name, {}, {}, ()), labels=labels)}
    return noted


def _rename(
    devices: dict[str, Device], state: State, node: str, pool: list[str], names: list[str], above: Mapping[str, str]
) -> None:
    """`devices` and `pool` go by the ids of before. The kubelet omits an unhealthy card, so a real id goes last."""
    ids = {device_id(node, name): name for name in names}
    if len(ids) > len(pool):
        return  # The Node has not caught up with its kubelet.

    def is_held(id: str) -> bool:
        return id in state.devices and state.device_loads[id].occupied

    def worth(key: str) -> tuple[bool, bool]:
        device = devices[key]
        real = not identities.is_made_up(device, node)
        return real, is_held(device.id) if real else not _is_healthy(state, device.id)

    newcomers = [id for id in ids if all(id != device.id for device in devices.values())]
    places = sorted((key for key in pool if devices[key].id not in ids), key=worth)[: len(newcomers)]
    for key, id in zip(sorted(places, key=lambda key: devices[key].index or 0), newcomers, strict=True):
        devices[key] = replace(devices[key], id=id, parent=None)
    for key in pool:
        device = devices[key]
        if is_held(device.id):  # The ledger lets no held device change its parent.
            devices[key] = replace(device, parent=state.devices[device.id].spec.parent)
        elif device.id in ids and (card := above.get(ids[device.id])):
            devices[key] = replace(device, parent=device_id(node, card))


def _card_above(name: str, cards_of: Mapping[str, str]) -> str | None:
    return (told[1] or told[2]) if (told := _instance(name)) else cards_of.get(name)


def _with_parents(devices: list[Device], earlier: set[str | None]) -> tuple[Device, ...]:
    """With the card of each MIG instance, and without a card that has lost its last."""
    needed = {device.parent: device for device in devices if device.parent}
    kept = {device.id: device for device in devices if device.id in needed or device.id not in earlier}
    for id, instance in sorted(needed.items()):
        kept.setdefault(id, Device(id, model=(instance.model or "").rpartition("-MIG-")[0] or None))
    return tuple(kept.values())


def _identities(devices: tuple[Device, ...]) -> set[tuple[str, str | None]]:
    return {(device.id, device.parent) for device in devices}


def _naturally(name: str) -> list[str]:
    """Puts nvidia2 before nvidia10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def _status(machine: Machine) -> list[cmd.Command]:
    """A node that nobody has declared yet must not begin by offering what Kubernetes does not."""
    if machine.ready and not machine.cordoned:
        return []
    reason = f"{'unschedulable' if machine.ready else 'not Ready'} in Kubernetes"
    return [cmd.SetNodeStatus(machine.name, machine.cordoned, not machine.ready, reason)]


def health(cache: ClusterCache, state: State, name: str, reading: Reading) -> list[cmd.Command]:
    """The Node says how many cards are unhealthy, and the kubelet which. Only where they agree is the blame moved.

    The watcher keeps that many blamed, and prefers those that already are. It would count one that a person has marked.
    """
    inventory, commands = inventory_of(cache, state, name), list[cmd.Command]()
    blamed = {card.device.id for card in inventory.cards if not card.healthy}
    for resource, names in by_pool(reading.allocatable).items():
        offer = inventory.offers.get(resource) if inventory.counted else None
        pool = {device.id for device in offer.devices} if offer else set()
        healthy = {device_id(name, identities.card_of(id)) for id in names}
        if not (healthy <= pool <= state.devices.keys() and len(pool - healthy) == len(pool & blamed)):
            continue
        marked = {id for id in pool if not state.devices[id].healthy}
        if all(state.devices[id].reason == UNHEALTHY for id in marked):
            commands += [cmd.SetDeviceHealth(id, False, UNHEALTHY) for id in sorted(pool - healthy - marked)]
            commands += [cmd.SetDeviceHealth(id, True) for id in sorted(healthy & marked)]
    return commands


def _is_healthy(state: State, id: str) -> bool:
    return id not in state.devices or state.devices[id].healthy
