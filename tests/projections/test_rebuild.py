"""Rebuilds and restores that are raced, frozen and killed, and what `verify` finds in a damaged database."""

import signal
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import msgspec
import psutil
import psycopg
import pytest

import migrations
from ledger.core.model.rates import Rate
from ledger.core.model.refusals import InUse
from ledger.core.model.statements import Closings
from ledger.core.model.values import LineOrder
from ledger.core.model.views import SchedulerView
from ledger.core.state import snapshot
from ledger.core.state.apply import apply
from ledger.core.state.records import ImpossibleEvent
from ledger.log import heads, read, snapshots
from ledger.log.errors import BrokenLog
from ledger.log.read import CHUNK_EVENTS
from ledger.log.replay import Replay
from projections.audit import stored_log
from projections.audit.database import verify
from projections.audit.report import Finding
from projections.read_models import generations
from projections.read_models.catalogue import PROJECTIONS, named
from projections.upkeep.rebuild import rebuild
from projections.upkeep.recounts import SHORT_LOG_EVENTS
from projections.upkeep.restore import restore
from tests.support.databases import fresh_database, on
from tests.support.replicas import CHECKOUT
from tests.support.servers import pgbouncer
from tests.support.tampering import ROW, ROW_TAMPERINGS, export_of, random_log, unguarded
from tests.support.waiting import eventually
from tests.support.write_load import writing

# `gpuledger`, signalling itself the first time that a swap holds the head.
INTERRUPTED = """
import os, sys, gpuledger
from projections.read_models import generations
serve, number = generations.serve, int(sys.argv.pop(1))
async def interrupted(*args):
    generations.serve = serve
    os.kill(os.getpid(), number)
    await serve(*args)
generations.serve = interrupted
gpuledger.main()
"""


def sql(url, query, values=None):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(query, values)
        return cursor.fetchall() if cursor.description else cursor.rowcount


def serving(url, cluster):
    query = f"SELECT projection, id FROM gpuledger.generations WHERE {ROW} AND serving"
    return dict(sql(url, query, {"cluster": cluster}))


def require_tidy(url, cluster):
    assert on(url, verify, cluster, []).finding is None
    assert not sql(url, f"SELECT FROM gpuledger.generations WHERE {ROW} AND NOT serving", {"cluster": cluster})
    assert not sql(url, "SELECT FROM gpuledger.devices WHERE generation NOT IN (SELECT id FROM gpuledger.generations)")


@pytest.fixture(scope="module")
def log():
    return random_log(2)


