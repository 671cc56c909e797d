"""An install, an upgrade and a reinstall, with the built image, under a real kubelet. The tests run in order."""

import base64
import json
import sys
import tempfile
from contextlib import contextmanager

import pytest

from tests.sources.kubernetes import manifests
from tests.sources.kubernetes.live.control_plane import CHART, NAMESPACE
from tests.support import images
from tests.support.certificates import Authority
from tests.support.kubelet import NODE
from tests.support.releases import FORMAT_1, Release
from tests.support.waiting import eventually
from tests.support.whole_cluster import ISSUER, ManagedPlane, NetworkedKubelet

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500)]

GPUS = [f"GPU-{digit * 8}-0000-4000-8000-{digit * 12}" for digit in "1234"]
HOST = f"ledger-server.{NAMESPACE}.svc"
CLUSTER = "/v1/clusters/prod"
PATIENCE = 300
VALUES = {
    "image": dict(zip(("repository", "tag"), images.LEDGER.split(":"), strict=True)),
    "ledger": {"cluster": "prod"},
    "server": {
        "enabled": True,
        "replicas": 2,
        "resources": {"requests": {"cpu": "10m"}},
        "postgres": {"trial": True, "trialImage": images.POSTGRES},
        "tlsSecret": "tls",
        "ingress": {"enabled": True, "host": "ledger.example.org", "className": "any", "tlsSecret": "public"},
        "serviceMonitor": {"enabled": True},
        "alerts": {"enabled": True},
        "archive": {"claim": "archive", "schedule": "0 3 * * 0", "before": "now"},
    },
}


def named(kind, name, version="v1", **fields):
    scope = {} if kind in ("Namespace", "PersistentVolume") else {"namespace": NAMESPACE}
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name, **scope}, **fields}


class Installation:
    def __init__(self, plane, kubelet):
        self.plane, self.kubelet, self.authority = plane, kubelet, Authority(plane.folder)

    def provide(self):
        """What a platform has before the chart comes: a certificate and two volumes."""
        both = self.authority.issue("ledger", HOST).read_text()
        ca = self.authority.file.read_text().partition("-----BEGIN PRIVATE")[0]
        self.plane.create(named("Secret", "tls", stringData={"tls.crt": both, "tls.key": both, "ca.crt": ca}))
        for name, mode in (("postgres", "ReadWriteOnce"), ("archive", "ReadWriteMany")):
            self.kubelet.run("mkdir", "--mode=777", f"/var/lib/{name}")
            spec = {"accessModes": [mode], "capacity": {"storage": "10Gi"}, "hostPath": {"path": f"/var/lib/{name}"}}
            self.plane.create(named("PersistentVolume", name, spec=spec))
        claim = {"accessModes": ["ReadWriteMany"], "resources": {"requests": {"storage": "1Gi"}}}
        self.plane.create(named("PersistentVolumeClaim", "archive", spec=claim))
        self.kubelet.run("sh", "-c", 'echo "$0" >/run/ca.crt', ca)

    def enforce(self, level):
        labels = {"pod-security.kubernetes.io/enforce": level}
        self.plane.patch(named("Namespace", NAMESPACE), {"metadata": {"labels": labels}})

    def helm(self, verb, *arguments):
        return self.plane.helm(verb, "ledger", *arguments, f"--namespace={NAMESPACE}")

    def install(self, *arguments):
        (values := self.plane.folder / "values.json").write_text(json.dumps(VALUES))
        return self.helm("install", CHART, f"--values={values}", *arguments, "--wait", "--timeout=10m")

    def secrets(self):
        found = self.plane.get(f"/api/v1/namespaces/{NAMESPACE}/secrets", labelSelector="app.kubernetes.io/part-of")
        values = {one["metadata"]["name"]: next(iter(one["data"].values())) for one in found["items"]}
        return {name: base64.b64decode(value).decode() for name, value in values.items()}

    def pods(self):
        return self.plane.get(f"/api/v1/namespaces/{NAMESPACE}/pods")["items"]

    def replicas(self):
        return self.plane.ready_addresses(NAMESPACE, "ledger-server")

    def send(self, method, path, body=None, token="admin", to=None):
        """The status and the text of a replica's answer."""
        command = ["curl", "--silent", "--show-error", "--cacert", "/run/ca.crt", "--write-out", "%{http_code}"]
        command += ["--resolve", f"{HOST}:8470:{to or self.replicas()[0]}", "--request", method, "--header", "@-"]
        with tempfile.TemporaryFile("w+") as header:
            print("Authorization: Bearer", self.secrets()[f"ledger-{token}-token"], file=header)
            header.seek(0)
            content = () if body is None else ("--json", json.dumps(body))
            answer = self.kubelet.run(*command, *content, f"https://{HOST}:8470{path}", stdin=header)
        return int(answer[-3:]), answer[:-3]

    def get(self, path, **options):
        status, text = self.send("GET", path, **options)
        assert status == 200, text
        return json.loads(text)

    def run_pod(self, name):
        """Its allocation's path, and the cards that its container was given."""
        pod = self.plane.create(self.kubelet.pod(name))
        given = eventually(lambda: self.kubelet.given(pod), PATIENCE, 0.3)
        return f"{CLUSTER}/allocations/{pod['metadata']['uid']}", given

    @contextmanager
    def explaining_failure(self):
        try:
            yield
        except BaseException:
            events = self.plane.get(f"/api/v1/namespaces/{NAMESPACE}/events", fieldSelector="type=Warning")["items"]
            print(*(one["message"] for one in events), self.kubelet.container_logs(), sep="\n", file=sys.stderr)
            raise


