"""Replicas beside an archived log: what they do with no archive, and what they read of one."""

import asyncio

import pytest

from ledger.core.model.filters import EventFilter
from ledger.core.model.values import Actor
from ledger.log import heads, read
from ledger.log.chain import Position
from ledger.log.places import Place
from ledger.log.postgres import PostgresLog
from ledger.replica.follower import Follower
from projections.history import timeline
from projections.history.past import States
from projections.read_models.reading import Paging, reading
from tests.support.archives import archived, hour, jobs, with_archive
from tests.support.ledgers import InProcess, plain
from tests.support.servers import query

ASK = {"name": "train-3", "labels": {"team": "b"}, "gpus": {}}


def results(replica, *commands, **options):
    answer = replica.submit("default", commands, **options)
    return [getattr(one, "code", None) or (len(one.events), plain(one.result)) for one in answer.results]


def test_an_archived_id_is_never_used_again_and_its_resends_answer_as_before(url, place, replica):
    commands = [
        {"type": "release", "id": "job-0003"},
        {"type": "allocate", "id": "job-0003", "ask": ASK},
        {"type": "allocate", "id": "job-0003", "ask": {}},
        {"type": "bind", "id": "job-0003", "attempt": 1},
    ]
    before = results(replica, *commands)

    archived(url, place)

    assert results(replica, *commands) == before
    assert (before[0][0], before[1:]) == (0, ["already_released", "ask_mismatch", "already_released"])


def test_a_tokens_queue_limit_holds_for_an_archived_id(url, place, replica):
    archived(url, place)
    limited = Actor("ml", "scheduler", queue="root.ml")

    assert results(replica, {"type": "release", "id": "job-0003"}, actor=limited) == ["forbidden"]


def test_a_new_leader_revives_an_archived_id_and_keeps_what_was_live_with_no_archive(url, place):
    archived(url, place, hour(20.5))
    archived(url, place)
    revive = {"type": "adopt", "id": "job-0003", "node": "n1", "devices": ["g0"], "replaces": 1, "revive": True}
    replica = InProcess(url)
    try:
        ((events, view),) = results(replica, revive)
        archived(url, place)
    finally:
        replica.close()
    replica = InProcess(url)
    try:
        busy = results(replica, {"type": "allocate", "id": "new", "ask": {"gpus": {}}, "devices": ["g0"]})
    finally:
        replica.close()

    assert (events, view["state"], view["attempt"], view["name"], busy) == (1, "bound", 2, "train-3", ["device_busy"])


@pytest.mark.parametrize("same_history", [True, False])
def test_a_standby_that_the_archiver_overtook_goes_on_and_still_notices_a_rewind(url, place, replica, same_history):
    log = PostgresLog(replica.database, 10)
    follower = Follower(log, "http://standby", head := replica.run(log.head("default", None)))
    replica.run(follower.follow(head))
    if not same_history:
        follower.witnessed, follower.replay = Position(head.seq, bytes(32)), None
    replica.submit("default", jobs(10, first=40))
    archived(url, place, hour(45), segment_events=1000)

    replay = replica.run(follower.follow(head := replica.run(log.head("default", None))))

    assert replay.position == head.position
    assert query(url, "SELECT pause_reason IS NULL FROM gpuledger.clusters") == same_history


def test_a_question_reads_only_the_segments_that_it_needs(url, place, replica, monkeypatch):
    replica.submit("default", [{"type": "declare_node", "id": "n2", "time": hour(35)}, *jobs(60, first=40)])
    archived(url, place, segment_events=25)
    read_files, get = [], Place.get
    monkeypatch.setattr(Place, "get", lambda self, name: read_files.append(name) or get(self, name))

    def segments_for(question):
        async def ask(database):
            async with reading(database, "default") as look:
                return await question(database, look)

        read_files.clear()
        assert with_archive(url, place, ask)
        return sum(name.endswith(".jsonl.zst") for name in read_files)

    def search(**wanted):
        return lambda _, look: read.search(look.connection, look.head.id, EventFilter(**wanted), 0, look.head.seq, 100)

    assert len(list(place.glob("*/*.json"))) > 10
    assert segments_for(search(node="n2")) == segments_for(search(allocation="job-0070")) == 1
    assert segments_for(search(types=("node",))) == 2
    assert segments_for(lambda _, look: timeline.find(look, "allocation", "job-0070", Paging())) == 1
    assert segments_for(lambda _, look: timeline.find(look, "device", "g0", Paging(3), newest_first=True)) == 1
    assert segments_for(lambda database, look: States(database).at(look.head.id, 230)) <= 2
    assert segments_for(lambda _, look: read.time_at(look.connection, look.head.id, 230)) == 0


def test_a_search_that_the_archiver_overtakes_misses_nothing(url, place, monkeypatch):
    search = read._search_postgres

    async def overtaken(*args):
        monkeypatch.setattr(read, "_search_postgres", search)  # The archiver searches too.
        await asyncio.to_thread(archived, url, place, hour(20))
        return await search(*args)

    async def everything(database):
        async with database.reader() as connection:
            head = await heads.find_head(connection, "default")
            return await read.search(connection, head.id, EventFilter(), 0, head.seq, 1000)

    monkeypatch.setattr(read, "_search_postgres", overtaken)

    assert [seq for seq, _, _ in with_archive(url, place, everything)] == [*range(1, 92)]
