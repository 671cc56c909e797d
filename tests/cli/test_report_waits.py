"""`gpuledger report waits`, and the route and the method behind it."""

import pytest

from ledger import Invalid
from tests.support.dated import Dated, at

GPU, DAY = {"gpus": {}}, 86_400
NONE = {"count": 0, "unknown": 0, "gave_up": 0, "waiting": 0}


@pytest.fixture
def past(client):
    past = Dated(client)
    past.declare_node(0, "n1", devices=[{"id": f"g{index}"} for index in range(32)])
    past.declare_queue(0, "root.ml")
    return past


def start(past, seconds, id, attempt=1):
    past.allocate(seconds, id, attempt=attempt)
    past.bind(seconds, id, attempt=attempt)


def total(client, since=0, until=10 * DAY):
    """The figures that are not zero or null."""
    rows = client.waits("", since=at(since), until=at(until)).items
    figures = [(name, getattr(row, name)) for row in rows for name in row.__struct_fields__[2:]]
    shown = (*NONE, "longest_seconds", "longest_waiting_seconds")
    return {name: value for name, value in figures if name in shown and value != NONE.get(name)}


def test_waits_are_grouped_by_queue_and_then_by_size(cli, past, server, cluster):
    for number in range(1, 21):
        past.ask(0, f"a{number}", ask={"queue": "root.ml", "gpus": {"milli": 500}})
    for id, count in (("wide", 10), ("pair", 2)):
        past.ask(0, id, ask={"queue": "root.ml", "gpus": {"count": count}})
    for number in range(1, 21):
        start(past, 10 * number, f"a{number}")
    past.release(300, "pair")
    window = "--from", "2024-03-01", "--to", "2024-03-01 02:00"

    assert cli("report", "waits", *window, "--csv").stdout.splitlines() == [
        "queue,size,count,median_seconds,p95_seconds,longest_seconds,unknown,gave_up,waiting,longest_waiting_seconds",
        "root.ml,0.5,20,105.000,190.000,200.000,0,0,0,",
        "root.ml,2,0,,,,0,1,0,",
        "root.ml,10,0,,,,0,0,1,7200.000",
    ]
    table = [line.split() for line in cli("report", "waits", *window, "--by", "").stdout.splitlines()]
    assert table[1:] == [["20", "1m45s", "3m10s", "3m20s", "0", "1", "1", "2h"]]
    served = server.http.get(f"/v1/clusters/{cluster}/reports/waits?format=csv&to=2024-03-01T02:00:00Z")
    assert served.text.splitlines() == cli("report", "waits", *window, "--csv").stdout.splitlines()


@pytest.mark.parametrize("length", [100, DAY - 1, DAY, 5 * DAY])
def test_a_wait_counts_in_the_window_in_which_it_ended_and_is_waiting_in_those_before(client, past, length):
    past.ask(10, "a", ask=GPU)
    start(past, 10 + length, "a")

    assert total(client, 0, 10) == total(client, 11 + length, 10 * DAY) == {}
    assert total(client, 20, 30) == {"waiting": 1, "longest_waiting_seconds": 20}
    assert total(client, 0, 10 + length) == {"waiting": 1, "longest_waiting_seconds": length}
    assert total(client, 10 + length, 11 + length) == {"count": 1, "longest_seconds": length}


def test_each_step_shows_who_waited_at_its_end(cli, past):
    past.ask(3600, "a", ask=GPU)
    start(past, 2 * DAY + 3600, "a")

    days = cli.csv("report", "waits", "--by", "step", "--during", "2024-03")

    assert [(day["start"][:10], day["waiting"], day["count"]) for day in days] == [
        ("2024-03-01", "1", "0"),
        ("2024-03-02", "1", "0"),
        ("2024-03-03", "0", "1"),
    ]


