import msgspec
import pytest

from ledger.core.rules import gangs
from tests.support.ledgers import parse, refused

GPU = {"gpus": {}}


def test_an_avoided_node_is_passed_over_for_this_grant_alone(cluster):
    assert cluster.allocate("a", ask=GPU, avoid_nodes=["n2", "gone"]).node == "n1"
    cluster.allocate("b", ask=GPU, avoid_nodes=["n2"])

    with refused("no_capacity") as caught:
        cluster.allocate("c", ask=GPU, avoid_nodes=["n2"])
    assert "avoid_nodes" in caught.value.detail
    with refused("node_unavailable"):
        cluster.allocate("c", ask=GPU, devices=["g2"], avoid_nodes=["n2"])
    assert cluster.allocate("c", ask=GPU).node == "n2"
    with refused("already_allocated"):
        cluster.allocate("c", avoid_nodes=["n2"])


def test_a_node_cannot_be_both_named_and_avoided():
    with pytest.raises(msgspec.ValidationError, match="avoid_nodes"):
        parse({"type": "allocate", "id": "a", "node": "n1", "avoid_nodes": ["n1"]})


@pytest.fixture
def racks(core):
    """Rack a has 1 + 1 GPUs, b has 2 + 1, c has 4, and one node is in none."""
    for node, count in (("a1", 1), ("a2", 1), ("b1", 2), ("b2", 1), ("c1", 4), ("x1", 8)):
        labels = {} if node == "x1" else {"rack": node[0]}
        core.declare_node(node, labels=labels, devices=[{"id": f"{node}-{index}"} for index in range(count)])
    core.declare_application("job")
    return core


def grant(cluster, *members, first=0):
    members = [{"id": f"m{first + number}", "ask": GPU} | member for number, member in enumerate(members)]
    return sorted(one.node for one in cluster.allocate_gang("job", members=members, same="rack").members)


def test_a_gang_takes_the_tightest_rack_that_holds_all_of_it(racks):
    assert grant(racks, {}, {}, {}) == ["b1", "b1", "b2"]
    assert grant(racks, {}, {}, {}) == ["b1", "b1", "b2"]
    assert racks.view("m0").node_selector == {}


def test_a_rack_with_enough_gpus_in_the_wrong_shape_is_passed_over(racks):
    assert grant(racks, {"ask": {"gpus": {"count": 2}}}) == ["b1"]


@pytest.mark.parametrize(
    "member",
    [
        {"node": "c1"},
        {"devices": ["c1-3"]},
        {"ask": GPU | {"node_selector": {"rack": "c"}}},
        {"avoid_nodes": ["a1", "a2", "b1", "b2"]},
    ],
)
def test_one_members_wish_draws_the_others_along(racks, member):
    assert grant(racks, {}, member) == ["c1", "c1"]


def test_a_later_member_joins_the_rack_of_those_that_run(racks):
    grant(racks, {"node": "b2"})

    assert grant(racks, {}, first=1) == ["b1"]
    with refused("no_capacity"):
        grant(racks, {}, {}, first=2)


def test_a_gang_that_no_one_rack_holds_gets_nothing_though_the_cluster_has_room(racks):
    with refused("no_capacity") as caught:
        grant(racks, *[{}] * 5)

    assert caught.value.detail == "No one rack has room for all 5 members. The most is idle in rack=c."


@pytest.mark.parametrize("nodes", [["a1", "b1"], ["x1"]])
def test_named_nodes_must_have_the_label_and_agree_on_it(racks, nodes):
    with refused("node_unavailable"):
        grant(racks, *({"node": node} for node in nodes))


def test_a_search_that_is_cut_short_still_tries_the_roomiest_rack(core, monkeypatch):
    monkeypatch.setattr(gangs, "TRIED_GRANTS", 0)
    for rack in range(9):
        devices = [{"id": f"g{rack}-{index}"} for index in range(1 + (rack == 8))]
        core.declare_node(f"n{rack}", labels={"rack": str(rack)}, devices=devices, resources={"cpu": len(devices)})
    core.declare_application("job")
    cpu = {"ask": {"resources": {"cpu": 1}}}

    assert grant(core, cpu, cpu) == ["n8", "n8"]


def test_a_label_that_no_node_has_is_named(racks):
    with refused("no_capacity") as caught:
        racks.allocate_gang("job", members=[{"id": "m", "ask": GPU}], same="Rack")

    assert "No node has the label Rack" in caught.value.detail


def test_a_quota_is_the_reason_where_it_is_the_reason(racks):
    racks.declare_queue("root", max={"gpu_milli": 1000})

    with refused("quota_exceeded"):
        grant(racks, {}, {})
