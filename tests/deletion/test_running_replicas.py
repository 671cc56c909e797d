"""A leader, a standby and their callers, while a cluster is deleted under them."""

import asyncio
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from gpuledger.sources.mirror import Mirror
from ledger import AsyncClient, Client
from ledger.core.model.refusals import Invalid, NotFound
from projections.history import past
from projections.history.queries import Moment
from tests.support.command_line import CommandLine
from tests.support.databases import fresh_database
from tests.support.deleting import delete, deleting, filled, gpuledger, head_of, holding, keys_of, paused, rows_under
from tests.support.gpus import allocate, allocate_once, command, declare, granted, read
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.locks import waiting
from tests.support.releases import FORMAT_1, Release
from tests.support.replicas import Replica, leader_of
from tests.support.servers import query
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin, bearer, make_token, stranger
from tests.support.waiting import eventually

ALARMS = ("rewound", "broken", "verify", "gone from", "rebuilding", "Traceback")


@pytest.fixture(scope="module")
def url(postgres):
    with fresh_database(postgres) as url:
        yield url


@pytest.fixture(scope="module")
def replicas(url):
    with ExitStack() as stack:
        yield [as_admin(stack.enter_context(Replica(url, lease_seconds=600, **WITH_TOKENS))) for _ in range(2)]


@pytest.fixture
def name(replicas):
    """A cluster in which `old` holds `g0`. Afterwards no replica may have been alarmed."""
    name, logged = f"c-{uuid.uuid4().hex[:12]}", [len(one.log) for one in replicas]
    create(replicas, name)
    allocate(replicas[0], "old", "g0")
    yield name
    for replica, before in zip(replicas, logged, strict=True):
        assert not any(word in replica.log[before:] for word in ALARMS), replica.log[before:]


def create(replicas, name):
    replicas[0].http.put(f"/v1/clusters/{name}").raise_for_status()
    for replica in replicas:
        replica.cluster = name
    declare(replicas[0])


def roles(replicas, name):
    leader = leader_of(replicas, name)
    return leader, next(one for one in replicas if one is not leader)


def client_of(replica, name, kind=Client):
    return kind(replica.url, cluster=name, token=ADMIN)


def wait_until_let_go(replicas, name):
    eventually(lambda: all(f"Cluster {name} was deleted." in one.log for one in replicas))


def test_replicas_let_go_of_it(replicas, url, name):
    assert all(name in one.http.get("/metrics").text and read(one, "state")["seq"] == 3 for one in replicas)

    delete(url, name, paused(replicas[0], name))

    for replica in replicas:
        assert allocate_once(replica, "new", "g1")["code"] == "not_found"
        assert {read(replica, path)["code"] for path in ("status", "state", "state?seq=2", "events")} == {"not_found"}
        eventually(lambda one=replica: name not in one.http.get("/metrics").text)
        assert replica.is_ready()


@pytest.mark.parametrize("role", [0, 1], ids=["leader", "standby"])
def test_a_replica_that_sees_only_the_next_cluster_of_that_name_takes_it_for_no_rewind(replicas, url, name, role):
    late = roles(replicas, name)[role]
    other = next(one for one in replicas if one is not late)
    head = paused(other, name)
    assert read(late, "state?seq=3")["allocations"][0]["id"] == "old"
    late.freeze()
    try:
        delete(url, name, head)
        create([other], name)
        assert allocate(other, "new", "g0")["seq"] == 3
    finally:
        late.thaw()

    assert allocate(late, "old", "g1")["changed"]
    wait_until_let_go(replicas, name)
    assert not late.status(name)["paused"]
    assert read(late, "state?seq=3")["allocations"][0]["id"] == "new"
    assert delete(url, name, head).stdout.startswith("Already done")
    assert granted(late) == ["new", "old"] and read(late, "verify")["ok"]


def test_default_is_emptied_and_can_be_restored_into_and_used(replicas, url, name, tmp_path):
    (export := tmp_path / "log.jsonl").write_bytes(replicas[0].http.get(f"/v1/clusters/{name}/export").content)
    create(replicas, "default")
    keys = keys_of(url, "default")

    assert delete(url, "default", paused(replicas[0], "default")).stdout.startswith("Emptied cluster default")

    assert rows_under(url, keys) == {}
    assert [(one.status()["seq"], one.status()["paused"]) for one in replicas] == [(0, False)] * 2
    gpuledger("restore", "--file", export, "--database-url", url)
    assert granted(replicas[1]) == ["old"]

    delete(url, "default")

    assert command(replicas[1], "PUT", "nodes/n1", {"devices": [{"id": "g0"}]})["seq"] == 1
    assert allocate(replicas[0], "new", "g0")["changed"] and read(replicas[1], "verify")["ok"]


