import pytest

from tests.support.ledgers import refused

GPU = {"gpus": {}}
MEMBER = {"application": "job", "gpus": {}}


def test_best_fit_takes_the_fullest_device_and_the_node_with_the_fewest_idle_ones(cluster):
    assert cluster.allocate("a", ask={"gpus": {"milli": 300}}).devices == ("g2",)
    cluster.allocate("b", ask={"gpus": {"milli": 600}}, devices=["g1"])

    assert cluster.allocate("c", ask={"gpus": {"milli": 400}}).devices == ("g1",)
    assert cluster.allocate("d", ask={"gpus": {"milli": 400}}).devices == ("g2",)


def test_a_share_takes_its_fraction_of_memory_rounded_down_and_a_whole_grant_takes_all(cluster):
    cluster.declare_node(
        "n3", devices=[{"id": "odd", "memory_mib": 1001}, {"id": "wide", "memory_mib": 1000, "milli": 2000}]
    )

    assert cluster.allocate("a", ask={"gpus": {"milli": 333}}, devices=["odd"]).grants[0].memory_mib == 333
    assert cluster.allocate("b", ask={"gpus": {"memory_mib": 1}}, devices=["g0"]).grants[0].memory_mib == 24000
    assert [cluster.allocate(id, ask=GPU, devices=["wide"]).grants[0].memory_mib for id in "cd"] == [500, 500]
    with refused("device_busy"):
        cluster.allocate("e", ask={"gpus": {"milli": 0, "memory_mib": 0}}, devices=["g0"])


def test_an_ask_for_memory_fits_only_devices_known_to_have_it(cluster):
    cluster.declare_node("n3", devices=[{"id": "unknown"}])

    for milli in (100, 1000):
        with refused("no_capacity"):
            cluster.allocate("a", ask={"gpus": {"milli": milli, "memory_mib": 1}}, node="n3")
    with refused("no_capacity"):
        cluster.allocate("a", ask={"gpus": {"memory_mib": 24001}})


def test_placement_goes_round_a_limit_on_one_model(cluster):
    cluster.declare_node("n3", devices=[{"id": f"h{n}", "model": "H100"} for n in range(4)])
    cluster.declare_queue("root", max={"gpu_milli/L4": 0})

    assert cluster.allocate("a", ask=GPU).node == "n3"
    with refused("quota_exceeded"):
        cluster.allocate("b", ask={"gpus": {"models": ["L4"]}})


def test_a_queue_beyond_one_limit_still_grants_what_does_not_add_to_it(cluster):
    cluster.allocate("a", ask=GPU)
    cluster.declare_queue("root", max={"gpu_milli": 0})

    assert cluster.allocate("b", ask={"resources": {"cpu_milli": 1}}).state == "allocated"


def test_a_refusal_lists_every_cause_in_order_and_names_the_holders(cluster):
    cluster.allocate("a", ask=GPU | {"name": "ml/train-0"}, devices=["g0"])
    cluster.declare_queue("root", max={"gpu_milli": 1000}, closed=True)
    cluster.set_node_status("n1", cordoned=True)
    cluster.set_device_health("g0", healthy=False)
    cluster.state.paused = True

    with refused("paused") as caught:
        cluster.allocate("b", ask=GPU | {"resources": {"cpu_milli": 9000}}, devices=["g0"])

    reasons = {reason.code: reason for reason in caught.value.reasons}
    order = "paused queue_closed quota_exceeded node_unavailable device_unavailable device_busy no_capacity"
    assert list(reasons) == order.split()
    assert reasons["device_busy"].holders == ("a",)
    assert "held whole by ml/train-0" in reasons["device_busy"].detail


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"ask": GPU, "devices": ["g0", "g1"]}, "invalid"),
        ({"ask": {"gpus": {"count": 2}}, "devices": ["g0", "g2"]}, "invalid"),
        ({"ask": GPU, "node": "n2", "devices": ["g0"]}, "invalid"),
        ({}, "not_found"),
        ({"ask": GPU, "attempt": 2}, "stale_attempt"),
        ({"ask": GPU, "node": "n9"}, "unknown_reference"),
        ({"ask": GPU, "devices": ["g9"]}, "unknown_reference"),
        ({"ask": MEMBER}, "unknown_reference"),
        ({"ask": {"node_selector": {"rack": "a"}}, "node": "n1"}, "node_unavailable"),
        ({"ask": {"gpus": {"models": ["H100"]}}, "devices": ["g0"]}, "device_unavailable"),
        ({"ask": {"gpus": {"count": 3}}}, "no_capacity"),
        ({"ask": GPU, "time": "2999-01-01T00:00:00Z"}, "time_out_of_order"),
        ({"ask": GPU, "time": "2020-01-01T00:00:00Z"}, "time_out_of_order"),
    ],
)
def test_a_refused_allocate_does_not_even_record_its_ask(cluster, fields, code):
    with refused(code):
        cluster.allocate("a", **fields)
    assert (cluster.state.seq, cluster.state.allocations) == (2, {})


