"""The example scheduler, killed where it hurts."""

import subprocess
import sys
from contextlib import ExitStack

from ledger import Client
from tests.support.replicas import CHECKOUT
from tests.support.waiting import eventually

OURS = {"gpus": {}, "labels": {"scheduler": "example"}}


def test_a_second_scheduler_finishes_what_a_killed_one_began(server, cluster, tmp_path):
    def start(*options):
        script = [sys.executable, CHECKOUT / "examples" / "scheduler.py", tmp_path]
        process = stack.enter_context(subprocess.Popen([*script, "--url", server.url, "--cluster", cluster, *options]))
        stack.callback(process.kill)
        return process

    def jobs():
        return {job.id: (job.state, job.attempt) for job in client.allocations(labels=OURS["labels"])}

    with ExitStack() as stack, Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=[{"id": "g0"}, {"id": "g1"}])
        foreign = client.adopt("foreign", {}, node="n1").result
        client.ask("half-bound", OURS)
        first = start("--start-seconds", "600")
        eventually((tmp_path / "half-bound.volume").exists)
        start()
        # As if the first had also started this one, and died before it could say so.
        started = client.allocate("started", OURS).result
        client.prebind("started", 1)
        (tmp_path / "started.running").write_text(started.devices[0])
        client.ask("waiting", OURS)
        first.kill()

        eventually(lambda: jobs() == {"half-bound": ("bound", 2), "started": ("bound", 1), "waiting": ("pending", 0)})
        assert sorted(path.read_text() for path in tmp_path.glob("*.running")) == ["g0", "g1"]
        assert [event.data["step"] for event in client.events(type="allocation.undone")] == ["volume"]

        client.evict("started", 1, "preempted")
        eventually(lambda: jobs()["waiting"] == ("bound", 1))
        assert not (tmp_path / "started.running").exists()
        assert client.allocation("foreign") == foreign
