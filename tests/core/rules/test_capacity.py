"""Each limit holds at its very edge, however the place is chosen."""

import pytest

from ledger.core.model.refusals import Refusal
from tests.support.ledgers import refused

GPU = {"gpus": {}}
WAYS = pytest.mark.parametrize("place", [{}, {"node": "n"}, {"devices": ["g"]}], ids=["anywhere", "node", "device"])


def granted(core, id, ask, place):
    try:
        core.allocate(id, ask=ask, **place)
    except Refusal:
        return False
    return True


@WAYS
@pytest.mark.parametrize(
    ("device", "fitting", "beyond"),
    [
        pytest.param({}, [{"milli": 600}, {"milli": 400}, {"milli": 0}], {"milli": 1}, id="milli"),
        pytest.param({"milli": 2000}, [{}, {}], {"milli": 1}, id="oversubscribed"),
        pytest.param({"slots": 2}, [{"milli": 1}] * 2, {"milli": 0}, id="slots"),
        pytest.param({"memory_mib": 9}, [{"milli": 1, "memory_mib": 9}], {"milli": 1, "memory_mib": 1}, id="memory"),
        pytest.param({"memory_mib": 9}, [], {"memory_mib": 10}, id="memory of a whole grant"),
        pytest.param({}, [{}], {"milli": 0}, id="beside a whole grant"),
        pytest.param({}, [{"milli": 0}], {}, id="a whole grant beside"),
        pytest.param({"model": "L4"}, [{"milli": 1, "models": ["L4"]}], {"milli": 1, "models": ["T4"]}, id="model"),
    ],
)
def test_a_device_is_filled_to_its_edge_and_no_further(core, place, device, fitting, beyond):
    core.declare_node("n", devices=[{"id": "g", **device}])

    assert all(granted(core, f"a{number}", {"gpus": gpus}, place) for number, gpus in enumerate(fitting))
    assert not granted(core, "b", {"gpus": beyond}, place)


@WAYS
def test_a_nodes_resources_are_filled_to_their_edge_and_credited_again(core, place):
    core.declare_node("n", resources={"cpu_milli": 10}, devices=[{"id": "g"}])

    def takes(id, cpu):
        return granted(core, id, {"resources": {"cpu_milli": cpu}, "gpus": {"milli": 1}}, place)

    assert [takes("a", 6), takes("b", 5), takes("c", 4), takes("d", 1)] == [True, False, True, False]
    core.declare_node("n", resources={"cpu_milli": 6}, devices=[{"id": "g"}])
    assert takes("e", 0)
    core.release("a")
    assert [takes("f", 3), takes("g", 2)] == [False, True]


@WAYS
@pytest.mark.parametrize("path", ["root", "root.a", "root.a.b"])
@pytest.mark.parametrize(
    ("name", "each"), [("gpu_milli", 250), ("gpu_milli/L4", 250), ("gpu_memory_mib", 100), ("cpu_milli", 7)]
)
def test_every_max_holds_at_every_level(core, place, path, name, each):
    core.declare_node("n", resources={"cpu_milli": 99}, devices=[{"id": "g", "model": "L4", "memory_mib": 400}])
    for queue in ("root", "root.a", "root.a.b"):
        core.declare_queue(queue, max={name: 2 * each} if queue == path else {})
    ask = {"queue": "root.a.b", "resources": {"cpu_milli": 7}, "gpus": {"milli": 250}}

    assert granted(core, "a", ask, place) and granted(core, "b", ask, place)
    with refused("quota_exceeded"):
        core.allocate("c", ask=ask, **place)


@WAYS
@pytest.mark.parametrize(
    ("type", "id", "stop", "start"),
    [
        ("set_node_status", "n", {"cordoned": True}, {"cordoned": False}),
        ("set_node_status", "n", {"missing": True}, {"missing": False}),
        ("set_device_health", "g", {"healthy": False}, {"healthy": True}),
    ],
    ids=["cordoned", "missing", "unhealthy"],
)
def test_what_is_out_of_service_takes_no_grant_until_it_is_back(core, place, type, id, stop, start):
    core.declare_node("n", devices=[{"id": "g"}])
    getattr(core, type)(id, **stop)
    assert not core.device("g").free
    assert not granted(core, "a", GPU, place)

    getattr(core, type)(id, **start)
    assert core.device("g").free
    assert granted(core, "a", GPU, place)
    assert not core.device("g").free


@WAYS
def test_a_device_that_is_absent_or_in_conflict_takes_no_grant_though_it_has_room(core, place):
    core.declare_node("n", devices=[{"id": "g"}])
    core.allocate("a", ask={"gpus": {"milli": 100}})
    core.adopt("intruder", ask=GPU, node="n", devices=["g"])
    assert not granted(core, "b", {"gpus": {"milli": 100}}, place)

    core.release("intruder")
    core.declare_node("n")
    assert not granted(core, "b", {"gpus": {"milli": 100}}, place)


@WAYS
def test_a_selector_must_match_and_a_new_label_is_seen_at_once(core, place):
    ask = GPU | {"node_selector": {"zone": "a"}}
    core.declare_node("n", labels={"zone": "b"}, devices=[{"id": "g"}])
    assert not granted(core, "a", ask, place)

    core.declare_node("n", labels={"zone": "a"}, devices=[{"id": "g"}])
    assert granted(core, "a", ask, place)


