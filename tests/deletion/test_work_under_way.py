"""Work that began before a cluster was deleted raises no alarm, and leaves nothing behind."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.core.model.refusals import NotFound
from ledger.core.state import snapshot
from ledger.core.state.state import State
from ledger.log import read
from ledger.log.chain import Position
from projections.audit import database as audit
from projections.history import past
from projections.progress import quietly
from projections.read_models import generations
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep.rebuild import rebuild
from tests.support.deleting import delete, filled, keys_of, rows_under


@pytest.fixture
def name(ledger):
    return filled(ledger)


def delete_from_a_loop(ledger, name):
    with ThreadPoolExecutor() as pool:
        pool.submit(delete, ledger.database_url, name).result()


@pytest.mark.parametrize("projections", [True, False])
def test_a_verify_reports_no_tampering(ledger, name, projections, monkeypatch):
    monkeypatch.setattr(read, "CHUNK_EVENTS", 2)

    with pytest.raises(NotFound, match="deleted while its log was being read"):
        ledger.run(audit.verify(ledger.database, name, [], projections, lambda *_: delete_from_a_loop(ledger, name)))


def test_a_rebuild_that_has_found_the_head_leaves_no_rows(ledger, name, monkeypatch):
    url, begin = ledger.database_url, generations.begin
    keys = keys_of(url, name)

    async def too_late(*args):
        delete_from_a_loop(ledger, name)
        late = await begin(*args)
        keys["generation"] += generations.ids(late)
        return late

    monkeypatch.setattr(generations, "begin", too_late)
    with pytest.raises(NotFound, match="deleted while its log was being read"):
        ledger.run(rebuild(ledger.database, name, PROJECTIONS))

    assert rows_under(url, keys) == {}


def test_a_question_about_the_past_finds_no_broken_log(ledger, name):
    (id,) = keys_of(ledger.database_url, name)["cluster"]
    delete(ledger.database_url, name)

    with pytest.raises(NotFound, match="deleted while its log was being read"):
        ledger.run(past._answer(ledger.database, id, 2, repr, (), {}, quietly))


def test_a_snapshot_that_comes_late_is_not_kept(ledger, name):
    keys = keys_of(ledger.database_url, name)
    delete(ledger.database_url, name)

    ledger.run(ledger.context.replica.log.save_snapshot(*keys["cluster"], Position(), snapshot.capture(State())))

    assert rows_under(ledger.database_url, keys) == {}
