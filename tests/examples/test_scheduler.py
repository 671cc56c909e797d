"""What the example scheduler decides, and how one copy takes over from another."""

import signal
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from ledger import Client
from tests.examples.copies import declare_nodes, ours
from tests.support.replicas import CHECKOUT
from tests.support.waiting import eventually

YESTERDAY = datetime.now(UTC) - timedelta(days=1)
OURS = {"gpus": {}, "labels": {"scheduler": "example"}}


def test_a_second_scheduler_finishes_what_a_killed_one_began(server, cluster, tmp_path):
    def start(*options):
        script = [sys.executable, CHECKOUT / "examples" / "scheduler.py", tmp_path]
        process = stack.enter_context(subprocess.Popen([*script, "--url", server.url, "--cluster", cluster, *options]))
        stack.callback(process.kill)
        return process

    def jobs():
        return {job.id: (job.state, job.attempt) for job in client.allocations(labels=OURS["labels"])}

    with ExitStack() as stack, Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=[{"id": "g0"}, {"id": "g1"}])
        foreign = client.adopt("foreign", {}, node="n1").result
        client.ask("half-bound", OURS)
        first = start("--start-seconds", "600")
        eventually((tmp_path / "half-bound.volume").exists)
        start()
        # As if the first had also started this one, and died before it could say so.
        started = client.allocate("started", OURS).result
        client.prebind("started", 1)
        (tmp_path / "started.running").write_text(started.devices[0])
        client.ask("waiting", OURS)
        first.kill()

        eventually(lambda: jobs() == {"half-bound": ("bound", 2), "started": ("bound", 1), "waiting": ("pending", 0)})
        assert sorted(path.read_text() for path in tmp_path.glob("*.running")) == ["g0", "g1"]
        assert [event.data["step"] for event in client.events(type="allocation.undone")] == ["volume"]

        client.evict("started", 1, "preempted")
        eventually(lambda: jobs()["waiting"] == ("bound", 1))
        assert not (tmp_path / "started.running").exists()
        assert client.allocation("foreign") == foreign


def bound(client):
    return {job.id: job.node for job in client.allocations(state="bound")}


def evicted(client):
    return [(event.data["id"], event.data["reason"]) for event in client.events(type="allocation.evicted")]


def ask_gang(client, name, size, gpus, queue="root"):
    client.declare_application(name, queue=queue, min_members=size)
    for member in range(size):
        client.ask(f"{name}-{member}", ours(gpus, "rack", application=name))


@pytest.fixture
def queues(client):
    client.declare_queue("root.owner", guaranteed={"gpu_milli": 4000})
    client.declare_queue("root.borrower")


def test_asks_are_granted_in_the_order_of_the_line(client, copies):
    declare_nodes(client, 1, n1="r1")
    client.ask("older", ours())
    client.ask("urgent", ours(priority=1))
    copies.start()

    assert eventually(lambda: bound(client)) == {"urgent": "n1"}


def test_a_victim_is_evicted_once_though_it_is_first_in_line_and_runs_again_later(client, copies, queues):
    declare_nodes(client, 2, n1="r1")
    # The owner has used more for its guarantee than the borrower for its weight, so only a reservation lets it in.
    client.adopt("earlier", {"gpus": 2, "queue": "root.owner"}, node="n1", started_at=YESTERDAY)
    client.release("earlier")
    asked = client.ask("victim", ours(1, queue="root.borrower")).result
    copies.start()
    eventually(lambda: bound(client))

    client.ask("owner", ours(2, queue="root.owner"))
    eventually(lambda: "owner" in bound(client))
    requeued = next(client.events(type="allocation.rolled_back")).seq
    assert [entry.id for entry in client.line(seq=requeued)] == ["victim", "owner"]

    (copies.folder / "owner.running").unlink()
    eventually(lambda: bound(client) == {"victim": "n1"})
    assert evicted(client) == [("victim", "preempted")]
    assert (client.allocation("victim").asked_at, client.allocation("owner").reason) == (asked.asked_at, "completed")


