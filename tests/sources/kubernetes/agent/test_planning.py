"""The agent and the watcher take turns on one state of the ledger, with no server for either."""

from datetime import UTC, datetime

import msgspec
import pytest

from gpuledger.sources.kubernetes.agent.node_state import state_from
from gpuledger.sources.kubernetes.agent.planning import Evidence, Plan
from gpuledger.sources.kubernetes.agent.pod_resources import Reading
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.diff import differences
from ledger.core.model import commands as cmd
from ledger.core.model.values import Ask, Gpus
from ledger.core.state import to_views
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.scene import Scene

GPU = "nvidia.com/gpu"
CARDS = ["GPU-a", "GPU-b", "GPU-c", "GPU-d"]
START = datetime(2024, 5, 1, 9, tzinfo=UTC)


def pod(name, gpus=1, **options):
    manifest = make.pod(name, gpus, node="n1", **options)
    manifest["metadata"] |= {"uid": name, "creationTimestamp": START.isoformat()}
    return manifest


def ended(manifest):
    exit = {"terminated": {"exitCode": 0, "finishedAt": "2024-05-01T10:00:00Z"}}
    return manifest | {"status": {"phase": "Succeeded", "containerStatuses": [make.container_status(state=exit)]}}


def by_resource(ids):
    return {resource: frozenset(some) for resource, some in (ids if isinstance(ids, dict) else {GPU: ids}).items()}


class Node(Scene):
    """The watcher sees the cluster only on `watch`, and the agent acts only when told what the kubelet says."""

    def __init__(self, allocatable, *manifests):
        super().__init__()
        self.allocatable, self.own_cache, self._unwatched = allocatable, ClusterCache(), []
        self.add(*manifests)

    def add(self, *manifests):
        self._unwatched += manifests
        for manifest in manifests:
            if store := {"Node": self.own_cache.nodes, "Pod": self.own_cache.pods}.get(manifest["kind"]):
                store.changed(msgspec.Raw(msgspec.json.encode(manifest)), False)

    def watch(self):
        manifests, self._unwatched = self._unwatched, []
        self.show(*manifests)

    def plan(self, pods, left=(), **evidence):
        state, seen = self.state, {name: by_resource(ids) for name, ids in pods.items()}
        listed = {f"default/{name}": ids for name, ids in seen.items() if name not in left}
        elsewhere = {id: record.node for id, record in state.devices.items() if record.node != "n1"}
        excerpt = state_from(
            state.seq,
            [to_views.node_view(state, id) for id in state.nodes if id == "n1"],
            [to_views.device_view(state, id) for id in state.devices if id not in elsewhere],
            [to_views.allocation_view(one) for one in state.allocations.values()],
        )
        reading, closed = Reading(by_resource(self.allocatable), listed), state.past_allocations.keys()
        evidence = Evidence(reading=reading, seen=seen, closed=closed, elsewhere=elsewhere, **evidence)
        return Plan(self.own_cache, excerpt, "n1", evidence, datetime.now(UTC))

    def tell(self, pods, **evidence):
        plan = self.plan(pods, **evidence)
        for command in plan.commands:
            self.run(command)
        return plan

    def settle(self, pods, **evidence):
        """After one turn each, neither has anything to add or to undo."""
        self.tell(pods, **evidence)
        self.watch()
        assert self.plan(pods, **evidence).commands == []
        assert differences(self.cluster_cache, self.state) == []
        assert not any(event.data.type == "allocation.conflicted" for event in self.events)

    def known(self, id):
        grant = self.state.grant(id)
        assert not grant.assumed and grant.granted_at == START
        return {share.device: share.milli for share in grant.shares}


@pytest.fixture(params=["watcher first", "agent first"])
def begin(request):
    def begin(allocatable, *manifests):
        node = Node(allocatable, *manifests)
        if request.param == "watcher first":
            node.watch()
        return node

    return begin


def test_each_pod_has_its_real_cards_from_its_start(begin):
    node = begin(CARDS, make.node("n1", gpus=4), pod("x"), pod("y", 2), pod("z"))
    node.settle({"x": ["GPU-d"], "y": ["GPU-a", "GPU-c"], "z": ["GPU-b"]})

    assert list(node.devices()) == CARDS
    assert [node.known(id) for id in "xyz"] == [{"GPU-d": 1000}, {"GPU-a": 1000, "GPU-c": 1000}, {"GPU-b": 1000}]


def test_the_watcher_keeps_the_real_ids_when_the_node_is_relabelled(begin):
    node = begin(CARDS, make.node("n1", gpus=4), pod("x"))
    node.settle({"x": ["GPU-c"]})
    node.add(make.node("n1", gpus=4, labels={f"{GPU}.product": "NVIDIA-L4"}))
    node.watch()

    assert {id: device.model for id, device in node.devices().items()} == dict.fromkeys(CARDS, "NVIDIA-L4")
    assert node.plan({"x": ["GPU-c"]}).commands == []


