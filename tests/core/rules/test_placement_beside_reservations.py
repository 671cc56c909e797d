"""Best fit remembers the nodes that reservations kept an ask from. That must never change an answer."""

import pytest

from tests.support.ledgers import refused

GPU = {"gpus": {}}


def evict(cluster, id, by, seconds):
    cluster.send({"type": "evict", "id": id, "attempt": 1, "reason": "preempted", "by": by, "reserve_seconds": seconds})


@pytest.fixture
def kept(cluster):
    """g0 is idle and kept for `first`, g2 is kept for `second`, and an outsider has found no room."""
    cluster.declare_application("gang")
    for id, device in zip("abc", ("g0", "g1", "g2"), strict=True):
        cluster.allocate(id, ask=GPU, devices=[device])
    cluster.ask("first", ask=GPU | {"application": "gang"})
    cluster.ask("second", ask=GPU)
    evict(cluster, "a", "gang", 10)
    evict(cluster, "c", "second", 600)
    cluster.release("a")
    with refused("no_capacity"):
        cluster.allocate("outsider", ask=GPU)
    return cluster


def test_a_node_is_offered_again_when_its_reservation_ends(kept):
    kept.wait(11)

    assert kept.allocate("outsider", ask=GPU).devices == ("g0",)


def test_what_an_outsider_missed_is_still_offered_to_another_member_of_the_gang(kept):
    assert kept.allocate("other-member", ask=GPU | {"application": "gang"}).devices == ("g0",)


def test_a_node_is_offered_again_when_one_more_holder_leaves_for_its_reservation(cluster):
    cluster.allocate("elsewhere", ask=GPU, devices=["g2"])
    cluster.allocate("beside", ask=GPU, devices=["g1"])
    for id in "ab":
        cluster.allocate(id, ask={"gpus": {"milli": 300}}, devices=["g0"])
    cluster.ask("big", ask={"gpus": {"milli": 600}})
    evict(cluster, "a", "big", 600)
    with refused("no_capacity"):
        cluster.allocate("outsider", ask={"gpus": {"milli": 400}})

    evict(cluster, "b", "big", 1)

    assert cluster.allocate("outsider", ask={"gpus": {"milli": 400}}).devices == ("g0",)