@pytest.fixture(scope="module")
def plane():
    with ManagedPlane(gates=()) as plane:
        for kind in ("ServiceMonitor", "PodMonitor", "PrometheusRule"):
            plane.create(manifests.definition("monitoring.coreos.com", "v1", kind, "Namespaced"))
        yield plane


@pytest.fixture(scope="module")
def installed(plane, tmp_path_factory):
    with NetworkedKubelet(plane, GPUS) as kubelet:
        for image in images.build(tmp_path_factory.mktemp("images")):
            kubelet.load(image)
            image.unlink()
        installation = Installation(plane, kubelet)
        installation.provide()
        installation.enforce("restricted")
        with installation.explaining_failure():
            installation.notes = installation.install()
        yield installation


@pytest.fixture
def ledger(installed):
    with installed.explaining_failure():
        yield installed


def test_the_watcher_records_a_pod_and_no_container_had_to_restart(ledger):
    path, _ = ledger.run_pod("first")

    allocation = eventually(lambda: (one := ledger.get(path))["state"] == "bound" and one, PATIENCE, 0.5)
    assert (allocation["node"], allocation["assumed"]) == (NODE, True)
    kinds = ("initContainerStatuses", "containerStatuses")
    restarts = [one["restartCount"] for pod in ledger.pods() for kind in kinds for one in pod["status"].get(kind, ())]
    assert restarts == [0] * 6
    assert "this is a trial" in ledger.notes


def test_the_programs_run_as_the_images_user_on_a_root_that_is_read_only(ledger):
    look = "for p in $(pgrep -x gpuledger); do stat -c %u /proc/$p; awk '$2 == \"/\" {print $4}' /proc/$p/mounts; done"

    assert [line.partition(",")[0] for line in ledger.kubelet.run("sh", "-c", look).split()] == ["10001", "ro"] * 3


def test_a_standby_forwards_to_the_leaders_address_over_tls(ledger):
    roles = {ledger.get(f"{CLUSTER}/status", to=one)["role"]: one for one in ledger.replicas()}

    assert ledger.get(f"{CLUSTER}/status")["leader"] == f"https://{roles['leader']}:8470"
    assert ledger.send("PUT", f"{CLUSTER}/queues/root.forwarded", {}, to=roles["standby"])[0] == 200


def test_each_token_has_the_least_that_it_needs_and_is_shown_nowhere(ledger):
    tokens = {one["name"]: (one["role"], one["cluster"]) for one in ledger.get("/v1/tokens")["items"]}
    arguments = ledger.kubelet.run("ps", "-eww", "-o", "args")
    shown = [ledger.helm("status"), json.dumps(ledger.pods()), ledger.kubelet.container_logs(), arguments]

    assert tokens == {
        "admin": ("admin", None),
        "prometheus": ("reader", None),
        "kubernetes-watcher": ("scheduler", "prod"),
    }
    assert "gpuledger_database_up 1" in ledger.send("GET", "/metrics", token="prometheus")[1]
    assert len(set(ledger.secrets().values())) == 4
    assert [name for name, secret in ledger.secrets().items() if secret in "".join(shown)] == []