def test_asks_are_compared_with_their_defaults_filled_in(cluster):
    cluster.ask("a", ask={"gpus": {"models": ["L4", "T4"]}})
    spelled = {
        "queue": "root",
        "resources": {"cpu_milli": 0},
        "gpus": {"count": 1, "milli": 1000, "models": ["T4", "L4"]},
    }

    cluster.ask("a", ask=spelled)

    assert cluster.wrote == []


def test_a_resend_is_answered_even_while_paused_or_with_an_old_time(cluster):
    cluster.allocate("a", ask=GPU)
    cluster.state.paused = True

    assert cluster.allocate("a", ask=GPU, time="2020-01-01T00:00:00Z").state == "allocated"


def test_a_gang_places_the_members_with_the_least_choice_first(cluster):
    cluster.declare_application("job", min_members=3)

    gang = cluster.allocate_gang(
        "job", members=[{"id": "a", "ask": GPU}, {"id": "b", "ask": GPU}, {"id": "c", "ask": GPU, "node": "n2"}]
    )

    assert [(member.id, member.node) for member in gang.members] == [("a", "n1"), ("b", "n1"), ("c", "n2")]


def test_a_gang_cannot_take_in_another_applications_ask(cluster):
    cluster.declare_application("job")
    cluster.ask("a", ask=GPU)

    with refused("ask_mismatch"):
        cluster.allocate_gang("job", members=[{"id": "a"}])


def test_completed_members_count_towards_the_gang_and_failed_ones_do_not(cluster):
    cluster.declare_application("job", min_members=2)
    cluster.allocate_gang("job", members=[{"id": id, "ask": GPU} for id in "ab"])
    cluster.release("a", reason="failed")
    cluster.release("b", reason="completed")

    cluster.allocate("c", ask=MEMBER)
    cluster.release("c", reason="failed")
    cluster.adopt("b", node="n1", replaces=1, revive=True)
    cluster.release("b", attempt=2, reason="failed")
    with refused("gang_incomplete"):
        cluster.allocate("d", ask=MEMBER)


@pytest.mark.parametrize(("size", "others"), [(2, ["allocated", "bound"]), (3, ["pending", "releasing"])])
def test_an_expiry_takes_the_gang_along_only_if_that_falls_short(cluster, size, others):
    cluster.declare_application("job", min_members=size)
    members = [{"id": "a", "ask": GPU, "ttl_seconds": 10}, {"id": "b", "ask": GPU}, {"id": "c", "ask": GPU}]
    cluster.allocate_gang("job", members=members)
    cluster.bind("c", attempt=1)

    cluster.wait(8)
    assert cluster.view("a").state == "allocated"
    cluster.wait(1)

    assert (cluster.view("a").state, cluster.view("a").reason) == ("pending", "expired")
    assert [cluster.view(id).state for id in "bc"] == others


