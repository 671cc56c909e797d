"""A folder that stands for what a real scheduler asks of Kubernetes or Slurm. It decides nothing.

    ID.running     a workload, with its devices. Remove it, and the workload has completed
    ID.volume      its volume
    NODE.broken    create it, and nothing starts on that node
    record.jsonl   every start, end, refusal and change of the lease, in order

Like a real runtime, it starts a workload on whatever GPUs it is told, in use or not. And like one it is not part of its
caller: each call is one step of a child process, so a scheduler that is frozen or killed never holds the folder's lock.
"""

import fcntl
import json
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any, Literal, TypeVar, cast
from urllib.parse import quote

Fate = Literal["running", "completed", "stopped", "refused"]
Method = TypeVar("Method", bound=Callable[..., Any])


def atomic(method: Method) -> Method:
    """Have the child process run this method, with the folder locked."""

    @wraps(method)
    def call(self: "Runtime", *arguments: Any) -> Any:
        with self._turn:
            if self._child is None:
                command = [sys.executable, "-S", __file__, str(self.folder)]
                # In a session of its own, Ctrl-Z does not stop it. It ends when its input does.
                self._child = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
            pickle.dump((method.__name__, arguments), self._child.stdin)
            self._child.stdin.flush()
            answer = pickle.load(self._child.stdout)
        if isinstance(answer, OSError):
            raise answer
        return answer

    return cast(Method, call)


class Runtime:
    def __init__(self, folder: Path, start_seconds: float = 0) -> None:
        self.folder, self.start_seconds = folder, start_seconds
        self._turn = threading.Lock()
        self._child: Any = None
        (folder / "attempts").mkdir(parents=True, exist_ok=True)

    def close(self) -> None:
        if self._child:
            self._child.communicate()

    @atomic
    def lease(self, holder: str, seconds: float) -> bool:
        """Take or renew the one lease, unless another holder has it and its time is not up."""
        path = self.folder / "lease"
        current, until = json.loads(path.read_text()) if path.exists() else (None, 0)
        if current != holder:
            if time.time() < until:
                return False
            self._note("lease", holder=holder)
        path.write_text(json.dumps([holder, time.time() + seconds]))
        return True

    def start(self, id: str, attempt: int, node: str, devices: Sequence[str]) -> Fate | Literal["node_broken"]:
        """Start an attempt, unless it has been refused or has run."""
        time.sleep(self.start_seconds)
        return self._start(id, attempt, node, devices)

    @atomic
    def _start(self, id: str, attempt: int, node: str, devices: Sequence[str]) -> Fate | Literal["node_broken"]:
        if fate := self._fate(id, attempt):
            return fate
        if self._file(node, "broken").exists():
            return "node_broken"
        self._file(id, "running").write_text(",".join(devices))
        return self._decide(id, attempt, "running", devices=devices)

    @atomic
    def fence(self, id: str, attempt: int) -> bool:
        """Refuse an attempt for good, unless it has started. Returns whether it has."""
        return (self._fate(id, attempt) or self._decide(id, attempt, "refused")) != "refused"

    @atomic
    def has_completed(self, id: str, attempt: int) -> bool:
        """Whether a workload that was bound is gone, and not because it was stopped."""
        return self._fate(id, attempt) not in ("running", "stopped")

    @atomic
    def complete(self, id: str) -> None:
        """What a workload does when its work is done."""
        self._file(id, "running").unlink(missing_ok=True)
        self._fates(id)

    @atomic
    def stop(self, id: str, attempt: int) -> Fate:
        """See to it that an attempt neither runs nor ever will. Returns how it ended."""
        fate = self._fate(id, attempt) or self._decide(id, attempt, "refused")
        if fate == "running":
            fate = self._decide(id, attempt, "stopped")
            if "running" not in self._fates(id).values():
                self._file(id, "running").unlink(missing_ok=True)
        return fate

    @atomic
    def attach_volume(self, id: str, attempt: int) -> None:
        if not self._fate(id, attempt):
            self._file(id, "volume").write_text(str(attempt))

    @atomic
    def detach_volume(self, id: str, attempt: int) -> None:
        """A late call leaves a later attempt's volume alone."""
        path = self._file(id, "volume")
        if path.exists() and int(path.read_text() or 0) <= attempt:
            path.unlink()

    def _fate(self, id: str, attempt: int) -> Fate | None:
        fates, running = self._fates(id), self._file(id, "running")
        if not fates and running.exists():  # It was started by other means.
            return self._decide(id, attempt, "running", devices=running.read_text().split(","))
        return fates.get(attempt)

    def _fates(self, id: str) -> dict[int, Fate]:
        """Of each attempt. Those whose file is gone are noted as completed."""
        path, runs = self._file(id, "json", "attempts"), self._file(id, "running").exists()
        fates: dict[int, Fate] = dict(json.loads(path.read_text())) if path.exists() else {}
        for attempt in [attempt for attempt, fate in fates.items() if fate == "running" and not runs]:
            fates[attempt] = self._decide(id, attempt, "completed")
        return fates

    def _decide(self, id: str, attempt: int, fate: Fate, **details: Any) -> Fate:
        path = self._file(id, "json", "attempts")
        fates = dict(json.loads(path.read_text())) if path.exists() else {}
        path.write_text(json.dumps(list((fates | {attempt: fate}).items())))
        self._note(fate, id=id, attempt=attempt, **details)
        return fate

    def _note(self, what: str, **details: Any) -> None:
        with (self.folder / "record.jsonl").open("a") as record:
            print(json.dumps({"what": what, "caller": os.getppid(), **details}), file=record)

    def _file(self, name: str, kind: str, below: str = "") -> Path:
        return self.folder / below / f"{quote(name, safe='')}.{kind}"


def serve(runtime: Runtime) -> None:
    with suppress(EOFError, BrokenPipeError), open(1, "wb", buffering=0, closefd=False) as answers:
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            with (runtime.folder / "lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                try:
                    answer = getattr(Runtime, name).__wrapped__(runtime, *arguments)
                except OSError as error:
                    answer = error
            answers.write(pickle.dumps(answer))


if __name__ == "__main__":
    serve(Runtime(Path(sys.argv[1])))
