"""Loading an export into a cluster. Every command is safe to resend, so a second import goes on after the first."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from gpuledger.sources import sending
from gpuledger.sources.declarations import Declaration
from gpuledger.sources.slurm import to_commands
from gpuledger.sources.slurm.placing import WHOLE, Placement, Placer, Unplaceable
from gpuledger.sources.slurm.recorded import Recorded
from gpuledger.sources.slurm.runs import PREFIX, Run, parse_id
from gpuledger.sources.slurm.sacct.export import Export
from ledger.client import Client
from ledger.core.model.commands import Adopt, Command, DeclareNode
from ledger.core.model.refusals import (
    AlreadyAllocated,
    AlreadyReleased,
    ApplicationEnded,
    AskMismatch,
    Refusal,
    StaleAttempt,
)
from ledger.core.model.values import Device
from ledger.core.state.from_views import spec_of

NAMED = 5

NEW, THERE, ENDED = "new runs", "runs that were there already", "runs that have ended since the last import"
RUNNING, NODES = "new runs that are still going", "new nodes"
REFUSED = "runs that were refused"

Subject = tuple[Run | None, str]
"""A command's run, and the phrase under which that is counted if the command changes anything."""


class Load:
    """One import, which adds to the export's summary. With no client, it is a dry run.

    A caller that mirrors the cluster gives its nodes as `declared`, and only runs that are over and not held.
    Guesses then keep off the cards of those that are `running`.
    """

    def __init__(
        self,
        export: Export,
        listed: Mapping[str, str],
        client: Client | None,
        declared: Mapping[str, Declaration] | None = None,
        running: Iterable[Run] = (),
    ) -> None:
        self._export, self._summary, self._listed, self._client = export, export.summary, listed, client
        self._recorded = Recorded(export.runs)
        self._applications: set[str] = set()
        if client and declared is not None:
            self._recorded.read_ended(client)
        elif client:
            self._recorded.read(client)
            self._applications = {
                application.id
                for application in client.applications(prefix=PREFIX)
                if application.state in ("accepted", "running")
            }
            declared = _declared_nodes(client)
        self._placer = Placer(listed, declared or {}, self._recorded.staying())
        for run in running:
            self._placer.reserve(run)
        self._batch: list[tuple[Subject, Command]] = []
        self._now = time.time()
        self.refused: dict[str, Refusal] = {}
        self.remarks: list[str] = []

    def run(self, advance: Callable[[int], None]) -> None:
        """What is over goes first, so that the runs that go on find their devices free."""
        for node in (self._placer.node(name) for name, gres in self._listed.items() if gres):
            self._declare(node.name)
        going_on: list[tuple[Run, list[Adopt]]] = []
        for run in sorted(self._export.runs, key=lambda run: run.start):
            adoptions = self._missing(run)
            if run.end:
                self._finish(run, run.end, adoptions)
            elif adoptions:
                going_on.append((run, adoptions))
            advance(1)
        for name in sorted({one.node for _, adoptions in going_on for one in adoptions}):
            if not self._listed.get(name):
                self._declare(name)
        for run, adoptions in going_on:
            self._add((run, RUNNING), *adoptions)
        self._flush()
        self._remark()

    def _declare(self, name: str) -> None:
        if (node := self._placer.node(name)).declared is None:
            self._add((None, NODES), node.declaration())

    def _finish(self, run: Run, end: int, adoptions: list[Adopt]) -> None:
        id, held = self._recorded.id(run), self._recorded.held.get(run, ())
        ending = [to_commands.ending(id, run.reason)] if id in self._applications else []
        releases = [to_commands.release(run, end, grant) for grant in held]
        self._add((run, ENDED if held else NEW), *releases, *adoptions)
        self._add((None, ""), *ending)

    def _missing(self, run: Run) -> list[Adopt]:
        """Place and count a run. Returns what the cluster lacks of it."""
        members = dict(self._recorded.members.get(run, ()))
        ends_now = bool(run.end) and run in self._recorded.held
        try:
            placement = self._placer.place(run)
            if not (run.end or members):
                self._hold(placement)
        except Unplaceable as reason:
            if not ends_now:
                (self._summary.recorded if members else self._summary.skipped)[THERE if members else str(reason)] += 1
            return []
        milli = sum(to_commands.granted_milli(use) for uses in placement.uses.values() for use in uses)
        self._summary.gpu_seconds += milli * max(0, (run.end or self._now) - run.start) / WHOLE
        self._summary.guessed.update(sorted(placement.guesses))
        # An import that was stopped may have recorded only some nodes of a run.
        lacking = {node for node in placement.uses if node not in members}
        if run in self._recorded.differing or sum(members.values()) >= sum(map(len, placement.uses.values())):
            lacking = set()
        if self._client and not (lacking or ends_now):
            other = run in self._recorded.differing
            self._summary.recorded["runs that were there with other times, which stay" if other else THERE] += 1
        if not (lacking and self._client):
            return []
        return [one for one in to_commands.adoptions(run, self._recorded.id(run), placement) if one.node in lacking]

    def _hold(self, placement: Placement) -> None:
        """A run that goes on needs declared devices. Too few inferred ones are no reason to record a conflict."""
        held = self._placer.held
        for name, uses in placement.uses.items():
            inferred = not self._placer.node(name).fixed
            if any(not card.holdable or (inferred and held[card.device.id] + milli > WHOLE) for card, _, milli in uses):
                raise Unplaceable("running jobs whose node is declared without their GPUs, until they end")
        for uses in placement.uses.values():
            held.update({use.card.device.id: use.milli for use in uses})

    def _add(self, subject: Subject, *commands: Command) -> None:
        if len(self._batch) + len(commands) > sending.BATCH:
            self._flush()
        self._batch += ((subject, command) for command in commands)

    def _flush(self) -> None:
        batch, self._batch = self._batch, []
        if self._client is None:
            return
        fates: dict[Run, str] = {}
        for sent in _send(self._client, batch):
            run, phrase = sent.subject
            if sent.refusal and not isinstance(sent.refusal, ApplicationEnded):
                self.refused[getattr(sent.command, "id", "")] = sent.refusal
                fates |= {run: REFUSED} if run else {}
            elif run and fates.get(run, THERE) == THERE:
                fates[run] = phrase if sent.changed else THERE
            elif isinstance(sent.command, DeclareNode):
                self._summary.recorded[phrase] += sent.changed
        counts = Counter(fates.values())
        self._summary.skipped[REFUSED] += counts.pop(REFUSED, 0)
        self._summary.recorded.update(counts)

    def _remark(self) -> None:
        remarks = self.remarks
        if inferred := sorted(name for name, node in self._placer.nodes.items() if node.inferred):
            self._summary.guessed["nodes' GPUs, inferred from their jobs"] = len(inferred)
            why = "They had GPUs that --nodes does not list" if self._listed else "Give --nodes to know them"
            remarks.append(f"The GPUs of {_some(inferred)} are inferred from the jobs. {why}.")
        if not self._listed and any(" gres/" in phrase for phrase in self._summary.skipped):
            remarks.append("Jobs with a part of a card are skipped. Import again with --nodes to add them.")
        if differing := sorted(map(self._recorded.id, self._recorded.differing)):
            remarks.append(f"The cluster has {_some(differing)} with other times than this export, and keeps those.")
        if going_on := sum(not run.end for run in self._export.runs):
            remarks.append(f"{going_on:,} of the runs had not ended. They count until a later export ends them.")
        last = max((run.end or run.start for run in self._export.runs), default=0)
        earlier = (parse_id(one.allocation) for one in self._recorded.others if one.granted_at.timestamp() < last)
        if unseen := sorted({id.run for id in earlier if id}):
            remarks.append(
                f"The cluster still holds {_some(unseen)}, of which this export has no run. "
                "Export with -D, and with a -S before the last export."
            )


