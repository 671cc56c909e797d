"""New and changed projections are built while grants go on, and the formats in which that happens."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

import migrations
from ledger.core.model import events
from ledger.core.model.refusals import Invalid
from ledger.log import heads, read
from ledger.log.errors import NewerLog
from projections.audit.database import verify
from projections.read_models import generations
from projections.read_models.catalogue import EARLIER_FORMATS, PROJECTIONS
from projections.read_models.generations import Overtaken
from projections.upkeep import background
from projections.upkeep.rebuild import rebuild
from projections.upkeep.restore import restore
from tests.support import gpus
from tests.support.command_line import CommandLine
from tests.support.databases import on
from tests.support.servers import query
from tests.support.tampering import export_of, random_log
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

CHANGED = ("nodes", "devices", "queues", "allocations", "grants", "conflicts")
NEW = [projection.name for projection in PROJECTIONS if projection.name not in EARLIER_FORMATS[1]]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "log.jsonl"
    path.write_bytes(export_of(random_log(2, format=1).stored))
    return path


@pytest.fixture
def url(database_url, file):
    """A database in format 1, whose cluster `old` has a random log."""
    migrations.upgrade(database_url)
    query(database_url, "INSERT INTO gpuledger.clusters (name, epoch, seq, hash, format) VALUES ('f', 0, 0, '', 1)")
    on(database_url, restore, "old", file)
    query(database_url, "DELETE FROM gpuledger.clusters WHERE name = 'f'")
    query(database_url, "UPDATE gpuledger.clusters SET pause_reason = NULL")
    return database_url


@pytest.fixture
def raised(url, monkeypatch):
    """With no leader. Its devices are of the old version, it has no grants, and a build writes every few events."""
    query(url, "UPDATE gpuledger.clusters SET format = 2")
    query(url, "DELETE FROM gpuledger.generations WHERE projection = 'grants'")
    monkeypatch.setattr(read, "CHUNK_EVENTS", 10)
    monkeypatch.setattr(generations, "BUFFERED_BYTES", 1)
    return url


@contextmanager
def builds_held_up(url):
    with psycopg.connect(url) as connection:
        connection.execute("LOCK gpuledger.builds IN EXCLUSIVE MODE")
        yield


def building(url):
    async def look(database):
        async with database.reader() as connection:
            return await background.progress_of(connection, await heads.find_head(connection, "old"), PROJECTIONS)

    return {one.projection: one.seq for one in on(url, look)}


def require_built(url):
    assert building(url) == {} and on(url, verify, "old", []).finding is None
    assert not query(url, "SELECT count(*) FROM gpuledger.generations WHERE NOT serving")
    assert not query(
        url, "SELECT count(*) FROM gpuledger.devices WHERE generation NOT IN (SELECT id FROM gpuledger.generations)"
    )


def test_a_changed_projection_stays_current_and_answers_until_the_swap(url, start_replica):
    with builds_held_up(url):
        replica = start_replica()
        replica.cluster = "old"
        gpus.command(replica, "PUT", "queues/root", {})
        gpus.command(replica, "PUT", "nodes/fresh", {"devices": [{"id": "fresh-0"}]})
        assert gpus.allocate(replica, "during", "fresh-0")["changed"]

        device = gpus.read(replica, "devices/fresh-0")
        assert (device["holders"], device["quarantined"]) == (["during"], None)
        assert replica.status("old")["building"] == [
            {"projection": name, "version": 2 if name in CHANGED else 1, "seq": 0} for name in (*CHANGED, *NEW)
        ]
        for report in ("waits", "failures"):
            assert replica.http.get(f"/v1/clusters/old/reports/{report}").status_code == 503
        assert (
            f"devices at event 0 of {replica.status('old')['seq']} (0%)"
            in CommandLine(replica.url, "old")("status").stdout
        )
        waits = replica.http.get("/v1/clusters/old/devices?quarantined=false")
        assert (waits.status_code, waits.headers["Retry-After"]) == (503, "1")
        assert on(url, verify, "old", []).finding is None
        held, used = (gpus.read(replica, f"{path}?node=fresh")["items"][0] for path in ("grants", "usage"))
        assert held["physical_share"] is None and "physical_gpu_seconds" not in used
        assert replica.http.get("/v1/clusters/old/usage?seq=1").status_code == 503

    eventually(lambda: not replica.status("old")["building"])
    assert gpus.read(replica, "grants?node=fresh")["items"] == [held | {"physical_share": 1}]
    assert gpus.read(replica, "devices/fresh-0") == device | {"quarantined": False, "assumed": []}
    assert len(gpus.read(replica, "devices?node=fresh&quarantined=false")["items"]) == 1
    assert on(url, verify, "old", []).finding is None


@pytest.mark.parametrize(
    "lacking",
    [
        pytest.param("DELETE FROM gpuledger.generations WHERE projection = 'grants'", id="new"),
        pytest.param("UPDATE gpuledger.generations SET version = 9 WHERE projection = 'grants'", id="unknown version"),
    ],
)
def test_only_the_questions_to_a_projection_that_is_not_built_wait_for_it(url, start_replica, lacking):
    query(url, lacking)
    with builds_held_up(url):
        replica = start_replica()
        replica.cluster = "old"
        gpus.command(replica, "PUT", "queues/root", {})
        gpus.command(replica, "PUT", "nodes/fresh", {"devices": [{"id": "fresh-0"}]})
        assert gpus.allocate(replica, "during", "fresh-0")["changed"]

        waits = replica.http.get("/v1/clusters/old/grants?node=fresh")
        assert (waits.status_code, waits.headers["Retry-After"]) == (503, "1")
        assert "gpuledger status" in waits.json()["detail"]
        assert gpus.read(replica, "allocations/during")["state"] == "allocated"

    assert [one["allocation"] for one in gpus.read(replica, "grants?node=fresh")["items"]] == ["during"]
    assert on(url, verify, "old", []).finding is None


def test_the_next_leader_finishes_the_build_of_one_that_was_killed(url, start_replica):
    with builds_held_up(url):
        first = start_replica()
        eventually(lambda: "in the background" in first.log)
        second = start_replica()
        first.kill()

    eventually(lambda: not second.status("old")["building"])
    eventually(lambda: on(url, verify, "old", []).ok)


def test_a_leader_sweeps_the_rows_that_a_build_replaced_just_before_it_was_stopped(raised, start_replica, monkeypatch):
    async def stopped(*_):
        raise InterruptedError

    monkeypatch.setattr(generations, "sweep", stopped)
    with pytest.raises(InterruptedError):
        on(raised, background.build, "old", PROJECTIONS)
    replaced = "SELECT count(*) FROM gpuledger.devices WHERE generation NOT IN (SELECT id FROM gpuledger.generations)"
    assert query(raised, replaced)

    start_replica()

    eventually(lambda: not query(raised, replaced))


def test_a_build_that_was_stopped_goes_on_from_where_it_was(raised):
    def stop_half_way(done, total):
        if done > total // 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        on(raised, background.build, "old", PROJECTIONS, progress=stop_half_way)
    stopped, steps = building(raised), []
    on(raised, background.build, "old", PROJECTIONS, progress=lambda done, total: steps.append(done))

    assert stopped.keys() == {*CHANGED, *NEW} and 0 < stopped["grants"] < steps[0]
    require_built(raised)


@pytest.mark.parametrize("other", [background.build, rebuild], ids=["another build", "a rebuild"])
def test_a_build_that_is_overtaken_writes_nothing_more(raised, other):
    others = [other]

    def overtake(done, total):
        if done > total // 2 and others:
            with ThreadPoolExecutor() as pool:
                pool.submit(on, raised, others.pop(), "old", PROJECTIONS).result()

    with pytest.raises(Overtaken):
        on(raised, background.build, "old", PROJECTIONS, progress=overtake)

    require_built(raised)


def test_a_rebuild_during_which_the_cluster_is_raised_makes_the_new_versions(url):
    on(url, rebuild, "old", PROJECTIONS, progress=lambda *_: query(url, "UPDATE gpuledger.clusters SET format = 2"))

    require_built(url)


def test_an_export_that_needs_a_newer_format_is_not_restored_beside_older_clusters(url, file, monkeypatch):
    monkeypatch.setattr(events.Allocated, "format", 2)

    with pytest.raises(Invalid, match="Upgrade its replicas first"):
        on(url, restore, "newer", file)

    assert query(url, "SELECT count(DISTINCT cluster) FROM gpuledger.events") == 1


def test_a_cluster_in_a_later_format_stops_the_replica_the_rebuild_and_the_audit(url, start_replica):
    replica = start_replica()
    query(url, "UPDATE gpuledger.clusters SET format = 3, epoch = epoch + 1 WHERE name = 'old'")

    assert replica.process.wait(60) != 0 and "format 3, which needs a newer gpu-ledger" in replica.log
    for work, argument in ((rebuild, PROJECTIONS), (verify, [])):
        with pytest.raises(NewerLog):
            on(url, work, "old", argument)
