from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.go_between import GoBetween
from tests.sources.kubernetes.live.looking import complaint, node_of, recorded, uid
from tests.sources.rewriting_proxy import endless_events
from tests.support.waiting import eventually


@pytest.fixture
def guard(start, extender_port):
    def guard(*args, **options):
        return start("extender", f"--port={extender_port}", *args, release="extender", **options)

    return guard


@pytest.fixture
def between(plane):
    with GoBetween(plane) as server:
        yield server


@pytest.fixture
def call(extender_port):
    """Calls the extender as kube-scheduler would."""
    with httpx.Client(base_url=f"http://127.0.0.1:{extender_port}", trust_env=False, timeout=60) as http:
        yield lambda verb, **body: http.post(verb, json=body).json()


def bind(call, pod, node):
    return call("bind", PodName=pod["metadata"]["name"], PodNamespace="default", PodUID=uid(pod), Node=node)


def unscheduled(name):
    return make.pod(name, limits={"gpuledger.io/gpu-count": 1})


def history(ledger, pod):
    return [event.type.removeprefix("allocation.") for event in ledger.events(allocation=uid(pod))]


@pytest.mark.parametrize("asking", [{"milli": 1000}, {"gpus": 1}], ids=["counted by the ledger alone", "plugin"])
def test_fifty_pods_racing_for_eight_gpus_end_as_eight_bound_on_eight_devices(plane, ledger, compare, guard, asking):
    plane.create_all([make.node("n1", gpus=4), make.node("n2", gpus=4)])
    guard()

    plane.create_all([make.guarded(f"p{n}", **asking) for n in range(50)])

    def bound_once_all_are_decided():
        pods = plane.pods()
        placed = [pod for pod in pods if "nodeName" in pod["spec"]]
        return len(placed) + sum("0/2 nodes" in complaint(pod) for pod in pods) == 50 and len(placed) >= 8 and placed

    bound = eventually(bound_once_all_are_decided)
    devices = {uid(pod): pod["metadata"]["annotations"]["gpuledger.io/devices"] for pod in bound}
    assert len(bound) == len(set(devices.values())) == 8
    assert all(devices[uid(pod)].startswith(pod["spec"]["nodeName"]) for pod in bound)
    assert compare(recheck_after=2) == []
    assert {one.id: ",".join(one.devices) for one in ledger.allocations(state="bound")} == devices
    assert {one.assumed for one in ledger.allocations(state="bound")} == {"gpus" in asking}
    assert list(ledger.conflicts()) == []


def test_shares_pack_one_device_and_a_waiting_pod_is_woken_when_its_queue_has_room(plane, ledger, guard):
    plane.create_all([make.node("n1", gpus=2), make.node("n2", gpus=2)])
    ledger.declare_queue("root.default", max={"gpu_milli": 800})
    extender = guard()
    first = plane.create(make.guarded("a", milli=400))
    device = recorded(ledger, first).devices
    assert history(ledger, first) == ["asked", "allocated", "prebound", "bound"]
    assert plane.read(first)["metadata"]["annotations"]["gpuledger.io/visible-devices"] == "0"
    recorded(ledger, plane.create(make.guarded("b", milli=400)), devices=device)

    waiting = plane.create(make.guarded("c", milli=400))
    eventually(lambda: "Queue root.default uses 800 of its 800 gpu_milli" in complaint(plane.read(waiting)))
    extender.kill()
    guard()
    ledger.declare_queue("root.default", max={"gpu_milli": 1200})

    assert recorded(ledger, waiting).devices != device


def test_a_share_is_never_bound_where_its_container_cannot_be_told_its_card(plane, ledger, guard, call):
    mixed = {"nvidia.com/mig.strategy": "mixed"}
    plane.create(make.node("n1", gpus=1, labels=mixed, capacity={"nvidia.com/mig-1g.10gb": "7"}))
    pod = plane.create(unscheduled("a"))
    guard()

    assert "known by UUID" in bind(call, pod, "n1")["Error"]

    assert "nodeName" not in plane.read(pod)["spec"]
    recorded(ledger, pod, "pending", attempt=1)


def test_a_pod_whose_gpu_comes_from_a_claim_is_bound_without_a_grant(plane, ledger, guard, call):
    plane.create_all([make.node("n1"), make.resource_slice("n1", {"gpu-0": {"uuid": "GPU-aa"}})])
    pod = plane.create(make.pod("a", gpus=1))
    guard()

    assert call("filter", Pod=pod, NodeNames=["n1"])["NodeNames"] == ["n1"]
    assert bind(call, pod, "n1") == {}

    assert (node_of(plane, pod), list(ledger.grants())) == ("n1", [])


def test_a_pod_is_scored_with_the_grants_of_the_pods_that_were_bound_before_it(plane, ledger, guard, call, proxy):
    plane.create_all([make.node("n1", gpus=2), make.node("n2", gpus=2)])
    ledger.declare_queue("root.default")
    first, second = (plane.create(make.pod(name, limits={"gpuledger.io/gpu-milli": 400})) for name in "ab")
    guard(url=proxy.url)
    proxy.event_delay = 0.5

    assert bind(call, first, "n2") == {}

    assert call("prioritize", Pod=second, NodeNames=["n1", "n2"]) == [{"Host": "n2", "Score": 4}]


