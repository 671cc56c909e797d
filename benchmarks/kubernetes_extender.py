"""Pods bound a second by kube-scheduler with the extender, against one that passes every node and only binds."""

import argparse
import asyncio
import json
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import msgspec
import psutil
import uvloop
from aiohttp import web

from gpuledger.postgres import embedded
from gpuledger.sources.kubernetes.apiserver import ApiServer
from ledger import Client
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.control_plane import ControlPlane, Process
from tests.sources.kubernetes.live.programs import Program
from tests.support.replicas import Replica, free_port
from tests.support.waiting import eventually

TARGET = 0.5
SPAWN = (sys.executable, "-m", "benchmarks.kubernetes_extender")


async def do_nothing(kubeconfig: Path, port: int) -> None:
    """The baseline, on the same libraries as the real one."""

    async def pass_all(request: web.Request) -> web.Response:
        return web.json_response({"NodeNames": msgspec.json.decode(await request.read())["NodeNames"]})

    async def no_scores(request: web.Request) -> web.Response:
        await request.read()
        return web.json_response([])

    async def bind(request: web.Request) -> web.Response:
        asked = msgspec.json.decode(await request.read())
        binding = {"metadata": {"name": asked["PodName"], "uid": asked["PodUID"]}, "target": {"name": asked["Node"]}}
        await api.post(f"/api/v1/namespaces/{asked['PodNamespace']}/pods/{asked['PodName']}/binding", binding)
        return web.json_response({})

    app = web.Application()
    app.add_routes([web.post("/filter", pass_all), web.post("/prioritize", no_scores), web.post("/bind", bind)])
    async with ApiServer(kubeconfig) as api:
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
        print("ready", flush=True)
        await asyncio.Event().wait()


def cpu_seconds(process: Process | Replica) -> float:
    return sum(psutil.Process(process.process.pid).cpu_times()[:2])


def schedule(plane: ControlPlane, port: int, pods: int) -> float:
    """All pods exist before the scheduler starts. The clock runs from the first that is bound to the last."""
    version = plane.get("/api/v1/namespaces/default/pods", limit=1)["metadata"]["resourceVersion"]
    scheduler = plane.start_scheduler(port, leaderElection={"leaderElect": False})
    query = {"watch": 1, "resourceVersion": version, "fieldSelector": "spec.nodeName!="}
    times = []
    with plane.http.stream("GET", "/api/v1/namespaces/default/pods", params=query) as stream:
        for line in stream.iter_lines():
            if json.loads(line)["type"] == "ADDED":
                times.append(time.monotonic())
            if len(times) == pods:
                break
    scheduler.kill()
    return (pods - 1) / (times[-1] - times[0])


def one_round(plane: ControlPlane, replica: Replica, real: bool, nodes: int, pods: int) -> float:
    plane.clear()
    plane.create_all([make.node(f"n{n}", gpus=8) for n in range(nodes)])
    plane.create_all([make.guarded(f"p{n}", gpus=1, limits={"cpu": 1}) for n in range(pods)])
    port, kubeconfig, cluster = free_port(), plane.kubeconfig("extender"), replica.new_cluster()
    with ExitStack() as stack:
        ledger = stack.enter_context(Client(replica.url, cluster=cluster))
        ledger.declare_queue("root.default", max={"gpu_milli": 1000 * pods})
        if real:
            extender = Program("extender", kubeconfig, replica.url, cluster, f"--port={port}")
        else:
            extender = Process(*SPAWN, "--do-nothing", kubeconfig, port)
        stack.callback(extender.close)
        extender.start().wait_until(extender.is_ready if real else lambda: "ready" in extender.log)
        parts = {"extender": extender, "ledger": replica, "kube-apiserver": plane.apiserver}
        before = {name: cpu_seconds(part) for name, part in parts.items()}
        rate = schedule(plane, port, pods)
        if real:
            eventually(lambda: ledger.queue("root").totals.bound == pods)
        used = ", ".join(
            f"{name} {1000 * (cpu_seconds(part) - before[name]) / pods:.1f}" for name, part in parts.items()
        )
    print(f"{'gpuledger' if real else 'nothing':9} {rate:6.0f} pods/s   CPU ms a pod: {used}", flush=True)
    return rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=200)
    parser.add_argument("--pods", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--do-nothing", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.do_nothing:
        uvloop.run(do_nothing(Path(options.do_nothing[0]), int(options.do_nothing[1])))
    if not 2 <= options.pods <= 8 * options.nodes:
        parser.error("--pods must be from 2 to eight a node")

    with tempfile.TemporaryDirectory() as folder, ControlPlane() as plane:
        Path(folder).chmod(0o755)
        with embedded(Path(folder)) as database_url, Replica(database_url) as replica:
            rounds = [
                [one_round(plane, replica, real, options.nodes, options.pods) for real in (False, True)]
                for _ in range(options.rounds)
            ]
    ratio = statistics.median(real / nothing for nothing, real in rounds)
    print(f"{options.pods} pods on {options.nodes} nodes: median ratio {ratio:.2f} (target {TARGET} or more)")
    sys.exit(ratio < TARGET)


if __name__ == "__main__":
    main()
