"""Pods come and go while a fifth of binds fail, and the extender and the ledger's leader are killed at random.

Whether a device is doubled is judged from the pods alone, as the API server has them, with no help from the ledger.
"""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field

from ledger import Client
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.go_between import GoBetween
from tests.sources.kubernetes.live.looking import uid
from tests.sources.kubernetes.live.programs import Program, diff
from tests.support.replicas import Replica, leader_of
from tests.support.tokens import WITH_TOKENS, as_admin, make_token
from tests.support.waiting import eventually

NODES, GPUS = 4, 8
ALIVE = 60
PATIENCE_SECONDS = 90
FATES = {"pass": 80, "refuse": 10, "drop": 5, "mute": 5}


@dataclass
class Outcome:
    pods_bound: int = 0
    binds: Counter = field(default_factory=Counter)
    kills: Counter = field(default_factory=Counter)
    doubled: set = field(default_factory=set)
    mismatched: list = field(default_factory=list)
    leaked: list = field(default_factory=list)
    conflicts: list = field(default_factory=list)
    differences: list = field(default_factory=list)
    crashes: int = 0

    @property
    def clean(self):
        faults = (self.doubled, self.mismatched, self.leaked, self.conflicts, self.differences, self.crashes)
        return not any(faults)


def run(plane, database_url, extender_port, pods, seed, kill_every):
    outcome, dice = Outcome(), random.Random(seed)

    def fate():
        chosen = dice.choices(list(FATES), list(FATES.values()))[0]
        outcome.binds[chosen] += 1
        return chosen

    with ExitStack() as stack:
        replicas = [as_admin(stack.enter_context(Replica(database_url, lease_seconds=2, **WITH_TOKENS))) for _ in "ab"]
        token = make_token(replicas[0], "kubernetes", "scheduler", cluster="default")["token"]
        url = ",".join(replica.url for replica in replicas)
        ledger = stack.enter_context(Client(url, token=token, retry_seconds=60))
        plane.create_all([make.node(f"n{n}", gpus=GPUS) for n in range(NODES)])
        kubeconfig = plane.kubeconfig("extender", stack.enter_context(GoBetween(plane, fate)).url)
        extender = Program(
            "extender", kubeconfig, url, "default", f"--port={extender_port}", "--settle-after=2", token=token
        )
        stack.callback(extender.close)
        extender.start().wait_ready()

        done = threading.Event()
        with ThreadPoolExecutor(1) as pool:
            killer = pool.submit(_kill, extender, replicas, random.Random(seed), kill_every, done, outcome)
            try:
                placed = _churn(plane, pods, random.Random(seed), outcome)
            finally:
                done.set()
            killer.result()

        outcome.differences = diff(plane, url, "default", token, recheck_after=5)
        plane.http.delete("/api/v1/namespaces/default/pods", params={"gracePeriodSeconds": 0})
        _audit(ledger, placed, outcome)
        outcome.differences += diff(plane, url, "default", token)
        outcome.crashes = extender.log.count("Traceback")
    return outcome


def _kill(extender, replicas, dice, every, done, outcome):
    victims = []
    while not done.wait(dice.uniform(0.5, 1.5) * every):
        victims = victims or dice.sample(["extender", "leader"], 2)
        name = victims.pop()
        victim = extender if name == "extender" else leader_of(replicas)
        victim.kill()
        outcome.kills[name] += 1
        victim.start().wait_ready()


def _churn(plane, total, dice, outcome):
    """Returns where each pod was bound. The last few are left running."""
    created, placed, ends, progressed = 0, {}, {}, time.monotonic()
    while len(placed) < total:
        # On a quick machine, more pods follow until every kind of fault has had its turn.
        if created == total and (len(outcome.kills) < 2 or len(outcome.binds) < len(FATES)):
            total += 1
        pods = plane.pods()
        running = [pod for pod in pods if "nodeName" in pod["spec"]]
        outcome.doubled |= _doubled(running)
        for pod in running:
            if uid(pod) not in placed:
                placed[uid(pod)] = pod["metadata"]["annotations"]["gpuledger.io/devices"]
                ends[uid(pod)], progressed = time.monotonic() + dice.uniform(0.5, 3), time.monotonic()
            elif time.monotonic() > ends[uid(pod)]:
                plane.delete(pod)
        for _ in range(min(ALIVE - len(pods), total - created, 10)):
            count = {"gpuledger.io/gpu-count": dice.choice([1, 1, 1, 2])}
            plane.create(make.guarded(f"p{created}", milli=dice.choice([250, 500, 1000, 1000]), limits=count))
            created += 1
        if time.monotonic() - progressed > PATIENCE_SECONDS:
            raise AssertionError(f"no pod was bound for {PATIENCE_SECONDS} s; {len(placed)} of {total} were")
        time.sleep(0.25)
    outcome.pods_bound = len(placed)
    return placed


def _doubled(running):
    used = Counter()
    for pod in running:
        milli = pod["spec"]["containers"][0]["resources"]["limits"]["gpuledger.io/gpu-milli"]
        for device in pod["metadata"]["annotations"]["gpuledger.io/devices"].split(","):
            used[device] += 1000 if milli == "1k" else int(milli)
    return {device for device, milli in used.items() if milli > 1000}


def _audit(ledger, placed, outcome):
    try:
        eventually(lambda: not ledger.state().allocations, timeout=30, interval=0.25)
    except AssertionError:
        outcome.leaked = [one.id for one in ledger.state().allocations]
    outcome.leaked += [one.id for one in ledger.devices() if one.used.milli or one.holders]
    outcome.leaked += [one.path for one in ledger.queues() if one.used or one.pending]
    outcome.conflicts = [one.allocation for one in ledger.conflicts()]
    last = {one.id: set(one.devices) for one in ledger.allocations(state="released")}
    outcome.mismatched = [id for id, devices in placed.items() if last.get(id) != set(devices.split(","))]
