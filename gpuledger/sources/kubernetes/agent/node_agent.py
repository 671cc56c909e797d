"""Polls the kubelet, and writes to the ledger when the node, its pods or their cards have changed."""

import asyncio
import logging
import random
import time
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.agent import naming, pod_resources
from gpuledger.sources.kubernetes.agent.acknowledgements import Acknowledgements
from gpuledger.sources.kubernetes.agent.mig_cards import MigCards
from gpuledger.sources.kubernetes.agent.node_state import NodeState
from gpuledger.sources.kubernetes.agent.planning import Evidence, Plan, strangers
from gpuledger.sources.kubernetes.agent.pod_resources import NoReading, Reading
from gpuledger.sources.kubernetes.agent.sightings import Sightings
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache, read_afresh
from gpuledger.sources.kubernetes.facts import Workload
from gpuledger.sources.kubernetes.informer import Informer
from gpuledger.sources.kubernetes.metrics import REGISTRY
from gpuledger.sources.monitoring import Address, monitoring, serve, until_signalled
from gpuledger.sources.sending import send_async
from ledger.client import AsyncClient
from ledger.core.model.refusals import LedgerError

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
GATHER_SECONDS = 0.1
# After a change it looks at the ledger again at growing intervals, in case a copy that was behind has undone its work.
FIRST_PAUSE, WAITING_PAUSE, LONGEST_PAUSE = 0.25, 5.0, 60.0
# How long the watcher has to record a pod's start or end, before the agent does.
HEAD_START_SECONDS = 2.0
# How long a pod waits for the last holder of its card to end, before the two are recorded as a conflict.
PATIENCE_SECONDS = 30.0
# How many deleted pods are remembered while the ledger does not answer.
MOST_GONE = 1000