def test_a_pod_that_was_never_seen_stays_assumed_and_moves_to_a_real_card():
    node = Node(CARDS[:2], make.node("n1", gpus=2), pod("x"), pod("unseen"))
    node.watch()
    node.settle({"x": ["GPU-b"]})

    assert node.state.grant("unseen").assumed
    assert node.shares("unseen") == [("GPU-a", 1000, 0)] and list(node.devices()) == CARDS[:2]


@pytest.mark.parametrize("labels", [{f"{GPU}.replicas": "4"}, {}, {f"{GPU}.replicas": "2"}])
def test_replicas_count_on_their_card_whatever_the_labels_say(begin, labels):
    replicas = [f"{card}::{number}" for card in CARDS[:2] for number in range(4)]
    node = begin(replicas, make.node("n1", gpus=8, labels=labels), pod("x", 3), pod("y"))
    node.settle({"x": ["GPU-a::3", "GPU-b::0", "GPU-b::2"], "y": ["GPU-a::0"]})

    assert list(node.devices()) == CARDS[:2]
    assert (node.known("x"), node.known("y")) == ({"GPU-a": 250, "GPU-b": 500}, {"GPU-a": 250})


def test_unlabelled_replicas_are_counted_right_while_a_card_is_unhealthy(begin):
    sick = make.node("n1", gpus=8)
    sick["status"]["allocatable"] = sick["status"]["capacity"] | {GPU: "4"}
    node = begin([f"GPU-a::{number}" for number in range(4)], sick, pod("x"))
    node.settle({"x": ["GPU-a::3"]})

    assert node.known("x") == {"GPU-a": 250}
    assert {id: device.healthy for id, device in node.state.devices.items()} == {"GPU-a": True, "n1-gpu1": False}


def test_no_share_is_recorded_while_the_node_is_behind_its_kubelets_replicas():
    node = Node([f"GPU-a::{number}" for number in range(4)], make.node("n1", gpus=1), pod("x"))

    assert "4 replicas of GPU-a" in node.tell({"x": ["GPU-a::3"]}).waiting["pod default/x"]
    assert node.state.allocations == {}


@pytest.mark.parametrize(
    ("resource", "form", "card"),
    [(GPU, "nvidia{}/vgpu{}", "n1-nvidia1"), ("gpu.intel.com/i915", "card{}-{}", "n1-card1")],
)
def test_an_id_that_other_nodes_have_too_gets_its_nodes_name(begin, resource, form, card):
    replicas = {resource: [form.format(card, number) for card in range(2) for number in range(2)]}
    node = begin(replicas, make.node("n1", capacity={resource: "4"}), pod("x", 0, limits={resource: 1}))
    node.settle({"x": {resource: [form.format(1, 0)]}})

    assert node.known("x") == {card: 500}


@pytest.mark.parametrize(
    ("ids", "cards_of", "parent"),
    [
        (["MIG-GPU-a/1/0", "MIG-GPU-a/2/0"], {}, "GPU-a"),
        (["nvidia0/gi1", "nvidia0/gi2"], {}, "n1-nvidia0"),
        (["MIG-1", "MIG-2"], {"MIG-1": "GPU-a", "MIG-2": "GPU-a"}, "GPU-a"),
        (["MIG-1", "MIG-2"], {}, None),
    ],
)
def test_a_mig_instance_is_under_its_card_where_that_can_be_told(begin, ids, cards_of, parent):
    mig = "nvidia.com/mig-3g.40gb"
    node = begin({mig: ids}, make.node("n1", capacity={mig: "2"}), pod("x", 0, limits={mig: 1}))
    node.settle({"x": {mig: ids[1:]}}, cards_of=cards_of)

    (instance,) = node.known("x")
    instances = [device for id, device in node.devices().items() if id != parent]
    assert [device.parent for device in instances] == [parent, parent] and instances[1].id == instance
    assert parent is None or parent in node.devices()


def test_the_card_that_the_kubelet_leaves_out_is_the_unhealthy_one(begin):
    node = begin(CARDS, make.node("n1", gpus=4))
    node.settle({})
    sick = make.node("n1", gpus=4)
    sick["status"]["allocatable"] = sick["status"]["capacity"] | {GPU: "3"}
    node.add(sick)
    node.watch()
    node.allocatable = CARDS[1:]
    node.settle({})

    assert {id: device.healthy for id, device in node.state.devices.items()} == {id: id != "GPU-a" for id in CARDS}


def test_a_replaced_card_takes_the_place_of_the_old_one(begin):
    node = begin(CARDS, make.node("n1", gpus=4))
    node.settle({})
    node.allocatable = ["GPU-a", "GPU-new", "GPU-c", "GPU-d"]
    node.settle({})

    assert {device.index: id for id, device in node.devices().items()} == dict(enumerate(node.allocatable))


def test_a_kubelet_that_lists_nothing_yet_takes_nothing_back(begin):
    node = begin(CARDS, make.node("n1", gpus=4), pod("x"))
    node.settle({"x": ["GPU-c"]})
    node.allocatable = []

    assert node.plan({}).commands == []


def test_a_pod_whose_devices_are_named_in_part_stays_assumed():
    node = Node(CARDS, make.node("n1", gpus=4), pod("x", 2))
    node.watch()

    assert node.tell({"x": ["GPU-c"]}).waiting == {"pod default/x": "the kubelet names 1 of its 2 devices"}
    assert node.state.grant("x").assumed


