"""One `gpuledger run`, from its ask to its release."""

import os
import signal
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import PurePath
from types import FrameType
from typing import Any

from msgspec.structs import replace

from gpuledger.errors import BadInput
from gpuledger.own_queue import queue_to_ask_under
from gpuledger.sources.excerpt import Excerpt
from gpuledger.sources.hosts import memory_shares, smi
from gpuledger.sources.hosts.family import ENDING, Family, heeded
from gpuledger.sources.hosts.line import OUTAGE, TTL_SECONDS, chosen, fitted, take_turn
from gpuledger.sources.hosts.marks import ALLOCATION_VARIABLE, mark_this_process, this_host, user_name
from gpuledger.sources.hosts.sweeping import Report, labels_of
from ledger.client import Client
from ledger.core.model.events import Evicted
from ledger.core.model.refusals import Forbidden, LedgerError, OutcomeUnknown
from ledger.core.model.runs import DEVICES, RUN, SCOPE
from ledger.core.model.values import HELD, ROOT, Ask
from ledger.core.model.views import AllocationView, DeviceView

TIMED_OUT, CANNOT_EXECUTE, NOT_FOUND = 124, 126, 127
RETRY_SECONDS = 1.0


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    ask: Ask
    node: str
    wait: bool
    grace_seconds: float
    by_memory: bool = False
    """Whether its `milli` is to follow from the memory that it asks for."""
    devices: Sequence[str] = ()
    limit: timedelta | None = None
    names_queue: bool = True
    """If not, it goes to the queue that its token is limited to."""


class _Interrupted(BaseException):
    def __init__(self, number: int) -> None:
        self.number = number


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise _Interrupted(number)


def run(connect: Callable[[], Client], job: Job, report: Report) -> int:
    """The exit status. Raises `LedgerError` only if the command was never started."""
    this_host()
    # The mark comes first: whoever sees the ask must also see that its process lives.
    id = mark_this_process()
    with connect() as client:
        ledger = Excerpt(client, job.node)
        ask = _ask(ledger, job)
        for key, given in job.ask.labels.items():
            if ask.labels[key] != given:
                report(f"--label {key}={given} is ignored: `run` sets that label itself, to {ask.labels[key]}.")
        if job.by_memory and ask.gpus and ask.gpus.memory_mib == 0:
            report("--gpu-memory-mib 0 names no share, so this takes whole GPUs. For a share, give more, or --milli.")
        for number in heeded(ENDING):
            signal.signal(number, _interrupt)
        try:
            client.ask(id, ask)
            within = None if ask.labels[SCOPE] == ROOT else ask.labels[SCOPE]
            grant = take_turn(client, id, job.node, job.wait, report, ask if job.by_memory else None, within)
            client.prebind(id, grant.attempt)
            family = Family(report)
        except (LedgerError, _Interrupted) as error:
            for number in heeded(ENDING):
                signal.signal(number, signal.SIG_DFL)
            # With its ask, a release also stops one that is still on its way. One that was refused needs none.
            in_doubt = isinstance(error, _Interrupted | OutcomeUnknown)
            with suppress(LedgerError):
                client.release(id, ask=ask if in_doubt else None, reason="withdrawn")
            if isinstance(error, _Interrupted):
                return 128 + error.number
            raise
        try:
            family.start(job.command, _environment(grant, ledger.devices, report))
        except OSError as error:
            return _never_started(client, grant, job, error, report)
        watch = _Watch(connect, grant, family, job.grace_seconds, report)
        watch.start()
        status = family.wait(job.limit, job.grace_seconds)
        watch.finish(client, "timeout" if family.timed_out else "failed" if status else "completed")
        return TIMED_OUT if family.timed_out else status


def _ask(ledger: Excerpt, job: Job) -> Ask:
    if not job.command[0]:
        raise BadInput("The command is empty.")
    if not ledger.nodes:
        raise BadInput(
            f"Cluster {ledger.client.cluster} has no node {job.node}."
            " Run `gpuledger node register` here, or give --node."
        )
    gpus, devices = job.ask.gpus, list(ledger.devices.values())
    labels = job.ask.labels | labels_of(RUN, job.node, user_name(os.getuid()), os.getpid())
    if gpus and job.devices:
        named = chosen(gpus, job.node, devices, job.devices)
        labels[DEVICES] = ",".join(device.id for device in named)
        gpus = memory_shares.share_of(gpus, named) if job.by_memory and gpus.memory_mib else gpus
    elif gpus:
        gpus = fitted(gpus, job.node, devices, job.by_memory)
    labels[SCOPE] = queue_to_ask_under(ledger.client, job.ask.queue if job.names_queue else None)
    # Only the program's name: arguments can hold secrets, and the log keeps them for ever.
    name = job.ask.name or _printable(PurePath(job.command[0]).name)
    return replace(
        job.ask, name=name, queue=job.ask.queue if job.names_queue else labels[SCOPE], labels=labels, gpus=gpus
    )


