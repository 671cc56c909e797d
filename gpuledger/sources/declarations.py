"""Comparing a node as a source sees it with what the ledger was last told."""

from typing import NamedTuple

from gpuledger.sources.excerpt import Excerpt
from ledger.core.model.commands import DeclareNode
from ledger.core.model.values import Device, nonzero
from ledger.core.state.from_views import spec_of
from ledger.core.state.state import State


class Declaration(NamedTuple):
    resources: dict[str, int]
    labels: dict[str, str]
    devices: tuple[Device, ...]

    def changed_by(self, new: "Declaration | DeclareNode") -> list[str]:
        """The fields that differ. As in the ledger's own rule, zero amounts and the order of devices do not count."""
        same = {
            "resources": nonzero(self.resources) == nonzero(new.resources),
            "labels": self.labels == new.labels,
            "devices": set(self.devices) == set(new.devices),
        }
        return [field for field, equal in same.items() if not equal]


def declared(ledger: State | Excerpt, id: str) -> Declaration | None:
    """None if there is no such node. A device that is absent, and stays only while it is held, is left out."""
    if (node := ledger.nodes.get(id)) is None:
        return None
    if isinstance(ledger, State):
        devices = [one.spec for one in map(ledger.devices.__getitem__, node.devices) if one.present]
    else:
        views = [one for one in map(ledger.devices.get, node.devices) if one and one.present]
        devices = list(map(spec_of, views))
    return Declaration(node.resources, node.labels, tuple(devices))
