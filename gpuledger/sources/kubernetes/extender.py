"""The three verbs of kube-scheduler's extender protocol."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgspec
from aiohttp import web
from msgspec import Raw, Struct, field

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.binder import Binder
from gpuledger.sources.kubernetes.facts import Workload
from gpuledger.sources.kubernetes.fitting import Fitting
from gpuledger.sources.kubernetes.formats import native
from gpuledger.sources.kubernetes.objects import Object, Pod
from gpuledger.sources.kubernetes.pods import read_pod
from gpuledger.sources.mirror import Mirror
from ledger.core.model.refusals import LedgerError

T = TypeVar("T")

# Without `nodeCacheCapable` the scheduler sends every candidate node whole.
BODY_BYTES = 256 * 2**20


class _NodeList(Struct):
    items: list[Raw] | None = None


class Candidates(Struct, rename="pascal"):
    pod: Pod
    node_names: list[str] | None = None
    nodes: _NodeList | None = None

    def whole_nodes(self) -> dict[str, Raw]:
        items = (self.nodes.items if self.nodes else None) or ()
        return {msgspec.json.decode(item, type=Object).metadata.name: item for item in items}

    def names(self) -> list[str]:
        return list(self.whole_nodes()) if self.node_names is None else self.node_names


class Binding(Struct, rename="pascal"):
    pod_name: str
    pod_namespace: str
    node: str
    uid: str = field(name="PodUID")


class Extender:
    def __init__(self, mirror: Mirror, fitting: Fitting, binder: Binder, ready: Callable[[], bool]) -> None:
        self._mirror, self._fitting, self._binder, self._ready = mirror, fitting, binder, ready

    def application(self) -> web.Application:
        app = web.Application(client_max_size=BODY_BYTES)
        app.router.add_post("/filter", self._verb("filter", Candidates, self.filter))
        app.router.add_post("/prioritize", self._verb("prioritize", Candidates, self.prioritize))
        app.router.add_post("/bind", self._verb("bind", Binding, self.bind))
        return app

    def _verb(
        self, name: str, shape: type[T], answer: Callable[[T], Awaitable[object]]
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        decode, seconds = msgspec.json.Decoder(shape).decode, metrics.VERB_SECONDS.labels(name)

        async def handle(request: web.Request) -> web.Response:
            status = 200
            with seconds.time():
                try:
                    body = await answer(decode(await request.read()))
                except (msgspec.DecodeError, UnicodeError) as error:
                    body, status = {"Error": f"this is not a {name} request: {error}"}, 400
                except LedgerError as error:
                    # An `Error` makes the scheduler try again after a short pause, where a refusal would park the pod.
                    body = {"Error": f"gpuledger cannot {name}: {error}"}
            return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")

        return handle

    async def filter(self, request: Candidates) -> dict[str, Any]:
        pod, names = read_pod(request.pod), request.names()
        fitting, refused = await self._choose(pod, names) if pod and _is_guarded(pod) else (names, {})
        # Unresolvable, since preempting pods by the scheduler's own count frees nothing that it knows the ledger lacks.
        answer: dict[str, Any] = {"FailedAndUnresolvableNodes": {n: native.REASON + why for n, why in refused.items()}}
        if request.node_names is not None:
            return answer | {"NodeNames": fitting}
        whole = request.whole_nodes()
        return answer | {"Nodes": {"items": [whole[name] for name in fitting]}}

    async def _choose(self, pod: Workload, names: list[str]) -> tuple[list[str], dict[str, str]]:
        if not self._ready():
            raise LedgerError("it has not caught up with the cluster and the ledger")
        if pod.flaws:
            return [], dict.fromkeys(names, pod.flaws[0].detail)
        if not self._binder.is_binding(pod.id) and (unsettled := self._binder.unsettled(pod.id)):
            await self._binder.settle(unsettled)
        allocation = self._mirror.state.allocations.get(pod.id)
        if allocation and allocation.state == "releasing":
            return [], dict.fromkeys(names, f"the pod was evicted in the ledger ({allocation.reason})")
        if allocation and allocation.held:
            raise LedgerError(f"the pod is {allocation.state} on {allocation.held.node}")
        fitting, refused = self._fitting.refusals(pod, names)
        failed = self._binder.failed_on.get(pod.id, ())
        if failed and (elsewhere := [name for name in fitting if name not in failed]):
            return elsewhere, refused | {name: "a bind failed there" for name in fitting if name in failed}
        return fitting, refused

    async def prioritize(self, request: Candidates) -> list[dict[str, Any]]:
        pod = read_pod(request.pod)
        if pod is None or not _is_guarded(pod):
            return []
        names = request.names()
        scores = zip(names, self._fitting.scores(pod, names), strict=True)
        return [{"Host": name, "Score": score} for name, score in scores if score]

    async def bind(self, request: Binding) -> dict[str, str]:
        if not self._ready():
            raise LedgerError("it has not caught up with the cluster and the ledger")
        await self._binder.bind(request.pod_namespace, request.pod_name, request.uid, request.node)
        return {}


def _is_guarded(pod: Workload) -> bool:
    return bool(pod.counts or pod.share or pod.flaws)
