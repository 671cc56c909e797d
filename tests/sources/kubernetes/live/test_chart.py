"""The control plane has already accepted every rendered object, with strict validation, before any test runs."""

import subprocess

import pytest

from tests.sources.kubernetes.live.control_plane import NAMESPACE, RELEASES, render
from tests.support.replicas import CHECKOUT, GPULEDGER, free_port
from tests.support.waiting import eventually

READS = {"get", "list", "watch"}


def writes(plane, release):
    review = {
        "apiVersion": "authorization.k8s.io/v1",
        "kind": "SelfSubjectRulesReview",
        "spec": {"namespace": "default"},
    }
    with plane.client(plane.token(release)) as http:
        rules = http.post("/apis/authorization.k8s.io/v1/selfsubjectrulesreviews", json=review).json()["status"]
    allowed = {(verb, name) for rule in rules["resourceRules"] for verb in rule["verbs"] for name in rule["resources"]}
    assert not any(name in ("*", "secrets", "configmaps") for _, name in allowed)
    return {(verb, name) for verb, name in allowed if verb not in READS and not name.startswith("selfsubject")}


def test_each_mode_may_write_only_what_it_needs(control_plane):
    assert writes(control_plane, "record") == set()
    assert writes(control_plane, "evict") == {("create", "pods/eviction")}
    assert writes(control_plane, "extender") == {("create", "pods/binding"), ("patch", "pods")}


@pytest.mark.parametrize("release", RELEASES)
def test_the_pods_meet_the_restricted_standard_and_their_arguments_exist(control_plane, release):
    template = next(one for one in control_plane.charts[release] if one["kind"] == "Deployment")["spec"]["template"]
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}}
    control_plane.patch(namespace, {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": "restricted"}}})
    pod = {"metadata": {"name": release}, "spec": template["spec"]}
    answer = control_plane.http.post(f"/api/v1/namespaces/{NAMESPACE}/pods", json=pod, params={"dryRun": "All"})
    assert answer.status_code == 201, answer.text

    # The options are parsed, and then the first file that is opened is missing.
    command = [*GPULEDGER, *template["spec"]["containers"][0]["args"], f"--kubeconfig={control_plane.folder}/none"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=CHECKOUT)
    assert done.returncode == 2 and "cannot be used" in done.stderr, done.stderr


@pytest.mark.parametrize(("release", "secret"), [("record", "ledger-token"), ("scheduler", "other")])
def test_the_ledgers_token_comes_from_a_secret_and_only_to_gpuledger(control_plane, release, secret):
    template = next(one for one in control_plane.charts[release] if one["kind"] == "Deployment")["spec"]["template"]
    own, *others = template["spec"]["containers"]

    assert {"name": "GPULEDGER_TOKEN", "valueFrom": {"secretKeyRef": {"name": secret, "key": "token"}}} in own["env"]
    assert not any("env" in container for container in others)


def test_the_charts_scheduler_can_take_its_lease(control_plane):
    scheduler = control_plane.start_scheduler(free_port())
    lease = f"/apis/coordination.k8s.io/v1/namespaces/{NAMESPACE}/leases/scheduler-kubernetes"
    try:
        assert eventually(lambda: (spec := control_plane.get(lease)["spec"])["renewTime"] != spec["acquireTime"])
    finally:
        scheduler.kill()
    assert "forbidden" not in scheduler.log


def test_nothing_runs_on_the_nodes_unless_it_is_asked_for():
    assert not any("agent" in manifest["metadata"]["name"] for manifest in render("x"))


def test_the_agents_node_selector_has_only_strings():
    chart = render("x", "agent.enabled=true", r"agent.nodeSelector.nvidia\.com/gpu\.present=true")

    pod = next(one for one in chart if one["kind"] == "DaemonSet")["spec"]["template"]["spec"]
    assert pod["nodeSelector"] == {"kubernetes.io/os": "linux", "nvidia.com/gpu.present": "true"}


@pytest.mark.parametrize(
    "settings",
    [["mode=guard", "guard.scheduler.enabled=false"], ["mode=gaurd"], ["ledger.tokenSecret="], ["agent.enable=true"]],
)
def test_an_unsafe_or_misspelt_setting_does_not_render(settings):
    with pytest.raises(ValueError, match=r"tlsSecret|mode|tokenSecret|enable"):
        render("x", *settings)
