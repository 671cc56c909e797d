"""Whom a waiting run lets go first, and what `explain` says to it."""

from itertools import permutations

import pytest

from ledger.core.explanation import places_in_line, turns
from ledger.core.model import runs
from ledger.core.state import to_views
from tests.support.ledgers import Core


@pytest.fixture
def lab():
    lab = Core()
    devices = [{"id": "a", "model": "L4", "memory_mib": 24000}, {"id": "b", "model": "H100", "memory_mib": 80000}]
    lab.declare_node("lab", devices=devices)
    lab.declare_node("other", devices=[{"id": "c"}, {"id": "d"}])
    return lab


def waits(lab, id, node="lab", devices=None, labels=None, queue="root", scope="root", **gpus):
    """With no `scope` it is a run of 0.1."""
    given = {runs.KIND: runs.RUN, runs.NODE: node, runs.DEVICES: devices, runs.SCOPE: scope, **(labels or {})}
    labels = {key: value for key, value in given.items() if value}
    lab.ask(id, ask={"queue": queue, "gpus": gpus, "labels": labels})


def holds(lab, device, **gpus):
    lab.allocate(f"on-{device}", ask={"name": "secret", "gpus": gpus}, devices=[device])


def turn(lab, id, line=None, **options):
    asks = [lab.state.allocations[one] for one in line] if line else turns.by_arrival(lab.state)
    before = to_views.state_view(lab.state, b"")
    found = turns.turn_of(lab.state, asks, id, **options)
    assert to_views.state_view(lab.state, b"") == before
    return found


def ahead(lab, id, **options):
    return [one.id for one in turn(lab, id, **options).ahead]


def explained(lab, id):
    state = lab.state
    return places_in_line.explain_run(state, state.allocations[id], state.nodes["lab"], turn(lab, id), False)


def test_only_runs_for_the_same_gpus_are_ahead(lab):
    lab.ask("scheduled", ask={"gpus": {}})
    waits(lab, "elsewhere", node="other")
    waits(lab, "other-model", models=["H100"])
    waits(lab, "any")
    waits(lab, "own", models=["L4"])
    waits(lab, "later")

    assert ahead(lab, "own") == ["any"]
    assert ahead(lab, "own", passing={"any"}) == []


@pytest.mark.parametrize(
    "never",
    [
        {"count": 3},
        {"memory_mib": 90000},
        {"models": ["T4"]},
        {"devices": "gone"},
        {"devices": "c"},
        {"devices": "a,a", "count": 2},
        {"devices": ","},
        {"devices": "a", "memory_mib": 30000},
        {"queue": "root.full"},
    ],
)
def test_a_waiter_that_no_release_on_its_node_would_help_holds_nobody_up(lab, never):
    lab.set_line("fair")
    lab.declare_queue("root.full", max_devices=0)
    holds(lab, "a")
    holds(lab, "b")
    waits(lab, "never", **never)
    waits(lab, "own")

    assert ahead(lab, "own") == []


@pytest.mark.parametrize("aside", [{"count": 2}, {"devices": "a"}, {"queue": "root.full"}, {"queue": "root.closed"}])
def test_by_arrival_a_waiter_for_a_broken_gpu_or_for_its_own_queue_is_passed(lab, aside):
    for path in ("root.full", "root.closed"):
        lab.declare_queue(path, max={"gpu_milli": 500 if path == "root.full" else 9000})
    waits(lab, "aside", **aside)
    waits(lab, "own")
    holds(lab, "b")
    lab.declare_queue("root.closed", closed=True)
    lab.set_device_health("a", healthy=False)

    assert ahead(lab, "own") == []


@pytest.mark.parametrize(("order", "expected"), [("arrival", ["ours"]), ("fair", ["theirs", "ours"])])
def test_a_limited_tokens_run_waits_for_other_queues_once_the_cluster_opts_in(lab, order, expected):
    lab.set_line(order)
    for path in ("root.a", "root.a.x", "root.b"):
        lab.declare_queue(path)
    waits(lab, "theirs", queue="root.b")
    waits(lab, "ours", queue="root.a.x")
    waits(lab, "own", queue="root.a", scope="root.a")

    assert ahead(lab, "own") == expected


@pytest.mark.parametrize("line", list(permutations(["first", "old", "last"])))
def test_a_run_that_knows_only_arrival_never_waits_in_a_circle_with_those_that_follow_the_line(lab, line):
    lab.set_line("fair")
    waits(lab, "first")
    waits(lab, "old", scope=None)
    waits(lab, "last")

    assert [] in (ahead(lab, "first", line=line), ahead(lab, "last", line=line))
    assert ahead(lab, "last", line=line, passing={"first"}) == ["old"] * (line.index("old") < line.index("last"))


def test_a_run_that_knows_nothing_of_named_devices_is_not_due_while_one_is_waited_for(lab):
    holds(lab, "a")
    waits(lab, "wants-a", devices="a")
    waits(lab, "old", scope=None)
    waits(lab, "own")

    assert turn(lab, "own").due == ()


def test_a_waiter_for_one_device_keeps_that_one_and_no_other(lab):
    holds(lab, "a", milli=500)
    waits(lab, "wants-a", devices="a")
    waits(lab, "share", milli=100)
    assert (ahead(lab, "share"), turn(lab, "share").devices) == ([], ("b",))
    assert explained(lab, "share").placements[0].devices == ("b",)

    holds(lab, "b")

    assert ahead(lab, "share") == ["wants-a"]


def test_a_waiter_is_due_only_if_it_could_certainly_start(lab):
    holds(lab, "b")
    waits(lab, "wants-b", devices="b")
    waits(lab, "by-memory", milli=150, memory_mib=12000)
    waits(lab, "second", milli=100)
    waits(lab, "own")
    assert (turn(lab, "own").due, turn(lab, "own", paused=True).due) == (("by-memory",), ())

    holds(lab, "a", milli=600, memory_mib=100)

    assert turn(lab, "own").due == ()


def test_a_run_is_told_whose_processes_it_would_see(lab):
    here = {runs.MACHINE: "m", runs.BOOT: "1", runs.NAMESPACE: "n"}
    changes = {"here": {}, "rebooted": {runs.BOOT: "0"}, "container": {runs.NAMESPACE: "x"}}
    for id, change in (changes | {"remote": {runs.MACHINE: "x", runs.BOOT: "0"}, "own": {}}).items():
        waits(lab, id, labels=here | change)

    assert turn(lab, "own").beside == ("here", "rebooted")


def test_explain_tells_a_waiter_whom_it_waits_for_and_not_merely_that_it_fits(lab):
    holds(lab, "a")
    waits(lab, "large", count=2)
    waits(lab, "small")

    found = explained(lab, "small")

    assert (
        found.summary == "small waits for its turn, though there is room. It is number 2 in line for lab, behind large."
    )
    assert (found.place, found.ahead) == (2, ("large",))


def test_room_that_a_run_cannot_take_does_not_make_it_fit(lab):
    holds(lab, "a")
    waits(lab, "large", count=2)
    assert not explained(lab, "large").fits

    lab.release("large")
    waits(lab, "wants-a", devices="a")

    found = explained(lab, "wants-a")
    assert (found.fits, [one.code for one in found.reasons]) == (False, ["device_busy"])
    assert [one.allocation for one in found.in_the_way] == ["on-a"]
    assert found.reasons[0].detail == "A device that it names has no room beside on-a."
