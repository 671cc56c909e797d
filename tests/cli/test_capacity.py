"""The capacity report by example: through the client, the route and the command line."""

import csv
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import asdict

from ledger import Invalid, TooLarge

MARCH = datetime(2024, 3, 1, tzinfo=UTC)
TERMS = ("capacity", "held", "idle", "overlap", "undeclared")
GPU = {"gpus": {}}


def at(hours):
    return MARCH + timedelta(hours=hours)


def send(client, hour, type, id, **fields):
    command = {"type": type, "id": id, "time": at(hour), **fields}
    client.request("POST", "/commands", body={"commands": [command], "atomic": True})


def declare(client, devices, hour=0):
    send(client, hour, "declare_node", "n1", devices=devices)


def cards(*ids, model="H100"):
    return [{"id": id, "model": model, "memory_mib": 80_000} for id in ids]


def ran(client, id, start, end, ask=GPU, **fields):
    client.adopt(id, **{"node": "n1", "ask": ask, "started_at": at(start), "ended_at": at(end)} | fields)


def hours(client, by=None, end=10):
    """The figures that are not zero, by key, for the first hours of March."""
    found = {}
    for row in client.capacity(by, since=MARCH, until=at(end)).items:
        seconds = {term: getattr(row, term) for term in TERMS} | asdict(row.unavailable_by_cause)
        found[row.key.get(by)] = {term: round(value / 3600, 6) for term, value in seconds.items() if value}
    return found if by else found[None]


def test_a_held_card_on_a_cordoned_node_is_held_and_only_the_rest_is_unavailable(client):
    declare(client, cards("a", "b"))
    send(client, 1, "allocate", "job", ask=GPU, devices=["a"])
    send(client, 2, "set_node_status", "n1", cordoned=True)
    send(client, 5, "release", "job")

    assert hours(client) == {"capacity": 20, "held": 4, "idle": 3, "cordoned": 13}


def test_of_several_causes_one_counts_and_a_removed_node_has_no_capacity(client):
    declare(client, cards("a"))
    send(client, 1, "set_node_status", "n1", cordoned=True)
    send(client, 2, "set_device_health", "a", healthy=False)
    send(client, 4, "set_node_status", "n1", missing=True)
    send(client, 7, "remove_node", "n1")

    assert hours(client) == {"capacity": 7, "idle": 1, "cordoned": 1, "unhealthy": 2, "missing": 3}


def test_a_split_card_counts_once_under_its_instances_models_and_its_own_for_the_rest(client):
    instances = [{"id": f"mig{n}", "model": "2g", "parent": "a", "part": 0.25} for n in range(3)]
    declare(client, cards("a") + instances)
    send(client, 0, "allocate", "job", ask=GPU, devices=["mig0"])
    send(client, 6, "set_device_health", "mig1", healthy=False)

    assert hours(client, "model") == {
        "2g": {"capacity": 7.5, "held": 2.5, "idle": 4, "unhealthy": 1},
        "H100": {"capacity": 2.5, "unsplit": 2.5},
    }


def test_instances_of_no_known_card_come_to_the_cards_that_they_fill(client):
    declare(client, [{"id": f"i{n}", "model": "A100-MIG-3g.20gb", "part": 3 / 7} for n in range(4)])

    assert hours(client, "model", end=7) == {
        "A100": {"capacity": 2, "unsplit": 2},
        "A100-MIG-3g.20gb": {"capacity": 12, "idle": 12},
    }


def test_shares_that_are_charged_more_than_their_card_overlap(client):
    declare(client, cards("a", "b"))
    send(client, 0, "allocate", "compute", ask={"gpus": {"milli": 800, "memory_mib": 8_000}}, devices=["a"])
    send(client, 0, "allocate", "memory", ask={"gpus": {"milli": 100, "memory_mib": 56_000}}, devices=["a"])

    assert hours(client) == {"capacity": 20, "held": 15, "idle": 10, "overlap": 5}


@pytest.mark.parametrize(("assumed", "rest"), [(False, {"idle": 20, "overlap": 20}), (True, {"overlap": 0.5})])
def test_runs_on_one_card_overlap_unless_they_are_guesses_and_the_node_had_room(client, assumed, rest):
    declare(client, cards("a", "b", "c"))
    for id in "xyz":
        ran(client, id, 0, 10, devices=["a"], assumed=assumed)
    if assumed:
        ran(client, "one-too-many", 0, 0.5, devices=["a"], assumed=True)

    assert hours(client) == {"capacity": 30, "held": 30 + 0.5 * assumed, **rest}


