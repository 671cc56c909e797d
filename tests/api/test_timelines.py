"""Timelines, diffs and explanations, over REST."""

import pytest

from ledger import Client, Invalid, NotFound

GPU = {"gpus": {"count": 1}}


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        client.request("PUT", "/nodes/n1", body={"devices": [{"id": "g0"}, {"id": "g1"}]})
        client.request("PUT", "/queues/root.ml", body={"guaranteed": {"gpu_milli": 2000}})
        client.request("PUT", "/queues/root.web", body={})
        yield client


def test_a_rollback_is_told_with_the_grant_that_it_undoes_even_from_another_page(client):
    granted = client.allocate("a", GPU, devices=["g0"]).seq
    client.prebind("a", 1, ["volumes"])
    client.rollback("a", 1, errors=["no such image"])
    client.undo("a", 1, "volumes")
    client.allocate("a", attempt=2, devices=["g1"])

    undone, last = client.history("device", "g0", newest_first=True, limit=2)

    assert undone.summary == "undid step volumes of attempt 1"
    assert (last.type, last.grant_seq, last.node, last.devices) == ("allocation.rolled_back", granted, "n1", ("g0",))
    assert last.summary.startswith(f"rolled back (bind_failed: no such image): undoes grant #{granted} of n1 (g0)")
    assert last.summary.endswith("owes the undo of volumes")
    assert [one.attempt for one in client.history("allocation", "a")] == [None, 1, 1, 1, 1, 2]


def test_an_eviction_and_its_release_name_whom_they_served(client):
    client.allocate("a", GPU | {"queue": "root.web"})
    client.evict("a", 1, "preempted", by="b")
    client.release("a")

    told = list(client.history("queue", "root.web"))

    assert [one.by for one in told] == [None, None, None, "b", "b"]
    assert told[3].summary == "evicted (preempted) from n1 (g0) to make room for b"


def test_assumed_and_conflicted_grants_are_marked_at_every_step(client):
    client.allocate("a", GPU, devices=["g0"])
    client.adopt("twice", GPU, node="n1", devices=["g0"])
    client.adopt("guess", GPU, node="n1")
    assert {one.id: (one.assumed, one.conflicted) for one in client.diff(0) if one.kind == "allocation"} == {
        "a": (False, False),
        "twice": (False, True),
        "guess": (True, False),
    }
    for id in ("a", "twice", "guess"):
        client.release(id)

    marks = [(one.id, one.assumed, one.conflicted) for one in client.history("node", "n1")][1:]

    assert set(marks) == {("a", False, False), ("twice", False, True), ("guess", True, False)}
    assert marks.count(("twice", False, True)) == 3


@pytest.mark.parametrize("order", ["asc", "desc"])
def test_pages_of_a_timeline_add_up_to_the_log(client, order):
    for n in range(4):
        client.allocate(f"a{n}", GPU)
        client.release(f"a{n}")
    seqs, cursor = [], None
    for _ in range(5):
        page = client.request("GET", "/queues/root/history", query={"order": order, "limit": 3, "cursor": cursor})
        seqs, cursor = seqs + [one["seq"] for one in page["items"]], page["next"]

    assert (seqs, cursor) == (sorted(range(2, 16), reverse=order == "desc"), None)


@pytest.mark.parametrize("kind", ["allocation", "application", "device", "node", "queue"])
def test_a_mistyped_id_is_not_taken_for_a_quiet_past(client, kind):
    with pytest.raises(NotFound):
        list(client.history(kind, "root.mll"))


def test_a_removed_node_keeps_its_past(client):
    client.request("DELETE", "/nodes/n1")

    assert [one.summary for one in client.history("node", "n1")] == ["node declared with 2 devices", "node removed"]


