import asyncio

from gpuledger.sources.kubernetes.applications import Applications
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.mirror import Mirror
from ledger import AsyncClient, Client


def test_a_pod_that_joins_as_its_idle_application_is_ended_is_not_evicted(server, cluster):
    def adopt(id):
        ask = {"application": "job", "labels": {"gpuledger.io/kind": "pod"}}
        ledger.batch([{"type": "adopt", "id": id, "node": "n1", "ask": ask}], atomic=True)

    async def tend():
        async with AsyncClient(server.url, cluster=cluster) as client:
            mirror, send = Mirror(client), client.end_application
            await mirror.load()
            applications = Applications(client, mirror, ClusterCache(), idle_seconds=0)

            client.end_application = lambda *args, **options: adopt("late") or send(*args, **options)
            await applications.tend()
            assert ledger.allocation("late").state == "bound"

            client.end_application = send
            ledger.release("late")
            await applications.tend()

    with Client(server.url, cluster=cluster) as ledger:
        ledger.declare_node("n1")
        adopt("first")
        ledger.release("first")

        asyncio.run(tend())

        assert ledger.application("job").state == "completed"