def test_a_node_without_devices_is_offered_again_once_it_has_grown(core):
    ask = {"resources": {"cpu_milli": 2}}
    core.declare_node("n", resources={"cpu_milli": 1})
    assert not granted(core, "a", ask, {})

    core.declare_node("n", resources={"cpu_milli": 2})
    assert granted(core, "a", ask, {})


def test_several_devices_are_chosen_within_a_limit_on_memory(core):
    sizes = {"big": (80, 500), "s0": (10, 1000), "s1": (10, 1000)}
    core.declare_node(
        "n", devices=[{"id": id, "memory_mib": mib, "milli": milli} for id, (mib, milli) in sizes.items()]
    )
    ask = {"gpus": {"count": 2, "milli": 500}}
    core.declare_queue("root", max={"gpu_memory_mib": 9})
    assert not granted(core, "a", ask, {})

    core.declare_queue("root", max={"gpu_memory_mib": 80})
    assert core.allocate("a", ask=ask).devices == ("s0", "s1")


def test_shares_of_several_devices_do_not_need_them_all_idle(cluster):
    cluster.allocate("a", ask={"gpus": {"milli": 500}}, devices=["g0"])

    assert cluster.allocate("b", ask={"gpus": {"count": 2, "milli": 500}}).devices == ("g0", "g1")


def test_a_share_of_a_mig_instance_names_its_gpu(core):
    core.declare_node("n", devices=[{"id": "g"}, {"id": "m", "parent": "g"}])

    assert core.allocate("a", ask=GPU).grants[0].parent == "g"


def test_a_refusal_for_an_unknown_place_still_names_the_quota_and_the_other_way_round(cluster):
    cluster.declare_queue("root", max={"gpu_milli": 0})

    for ask, codes in (
        (GPU, ["unknown_reference", "quota_exceeded"]),
        (GPU | {"queue": "root.no"}, ["unknown_reference"] * 2),
    ):
        with refused("unknown_reference") as caught:
            cluster.allocate("a", ask=ask, node="n9")
        assert [reason.code for reason in caught.value.reasons] == codes
    with refused("invalid"):
        cluster.allocate("a", ask={"queue": "root.no"}, devices=["g0"])


def test_a_queue_shows_what_waits_and_what_it_borrows(cluster):
    cluster.declare_queue("root.ml", guaranteed={"gpu_milli": 1000, "gpu_memory_mib": 30000, "cpu_milli": 1})
    ask = {"queue": "root.ml", "resources": {"cpu_milli": 3, "none": 0}}
    cluster.allocate("a", ask=ask | GPU)
    cluster.ask("b", ask=ask | {"gpus": {"count": 2, "milli": 100, "memory_mib": 5}})
    cluster.ask("c", ask={"gpus": {"milli": 0}})

    assert cluster.queue("root.ml").borrowed == {"cpu_milli": 2, "gpu_milli/L4": 1000}
    assert cluster.queue("root").pending == {"cpu_milli": 3, "gpu_milli": 200, "gpu_memory_mib": 10}


@pytest.mark.parametrize(
    ("guaranteed", "beyond"),
    [
        ({"gpu_milli": 1000}, {}),
        ({"gpu_milli": 400}, {"gpu_milli": 600}),
        ({"gpu_milli/L4": 1000}, {}),
        ({"gpu_milli/L4": 400}, {"gpu_milli": 600, "gpu_milli/L4": 600}),
        ({"gpu_milli/H100": 1000}, {"gpu_milli": 1000, "gpu_milli/L4": 1000}),
        ({"gpu_milli": 1000, "gpu_milli/L4": 400}, {"gpu_milli/L4": 600}),
    ],
)
def test_a_guarantee_of_gpus_covers_their_use_in_every_measure(cluster, guaranteed, beyond):
    cluster.declare_queue("root.ml", guaranteed=guaranteed)
    cluster.allocate("a", ask={"queue": "root.ml", "resources": {"cpu_milli": 3}} | GPU)

    assert cluster.queue("root.ml").beyond_guarantee == {"cpu_milli": 3} | beyond
    assert cluster.queue("root").beyond_guarantee == {}


def test_a_node_passed_over_for_one_queues_limit_is_still_offered_to_another(cluster):
    cluster.declare_queue("root.ml", max={"gpu_milli/L4": 0})
    cluster.declare_node("t", devices=[{"id": f"t{number}", "model": "T4"} for number in range(4)])

    assert cluster.allocate("a", ask=GPU | {"queue": "root.ml"}).node == "t"
    assert cluster.allocate("b", ask=GPU).node == "n2"


def test_a_shared_device_is_found_by_its_model(cluster):
    ask = {"gpus": {"milli": 500, "models": ["L4"]}}

    assert cluster.allocate("a", ask=ask).devices == cluster.allocate("b", ask=ask).devices


def test_best_fit_holds_under_a_limit_that_it_keeps_and_takes_the_least_memory_among_equals(core):
    core.declare_node("n", devices=[{"id": "large", "memory_mib": 80}, {"id": "small", "memory_mib": 10}])
    core.declare_queue("root.ml", max={"gpu_memory_mib": 100})
    assert core.allocate("a", ask={"gpus": {"milli": 100}}).devices == ("small",)
    core.allocate("b", ask={"gpus": {"milli": 500}}, devices=["large"])

    assert core.allocate("c", ask={"queue": "root.ml", "gpus": {"milli": 100}}).devices == ("large",)
