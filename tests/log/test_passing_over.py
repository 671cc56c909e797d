"""On a random log, the reads that pass over attempts give what reading every event does."""

import pytest

from ledger.core.explanation.narration import narrate
from ledger.core.model.filters import AllocationFilter
from ledger.core.rules.recall import recall
from ledger.core.state.state import State
from ledger.log import bounded, read
from projections.history import timeline
from projections.read_models import allocations
from projections.read_models.reading import Paging, reading
from projections.upkeep.restore import restore
from tests.support.ledgers import Core
from tests.support.tampering import export_of, random_log


def recalled(events):
    recall(state := State(), events)
    return state.past_allocations, state.past_applications, state.removed, state.declarations


def requeues():
    """Each allocation has something from before its last grant that still matters."""
    core, gpu = Core(), {"gpus": {}}
    core.declare_node("n1", devices=[{"id": "g0"}])
    core.adopt("revived", ask=gpu, node="n1", started_at="2025-01-01T00:00:00Z", ended_at="2025-01-02T00:00:00Z")
    beginnings = {
        "revived": lambda id: core.adopt(id, node="n1", replaces=1, revive=True),
        "corrected": lambda id: core.adopt(id, ask=gpu, node="n1") and core.adopt(id, ask={}, node="n1", replaces=1),
        "ran": lambda id: core.allocate(id, ask=gpu | {"priority": 1}) and core.bind(id, attempt=1),
        "evicted": lambda id: core.allocate(id, ask=gpu) and core.evict(id, attempt=1, reason="preempted"),
    }
    for id, begin in beginnings.items():
        attempt = begin(id).attempt
        core.release(id, attempt=attempt, requeue=True)
        core.allocate(id, attempt=attempt + 1)
        core.rollback(id, attempt=attempt + 1)
        core.release(id, attempt=attempt + 1)
    for rack in range(20):
        core.declare_node("n1", labels={"rack": str(rack)})
    return core


@pytest.mark.parametrize("seed", [1, 2, "requeues"])
def test_recall_timelines_and_lists_are_the_same_in_small_chunks(ledger, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(bounded, "READ_BYTES", 3_000)
    core, cluster = requeues() if seed == "requeues" else random_log(seed), f"random-{seed}"
    events, ids = core.events, {event.data.id for event in core.events}
    (file := tmp_path / "log.jsonl").write_bytes(export_of(core.stored))
    ledger.run(restore(ledger.database, cluster, file))

    async def compare():
        async with reading(ledger.database, cluster) as look:
            for seq in range(20, len(events), 20):
                found = await read.about(look.connection, look.head.id, ids, seq)
                assert recalled(found) == recalled(events[:seq])

                ended, paging = [], Paging()
                while paging:
                    views = await allocations.find_ended(look, AllocationFilter(), paging, seq)
                    page = allocations.find_in(State(), AllocationFilter(), paging, views)
                    ended, paging = ended + [view.id for view in page.items], page.next and Paging(cursor=page.next)
                assert ended == sorted(id for id, one in recalled(found)[0].items() if not one.live)
            for start in range(7):
                some = events[start::7]
                assert await timeline.narrated(look, some) == list(narrate(events, {event.seq for event in some}))

    ledger.run(compare())
