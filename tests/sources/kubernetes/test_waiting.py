"""A pod that waits for a GPU is a pending ask from its creation."""

import pytest

from ledger.core.model import commands as cmd
from ledger.core.model.values import SCHEDULER_LABEL, Gpus
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.watching import Watching, at, dated, with_metadata

NODE = make.node("n1", gpus=2)
WAITING = dated(make.pod("p", gpus=2, scheduler="volcano"), created=5)
PLACED = dated(make.pod("p", gpus=2, node="n1"), created=5, scheduled=65)


def test_a_wait_runs_from_the_pods_creation_to_its_start():
    watching = Watching(NODE, WAITING)
    ask = watching.allocation("p")
    assert (ask.state, ask.asked_at, ask.ask.gpus, ask.ask.queue) == ("pending", at(5), Gpus(2), "root.default")
    assert ask.ask.labels[SCHEDULER_LABEL] == "volcano"

    watching.show(PLACED)
    held = watching.allocation("p")
    assert (held.state, held.attempt, held.asked_at, held.grant.granted_at) == ("bound", 1, at(5), at(65))


def test_a_wait_that_nobody_watched_is_known_too():
    assert Watching(NODE, PLACED).allocation("p").asked_at == at(5)


def test_a_pod_without_gpus_is_no_ask():
    assert Watching(NODE, make.pod("p", limits={"cpu": 1})).state.allocations == {}


def test_the_extenders_pod_names_no_other_scheduler():
    ask = Watching(NODE, make.guarded("p", milli=250)).allocation("p").ask

    assert (ask.gpus.milli, SCHEDULER_LABEL in ask.labels) == (250, False)


@pytest.mark.parametrize(
    ("nodes", "limits", "expected"),
    [
        ([], {"nvidia.com/gpu": 3}, Gpus(3)),
        ([make.node("n1", gpus=8, labels={"nvidia.com/gpu.replicas": "4"})], {"nvidia.com/gpu": 2}, Gpus(1, 500)),
        ([NODE, make.node("n2", gpus=8, labels={"nvidia.com/gpu.replicas": "4"})], {"nvidia.com/gpu": 2}, Gpus(2)),
        (
            [NODE, make.node("n2", capacity={"nvidia.com/mig-1g.10gb": "7"})],
            {"nvidia.com/mig-1g.10gb": 1},
            Gpus(models=("MIG-1g.10gb",)),
        ),
    ],
)
def test_what_it_waits_for_is_the_most_that_a_node_would_give_it(nodes, limits, expected):
    assert Watching(*nodes, make.pod("p", limits=limits)).allocation("p").ask.gpus == expected


def test_a_pod_that_is_deleted_as_it_waits_ends_with_no_grant():
    watching = Watching(NODE, WAITING, with_metadata(WAITING, name="held-by-a-finalizer"))

    watching.show(WAITING, deleted=True)
    watching.show(with_metadata(WAITING, name="held-by-a-finalizer", deletionTimestamp=at(9)))

    for id in ("p", "held-by-a-finalizer"):
        assert (watching.history(id), watching.allocation(id).reason) == (["asked", "released"], "stopped")


def test_a_waiting_pod_that_went_unseen_is_an_orphan():
    watching = Watching(NODE, WAITING)

    watching.restart(NODE)

    assert watching.allocation("p").reason == "orphaned"


def test_a_waiting_pod_that_ran_between_two_looks_keeps_its_wait_and_its_run():
    watching = Watching(WAITING)
    exited = make.container_status(state={"terminated": {"startedAt": at(66), "finishedAt": at(90)}})

    watching.restart(NODE, dated(PLACED, 5, 65, phase="Succeeded", containerStatuses=[exited]))

    run = watching.allocation("p")
    assert (run.asked_at, run.grant.granted_at, run.grant.ended_at) == (at(5), at(65), at(90))
    assert (run.reason, run.grant.assumed, len(run.grant.shares)) == ("completed", True, 2)