def test_a_refused_binding_is_rolled_back_and_the_pod_lands_elsewhere(plane, ledger, guard):
    plane.create_all([make.node("bad", gpus=2), make.node("good", gpus=2)])
    plane.create(make.pod("makes-bad-the-best-fit", gpus=1, node="bad"))
    policy = plane.create_all(make.failing_binds("object.target.name == 'bad'"))
    probe = {"metadata": {"name": "none"}, "target": {"name": "bad"}}
    try:
        eventually(
            lambda: plane.http.post("/api/v1/namespaces/default/pods/none/binding", json=probe).status_code == 422
        )
        guard()

        pod = plane.create(make.guarded("a", gpus=1))

        assert node_of(plane, pod) == "good"
    finally:
        for part in policy:
            plane.delete(part)
    recorded(ledger, pod, node="good", attempt=2)
    assert [(one.node, one.reason) for one in ledger.grants() if one.ended_at] == [("bad", "bind_failed")]
    assert ledger.node("bad").used == {"gpu_milli": 1000}


def test_a_bind_whose_answer_is_lost_is_not_rolled_back(plane, ledger, guard, between):
    plane.create(make.node("n1", gpus=1))
    ledger.declare_queue("root.default")
    between.fate = lambda: "mute"
    guard("--settle-after=0", through=between.url)

    pod = plane.create(make.guarded("a", milli=1000))

    recorded(ledger, pod, attempt=1)
    assert history(ledger, pod) == ["asked", "allocated", "prebound", "bound"]


def test_a_binding_in_flight_when_the_extender_dies_stays_held_until_it_lands(plane, ledger, guard, between, call):
    plane.create(make.node("n1", gpus=1))
    ledger.declare_queue("root.default")
    pod, rival = plane.create(unscheduled("a")), plane.create(unscheduled("b"))
    path, binding = die_while_binding(guard, between, call, pod)
    guard("--settle-after=600")

    assert "no room" in bind(call, rival, "n1")["Error"]
    assert ledger.allocation(uid(pod)).state == "binding"

    assert plane.http.post(path, content=binding, headers={"Content-Type": "application/json"}).status_code == 201
    recorded(ledger, pod, attempt=1)


def test_a_binding_that_arrives_after_its_rollback_binds_nothing(plane, ledger, guard, between, call):
    plane.create(make.node("n1", gpus=1))
    pod = plane.create(unscheduled("a"))
    path, binding = die_while_binding(guard, between, call, pod)

    guard("--settle-after=0")

    recorded(ledger, pod, "pending", attempt=1)
    assert plane.http.post(path, content=binding, headers={"Content-Type": "application/json"}).status_code == 409
    assert "nodeName" not in plane.read(pod)["spec"]
    assert bind(call, pod, "n1") == {}


def test_an_attempt_is_settled_however_often_the_state_is_loaded(plane, ledger, guard, between, call, proxy):
    plane.create(make.node("n1", gpus=1))
    pod = plane.create(unscheduled("a"))
    die_while_binding(guard, between, call, pod)
    proxy.rewrite = lambda event: event | {"version": 99}

    with endless_events(ledger):
        guard("--settle-after=3", url=proxy.url)
        recorded(ledger, pod, "pending", attempt=1)


def die_while_binding(guard, between, call, pod):
    between.fate = lambda: "hold"
    extender = guard(through=between.url)
    with ThreadPoolExecutor() as pool:
        pool.submit(bind, call, pod, "n1")
        eventually(lambda: between.held)
        extender.kill()
    return between.held[0]


def test_binding_twice_or_binding_a_namesake_changes_nothing(plane, ledger, guard, call):
    plane.create_all([make.node("n1", gpus=2), make.node("n2", gpus=2)])
    ledger.declare_queue("root.default")
    old = plane.create(unscheduled("a"))
    plane.delete(old)
    pod = plane.create(unscheduled("a"))
    guard()

    assert "gone" in bind(call, old, "n1")["Error"]
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: bind(call, pod, "n1"), range(3))) == [{}] * 3
    assert "Error" in bind(call, pod, "n2")

    recorded(ledger, pod, node="n1")
    assert [grant.allocation for grant in ledger.grants()] == [uid(pod)]


def test_filter_answers_in_the_form_that_it_was_asked_in(plane, ledger, guard, call):
    nodes = plane.create_all([make.node("n1", gpus=1), make.node("n2")])
    pod, plain = plane.create(unscheduled("a")), plane.create(make.pod("no-gpu"))
    guard()

    answer = call("filter", Pod=pod, Nodes={"items": nodes})
    assert (answer["Nodes"]["items"], list(answer["FailedAndUnresolvableNodes"])) == (nodes[:1], ["n2"])
    assert call("filter", Pod=plain, NodeNames=["n1", "n2"])["NodeNames"] == ["n1", "n2"]
    assert "not a filter request" in call("filter", Pod=7)["Error"]
    assert "gone" in call("bind", PodName="../../nodes/n1", PodNamespace="x", PodUID="u", Node="n1")["Error"]
    assert bind(call, plain, "n2") == {}
    assert [(one.id, one.state) for one in ledger.allocations()] == [(uid(pod), "pending")]


def test_the_first_pod_of_a_new_queue_and_group_ends_up_in_them(plane, ledger, guard):
    plane.create(make.node("n1", gpus=2))
    guard()
    labels = {"kueue.x-k8s.io/queue-name": "vision", "kueue.x-k8s.io/pod-group-name": "train"}

    first = plane.create(make.guarded("a", gpus=1, labels=labels))
    recorded(ledger, first, queue="root.vision", application="default:train", assumed=True)
    second = plane.create(make.guarded("b", gpus=1, labels=labels | {"kueue.x-k8s.io/pod-group-name": "tune"}))
    recorded(ledger, second, queue="root.vision", application="default:tune", attempt=1)