def test_a_resume_that_comes_after_the_check_is_fenced(replicas, url, name):
    head, keys = paused(replicas[0], name), keys_of(url, name)

    with ThreadPoolExecutor() as pool, holding(url, "LOCK gpuledger.deletions IN SHARE MODE"):
        deletion = pool.submit(delete, url, name, head)
        eventually(lambda: waiting(url))
        resume = pool.submit(command, leader_of(replicas, name), "POST", "resume", {})
        eventually(lambda: len(waiting(url)) == 2)

    assert deletion.result() and resume.result()["code"] == "not_found"
    assert rows_under(url, keys) == {}


def test_while_its_rows_are_removed_it_serves_nothing_and_others_go_on(replicas, url, name, tmp_path):
    head, keys = paused(replicas[0], name), keys_of(url, name)
    (export := tmp_path / "log.jsonl").write_bytes(replicas[0].http.get(f"/v1/clusters/{name}/export").content)
    in_views = "SELECT count(*) FROM gpuledger_views.grants WHERE cluster = %s"
    assert query(url, in_views, name) == 1

    with (
        holding(url, "SELECT FROM gpuledger.events WHERE cluster = %s AND seq = 3 FOR UPDATE", *keys["cluster"]),
        CommandLine("", "").start(*deleting(url, name, head)) as run,
    ):
        eventually(lambda: waiting(url))
        assert {read(one, path)["code"] for one in replicas for path in ("allocations", "export")} == {"not_found"}
        assert query(url, in_views, name) == 0
        create(replicas, f"{name}-other")
        assert allocate(replicas[1], "meanwhile", "g0")["changed"]
        assert waiting(url)
        run.kill()
    gpuledger("restore", "--file", export, "--database-url", url, "--cluster", name)

    assert delete(url, name, head).stdout.startswith("Finished the deletion")
    assert (rows_under(url, keys), head_of(url, name)) == ({}, head)


def test_its_tokens_and_their_sessions_end_and_no_others(replicas, url, name):
    scopes = {"own": {"cluster": name}, "other": {"cluster": "default"}, "all": {}}
    with ExitStack() as stack:
        callers = {}
        for scope, fields in scopes.items():
            token = make_token(replicas[0], scope, "reader", **fields)["token"]
            browser = stack.enter_context(stranger(replicas[1]))
            assert browser.post("/sign-in", data={"token": token}).status_code == 303
            callers[scope] = browser, stack.enter_context(stranger(replicas[0], headers=bearer(token)))

        def answers():
            return {scope: {one.get("/v1/clusters").status_code for one in both} for scope, both in callers.items()}

        assert answers() == {"own": {200}, "other": {200}, "all": {200}}
        head = paused(replicas[0], name)

        assert "1 token revoked" in delete(url, name, head).stdout

        wait_until_let_go(replicas, name)
        assert answers() == {"own": {401}, "other": {200}, "all": {200}}
    create(replicas, name)
    later = make_token(replicas[0], "later", "reader", cluster=name)
    delete(url, name, head)
    assert query(url, "SELECT revoked_at IS NULL FROM gpuledger.tokens WHERE id = %s", later["id"])


def test_open_streams_and_long_polls_end(replicas, url, name):
    head, base = paused(replicas[0], name), f"/v1/clusters/{name}/events"
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        polls = [pool.submit(read, one, "events?after=4&wait=300") for one in replicas]
        streams = [stack.enter_context(one.http.stream("GET", f"{base}/stream")).iter_lines() for one in replicas]
        assert all("id: 4" in lines for lines in streams)

        delete(url, name, head)

        assert not any(line.startswith("id:") for lines in streams for line in lines)
        assert [poll.result()["code"] for poll in polls] == ["not_found"] * 2


def test_a_follower_does_not_go_on_into_the_next_cluster_of_that_name(replicas, url, name):
    head = paused(replicas[0], name)
    with client_of(replicas[1], name) as client:
        followers = [iter(client.follow()) for _ in range(2)]
        assert [[next(events).seq for _ in range(4)] for events in followers] == [[1, 2, 3, 4]] * 2

        delete(url, name, head)

        with pytest.raises(NotFound):
            next(followers[0])
        create(replicas, name)
        assert {read(replicas[1], f"{path}?after=4")["code"] for path in ("events", "events/stream")} == {"invalid"}
        assert [allocate(replicas[0], id, device)["seq"] for id, device in (("a", "g0"), ("b", "g1"))] == [3, 5]
        with pytest.raises(Invalid, match="no longer the one that was followed"):
            next(followers[1])


