"""A large group is decided while the commit before it is under way. Here a lock on the head holds that commit up."""

import asyncio

import psycopg
import pytest

import migrations
from ledger.core.model.refusals import OutcomeUnknown
from ledger.core.state import snapshot
from ledger.log import append, read
from ledger.replica.submissions import GROUP_COMMANDS, NotLeading, Submission
from projections.audit.database import verify
from projections.read_models import devices
from tests.support.databases import fresh_database
from tests.support.ledgers import ACTOR, InProcess, parse

NODE = {"type": "declare_node", "id": "n1", "devices": [{"id": "g0"}]}
ALLOCATE = {"type": "allocate", "id": "a", "ask": {"gpus": {}}}
RELEASE = {"type": "release", "id": "a"}
FILLING = [{"type": "ask", "id": f"f{number}", "ask": {}} for number in range(GROUP_COMMANDS)]


@pytest.fixture
def cluster(ledger):
    ledger.submit(name := ledger.new_cluster(), [NODE, ALLOCATE])
    return name


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def overlap(ledger, cluster, first, second, meanwhile="SELECT 1"):
    """The answers to two requests, and the writer. `meanwhile` runs once both are decided and neither is committed."""

    async def run(holder):
        writer = (await ledger.leading(cluster)).writer
        answers = [writer.submit(Submission(ACTOR, [*map(parse, first)]))]
        await until(lambda: holder.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0])
        answers.append(writer.submit(Submission(ACTOR, [*map(parse, second + FILLING)])))
        await until(lambda: FILLING[-1]["id"] in writer.state.allocations)
        assert not any(answer.done() for answer in answers)
        holder.execute(meanwhile)
        holder.commit()
        return *await asyncio.gather(*answers, return_exceptions=True), writer

    with psycopg.connect(ledger.database.conninfo) as holder:
        holder.execute("SELECT FROM gpuledger.clusters WHERE name = %s FOR UPDATE", [cluster])
        return ledger.run(run(holder))


def test_what_ended_in_the_commit_under_way_is_not_taken_for_new(ledger, cluster):
    other = {"type": "allocate", "id": "b", "ask": {}}
    _, second, _ = overlap(ledger, cluster, [other, {"type": "release", "id": "b"}], [other])

    assert second.results[0].code == "already_released"
    assert ledger.run(verify(ledger.database, cluster, [])).ok


def test_recalling_an_application_leaves_an_allocation_of_that_name_as_it_last_was(ledger, cluster):
    _, second, _ = overlap(ledger, cluster, [RELEASE], [{"type": "declare_application", "id": "a"}, ALLOCATE])

    assert second.results[1].code == "already_released"


def test_a_deposed_writer_takes_back_both_groups(ledger, cluster):
    before = snapshot.capture(ledger.run(ledger.leading(cluster)).writer.state)
    depose = f"UPDATE gpuledger.clusters SET epoch = epoch + 1 WHERE name = '{cluster}'"

    first, second, writer = overlap(ledger, cluster, [RELEASE], [ALLOCATE | {"id": "b"}], depose)

    assert (type(first), type(second)) == (NotLeading, NotLeading)
    assert snapshot.capture(writer.state) == before and not writer.state.pending("root")


def test_a_group_decided_on_top_of_a_lost_commit_is_never_sent(ledger, cluster):
    length = len(ledger.stored(cluster))
    cut = "SELECT pg_terminate_backend(pid, 30000) FROM pg_locks WHERE NOT granted AND locktype = 'transactionid'"
    cut += " AND transactionid = pg_current_xact_id()::xid"

    first, second, _ = overlap(ledger, cluster, [RELEASE], [ALLOCATE | {"id": "b"}], cut)

    assert (type(first), type(second)) == (OutcomeUnknown, NotLeading)
    assert ledger.submit(cluster, [ALLOCATE | {"id": "b"}]).results[0].code == "no_capacity"
    assert len(ledger.stored(cluster)) == length


@pytest.mark.parametrize("analyzed", [False, True])
def test_a_plan_made_while_the_tables_are_small_goes_by_key(postgres, analyzed):
    async def plans(ledger):
        async with ledger.database.writer() as connection:
            explained = []
            if analyzed:
                await connection.execute("ANALYZE")
            connection.add_notice_handler(lambda notice: explained.append(notice.message_primary))
            await connection.execute(
                "LOAD 'auto_explain'; SET auto_explain.log_min_duration = 0; SET auto_explain.log_level = notice",
                prepare=False,
            )
            await append.write_unfenced(connection, [(devices.CHANGE, 1, b"[]")])
            await read.about(connection, 1, ["a"], 0)
            return explained

    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        ledger = InProcess(url)
        ledger.submit("default", [NODE, ALLOCATE])
        change, about = ledger.run(plans(ledger))
        ledger.close()

    assert "using devices_pkey" in change and "events_subject" in about


def test_a_leader_that_recalls_an_id_from_a_rewound_log_blames_no_caller(ledger, monkeypatch):
    cluster = ledger.new_cluster()
    for command in ({"type": "ask", "id": "a", "ask": {}}, {"type": "release", "id": "a"}):
        ledger.submit(cluster, [command])
    log = ledger.run(ledger.leading(cluster)).writer.log
    about, read_short = log.about, []

    async def without_the_release(*args):
        monkeypatch.undo()
        read_short.append(found := await about(*args))
        found.pop()
        return found

    monkeypatch.setattr(log, "about", without_the_release)
    (answer,) = ledger.submit(cluster, [{"type": "release", "id": "a"}]).results

    assert read_short and (answer.events, answer.result.state) == ([], "released")
