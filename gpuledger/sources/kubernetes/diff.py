"""Everything on which the ledger and the cluster disagree. It writes to neither."""

import asyncio

from gpuledger.sources.kubernetes.apiserver import ApiServer
from gpuledger.sources.kubernetes.comparison import Comparison, Difference, is_ours
from gpuledger.sources.kubernetes.facts import KIND
from gpuledger.sources.kubernetes.picture import Picture
from gpuledger.sources.mirror import state_of
from ledger.client import AsyncClient
from ledger.core.state.state import State


async def lasting_differences(api: ApiServer, client: AsyncClient, seconds: float) -> list[Difference]:
    """The two sides cannot be read at one instant, so a difference counts only if it is still there `seconds` later."""
    async with api, client:
        found = await _look(api, client)
        if not found or not seconds:
            return found
        await asyncio.sleep(seconds)
        earlier = {(one.kind, one.id, one.code) for one in found}
        return [one for one in await _look(api, client) if (one.kind, one.id, one.code) in earlier]


async def _look(api: ApiServer, client: AsyncClient) -> list[Difference]:
    state, picture = state_of(await client.state()), Picture()
    picture.pods.expected = lambda: [id for id, one in state.allocations.items() if one.ask.labels.get(KIND) == "pod"]
    for informer in picture.informers(api):
        await informer.list()
    return differences(picture, state)


def differences(picture: Picture, state: State) -> list[Difference]:
    look = Comparison(picture, state)
    found = [one for name in sorted(picture.nodes.items.keys() | state.nodes.keys()) for one in look.node(name)]
    for id in sorted(picture.pods.items.keys() | picture.claims.items.keys() | state.allocations.keys()):
        if one := look.ending(id) or look.running(id) or _foreign(picture, state, id):
            found.append(one)
    return found


def _foreign(picture: Picture, state: State, id: str) -> Difference | None:
    allocation = state.allocations.get(id)
    if allocation is None or allocation.held is None or is_ours(allocation) or picture.workload(id):
        return None
    if allocation.held.node not in picture.nodes.items or not allocation.held.shares:
        return None
    detail = f"the ledger has it {allocation.state} on {allocation.held.node}, and no pod or claim has that UID"
    return Difference("allocation", id, allocation.ask.name or id, "foreign", detail)
