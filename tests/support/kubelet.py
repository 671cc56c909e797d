"""A real kubelet with containerd and runc, and GPUs that a device plugin makes up.

They run in Linux namespaces of their own, as a user who has no rights on the machine, and with no network but a relay
to the API server. The first process of those namespaces waits on a pipe from the test. However the test ends, the pipe
closes, and the kernel ends every process and drops every mount inside.
"""

import base64
import hashlib
import io
import json
import os
import platform
import shutil
import socket
import subprocess
import sys
import tarfile
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from grpclib.exceptions import GRPCError, StreamTerminatedError

from tests.support.kubelet_sockets import RESOURCE, DevicePlugin
from tests.support.needs import missing, program
from tests.support.waiting import eventually

NODE = "gpu-node"
IMAGE = "localhost/busybox:1"
SPARE_IDS = 200_000
# Only root may map a range of ids, and Ubuntu gives another user no rights in a user namespace of their own.
AS_ROOT = () if os.geteuid() == 0 else ("sudo", "-n")
# The user that is root inside. It must be the caller, unless that is the machine's root.
OWNER = (os.geteuid(), os.getegid()) if AS_ROOT else (SPARE_IDS, SPARE_IDS)

# A container writes down its devices, and runs until it is told to stop or is deleted.
WORK = """
trap 'exit 143' TERM
echo "$NVIDIA_VISIBLE_DEVICES" >/notes/$POD.given
until [ -e /notes/$POD.stop ]; do sleep 0.2; done
"""
MOUNTS = """
hostname "$1"
ip link set lo up
for folder in /run /var/lib /var/log; do mount -t tmpfs tmpfs $folder; done
for name in device-plugins pod-resources; do
  mkdir -p /var/lib/kubelet/$name
  mount --bind "$2/$name" /var/lib/kubelet/$name
done
mount --make-rshared /
"""
LISTEN = """
import socket, sys
listener = socket.socket(type=int(sys.argv[3]))
listener.bind((sys.argv[1], int(sys.argv[2])))
socket.send_fds(socket.socket(fileno=0), [b"."], [listener.fileno()])
"""
CONTAINERD = """
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{image}"
disable_apparmor = true
disable_cgroup = true
restrict_oom_score_adj = true
cni.conf_dir = "{folder}/cni"
containerd.snapshotter = "{snapshotter}"
cni.bin_dir = "/usr/lib/cni"
"""
KUBELET = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    # The one gate that is not at its default. It lets the kubelet go on without the machine's sysctls.
    "featureGates": {"KubeletInUserNamespace": True},
    "containerRuntimeEndpoint": "unix:///run/containerd/containerd.sock",
    "authentication": {"webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
    "enableServer": False,
    "healthzPort": 0,
    "nodeStatusUpdateFrequency": "1s",
    "resolvConf": "",
    "makeIPTablesUtilChains": False,
    # It manages nothing of the machine, and takes no offence at a full disk or at swap.
    "cgroupsPerQOS": False,
    "enforceNodeAllocatable": [],
    "evictionHard": {"memory.available": "1Mi"},
    "failSwapOn": False,
    "imageGCHighThresholdPercent": 100,
    "localStorageCapacityIsolation": False,
}


