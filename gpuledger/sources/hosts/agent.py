"""One round of `gpuledger agent`: make the ledger agree with what runs on this host's GPUs."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import msgspec

from gpuledger.sources.declarations import declared
from gpuledger.sources.excerpt import Excerpt
from gpuledger.sources.hosts import desktops, driver, marks, registering, slurmd, smi
from gpuledger.sources.hosts.marks import Process
from gpuledger.sources.hosts.sweeping import (
    BYPASS,
    PID,
    Report,
    Sweeper,
    describe,
    labels_of,
    waiting_on,
)
from gpuledger.sources.sending import send
from gpuledger.sources.slurm import labels as slurm_labels
from ledger.client import Client
from ledger.core.model.commands import Adopt, Command, Release
from ledger.core.model.runs import KIND, RUN, USER
from ledger.core.model.values import Ask, Gpus
from ledger.core.model.views import AllocationView, DeviceView

UNKNOWN_USER = "(unknown)"
_GENERATIONS = 64
_NAME_LENGTH = 15
"""The kernel keeps this much of a process's name."""


@dataclass(frozen=True)
class Bypass:
    """A user on a device without a grant. That user's processes there are one workload, as they come and go."""

    device: str
    user: str


@dataclass
class Agent:
    client: Client
    node: str
    queue: str
    ignored: Sequence[str]
    report: Report
    _registered: bool = False

    def free_orphans(self) -> None:
        waiting = waiting_on(self.client, self.node)
        Sweeper(self.client, self.report).sweep([*waiting, *Excerpt(self.client, self.node).held])

    def keep_registered(self) -> smi.Survey:
        """The first declaration is sent even if nothing differs, so that a token without the right fails at once."""
        ledger, survey = Excerpt(self.client, self.node), driver.survey()
        new = registering.merged(ledger, self.node, survey, registering.own_resources())
        new = new._replace(labels=slurmd.with_order(new.labels, self.node, survey.minors))
        old = declared(ledger, self.node)
        try:
            if not self._registered or not old or old.changed_by(new):
                if self.client.declare_node(self.node, **new._asdict()).changed:
                    self.report(f"Registered {self.node}.")
                    ledger = Excerpt(self.client, self.node)
                self._registered = True
        finally:
            # A declaration that is refused must not leave a failed GPU open to grants.
            for line in registering.mark_health(self.client, ledger, survey):
                self.report(line)
        return survey

    def adopt_bypassers(self) -> None:
        outcomes = send(self.client, self._corrections())
        for outcome in outcomes:
            if outcome.refusal is None:
                view = msgspec.convert(outcome.result, AllocationView)
                verb = "Adopted" if isinstance(outcome.command, Adopt) else "Released"
                conflict = ", in conflict with its holder" if verb == "Adopted" and view.conflicted else ""
                self.report(f"{verb} {describe(view)}: {outcome.subject}{conflict}.")
        for outcome in outcomes:
            if outcome.refusal:
                raise outcome.refusal

    def _corrections(self) -> Iterator[tuple[str, Command]]:
        """Each with its reason."""
        # In this order, a process that is listed and still lives has its allocation among those read.
        (listed, answered), ledger = self._processes(), Excerpt(self.client, self.node)
        if listed and (node := ledger.nodes.get(self.node)) and slurm_labels.GRES in node.labels:
            # Slurm's own source records these, a little later than they start.
            listed = [use for use in listed if not _is_slurms(use.pid)]
        seen = self._bypassers(listed, ledger.held, ledger.devices)
        for allocation in ledger.held:
            if allocation.labels.get(KIND) == BYPASS and marks.this_host().can_see(allocation.labels):
                recorded = Bypass(",".join(allocation.devices), allocation.labels.get(USER, ""))
                if seen.pop(recorded, None) is None and _has_left(allocation, answered):
                    yield f"it has left {recorded.device}", Release(allocation.id, attempt=allocation.attempt)
        for bypass, (pid, name) in seen.items():
            ask = Ask(name=name, queue=self.queue, labels=labels_of(BYPASS, self.node, bypass.user, pid), gpus=Gpus())
            # On a card that is split, the process has some instance, and which one was not seen.
            guess = any(one.parent == bypass.device and one.present for one in ledger.devices.values())
            adopt = Adopt(f"bypass-{secrets.token_hex(6)}", self.node, ask, devices=(bypass.device,), assumed=guess)
            yield f"process {pid} uses {bypass.device} without a grant", adopt

    def _processes(self) -> tuple[list[smi.GpuProcess], set[str] | None]:
        """With the GPUs that answered, unless all did."""
        try:
            return driver.gpu_processes(), None
        except driver.GpuLost:
            survey = self.keep_registered()
        listed, answered = [], set()
        for gpu in (device for device in survey.devices if not device.parent):
            with suppress(driver.GpuLost):
                listed += driver.gpu_processes(gpu.index)
                answered.add(gpu.id)
        return listed, answered

    def _ignores(self, process: Process) -> bool:
        return any(process.name == name[:_NAME_LENGTH] for name in (*desktops.PROGRAMS, *self.ignored))

    def _bypassers(
        self, listed: Sequence[smi.GpuProcess], held: Sequence[AllocationView], devices: dict[str, DeviceView]
    ) -> dict[Bypass, tuple[int, str | None]]:
        """Each with the id and name of one of its processes."""
        found: dict[Bypass, tuple[int, str | None]] = {}
        unseen, types = [], cache(driver.process_types)
        for use in listed:
            if use.gpu not in devices:
                continue
            holders = [one for one in held if one.labels.get(KIND) != BYPASS and _covers(one, use.gpu)]
            if not (lineage := list(_lineage(use.pid))):
                unseen += [] if holders else [use]
            elif not self._ignores(lineage[0]) and not _is_granted(lineage, holders):
                if desktops.only_draws(types(devices[use.gpu].index).get(str(use.pid))):
                    continue
                process = lineage[0]
                bypass = Bypass(_device(use.gpu, process, devices), marks.user_name(process.uid))
                found.setdefault(bypass, (use.pid, process.name))
        # Either it has just ended, or it is hidden from this /proc.
        for use in set(unseen).intersection(self._processes()[0]) if unseen else ():
            found.setdefault(Bypass(use.gpu, UNKNOWN_USER), (use.pid, None))
        return found


