"""`GET /line` on a real replica: decay, pages, the past, restarts, and what a limited token sees."""

from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from ledger import Client, Forbidden, Invalid, LineEntry, NotFound
from ledger.core.model import runs
from ledger.core.model.line import Waiter
from tests.support.tokens import ADMIN, WITH_TOKENS, make_token

WEEK = timedelta(weeks=1)


def furnish(client):
    client.declare_node("n", devices=[{"id": "g"}, {"id": "card"}, {"id": "mig", "parent": "card", "part": 0.25}])
    for path in ("root.a", "root.b"):
        client.declare_queue(path)


def ran(client, id, queue, hours, ended=None, device="g"):
    ended = ended or datetime.now(UTC)
    times = {"started_at": ended - timedelta(hours=hours), "ended_at": ended}
    client.adopt(id, node="n", ask={"queue": queue, "gpus": 1}, devices=[device], **times)


def ids(entries):
    return [one.id for one in entries]


def test_use_is_physical_and_counts_half_after_a_week(client):
    furnish(client)
    ran(client, "old", "root.a", 1, ended=datetime.now(UTC) - WEEK)
    ran(client, "small", "root.b", 1, device="mig")
    for id in "ab":
        client.ask(id, {"queue": f"root.{id}", "gpus": 1})

    used = [(one.id, one.queues[0].recent_gpu_seconds) for one in client.line()]

    assert used == [("b", pytest.approx(900, rel=0.01)), ("a", pytest.approx(1800, rel=0.01))]


def test_later_pages_are_of_the_line_as_it_stood_at_the_first(client):
    furnish(client)
    for id in ("a1", "a2", "b1"):
        seq = client.ask(id, {"queue": f"root.{id[0]}", "gpus": 1}).seq
    first = client.request("GET", "/line", query={"limit": 1})
    ran(client, "since", "root.a", 1)

    # The second time, the line is no longer kept and is made again.
    pages = [client.request("GET", "/line", query={"cursor": first["next"]}) for _ in range(2)]

    assert pages[0] == pages[1] and (first["total"], first["order"]) == (3, "arrival")
    assert [one["id"] for one in first["items"] + pages[0]["items"]] == ids(client.line(seq=seq)) == ["a1", "b1", "a2"]
    assert [(one.place, one.id) for one in client.line(queue="root.a")] == [(2, "a1"), (3, "a2")]
    assert ids(client.line(allocation="a2")) == ["a2"]


@pytest.mark.parametrize("query", [{"cursor": "nonsense"}, {"seq": 99}, {"queue": "ml"}, {"node": "n"}])
def test_a_bad_question_is_invalid(client, query):
    with pytest.raises(Invalid):
        client.request("GET", "/line", query=query)


def test_an_empty_cluster_has_an_empty_line_and_no_turns(client):
    assert list(client.line()) == []
    with pytest.raises(NotFound):
        client.turn("nobody")


def test_explain_gives_a_place_in_the_line_once_the_cluster_follows_it(client):
    furnish(client)
    ran(client, "used", "root.a", 1)
    for id in "ab":
        client.ask(id, {"queue": f"root.{id}", "gpus": 1})
    assert client.explain("a").place is None

    client.set_line("fair")

    found = client.explain("a")
    assert (found.place, found.ahead) == (2, ("b",)) and found.summary.endswith("number 2 in the line, behind b.")


@pytest.mark.slow
def test_the_line_outlives_a_crash_and_a_rebuild_and_a_limited_token_sees_others_as_ids(start_replica):
    replica = start_replica(**WITH_TOKENS)
    token = make_token(replica, "ours", "user", cluster="default", queue="root.a")["token"]
    labels = {runs.KIND: runs.RUN, runs.NODE: "n", runs.SCOPE: "root"}
    with Client(replica.url, token=ADMIN) as admin, Client(replica.url, token=token) as limited:
        furnish(admin)
        admin.set_line("fair")
        limited.allocate("held", {"queue": "root.a", "gpus": 1}, devices=["mig"])
        limited.allocate("ended", {"queue": "root.a", "gpus": 1})
        limited.release("ended")
        limited.ask("ours", {"queue": "root.a", "gpus": 1, "labels": labels})
        seq = admin.ask("theirs", {"name": "secret", "queue": "root.b", "gpus": 1, "labels": labels}).seq
        before = list(admin.line(seq=seq))
        assert ids(before) == ["theirs", "ours"] and before[1].asker_gpu_seconds > 0

        replica.kill()
        replica.start()
        admin.request("POST", "/rebuild")

        assert list(admin.line(seq=seq)) == before and ids(admin.line()) == ids(before)
        seen = [list(limited.line()), list(limited.line(seq=seq)), limited.turn("ours"), limited.explain("ours")]
        assert seen[0][0] == seen[1][0] == LineEntry(1, "theirs") and seen[2].ahead == (Waiter("theirs"),)
        assert not any(word in msgspec.json.encode(seen) for word in (b"secret", b"root.b", b"admin"))
        for question in (lambda: list(limited.line(queue="root.b")), lambda: limited.turn("theirs")):
            with pytest.raises(Forbidden):
                question()
