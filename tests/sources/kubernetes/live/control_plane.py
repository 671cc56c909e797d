"""Real etcd, kube-apiserver and kube-scheduler on loopback, with no kubelet. The chart's RBAC is in force."""

import os
import secrets
import ssl
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.needs import CHECKOUT, program
from tests.support.replicas import free_port
from tests.support.waiting import eventually

CHART = CHECKOUT / "deploy" / "helm"
NAMESPACE = "gpu-ledger"
RELEASES = {
    "record": [],
    "evict": ["evict=true"],
    "extender": ["mode=guard", "guard.scheduler.enabled=false", "guard.tlsSecret=tls", "ledger.caSecret=ca"],
    "scheduler": ["mode=guard", "ledger.tokenSecret=other"],
}
PLURALS = {"Policy": "policies", "Class": "classes"}


class Process:
    """A program that can be killed and started again, and whose output is kept."""

    def __init__(self, *command, env=None):
        self.command, self._env = [str(part) for part in command], env
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed by `close`)
        self.process = None

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdin=subprocess.DEVNULL, stdout=self._log, stderr=self._log, cwd=CHECKOUT, env=self._env
        )
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def wait_until(self, probe, timeout=120):
        def ready():
            if self.process.poll() is not None:
                raise RuntimeError(f"{self.command[0]} exited with {self.process.returncode}:\n{self.log[-4000:]}")
            return probe()

        eventually(ready, timeout, interval=0.1, ignoring=(httpx.TransportError,))
        return self

    @property
    def log(self):
        descriptor = self._log.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def close(self):
        if self.process:
            self.kill()
        self._log.close()


def render(release, *settings, chart=CHART):
    command = [program("helm"), "template", release, chart, "--namespace", NAMESPACE]
    command += [f"--set={setting}" for setting in settings]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"KUBECONFIG": os.devnull})
    if done.returncode:
        raise ValueError(done.stderr)
    return [document for document in yaml.safe_load_all(done.stdout) if document]


def path_of(manifest):
    """The collection that a manifest belongs to."""
    version, kind, namespace = manifest["apiVersion"], manifest["kind"], manifest["metadata"].get("namespace")
    plural = next((kind.removesuffix(end) + many for end, many in PLURALS.items() if kind.endswith(end)), kind + "s")
    scope = f"/namespaces/{namespace}" if namespace else ""
    return f"/{'api' if version == 'v1' else 'apis'}/{version}{scope}/{plural.lower()}"


