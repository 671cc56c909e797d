import asyncio
import json

from msgspec import Raw

from gpuledger.sources.kubernetes.apiserver import ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.evictor import Evictor
from gpuledger.sources.mirror import Mirror
from ledger import AsyncClient
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.looking import recorded, uid
from tests.support.waiting import eventually


def is_terminating(plane, pod):
    return "deletionTimestamp" in plane.read(pod)["metadata"]


def test_an_eviction_waits_for_the_budget_and_the_release_for_the_pod(plane, ledger, start):
    plane.create(make.node("n1", gpus=1))
    pod = plane.create(make.pod("a", gpus=1, node="n1", labels={"app": "a"}))
    plane.set_status(pod, phase="Running", conditions=[{"type": "Ready", "status": "True"}])
    budget = {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": pod["metadata"]}
    budget["metadata"] = {"name": "a", "namespace": "default"}
    plane.create(budget | {"spec": {"minAvailable": 1, "selector": {"matchLabels": {"app": "a"}}}})
    plane.set_status(budget, observedGeneration=1, disruptionsAllowed=0, currentHealthy=1, desiredHealthy=1)
    watcher = start("watch", "--evict", release="evict")

    ledger.evict(uid(pod), attempt=1, reason="preempted")
    eventually(lambda: watcher.count("evictions_total", outcome="blocked"))
    assert not is_terminating(plane, pod)

    plane.delete(budget)
    eventually(lambda: is_terminating(plane, pod))
    assert ledger.allocation(uid(pod)).state == "releasing"

    plane.delete(pod)
    recorded(ledger, pod, "released", reason="preempted")


def test_nothing_is_evicted_unasked_nor_in_place_of_a_namesake(plane, ledger, start):
    plane.create(make.node("n1", gpus=2))
    old, other = (plane.create(make.pod(name, gpus=1, node="n1")) for name in "ab")
    watcher = start(release="evict")
    ledger.evict(uid(old), attempt=1, reason="preempted")
    marker = plane.create(make.node("n2", gpus=1))
    eventually(lambda: len(list(ledger.nodes())) == 2)
    assert not is_terminating(plane, old)
    watcher.kill()

    plane.delete(old)
    new = plane.create(make.pod("a", gpus=1, node=marker["metadata"]["name"]))
    ledger.evict(uid(other), attempt=1, reason="preempted")
    start("watch", "--evict", release="evict")

    eventually(lambda: is_terminating(plane, other))
    recorded(ledger, old, "released", reason="preempted")
    recorded(ledger, new)
    assert not is_terminating(plane, new)


def test_an_evictor_whose_cache_is_behind_spares_the_namesake(plane, server, ledger, token):
    old, other = (plane.create(make.pod(name, gpus=1, node="n1")) for name in "ab")
    cluster_cache = ClusterCache()
    ledger.declare_node("n1")
    for pod in (old, other):
        cluster_cache.pods.changed(Raw(json.dumps(pod)), deleted=False)
        ledger.batch([{"type": "adopt", "id": uid(pod), "node": "n1", "ask": {}}], atomic=True)
        ledger.evict(uid(pod), attempt=1, reason="preempted")
    plane.delete(old)
    new = plane.create(make.pod("a", gpus=1, node="n1"))

    async def evict_once():
        client = AsyncClient(server.url, token=token, cluster=ledger.cluster)
        async with ApiServer(plane.kubeconfig("evict")) as api, client:
            mirror = Mirror(client)
            evictor = Evictor(api, mirror, cluster_cache)
            await mirror.load()
            await evictor.tend()

    asyncio.run(evict_once())

    assert (is_terminating(plane, other), is_terminating(plane, new)) == (True, False)


def test_evicting_a_claim_evicts_the_pods_that_it_is_reserved_for(plane, ledger, start):
    plane.create_all([make.node("n1"), make.resource_slice("n1", {"gpu-0": {"uuid": "GPU-aa"}})])
    claim = plane.create(make.claim("c"))
    pod = plane.create(make.pod("a", node="n1", resourceClaims=[{"name": "g", "resourceClaimName": "c"}]))
    user = {"resource": "pods", "name": "a", "uid": uid(pod)}
    plane.set_status(claim, allocation=make.allocation("n1", "gpu-0"), reservedFor=[user])
    start("watch", "--evict", release="evict")

    ledger.evict(uid(claim), attempt=1, reason="preempted")

    eventually(lambda: is_terminating(plane, pod))
    plane.set_status(claim, allocation=None, reservedFor=None)
    recorded(ledger, claim, "released", reason="preempted")
