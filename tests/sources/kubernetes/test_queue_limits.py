"""A queue has the limits of its quota in the cluster, unless an admin has set others."""

import pytest

from ledger.core.model.commands import DeclareQueue, SetQueueStatus
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.quota_manifests import (
    cluster_queue,
    elastic_quota,
    local_queue,
    resource_quota,
    volcano_queue,
)
from tests.sources.kubernetes.watching import Watching

GPU, MIG = "nvidia.com/gpu", "nvidia.com/mig-1g.10gb"
FOUR = volcano_queue("ml", capability={GPU: 4})


def limits(watching, path="root.ml"):
    queue = watching.state.queues[path]
    return queue.max, queue.guaranteed


def milli(most, least=None):
    return {} if most is None else {"gpu_milli": most}, {"gpu_milli": least} if least else {}


@pytest.mark.parametrize(
    ("quota", "expected"),
    [
        (volcano_queue("ml", capability={GPU: "8"}, deserved={GPU: 4}), milli(8000, 4000)),
        (volcano_queue("ml", deserved={GPU: 1}, guarantee={"resource": {GPU: 2}}), milli(None, 2000)),
        (volcano_queue("ml", capability={GPU: 0, "cpu": 0}), milli(0)),
        (volcano_queue("ml", capability={GPU: 2}, deserved={GPU: 3}), milli(2000, 2000)),
        (volcano_queue("ml", capability={"volcano.sh/vgpu-number": 4, "volcano.sh/vgpu-cores": 150}), milli(1500)),
        (volcano_queue("ml", capability={"deviceclass/gpu.nvidia.com": 3}), milli(3000)),
        (elastic_quota("ml", max={GPU: 8}, min={GPU: 2}), milli(8000, 2000)),
        (elastic_quota("ml", max={GPU: 1, "cpu": str(2**63 // 5)}), milli(1000)),
        (
            elastic_quota("ml", max={"koordinator.sh/gpu-core": 250, "koordinator.sh/gpu-memory-ratio": 250}),
            milli(2500),
        ),
        (elastic_quota("ml", max={"koordinator.sh/gpu-memory": "80Gi"}), ({"gpu_memory_mib": 81920}, {})),
        (cluster_queue("ml", {"nominalQuota": 4}, {"nominalQuota": "2"}), milli(6000, 6000)),
        (cluster_queue("ml", {"nominalQuota": 4}, cohortName="all"), milli(None, 4000)),
        (cluster_queue("ml", {"nominalQuota": 4, "borrowingLimit": 2}, cohortName="all"), milli(6000, 4000)),
        (
            cluster_queue("ml", {"nominalQuota": 4, "borrowingLimit": 0}, {"nominalQuota": 1}, cohort="all"),
            milli(None, 5000),
        ),
    ],
)
def test_each_systems_quota_means_what_it_means_there(quota, expected):
    watching = Watching(quota)

    assert (limits(watching), watching.diff()) == (expected, [])


def test_a_namespace_has_the_least_of_its_quotas_that_cover_every_pod():
    watching = Watching(
        resource_quota({f"requests.{GPU}": "4", f"limits.{GPU}": "4", "requests.memory": "1Gi", "limits.cpu": "1"}),
        resource_quota({f"requests.{GPU}": "6", "cpu": "2500m", "pods": "9"}, "other"),
        resource_quota({f"requests.{GPU}": "1"}, "scoped", scopes=["Terminating"]),
    )

    assert limits(watching, "root.default") == ({"cpu_milli": 2500, "gpu_milli": 4000, "memory_mib": 1024}, {})
    assert (watching.state.queues["root.default"].source, watching.diff()) == ("resourcequota", [])


def test_a_quota_without_gpus_limits_a_queue_and_makes_none():
    watching = Watching(make.node("n1", gpus=1), resource_quota({"cpu": "8"}))
    assert list(watching.state.queues) == ["root"]

    watching.show(make.pod("p", gpus=1, node="n1"))
    assert limits(watching, "root.default") == ({"cpu_milli": 8000}, {})


def test_a_quota_of_replicas_is_never_stricter_than_the_clusters():
    watching = Watching(make.node("sliced", gpus=8, labels={f"{GPU}.replicas": "4"}), FOUR)
    assert limits(watching) == milli(1000)

    watching.show(make.node("whole", gpus=8))
    assert limits(watching) == milli(4000)


def test_a_limit_on_whole_cards_is_none_on_mig_instances():
    node = make.node("n1", gpus=1, labels={f"{GPU}.product": "H100"}, capacity={MIG: "7"})
    watching = Watching(node, FOUR)
    assert limits(watching) == ({"gpu_milli/H100": 4000}, {})

    watching.show(volcano_queue("ml", capability={GPU: 4, MIG: 3}))
    assert limits(watching) == milli(7000)


@pytest.mark.parametrize(
    ("quota", "why"),
    [
        (resource_quota({GPU: "4"}), "only under `requests.`"),
        (volcano_queue("ml", capability={"example.com/gpu-slices": 4}), "its unit is not known"),
        (volcano_queue("ml", capability={GPU: "many"}), "'many' is not a quantity"),
        (volcano_queue("ml", capability=[GPU]), "Expected `object | null`"),
        (volcano_queue("ml", capability={"amd.com/gpu": 4}), "no model tells amd.com/gpu from nvidia.com/gpu"),
    ],
)
def test_a_gpu_limit_that_is_not_taken_is_reported(quota, why):
    watching = Watching(make.node("n1", gpus=1, capacity={"amd.com/gpu": "1"}), quota)

    [(_, code, detail)] = watching.diff()
    assert (code, why in detail, list(watching.state.queues)) == ("unreadable", True, ["root"])


def test_a_child_is_held_to_the_limits_above_it():
    watching = Watching(
        volcano_queue("root", capability={GPU: 1}),
        volcano_queue("org", parent="root", capability={GPU: 6}),
        volcano_queue("lab", parent="org", capability={GPU: 8}),
        volcano_queue("ml", parent="lab", deserved={GPU: 2}),
        elastic_quota("a", parent="b", max={GPU: 1}),
        elastic_quota("b", parent="a", max={GPU: 1}),
        elastic_quota("c", parent="a", max={GPU: 2}),
    )

    assert (limits(watching), limits(watching, "root.c")) == (milli(6000, 2000), milli(1000))
    assert sorted(watching.state.queues) == ["root", "root.c", "root.ml"]


def test_an_admins_limits_win_until_they_are_taken_away():
    watching = Watching(FOUR)

    watching.run(DeclareQueue("root.ml", {"gpu_milli": 9000}))
    watching.show(volcano_queue("ml", capability={GPU: 2}))
    assert (limits(watching), watching.diff()) == (milli(9000), [])
    watching.show(FOUR, deleted=True)
    assert limits(watching) == milli(9000)

    watching.run(DeclareQueue("root.ml"))
    watching.show(FOUR)
    assert limits(watching) == milli(4000)


def test_a_copied_limit_does_not_stand_in_the_way_of_an_admins_above_it():
    watching = Watching(FOUR)

    watching.run(DeclareQueue("root", {"gpu_milli": 2000}))
    watching.show(volcano_queue("ml", capability={GPU: 5}))

    assert (limits(watching, "root"), limits(watching)) == (milli(2000), milli(5000))


def test_limits_go_with_their_object_and_the_queue_stays_closed():
    watching = Watching(FOUR)
    watching.run(SetQueueStatus("root.ml", closed=True))

    watching.restart()

    assert (limits(watching), watching.state.queues["root.ml"].closed) == (milli(None), True)


def test_limits_stay_while_their_object_cannot_be_read():
    watching = Watching(FOUR, volcano_queue("other", capability={GPU: 1}))

    watching.restart(volcano_queue("ml", capability={GPU: "-1"}))

    assert (limits(watching), limits(watching, "root.other")) == (milli(4000), milli(None))


def test_limits_that_came_from_another_system_are_left_alone():
    watching = Watching()
    watching.run(DeclareQueue("root.ml", {"gpu_milli": 1000}, source="slurm"))

    watching.show(FOUR)

    assert limits(watching) == milli(1000)


def test_a_schedulers_own_queue_goes_before_a_namespace_of_that_name():
    queue = volcano_queue("default", capability={GPU: 2})
    watching = Watching(queue, resource_quota({f"requests.{GPU}": "3"}))
    assert limits(watching, "root.default") == milli(2000)

    watching.show(volcano_queue("default", weight=1))
    assert limits(watching, "root.default") == milli(3000)


def test_a_pod_that_names_only_its_local_queue_counts_under_the_cluster_queue_even_once_that_is_deleted():
    pod = make.pod("p", gpus=1, node="n1", labels={"kueue.x-k8s.io/queue-name": "team"})
    watching = Watching(make.node("n1", gpus=1), local_queue("team", "ml"), pod)

    watching.show(local_queue("team", "ml"), deleted=True)

    assert (watching.allocation("p").ask.queue, watching.allocation("p").attempt) == ("root.ml.team", 1)


def test_koordinators_pod_falls_to_the_quota_that_lists_its_namespace():
    quota = elastic_quota("ml", "elsewhere", annotations={"quota.scheduling.koordinator.sh/namespaces": '["default"]'})
    pod = make.pod("p", gpus=1, node="n1", scheduler="koord-scheduler")

    assert Watching(make.node("n1", gpus=1), quota, pod).allocation("p").ask.queue == "root.ml"


def test_volcanos_memory_is_counted_in_the_nodes_blocks():
    node = make.node("n1", labels={"gpuledger.io/volcano-memory-factor": "10"})

    watching = Watching(node, volcano_queue("ml", capability={"volcano.sh/vgpu-memory": 2400}))

    assert limits(watching) == ({"gpu_memory_mib": 24000}, {})
