"""Following the log by long poll and by server-sent events."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx
import pytest

from ledger import Ask, Client, commands
from ledger.core.model.refusals import Invalid
from tests.support.replicas import leader_of
from tests.support.tampering import ROW, unguarded
from tests.support.waiting import eventually


def sent(response):
    """The events of a stream, checked against their ids."""
    response.raise_for_status()
    assert response.headers["content-type"].startswith("text/event-stream")
    id = None
    for line in response.iter_lines():
        if line.startswith("id: "):
            id = int(line[4:])
        elif line.startswith("data: "):
            event = json.loads(line[6:])
            assert event["seq"] == id
            yield event


def ask_many(client, prefix, count, **ask):
    return client.batch([commands.RecordAsk(f"{prefix}{n}", Ask(**ask)) for n in range(count)]).seq


@pytest.fixture
def path(cluster):
    return f"/v1/clusters/{cluster}/events/stream"


def test_a_stream_gives_the_backlog_and_then_what_is_written(server, client, path):
    ask_many(client, "a", 600)
    with server.http.stream("GET", path, params={"after": 10}) as response:
        events = sent(response)
        assert [event["seq"] for event in islice(events, 590)] == list(range(11, 601))
        client.ask("late", {"name": "two\n\nid: 9\ndata: lines\r"})

        assert next(events) == client.request("GET", "/events", query={"after": 600})["items"][0]


def test_last_event_id_takes_the_place_of_after_and_filters_hold(server, client, path):
    for prefix in "abc":
        ask_many(client, prefix, 2)
        client.release(f"{prefix}0")
    query, headers = {"after": 0, "type": "allocation.released"}, {"Last-Event-ID": "3"}

    with server.http.stream("GET", path, params=query, headers=headers) as response:
        assert [event["data"]["id"] for event in islice(sent(response), 2)] == ["b0", "c0"]


@pytest.mark.parametrize("id", ["1", "-1", "seven"])
def test_a_position_that_the_log_lacks_is_refused(server, path, id):
    assert server.http.get(path, headers={"Last-Event-ID": id}).json()["code"] == "invalid"


def rewind(server, cluster, seq):
    with unguarded(server.database_url) as connection:
        values = {"cluster": cluster, "seq": seq}
        connection.execute(f"DELETE FROM gpuledger.events WHERE {ROW} AND seq > %(seq)s", values)
        connection.execute(
            f"""UPDATE gpuledger.clusters SET seq = %(seq)s, epoch = epoch + 1,
                hash = (SELECT hash FROM gpuledger.events WHERE {ROW} AND seq = %(seq)s) WHERE name = %(cluster)s""",
            values,
        )


def test_followers_are_told_when_the_log_has_lost_what_they_saw(server, cluster, client, path):
    ask_many(client, "a", 2)
    ask_many(client, "lost", 2)
    late = client.follow()
    assert [event.seq for event in islice(late, 4)] == [1, 2, 3, 4]
    with server.http.stream("GET", path, params={"after": 4}) as response:
        rewind(server, cluster, 2)
        assert len(list(islice(response.iter_lines(), 10))) < 10, "it goes on with its heartbeats"
    with pytest.raises(Invalid, match="ends at 2"):
        next(client.follow(4))

    eventually(lambda: client.status().paused)
    ask_many(client, "other", 3)
    with pytest.raises(Invalid, match="no longer"):
        next(late)


@pytest.mark.parametrize("route", ["events", "events/stream"])
def test_a_head_that_the_log_does_not_pass_through_is_refused(server, cluster, client, route):
    ask_many(client, "a", 2)
    page = server.http.get(f"/v1/clusters/{cluster}/events?type=node").json()
    ask_many(client, "b", 2)

    def status(head):
        with server.http.stream("GET", f"/v1/clusters/{cluster}/{route}", params={"head": head}) as response:
            return response.status_code

    assert (page["items"], page["seq"]) == ([], 2)
    assert [status(f"{seq}:{page['hash']}") for seq in (2, 3, 4, 5)] == [200, 422, 422, 422]


def test_a_follower_is_told_of_a_log_that_has_regrown_in_the_same_epoch_behind_its_filter(server, cluster, client):
    client.ask("mine", {})
    ask_many(client, "a", 2)
    events = client.follow(allocation="mine")
    assert next(events).seq == 1
    client.release("mine")
    with unguarded(server.database_url) as connection:
        query = f"UPDATE gpuledger.events SET hash = sha256(hash) WHERE {ROW} AND seq = 3"
        connection.execute(query, {"cluster": cluster})

    with pytest.raises(Invalid, match="Event 3 is no longer"):
        next(events)


def test_a_filtered_long_poll_waits_through_other_events(server, cluster, client):
    with ThreadPoolExecutor() as pool, Client(server.url, cluster=cluster) as follower:
        wanted = pool.submit(lambda: [event.seq for event in follower.follow(allocation="mine", limit=2)])
        ask_many(client, "other", 3)
        client.ask("mine", {})
        ask_many(client, "more", 3)
        client.release("mine")

        assert wanted.result(60) == [4, 8]


def test_followers_that_read_nothing_hold_up_no_writer_and_no_reader(server, client, path):
    """There are more of them than connections to Postgres, and more to send each than its socket takes."""
    stalled = [socket.socket() for _ in range(20)]
    try:
        for one in stalled:
            one.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            one.connect(("127.0.0.1", server.port))
            one.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            assert one.recv(12) == b"HTTP/1.1 200"
        for batch in range(4):
            last = ask_many(client, f"a{batch}-", 500, name="x" * 4000)

        assert [event.seq for event in client.events(last - 1)] == [2000]
    finally:
        for one in stalled:
            one.close()


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_a_stream_resumes_across_a_change_of_leader_with_nothing_missed_or_doubled(start_replica, ending):
    replicas = [start_replica(wait=False, lease_seconds=2) for _ in range(2)]
    leader = leader_of([replica.wait_ready() for replica in replicas])
    (standby,) = set(replicas) - {leader}
    path, seen = "/v1/clusters/default/events/stream", []
    with Client(standby.url) as client, standby.http.stream("GET", path) as unbroken:
        with leader.http.stream("GET", path) as response:
            events = sent(response)
            ask_many(client, "a", 50)
            seen += islice(events, 50)
            ask_many(client, "b", 50)
            getattr(leader, ending)()
            try:
                for event in events:
                    seen.append(event)
            except httpx.TransportError:
                assert ending == "kill"
        ask_many(client, "c", 50)
        with standby.http.stream("GET", path, headers={"Last-Event-ID": str(seen[-1]["seq"])}) as response:
            seen += islice(sent(response), 150 - len(seen))

        assert seen == list(islice(sent(unbroken), 150))
    assert [event["seq"] for event in seen] == list(range(1, 151))
    assert seen[-1]["epoch"] > seen[0]["epoch"]
