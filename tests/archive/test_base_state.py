"""The base state and the records of ids, with no database."""

import re

import msgspec
import pytest
from msgspec import inspect

from ledger.core.model.base_state import BaseState
from ledger.core.state import base, snapshot
from ledger.core.state.to_views import state_view
from ledger.log.chain import envelope_of
from ledger.log.replay import Replay
from projections.audit.log import Audit
from tests.support.archives import random_history
from tests.support.needs import CHECKOUT

NEVER_SET_IN_A_RECORD = {".allocations.ask.priority"}


def paths(kind, path=""):
    inner = [
        *getattr(kind, "types", ()),
        *(getattr(kind, one) for one in ("item_type", "value_type") if hasattr(kind, one)),
    ]
    found = {path}.union(*(paths(one, path) for one in inner))
    return found.union(*(paths(field.type, f"{path}.{field.name}") for field in getattr(kind, "fields", ())))


def test_the_base_state_has_every_field_of_the_records_in_memory():
    in_memory, stored = paths(inspect.type_info(snapshot.Image)), paths(inspect.type_info(BaseState))

    assert in_memory - stored == NEVER_SET_IN_A_RECORD, (
        "Add it to ledger/core/model/base_state.py: see contributing.md."
    )
    assert not stored - in_memory


@pytest.fixture(scope="module", params=range(3))
def stored(request):
    return random_history(request.param, 500)[1]


def bases(stored, every):
    replay = Replay()
    for seq, event in enumerate(stored, 1):
        replay.feed([event])
        if seq % every == 0 and envelope_of(event[1]).last:
            yield replay, base.decode(base.encode(replay.state))


def test_a_state_that_was_stored_is_the_same_and_is_stored_the_same_again(stored):
    for replay, loaded in bases(stored, 7):
        assert state_view(loaded, replay.hash) == state_view(replay.state, replay.hash)
        assert (loaded.allocations, loaded.vacated) == (replay.state.allocations, replay.state.vacated)
        assert base.encode(loaded) == base.encode(replay.state)


def test_a_replay_and_an_audit_from_any_base_state_end_as_those_of_the_whole_log(stored):
    whole = Replay()
    whole.feed(stored)
    for replay, loaded in bases(stored, 19):
        rest = stored[loaded.seq :]
        with Audit() as audit:
            audit.resume(loaded, replay.position)
            for event in rest:
                audit.check(*event)
            audit.finish()
            assert (audit.report().ok, audit.position) == (True, whole.position)
        (resumed := Replay(loaded, replay.hash)).feed(rest)
        assert base.encode(resumed.state) == base.encode(whole.state)


def test_a_field_that_a_later_version_stored_is_not_passed_over(stored):
    text = base.encode(next(bases(stored, 7))[1])

    with pytest.raises(msgspec.ValidationError, match="unknown field"):
        base.decode(text.replace(b'"path":', b'"later":1,"path":'))


def test_no_query_reads_the_table_of_grants_whose_ended_rows_lack_their_devices():
    sources = [path for folder in ("api", "gpuledger", "projections") for path in (CHECKOUT / folder).rglob("*.py")]
    readers = [path.name for path in sources if re.search(r"(FROM|JOIN) gpuledger\.grants\b", path.read_text("utf-8"))]

    assert readers == ["share_sets.py"], "Read GRANT_ROWS."
