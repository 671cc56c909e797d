"""The ledger's state of one node. A `Mirror` on every node would cost each of them the whole cluster."""

from collections.abc import Iterable
from contextlib import suppress

from ledger.client import AsyncClient
from ledger.core.model.refusals import Invalid, LedgerError, NotFound
from ledger.core.model.values import ROOT, lineage
from ledger.core.model.views import (
    AllocationNotes,
    AllocationView,
    ApplicationView,
    Bookkeeping,
    DeviceView,
    GuessNotes,
    NodeView,
    QueueView,
    StateView,
    Totals,
)
from ledger.core.state.from_views import state_of
from ledger.core.state.state import State

TRIES = 5


class NodeState:
    """`state` has the node, its devices, what is held on it, and the pending asks among those asked for.

    `closed` has the others of those that the ledger knows: they are released, or held on another node.
    `elsewhere` has the node of each device that was looked for and is another's.
    """

    def __init__(self, client: AsyncClient, node: str) -> None:
        self._client, self._node = client, node
        self._seq, self._hash = 0, ""
        self.state, self.closed = State(), set[str]()
        self.elsewhere: dict[str, str] = {}

    async def load(self, ids: Iterable[str]) -> None:
        """It takes several queries. They are of one instant if the log has no event about the node in between."""
        client, ids = self._client, sorted(ids)
        for _ in range(TRIES):
            status = await client.status()
            self._seq, self._hash, nodes = status.seq, status.hash, []
            with suppress(NotFound):
                nodes.append(await client.node(self._node))
            devices = [device async for device in client.devices(node=self._node)]
            held = {one.id: one async for one in client.allocations(state="held", node=self._node)}
            others = []
            for id in (id for id in ids if id not in held):
                with suppress(NotFound):
                    others.append(await client.allocation(id))
            if not await self.is_stale():
                self.closed = {one.id for one in others if one.state != "pending"}
                pending = [one for one in others if one.state == "pending"]
                self.state = state_from(self._seq, nodes, devices, [*held.values(), *pending])
                return
        raise LedgerError(f"node {self._node} changed in the ledger each time that it was read")

    async def locate(self, devices: Iterable[str]) -> bool:
        """Whether `elsewhere` has changed. No event about this node says when another lets go of a device."""
        found = {}
        for id in sorted(id for id in devices if id not in self.state.devices):
            with suppress(NotFound):
                if (node := (await self._client.device(id)).node) != self._node:
                    found[id] = node
        before, self.elsewhere = self.elsewhere, found
        return before != found

    async def is_stale(self) -> bool:
        """One indexed query, which does not wait: a long poll from every node would be woken by every commit."""
        head = f"{self._seq}:{self._hash}" if self._seq else None
        try:
            page = await self._client.poll(self._seq, 0, head=head, node=self._node, limit=1)
        except Invalid:  # The log was restored, and no longer passes through what was read.
            return True
        if not page.items:
            self._seq, self._hash = page.seq, page.hash
        return bool(page.items)


def state_from(seq: int, nodes: list[NodeView], devices: list[DeviceView], allocations: list[AllocationView]) -> State:
    """Queues and applications are only stand-ins, as neither can refuse an adoption or a release."""
    paths = {ROOT, *(path for one in allocations for path in lineage(one.queue))}
    queues = [QueueView(path, {}, {}, False, {}, {}, {}, Totals(0, 0, 0, 0)) for path in sorted(paths)]
    groups = {one.application: one.queue for one in allocations if one.application}
    applications = [ApplicationView(id, queue, "running", 1, 0) for id, queue in groups.items()]
    grants = sorted((one.granted_at, one.id, one.attempt, one.assumed) for one in allocations if one.granted_at)
    # A series of guesses may have begun before its latest. The ledger corrects from its true start all the same.
    notes = {
        id: AllocationNotes(order, guesses=GuessNotes(attempt, start, start) if assumed else None)
        for order, (start, id, attempt, assumed) in enumerate(grants)
    }
    bookkeeping = Bookkeeping(State().time, allocations=notes)
    return state_of(StateView(seq, "", "", nodes, devices, queues, applications, allocations, bookkeeping))
