"""The node agent's memory on a full node whose pods keep changing, and what it sends once they stop."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.kubernetes_watch import peak_megabytes
from gpuledger.postgres import embedded
from ledger import Client
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.control_plane import ControlPlane
from tests.sources.kubernetes.live.programs import Program
from tests.support.kubelet_sockets import PodResources
from tests.support.replicas import Replica
from tests.support.waiting import eventually

TARGET_MB = 80
CARDS, REPLICAS, PODS = 8, 16, 110
IDS = [f"GPU-{card:08}-0000-4000-8000-000000000000::{number}" for number in range(REPLICAS) for card in range(CARDS)]


def replace_pods(plane: ControlPlane, kubelet: PodResources, ledger: Client, turn: int) -> None:
    kubelet.pods = {}
    plane.http.delete("/api/v1/namespaces/default/pods", params={"gracePeriodSeconds": 0})
    names = [f"p{turn}-{number}" for number in range(PODS)]
    pods = plane.create_all(make.pod(name, gpus=1, node="n1") for name in names)
    kubelet.pods = {name: [id] for name, id in zip(names, IDS, strict=False)}
    wanted = {pod["metadata"]["uid"]: (id.partition("::")[0],) for pod, id in zip(pods, IDS, strict=False)}
    eventually(lambda: {one.id: one.devices for one in ledger.allocations(state="held")} == wanted, 300, 0.5)


def measure(plane: ControlPlane, replica: Replica, turns: int, quiet_seconds: float) -> bool:
    plane.create(make.node("n1", gpus=len(IDS), labels={"nvidia.com/gpu.replicas": str(REPLICAS)}))
    kubelet = PodResources(plane.folder / "kubelet.sock", IDS).listen()
    options = ("--node=n1", f"--socket={kubelet.path}")
    agent = Program("agent", plane.kubeconfig("record-agent"), replica.url, "default", *options)
    try:
        process = psutil.Process(agent.start().wait_ready().process.pid)
        with Client(replica.url) as ledger:
            for turn in range(turns):
                replace_pods(plane, kubelet, ledger, turn)
                print(f"{(turn + 1) * PODS} pods: {peak_megabytes(process.pid):.1f} MB at peak", flush=True)
        sent, cpu = agent.count("commands_total"), sum(process.cpu_times()[:2])
        time.sleep(quiet_seconds)
        sent, cpu = agent.count("commands_total") - sent, sum(process.cpu_times()[:2]) - cpu
        print(f"then in {quiet_seconds:g} s: {sent:.0f} commands, and {cpu / quiet_seconds:.1%} of a core")
        return peak_megabytes(process.pid) < TARGET_MB and not sent
    finally:
        agent.close()
        kubelet.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=30, help=f"how often all {PODS} pods are replaced")
    parser.add_argument("--quiet-seconds", type=float, default=60)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, ControlPlane() as plane:
        Path(folder).chmod(0o755)
        with embedded(Path(folder)) as database_url, Replica(database_url) as replica:
            met = measure(plane, replica, options.turns, options.quiet_seconds)
    print(f"target: under {TARGET_MB} MB, and no command while nothing changes")
    sys.exit(not met)


if __name__ == "__main__":
    main()
