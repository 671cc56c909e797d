"""Two copies of the example scheduler, frozen and killed in the middle of binds. The runtime's record is the judge."""

import random
import signal
from collections import Counter
from itertools import cycle, product

import pytest

from tests.examples.copies import declare_nodes, ours
from tests.examples.launcher import POINTS
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

FAULTS = 200
LEASE_SECONDS = 0.15
LIVE_JOBS = 10


class Verdict:
    """What the runtime's record shows. It asks the ledger nothing."""

    def __init__(self, record):
        self.running, self.completed = {}, Counter()
        self.shared_gpus, self.ran_twice = [], []
        self.started_without_lease, leader = 0, None
        for line in record:
            if line["what"] == "lease":
                leader = line["caller"]
            elif line["what"] == "running":
                self.started_without_lease += line["caller"] != leader
                for other in self.running.values():
                    if set(other["devices"]) & set(line["devices"]):
                        self.shared_gpus.append((other, line))
                    if other["id"] == line["id"]:
                        self.ran_twice.append((other, line))
                self.running[line["id"], line["attempt"]] = line
            elif line["what"] in ("stopped", "completed"):
                del self.running[line["id"], line["attempt"]]
                self.completed[line["id"]] += line["what"] == "completed"


class Campaign:
    """More work than eight GPUs hold: single jobs and gangs, of a queue with a guarantee and of one that borrows."""

    def __init__(self, client, copies, without=()):
        self.client, self.copies, self.without = client, copies, without
        self.random, self.asked = random.Random(0), []
        self.faults, self.missed = Counter(), 0
        declare_nodes(client, 2, n1="r1", n2="r1", n3="r2", n4="r2")
        self.broken = copies.folder / "n4.broken"
        self.broken.touch()
        client.declare_queue("root.owner", guaranteed={"gpu_milli": 6000})
        client.declare_queue("root.borrower")
        for _ in range(2):
            copies.start(LEASE_SECONDS, without)

    def verdict(self):
        return Verdict(self.copies.record())

    def run(self, until=lambda verdict: False):
        for fault, point in cycle(product(("freeze", "kill"), POINTS)):
            if self.faults.total() >= FAULTS or until(self.verdict()):
                return
            if self.faults.total() >= FAULTS / 4:
                self.broken.unlink(missing_ok=True)  # While a node stands empty, nothing is preempted.
            self.inflict(fault, point)

    def inflict(self, fault, point):
        self.copies.set_trap(point)
        victim, id, attempt = self.working_until(self.copies.trapped)
        # The victim stands still, so what is true now was true when it stopped, and is when it is killed.
        job, starts = self.client.allocation(id), self.copies.record("running")
        started = any((line["id"], line["attempt"]) == (id, attempt) for line in starts)
        if (job.state, job.attempt, started) == ("binding", attempt, point == "after_start"):
            self.faults[fault, point] += 1
        else:
            self.missed += 1
        if fault == "kill":
            self.copies.kill(victim)
            self.copies.start(LEASE_SECONDS, self.without)
        else:
            self.working_until(lambda: len(self.copies.record("running")) > len(starts))
            victim.send_signal(signal.SIGCONT)

    def working_until(self, probe):
        return eventually(lambda: probe() or self.work(), interval=0.02)

    def work(self):
        """A job completes only when the scheduler can place no more, so the GPUs are busy on a machine of any speed."""
        if self.copies.has_ended_a_round():
            while self.live() >= LIVE_JOBS and (running := list(self.verdict().running)):
                self.copies.runtime.complete(self.random.choice(running)[0])
            while self.live() < LIVE_JOBS:
                self.ask()

    def live(self):
        return len(self.asked) - len(self.copies.record("completed"))

    def ask(self):
        name, queue = f"job-{len(self.asked)}", "root.owner" if self.random.random() < 0.3 else "root.borrower"
        if self.random.random() < 0.2:
            self.client.declare_application(name, queue=queue, min_members=2)
            asks = {f"{name}-{member}": ours(self.random.choice((1, 2)), "rack", application=name) for member in "ab"}
        else:
            asks = {name: ours(2 if queue == "root.owner" else 1, queue=queue)}
        self.client.batch([{"type": "ask", "id": id, "ask": ask} for id, ask in asks.items()], atomic=True)
        self.asked += asks

    def drain(self):
        def all_work_ends():
            for id, _ in self.verdict().running:
                self.copies.runtime.complete(id)
            return not self.client.state().allocations

        eventually(all_work_ends, timeout=120)


def test_schedulers_that_are_frozen_and_killed_mid_bind_never_run_two_workloads_on_one_gpu(client, copies):
    campaign = Campaign(client, copies)
    campaign.run(until=lambda verdict: verdict.shared_gpus)
    assert campaign.verdict().shared_gpus == []
    campaign.drain()

    verdict, events = campaign.verdict(), Counter(event.type for event in client.events())
    print(campaign.faults, f"{campaign.missed} not counted", Counter(line["what"] for line in copies.record()), events)
    print(f"{verdict.started_without_lease} started without the lease")
    assert (verdict.shared_gpus, verdict.ran_twice) == ([], [])
    assert verdict.completed == Counter(campaign.asked)
    assert [*copies.folder.glob("*.running"), *copies.folder.glob("*.volume")] == []
    assert {job.id: job.reason for job in client.allocations(state="released")} == dict.fromkeys(
        campaign.asked, "completed"
    )
    assert list(client.conflicts()) == []
    assert campaign.faults.total() == FAULTS
    assert len(campaign.faults) == 2 * len(POINTS) and min(campaign.faults.values()) >= 20
    assert events["allocation.verified"] and events["allocation.reserved"]


def test_without_terms_a_frozen_schedulers_bind_lands_on_a_gpu_that_is_in_use(client, copies):
    campaign = Campaign(client, copies, without=("terms", "refusal"))
    campaign.run(until=lambda verdict: verdict.shared_gpus)

    print(campaign.faults)
    assert campaign.verdict().shared_gpus


def test_terms_do_not_save_a_scheduler_that_says_verified_after_a_mere_look(client, copies):
    campaign = Campaign(client, copies, without=("refusal",))
    campaign.run(until=lambda verdict: verdict.shared_gpus)

    print(campaign.faults)
    assert campaign.verdict().shared_gpus
