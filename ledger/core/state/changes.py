"""What a run of events changed, read off the state's journal, for projections to write down."""

from ledger.core.model.rates import Rate
from ledger.core.model.statements import Statement
from ledger.core.model.values import lineage
from ledger.core.state.records import Allocation, Application, EndedGuess, GrantRecord, InventoryChange
from ledger.core.state.state import Change


class Changes:
    def __init__(self, journal: list[Change]) -> None:
        self.allocations: dict[str, Allocation] = {}
        self.applications: dict[str, Application] = {}
        self.grants: dict[int, tuple[Allocation, GrantRecord]] = {}
        """Each attempt that was touched, by its `seq`, as last seen."""

        self.corrected: dict[int, int] = {}
        """The attempts that were guesses and have been corrected, each by its `seq`, with that of the correction."""

        self.spent: list[tuple[str, GrantRecord | EndedGuess, int]] = []
        """Each attempt that ended (+1) or was corrected (-1), with its queue."""

        self.homes: set[tuple[str, str]] = set()
        """Devices, each with a node on which it was declared, or named by a finished run."""

        self.nodes: set[str] = set()
        self.devices: dict[str, bool] = {}
        """Each device whose record changed, and whether it existed before."""

        self.reserved: set[str] = set()
        """Devices on which room came to be kept, or ceased to be."""

        self.inventories: list[tuple[str, InventoryChange]] = []
        """Each change to a node or its devices, in order."""

        self.moves: list[tuple[GrantRecord, int]] = []
        """Each grant that came to be held (+1) or ceased to be (-1). One that moved does both."""

        self.queues: set[str] = set()
        """Queues whose limits, sums or totals changed."""

        self.declared_queues: set[str] = set()
        """Those that were declared or removed."""

        self.amounts: list[tuple[str, dict[str, int]]] = []
        """What came to count in a queue and its ancestors, as used or pending, or ceased to."""

        self.memberships: set[str] = set()
        """Applications whose number of held members may have changed."""

        self.rates: list[tuple[str, Rate]] = []
        """Each that was set, with its currency."""

        self.statements: list[Statement] = []
        """Each that was closed."""

        for kind, key, before, after in journal:
            if kind == "allocation":
                self._allocation(before, after)
            elif kind == "application":
                self.applications[key] = after
            elif kind == "node":
                self.nodes.add(key)
            elif kind == "device":
                self.devices.setdefault(key, before is not None)
                if before is None:
                    self.homes.add((key, after.node))
            elif kind == "inventory":
                self.inventories.append((key, after))
            elif kind == "count":
                self.queues.add(key)
            elif kind == "queue":
                self.queues.add(key)
                self.declared_queues.add(key)
            elif kind == "rates":
                self.rates.append((after.currency, max(after.rates, key=lambda rate: rate.seq)))
            elif kind == "statement":
                self.statements.append(after)
        self.queues = {path for queue in self.queues for path in lineage(queue)}

    def _allocation(self, before: Allocation | None, after: Allocation) -> None:
        self.allocations[after.id] = after
        self.queues.add(after.ask.queue)
        if (grant := after.grant) is not None and (before is None or grant is not before.grant):
            self.grants[grant.seq] = after, grant
            if grant.ended_seq == after.seq:
                self.spent.append((after.ask.queue, grant, 1))
            if grant.ended_seq == grant.seq:
                self.homes.update((device, grant.node) for device in grant.lineage)
        if (guesses := after.guesses) is not None and guesses.corrected_seq == after.seq:
            self.corrected |= dict.fromkeys(guesses.seqs, after.seq)
            self.spent += [(after.ask.queue, guess, -1) for guess in guesses.ended]
        if before is not None and before.ask is not after.ask:
            self.queues.add(before.ask.queue)
        for one in (before, after):
            if one is not None and one.state == "pending":
                if one.ask.resources:
                    self.amounts.append((one.ask.queue, one.ask.resources))
                if one.reservation is not None:
                    self.reserved.update(one.reservation.devices)
        was, now = before and before.held, after.held
        if was is now or (was and now and was.charge is now.charge):
            return
        if before and was:
            self.moves.append((was, -1))
            self.amounts.append((before.ask.queue, was.charge))
        if now:
            self.moves.append((now, 1))
            self.amounts.append((after.ask.queue, now.charge))
        if after.ask.application is not None:
            self.memberships.add(after.ask.application)