class Kubelet:
    """The node `NODE` of a control plane. `socket` is its PodResources socket, and `plugin` offers its GPUs."""

    snapshotter = "native"
    network = {"type": "loopback"}
    settings = KUBELET

    def __init__(self, plane, gpus):
        self._plane, self._gpus = plane, gpus
        for name in ("containerd", "ctr", "runc", "ip", "nsenter", "unshare"):
            program(name)
        self._busybox, self._kubelet_program = program("busybox"), program("kubelet")
        if AS_ROOT and not (shutil.which("sudo") and subprocess.run([*AS_ROOT, "true"]).returncode == 0):
            missing("a kubelet's user namespace takes root, or sudo with no password")

    def __enter__(self):
        with ExitStack() as self._stack:
            # Not in TMPDIR: another user must reach it, and a socket's path must be short.
            self._folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="kubelet-", dir="/tmp")))
            self._stack.callback(self._print_logs)
            self._write_files()
            self._make_namespaces()
            self._connect()
            self._start("containerd", f"--config={self._folder}/containerd.toml")
            eventually(lambda: self.load(self._folder / "image.tar") or True, 120, 0.2, ignoring=(RuntimeError,))
            self.socket = self._folder / "pod-resources" / "kubelet.sock"
            self.plugin = DevicePlugin(self._folder / "device-plugins", self._gpus)
            self._stack.callback(self.plugin.close)
            self.start()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *failure):
        self._stack.__exit__(*failure)

    def _print_logs(self):
        """pytest shows them if the test fails."""
        for log in self._folder.glob("*.log"):
            print(f"--- {log.name} ---\n{log.read_text(errors='replace')[-12_000:]}", file=sys.stderr)

    def _write_files(self):
        folder, plane = self._folder, self._plane
        for name in ("cni", "device-plugins", "notes", "pod-resources"):
            (folder / name).mkdir()
        cluster = {"server": plane.url, "certificate-authority-data": base64.b64encode(plane.ca.read_bytes()).decode()}
        kubeconfig = {
            "clusters": [{"name": "c", "cluster": cluster}],
            "users": [{"name": "u", "user": {"token": plane.admin_token}}],
            "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
            "current-context": "x",
        }
        network = {"cniVersion": "0.4.0", "name": "none", "plugins": [self.network]}
        documents = {"kubeconfig": kubeconfig, "kubelet.json": self.settings, "cni/none.conflist": network}
        for name, content in documents.items():
            (folder / name).write_text(json.dumps(content))
        containerd = CONTAINERD.format(image=IMAGE, folder=folder, snapshotter=self.snapshotter)
        (folder / "containerd.toml").write_text(containerd)
        (folder / "image.tar").write_bytes(_image(Path(self._busybox).read_bytes()))
        shutil.copy(self._kubelet_program, folder / "kubelet")  # The checkout may be closed to that user.
        for path in (folder, *folder.rglob("*")):
            os.chown(path, *OWNER)

    def _make_namespaces(self):
        kinds = ("--user", "--net", "--mount", "--uts", "--ipc", "--pid", "--fork", "--kill-child", "--mount-proc")
        # A shell, since the first process must reap the orphans.
        command = [*AS_ROOT, "unshare", *kinds, "bash", "-c", "echo; read"]
        holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd="/")
        self._children = [holder]
        self._stack.callback(self._end_namespaces)
        if not holder.stdout.readline():
            missing("this machine allows no user namespace")
        descendants = psutil.Process(holder.pid).children(recursive=True)
        (self._init,) = (child.pid for child in descendants if child.name() == "bash")
        for name, owner in zip(("uid_map", "gid_map"), OWNER, strict=True):
            ranges = f"0 {owner} 1\n1 {SPARE_IDS + 1} 65535\n".encode()
            write = [*AS_ROOT, "tee", f"/proc/{self._init}/{name}"]
            subprocess.run(write, input=ranges, stdout=subprocess.DEVNULL, check=True)
        self.run("sh", "-ec", MOUNTS, "-", NODE, self._folder)

    def _end_namespaces(self):
        self._children[0].communicate()
        for child in self._children:
            child.wait()

    def _inside(self, *command):
        path = os.pathsep.join(sorted({str(Path(program(name)).parent) for name in ("containerd", "runc", "ip")}))
        enter = ("nsenter", f"--target={self._init}", "--user", "--net", "--mount", "--uts", "--ipc", "--pid")
        return [*AS_ROOT, *enter, "env", "-i", f"PATH={path}:/usr/sbin:/usr/bin:/sbin:/bin", *map(str, command)]

    def run(self, *command, stdin=subprocess.DEVNULL):
        """What a command prints, as root of the node."""
        done = subprocess.run(self._inside(*command), stdin=stdin, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{command[0]} exited with {done.returncode}: {done.stderr}")
        return done.stdout

    def load(self, image):
        command = ("ctr", "--namespace=k8s.io", "images", "import", f"--snapshotter={self.snapshotter}", "-")
        with image.open("rb") as file:
            self.run(*command, stdin=file)

    def _start(self, name, *arguments):
        with (self._folder / f"{Path(name).name}.log").open("ab") as log:
            command = self._inside(name, *arguments)
            self._children.append(subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log))
        return self._children[-1]

    def _socket_inside(self, host, port, kind=socket.SOCK_STREAM):
        """A socket stays in the network that it was made in, so one is made inside and served from here."""
        here, there = socket.socketpair()
        with here, there:
            command = [*AS_ROOT, "nsenter", f"--target={self._init}", "--net", sys.executable, "-B", "-c", LISTEN]
            subprocess.run([*command, host, str(port), str(kind.value)], stdin=there, check=True)
            return self._stack.enter_context(socket.socket(fileno=socket.recv_fds(here, 1, 1)[1][0]))

    def _relay_api_server(self, host, port):
        listener = self._socket_inside(host, port)
        listener.listen()
        self._stack.callback(listener.shutdown, socket.SHUT_RDWR)
        threading.Thread(target=_relay, args=(listener, urlsplit(self._plane.url).port), daemon=True).start()

    def _connect(self):
        self._relay_api_server("127.0.0.1", urlsplit(self._plane.url).port)

    def start(self):
        """Returns once this very kubelet is ready, offers every healthy GPU, and has run a container."""
        flags = (f"--config={self._folder}/kubelet.json", f"--kubeconfig={self._folder}/kubeconfig")
        self._kubelet = self._start(self._folder / "kubelet", *flags)

        def registered():
            if self._kubelet.poll() is not None:
                raise RuntimeError(f"the kubelet exited with {self._kubelet.returncode}")
            # A kubelet that starts deletes the plugins' sockets before it listens on its own.
            with socket.socket(socket.AF_UNIX) as probe:
                probe.connect(str(self._folder / "device-plugins" / "kubelet.sock"))
            self.plugin.register()
            return True

        eventually(registered, 120, interval=0.1, ignoring=(OSError, GRPCError, StreamTerminatedError))
        eventually(self._offers_its_gpus, 120, interval=0.1)
        # Until it has gone through its first list of pods, it takes those that ended to hold their devices still.
        probe = self.pod(f"probe-{len(self._children)}", gpus=0)
        probe = self._plane.create(probe | {"spec": probe["spec"] | {"nodeName": NODE}})
        eventually(lambda: self.given(probe) is not None, 120, interval=0.2)
        self._plane.delete(probe)

    def _offers_its_gpus(self):
        status = self._plane.get(f"/api/v1/nodes/{NODE}")["status"]
        ready = any((one["type"], one["status"]) == ("Ready", "True") for one in status["conditions"])
        return ready and status["allocatable"].get(RESOURCE) == str(len(self._gpus) - len(self.plugin.unhealthy))

    def kill(self):
        """Its containers run on. What it last said of the node is taken back, so that `start` waits for news."""
        for child in psutil.Process(self._kubelet.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if child.name() == "kubelet":
                    child.kill()
        self._kubelet.wait()
        node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": NODE}}
        self._plane.set_status(node, conditions=[{"type": "Ready", "status": "Unknown"}])

    def pod(self, name, gpus=1):
        """The manifest of a pod for the default scheduler. Its "host" network is the private one."""
        container = {
            "name": "main",
            "image": IMAGE,
            "imagePullPolicy": "Never",
            "command": ["/bin/sh", "-c", WORK],
            "env": [{"name": "POD", "valueFrom": {"fieldRef": {"fieldPath": "metadata.uid"}}}],
            "resources": {"limits": {RESOURCE: str(gpus)} if gpus else {}},
            "volumeMounts": [{"name": "notes", "mountPath": "/notes"}],
        }
        spec = {
            "containers": [container],
            "volumes": [{"name": "notes", "hostPath": {"path": str(self._folder / "notes")}}],
            "hostNetwork": True,
            "restartPolicy": "Never",
        }
        return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "default"}, "spec": spec}

    def given(self, pod):
        """The devices that the pod's container found in its environment. None until it runs."""
        note = self._folder / "notes" / f"{pod['metadata']['uid']}.given"
        text = note.read_text() if note.exists() else ""
        if not text and (status := self._plane.read(pod)["status"])["phase"] == "Failed":
            raise RuntimeError(f"{pod['metadata']['name']} did not start: {status.get('message') or status}")
        return sorted(text.strip().split(",")) if text.endswith("\n") else None

    def finish(self, pod):
        """Makes its container exit with 0."""
        (self._folder / "notes" / f"{pod['metadata']['uid']}.stop").touch()