@pytest.fixture(scope="module")
def file(log, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "log.jsonl"
    path.write_bytes(export_of(log.stored))
    return path


@pytest.fixture
def url(server):
    return server.database_url


@pytest.fixture
def filled(server, url, file):
    name = f"c-{uuid.uuid4().hex[:12]}"
    on(url, restore, name, file)
    server.http.post(f"/v1/clusters/{name}/resume").raise_for_status()
    return name


@pytest.fixture(scope="module")
def idle(postgres):
    """A database without a replica, which would repair what these tests damage."""

    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        yield url


@pytest.fixture
def victim(idle, file):
    return on(idle, restore, f"c-{uuid.uuid4().hex[:12]}", file).cluster


@pytest.mark.parametrize("kind", ROW_TAMPERINGS)
def test_each_kind_of_tampering_with_rows_is_named_at_its_position(idle, victim, kind):
    with unguarded(idle) as connection:
        connection.execute(ROW_TAMPERINGS[kind], {"cluster": victim, "seq": 50})
    assert on(idle, verify, victim, []).finding.seq == 50


def test_a_rebuild_that_meets_a_broken_log_leaves_no_rows_behind(idle, victim):
    with unguarded(idle) as connection:
        connection.execute(ROW_TAMPERINGS["edited"], {"cluster": victim, "seq": 30})
    with pytest.raises(BrokenLog):
        on(idle, rebuild, victim, PROJECTIONS)

    assert not sql(idle, "SELECT FROM gpuledger.queues WHERE generation NOT IN (SELECT id FROM gpuledger.generations)")


def test_events_behind_the_head_are_found(idle, victim, log):
    seq = max(seq for seq, (_, body) in enumerate(log.stored[:50], 1) if b'"last":true' in body)
    sql(
        idle, "UPDATE gpuledger.clusters SET seq = %s, hash = %s WHERE name = %s", [seq, log.stored[seq - 1][0], victim]
    )
    assert on(idle, verify, victim, []).finding.seq == seq + 1


@pytest.mark.parametrize(
    ("table", "change", "says"),
    [
        ("grants", "UPDATE gpuledger.grants SET queue = 'root.free'", "`queue`"),
        ("allocations", "DELETE FROM gpuledger.allocations", "missing"),
        ("devices", "UPDATE gpuledger.devices SET view = (view::jsonb || '{\"slots\": 9}')::json", "`view.slots` is 9"),
    ],
)
def test_a_wrong_row_is_named_and_a_rebuild_puts_it_right(idle, victim, table, change, says):
    assert sql(idle, f"{change} WHERE generation = %s", [serving(idle, victim)[table]])
    finding = on(idle, verify, victim, []).finding
    assert finding.table == table and finding.key and says in finding.detail
    assert msgspec.json.decode(msgspec.json.encode(finding))["table"] == table

    on(idle, rebuild, victim, named([table]))
    require_tidy(idle, victim)


def test_the_verdict_is_the_same_when_rows_are_written_while_the_log_is_read(idle, victim, monkeypatch):
    whole = on(idle, verify, victim, [])
    monkeypatch.setattr(read, "CHUNK_EVENTS", 7)
    monkeypatch.setattr(generations, "BUFFERED_BYTES", 1)
    assert whole.ok and on(idle, verify, victim, []) == whole

    with unguarded(idle) as connection:
        connection.execute(ROW_TAMPERINGS["edited"], {"cluster": victim, "seq": 50})
    assert on(idle, verify, victim, []).finding.seq == 50


def test_the_verdict_is_the_same_when_the_log_is_audited_in_another_process(idle, victim, monkeypatch):
    def both():
        here = on(idle, verify, victim, [])
        with monkeypatch.context() as patch:
            patch.setattr(stored_log, "LONG_LOG_EVENTS", 1)
            assert on(idle, verify, victim, []) == here
        return here

    assert both().ok
    sql(idle, "UPDATE gpuledger.clusters SET seq = seq - 1 WHERE name = %s", [victim])
    assert "behind the cluster's head" in both().finding.detail
    with unguarded(idle) as connection:
        connection.execute(ROW_TAMPERINGS["removed"], {"cluster": victim, "seq": 50})
    assert both().finding.detail.startswith("event 51 stands in its place")


def test_an_event_that_only_the_replay_cannot_take_comes_before_a_later_fault(idle, victim, monkeypatch):
    def refusing(state, event):
        if event.seq == 30:
            raise ImpossibleEvent("it cannot be.")
        apply(state, event)

    monkeypatch.setattr("ledger.log.replay.apply", refusing)
    assert on(idle, verify, victim, []).finding == Finding("it cannot be.", 30)
    with unguarded(idle) as connection:
        connection.execute(ROW_TAMPERINGS["refiled"], {"cluster": victim, "seq": 50})
    assert on(idle, verify, victim, []).finding == Finding("it cannot be.", 30)


def test_a_snapshot_that_a_leader_would_trust_is_compared_with_the_log(idle, victim, log):
    async def save(database, replay):
        async with database.reader() as connection:
            body = await snapshots.compress(snapshot.capture(replay.state))
            await snapshots.save(connection, (await heads.find_head(connection, victim)).id, replay.position, body)

    replay = Replay()
    replay.feed(log.stored[:90])
    on(idle, save, replay)
    assert on(idle, verify, victim, []).ok
    state = replay.state
    state.put_allocation(min(state.allocations), None)
    state.put_rates("", state.rates.with_rate("EUR", Rate(state.time, {}, 90)))
    state.put_closings("", Closings("2001-01", "2001-01", "UTC", 90))
    state.put_scheduler("forged", SchedulerView("forged", 9, "nobody", state.time))
    state.put_line_order("", next(one for one in get_args(LineOrder) if one != state.line_order))
    on(idle, save, replay)
    detail = "it has other allocations and rates and closings and schedulers and line_order."
    assert on(idle, verify, victim, []).finding == Finding(detail, table="snapshots", key="90")

    on(idle, rebuild, victim, PROJECTIONS)
    require_tidy(idle, victim)


def test_rebuilds_and_audits_under_write_load_lose_nothing(server, url, filled):
    with writing(server.url, filled, 3) as load:
        eventually(lambda: load.acknowledged)
        before = serving(url, filled)
        server.http.post(f"/v1/clusters/{filled}/rebuild").raise_for_status()
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda _: on(url, rebuild, filled, PROJECTIONS), range(2)))
        assert on(url, verify, filled, []).finding is None

    assert not set(before.values()) & set(serving(url, filled).values())
    assert load.lost == set()
    require_tidy(url, filled)


def test_a_rebuild_that_is_overtaken_on_one_projection_still_does_the_others(idle, victim):
    before, overtakers = serving(idle, victim), [named(["devices"])]

    def overtake(done, total):
        if overtakers:
            with ThreadPoolExecutor() as pool:
                pool.submit(on, idle, rebuild, victim, overtakers.pop()).result()

    on(idle, rebuild, victim, PROJECTIONS, progress=overtake)
    assert not set(before.values()) & set(serving(idle, victim).values())
    require_tidy(idle, victim)


def interrupted(url, cluster, number):
    command = [sys.executable, "-c", INTERRUPTED, str(int(number)), "rebuild", "--database-url", url]
    return subprocess.Popen([*command, "--cluster", cluster], cwd=CHECKOUT)


def test_a_killed_rebuild_leaves_the_old_rows_serving_and_the_next_clears_up(server, url, filled):
    before = serving(url, filled)
    assert interrupted(url, filled, signal.SIGKILL).wait() == -signal.SIGKILL

    server.http.put(f"/v1/clusters/{filled}/nodes/later", json={}).raise_for_status()
    assert serving(url, filled) == before and on(url, verify, filled, []).ok
    on(url, rebuild, filled, PROJECTIONS)
    require_tidy(url, filled)