def test_a_wait_goes_on_through_a_restatement_a_grant_and_a_rollback(client, past):
    past.ask(10, "a", ask=GPU, asked_at=5)
    past.ask(20, "a", ask={"queue": "root.ml", "gpus": {"count": 2}}, restates=True)
    past.allocate(30, "a")
    past.rollback(40, "a", attempt=1)
    past.allocate(50, "a", attempt=2)
    assert total(client, 0, 55) == {"waiting": 1, "longest_waiting_seconds": 50}

    past.bind(65, "a", attempt=2)

    assert [(row.key, row.count, row.longest_seconds) for row in client.waits().items] == [
        ({"queue": "root.ml", "size": "2"}, 1, 60)
    ]


@pytest.mark.parametrize("ending", [{}, {"ended_at": 90}])
@pytest.mark.parametrize(
    ("told", "figures"),
    [
        ({"asked_at": 20}, {"count": 1, "longest_seconds": 30}),
        ({"asked_at": 50}, {"count": 1, "longest_seconds": 0}),
        ({}, {"unknown": 1}),
    ],
)
def test_an_adopted_workload_waited_for_as_long_as_it_says_or_else_nobody_knows(client, past, ending, told, figures):
    past.adopt(100, "a", node="n1", ask=GPU, started_at=50, **told, **ending)

    assert total(client, 50, 51) == figures


def test_a_workload_that_is_adopted_with_no_times_is_no_wait_of_zero(client, past):
    past.adopt(100, "a", node="n1", ask=GPU)

    assert total(client) == {"unknown": 1}


def test_a_moved_guess_a_correction_and_a_revival_are_no_second_wait(client, past):
    past.adopt(10, "a", node="n1", ask=GPU, devices=["g0"], assumed=True, asked_at=3)
    past.adopt(20, "intruder", node="n1", ask={"queue": "root.ml", "gpus": {}}, devices=["g0"])
    past.adopt(30, "a", node="n1", devices=["g5"], corrects=True)
    past.release(40, "a")
    past.adopt(50, "a", node="n1", devices=["g5"], replaces=3, revive=True)

    assert total(client) == {"count": 1, "longest_seconds": 7, "unknown": 1}


def test_an_ask_that_was_released_by_mistake_did_not_give_up(client, past):
    past.ask(10, "a", ask=GPU)
    past.release(20, "a")
    assert total(client) == {"gave_up": 1}

    past.adopt(50, "a", node="n1", replaces=0, revive=True)

    assert total(client) == {"count": 1, "longest_seconds": 40}


def test_a_release_that_overtook_its_allocate_never_waited(client, past):
    past.release(10, "a", ask=GPU)

    assert total(client) == {}


@pytest.mark.parametrize("reason", ["started", "restated", "delegated"])
def test_a_watchers_stand_in_leaves_its_wait_to_the_allocation_that_takes_over(client, past, reason):
    past.ask(10, "job:waiting-1", ask=GPU, asked_at=5)
    past.adopt(70, "job:n1", node="n1", ask=GPU, asked_at=5, started_at=65)
    past.release(71, "job:waiting-1", reason=reason)

    assert total(client, 0, 60) == {"waiting": 1, "longest_waiting_seconds": 55}
    assert total(client) == {"count": 1, "longest_seconds": 60}


def test_each_member_of_a_gang_waits_for_its_own_bind(client, past):
    past.declare_application(0, "job", min_members=2)
    past.allocate_gang(10, "job", members=[{"id": id, "ask": GPU} for id in "ab"])
    past.bind(12, "a", attempt=1)
    past.bind(16, "b", attempt=1)

    (row,) = client.waits("application", application="job").items

    assert (row.key, row.count, row.median_seconds, row.longest_seconds) == ({"application": "job"}, 2, 4, 6)


def test_a_key_that_waits_do_not_have_is_refused(client):
    with pytest.raises(Invalid, match="`by` takes queue, size, application and label:KEY, not 'node'"):
        client.waits("node")
