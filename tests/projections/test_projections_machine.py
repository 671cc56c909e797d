"""Random batches through a real writer: the live state, a replay, a naive recount and the projections all agree."""

import random
from datetime import datetime

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import migrations
from ledger.core.model.filters import AllocationFilter, DeviceFilter, GrantFilter
from ledger.core.model.refusals import Refusal
from ledger.core.state import to_views
from ledger.log.replay import Replay
from projections.history.queries import Moment
from projections.read_models import grants
from projections.read_models.catalogue import PROJECTIONS
from projections.read_models.reading import Paging, reading
from projections.upkeep import rebuild
from tests.support.command_generator import KINDS, CommandGenerator, opening
from tests.support.ledgers import InProcess, lines, plain
from tests.support.recount import Recount, live, require_same

WHOLE = {
    "nodes": None,
    "devices": DeviceFilter(),
    "queues": None,
    "applications": None,
    "allocations": AllocationFilter(),
}
FILTERS = [
    ("devices", DeviceFilter(free=True)),
    ("devices", DeviceFilter(node="n0", model="H100", free=False)),
    ("allocations", AllocationFilter(state="held", queue="root.a")),
    ("allocations", AllocationFilter(state="released", node="n1")),
    ("allocations", AllocationFilter(device="n2-g3")),
    ("allocations", AllocationFilter(application="j0", owes_undo=False)),
    ("allocations", AllocationFilter(name="訓練/train")),
    ("allocations", AllocationFilter(labels=(("team", "x"),))),
    ("allocations", AllocationFilter(owes_undo=True)),
]


@pytest.fixture
def replica(database_url):
    migrations.upgrade(database_url)
    replica = InProcess(database_url)
    yield replica
    replica.close()


class Projections(RuleBasedStateMachine):
    def __init__(self, replica):
        super().__init__()
        self.replica, self.cluster = replica, replica.new_cluster()
        self.recount, self.seen = Recount(), {}

    @initialize(seed=st.integers(0, 2**32))
    def declare(self, seed):
        self.random = random.Random(seed)
        self.generator = CommandGenerator(self.random, self.recount)
        self.replica.submit(self.cluster, opening(self.random))
        self.terms = self.cluster_replica().terms_led

    def cluster_replica(self):
        return self.replica.run(self.replica.leading(self.cluster))

    def list(self, kind, wanted, seq=None, limit=1000):
        items, cursor = [], None
        while True:
            find = getattr(self.replica.queries, kind)
            page = self.replica.run(find(self.cluster, wanted, Paging(limit, cursor), Moment(seq=seq)))
            items += plain(page.items)
            if (cursor := page.next) is None:
                return items

    def everything(self):
        return {kind: self.list(kind, wanted) for kind, wanted in WHOLE.items()}

    @rule(atomic=st.booleans(), look=st.sampled_from(["back", "back", "filter", "filter", "filter", "rebuild"]))
    def send(self, atomic, look):
        for size in (1, 8, 2 if atomic else 8):
            commands = [self.generator.command(kind) for kind in self.random.choices(KINDS, k=size)]
            answer = self.replica.submit(self.cluster, commands, atomic=size == 2)
            if size == 2 and isinstance(answer.results[0], Refusal):
                assert answer.position.seq == self.recount.seq
            self.recount.read(lines(self.replica.stored(self.cluster)))
        assert self.cluster_replica().terms_led == self.terms, "a commit failed"
        getattr(self, look)()

    def filter(self):
        question = self.random.choice(FILTERS + list(WHOLE.items()))
        self.seen[self.recount.seq, question] = self.list(*question, limit=4)

    def back(self):
        """The past is worked out from a replayed state, and must be what the projections said at the time."""
        for (seq, question), items in self.random.sample(list(self.seen.items()), min(3, len(self.seen))):
            assert self.list(*question, seq=seq, limit=4) == items

    def rebuild(self):
        before = self.everything()
        self.replica.run(rebuild.rebuild(self.replica.database, self.cluster, PROJECTIONS))
        self.replica.submit(self.cluster, [])
        assert self.everything() == before
        self.terms += 1

    @invariant()
    def everyone_agrees(self):
        stored, replay = self.replica.stored(self.cluster), Replay()
        replay.feed(stored)
        self.recount.read(lines(stored))
        state = plain(to_views.state_view(self.cluster_replica().follower.replay.state, replay.hash))
        projected = self.everything()

        assert plain(to_views.state_view(replay.state, replay.hash)) == state
        assert live(projected) == {kind: state[kind] for kind in WHOLE}
        require_same(self.recount.views(), projected)
        attempts = sorted(self.recount.attempts, key=lambda row: datetime.fromisoformat(row["granted_at"]))
        require_same({"grants": attempts}, {"grants": plain(self.replica.run(self.grants()).items)})

    async def grants(self):
        async with reading(self.replica.database, self.cluster) as look:
            return await grants.find(look, GrantFilter(), Paging(1000))


def test_projections_agree_with_the_live_state_a_replay_and_a_naive_recount(replica):
    chosen = settings(
        max_examples=8,
        stateful_step_count=14,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Projections(replica), settings=chosen)