class ControlPlane:
    releases = RELEASES

    def __init__(self, gates=("ResourceHealthStatus=true",)):
        self._gates = ",".join(("WatchList=false", *gates))  # WatchList needs a later etcd.
        self._programs = {name: program(name) for name in ("etcd", "kube-apiserver", "kube-scheduler", "helm")}
        self._folder = tempfile.TemporaryDirectory(prefix="gpu-ledger-kubernetes-")
        self.folder = Path(self._folder.name)
        self.url = f"https://127.0.0.1:{free_port()}"
        self.admin_token = secrets.token_hex(16)
        self._processes = []
        self.charts = {}

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.close()
        self._folder.cleanup()

    def run(self, *command, env=None):
        self._processes.append(Process(*command, env=env))
        return self._processes[-1].start()

    def _start(self):
        clients, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        self.run(
            self._programs["etcd"],
            f"--data-dir={self.folder / 'etcd'}",
            *(f"--{flag}={clients}" for flag in ("listen-client-urls", "advertise-client-urls")),
            *(f"--{flag}={peers}" for flag in ("listen-peer-urls", "initial-advertise-peer-urls")),
            f"--initial-cluster=default={peers}",
            env=os.environ | ({"ETCD_UNSUPPORTED_ARCH": "arm64"} if os.uname().machine == "aarch64" else {}),
        )
        self.apiserver = self.run(self._programs["kube-apiserver"], f"--etcd-servers={clients}", *self._flags())
        self.ca = self.folder / "certs" / "apiserver.crt"
        self.apiserver.wait_until((self.folder / "certs" / "apiserver.key").exists)
        self.http = self.client(self.admin_token)
        self._wait_ready()
        self.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}})
        for release, settings in self.releases.items():
            self.charts[release] = render(release, "agent.enabled=true", *settings)
            for manifest in self.charts[release]:
                self.create(manifest)

    def _flags(self):
        key = ec.generate_private_key(ec.SECP256R1()).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        )
        (self.folder / "sa.key").write_bytes(key)
        (self.folder / "tokens.csv").write_text(f"{self.admin_token},admin,admin,system:masters\n")
        return [
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            f"--secure-port={httpx.URL(self.url).port}",
            f"--cert-dir={self.folder / 'certs'}",
            "--endpoint-reconciler-type=none",
            f"--service-account-issuer={self.url}",
            f"--service-account-key-file={self.folder / 'sa.key'}",
            f"--service-account-signing-key-file={self.folder / 'sa.key'}",
            f"--token-auth-file={self.folder / 'tokens.csv'}",
            "--authorization-mode=RBAC",
            f"--feature-gates={self._gates}",
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
        ]

    def _wait_ready(self):
        self.apiserver.wait_until(lambda: self.http.get("/readyz").status_code == 200)

    def restart_apiserver(self):
        self.apiserver.kill()
        self.apiserver.start()
        self._wait_ready()

    def client(self, token):
        trust = ssl.create_default_context(cafile=self.ca)
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.Client(base_url=self.url, verify=trust, headers=headers, timeout=60, trust_env=False)

    def token(self, release):
        """A real token of that release's service account. That of its agents is under `RELEASE-agent`."""
        account = release if release.endswith("-agent") else f"{release}-kubernetes"
        path = f"/api/v1/namespaces/{NAMESPACE}/serviceaccounts/{account}/token"
        return self._send("POST", path, json={"spec": {"expirationSeconds": 7200}})["status"]["token"]

    def kubeconfig(self, release, url=None):
        """`url` is that of a stand-in between the program and the API server."""
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "c", "cluster": {"server": url or self.url, "certificate-authority": str(self.ca)}}],
            "users": [{"name": "u", "user": {"token": self.token(release)}}],
            "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
            "current-context": "x",
        }
        path = self.folder / f"{release}-{secrets.token_hex(4)}.yaml"
        path.write_text(yaml.safe_dump(config))
        return path

    def start_scheduler(self, extender_port, **changes):
        """kube-scheduler with the chart's configuration and service account, and no limit on its request rate."""
        chart = next(manifest for manifest in self.charts["scheduler"] if manifest["kind"] == "ConfigMap")
        config = yaml.safe_load(chart["data"]["scheduler.yaml"]) | changes
        config["extenders"][0]["urlPrefix"] = f"http://127.0.0.1:{extender_port}"
        config["clientConnection"] = {"kubeconfig": str(self.kubeconfig("scheduler")), "qps": 5000, "burst": 5000}
        path = self.folder / f"scheduler-{secrets.token_hex(4)}.yaml"
        path.write_text(yaml.safe_dump(config))
        return self.run(self._programs["kube-scheduler"], f"--config={path}", "--secure-port=0")

    def start_default_scheduler(self):
        flags = (f"--kubeconfig={self.kubeconfig('scheduler')}", "--leader-elect=false", "--secure-port=0")
        return self.run(self._programs["kube-scheduler"], *flags)

    def _send(self, method, path, **options):
        response = self.http.request(method, path, **options)
        if not response.is_success:
            raise AssertionError(f"{method} {path}: {response.text}")
        return response.json()

    def get(self, path, **query):
        return self._send("GET", path, params=query)

    def create(self, manifest):
        return self._send("POST", path_of(manifest), json=manifest, params={"fieldValidation": "Strict"})

    def create_all(self, manifests):
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(self.create, manifests))

    def read(self, manifest):
        return self.get(f"{path_of(manifest)}/{manifest['metadata']['name']}")

    def patch(self, manifest, changes, subresource=""):
        path = f"{path_of(manifest)}/{manifest['metadata']['name']}{subresource}"
        return self._send("PATCH", path, json=changes, headers={"Content-Type": "application/merge-patch+json"})

    def set_status(self, manifest, **status):
        return self.patch(manifest, {"status": status}, "/status")

    def delete(self, manifest, grace=0):
        """With no kubelet, a bound pod goes only with a grace of 0."""
        path = f"{path_of(manifest)}/{manifest['metadata']['name']}"
        return self._send("DELETE", path, params={"gracePeriodSeconds": grace})

    def bind(self, pod, node):
        binding = {"metadata": {"name": pod["metadata"]["name"]}, "target": {"name": node}}
        self._send("POST", f"{path_of(pod)}/{pod['metadata']['name']}/binding", json=binding)

    def pods(self):
        return [
            {"apiVersion": "v1", "kind": "Pod"} | pod for pod in self.get("/api/v1/namespaces/default/pods")["items"]
        ]

    def clear(self):
        for path in (
            "/api/v1/namespaces/default/pods",
            "/api/v1/nodes",
            "/apis/policy/v1/namespaces/default/poddisruptionbudgets",
            "/apis/resource.k8s.io/v1/resourceslices",
            "/apis/resource.k8s.io/v1/namespaces/default/resourceclaims",
            "/apis/scheduling.koordinator.sh/v1alpha1/devices",
            "/apis/scheduling.volcano.sh/v1beta1/namespaces/default/podgroups",
        ):
            self.http.delete(path, params={"gracePeriodSeconds": 0})