def test_a_gang_preempts_and_lands_in_one_rack(client, copies, queues):
    declare_nodes(client, 2, n1="r1", n2="r1")
    client.ask("victim", ours(1, queue="root.borrower"))
    copies.start()
    eventually(lambda: bound(client))

    ask_gang(client, "llm", 2, gpus=2, queue="root.owner")

    eventually(lambda: bound(client).keys() == {"llm-0", "llm-1"})
    assert evicted(client) == [("victim", "preempted")]
    assert {event.data["id"] for event in client.events(type="allocation.reserved")} == {"llm-0", "llm-1"}
    assert client.allocation("victim").state == "pending"


@pytest.mark.parametrize("why", ["no guarantee", "someone else's victim", "two racks"])
def test_nobody_is_evicted_in_vain_or_without_a_right(why, client, copies, queues):
    declare_nodes(client, 2, n1="r1", n2="r2" if why == "two racks" else "r1")
    client.adopt("holder", ours(queue="root.borrower") | ({"labels": {}} if "else" in why else {}), node="n1")
    (copies.folder / "holder.running").write_text("n1-0")
    client.declare_queue("root.guest")
    ask_gang(client, "llm", 2, gpus=2, queue="root.guest" if why == "no guarantee" else "root.owner")
    assert client.explain_gang("llm").plan.evict
    copies.start()

    for round in ("first", "second"):
        client.ask(round, ours(0))
        eventually(lambda round=round: round in bound(client))
    assert evicted(client) == []


def test_a_gang_passes_over_a_rack_that_holds_only_a_part_of_it(client, copies):
    declare_nodes(client, 2, n1="r1", n2="r2", n3="r2")
    ask_gang(client, "llm", 2, gpus=2)
    copies.start()

    eventually(lambda: len(bound(client)) == 2)
    assert set(bound(client).values()) == {"n2", "n3"}


def test_a_node_where_a_bind_has_failed_is_avoided(client, copies):
    declare_nodes(client, 1, n1="r1", n2="r1")
    (copies.folder / "n1.broken").touch()
    client.ask("job", ours())
    copies.start()

    assert eventually(lambda: bound(client)) == {"job": "n2"}
    assert [event.data["node"] for event in client.events(type="allocation.allocated")] == ["n1", "n2"]


def test_a_gang_whose_second_member_fails_to_bind_starts_again_elsewhere(client, copies):
    declare_nodes(client, 1, n1="r1", n2="r1", n3="r2", n4="r2")
    (copies.folder / "n2.broken").touch()
    ask_gang(client, "llm", 2, gpus=1)
    copies.start()

    eventually(lambda: set(bound(client).values()) == {"n3", "n4"})
    assert evicted(client) == [("llm-0", "gang_failed")]


def test_a_half_started_gang_that_cannot_be_completed_gives_its_room_back(client, copies):
    declare_nodes(client, 1, n1="r1", n2="r1")
    ask_gang(client, "llm", 2, gpus=1)
    copies.set_trap("after_start")
    first = copies.start(lease_seconds=0.3)
    eventually(copies.trapped)
    copies.kill(first)
    client.set_node_status("n2", cordoned=True)
    copies.start()

    eventually(lambda: [job.state for job in client.allocations(application="llm")] == ["pending", "pending"])
    assert evicted(client) == [("llm-0", "gang_failed")]
    assert list(copies.folder.glob("*.running")) == []


@pytest.mark.parametrize("without", [(), ("terms",)], ids=["with terms", "with only the runtime's refusal"])
def test_only_terms_keep_a_deposed_leader_from_deciding(without, client, copies):
    declare_nodes(client, 1, n1="r1")
    client.ask("first", ours())
    client.ask("second", ours())
    copies.set_trap("before_start")
    deposed = copies.start(0.3, without)
    eventually(copies.trapped)
    successor = copies.start(600, without)
    eventually(lambda: bound(client))
    successor.send_signal(signal.SIGSTOP)  # So that it does not take the new node itself.
    declare_nodes(client, 1, n2="r1")

    deposed.send_signal(signal.SIGCONT)

    eventually(lambda: "stepping down" in copies.log or len(bound(client)) == 2)
    starts = [(line["id"], line["attempt"], line["caller"]) for line in copies.record("running")]
    assert starts == [("first", 2, successor.pid), *([("second", 1, deposed.pid)] if without else [])]