def test_a_diff_holds_only_what_differs_and_its_pages_share_one_present(client):
    start = client.allocate("old", GPU, devices=["g0"]).seq
    client.release("old")
    client.allocate("brief", GPU, devices=["g1"])
    client.release("brief")
    client.allocate("new", GPU, devices=["g0"])

    first = client.request("GET", "/diff", query={"from_seq": start, "limit": 2})
    client.release("new")
    rest = client.request("GET", "/diff", query={"from_seq": start, "cursor": first["next"]})

    assert [(one["id"], one["change"]) for one in first["items"]] == [("new", "added"), ("old", "removed")]
    assert [one["id"] for one in rest["items"]] == ["g0", "root"]
    assert (rest["items"][0]["before"], rest["items"][0]["after"]) == ({"holders": ["old"]}, {"holders": ["new"]})
    assert list(client.diff(start, start)) == []
    with pytest.raises(Invalid, match="from_seq"):
        client.request("GET", "/diff")


def test_carrying_out_a_plan_lets_the_ask_in_and_explaining_writes_nothing(client):
    client.allocate("borrower", {"queue": "root.web", "gpus": {"count": 2}})
    asked = client.ask("x", GPU | {"queue": "root.ml"}).seq
    before = client.state()

    plan = client.explain("x").plan

    assert client.state() == before
    for victim in plan.evict:
        client.evict(victim.allocation, victim.attempt, "preempted", by="x")
    assert [one.allocation for one in client.explain("x").plan.wait_for] == ["borrower"]
    client.release("borrower")
    client.request("POST", "/pause")
    assert [reason.code for reason in client.explain("x").reasons] == ["paused"]
    client.request("POST", "/resume")
    assert client.allocate("x").result.devices == plan.placements[0].devices
    assert client.explain("x").summary == "x is allocated, and waits for nothing."
    assert client.explain("x", seq=asked).plan == plan
    assert client.explain("borrower").waiting == ()
    with pytest.raises(NotFound):
        client.explain_gang("x")


def test_a_token_for_one_queue_learns_no_names_from_the_others(start_replica):
    secret = "an-admin-token-for-this-test"
    replica = start_replica(auth=True, env={"GPULEDGER_ADMIN_TOKEN": secret})
    with Client(replica.url, token=secret) as admin:
        admin.declare_node("n1", devices=[{"id": "g0"}])
        admin.request("PUT", "/queues/root.ml", body={})
        admin.allocate("theirs", GPU | {"name": "merger-model"})
        admin.ask("mine", GPU | {"queue": "root.ml"})
        wish = {"name": "ml", "role": "reader", "cluster": "default", "queue": "root.ml"}
        token = admin.request("POST", "/v1/tokens", body=wish)["token"]
        assert admin.explain("mine").plan.evict[0].name == "merger-model"

    with Client(replica.url, token=token) as limited:
        found = limited.explain("mine")

    assert [(one.allocation, one.queue) for one in found.plan.evict] == [("theirs", None)]
    assert "merger-model" not in repr(found)


def test_a_diff_has_a_field_that_only_one_of_the_two_views_shows(client):
    before = client.ask("a", {"gpus": 1}).seq
    client.ask("a", {"gpus": 1, "priority": 5}, restates=True)

    found = client.request("GET", "/diff", query={"from_seq": before})["items"]

    assert [(one["before"], one["after"]) for one in found] == [({"priority": None}, {"priority": 5})]


def test_a_run_that_was_revived_since_takes_nothing_from_the_allocation_listed_before_it(client):
    client.declare_node("n1", devices=[{"id": "g0"}])
    client.ask("a", {"priority": 5})
    client.release("a")
    times = {"started_at": "2025-01-01T00:00:00Z", "ended_at": "2025-01-02T00:00:00Z"}
    then = client.request("POST", "/allocations/b/adopt", body={"node": "n1", "ask": {}, **times})["seq"]
    for id, attempt in (("a", 0), ("b", 1)):
        client.request("POST", f"/allocations/{id}/adopt", body={"node": "n1", "replaces": attempt, "revive": True})

    assert [one.priority for one in client.allocations(seq=then)] == [5, 0]
