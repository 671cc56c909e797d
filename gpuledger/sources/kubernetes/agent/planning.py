"""The commands that make the ledger's node agree with its kubelet. No I/O.

The watcher's own comparison decides what a pod's grant and its end are, so the two cannot come to different results.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from gpuledger.sources.kubernetes import counted, identities
from gpuledger.sources.kubernetes.agent import naming
from gpuledger.sources.kubernetes.agent.pod_resources import Ids, Reading
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache, Listing
from gpuledger.sources.kubernetes.comparison import Comparison
from gpuledger.sources.kubernetes.facts import KIND, Flaw, Malformed, Use, Workload, device_id
from gpuledger.sources.kubernetes.formats import plain
from gpuledger.sources.kubernetes.inventory import Inventory
from ledger.core.model import commands as cmd
from ledger.core.model.refusals import Refusal
from ledger.core.model.values import UNBOUND, Actor
from ledger.core.rules.decide import decide
from ledger.core.state.state import State


class Evidence(Struct, kw_only=True):
    """What is known of a node beyond its objects.

    `reading` is None while the kubelet does not answer. `seen` has the kubelet's ids of each pod, by UID. The ledger
    has released those that are `closed`, or has them elsewhere. The `fresh` ones appeared or ended just now, and the
    `recent` ones appeared a little earlier. The API server, when asked, did not have the `orphans`. `cards_of` has
    the card of each MIG instance, where known, and `elsewhere` the other node on which the ledger has a device.
    """

    reading: Reading | None
    seen: Mapping[str, Ids]
    closed: Collection[str] = ()
    fresh: Collection[str] = ()
    recent: Collection[str] = ()
    orphans: Collection[str] = ()
    cards_of: Mapping[str, str] = {}
    elsewhere: Mapping[str, str] = {}


class Plan:
    """Each command is run on `state` as it is planned, so that the next allows for it. They go in one batch.

    `waiting` says why something that was seen cannot be recorded. `deferred`: something is left to the watcher for now.
    """

    def __init__(self, cache: ClusterCache, state: State, node: str, evidence: Evidence, now: datetime) -> None:
        self._cache, self._state, self._node, self._evidence, self._now = cache, state, node, evidence, now
        self.commands: list[cmd.Command] = []
        self.waiting: dict[str, str] = {}
        self.deferred = False
        self._declare()
        if node not in state.nodes:
            return
        with self._showing_cards() as seen:
            # Those that have ended go first, so that a card which merely changed hands shows no conflict.
            for id in dict.fromkeys([*state.oldest_first(state.node_loads[node].held), *seen]):
                if id in evidence.orphans or (self._is_over(id) and (pod := self._last(id)) and pod.counts):
                    self._try(id, self._ending)
            for id in seen:
                if not self._is_over(id):
                    self._try(id, self._placing)

    def _run(self, commands: Iterable[cmd.Command]) -> None:
        for command in commands:
            decide(self._state, command, Actor("agent"), self._now)
            self.commands.append(command)

    def _try(self, id: str, plan: Callable[[str], Iterable[cmd.Command]]) -> None:
        try:
            self._run(plan(id) if id not in self._evidence.closed else ())
        except _Deferred:
            self.deferred = True
        except (Malformed, Refusal, _Unrecordable) as why:
            self.waiting[f"pod {pod.path if (pod := self._last(id)) else id}"] = str(why)

    def _last(self, id: str) -> Workload | None:
        return self._cache.pods.items.get(id) or self._cache.gone.get(id)

    def _is_over(self, id: str) -> bool:
        return id in self._cache.gone or bool((pod := self._last(id)) and pod.ended)

    def _declare(self) -> None:
        cache, state, node, reading = self._cache, self._state, self._node, self._evidence.reading
        cache.listings.items.clear()
        if naming.is_listed(cache, state, node):
            # As with any list that cannot be read, what the ledger has stands.
            cache.listings.items[node] = Listing(flaws=(Flaw("devices", "only the watcher reads the node's list"),))
        if not reading:
            return
        taken = self._evidence.elsewhere
        self.waiting |= {f"device {id}": counted.elsewhere(id, other) for id, other in taken.items()}
        try:
            self._run(naming.declaration(cache, state, node, reading, self._evidence.cards_of, taken))
            self._run(naming.health(cache, state, node, reading))
        except Refusal as refusal:
            self.waiting[f"node {node}"] = refusal.detail
        except naming.PutOff as why:
            self.waiting[f"node {node}"] = str(why)

    @contextmanager
    def _showing_cards(self) -> Iterator[list[str]]:
        """Meanwhile, the pods that were seen are in the cache as if their status named their cards. Oldest first."""
        before = [pod for id in self._evidence.seen if (pod := self._last(id)) and self._is_the_kubelets(pod)]
        shown = []
        for pod in sorted(before, key=lambda pod: (pod.started_at or self._now, pod.id)):
            try:
                self._put(replace(pod, uses=_uses(pod, self._node, self._evidence.seen[pod.id])))
                shown.append(pod.id)
            except _Unrecordable as why:
                self.waiting[f"pod {pod.path}"] = str(why)
        try:
            yield shown
        finally:
            for pod in before:
                self._put(pod)

    def _put(self, pod: Workload) -> None:
        (self._cache.gone if pod.id in self._cache.gone else self._cache.pods.items)[pod.id] = pod

    def _is_the_kubelets(self, pod: Workload) -> bool:
        """Another scheduler's annotation is the truth, unless the watcher has found it to mean nothing on this node."""
        allocation = self._state.allocations.get(pod.id)
        overruled = bool(allocation and allocation.held and allocation.held.assumed)
        return overruled or all(use.replicas for use in pod.uses)

    def _ending(self, id: str) -> Iterator[cmd.Command]:
        look, allocation = Comparison(self._cache, self._state), self._state.allocations.get(id)
        found = look.ending(id) if allocation else look.missed(id)
        for command in found.commands if found else ():
            # A correction cannot wait, since none is possible after the watcher's release.
            if not (isinstance(command, cmd.Adopt) and command.corrects):
                self._require_turn(id)
            yield self._as_the_agents(command)

    def _placing(self, id: str) -> Iterable[cmd.Command]:
        pod, allocation = self._cache.pods.items[id], self._state.allocations.get(id)
        held, cards = allocation.held if allocation else None, sorted({str(use.id) for use in pod.uses})
        if held and not held.assumed and sorted(held.devices) == cards:
            return ()
        if allocation and allocation.state in UNBOUND:
            raise _Unrecordable("its scheduler has not recorded the bind")
        if held is None:
            self._require_turn(id)
        look = Comparison(self._cache, self._state)
        self._require_offered(pod, look.inventory(self._node))
        self._require_vacated(id, cards)
        found = look.running(id)
        return list(map(self._as_the_agents, found.commands)) if found and found.code != "relabelled" else ()

    def _require_offered(self, pod: Workload, inventory: Inventory) -> None:
        """Otherwise its share of a card would be worked out from a wrong number of replicas."""
        listed = naming.by_pool(self._evidence.reading.allocatable) if self._evidence.reading else {}
        for use in pod.uses:
            pool = str(use.resource)
            offer = inventory.offers.get(pool)
            if offer is None or use.id not in self._state.devices or all(use.id != one.id for one in offer.devices):
                raise _Unrecordable(f"the ledger's node has no {pool} {use.id}")
            replicas = sum(device_id(self._node, identities.card_of(id)) == use.id for id in listed.get(pool, ()))
            if replicas > 1 and replicas != offer.replicas:
                raise _Unrecordable(f"the kubelet has {replicas} replicas of {use.id}, and the Node {offer.replicas}")
            if use.cut_into > offer.replicas:
                raise _Unrecordable(f"{use.id} was shared in another way when the pod got it, so its size is unknown")
            if identities.is_unsized(self._state.devices[use.id].spec):
                raise _Unrecordable(f"{use.id} {counted.UNSIZED}")

    def _require_turn(self, id: str) -> None:
        """The watcher knows more of a pod's queue, and two clocks would date one end differently. So it goes first."""
        if id in self._evidence.fresh:
            raise _Deferred
        if id not in self._state.allocations and (pod := self._last(id)) and pod.membership.pod_group:
            raise _Unrecordable("only the watcher can tell the queue of its PodGroup")

    def _require_vacated(self, id: str, cards: list[str]) -> None:
        """The kubelet hands a card on as soon as its holder has stopped, which the API server learns a little later."""
        reading = self._evidence.reading
        for holder in {holder for card in cards for holder in self._state.device_loads[card].holders} - {id}:
            other = self._last(holder)
            if other and other.counts and id in self._evidence.recent:
                left = reading and other.path not in reading.pods and not self._state.grant(holder).assumed
                if left or self._is_over(holder):
                    raise _Deferred

    def _as_the_agents(self, command: cmd.Command) -> cmd.Command:
        """An ask that is on record stands. A correction names no attempt, as the guess may be moved at any moment."""
        if not isinstance(command, cmd.Adopt) or command.id not in self._state.allocations:
            return command
        return replace(command, ask=None, replaces=None if command.corrects else command.replaces)


class _Unrecordable(Exception):
    pass


class _Deferred(Exception):
    pass


def strangers(cache: ClusterCache, state: State, node: str) -> list[str]:
    """Pods that the ledger holds on the node, and of which the cache has no last word."""
    held = state.oldest_first(state.node_loads[node].held) if node in state.nodes else []
    pods = (id for id in held if state.allocations[id].ask.labels.get(KIND) == "pod")
    return [id for id in pods if id not in cache.pods.items and cache.gone.get(id) is None]


def _uses(pod: Workload, node: str, ids: Ids) -> tuple[Use, ...]:
    pools = naming.by_pool(ids)
    if (counts := {pool: len(names) for pool, names in pools.items()}) != pod.counts:
        # It lists no device that only an init container has.
        raise _Unrecordable(f"the kubelet names {sum(counts.values())} of its {sum(pod.counts.values())} devices")
    return plain.named(node, ((pool, name) for pool in pools for name in pools[pool]))
