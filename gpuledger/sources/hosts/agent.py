"""One round of `gpuledger agent`: make the ledger agree with what runs on this host's GPUs."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from gpuledger.sources.hosts import marks, smi
from gpuledger.sources.hosts.marks import Process
from gpuledger.sources.hosts.sweeping import BYPASS, KIND, RUN, USER, Report, Sweeper, describe, labels_of, waiting_on
from ledger.client import Client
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


@dataclass(frozen=True)
class Agent:
    client: Client
    node: str
    queue: str
    ignored: Sequence[str]
    report: Report

    def free_orphans(self) -> None:
        Sweeper(self.client, self.report).sweep([*waiting_on(self.client, self.node), *self._held()])

    def adopt_bypassers(self) -> None:
        # In this order, a process that is listed and still lives has its allocation among those read.
        listed = smi.gpu_processes()
        held = self._held()
        devices = {device.id: device for device in self.client.devices(node=self.node)}
        seen = self._bypassers(listed, held, devices)
        for allocation in held:
            if allocation.labels.get(KIND) == BYPASS and marks.this_host().can_see(allocation.labels):
                recorded = Bypass(",".join(allocation.devices), allocation.labels.get(USER, ""))
                if seen.pop(recorded, None) is None:
                    self.client.release(allocation.id, allocation.attempt)
                    self.report(f"Released {describe(allocation)}: it has left {recorded.device}.")
        for bypass, (pid, name) in seen.items():
            labels = labels_of(BYPASS, self.node, bypass.user, pid)
            ask = Ask(name=name, queue=self.queue, labels=labels, gpus=Gpus())
            id = f"bypass-{secrets.token_hex(6)}"
            adopted = self.client.adopt(id, ask, node=self.node, devices=[bypass.device]).result
            conflict = ", in conflict with its holder" if adopted.conflicted else ""
            self.report(f"Adopted {describe(adopted)}: process {pid} uses {bypass.device} without a grant{conflict}.")

    def _ignores(self, process: Process) -> bool:
        return any(process.name == name[:_NAME_LENGTH] for name in self.ignored)

    def _held(self) -> list[AllocationView]:
        return list(self.client.allocations(state="held", node=self.node))

    def _bypassers(
        self, listed: Sequence[smi.GpuProcess], held: Sequence[AllocationView], devices: dict[str, DeviceView]
    ) -> dict[Bypass, tuple[int, str | None]]:
        """Each with the id and name of one of its processes."""
        found: dict[Bypass, tuple[int, str | None]] = {}
        unseen = []
        for use in listed:
            if use.gpu not in devices:
                continue
            holders = [one for one in held if one.labels.get(KIND) != BYPASS and _covers(one, use.gpu)]
            if not (lineage := list(_lineage(use.pid))):
                unseen += [] if holders else [use]
            elif not self._ignores(lineage[0]) and not _is_granted(lineage, holders):
                process = lineage[0]
                bypass = Bypass(_device(use.gpu, process, devices), marks.user_name(process.uid))
                found.setdefault(bypass, (use.pid, process.name))
        # Either it has just ended, or it is hidden from this /proc.
        for use in set(unseen).intersection(smi.gpu_processes()) if unseen else ():
            found.setdefault(Bypass(use.gpu, UNKNOWN_USER), (use.pid, None))
        return found


def _covers(allocation: AllocationView, gpu: str) -> bool:
    return any(gpu in (share.device, share.parent) for share in allocation.grants)


def _is_granted(lineage: Sequence[Process], holders: Sequence[AllocationView]) -> bool:
    """Another scheduler's workloads carry no mark, so whatever runs on its grant is taken to be its own."""
    return any(one.labels.get(KIND) != RUN or any(one.id in process.runs for process in lineage) for one in holders)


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
