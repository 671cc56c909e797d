import asyncio

from gpuledger.sources.kubernetes.agent.node_state import NodeState
from ledger.client import AsyncClient
from ledger.core.model.values import Device


def test_a_card_is_elsewhere_until_the_other_node_is_removed(server, cluster):

    async def follow():
        async with AsyncClient(server.url, cluster=cluster) as own:
            await own.declare_node("n1", devices=[Device("GPU-b")])
            await own.declare_node("old", devices=[Device("GPU-a")])
            ledger = NodeState(own, "n1")
            await ledger.load([])
            assert await ledger.locate(["GPU-a", "GPU-b", "GPU-new"]) and ledger.elsewhere == {"GPU-a": "old"}
            assert not await ledger.locate(ledger.elsewhere)
            await own.remove_node("old")
            assert await ledger.locate(ledger.elsewhere) and ledger.elsewhere == {}

    asyncio.run(follow())
