"""A cache of a cluster and a ledger's state, with no server for either."""

from datetime import UTC, datetime

import msgspec

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.comparison import Comparison, precedence
from gpuledger.sources.kubernetes.diff import differences
from ledger.core.model.commands import AnyCommand
from ledger.core.model.values import Actor
from ledger.core.rules.decide import decide
from ledger.core.state.state import State

STORES = {
    "Node": "nodes",
    "Pod": "pods",
    "ResourceSlice": "slices",
    "ResourceClaim": "claims",
    "Device": "listings",
    "Reservation": "reservations",
}


class Scene:
    def __init__(self, *manifests):
        self.cluster_cache, self.state, self.events = ClusterCache(), State(), []
        self.show(*manifests)

    def show(self, *manifests, deleted=False):
        """An object's name serves as its UID."""
        for manifest in manifests:
            manifest = manifest | {"metadata": {"uid": manifest["metadata"]["name"]} | manifest["metadata"]}
            store = getattr(self.cluster_cache, STORES.get(manifest["kind"], "groups"))
            store.changed(msgspec.Raw(msgspec.json.encode(manifest)), deleted)
        self._record()

    def run(self, command):
        """Through JSON, so that a command which the server would call invalid fails here too."""
        command = msgspec.json.decode(msgspec.json.encode(command), type=AnyCommand)
        self.events += [event for event, _ in decide(self.state, command, Actor("test"), datetime.now(UTC)).events]

    def _record(self):
        for _ in range(50):
            look = Comparison(self.cluster_cache, self.state)
            found = [look.ending(id) for id in self.state.allocations] + differences(self.cluster_cache, self.state)
            due = [one for one in found if one and one.commands]
            first = min(due, key=self._turn, default=None)
            if first is None:
                return
            for command in first.commands:
                self.run(command)
        raise AssertionError(f"recording does not come to rest: {first}")

    def _turn(self, difference):
        """Endings and nodes as they come, and then a reservation before any pod."""
        starting = difference.kind not in ("node", "device") and difference.code not in ("ended", "orphaned")
        return starting, starting and precedence(self.cluster_cache.workload(difference.id))[0]

    def shares(self, id):
        return [(share.device, share.milli, share.memory_mib) for share in self.state.grant(id).shares]

    def devices(self):
        return {id: record.spec for id, record in self.state.devices.items()}

    def conflicted(self):
        return [id for id, allocation in self.state.allocations.items() if allocation.grant.conflicted]

    def unreadable(self):
        return [one.detail for one in differences(self.cluster_cache, self.state) if one.code == "unreadable"]
