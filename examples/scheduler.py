"""A small first-come scheduler on gpu-ledger that survives its own failover.

    python examples/scheduler.py /tmp/machines --url http://127.0.0.1:8470

Start it twice: the second takes over when the first dies. It keeps nothing of its own. Work comes from the ledger
(`gpuledger ask job-1 --gpus 2 -l scheduler=example`), and a folder stands for the machines: a workload runs while
`<id>.running` exists. Allocations without that label are someone else's, and are left alone.
"""

import argparse
import fcntl
import os
import time
from contextlib import suppress
from pathlib import Path

from ledger import AllocationView, Client, LedgerError, NoCapacity, QuotaExceeded


class Machines:
    """What a real scheduler asks of Kubernetes or Slurm."""

    def __init__(self, folder: Path, start_seconds: float) -> None:
        self.folder, self.start_seconds = folder, start_seconds

    def attach_volume(self, id: str) -> None:
        (self.folder / f"{id}.volume").touch()

    def detach_volume(self, id: str) -> None:
        (self.folder / f"{id}.volume").unlink(missing_ok=True)

    def start(self, id: str, devices: tuple[str, ...]) -> None:
        time.sleep(self.start_seconds)
        (self.folder / f"{id}.running").write_text(",".join(devices))

    def runs(self, id: str) -> bool:
        return (self.folder / f"{id}.running").exists()

    def stop(self, id: str) -> None:
        (self.folder / f"{id}.running").unlink(missing_ok=True)
        self.detach_volume(id)


def tidy(client: Client, machines: Machines, job: AllocationView) -> None:
    """Take one allocation a step on, from wherever this scheduler or a dead one left it."""
    if job.undo:
        client.settle(job, {"volume": lambda _: machines.detach_volume(job.id)})
    elif job.state in ("allocated", "binding"):
        # Only the machines know whether that bind happened. Our lock says that none is still in flight.
        if machines.runs(job.id):
            client.bind(job.id, job.attempt)
        else:
            client.rollback(job.id, job.attempt, reason="scheduler_died")
    else:
        machines.stop(job.id)
        client.release(job.id, job.attempt, reason=job.reason if job.state == "releasing" else "completed")


def start(client: Client, machines: Machines, job: AllocationView) -> None:
    with suppress(NoCapacity, QuotaExceeded), client.binding(job.id) as grant:
        grant.step("volume", lambda: machines.attach_volume(job.id), undo=lambda: machines.detach_volume(job.id))
        grant.bind_with(lambda: machines.start(job.id, grant.devices))
        print(f"{job.id}: started on {grant.node}, attempt {grant.attempt}", flush=True)


def lead(client: Client, machines: Machines) -> None:
    state = client.state()
    seq, jobs = state.seq, {job.id: job for job in state.allocations}
    print(f"leading from event {seq}, with {len(jobs)} live allocations", flush=True)
    while True:
        own = [job for job in jobs.values() if job.labels.get("scheduler") == "example"]
        idle = [job for job in own if job.state != "bound" or not machines.runs(job.id)]
        untidy = [job for job in idle if job.state != "pending" or job.undo]
        # Nothing new starts until all is tidy, or a job that was rolled back would lose its place to a younger one.
        for job in sorted(untidy or idle, key=lambda job: job.asked_at):
            try:
                (tidy if untidy else start)(client, machines, job)
            except (LedgerError, OSError) as error:
                print(f"{job.id}: {error}", flush=True)
        events = client.poll(seq, wait=1).items
        for id in {event.data["id"] for event in events if event.type.startswith("allocation.")}:
            jobs[id] = job = client.allocation(id)
            if job.state == "released" and not job.undo:
                del jobs[id]
        seq = events[-1].seq if events else seq


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--url", default="http://127.0.0.1:8470", help="a replica, or several with commas")
    parser.add_argument("--cluster", default="default")
    parser.add_argument("--start-seconds", type=float, default=0, help="how long a workload takes to start")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    client = Client(options.url, cluster=options.cluster, token=os.environ.get("GPULEDGER_TOKEN"))
    with client, (options.folder / "scheduler.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # This scheduler's own leader election.
        lead(client, Machines(options.folder, options.start_seconds))


if __name__ == "__main__":
    main()
