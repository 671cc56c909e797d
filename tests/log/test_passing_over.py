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
from tests.support.tampering import export_of, random_log


def recalled(events):
    recall(state := State(), events)
    return state.past_allocations, state.past_applications, state.removed, state.declarations


@pytest.mark.parametrize("seed", [1, 2])
def test_recall_timelines_and_lists_are_the_same_in_small_chunks(ledger, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(bounded, "READ_BYTES", 3_000)
    core, cluster = random_log(seed), f"random-{seed}"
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
