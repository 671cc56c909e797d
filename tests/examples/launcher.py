"""Runs the example scheduler so that it stops where a test says, and perhaps without a safeguard.

    python tests/examples/launcher.py TRAPS WITHOUT FOLDER [OPTIONS]

A file in the folder TRAPS, named after one of `POINTS`, stops the first process that comes to that point. WITHOUT
names, with commas, what is taken away: `terms`, `refusal`, both or neither. The example has no switch for any of this.
"""

import json
import os
import runpy
import signal
import sys
from contextlib import suppress
from pathlib import Path

from ledger import Client, Refusal

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
POINTS = ("before_step", "before_start", "after_start")


def set_traps(runtime, traps):
    attach_volume, start = runtime.attach_volume, runtime.start

    def trap(point, id, attempt):
        with suppress(FileNotFoundError):
            (traps / point).unlink()
            (traps / str(os.getpid())).write_text(json.dumps([id, attempt]))
            signal.raise_signal(signal.SIGSTOP)

    def trapped_attach(self, id, attempt):
        trap("before_step", id, attempt)
        return attach_volume(self, id, attempt)

    def trapped_start(self, id, attempt, *place):
        trap("before_start", id, attempt)
        if (outcome := start(self, id, attempt, *place)) == "running":
            trap("after_start", id, attempt)
        return outcome

    runtime.attach_volume, runtime.start = trapped_attach, trapped_start


def mark_rounds(traps):
    """The example polls once it has placed all that it can."""
    poll = Client.poll

    def marked(client, *arguments, **options):
        (traps / "round_over").touch()
        return poll(client, *arguments, **options)

    Client.poll = marked


def take_over_with_no_term(client, scheduler, *, fence, undos, after):
    for job in (*client.allocations(state="allocated"), *client.allocations(state="binding")):
        with suppress(Refusal):
            if fence(job):
                client.bind(job.id, job.attempt)
            else:
                client.settle(client.rollback(job.id, job.attempt).result, undos)
    return client


def only_look(runtime, id, attempt):
    """Whether it has started, with nothing to keep it from starting later."""
    return any(
        (line["what"], line.get("id"), line.get("attempt")) == ("running", id, attempt)
        for line in read_record(runtime.folder)
    )


def read_record(folder):
    with suppress(FileNotFoundError):
        return [json.loads(line) for line in (folder / "record.jsonl").read_text().split("\n")[:-1]]
    return []


if __name__ == "__main__":
    traps, without = Path(sys.argv.pop(1)), sys.argv.pop(1).split(",")
    sys.path[0] = str(EXAMPLES)
    from runtime import Runtime

    set_traps(Runtime, traps)
    mark_rounds(traps)
    if "terms" in without:
        Client.take_over = take_over_with_no_term
    if "refusal" in without:
        Runtime.fence = only_look
    runpy.run_path(str(EXAMPLES / "scheduler.py"), run_name="__main__")
