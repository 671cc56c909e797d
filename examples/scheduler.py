"""A small fair-share scheduler on gpu-ledger that preempts, places gangs, and survives its own failover.

    python examples/scheduler.py /tmp/machines --url http://127.0.0.1:8470

Start it twice: the second takes over when the first dies or freezes. Work comes from the ledger (`gpuledger ask job-1
--gpus 2 -l scheduler=example`), and allocations without that label are left alone. A gang whose asks are labelled
`same=rack` gets nodes of one rack. A folder stands for the machines (see runtime.py): a workload runs while
`<id>.running` exists.
"""

import argparse
import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from runtime import Runtime

from ledger import AllocationView, BindFailed, Client, EvictionPlan, Grant, LedgerError, Member, NoCapacity, StaleTerm

NAME = "example"
AVOID_SECONDS = RESERVE_SECONDS = 60


class Leader:
    """One term. All that it knows is in the ledger, except where binds have lately failed."""

    def __init__(self, client: Client, runtime: Runtime, after: int) -> None:
        self.runtime = runtime
        self.undos = {"volume": lambda job: runtime.detach_volume(job.id, job.attempt)}
        self.client = client.take_over(NAME, fence=self.fence, undos=self.undos, after=after)
        self.jobs: dict[str, AllocationView] = {}
        self.avoid_until: dict[tuple[str, str], float] = {}

    def fence(self, job: AllocationView) -> bool:
        """Only this justifies `verified`. A look at what runs would not: a frozen leader's bind may land later."""
        return self.runtime.fence(job.id, job.attempt)

    def lead(self, has_lease: Callable[[], bool]) -> None:
        state = self.client.state()
        seq, changed = state.seq, state.allocations
        print(f"leading from event {seq}, with {len(changed)} live allocations", flush=True)
        while has_lease():
            self.jobs |= {job.id: job for job in changed if job.labels.get("scheduler") == NAME}
            self.jobs = {id: job for id, job in self.jobs.items() if job.state != "released" or job.undo}
            for job in self.jobs.values():
                self.trying(self.tidy, job)
            for job, gang in self.turns():  # What does not fit lets those behind it pass.
                self.trying(partial(self.place, gang=gang), job)
            events = self.client.poll(seq, wait=1).items
            ids = {event.data["id"] for event in events if event.type.startswith("allocation.")}
            seq, changed = events[-1].seq if events else seq, [self.client.allocation(id) for id in ids]

    def turns(self) -> Iterator[tuple[AllocationView, str | None]]:
        """Our asks in the line's order, each with its gang. A gang has one turn, at its first member."""
        gangs = set()
        for job in [self.jobs[entry.id] for entry in self.client.line() if entry.id in self.jobs]:
            if job.application in gangs:
                continue
            if job.application and self.client.application(job.application).min_members > 1:
                gangs.add(job.application)
            yield job, job.application if job.application in gangs else None

    def trying(self, action: Callable[[AllocationView], None], job: AllocationView) -> None:
        """One job's trouble holds up no other, and the next round tries again."""
        try:
            action(job)
        except StaleTerm:
            raise
        except (LedgerError, OSError) as error:
            print(f"{job.id}: {error}", flush=True)

    def tidy(self, job: AllocationView) -> None:
        """Bring the ledger and the runtime to agree on one allocation."""
        id, attempt = job.id, job.attempt
        if job.undo:
            self.client.settle(job, self.undos)
        elif job.state in ("allocated", "binding"):  # We never learned the outcome of its bind.
            if self.fence(job):
                self.client.bind(id, attempt)
            else:
                self.client.rollback(id, attempt, verified=True)
        elif job.state == "releasing" or (job.state == "bound" and self.runtime.has_completed(id, attempt)):
            completed = self.runtime.stop(id, attempt) == "completed" or job.state == "bound"
            self.runtime.detach_volume(id, attempt)
            again = not completed and (job.by is not None or job.reason == "gang_failed")
            self.client.release(id, attempt, reason="completed" if completed else None, requeue=again, verified=True)

    def place(self, job: AllocationView, gang: str | None) -> None:
        """Start an ask or its gang, or else make room for it."""
        found = self.client.explain_gang(gang) if gang else self.client.explain(job.id)
        self.avoid_until = {key: until for key, until in self.avoid_until.items() if time.monotonic() < until}
        avoid = [node for asker, node in self.avoid_until if asker == (gang or job.id)]
        with suppress(NoCapacity):  # `explain` knows nothing of `avoid_nodes` and `same`.
            if found.fits and gang:
                members = [Member(id, avoid_nodes=tuple(avoid)) for id in found.waiting]
                with self.client.gang_binding(gang, members, same=job.labels.get("same"), undos=self.undos) as grants:
                    self.start(gang, grants)
                return
            if found.fits:
                with self.client.binding(job.id, avoid_nodes=avoid, undos=self.undos) as grant:
                    self.start(job.id, [grant])
                return
        if gang and job.attempt and 0 < (whole := self.client.application(gang)).held < whole.min_members:
            # A change of leader left it half started, and the rest of its room is gone.
            for member in self.client.allocations(application=gang, state="bound"):
                self.client.evict(member.id, member.attempt, "gang_failed")
        elif found.plan and self.is_worth_it(found.plan, job, avoid):
            preempt = self.client.preempt_gang if gang else self.client.preempt
            preempt(gang or job.id, found.plan, reserve_seconds=RESERVE_SECONDS)

    def is_worth_it(self, plan: EvictionPlan, job: AllocationView, avoid: list[str]) -> bool:
        """Only a guarantee justifies an eviction, or two borrowers would evict each other for ever."""
        if not (plan.evict and plan.within_guarantee and all(one.allocation in self.jobs for one in plan.evict)):
            return False
        nodes = {place.node for place in plan.placements}
        if job.application and (same := job.labels.get("same")):
            held = {str(member.node) for member in self.client.allocations(application=job.application, state="bound")}
            racks = {self.client.node(node).labels.get(same) for node in nodes | held}
            if len(racks) > 1 or None in racks:
                return False
        return nodes.isdisjoint(avoid)

    def start(self, asker: str, grants: list[Grant]) -> None:
        for grant in grants:
            attach = partial(self.runtime.attach_volume, grant.id, grant.attempt)
            grant.step("volume", attach, undo=partial(self.runtime.detach_volume, grant.id, grant.attempt))
        for grant in grants:
            grant.bind_with(partial(self.bind, asker, grant))
            print(f"{grant.id}: started on {grant.node}, attempt {grant.attempt}", flush=True)

    def bind(self, asker: str, grant: Grant) -> None:
        outcome = self.runtime.start(grant.id, grant.attempt, grant.node, grant.devices)
        if outcome == "node_broken":
            self.avoid_until[asker, grant.node] = time.monotonic() + AVOID_SECONDS
        if outcome in ("node_broken", "refused"):
            raise BindFailed(f"attempt {grant.attempt} did not start on {grant.node}: {outcome}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--url", default="http://127.0.0.1:8470", help="a replica, or several with commas")
    parser.add_argument("--cluster", default="default")
    parser.add_argument("--start-seconds", type=float, default=0, help="how long a workload takes to start")
    parser.add_argument("--lease-seconds", type=float, default=3, help="how long a silent leader keeps the lead")
    options = parser.parse_args()
    runtime = Runtime(options.folder, options.start_seconds)
    # The election is a lease, which a frozen leader loses. It may wake believing that it leads: terms see to that.
    has_lease = partial(runtime.lease, secrets.token_hex(8), options.lease_seconds)

    def renew() -> None:
        while True:
            has_lease()
            time.sleep(options.lease_seconds / 4)

    threading.Thread(target=renew, daemon=True).start()
    with Client(options.url, cluster=options.cluster, token=os.environ.get("GPULEDGER_TOKEN")) as client:
        while True:
            while not has_lease():
                time.sleep(min(options.lease_seconds / 4, 1))
            # Read before the last look at the lease, so that a process that freezes here cannot depose its successor.
            after = next((known.term for known in client.schedulers() if known.name == NAME), 0)
            try:
                if has_lease():
                    Leader(client, runtime, after).lead(has_lease)
            except StaleTerm as refusal:
                print(f"stepping down: {refusal}", flush=True)


if __name__ == "__main__":
    main()
