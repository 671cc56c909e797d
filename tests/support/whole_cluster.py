"""A cluster of one node on which a chart can be installed: controllers, a scheduler, and pods with addresses.

Its network is inside the kubelet's namespaces. There is no kube-proxy: in place of that and of CoreDNS, a Service's
name resolves to the address of one of its ready pods.
"""

import os
import socket
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import httpx
import yaml

from tests.sources.kubernetes.live.control_plane import ControlPlane
from tests.support.kubelet import KUBELET, Kubelet
from tests.support.needs import missing, program

ISSUER = "https://kubernetes.default.svc"
API_SERVER, NAME_SERVER = "10.0.0.1", "10.0.0.10"
CONTROLLERS = (
    "daemonset,deployment,disruption,endpointslice,garbagecollector,job,persistentvolume-binder,replicaset,"
    "root-ca-cert-publisher,serviceaccount,statefulset"
)


class ManagedPlane(ControlPlane):
    """It starts with no release, gives pods their service account tokens, and is their issuer as pods know it."""

    releases = {}

    def _flags(self):
        replaced = ("--service-account-issuer=", "--service-account-jwks-uri=", "--disable-admission-plugins=")
        return [
            *(flag for flag in super()._flags() if not flag.startswith(replaced)),
            f"--service-account-issuer={ISSUER}",
            f"--service-account-jwks-uri={ISSUER}/openid/v1/jwks",
            "--disable-admission-plugins=TaintNodesByCondition",
        ]

    def _start(self):
        super()._start()
        self.admin_kubeconfig = self.folder / "admin.yaml"
        config = {
            "clusters": [{"name": "c", "cluster": {"server": self.url, "certificate-authority": str(self.ca)}}],
            "users": [{"name": "u", "user": {"token": self.admin_token}}],
            "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
            "current-context": "x",
        }
        self.admin_kubeconfig.write_text(yaml.safe_dump(config))
        flags = (f"--kubeconfig={self.admin_kubeconfig}", "--leader-elect=false", "--secure-port=0")
        self.run(program("kube-scheduler"), *flags)
        own = (f"--controllers={CONTROLLERS}", f"--root-ca-file={self.ca}", f"--flex-volume-plugin-dir={self.folder}")
        self.run(program("kube-controller-manager"), *flags, *own).wait_until(
            lambda: self.http.get("/api/v1/namespaces/default/serviceaccounts/default").is_success
        )

    def helm(self, *arguments):
        homes = {f"HELM_{name}_HOME": str(self.folder / "helm") for name in ("CACHE", "CONFIG", "DATA")}
        env = os.environ | homes | {"KUBECONFIG": str(self.admin_kubeconfig)}
        done = subprocess.run([program("helm"), *map(str, arguments)], capture_output=True, text=True, env=env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def ready_addresses(self, namespace, service):
        path = f"/apis/discovery.k8s.io/v1/namespaces/{namespace}/endpointslices"
        slices = self.get(path, labelSelector=f"kubernetes.io/service-name={service}")["items"]
        endpoints = [endpoint for one in slices for endpoint in one["endpoints"] or ()]
        return [endpoint["addresses"][0] for endpoint in endpoints if endpoint["conditions"]["ready"]]


class NetworkedKubelet(Kubelet):
    snapshotter = "overlayfs"  # `native` would copy a whole image for each container.
    network = {
        "type": "bridge",
        "isDefaultGateway": True,
        "ipam": {"type": "host-local", "subnet": "10.244.0.0/24"},
    }
    settings = KUBELET | {"clusterDNS": [NAME_SERVER]}

    def _connect(self):
        if not Path("/usr/lib/cni/bridge").exists():
            missing("containernetworking-plugins is not installed")
        super()._connect()
        for address in (API_SERVER, NAME_SERVER):
            self.run("ip", "address", "add", f"{address}/32", "dev", "lo")
        self._relay_api_server(API_SERVER, 443)
        names = self._socket_inside(NAME_SERVER, 53, socket.SOCK_DGRAM)
        threading.Thread(target=self._serve_names, args=(names,), daemon=True).start()

    def _serve_names(self, server):
        server.settimeout(1)
        while server.fileno() != -1:
            with suppress(OSError, httpx.TransportError):
                query, asker = server.recvfrom(512)
                server.sendto(_answer(query, self._addresses), asker)

    def _addresses(self, labels):
        match labels:
            case ["kubernetes", "default", "svc"]:
                return [API_SERVER]
            case [service, namespace, "svc"]:
                return self._plane.ready_addresses(namespace, service)[:1]
        return []

    def container_logs(self):
        """Of the containers whose pods still exist, each under its file's name."""
        return self.run("find", "/var/log/pods", "-name", "*.log", "-exec", "tail", "-v", "-n", "200", "{}", "+")


def _answer(query, addresses_of):
    """The reply to a DNS query of one question. Only type A has answers, and none may be cached."""
    labels, at = [], 12
    while length := query[at]:
        labels.append(query[at + 1 : at + 1 + length].decode())
        at += 1 + length
    addresses = addresses_of(labels) if query[at + 1 : at + 3] == b"\0\1" else []
    header = query[:2] + bytes.fromhex("8180 0001") + len(addresses).to_bytes(2) + bytes(4)
    records = [bytes.fromhex("c00c 0001 0001 00000000 0004") + socket.inet_aton(one) for one in addresses]
    return b"".join([header, query[12 : at + 5], *records])