def test_the_scheduled_archiver_moves_events_to_where_the_replicas_read_them(ledger):
    before = ledger.get(f"{CLUSTER}/events")["items"]
    schedule = ledger.plane.read(named("CronJob", "ledger-archive-prod", "batch/v1"))
    job = ledger.plane.create(named("Job", "archive", "batch/v1", spec=schedule["spec"]["jobTemplate"]["spec"]))
    eventually(lambda: ledger.plane.read(job)["status"].get("succeeded"), PATIENCE, 0.5)

    assert ledger.get(f"{CLUSTER}/status")["archived"]["seq"] >= before[-1]["seq"]
    assert ledger.get(f"{CLUSTER}/events")["items"][: len(before)] == before


def test_an_upgrade_keeps_secrets_and_revocations_and_service_accounts_need_no_secret(ledger):
    secrets, old = ledger.secrets(), set(ledger.replicas())
    (revoked,) = [one["id"] for one in ledger.get("/v1/tokens")["items"] if one["name"] == "prometheus"]
    assert ledger.send("DELETE", f"/v1/tokens/{revoked}")[0] == 200
    ledger.enforce("privileged")

    settings = f"--set=agent.enabled=true,server.oidc.serviceAccountIssuer={ISSUER}"
    statuses = []

    def replaced():
        statuses.append(ledger.send("PUT", f"{CLUSTER}/queues/root.q{len(statuses)}", {})[0])
        return not old & {pod["status"].get("podIP") for pod in ledger.pods()}

    ledger.helm("upgrade", CHART, "--reuse-values", settings)
    eventually(replaced, PATIENCE, 0.5)
    path, given = ledger.run_pod("second")

    # No connection was refused or broken. On a busy machine, an election may outlast a request's patience.
    assert set(statuses) - {503} == {200}
    eventually(lambda: (one := ledger.get(path))["devices"] == given and not one["assumed"], PATIENCE, 0.5)
    watcher = named("Deployment", "ledger-kubernetes", "apps/v1")
    counts = ("replicas", "updatedReplicas", "readyReplicas")
    eventually(lambda: [*map(ledger.plane.read(watcher)["status"].get, counts)] == [1, 1, 1], PATIENCE, 0.5)
    assert ledger.secrets() == secrets
    assert ledger.send("GET", "/metrics", token="prometheus")[0] == 401
    assert f"system:serviceaccount:{NAMESPACE}:ledger-agent" in ledger.send("GET", f"{CLUSTER}/events")[1]


def test_a_reinstall_goes_on_with_the_same_ledger_and_tokens(ledger):
    secrets, tokens, seq = ledger.secrets(), ledger.get("/v1/tokens"), ledger.get(f"{CLUSTER}/status")["seq"]
    ledger.helm("uninstall", "--cascade=foreground", "--wait", "--timeout=10m")

    ledger.install("--set=server.replicas=1,replicas=0")

    eventually(ledger.replicas)
    assert (ledger.secrets(), ledger.get("/v1/tokens")) == (secrets, tokens)
    assert ledger.get(f"{CLUSTER}/status")["seq"] >= seq


def test_the_first_releases_chart_upgrades_with_its_own_values_and_starts_no_ledger(plane, tmp_path):
    earlier = Release.checked_out(FORMAT_1, tmp_path).folder / "deploy" / "helm"
    plane.helm("install", "old", earlier, "--namespace=old", "--create-namespace", "--set=replicas=0")

    plane.helm("upgrade", "old", CHART, "--namespace=old", "--reuse-values")

    deployments = plane.get("/apis/apps/v1/namespaces/old/deployments")["items"]
    assert [one["metadata"]["name"] for one in deployments] == ["old-kubernetes"]
    for part in ("server", "agent"):
        with pytest.raises(AssertionError, match="--reset-then-reuse-values"):
            plane.helm("upgrade", "old", CHART, "--namespace=old", "--reuse-values", f"--set={part}.enabled=true")