def _image(busybox):
    """An archive as `docker save` writes it. Its one program serves as the sandbox too."""
    layer = _tar({"bin/busybox": busybox}, links={"bin/sh": "busybox", "bin/sleep": "busybox"})
    config = {
        "os": "linux",
        "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
        "config": {"Cmd": ["/bin/sleep", "1d"], "Env": ["PATH=/bin"]},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer).hexdigest()}"]},
    }
    manifest = [{"Config": "config.json", "RepoTags": [IMAGE], "Layers": ["layer.tar"]}]
    documents = {"config.json": config, "manifest.json": manifest}
    return _tar({"layer.tar": layer} | {name: json.dumps(one).encode() for name, one in documents.items()}, links={})


def _tar(files, links):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), 0o755
            tar.addfile(entry, io.BytesIO(content))
        for name, target in links.items():
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = tarfile.SYMTYPE, target
            tar.addfile(entry)
    return archive.getvalue()


def _relay(listener, port):
    def carry(source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def serve(near):
        with near, suppress(OSError), socket.create_connection(("127.0.0.1", port)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            replies = threading.Thread(target=carry, args=(far, near), daemon=True)
            replies.start()
            carry(near, far)
            replies.join()

    with suppress(OSError):
        while True:
            threading.Thread(target=serve, args=(listener.accept()[0],), daemon=True).start()