def _printable(argument: str) -> str:
    return os.fsencode(argument).decode(errors="replace")[:1000]


def _environment(grant: AllocationView, devices: Mapping[str, DeviceView], report: Report) -> dict[str, str]:
    names = {id: smi.cuda_name(id, devices[id].index if id in devices else None) for id in grant.devices}
    if None in names.values():
        report(f"CUDA knows devices by UUID, which {grant.node}'s ids are not. `gpuledger node register` finds them.")
    visible = ",".join(name or id for id, name in names.items())
    return {**os.environ, "CUDA_VISIBLE_DEVICES": visible, ALLOCATION_VARIABLE: grant.id}


def _never_started(client: Client, grant: AllocationView, job: Job, error: OSError, report: Report) -> int:
    cause = f"{_printable(job.command[0])}: {error.strerror}"
    report(cause)
    with suppress(LedgerError):
        client.rollback(grant.id, grant.attempt, errors=[cause])
    with suppress(LedgerError):
        client.release(grant.id, reason="failed")
    return NOT_FOUND if isinstance(error, FileNotFoundError) else CANNOT_EXECUTE


class _Watch(threading.Thread):
    """Keeps the ledger true while the command runs. No trouble with the ledger ever disturbs the command."""

    def __init__(
        self, connect: Callable[[], Client], grant: AllocationView, family: Family, grace_seconds: float, report: Report
    ) -> None:
        super().__init__(daemon=True)
        self._connect, self._grant, self._family = connect, grant, family
        self._grace_seconds, self._report = grace_seconds, report
        self._writing = threading.Lock()
        self._finished = threading.Event()
        self._eviction: str | None = None

    def run(self) -> None:
        with self._connect() as client:
            while not self._finished.is_set():
                try:
                    seq = client.status().seq
                    self._heed(client, client.allocation(self._grant.id))
                    client.poll(seq, allocation=self._grant.id)
                except Forbidden as error:
                    self._report(f"{self._grant.id} runs on, but its record cannot be kept true. {error}")
                    return
                except LedgerError:
                    self._finished.wait(RETRY_SECONDS)

    def _heed(self, client: Client, view: AllocationView) -> None:
        with self._writing:
            if self._finished.is_set():
                return
            if view.state not in HELD:
                # An eviction may have come and gone between two looks.
                for event in client.events(allocation=view.id):
                    if event.type == Evicted.type:
                        self._stop(event.data["reason"])
                view = self._grant = self._record_again(client, view)
                advice = "" if self._eviction else " `evict` stops it."
                self._family.tell(f"Someone ended {view.id} while it runs, so it was recorded again.{advice}")
            if view.bound_at is None:
                view = client.bind(view.id, view.attempt).result
            self._grant = view
            if view.state == "releasing":
                self._stop(view.reason or "stopped")
            elif self._eviction:
                client.evict(view.id, view.attempt, self._eviction)

    def _stop(self, reason: str) -> None:
        if self._eviction is None:
            self._eviction = reason
            self._family.tell(f"Evicted ({reason}): SIGTERM now, SIGKILL in {self._grace_seconds:g} s.")
            self._family.stop(self._grace_seconds)

    def _record_again(self, client: Client, view: AllocationView) -> AllocationView:
        """Raises `Forbidden` if this token cannot, having left no ask to hold up the line."""
        place: dict[str, Any] = {"node": self._grant.node, "devices": self._grant.devices}
        if view.state == "released":
            return client.adopt(view.id, **place, replaces=view.attempt, revive=True).result
        with suppress(Forbidden):
            return client.adopt(view.id, **place).result
        try:
            return client.allocate(view.id, attempt=view.attempt + 1, ttl_seconds=TTL_SECONDS, **place).result
        except OUTAGE:
            raise
        except LedgerError as refusal:
            client.release(view.id, view.attempt, reason=self._eviction or "withdrawn")
            raise Forbidden(f"It was requeued, and only the agent can now record its processes. {refusal}") from None

    def finish(self, client: Client, reason: str) -> None:
        with self._writing:
            self._finished.set()
        grant = self._grant
        try:
            if grant.bound_at is None:
                with suppress(LedgerError):
                    client.bind(grant.id, grant.attempt)
            client.release(grant.id, grant.attempt, reason=self._eviction or reason)
        except LedgerError as error:
            self._report(f"{grant.id} was not released, which the next run or the agent will do. {error}")