class NodeAgent:
    def __init__(self, api: ApiServer, client: AsyncClient, node: str, socket: Path) -> None:
        self._api, self._client, self._node, self._socket = api, client, node, socket
        self._cache, self._ledger, self._mig_cards = ClusterCache(), NodeState(client, node), MigCards()
        self._pods = Acknowledgements(self._cache.pods)
        self._informers = [
            Informer(api, "/api/v1/nodes", self._cache.nodes, selector=f"metadata.name={node}"),
            Informer(api, "/api/v1/pods", self._pods, selector=f"spec.nodeName={node}"),
        ]
        self._sightings = Sightings(self._is_first, self._is_last)
        self._reading: Reading | None = None
        self._compared: object = None
        self._settled = False
        self._noticed: dict[tuple[str, bool], float] = {}
        self._pause, self._due = LONGEST_PAUSE, 0.0
        self._waiting: dict[str, str] = {}
        self._troubles: dict[str, str] = {"the kubelet": ""}

    async def run(self, probes: Address | None) -> None:
        """Until SIGTERM or SIGINT. It keeps nothing of its own, so it may be killed at any point."""
        await until_signalled(self._work(probes))

    async def _work(self, probes: Address | None) -> None:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._api)
            await stack.enter_async_context(self._client)
            if probes:
                await serve(stack, monitoring(REGISTRY, self._behind), probes)
            async with asyncio.TaskGroup() as tasks:
                for informer in self._informers:
                    tasks.create_task(informer.run())
                for informer in self._informers:
                    await informer.synced.wait()
                log.info("Reading the devices of %s from %s", self._node, self._socket)
                while True:
                    self._cache.changed.clear()
                    await self._look()
                    await self._tend()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._cache.changed.wait(), min(POLL_SECONDS, self._pause))
                    await asyncio.sleep(GATHER_SECONDS)

    def _behind(self) -> list[str]:
        return [*(informer.resource for informer in self._informers if not informer.current), *self._troubles]

    def _report(self, party: str, trouble: object | None) -> None:
        """Says each trouble once, and when it is over."""
        before = self._troubles.pop(party, None)
        if trouble is not None:
            self._troubles[party] = str(trouble)
            if before != str(trouble):
                log.warning("Waiting for %s: %s", party, trouble)
        elif before:
            log.info("No longer waiting for %s", party)

    async def _look(self) -> None:
        cache = self._cache
        cache.dirty_nodes.clear()
        cache.dirty_workloads.clear()
        for id in list(cache.gone)[:-MOST_GONE]:
            del cache.gone[id]
        self._sightings.keep_only(cache.pods.items.keys() | cache.gone.keys())
        self._report("the node", None if self._node in cache.nodes.items else f"the cluster has no {self._node}")
        pods, acknowledged = list(cache.pods.items.values()), set(self._pods.acknowledged)
        try:
            self._reading = naming.only_gpus(await pod_resources.read(self._socket))
        except NoReading as error:
            self._reading = None
            self._sightings.miss()
            self._report("the kubelet", error)
        else:
            await self._sightings.take(self._reading, pods, acknowledged)
            self._report("the kubelet", None)

    async def _is_first(self, pod: Workload) -> bool:
        if any(earlier and earlier.path == pod.path for earlier in self._cache.gone.values()):
            return False
        try:
            named = self._client.allocations(name=pod.path, node=self._node, limit=2)
            return all([one.id == pod.id async for one in named])
        except LedgerError:
            return False

    async def _is_last(self, pod: Workload) -> bool:
        try:
            return await read_afresh(self._api, "pod", pod.path, pod.id) is not None
        except ApiError:
            return False

    async def _tend(self) -> None:
        cache, seen = self._cache, self._sightings.seen
        if not (seen or (self._reading and any(self._reading))) and self._compared is None:
            cache.gone.clear()
            return  # A node without GPUs never talks to the ledger.
        over = {id for id, pod in cache.pods.items.items() if pod.ended and pod.counts} | cache.gone.keys()
        self._noticed = {
            (id, id in over): self._noticed.get((id, id in over), time.monotonic()) for id in {*seen, *over}
        }
        known = (cache.nodes.items.get(self._node), self._reading, dict(seen), over)
        if known != self._compared:
            self._compared, self._settled, self._pause = known, False, FIRST_PAUSE
        elif time.monotonic() < self._due:
            return
        try:
            if self._settled and (await self._ledger.is_stale() or await self._ledger.locate(self._ledger.elsewhere)):
                self._settled, self._pause = False, FIRST_PAUSE
            self._settled = self._settled or await self._reconcile(over)
            self._report("the ledger", None)
        except LedgerError as error:
            self._report("the ledger", error)
        self._due = time.monotonic() + self._pause * random.uniform(0.75, 1)
        expecting = self._waiting or not self._settled
        self._pause = min(self._pause * 2, WAITING_PAUSE if expecting else LONGEST_PAUSE)

    async def _reconcile(self, over: set[str]) -> bool:
        """Whether nothing is left to do until something changes."""
        cache, ledger, seen = self._cache, self._ledger, self._sightings.seen
        cards_of = await self._mig_cards.of(self._reading) if self._reading else {}
        await ledger.load(seen)
        await ledger.locate(naming.devices_in(self._reading, self._node, cards_of) if self._reading else ())
        orphans = await self._orphans()
        evidence = Evidence(
            reading=self._reading,
            seen=seen,
            closed=ledger.closed,
            fresh=self._noticed_within(HEAD_START_SECONDS),
            recent=self._noticed_within(PATIENCE_SECONDS),
            orphans=orphans,
            cards_of=cards_of,
            elsewhere=ledger.elsewhere,
        )
        live = set(ledger.state.allocations)
        plan = Plan(cache, ledger.state, self._node, evidence, datetime.now(UTC))

        refused = {}
        for sent in await send_async(self._client, ((None, command) for command in plan.commands)):
            kind = sent.command.__struct_config__.tag
            answer = sent.refusal.code if sent.refusal else "changed" if sent.changed else "unchanged"
            metrics.COMMANDS.labels(kind, answer).inc()
            if sent.refusal:
                refused[f"{kind} {getattr(sent.command, 'id', '')}"] = sent.refusal.detail
        for subject, why in (plan.waiting | refused).items() - self._waiting.items():
            log.info("Not recorded yet: %s: %s", subject, why)
        self._waiting = plan.waiting | refused
        metrics.UNRECORDED.set(len(self._waiting))
        settled = not (plan.commands or plan.deferred)
        done = over if settled else {id for id in over if id not in live and (id in ledger.closed or id not in seen)}
        self._sightings.keep_only(seen.keys() - done)
        for id in done:
            cache.gone.pop(id, None)
        return settled

    def _noticed_within(self, seconds: float) -> set[str]:
        """Those that were first seen, or seen to be over. A pod that ended while the ledger was read is one."""
        cache, now = self._cache, time.monotonic()
        pods = {id: bool(pod.ended) for id, pod in cache.pods.items.items()} | dict.fromkeys(cache.gone, True)
        return {id for id, over in pods.items() if now - self._noticed.get((id, over), now) < seconds}

    async def _orphans(self) -> set[str]:
        """Asked only when a pod is about to take a card, which one of them may seem to hold."""
        state, found = self._ledger.state, set()
        open_ids = self._sightings.seen.keys() - self._ledger.closed
        if all((one := state.allocations.get(id)) and one.held and not one.held.assumed for id in open_ids):
            return set()
        for id in strangers(self._cache, state, self._node):
            if await read_afresh(self._api, "pod", state.allocations[id].ask.name or "", id) is None:
                found.add(id)
        return found
