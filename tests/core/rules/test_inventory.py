import pytest

from tests.support.ledgers import refused

GPU = {"gpus": {}}
MIG = [{"id": "g2"}, {"id": "m0", "parent": "g2", "model": "1g"}, {"id": "m1", "parent": "g2", "model": "1g"}]


def test_a_held_device_that_is_left_out_stays_until_it_is_free_and_its_successor_waits(cluster):
    cluster.allocate("a", ask=GPU, node="n2")
    cluster.declare_node("n2", devices=[{"id": "new"}])

    assert (cluster.device("g2").present, cluster.device("new").free) == (False, False)
    with refused("device_unavailable"):
        cluster.allocate("b", ask=GPU, devices=["new"])
    cluster.release("a")
    assert "g2" not in cluster.state.devices
    assert cluster.allocate("b", ask=GPU, node="n2").devices == ("new",)


def test_a_device_that_was_there_before_does_not_wait_for_an_absent_one(cluster):
    cluster.allocate("a", ask=GPU, devices=["g0"])
    cluster.declare_node("n1", devices=[{"id": "g1"}])

    assert cluster.device("g1").free


def test_relabelling_a_workload_on_an_absent_device_keeps_the_device(cluster):
    cluster.adopt("a", ask=GPU, node="n2", devices=["g2"])
    cluster.declare_node("n2")

    assert cluster.adopt("a", ask=GPU | {"labels": {"k": "v"}}, node="n2", devices=["g2"], replaces=1).attempt == 2
    assert cluster.device("g2").holders == ("a",)


@pytest.mark.parametrize("change", [{"milli": 2000}, {"memory_mib": 11999}, {"memory_mib": None}, {"slots": 1}])
def test_a_held_device_cannot_shrink_or_change_its_milli(cluster, change):
    for id in "ab":
        cluster.allocate(id, ask={"gpus": {"milli": 250}}, devices=["g2"])

    with refused("in_use") as caught:
        cluster.declare_node("n2", devices=[{"id": "g2", "memory_mib": 24000} | change])
    assert caught.value.reasons[0].holders == ("a", "b")


def test_a_device_belongs_to_one_node(cluster):
    with refused("in_use"):
        cluster.declare_node("n3", devices=[{"id": "g0"}])


def test_a_declaration_keeps_health_status_and_grants_beyond_its_resources(cluster):
    cluster.allocate("a", ask={"resources": {"cpu_milli": 6000}}, node="n2")
    cluster.set_device_health("g2", healthy=False, reason="Xid 79")
    cluster.set_node_status("n2", cordoned=True, reason="repair")

    node = cluster.declare_node("n2", resources={"cpu_milli": 1}, devices=[{"id": "g2"}])

    assert (node.cordoned, node.reason, node.used) == (True, "repair", {"cpu_milli": 6000})
    assert (cluster.device("g2").healthy, cluster.device("g2").reason) == (False, "Xid 79")
    assert cluster.set_node_status("n2", cordoned=False).reason is None


def test_a_mig_parent_takes_no_grant_and_its_instances_wait_while_it_is_held(cluster):
    cluster.allocate("whole", ask=GPU, node="n2")
    cluster.declare_node("n2", devices=[MIG[0] | {"memory_mib": 24000}, *MIG[1:]])

    with refused("no_capacity"):
        cluster.allocate("a", ask=GPU, node="n2")
    cluster.release("whole")
    with refused("device_unavailable"):
        cluster.allocate("a", ask=GPU, devices=["g2"])
    assert cluster.allocate("a", ask=GPU, node="n2").devices == ("m0",)
    assert cluster.adopt("b", ask=GPU, node="n2", devices=["g2"]).conflicted


def test_the_instances_of_an_unhealthy_gpu_take_no_grant(cluster):
    cluster.declare_node("n2", devices=MIG)
    cluster.set_device_health("g2", healthy=False)

    assert not cluster.device("m0").free
    with refused("device_unavailable"):
        cluster.allocate("a", ask=GPU, devices=["m0"])
    cluster.set_device_health("g2", healthy=True)
    assert cluster.allocate("a", ask=GPU, node="n2").devices == ("m0",)


def test_a_grant_cannot_be_on_both_a_gpu_and_its_instance(cluster):
    cluster.declare_node("n2", devices=MIG)

    with refused("invalid"):
        cluster.adopt("a", ask={"gpus": {"count": 2}}, node="n2", devices=["g2", "m0"])


def test_a_mig_instance_needs_its_parent_in_the_same_declaration(cluster):
    with refused("unknown_reference"):
        cluster.declare_node("n2", devices=MIG[1:])


def test_removing_a_missing_node_releases_conflicted_holders_first(cluster):
    cluster.allocate("a", ask=GPU, node="n2")
    cluster.adopt("b", ask=GPU, node="n2", devices=["g2"])
    cluster.set_node_status("n2", missing=True)

    cluster.remove_node("n2", force=True)

    assert [event.data.id for event in cluster.events[-3:]] == ["b", "a", "n2"]
    assert cluster.wrote == ["released", "released", "node.removed"]


def test_a_resent_removal_changes_nothing_and_a_mistyped_one_is_not_found(cluster):
    cluster.declare_queue("root.ml")
    for remove, known, unknown in ((cluster.remove_node, "n2", "n9"), (cluster.remove_queue, "root.ml", "root.lm")):
        remove(known)
        remove(known)
        assert cluster.wrote == []
        with refused("not_found"):
            remove(unknown)


def test_a_queues_max_cannot_drop_below_a_descendants(cluster):
    cluster.declare_queue("root.ml")
    cluster.declare_queue("root.ml.nlp")
    cluster.declare_queue("root.ml.nlp.eval", max={"gpu_milli": 2000})

    with refused("queue_invalid"):
        cluster.declare_queue("root.ml", max={"gpu_milli": 1000})
    with refused("queue_invalid"):
        cluster.declare_queue("root.ml.nlp", guaranteed={"gpu_milli": 2}, max={"gpu_milli/L4": 1, "gpu_milli": 1})
    with refused("queue_invalid"):
        cluster.declare_queue("root.no.parent")
    with refused("in_use"):
        cluster.remove_queue("root.ml")
    with refused("in_use"):
        cluster.remove_queue("root")


@pytest.mark.parametrize("returns_to", ["n2", "n3"])
@pytest.mark.parametrize("leaves_by", ["declare_node", "remove_node"])
def test_a_device_stays_unhealthy_wherever_it_returns_until_someone_clears_it(cluster, leaves_by, returns_to):
    cluster.set_device_health("g2", healthy=False, reason="Xid 79")
    getattr(cluster, leaves_by)("n2")

    cluster.declare_node(returns_to, devices=[{"id": "g2"}])

    assert (cluster.device("g2").healthy, cluster.device("g2").reason) == (False, "Xid 79")
    cluster.set_device_health("g2", healthy=True)
    cluster.declare_node(returns_to)
    cluster.declare_node(returns_to, devices=[{"id": "g2"}])
    assert cluster.device("g2").healthy
