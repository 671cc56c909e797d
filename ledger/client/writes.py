"""Every command of the API. Each may be sent twice, so the client resends one whose answer was lost."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

import msgspec

from ledger.client.addressing import Addressed, segment
from ledger.client.calling import operation
from ledger.client.exchange import Call, Plan
from ledger.core.model.answers import EvictionPlan
from ledger.core.model.commands import Command, Member
from ledger.core.model.refusals import Invalid
from ledger.core.model.values import ROOT, Ask, Device, LineOrder, Outcome, Portion, SchedulerTerm
from ledger.core.model.views import (
    AllocationView,
    ApplicationView,
    BatchReceipt,
    ClusterView,
    DeviceView,
    GangView,
    LeadView,
    LineOrderView,
    NodeView,
    QueueView,
    Receipt,
    StatusView,
)

# A value of the API, or the JSON object that stands for it.
Fields = Mapping[str, Any]


def encode(body: Fields) -> bytes:
    try:
        return msgspec.json.encode({name: value for name, value in body.items() if value is not None})
    except (TypeError, ValueError, OverflowError) as error:
        raise Invalid(f"this command cannot be sent as JSON: {error}") from None


def spelled_out(fields: Any) -> Any:
    """A command, a member or an ask, with `gpus: 2` as two whole GPUs, which the API takes only in full."""
    if not isinstance(fields, Mapping):
        return fields
    full = dict(fields)
    if isinstance(count := full.get("gpus"), int):
        full["gpus"] = {"count": count} if count else None
    if "ask" in full:
        full["ask"] = spelled_out(full["ask"])
    if isinstance(members := full.get("members"), list | tuple):
        full["members"] = [spelled_out(member) for member in members]
    return full


@cache
def _receipt_of(view: Any) -> Any:
    return Receipt[view]


class Writes(Addressed):
    term: SchedulerTerm | None = None
    """The scheduler's term that this client's commands carry."""

    _strays: dict[tuple[str, int | None], tuple[str, int]]
    """By the id and attempt that their callers know, those under which `binding` had to adopt a workload."""

    def _stamped(self, command: Any) -> Any:
        if self.term is None:
            return spelled_out(command)
        fields = msgspec.to_builtins(command) if isinstance(command, Command) else spelled_out(command)
        if not isinstance(fields, dict) or fields.get("type") == "lead" or fields.get("scheduler"):
            return fields
        return fields | msgspec.structs.asdict(self.term)

    def _command(self, method: str, path: str, view: Any, /, **fields: Any) -> Plan[Any]:
        call = Call(method, self._path(path), body=encode(self._stamped(fields)), coalesces=True)
        return self._call(call, _receipt_of(view))

    def _act(self, id: str, verb: str, /, **fields: Any) -> Plan[Receipt[AllocationView]]:
        return self._command("POST", f"/allocations/{segment(id)}/{verb}", AllocationView, **fields)

    @operation
    def create_cluster(self) -> Plan[ClusterView]:
        """Create this client's cluster, unless it exists."""
        return self._call(Call("PUT", self._path(""), body=b"{}"), ClusterView)

    @operation
    def pause(self, reason: str | None = None) -> Plan[StatusView]:
        """Stop all new grants, across restarts and leaders."""
        return self._call(Call("POST", self._path("/pause"), body=encode({"reason": reason})), StatusView)

    @operation
    def resume(self, reason: str | None = None) -> Plan[StatusView]:
        """Grant again."""
        return self._call(Call("POST", self._path("/resume"), body=encode({"reason": reason})), StatusView)

    @operation
    def batch(
        self, commands: Iterable[Command | Fields], *, atomic: bool = False, resend: bool = True
    ) -> Plan[BatchReceipt]:
        """Run commands in order. With `atomic`, one refusal writes nothing and is raised, with its `index`.

        Without `resend`, a lost answer raises `OutcomeUnknown` at once.
        """
        body = encode({"commands": [self._stamped(command) for command in commands], "atomic": atomic})
        call = Call("POST", self._path("/commands"), body=body, resend=resend, self_refusing=atomic)
        return self._call(call, BatchReceipt)

    @operation
    def declare_node(
        self,
        id: str,
        *,
        resources: Mapping[str, int] | None = None,
        labels: Mapping[str, str] | None = None,
        devices: Sequence[Device | Fields] | None = None,
    ) -> Plan[Receipt[NodeView]]:
        """Create a node or replace its inventory. Status, health and every grant are kept."""
        path = f"/nodes/{segment(id)}"
        return self._command("PUT", path, NodeView, resources=resources, labels=labels, devices=devices)

    @operation
    def set_node_status(
        self, id: str, *, cordoned: bool | None = None, missing: bool | None = None, reason: str | None = None
    ) -> Plan[Receipt[NodeView]]:
        """Set the flags given. Either one stops new grants; neither frees anything."""
        path = f"/nodes/{segment(id)}/status"
        return self._command("POST", path, NodeView, cordoned=cordoned, missing=missing, reason=reason)

    @operation
    def set_device_health(self, id: str, healthy: bool, *, reason: str | None = None) -> Plan[Receipt[DeviceView]]:
        """An unhealthy device takes no new grant and keeps those it has."""
        return self._command("POST", f"/devices/{segment(id)}/health", DeviceView, healthy=healthy, reason=reason)

    @operation
    def remove_node(self, id: str, *, force: bool = False, verified: bool = False) -> Plan[Receipt[NodeView | None]]:
        """The machine is off for good. With `force`, the holders of a missing node are released."""
        body = encode(self._stamped({"verified": verified or None})) if self.term else None
        call = Call("DELETE", self._path(f"/nodes/{segment(id)}"), {"force": force or None}, body=body)
        return self._call(call, Receipt[NodeView | None])

    @operation
    def declare_queue(
        self,
        path: str,
        *,
        max: Mapping[str, int] | None = None,
        guaranteed: Mapping[str, int] | None = None,
        closed: bool = False,
        max_devices: int | None = None,
        source: str | None = None,
    ) -> Plan[Receipt[QueueView]]:
        """Create or replace a queue. A key missing from `max` is no limit.

        Limits that are copied from a `source` yield to any that were declared without one.
        """
        limits = {"max": max, "guaranteed": guaranteed, "max_devices": max_devices}
        return self._command("PUT", f"/queues/{segment(path)}", QueueView, closed=closed, source=source, **limits)

    @operation
    def set_queue_status(self, path: str, *, closed: bool) -> Plan[Receipt[QueueView]]:
        """Close a queue to new work, or open it. Its limits and its grants are kept."""
        return self._command("POST", f"/queues/{segment(path)}/status", QueueView, closed=closed)

    @operation
    def remove_queue(self, path: str) -> Plan[Receipt[QueueView | None]]:
        """Remove a queue that has no children, live applications or live allocations."""
        return self._call(Call("DELETE", self._path(f"/queues/{segment(path)}")), Receipt[QueueView | None])

    @operation
    def declare_application(
        self, id: str, *, queue: str = ROOT, min_members: int = 1
    ) -> Plan[Receipt[ApplicationView]]:
        """Create or change a group of allocations. At least `min_members` of them are granted together."""
        path = f"/applications/{segment(id)}"
        return self._command("PUT", path, ApplicationView, queue=queue, min_members=min_members)

    @operation
    def end_application(self, id: str, outcome: Outcome, *, if_empty: bool = False) -> Plan[Receipt[ApplicationView]]:
        """Release an application's pending asks and evict its holders. With `if_empty`, only end one that has none."""
        return self._command(
            "POST", f"/applications/{segment(id)}/end", ApplicationView, outcome=outcome, if_empty=if_empty or None
        )

    @operation
    def ask(
        self, id: str, ask: Ask | Fields, *, asked_at: datetime | None = None, restates: bool = False
    ) -> Plan[Receipt[AllocationView]]:
        """Record a pending ask. The ledger never grants it by itself."""
        route = f"/allocations/{segment(id)}"
        return self._command("PUT", route, AllocationView, ask=ask, asked_at=asked_at, restates=restates or None)

    @operation
    def allocate(
        self,
        id: str,
        ask: Ask | Fields | None = None,
        *,
        attempt: int = 1,
        owner: str | None = None,
        node: str | None = None,
        devices: Sequence[str] | None = None,
        ttl_seconds: float | None = None,
        assumed: bool = False,
        restates: bool = False,
        avoid_nodes: Sequence[str] = (),
    ) -> Plan[Receipt[AllocationView]]:
        """Grant an ask. The ledger picks, by best fit, what is not named. `assumed` devices are only a guess.

        With `restates`, `ask` takes the place of a pending one that has never been granted.
        """
        place = {"node": node, "devices": devices, "assumed": assumed or None, "restates": restates or None}
        place["avoid_nodes"] = avoid_nodes or None
        return self._act(id, "allocate", ask=ask, attempt=attempt, owner=owner, ttl_seconds=ttl_seconds, **place)

    @operation
    def allocate_gang(
        self, id: str, members: Sequence[Member | Fields], *, same: str | None = None
    ) -> Plan[Receipt[GangView]]:
        """Grant all of these members of an application, or none. `same` is a label on which their nodes must agree."""
        return self._command("POST", f"/applications/{segment(id)}/allocate", GangView, members=members, same=same)

    @operation
    def prebind(self, id: str, attempt: int, steps: Sequence[str] = ()) -> Plan[Receipt[AllocationView]]:
        """Send before a side effect or the bind itself. The grant stops expiring, and `steps` are noted for undoing."""
        return self._act(id, "prebind", attempt=attempt, steps=steps)

    @operation
    def bind(self, id: str, attempt: int) -> Plan[Receipt[AllocationView]]:
        """The workload was bound to its grant."""
        return self._act(id, "bind", attempt=attempt)

    @operation
    def rollback(
        self,
        id: str,
        attempt: int,
        *,
        reason: str = "bind_failed",
        errors: Sequence[str] = (),
        gang: bool = False,
        verified: bool = False,
    ) -> Plan[Receipt[AllocationView]]:
        """The bind certainly did not happen: the ask is pending again. With `gang`, the other members go too."""
        return self._act(
            id, "rollback", attempt=attempt, reason=reason, errors=errors, gang=gang, verified=verified or None
        )

    @operation
    def undo(self, id: str, attempt: int, step: str) -> Plan[Receipt[AllocationView]]:
        """Record that an owed step was undone. Steps are undone last first."""
        return self._act(id, "undo", attempt=attempt, step=step)

    @operation
    def evict(
        self, id: str, attempt: int, reason: str, *, by: str | None = None, reserve_seconds: float | None = None
    ) -> Plan[Receipt[AllocationView]]:
        """Someone must stop this workload. It holds its grant until it is released.

        With `reserve_seconds`, what it frees is kept for `by`, a pending ask or a gang.
        """
        return self._act(id, "evict", attempt=attempt, reason=reason, by=by, reserve_seconds=reserve_seconds)

    @operation
    def preempt(
        self, id: str, plan: EvictionPlan | Fields, *, reserve_seconds: float | None = None, reason: str | None = None
    ) -> Plan[Receipt[AllocationView]]:
        """Evict all the victims of a `plan` of `explain` and reserve its place for the ask, or raise `StalePlan`."""
        return self._act(id, "preempt", plan=plan, reserve_seconds=reserve_seconds, reason=reason)

    @operation
    def preempt_gang(
        self, id: str, plan: EvictionPlan | Fields, *, reserve_seconds: float | None = None, reason: str | None = None
    ) -> Plan[Receipt[GangView]]:
        """The same for a plan of `explain_gang`."""
        path = f"/applications/{segment(id)}/preempt"
        return self._command("POST", path, GangView, plan=plan, reserve_seconds=reserve_seconds, reason=reason)

    @operation
    def release(
        self,
        id: str,
        attempt: int | None = None,
        *,
        ask: Ask | Fields | None = None,
        reason: str | None = None,
        ended_at: datetime | None = None,
        requeue: bool = False,
        verified: bool = False,
    ) -> Plan[Receipt[AllocationView]]:
        """The workload is gone, and no bind in flight can start it. With `requeue`, its ask is pending again."""
        flags = {"requeue": requeue or None, "verified": verified or None}
        id, number = self._strays.get((id, attempt), (id, attempt))
        return self._act(id, "release", attempt=number, ask=ask, reason=reason, ended_at=ended_at, **flags)

    @operation
    def adopt(
        self,
        id: str,
        ask: Ask | Fields | None = None,
        *,
        node: str,
        devices: Sequence[str] | None = None,
        grants: Sequence[Portion | Fields] | None = None,
        started_at: datetime | None = None,
        replaces: int | None = None,
        revive: bool = False,
        assumed: bool = False,
        asked_at: datetime | None = None,
        corrects: bool = False,
        ended_at: datetime | None = None,
        reason: str | None = None,
        inventory: Sequence[Device | Fields] | None = None,
        verified: bool = False,
    ) -> Plan[Receipt[AllocationView]]:
        """Record a workload that already runs, whoever put it there. With `assumed`, its devices are a guess.

        With `corrects`, they take the place of its earlier guesses. With `ended_at`, it is a run that is over, and
        `inventory` may describe the devices that it had.
        """
        place = {"node": node, "devices": devices, "grants": grants, "assumed": assumed or None}
        times = {"asked_at": asked_at, "started_at": started_at, "ended_at": ended_at}
        amends = {"replaces": replaces, "revive": revive, "corrects": corrects or None, "verified": verified or None}
        return self._act(id, "adopt", ask=ask, reason=reason, inventory=inventory, **place, **times, **amends)

    @operation
    def lead(self, name: str, holder: str, after: int) -> Plan[Receipt[LeadView]]:
        """Start term `after` + 1 of a scheduler, if `after` is its latest. `take_over` does what must follow too."""
        call = Call(
            "POST", self._path(f"/schedulers/{segment(name)}/lead"), body=encode({"holder": holder, "after": after})
        )
        return self._call(call, Receipt[LeadView])

    @operation
    def set_line(self, order: LineOrder) -> Plan[Receipt[LineOrderView]]:
        """Say in which order the cluster's waiting `gpuledger run`s take their turns."""
        return self._command("PUT", "/line", LineOrderView, order=order)
