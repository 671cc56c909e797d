"""Binding a pod: allocate, prebind, the Binding, bind. A grant is rolled back only when no Binding can follow.

A Binding names the pod's UID and resource version, so any change to the pod voids those still on their way. To settle
an attempt whose outcome is unknown, write its number on the unbound pod as a fence. No Binding is made from a version
of the pod that carries its attempt's fence, so once the fence is written the attempt has certainly failed.
"""

import asyncio
import logging
import time
import uuid
from collections import OrderedDict

from msgspec.structs import replace

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.batching import Batcher
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache, address, read_afresh
from gpuledger.sources.kubernetes.comparison import is_ours
from gpuledger.sources.kubernetes.facts import Workload
from gpuledger.sources.kubernetes.fitting import Fitting
from gpuledger.sources.kubernetes.formats import native
from gpuledger.sources.kubernetes.visibility import UNNAMED
from gpuledger.sources.mirror import Mirror
from ledger.core.model import commands as cmd
from ledger.core.model import events as ev
from ledger.core.model.refusals import ApplicationEnded, LedgerError, from_problem
from ledger.core.state.records import Allocation

log = logging.getLogger(__name__)

OWNER = "kubernetes-extender:"
# How often a Binding or a fence is made again because the pod changed under it.
TRIES = 4
REMEMBERED_PODS = 10_000


class BindFailed(LedgerError):
    """The pod was not bound, or is not known to be. The scheduler will try it again."""