def test_a_gang_that_kueue_admits_moves_to_its_cluster_queue_and_keeps_its_wait():
    labels = {"kueue.x-k8s.io/queue-name": "team", "kueue.x-k8s.io/pod-group-name": "job"}
    gated = dated(make.pod("p", gpus=1, labels=labels, schedulingGates=[{"name": "kueue.x-k8s.io/admission"}]), 5)
    watching = Watching(NODE, gated)

    watching.show(dated(make.pod("p", gpus=1, labels=labels | {"kueue.x-k8s.io/cluster-queue-name": "ml"}), 5))

    pending = watching.allocation("p")
    assert (pending.ask.queue, pending.ask.application, pending.asked_at) == ("root.ml.team", "default:job", at(5))


def test_a_pod_waits_in_its_pod_groups_queue_once_that_is_seen():
    watching = Watching(NODE, make.pod("p", gpus=1, annotations={"scheduling.k8s.io/group-name": "job"}))

    watching.show(make.pod_group("job", "vision", 2))

    assert (watching.allocation("p").ask.queue, list(watching.state.applications)) == ("root.vision", ["job"])


def test_an_ask_makes_its_queue_without_touching_an_admins_limits():
    watching = Watching(NODE)
    watching.see(WAITING)
    commands = watching.look().waiting("p").commands

    watching.run(cmd.DeclareQueue("root.default", {"gpu_milli": 1000}))
    for command in commands:
        watching.run(command)

    assert (watching.state.queues["root.default"].max, watching.history("p")) == ({"gpu_milli": 1000}, ["asked"])


def test_a_closed_queue_takes_no_ask_and_loses_no_wait():
    watching = Watching(NODE)
    watching.run(cmd.DeclareQueue("root.default", closed=True))

    watching.show(WAITING)
    assert (watching.state.allocations, watching.diff()) == ({}, [])

    watching.show(PLACED)
    assert watching.allocation("p").asked_at == at(5)


def test_the_ask_of_a_pod_whose_gpu_turns_out_to_be_a_claims_is_ended():
    watching = Watching(make.node("n1"), make.resource_slice("n1", {"gpu-0": {"uuid": "GPU-a"}}), make.pod("p", gpus=1))
    claimed = {"resourceClaimName": "c", "requestMappings": [{"resourceName": "nvidia.com/gpu"}]}

    watching.show(make.pod("p", gpus=1, node="n1") | {"status": {"extendedResourceClaimStatus": claimed}})

    assert (watching.history("p"), watching.allocation("p").reason) == (["asked", "released"], "delegated")


def test_a_pod_waits_for_its_claim_which_then_has_the_grant_and_the_wait():
    pod = dated(make.pod("p", resourceClaims=[{"name": "g"}]), 5, resourceClaimStatuses=[{"resourceClaimName": "c"}])
    watching = Watching(make.node("n1"), make.resource_slice("n1", {"gpu-0": {"uuid": "GPU-a"}}), pod)
    assert watching.state.allocations == {}

    watching.show(make.claim("c"))
    assert (watching.allocation("p").state, watching.allocation("p").ask.gpus) == ("pending", Gpus())

    users = [{"resource": "pods", "name": "p", "uid": "p"}]
    watching.show(make.claim("c") | {"status": {"allocation": make.allocation("n1", "gpu-0"), "reservedFor": users}})
    watching.show(pod | {"spec": pod["spec"] | {"nodeName": "n1"}})
    assert (watching.allocation("p").reason, watching.allocation("c").asked_at) == ("delegated", at(5))


def test_diff_lists_a_wait_that_the_ledger_lacks_and_a_waiting_pod_that_cannot_be_read():
    watching = Watching(NODE)

    watching.see(WAITING, make.guarded("q", milli=2000))

    assert [(name, code) for name, code, _ in watching.diff()] == [
        ("default/q", "unreadable"),
        ("default/p", "unasked"),
    ]