def test_a_held_card_that_left_its_node_counts_as_far_as_it_is_held_and_its_successor_is_quarantined(client):
    declare(client, cards("old"))
    send(client, 0, "allocate", "job", ask={"gpus": {"milli": 500}})
    declare(client, cards("new"), hour=2)
    send(client, 6, "release", "job")

    assert hours(client) == {"capacity": 12, "held": 3, "idle": 5, "quarantined": 4, "undeclared": 2}


def test_no_idle_time_is_made_up_for_cards_that_were_not_declared(cli, client):
    declare(client, cards("a", "b"), hour=8)
    ran(client, "early", 1, 9, devices=["a"])
    ran(client, "elsewhere", 2, 3, node="gone", inventory=cards("c", "d"))
    client.set_rates("EUR", MARCH, {"*": "2"})

    assert hours(client, "node") == {
        "gone": {"capacity": 1, "held": 1, "undeclared": 1},
        "n1": {"capacity": 11, "held": 8, "idle": 3, "undeclared": 7},
    }
    assert [row.idle_cost for row in client.capacity("node", until=at(10)).items] == [None, "6.00"]
    assert "28,800.000 GPU-seconds were held on cards not declared" in cli("report", "capacity").stderr


def test_idle_time_is_priced_by_the_rate_of_its_moment_and_never_free_for_lack_of_one(client):
    def costs():
        rows = client.capacity("model", until=at(10)).items
        return [(row.idle_cost, row.currency, row.unpriced_idle / 3600) for row in rows]

    declare(client, cards("a") + cards("b", model="L4"))
    assert costs() == [(None, None, 10), (None, None, 10)]

    client.set_rates("EUR", at(2), {"H100": "2.50"})
    client.set_rates("EUR", at(6), {"H100": "1.001"})

    assert costs() == [("14.00", "EUR", 2), (None, "EUR", 10)]


@pytest.mark.parametrize(("day", "length"), [("2024-03-31", "82800.000"), ("2024-10-27", "90000.000")])
def test_a_day_is_as_long_as_it_was_in_its_zone(cli, client, day, length):
    declare(client, cards("a"))

    table = cli("report", "capacity", "--during", day, "--step", "day", "--tz", "Europe/Berlin").stdout

    assert [line.split() for line in table.splitlines()] == [
        ["DAY", "MODEL", "CAPACITY", "HELD", "IDLE", "UNAVAILABLE", "OVERLAP", "CAUSES"],
        [day, "H100", length, "0.000", length, "0.000", "0.000", "-"],
    ]


def test_a_window_ends_now_at_the_latest(client):
    declare(client, cards("a"))

    report = client.capacity(until="2999-01-01T00:00:00Z")

    assert report.until.year < 2999
    assert report.items[0].capacity == pytest.approx((report.until - MARCH).total_seconds(), abs=0.001)
    assert client.capacity(since="2999-01-01T00:00:00Z", step="day").items == []


def test_the_route_and_the_command_give_the_same_csv_in_which_a_formula_is_text(cli, client, server, cluster):
    declare(client, cards("a", model="=1+1"))
    query = {"by": "model,step", "to": "2024-03-02T00:00:00Z", "format": "csv"}

    text = server.http.get(f"/v1/clusters/{cluster}/reports/capacity", params=query).text

    (row,) = csv.DictReader(text.splitlines())
    assert [row] == cli.csv("report", "capacity", "--by", "model,step", "--to", "2024-03-02")
    assert (row["model"], row["idle"], row["unavailable_by_cause_missing"]) == ("'=1+1", "86400.000", "0.000")


def test_a_question_that_cannot_be_answered_says_why(client):
    declare(client, cards("a"))
    ran(client, "long", -24 * 366 * 6, 0)

    with pytest.raises(Invalid, match="takes model, node and step, not 'queue'"):
        client.capacity("queue")
    with pytest.raises(Invalid, match="`from` must be before `to`"):
        client.capacity(since=at(1), until=at(1))
    with pytest.raises(TooLarge, match="more than 50,000 rows"):
        client.capacity(step="hour", until=MARCH)
