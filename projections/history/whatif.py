"""Which past grants would have been refused under another inventory or other quotas.

A second state runs beside the real one. It holds only the grants that it would have made, for as long as they really
lasted. Nothing is tried again later: the log cannot say what a scheduler would have done next.
"""

from collections.abc import Collection, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.model import commands as cmd
from ledger.core.model import events as ev
from ledger.core.model.events import Event
from ledger.core.model.refusals import GangIncomplete, Invalid, Reason, Refusal, refusal
from ledger.core.model.stored import StoredAsk, load_shares, store_shares
from ledger.core.model.values import EARLIEST, ROOT, Ask, Portion, lineage
from ledger.core.placement import fit
from ledger.core.rules.decide import LEDGER, decide
from ledger.core.rules.queues import declared
from ledger.core.state.apply import apply
from ledger.core.state.records import Queue
from ledger.core.state.state import State


class WouldRefuse(Struct, frozen=True):
    seq: int
    time: datetime
    allocation: str
    attempt: int
    name: str | None
    queue: str
    code: str
    detail: str


class WhatIf:
    """`nodes` and `queues` stand from the first event to the last, whatever the log declares under their names."""

    def __init__(
        self, nodes: Sequence[cmd.DeclareNode], queues: Sequence[cmd.DeclareQueue], without: Collection[str]
    ) -> None:
        self.state, self.time = State(), EARLIEST
        self.grants = self.moved = self.refused = 0
        self.unseen = {*without, *(queue.path for queue in queues)} - {ROOT}
        """The queues given, and the nodes to do without, that the log has not declared so far."""

        self._nodes, self._queues = {*without, *(node.id for node in nodes)}, {queue.path for queue in queues}
        self._command: list[tuple[Event, Ask, Reason | None, bool]] = []
        for node in nodes:
            try:
                decide(self.state, node, LEDGER, self.time)
            except Refusal as error:
                raise Invalid(f"Node {node.id}: {error.detail}") from None
        for queue in queues:
            limits = queue.max, queue.guaranteed, queue.closed, queue.max_devices
            self._declare_queue(declared(Queue(queue.path, *limits)))

    def follow(self, real: State, event: Event) -> None:
        """Call it right after the event was applied to the real state."""
        self.time, self.state.journal = event.time, None
        match data := event.data:
            case ev.Allocated():
                self._grant(event, data, real.allocations[data.id].ask)
            case ev.RolledBack() | ev.Released():
                self._release(data.id)
            case ev.Seen() | ev.Resolved():
                self._adopt(data, real.allocations[data.id].ask)
            case ev.Moved() if data.id in self.state.allocations:
                self._adopt(data, real.allocations[data.id].ask)
            case ev.QueueDeclared() if data.id not in self._queues:
                self._declare_queue(data)
            case ev.NodeStatusChanged():
                self._try(cmd.SetNodeStatus(id=data.id, cordoned=data.cordoned, missing=data.missing))
            case ev.DeviceHealthChanged():
                self._try(cmd.SetDeviceHealth(id=data.id, healthy=data.healthy, reason=data.reason))
            case ev.NodeDeclared() if data.id not in self._nodes:
                devices = tuple(device.load() for device in data.devices)
                self._try(cmd.DeclareNode(id=data.id, resources=data.resources, labels=data.labels, devices=devices))
            case ev.NodeDeclared() | ev.QueueDeclared():
                self.unseen.discard(data.id)
            case ev.NodeRemoved() if data.id not in self._nodes:
                self._try(cmd.SetNodeStatus(id=data.id, missing=True))
                self._try(cmd.RemoveNode(id=data.id, force=True))

    def end_command(self, real: State) -> list[WouldRefuse]:
        """The command's refusals. A gang that falls below its size takes the members granted with it along."""
        command, self._command = self._command, []
        short = {
            ask.application for _, ask, reason, _ in command if reason and self._falls_short(real, ask.application)
        }
        found = []
        for event, ask, reason, moved in command:
            if reason is None and ask.application in short:
                self._release(event.data.id)
                reason = GangIncomplete.reason(f"Too few members of {ask.application} would have been granted.")
            if reason is None:
                self.moved += moved
            elif isinstance(data := event.data, ev.Allocated):
                about = (event.seq, event.time, data.id, data.attempt, ask.name, ask.queue)
                found.append(WouldRefuse(*about, reason.code, reason.detail))
        self.refused += len(found)
        return found

    def _falls_short(self, real: State, id: str | None) -> bool:
        if id is None or id not in real.applications or id not in real.members:
            return False
        held = sum(member in self.state.allocations for member in real.members[id].ids)
        return held + real.applications[id].completed < real.applications[id].min_members

    def _grant(self, event: Event, data: ev.Allocated, ask: Ask) -> None:
        """At the place that it really had or, failing that, wherever the ledger would have put it."""
        self.grants += 1
        place, reasons = fit.fit(self.state, ask, data.node, tuple(share.device for share in data.grants) or None)
        moved = bool(reasons)
        if moved:
            place, reasons = fit.fit(self.state, ask, None, None)
        reasons = fit.closed(self.state, ask.queue) + reasons
        if place is not None and not reasons:
            self._apply(ev.Asked(data.id, StoredAsk.of(replace(ask, application=None))))
            self._apply(ev.Allocated(data.id, 1, place[0], store_shares(place[1]), None, None))
        self._command.append((event, ask, refusal(reasons).reasons[0] if reasons else None, moved))

    def _adopt(self, data: ev.Seen | ev.Resolved | ev.Moved, ask: Ask) -> None:
        """In one step with the attempt that it replaces, or a contender would take its room and an absent device go."""
        known = self.state.allocations.get(data.id)
        shares = load_shares(data.grants)
        if isinstance(data, ev.Resolved) and known is not None and self.state.grant(data.id).shares == shares:
            return
        portions = tuple(Portion(share.device, share.milli, share.memory_mib) for share in shares) or None
        ask, attempt = replace(ask, application=None, gpus=None), known.attempt if known else None
        node = self.state.grant(data.id).node if isinstance(data, ev.Moved) else data.node
        if not self._try(cmd.Adopt(id=data.id, node=node, ask=ask, grants=portions, replaces=attempt)):
            self._release(data.id)

    def _release(self, id: str) -> None:
        if id in self.state.allocations:
            self._try(cmd.Release(id=id))

    def _declare_queue(self, data: ev.QueueDeclared) -> None:
        for path in lineage(data.id)[:-1]:
            if path not in self.state.queues:
                self._apply(ev.QueueDeclared(path, {}, {}, False))
        self._apply(data)

    def _apply(self, fact: ev.AnyFact) -> None:
        apply(self.state, Event(self.state.seq + 1, self.time, LEDGER.name, fact))

    def _try(self, command: cmd.Command) -> bool:
        """What concerns a node or a device that the changed cluster lacks does not happen in it."""
        try:
            decide(self.state, command, LEDGER, self.time)
        except Refusal:
            return False
        finally:
            self.state.forget()
        return True
