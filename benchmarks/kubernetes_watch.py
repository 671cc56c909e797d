"""Time and memory for a new watcher to record a large cluster, from its start until the ledger holds every pod."""

import argparse
import asyncio
import ssl
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import aiohttp
import psutil
import uvloop

from gpuledger.postgres import embedded
from ledger import Client
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.control_plane import ControlPlane, path_of
from tests.sources.kubernetes.live.programs import Program
from tests.support.replicas import Replica

TARGET_SECONDS, TARGET_MB = 120, 1000
FEATURES = {"nvidia.com/gpu.product": "NVIDIA-H100-80GB-HBM3", "nvidia.com/gpu.memory": "81559"}


def objects(nodes: int, pods: int) -> Iterator[dict]:
    for n in range(nodes):
        yield make.node(f"n{n}", gpus=8, labels=FEATURES | {"kubernetes.io/hostname": f"n{n}"})
    for n in range(pods):
        labels = {"app": f"job-{n // 8}", "gpuledger.io/queue": f"team-{n % 50}"}
        yield make.pod(f"p{n}", gpus=1, node=f"n{n % nodes}", labels=labels, limits={"cpu": 4, "memory": "32Gi"})


async def fill(plane: ControlPlane, manifests: Iterator[dict]) -> None:
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=plane.ca))
    headers = {"Authorization": plane.http.headers["Authorization"]}
    async with aiohttp.ClientSession(plane.url, connector=connector, headers=headers, raise_for_status=True) as session:

        async def create() -> None:
            for manifest in manifests:
                async with session.post(path_of(manifest), json=manifest) as response:
                    await response.read()

        await asyncio.gather(*(create() for _ in range(48)))


def measure(plane: ControlPlane, replica: Replica, what: str, nodes: int, pods: int) -> bool:
    watcher = Program("watch", plane.kubeconfig("record"), replica.url, "default")
    server = psutil.Process(replica.process.pid)
    began, server_cpu = time.monotonic(), sum(server.cpu_times()[:2])
    try:
        watcher.start().wait_ready(timeout=900)
        seconds, cpu = time.monotonic() - began, sum(psutil.Process(watcher.process.pid).cpu_times()[:2])
        megabytes = peak_megabytes(watcher.process.pid)
    finally:
        watcher.close()
    server_cpu = sum(server.cpu_times()[:2]) - server_cpu
    with Client(replica.url) as ledger:
        held, declared = ledger.queue("root").used.get("gpu_milli", 0) // 1000, sum(1 for _ in ledger.nodes())
        conflicts = sum(1 for _ in ledger.conflicts())
    print(f"{what}: {seconds:.1f} s, {megabytes:.0f} MB at peak; CPU s: watcher {cpu:.1f}, ledger {server_cpu:.1f}")
    print(f"  the ledger has {declared} nodes, {held} pods and {conflicts} conflicts", flush=True)
    return (declared, held, conflicts) == (nodes, pods, 0) and seconds < TARGET_SECONDS and megabytes < TARGET_MB


def peak_megabytes(pid: int) -> float:
    line = next(line for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith("VmHWM"))
    return int(line.split()[1]) * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=5000, help="each has 8 GPUs and 8 pods")
    nodes = parser.parse_args().nodes
    pods = 8 * nodes

    with tempfile.TemporaryDirectory() as folder, ControlPlane() as plane:
        Path(folder).chmod(0o755)
        began = time.monotonic()
        uvloop.run(fill(plane, objects(nodes, pods)))
        print(f"created {nodes} nodes and {pods} pods in {time.monotonic() - began:.0f} s", flush=True)
        with embedded(Path(folder)) as database_url, Replica(database_url) as replica:
            met = [measure(plane, replica, what, nodes, pods) for what in ("into an empty ledger", "after a restart")]
    print(f"target: under {TARGET_SECONDS} s and {TARGET_MB} MB at 5000 nodes")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