def test_with_no_watcher_a_card_changes_hands_without_a_conflict():
    node = Node(CARDS[:1], make.node("n1", gpus=1), pod("x"))
    node.tell({"x": ["GPU-a"]})
    node.add(ended(pod("x")), pod("y"))
    node.settle({"y": ["GPU-a"]})

    assert node.state.past_allocations["x"].reason == "completed"
    assert node.shares("y") == [("GPU-a", 1000, 0)]


def test_a_card_whose_holder_has_not_ended_yet_is_a_conflict_only_after_a_while():
    node, both = Node(CARDS, make.node("n1", gpus=4), pod("x")), {"x": ["GPU-a"], "y": ["GPU-a"]}
    node.tell({"x": ["GPU-a"]})
    node.add(pod("y"))

    plan = node.plan(both, left=["x"], recent=["y"])
    assert plan.deferred and plan.commands == []
    node.tell(both, left=["x"])
    assert node.conflicted() == ["y"]


def test_the_watcher_has_a_head_start_on_all_but_a_correction():
    node, seen = Node(CARDS, make.node("n1", gpus=4), pod("x")), {"x": ["GPU-c"], "y": ["GPU-d"]}
    node.watch()
    node.add(ended(pod("x")), pod("y"))

    assert node.tell(seen, fresh=["x", "y"]).deferred
    assert node.known("x") == {"GPU-c": 1000} and "y" not in node.state.allocations


def test_a_pod_that_ended_while_the_ledger_was_away_is_recorded_on_its_card():
    node = Node(CARDS, make.node("n1", gpus=4), ended(pod("x")))
    node.tell({"x": ["GPU-c"]})

    grant = node.state.past_allocations["x"].grant
    assert (grant.devices, grant.assumed, grant.granted_at, grant.ended_at.hour) == (("GPU-c",), False, START, 10)


def test_a_pod_of_a_pod_group_waits_for_the_watcher_and_keeps_its_queue():
    member = pod("x", annotations={"scheduling.k8s.io/group-name": "job"})
    node = Node(CARDS, make.node("n1", gpus=4), make.pod_group("job", "research", 1), member)

    assert "PodGroup" in node.tell({"x": ["GPU-c"]}).waiting["pod default/x"]
    node.watch()
    node.settle({"x": ["GPU-c"]})
    assert node.known("x") == {"GPU-c": 1000} and node.state.allocations["x"].ask.queue == "root.research"


def test_a_list_of_devices_that_only_the_watcher_reads_is_left_as_it_is(begin):
    listed = {f"gpu-{at}": {"uuid": id, "type": "gpu"} for at, id in enumerate(CARDS[:2])}
    node = begin(CARDS[:2], make.node("n1", gpus=2), make.resource_slice("n1", listed), pod("x"))
    node.settle({"x": ["GPU-b"]})
    assert node.known("x") == {"GPU-b": 1000}

    node.allocatable = ["other-0", "other-1"]
    assert node.plan({}).commands == []


def test_mig_instances_beside_a_list_get_their_ids_and_the_list_stays(begin):
    mig, listed = "nvidia.com/mig-3g.40gb", {"gpu-0": {"uuid": "GPU-a", "type": "gpu"}}
    objects = make.node("n1", capacity={mig: "2"}), make.resource_slice("n1", listed), pod("x", 0, limits={mig: 1})
    node = begin({mig: ["MIG-1", "MIG-2"]}, *objects)
    node.settle({"x": {mig: ["MIG-2"]}})

    assert sorted(node.devices()) == ["GPU-a", "MIG-1", "MIG-2"] and node.known("x") == {"MIG-2": 1000}


def test_a_pod_that_another_scheduler_placed_is_not_where_the_kubelet_thinks():
    register = ":".join(f"{id},10,24000,100,NVIDIA-L4,0,true" for id in CARDS[:2]) + ":"
    shared = pod("x", annotations={"hami.io/vgpu-devices-allocated": "GPU-a,NVIDIA,6000,25:;"})
    ids = [f"{id}-{slot}" for id in CARDS[:2] for slot in range(10)]
    node = Node(ids, make.node("n1", gpus=20, annotations={"hami.io/node-nvidia-register": register}), shared)
    node.watch()

    plan = node.plan({"x": ["GPU-b-7"]})
    assert (plan.commands, plan.waiting) == ([], {}) and node.shares("x") == [("GPU-a", 250, 6000)]


def test_a_grant_is_left_to_its_scheduler_until_that_has_recorded_the_bind():
    node = Node(CARDS, make.node("n1", gpus=4))
    node.settle({})
    ask = Ask("default/x", gpus=Gpus())
    node.run(cmd.Allocate("x", ask, owner="extender", devices=("GPU-a",), assumed=True))
    node.add(pod("x"))

    assert node.plan({"x": ["GPU-c"]}).commands == []
    node.run(cmd.Bind("x", 1))
    node.tell({"x": ["GPU-c"]})
    assert node.shares("x") == [("GPU-c", 1000, 0)] and not node.state.grant("x").assumed
