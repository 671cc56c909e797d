"""The agent on a real API server, under the chart's account. A stand-in for the kubelet says what each test needs."""

import subprocess

import pytest

from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.control_plane import NAMESPACE
from tests.sources.kubernetes.live.looking import recorded, uid
from tests.support.kubelet_sockets import PodResources
from tests.support.replicas import CHECKOUT, GPULEDGER
from tests.support.waiting import eventually

CARDS = ["GPU-a", "GPU-b", "GPU-c", "GPU-d"]


@pytest.fixture
def kubelet(plane):
    plane.create(make.node("n1", gpus=4))
    kubelet = PodResources(plane.folder / "kubelet.sock", CARDS).listen()
    yield kubelet
    kubelet.close()


@pytest.fixture
def start_agent(start, kubelet):
    return lambda **options: start("agent", "--node=n1", f"--socket={kubelet.path}", release="record-agent", **options)


def polled(kubelet, times):
    before = kubelet.calls["List"]
    eventually(lambda: kubelet.calls["List"] > before + times, 120)


def test_the_real_card_takes_the_place_of_the_guess_and_earlier_answers_stay(
    plane, kubelet, start, start_agent, ledger
):
    start()
    pod = plane.create(make.pod("x", 1, node="n1"))
    guess, seq = recorded(ledger, pod, assumed=True), ledger.status().seq
    kubelet.pods["x"] = ["GPU-c"]
    start_agent()

    assert recorded(ledger, pod, assumed=False).devices == ("GPU-c",)
    assert [grant.devices for grant in ledger.grants(at=guess.granted_at)] == [("GPU-c",)]
    assert [row.key["device"] for row in ledger.usage("device") if row.gpu_seconds] == ["GPU-c"]
    assert [grant.devices for grant in ledger.grants(seq=seq)] == [guess.devices]


def test_neither_sends_anything_while_nothing_changes(plane, kubelet, start, start_agent, ledger, compare):
    pod, kubelet.pods["x"] = plane.create(make.pod("x", 2, node="n1")), ["GPU-d", "GPU-b"]
    agent = start_agent()
    recorded(ledger, pod, assumed=False, devices=("GPU-b", "GPU-d"))
    seq = ledger.status().seq
    watcher = start()
    eventually(lambda: agent.count("commands_total") == 2)
    polled(kubelet, 4)

    assert (agent.count("commands_total"), watcher.count("commands_total"), ledger.status().seq) == (2, 0, seq)
    assert compare() == []


def test_a_pod_of_the_same_name_waits_until_the_kubelet_speaks_of_it(plane, kubelet, start, start_agent, ledger):
    start()
    start_agent()
    old, kubelet.pods["x"] = plane.create(make.pod("x", 1, node="n1")), ["GPU-c"]
    recorded(ledger, old, assumed=False)
    plane.delete(old)
    new = plane.create(make.pod("x", 1, node="n1"))
    recorded(ledger, new, assumed=True)
    polled(kubelet, 3)
    assert ledger.allocation(uid(new)).assumed

    kubelet.pods["x"] = ["GPU-d"]
    assert recorded(ledger, new, assumed=False).devices == ("GPU-d",)
    assert recorded(ledger, old, "released").devices == ("GPU-c",)


def test_a_kubelet_that_is_away_is_reported_and_found_again(plane, kubelet, start_agent, ledger):
    agent = start_agent()
    kubelet.hang_up()
    eventually(lambda: not agent.is_ready())
    pod, kubelet.pods["x"] = plane.create(make.pod("x", 1, node="n1")), ["GPU-c"]
    kubelet.listen()

    assert recorded(ledger, pod, assumed=False).devices == ("GPU-c",)
    assert f"Waiting for the kubelet: no answer from the kubelet at {kubelet.path}" in agent.log


def test_ids_that_someone_took_out_of_the_ledger_are_declared_again(kubelet, start_agent, ledger):
    start_agent()
    eventually(lambda: [device.id for device in ledger.devices()] == CARDS)
    ledger.remove_node("n1")

    eventually(lambda: [device.id for device in ledger.devices()] == CARDS, 180)


def test_a_pod_that_went_while_nobody_watched_gives_way_on_its_card(plane, kubelet, start_agent, ledger):
    agent = start_agent()
    old, kubelet.pods["x"] = plane.create(make.pod("x", 1, node="n1")), ["GPU-c"]
    recorded(ledger, old, assumed=False)
    agent.kill()
    plane.delete(old)
    new, kubelet.pods = plane.create(make.pod("y", 1, node="n1")), {"y": ["GPU-c"]}
    agent.start()

    assert recorded(ledger, new, assumed=False).devices == ("GPU-c",)
    assert ledger.allocation(uid(old)).reason == "orphaned" and list(ledger.conflicts()) == []


def test_its_account_can_read_nodes_and_pods_and_nothing_else(control_plane):
    review = {"kind": "SelfSubjectRulesReview", "spec": {"namespace": NAMESPACE}}
    with control_plane.client(control_plane.token("scheduler-agent")) as http:
        rules = http.post("/apis/authorization.k8s.io/v1/selfsubjectrulesreviews", json=review).json()["status"]
    allowed = {(verb, name) for rule in rules["resourceRules"] for verb in rule["verbs"] for name in rule["resources"]}

    assert {(verb, name) for verb, name in allowed if not name.startswith("selfsubject")} == {
        *(("list", "nodes"), ("watch", "nodes")),
        *(("get", "pods"), ("list", "pods"), ("watch", "pods")),
    }


def test_its_pod_has_only_a_read_only_folder_of_the_host_and_its_arguments_exist(control_plane):
    chart = {manifest["kind"]: manifest for manifest in control_plane.charts["extender"]}
    template = chart["DaemonSet"]["spec"]["template"]
    (container,) = template["spec"]["containers"]

    assert not any(key.startswith("host") for key in template["spec"])
    assert [one["hostPath"]["path"] for one in template["spec"]["volumes"] if "hostPath" in one] == [
        "/var/lib/kubelet/pod-resources"
    ]
    assert all(mount["readOnly"] for mount in container["volumeMounts"])
    assert container["securityContext"]["capabilities"] == {"drop": ["ALL"]}
    assert not chart["Service"]["spec"]["selector"].items() <= template["metadata"]["labels"].items()

    # The options are parsed, and then the first file that is opened is missing.
    arguments = [argument.replace("$(NODE_NAME)", "n1") for argument in container["args"]]
    files = [f"--socket={control_plane.folder}/none", f"--kubeconfig={control_plane.folder}/none"]
    done = subprocess.run([*GPULEDGER, *arguments, *files], capture_output=True, text=True, cwd=CHECKOUT)
    assert done.returncode == 2 and f"{control_plane.folder}/none" in done.stderr, done.stderr