def test_an_ended_application_takes_no_declaration_and_no_other_outcome(cluster):
    cluster.declare_application("job")
    assert cluster.end_application("job", outcome="completed").state == "completed"

    with refused("application_ended"):
        cluster.declare_application("job")
    with refused("application_ended"):
        cluster.end_application("job", outcome="failed")


def test_an_application_with_members_stays_in_its_queue_and_takes_their_asks_there(cluster):
    cluster.declare_queue("root.ml")
    cluster.declare_application("job", queue="root.ml")

    assert cluster.ask("a", ask=MEMBER | {"queue": "root"}).queue == "root.ml"
    with refused("in_use"):
        cluster.declare_application("job")


def test_live_asks_cannot_name_resources_without_end(cluster):
    for id in "ab":
        cluster.ask(id, ask={"resources": {f"{id}{number}": 1 for number in range(256)}})

    with refused("too_large"):
        cluster.ask("c", ask={"resources": {"one-more": 1}})
    cluster.ask("c", ask={"resources": {"a0": 1}})
    cluster.release("b")
    cluster.ask("d", ask={"resources": {"one-more": 1}})


def test_an_ask_that_fitted_nowhere_fits_once_room_is_made(cluster):
    ask = {"resources": {"cpu_milli": 8000}, "gpus": {"milli": 1}}
    for id in "ab":
        cluster.allocate(id, ask=ask)
    with refused("no_capacity"):
        cluster.allocate("c", ask=ask)

    node = cluster.release("a").node

    assert cluster.allocate("c", ask=ask).node == node


@pytest.mark.parametrize(
    ("gpus", "hint"),
    [
        ({"models": ["l4"]}, "The cluster's models: L4."),
        ({"memory_mib": 30000}, "more than 24000 MiB."),
        ({"count": 3}, "3 GPUs."),
    ],
)
def test_a_refusal_says_so_where_no_device_could_ever_take_the_ask(cluster, gpus, hint):
    cluster.declare_node("n3", devices=[{"id": "gone", "model": "l4", "memory_mib": 80000}])
    cluster.remove_node("n3")

    with refused("no_capacity") as caught:
        cluster.allocate("a", ask={"gpus": gpus})
    assert caught.value.detail.endswith(hint)


def test_only_an_ask_that_was_never_granted_is_restated_and_it_keeps_its_age(cluster):
    asked = cluster.ask("a", ask={"gpus": {}}, asked_at="2025-12-31T00:00:00Z")
    half = {"gpus": {"milli": 500}}
    with refused("ask_mismatch"):
        cluster.allocate("a", ask=half)

    granted = cluster.allocate("a", ask=half, restates=True)

    assert (granted.asked_at, granted.asked_at.year, granted.grants[0].milli) == (asked.asked_at, 2025, 500)
    cluster.rollback("a", attempt=1)
    with refused("ask_mismatch"):
        cluster.allocate("a", ask={"gpus": {}}, attempt=2, restates=True)


def test_a_restated_ask_waits_in_its_new_queue(cluster):
    cluster.declare_queue("root.ml")
    cluster.ask("a", ask={"gpus": {}})

    cluster.ask("a", ask={"gpus": {}, "queue": "root.ml"}, restates=True)

    assert (cluster.wrote, cluster.queue("root.ml").pending) == (["restated"], {"gpu_milli": 1000})


def test_a_busy_device_names_only_the_holders_within_the_askers_queue(cluster):
    for path in ("root.a", "root.b"):
        cluster.declare_queue(path)
    cluster.allocate("held", ask={"name": "secret", "queue": "root.a", "gpus": {}}, devices=["g0"])

    for queue, shown in (("root", "secret"), ("root.a", "secret"), ("root.b", "held")):
        with refused("device_busy") as caught:
            cluster.allocate("x", ask={"queue": queue, "gpus": {}}, devices=["g0"])
        assert f"is held whole by {shown} (" in caught.value.detail