def _send(client: Client, batch: list[tuple[Subject, Command]]) -> list[sending.Sent[Subject]]:
    """Where a run's id is taken, it is by that run, whichever devices someone else has recorded for it meanwhile.

    Or it is by its pending ask, which was given up before accounting told of the run. The run then gets its other id.
    """
    outcomes, again = [], []
    for sent in sending.send(client, batch):
        run, command = sent.subject[0], sent.command
        taken = isinstance(sent.refusal, AlreadyAllocated | AlreadyReleased | AskMismatch | StaleAttempt)
        known = client.allocation(command.id) if taken and isinstance(command, Adopt) else None
        if run is None or known is None or known.state == "pending":
            outcomes.append(sent)
        elif known.attempt:
            outcomes.append(sending.Sent(sent.subject, command, None))
        else:
            run.shares_submit = True
            again.append((sent.subject, replace(command, id=run.id)))
    return outcomes + sending.send(client, again)


def _declared_nodes(client: Client) -> dict[str, Declaration]:
    devices: dict[str, list[Device]] = {}
    for device in client.devices():
        devices.setdefault(device.node, []).extend([spec_of(device)] if device.present else [])
    return {one.id: Declaration(one.resources, one.labels, tuple(devices.get(one.id, ()))) for one in client.nodes()}


def _some(names: list[str]) -> str:
    return ", ".join(names[:NAMED]) + (f" and {len(names) - NAMED:,} more" if len(names) > NAMED else "")
