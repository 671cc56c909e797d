"""Reads end at a number of bytes, and no command pays for another's size."""

import json
import secrets

import pytest

from api.http import events
from ledger import Client
from ledger.core.model.filters import EventFilter
from ledger.log import bounded, read
from ledger.log.database import Database
from tests.support.databases import on
from tests.support.servers import query

LABELS = {f"k{number}": "é" * 2048 for number in range(256)}
EVENT_BYTES = 1_060_000
IDS = [f"a{number}" for number in range(6)]


@pytest.fixture(scope="module")
def large(server):
    """A cluster with six nodes and six released allocations of a megabyte each. The last is revived."""
    with Client(server.url, cluster=server.new_cluster()) as client:
        for id in IDS:
            adopt = {"type": "adopt", "id": id, "node": id, "ask": {"labels": LABELS}}
            send(client, {"type": "declare_node", "id": id, "labels": LABELS}, adopt, {"type": "release", "id": id})
        before_revival = client.status().seq
        send(client, {"type": "adopt", "id": IDS[-1], "node": "a0", "replaces": 1, "revive": True})
        yield client, before_revival


def send(client, *commands):
    results = client.request("POST", "/commands", body={"commands": commands})["results"]
    assert not [one for one in results if "problem" in one]


def in_log(server, client, work):
    cluster = query(server.database_url, "SELECT id FROM gpuledger.clusters WHERE name = %s", client.cluster)

    async def run(database: Database):
        async with database.reader() as connection:
            return await work(connection, cluster)

    return on(server.database_url, run)


@pytest.mark.parametrize(
    "path, count",
    [
        ("events?", 25),
        ("nodes?", 6),
        ("nodes?seq={seq}", 6),
        ("allocations?", 6),
        ("allocations?seq={seq}", 6),
        ("grants?", 7),
    ],
)
def test_a_page_of_large_rows_is_short_and_leads_to_the_rest(server, large, path, count):
    client, seq = large
    url, cursor, sizes = f"/v1/clusters/{client.cluster}/{path.format(seq=seq)}", "", []
    while cursor is not None:
        answer = server.http.get(url + (cursor and f"&cursor={cursor}")).raise_for_status()
        assert len(answer.content) < bounded.READ_BYTES + EVENT_BYTES
        sizes.append(len(answer.json()["items"]))
        cursor = answer.json()["next"]

    assert sum(sizes) == count and len(sizes) > 1 and all(sizes)


def test_a_replay_reads_a_bounded_chunk(server, large):
    rows = in_log(server, large[0], lambda connection, cluster: read.between(connection, cluster, 0, 25))

    assert bounded.READ_BYTES <= sum(len(body) for _, body in rows) < bounded.READ_BYTES + EVENT_BYTES


def test_postgres_stops_reading_where_a_result_is_cut(server, large):
    async def rows_scanned(connection, cluster):
        kept = bounded.within("SELECT generate_series(1, 1000) AS number", "1", 3)
        return json.loads(await connection.value(f"EXPLAIN (ANALYZE, FORMAT JSON) SELECT * FROM {kept}"))[0]["Plan"]

    plan = in_log(server, large[0], rows_scanned)
    assert plan["Actual Rows"] == 3
    while plan["Node Type"] != "ProjectSet":
        (plan,) = plan["Plans"]
    assert plan["Actual Rows"] < 10


def test_a_stream_holds_little_of_a_large_event_and_sends_what_an_export_has(server, large):
    client, base = large[0], f"/v1/clusters/{large[0].cluster}"
    chunk = in_log(server, client, lambda connection, id: events._next_chunk(connection, id, EventFilter(), 0, 25))
    exported, streamed = server.http.get(f"{base}/export").content.splitlines(), []
    with server.http.stream("GET", f"{base}/events/stream?after=20") as stream:
        for line in stream.iter_lines():
            if line.startswith("data: "):
                streamed.append(line.removeprefix("data: ").encode())
            if len(streamed) == 5:
                break

    assert len(chunk.frames) + chunk.slices.step < 2 * events.STREAM_BYTES
    assert [json.loads(line)["seq"] for line in exported] == list(range(1, 26)) and streamed == exported[20:]


def test_the_console_goes_on_from_a_short_page_of_the_log(server, large):
    assert 'rel="next"' in server.http.get(f"/console/clusters/{large[0].cluster}/log").raise_for_status().text


def test_recall_and_timelines_read_only_the_attempts_that_they_need(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        attempts = [
            {"type": type, "id": "a", "attempt": attempt, **({"ask": {}} if type == "allocate" else {})}
            for attempt in range(1, 101)
            for type in ("allocate", "rollback")
        ]
        send(client, {"type": "declare_node", "id": "a"}, *attempts, {"type": "release", "id": "a"})

        async def needed(connection, id):
            told = [body async for chunk in read.leading_to(connection, id, [("a", 50)]) for body in chunk]
            return await read.about(connection, id, ["a"], 203), told

        recalled, told = in_log(server, client, needed)
        send(client, {"type": "rollback", "id": "a", "attempt": 7}, {"type": "release", "id": "a"})

        assert [event.seq for event in recalled] == [1, 2, 201, 202, 203]
        assert [json.loads(body)["seq"] for body in told] == [2, 49, 50]
        assert client.status().seq == 203


def test_long_names_stay_out_of_the_rows_that_other_commands_write(server, cluster):
    names = dict(sorted((secrets.token_hex(2048), 2) for _ in range(8)))
    half = dict.fromkeys(names, 1)
    with Client(server.url, cluster=cluster) as client:
        send(
            client,
            {"type": "declare_node", "id": "n", "resources": names},
            {"type": "declare_queue", "path": "root.a", "max": names, "guaranteed": half},
            {"type": "allocate", "id": "held", "ask": {"queue": "root.a", "resources": names}},
            {"type": "ask", "id": "waits", "ask": {"queue": "root.a", "resources": half}},
        )
        for table, column in (("queues", "view"), ("node_loads", "used")):
            longest = f"""SELECT max(length({column}::text)) FROM gpuledger.{table},
                                 gpuledger.generations, gpuledger.clusters
                          WHERE generation = generations.id AND cluster = clusters.id AND name = %s"""
            assert query(server.database_url, longest, cluster) < 500
        queue, state = client.queue("root.a"), client.state()
        assert (queue.max, queue.used, queue.pending, queue.borrowed) == (names, names, half, half)
        assert (list(client.queues()), list(client.nodes())) == (list(state.queues), list(state.nodes))

        send(client, {"type": "release", "id": "held"}, {"type": "release", "id": "waits"})
        assert client.queue("root").used == client.queue("root").pending == client.node("n").used == {}
        assert client.request("GET", "/verify")["ok"]


def test_a_log_with_more_pending_asks_than_the_setting_allows_opens(start_replica):
    first = start_replica()
    with Client(first.url) as client:
        send(client, *({"type": "ask", "id": id, "ask": {}} for id in "ab"))
    first.stop()
    replica = start_replica(env={"GPULEDGER_MAX_PENDING_ASKS": "1"})

    refusal = replica.http.put("/v1/clusters/default/allocations/c", json={"ask": {}})

    assert (refusal.status_code, refusal.json()["code"]) == (413, "too_large")
    assert "2 asks are pending, and `--max-pending-asks` is 1." in refusal.json()["detail"]
