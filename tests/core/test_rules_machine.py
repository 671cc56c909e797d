"""Random commands of every kind against a naive recount of the log that they write."""

import contextlib
import os
import random
from collections import Counter

import msgspec
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from ledger.core.model.events import FACTS
from ledger.core.model.refusals import Refusal
from ledger.core.model.views import StateView
from ledger.core.placement import best_fit
from ledger.core.state import from_views, snapshot, to_views
from ledger.log.replay import Replay
from projections.audit.log import verify_events
from tests.support.command_generator import KINDS, CommandGenerator, opening
from tests.support.ledgers import Core, lines, parse, plain
from tests.support.recount import Recount, live, require_same

seeds = st.integers(0, 2**32)
written = Counter()


class Rules(RuleBasedStateMachine):
    @initialize(seed=seeds)
    def declare(self, seed):
        self.random, self.recount = random.Random(seed), Recount()
        self.core, self.standby, self.log = Core(), Replay(), []
        self.generator = CommandGenerator(self.random, self.recount)
        for command in opening(self.random):
            self.core.send(command)

    def view(self, state=None):
        return to_views.state_view(state or self.core.state, b"")

    @rule()
    def send(self):
        for kind in self.random.choices(KINDS, k=8):
            command, before = self.generator.command(kind), self.view()
            try:
                first = self.core.send(command)
            except Refusal:
                assert self.view() == before
                continue
            again = self.core.send(command)
            assert (again.events, again.result) == ([], first.result)
            self.everyone_agrees()

    @rule()
    def time_passes(self):
        self.core.wait(self.random.choice([1, 1, 1, 3000]))

    @rule(seed=seeds)
    def a_batch_is_taken_back(self, seed):
        self.random.seed(seed)
        other = Core()
        other.state, other.now, other.events = self.core.state, self.core.now, list(self.core.events)
        other.state.forget = lambda: None
        before, mark = self.view(), other.state.mark()
        for kind in self.random.choices(KINDS, k=4):
            with contextlib.suppress(Refusal):
                other.send(self.generator.command(kind))
        del other.state.forget
        other.state.take_back(mark)
        other.state.forget()
        assert self.view() == before

    @rule()
    def the_standby_restarts_from_a_snapshot(self):
        image = b"".join(snapshot.encode(snapshot.capture(self.standby.state)))
        self.standby = Replay(snapshot.decode(image), self.standby.hash)

    @rule()
    def the_standby_is_made_from_views(self):
        sent = msgspec.json.encode(self.view(self.standby.state))
        self.standby = Replay(from_views.state_of(msgspec.json.decode(sent, type=StateView)), self.standby.hash)

    @rule()
    def the_standby_takes_over(self):
        self.core.state, self.standby = self.standby.state, Replay()

    @invariant()
    def everyone_agrees(self):
        self.log += lines(self.core.stored[len(self.log) :])
        self.recount.read(self.log)
        self.recount.require_settled()
        self.standby.feed(self.core.stored[self.standby.state.seq :])
        assert self.view(self.standby.state) == self.view()
        require_same(live(self.recount.views()), plain(self.view()))

    @rule()
    def the_index_finds_a_node_whenever_a_search_of_all_does(self):
        state, ask = self.core.state, parse({"type": "ask", "id": "a", "ask": self.generator.an_ask()}).ask
        assert (best_fit.place(state, ask, {}) is not None) == any(
            takes(state, node, ask) for node in state.nodes.values()
        )
        assert best_fit.place(state, ask, {}) == best_fit.place(self.standby.state, ask, {})

    def teardown(self):
        assert not hasattr(self, "core") or verify_events(self.core.stored).finding is None
        written.update((event["type"], event["version"]) for event in getattr(self, "log", []))


def takes(state, node, ask):
    if node.cordoned or node.missing or best_fit.unselected(node, ask) or best_fit.lacking(state, node, ask):
        return False
    return best_fit.pick(state, node, ask.gpus, {}) is not None


def test_the_state_is_what_a_replay_and_a_naive_recount_say():
    chosen = settings(
        max_examples=int(os.environ.get("GPULEDGER_TEST_EXAMPLES", "40")),
        stateful_step_count=150,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Rules, settings=chosen)

    assert set(written) == {
        (fact.type, fact.version) for fact in FACTS if not fact.type.startswith(("cluster.", "statement."))
    }
