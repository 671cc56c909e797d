"""The recorder against a real ledger in which someone else, such as the node agent, was quicker than its mirror."""

import asyncio
from contextlib import asynccontextmanager

from gpuledger.sources.kubernetes.recorder import Recorder
from gpuledger.sources.mirror import Mirror
from ledger import AsyncClient, Client
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.watching import Watching, dated, exited
from tests.support.waiting import eventually

NODE = make.node("n1", gpus=2)
ASK = {"name": "default/p", "labels": {"gpuledger.io/kind": "pod"}, "gpus": {}}


@asynccontextmanager
async def overtaken(server, cluster, cluster_cache, quicker):
    """`quicker` reaches the ledger just before the recorder's first adopt. It has no API server to ask."""
    async with AsyncClient(server.url, cluster=cluster) as client, asyncio.TaskGroup() as tasks:
        mirror, batch, ahead = Mirror(client), client.batch, [quicker]

        async def after_the_other(commands):
            if ahead and any(command.__struct_config__.tag == "adopt" for command in commands):
                await batch(ahead.pop(), atomic=True)
            return await batch(commands)

        client.batch = after_the_other
        recorder = Recorder(None, client, mirror, cluster_cache, lambda: True)
        await mirror.load()
        running = [tasks.create_task(mirror.run()), tasks.create_task(recorder.run())]
        yield
        for task in running:
            task.cancel()


def test_a_missed_run_that_was_adopted_meanwhile_still_ends_for_its_true_reason(server, cluster):
    watching = Watching()
    watching.see(NODE)
    watching.see(exited("Succeeded"), deleted=True)

    async def record():
        adopt = {"type": "adopt", "id": "p", "node": "n1", "ask": ASK}
        async with overtaken(server, cluster, watching.cluster_cache, [adopt]):
            await asyncio.to_thread(eventually, lambda: [one.reason for one in ledger.grants()] == ["completed"])

    with Client(server.url, cluster=cluster) as ledger:
        asyncio.run(record())


def test_a_finished_pod_that_was_released_meanwhile_is_not_revived(server, cluster):
    watching = Watching()
    watching.see(NODE, exited("Succeeded"), dated(make.pod("next", gpus=1, node="n1"), 200, 200))

    async def record():
        release = {"type": "release", "id": "p", "reason": "completed"}
        async with overtaken(server, cluster, watching.cluster_cache, [release]):
            await asyncio.to_thread(
                eventually, lambda: [one.id for one in ledger.allocations(state="bound")] == ["next"]
            )

    with Client(server.url, cluster=cluster) as ledger:
        ledger.batch([{"type": "ask", "id": "p", "ask": ASK}], atomic=True)
        asyncio.run(record())

        assert ledger.allocation("p").state == "released"