class Binder:
    def __init__(
        self,
        api: ApiServer,
        batcher: Batcher,
        mirror: Mirror,
        cluster_cache: ClusterCache,
        fitting: Fitting,
        patience: float,
    ) -> None:
        self._api, self._batcher, self._mirror, self._cluster_cache = api, batcher, mirror, cluster_cache
        self._fitting, self._patience = fitting, patience
        self._running: dict[str, asyncio.Task[str]] = {}
        self._open_since: dict[tuple[str, int], float] = {}
        self.failed_on: OrderedDict[str, set[str]] = OrderedDict()
        mirror.listeners.append(self._ledger_changed)

    async def bind(self, namespace: str, name: str, uid: str, node: str) -> None:
        """The scheduler may ask again while a slow bind runs. It then shares that one's outcome."""
        if uid not in self._running:
            self._running[uid] = asyncio.create_task(self._bind(f"{namespace}/{name}", uid, node))
            self._running[uid].add_done_callback(lambda _: self._running.pop(uid))
        if (bound_to := await asyncio.shield(self._running[uid])) != node:
            raise BindFailed(f"the pod is already bound to {bound_to}")

    def is_binding(self, uid: str) -> bool:
        return uid in self._running

    async def _bind(self, path: str, uid: str, node: str) -> str:
        if unsettled := self.unsettled(uid):
            await self.settle(unsettled)
        pod = self._cluster_cache.pods.items.get(uid) or await read_afresh(self._api, "pod", path, uid)
        if pod is None:
            raise BindFailed("the pod is gone")
        if pod.node:
            return pod.node
        if not (pod.counts or pod.share) or self._fitting.leaves_to_dra(node, pod):
            await self._post(pod, node, {})
            return node
        try:
            attempt, devices = await self._allocate(pod, node)
        except LedgerError:
            metrics.BINDS.labels("refused").inc()
            raise
        return await self._attempt(pod, node, attempt, devices)

    async def _allocate(self, pod: Workload, node: str) -> tuple[int, list[str]]:
        state = self._mirror.state
        ask = self._fitting.on(node, pod, self._fitting.ask(pod))
        known = state.allocations.get(pod.id)
        if ask.application and ask.application not in state.applications:
            _, (declared,) = await self._batcher.send(cmd.DeclareApplication(ask.application, ask.queue))
            if declared.problem and declared.problem.code == ApplicationEnded.code:
                ask = replace(ask, application=None)  # A name that came back after its application was forgotten.
        attempt = known.attempt + 1 if known else 1
        # The kubelet picks a plugin's devices itself. And the watcher has recorded its own estimate of a waiting pod.
        owner = OWNER + uuid.uuid4().hex
        allocate = cmd.Allocate(pod.id, ask, attempt, owner, node, assumed=bool(pod.counts), restates=True)
        seq, results = await self._batcher.send(allocate, cmd.Prebind(pod.id, attempt))
        # Once the pod is bound, the next is scored on the mirror, which must have this grant to pack the two together.
        # The scheduler binds in the background, so waiting here holds up no other pod, as waiting in prioritize would.
        await self._mirror.reach(seq, seconds=2, hurry=False)
        if problem := results[0].problem or results[1].problem:
            raise from_problem(problem)
        return attempt, results[0].result["devices"]

    async def _attempt(self, pod: Workload, node: str, attempt: int, devices: list[str]) -> str:
        """Only this call ever sends a Binding for the attempt, as only it holds the owner token."""
        annotations = {native.DEVICES: ",".join(devices), native.ATTEMPT: str(attempt)}
        if pod.share:
            # Filter has checked this, but the node may have been declared anew since.
            names = self._fitting.visible_names(node) or {}
            if not names.keys() >= set(devices):
                await self._roll_back(pod.id, attempt, UNNAMED)
                raise BindFailed(UNNAMED)
            annotations[native.VISIBLE] = ",".join(names[device] for device in devices)
        why = "the attempt was given up meanwhile"
        for _ in range(TRIES):
            if pod.fenced >= attempt:
                break
            try:
                await self._post(pod, node, annotations)
            except ApiError as error:
                why = str(error)
                now = await self._after_failure(pod, error)
                if now.node:
                    return now.node  # The recorder binds or corrects the allocation, from the pod itself.
                changed, pod = now.version != pod.version, now
                if error.status == 409 and changed:
                    continue
                self._avoid(pod.id, node)
                break
            metrics.BINDS.labels("bound").inc()
            self.failed_on.pop(pod.id, None)
            await self._record_bind(pod, attempt)
            return node
        await self._roll_back(pod.id, attempt, why)
        raise BindFailed(why)

    async def _after_failure(self, pod: Workload, error: ApiError) -> Workload:
        """The pod as it is now, if the failure was certain. Otherwise the grant stays held."""
        try:
            if not error.certain:
                raise error
            now = await read_afresh(self._api, "pod", pod.path, pod.id)
        except ApiError as unknown:
            metrics.BINDS.labels("uncertain").inc()
            raise BindFailed(f"the outcome is unknown, and the grant stays held until it is: {unknown}") from error
        if now is None:
            raise BindFailed("the pod is gone")
        return now

    async def _post(self, pod: Workload, node: str, annotations: dict[str, str]) -> None:
        metadata: dict[str, object] = {"name": pod.name, "namespace": pod.namespace, "uid": pod.id}
        if annotations:
            metadata |= {"resourceVersion": pod.version, "annotations": annotations}
        binding = {
            "apiVersion": "v1",
            "kind": "Binding",
            "metadata": metadata,
            "target": {"kind": "Node", "name": node},
        }
        await self._api.post(address("pod", pod.namespace, pod.name) + "/binding", binding)

    async def _record_bind(self, pod: Workload, attempt: int) -> None:
        try:
            await self._batcher.send(cmd.Bind(pod.id, attempt))
        except LedgerError as error:
            log.warning("%s is bound; the ledger will be told when it answers again: %s", pod.path, error)

    def _avoid(self, uid: str, node: str) -> None:
        self.failed_on.setdefault(uid, set()).add(node)
        if len(self.failed_on) > REMEMBERED_PODS:
            self.failed_on.popitem(last=False)

    async def _roll_back(self, uid: str, attempt: int, why: str) -> None:
        errors = (why.replace("\0", "")[:1000],)
        seq, (result,) = await self._batcher.send(cmd.Rollback(uid, attempt, errors=errors))
        if result.changed:
            metrics.BINDS.labels("rolled_back").inc()
        await self._mirror.reach(seq, seconds=2)

    def unsettled(self, uid: str) -> Allocation | None:
        """An extender's attempt that is neither bound nor rolled back, as far as the mirror knows."""
        allocation = self._mirror.state.allocations.get(uid)
        if allocation is None or allocation.state not in ("allocated", "binding") or not is_ours(allocation):
            return None
        return allocation

    async def settle(self, allocation: Allocation) -> None:
        """Roll an attempt back behind a fence. If the pod is bound or gone instead, that is for the recorder."""
        uid, attempt = allocation.id, allocation.attempt
        for _ in range(TRIES):
            pod = await read_afresh(self._api, "pod", allocation.ask.name or "", uid)
            if pod is None or pod.node:
                return
            if pod.fenced < attempt:
                fence = {
                    "uid": uid,
                    "resourceVersion": pod.version,
                    "annotations": {native.FENCE: native.fence(uid, attempt)},
                }
                try:
                    await self._api.patch(address("pod", pod.namespace, pod.name), {"metadata": fence})
                except ApiError as error:
                    if error.status in (404, 409):
                        continue
                    raise
            if allocation.held:
                self._avoid(uid, allocation.held.node)
            await self._roll_back(uid, attempt, "the bind's outcome was unknown, and the pod was found unbound")
            return

    def _ledger_changed(self, facts: list[ev.Fact] | None) -> None:
        ids = self._mirror.state.allocations if facts is None else [f.id for f in facts if isinstance(f, ev.Allocated)]
        for allocation in filter(None, map(self.unsettled, ids)):
            self._open_since.setdefault((allocation.id, allocation.attempt), time.monotonic())

    async def tend(self) -> None:
        """Settle what a dead extender left, or what the scheduler has not come back for."""
        overdue = []
        for (uid, attempt), since in list(self._open_since.items()):
            allocation = self.unsettled(uid)
            if allocation is None or allocation.attempt != attempt:
                del self._open_since[uid, attempt]
            elif uid not in self._running and time.monotonic() - since > self._patience:
                overdue.append(self.settle(allocation))
        for outcome in await asyncio.gather(*overdue, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