def test_a_rebuild_frozen_in_its_swap_lets_writes_through_and_finishes_when_thawed(server, url, filled):
    with writing(server.url, filled, 1) as load, interrupted(url, filled, signal.SIGSTOP) as process:
        try:
            eventually(lambda: psutil.Process(process.pid).status() == psutil.STATUS_STOPPED)
            count = len(load.acknowledged)
            eventually(lambda: len(load.acknowledged) > count + 3)
        finally:
            process.send_signal(signal.SIGCONT)
    assert process.returncode == 0 and load.lost == set()
    require_tidy(url, filled)


def test_a_restore_that_a_command_beats_leaves_nothing(server, url, cluster, file):
    def write(done, total):
        if done == total:
            server.http.put(f"/v1/clusters/{cluster}/nodes/first", json={}).raise_for_status()

    with pytest.raises(InUse):
        on(url, restore, cluster, file, progress=write)
    assert server.status(cluster)["seq"] == 1 and not server.status(cluster)["paused"]
    assert not sql(url, "SELECT FROM gpuledger.events WHERE cluster NOT IN (SELECT id FROM gpuledger.clusters)")


def test_a_long_log_is_repaired_before_the_next_grant(server, url, cluster):
    asks = [{"type": "ask", "id": f"a{number}", "ask": {}} for number in range(CHUNK_EVENTS + 1)]
    server.http.post(f"/v1/clusters/{cluster}/commands", json={"commands": asks}).raise_for_status()
    sql(url, "DELETE FROM gpuledger.allocations WHERE generation = %s", [serving(url, cluster)["allocations"]])
    sql(url, "UPDATE gpuledger.clusters SET epoch = epoch + 1 WHERE name = %s", [cluster])

    eventually(lambda: server.http.put(f"/v1/clusters/{cluster}/nodes/later", json={}).is_success)
    assert on(url, verify, cluster, []).ok


def test_on_a_long_log_a_lost_row_is_repaired_before_a_command_and_a_surplus_one_soon_after(server, url, cluster):
    def damage(change):
        before = serving(url, cluster)
        assert sql(url, f"{change} AND generation = %s", [before["allocations"]]) == 1
        sql(url, "UPDATE gpuledger.clusters SET epoch = epoch + 1 WHERE name = %s", [cluster])
        eventually(lambda: server.http.put(f"/v1/clusters/{cluster}/nodes/n{len(change)}", json={}).is_success)
        return before

    for start in range(0, SHORT_LOG_EVENTS, 2_000):
        commands = [{"type": "release", "id": f"a{start + number}", "ask": {}} for number in range(1_000)]
        commands += [{"type": "ask", "id": f"b{start + number}", "ask": {}} for number in range(100)]
        server.http.post(f"/v1/clusters/{cluster}/commands", json={"commands": commands}).raise_for_status()
    assert server.status(cluster)["seq"] > SHORT_LOG_EVENTS

    before = damage(f"DELETE FROM gpuledger.allocations WHERE id = '{commands[-1]['id']}'")
    assert serving(url, cluster) != before

    before = damage("UPDATE gpuledger.allocations SET live = true WHERE id = 'a0'")
    eventually(lambda: serving(url, cluster) != before)
    assert on(url, verify, cluster, []).ok


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE gpuledger.grants",
        "DROP TABLE gpuledger.day_sums",
        "TRUNCATE gpuledger.devices, gpuledger.conflicts",
        "UPDATE gpuledger.generations SET version = 0 WHERE projection = 'allocations'",
    ],
)
def test_a_leader_rebuilds_what_is_missing_damaged_or_outdated_in_every_cluster(
    database_url, start_replica, file, damage
):

    migrations.upgrade(database_url)
    for name in ("one", "two"):
        on(database_url, restore, name, file)
    sql(database_url, damage)
    replica = start_replica()

    for name in ("one", "two"):
        eventually(lambda name=name: replica.http.put(f"/v1/clusters/{name}/nodes/later", json={}).is_success)
        eventually(lambda name=name: on(database_url, verify, name, []).ok)


def test_the_projection_in_the_manual_can_be_built(idle, victim, log):
    example = {}
    exec((CHECKOUT / "docs" / "contributing.md").read_text().split("```python")[1].split("```")[0], example)
    try:
        on(idle, rebuild, victim, [example["HEALTH"]])
    finally:
        example["health"].metadata.remove(example["health"])
    expected = {id: device.reason for id, device in log.state.devices.items()}
    assert expected and dict(sql(idle, "SELECT id, reason FROM gpuledger.health")) == expected


def test_restore_rebuild_and_verify_work_behind_pgbouncer(idle, file):
    with pgbouncer(idle) as pooled:
        name = on(pooled, restore, "pooled", file).cluster
        on(pooled, rebuild, name, PROJECTIONS)
        assert [on(pooled, verify, name, []).ok for _ in range(2)] == [True, True]