def test_a_checkpoint_fits_its_export_and_not_the_next_cluster_of_that_name(replicas, url, name, tmp_path):
    client, checkpoint = InProcessCommandLine(replicas[1].url, name, ADMIN), tmp_path / "checkpoint.json"
    client.env["XDG_CONFIG_HOME"] = str(tmp_path)
    checkpoint.write_text(client("checkpoint").stdout)
    head = paused(replicas[0], name)
    client("export", "--output", export := tmp_path / "log.jsonl")

    delete(url, name, head)
    create(replicas, name)
    allocate(replicas[0], "old", "g0")

    assert client.json("verify")["ok"]
    assert client.json("verify", "--checkpoint", checkpoint, exits=1)["finding"]["seq"] == 3
    assert client.json("verify", "--file", export, "--checkpoint", checkpoint, "--head", head)["ok"]


def test_a_mirror_loads_the_next_cluster_of_that_name(replicas, url, name):
    def replace():
        delete(url, name, paused(replicas[0], name))
        create(replicas, name)
        for number in range(3):
            allocate(replicas[0], f"new{number}", f"g{number}")

    async def mirrored():
        async with client_of(replicas[1], name, AsyncClient) as client:
            await (mirror := Mirror(client)).load()
            following = asyncio.create_task(mirror.run())
            await asyncio.to_thread(replace)
            await mirror.reach(7, 60)
            following.cancel()
            return set(mirror.state.allocations)

    assert asyncio.run(mirrored()) == {"new0", "new1", "new2"}


def test_an_export_that_is_under_way_breaks_off(replicas, url, name):
    asks = [
        {"type": "ask", "id": f"a{n}", "ask": {"labels": {f"k{k}": "x" * 4000 for k in range(8)}}} for n in range(50)
    ]
    for batch in range(10):  # More than the sockets between hold.
        sent = [ask | {"id": f"{ask['id']}-{batch}"} for ask in asks]
        assert "seq" in command(replicas[0], "POST", "commands", {"commands": sent})
    head = paused(replicas[0], name)

    with replicas[1].http.stream("GET", f"/v1/clusters/{name}/export") as response:
        delete(url, name, head)

        with pytest.raises(httpx.RemoteProtocolError):
            response.read()


async def kept_clusters(database, progress):
    return [cluster for cluster, _ in past.states_of(database)._kept]


def test_no_task_and_no_kept_state_of_it_stays_in_a_replica(ledger):
    name, replica, process = filled(ledger), ledger.context.replica, ledger.queries.past
    ledger.run(ledger.queries.state(name, Moment(seq=2)))
    assert ledger.run(process.run(kept_clusters)) == keys_of(ledger.database_url, name)["cluster"]

    delete(ledger.database_url, name)

    eventually(lambda: not ledger.run(process.run(kept_clusters)))
    eventually(lambda: ledger.run(asyncio.sleep(0.05)) or len(replica._cluster_tasks) == 1)
    assert list(replica.clusters) == ["default"]


def test_replicas_of_the_first_release_grant_nothing_of_it_and_pause_the_next_of_its_name(database_url, tmp_path):
    with Release.checked_out(FORMAT_1, tmp_path).replica(database_url, lease_seconds=600) as old:
        for name in ("lab", "default"):
            create([old], name)
            allocate(old, "old", "g0")
        gpuledger("migrate", "--database-url", database_url)

        delete(database_url, "lab", paused(old, "lab"))
        delete(database_url, "default", paused(old, "default"))

        # Its leader knows nothing of it until a write is fenced.
        assert "code" in command(old, "POST", "allocations/old/release", {})
        assert "rewound" in eventually(lambda: old.status()["pause_reason"])
        eventually(lambda: command(old, "POST", "resume", {}).get("paused") is False)
        declare(old)
        assert allocate(old, "new", "g0")["changed"] and granted(old) == ["new"]
        assert old.status()["format"] == 1 and read(old, "verify")["ok"]
        old.cluster = "lab"
        assert command(old, "POST", "allocations/old/release", {})["code"] in ("no_leader", "not_found")
        assert read(old, "allocations")["code"] == "not_found" and old.is_ready()