def _has_left(bypass: AllocationView, answered: set[str] | None) -> bool:
    """For one that nvidia-smi does not list. A lost GPU lists nobody, so there its process must be gone."""
    if answered is None or any(_covers(bypass, gpu) for gpu in answered):
        return True
    pid = bypass.labels.get(PID, "")
    return pid.isdecimal() and bypass.labels.get(USER) != UNKNOWN_USER and not list(_lineage(int(pid)))


def _covers(allocation: AllocationView, gpu: str) -> bool:
    return any(gpu in (share.device, share.parent) for share in allocation.grants)


def _is_granted(lineage: Sequence[Process], holders: Sequence[AllocationView]) -> bool:
    """Another scheduler's workloads carry no mark, so whatever runs on its grant is taken to be its own."""
    return any(one.labels.get(KIND) != RUN or any(one.id in process.runs for process in lineage) for one in holders)


def _is_slurms(pid: int) -> bool:
    return any(process.name == slurmd.STEP_DAEMON and process.uid in (0, os.getuid()) for process in _lineage(pid))


def _lineage(pid: int) -> Iterator[Process]:
    """A process and its ancestors, since `sudo` clears both marks."""
    with suppress(PermissionError):
        for _ in range(_GENERATIONS):
            if not pid or (process := marks.inspect(pid)) is None:
                return
            yield process
            pid = process.parent


def _device(gpu: str, process: Process, devices: dict[str, DeviceView]) -> str:
    """nvidia-smi names only the GPU. Unless the process names one instance of it, all of them are held."""
    named = devices.get(smi.ledger_id(process.environment.get("CUDA_VISIBLE_DEVICES", "")))
    return named.id if named is not None and named.parent == gpu else gpu
