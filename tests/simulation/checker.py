"""What must hold of a simulated run: the four guarantees of docs/concepts.md, and that a refusal is final.

Terms and reservations are in `scheduling_checks.py`.
"""

import logging
from collections import defaultdict

from ledger import Internal, OutcomeUnknown, Refusal
from ledger.core.state import snapshot
from ledger.core.state.to_views import state_view
from ledger.log import chain
from ledger.log.chain import Position
from ledger.log.replay import Replay
from ledger.replica.clock import AGREEING_SECONDS
from projections.audit.log import verify_events
from tests.simulation import rows
from tests.simulation.scheduling_checks import SchedulingChecks, count_answers
from tests.support.ledgers import lines


class Checker(logging.Handler):
    """It also takes the replicas' log, in which any error but a pause is a violation."""

    def __init__(self, world):
        super().__init__(logging.ERROR)
        self.world, self.store, self.violations, self.commits = world, world.store, {}, 0
        self._written = defaultdict(list)
        self._excused = set()
        self._came_back_at, self._objection_due = float("-inf"), None
        self.store.on_append = self._appending

    def note(self, kind, detail):
        self.violations.setdefault(kind, f"at {self.world.scheduler.now:.3f} s: {detail}")

    def note_unless_rewound(self, kind, detail):
        """For what rests on answers of the ledger. Once it has lost events, a term or a device can be given twice."""
        if not self._excused:
            self.note(kind, detail)

    def emit(self, record):
        if " is paused." not in record.msg:
            self.note("error_logged", self.format(record))

    def _appending(self, new):
        self.commits += 1
        if self.store.row.pause_reason is not None:
            self._objection_due = None
        for row in new.rows:
            self._written[chain.envelope_of(bytes(row.body)).actor].append((self.commits, row))
            if abs(row.time.timestamp() - self.world.true_time()) > AGREEING_SECONDS + 30:
                self.note("wrong_time", f"event {row.seq} took effect at {row.time}")
            if row.type == "allocation.allocated" and self._objection_due:
                self.note("granted_after_a_rewind", f"event {row.seq}, though {self._objection_due}")
            if row.type == "allocation.allocated" and self.world.scheduler.now < self._came_back_at + self.world.lease:
                self.note("granted_within_a_lease", f"event {row.seq}, just after the database came back")

    def come_back(self, losing, objectors):
        """A rewind excuses the loss of what it took. If a replica saw that, the cluster must pause before any grant."""
        before, was_paused = list(self.store.stored), self.store.row.pause_reason is not None
        self.store.come_back(losing)
        self._came_back_at = self.world.scheduler.now
        if was_paused or losing:  # The objection was made, or its maker may have gone since.
            self._objection_due = None
        if len(before) > len(self.store.stored):
            self._check_history(before)
            self._check_scheduling(before)
            self._excused |= {hash for hash, _ in before[len(self.store.stored) :]}
        for machine in objectors:
            if machine.cluster and not self.store.contains(seen := machine.replica.log.shown):
                self._objection_due = f"{machine.url} saw event {seen.seq}, which was lost"

    def _check_history(self, stored):
        """The audit recounts every device without the ledger's own state, and checks the chain and the terms."""
        if finding := verify_events(stored).finding:
            self.note("over_granted" if "over-granted" in finding.detail else "broken_log", finding)
        return not finding

    def _check_scheduling(self, stored):
        return SchedulingChecks(lines(stored), {record.name: record for record in self.world.records}, self.note)

    def finish(self):
        scheduling = self._check_scheduling(self.store.stored)
        scheduling.check_end()
        for record in self.world.records:
            if [command["type"] for command in record.commands] == ["lead"]:
                scheduling.check_lead(record, self.note_unless_rewound)
        self.world.covered += scheduling.covered + count_answers(self.world.records)
        for record in self.world.records:
            self._check_call(record)
        for error in self.world.scheduler.errors:
            if not isinstance(error.get("exception"), Refusal):  # an answer whose caller has gone
                self.note("error_logged", error)
        if self._check_history(self.store.stored):
            self._check_derived()

    def _check_call(self, record):
        written, receipt, error = self._written[record.name], record.receipt or {}, record.error
        results = receipt.get("results", [receipt])
        if receipt:
            position = Position(receipt["seq"], bytes.fromhex(receipt["hash"]))
            if not (self.store.contains(position) or position.hash in self._excused):
                self.note("acknowledged_but_lost", f"{record}")
            if any(one.get("changed") for one in results) and not any(at <= record.commits for at, _ in written):
                self.note("acknowledged_but_lost", f"no event of {record}")
        if isinstance(error, Internal):
            self.note("error_logged", f"{record}")
        # Only the leader can void a copy that the network repeats, and `no_leader` does not come from one.
        unheard = record.repeated and getattr(error, "status", 503) in (429, 503)
        refused = error is not None and not isinstance(error, OutcomeUnknown) and not unheard
        if (refused or any("problem" in one for one in results)) and any(at > record.commits for at, _ in written):
            self.note("written_after_its_refusal", f"event {written[-1][1].seq} is of {record}")
        # The rules may refuse a resend because of what happened since its first copy was written.
        by_the_rules = getattr(error, "status", 0) in (404, 409) and (record.unanswered or record.repeated)
        if refused and written and not by_the_rules:
            self.note("refused_but_written", f"event {written[0][1].seq} is of {record}")

    def _check_derived(self):
        store = self.store
        if rows.tables_after(store.parts) != rows.rebuilt(store.stored):
            self.note("projection_differs", "the rows that were committed are not those of a rebuild")
        states = [(position, snapshot.decode(body)) for position, body in store.snapshots if store.contains(position)]
        for machine in self.world.machines:
            if machine.cluster and not machine.cluster.writer and (replay := machine.cluster.follower.replay):
                states += [(replay.position, replay.state)] if store.contains(replay.position) else []
        replay = Replay()
        for position, state in sorted(states, key=lambda one: one[0].seq):
            replay.feed(store.stored[replay.state.seq : position.seq])
            if state_view(state, position.hash) != state_view(replay.state, replay.hash):
                self.note(
                    "state_differs", f"a snapshot or a standby at event {position.seq} is not what a replay gives"
                )
