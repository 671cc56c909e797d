"""A part of the ledger's live state, read once, for a source that cannot or need not mirror all of it."""

from dataclasses import dataclass
from functools import cached_property

from ledger.client import Client
from ledger.core.model.refusals import NotFound
from ledger.core.model.views import AllocationView, DeviceView, NodeView


@dataclass
class Excerpt:
    """One node, or all. Each list is read when it is first used, so the lists are not of one instant.

    Any token may read nodes and devices. One that is limited to a queue finds only that queue's allocations.
    """

    client: Client
    node: str | None = None
    queue: str | None = None

    @cached_property
    def nodes(self) -> dict[str, NodeView]:
        if self.node is None:
            return {node.id: node for node in self.client.nodes()}
        try:
            return {self.node: self.client.node(self.node)}
        except NotFound:
            return {}

    @cached_property
    def devices(self) -> dict[str, DeviceView]:
        return {device.id: device for device in self.client.devices(node=self.node)}

    @cached_property
    def held(self) -> list[AllocationView]:
        return list(self.client.allocations(state="held", node=self.node, queue=self.queue))
