"""How the ledger's allocations differ from the jobs of one look at Slurm. It holds for one position of the log."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from gpuledger.sources.declarations import declared
from gpuledger.sources.slurm import to_commands
from gpuledger.sources.slurm.live.asks import Asks
from gpuledger.sources.slurm.live.controller import Look
from gpuledger.sources.slurm.live.difference import Code, Difference
from gpuledger.sources.slurm.placing import Placer, Unplaceable
from gpuledger.sources.slurm.runs import Run, RunId, Runs, parse_id, run_id
from gpuledger.sources.slurm.times import instant
from ledger.core.model.commands import Adopt, Command, DeclareQueue, RecordAsk, Release
from ledger.core.model.values import Ask, lineage
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State

Ours = tuple[RunId, Allocation]


class JobComparison:
    def __init__(self, look: Look, state: State) -> None:
        self.look, self._state, self.seq = look, state, state.seq
        self._of_job: dict[str, list[Ours]] = defaultdict(list)
        for allocation in state.allocations.values():
            if (id := parse_id(allocation.id)) and allocation.state != "released":
                self._of_job[id.job].append((id, allocation))

    def held(self, run: Run) -> list[Ours]:
        return [ours for ours in self._of_job.get(run.job, ()) if _holds(ours, run)]

    @cached_property
    def stopped(self) -> dict[str, Ours]:
        """By id, what the ledger holds and is not seen running."""
        running = {one.id for run in self.look.running for _, one in self.held(run)}
        return {one.id: (id, one) for id, one in self._all() if one.held and one.id not in running}

    def endings(self, finished: Runs) -> Iterator[Difference]:
        for run in finished:
            if run.end and (held := [ours for ours in self.held(run) if ours[1].id in self.stopped]):
                end = instant(run.end)
                commands: list[Command] = [
                    Release(one.id, attempt=one.attempt, reason=run.reason, ended_at=end) for _, one in held
                ]
                id = held[0][0].run
                commands += [to_commands.ending(id, run.reason)] if id in self._state.applications else []
                yield _job(id, run.job, "ended", f"it has ended in Slurm: {run.reason}", *commands)

    def running(self) -> Iterator[Difference]:
        placer = self._placer
        for run in sorted(self.look.running, key=lambda run: (not run.indexes, run.start)):
            held = self.held(run)
            id = held[0][0].run if held else run.id
            try:
                adoptions = self._adoptions(run, id, placer, new=not held)
            except Unplaceable as reason:
                yield from [] if held else [_job(id, run.job, "unrecorded", f"it is among the {reason}")]
                continue
            if held:
                yield from self._corrections(run, id, adoptions, [one for _, one in held])
            elif others := self._in_the_way(adoptions):
                yield _job(id, run.job, "unrecorded", f"it runs where {others[0]} is held, whose end is not known yet")
            else:
                yield _job(id, run.job, "unrecorded", f"it runs on {run.nodes}", *adoptions)

    def waiting(self) -> Iterator[Difference]:
        queues = set(self._state.queues)
        for job, asks in zip(self.look.waiting, self._asks, strict=True):
            commands: list[Command] = []
            for id, ask in asks.items():
                known = self._state.allocations.get(id)
                if known is None or (known.state == "pending" and known.ask != ask):
                    commands += [DeclareQueue(path) for path in lineage(ask.queue) if path not in queues]
                    queues.update(lineage(ask.queue))
                    commands.append(RecordAsk(id, ask, instant(job.submit), restates=True))
            if commands:
                yield _job(run_id(job.job, job.submit), job.job, "unasked", "it is pending in Slurm", *commands)

    def left_the_line(self, finished: Runs) -> Iterator[tuple[Difference, bool]]:
        """Pending asks that no job has now, each with whether it is certain that no run will take its id."""
        wanted = {id for asks in self._asks for id in asks}
        running, over = {run.id for run in self.look.running}, {run.id for run in finished}
        still = {run_id(job.job, job.submit) for job in self.look.waiting}
        unrecorded = running - {id.run for id, one in self._all() if one.held}
        for id, one in self._all():
            if one.state != "pending" or one.id in wanted or id.job in self.look.changing or id.run in unrecorded:
                continue
            reason = (
                "started" if id.run in running or id.run in over else "restated" if id.run in still else "cancelled"
            )
            certain = reason != "cancelled" or id.run in self.look.withdrawn
            release = Release(one.id, attempt=one.attempt, reason=reason)
            yield _job(one.id, id.job, "ended", "it is no longer pending in Slurm", release), certain

    def empty_applications(self) -> Iterator[Difference]:
        """Those that were left when something stopped between a run's last release and its ending."""
        running = {run.job for run in self.look.running} | self.look.changing
        for name, application in self._state.applications.items():
            id = parse_id(name)
            if id and id.job not in running and name not in self._state.members and not application.outcome:
                ending = to_commands.ending(name, "completed" if application.completed else None)
                yield Difference("application", name, id.job, "ended", "it has no member left", (ending,))

    def _all(self) -> Iterator[Ours]:
        return (ours for some in self._of_job.values() for ours in some)

    @cached_property
    def _placer(self) -> Placer:
        state, listed = self._state, self.look.listed
        nodes = {name: found for name in listed if (found := declared(state, name))}
        return Placer(listed, nodes, Counter({id: load.milli for id, load in state.device_loads.items()}))

    @cached_property
    def _asks(self) -> list[dict[str, Ask]]:
        asks = Asks(map(self._placer.node, self.look.listed if self.look.waiting else ()))
        return [asks.of(job) for job in self.look.waiting]

    def _adoptions(self, run: Run, id: str, placer: Placer, *, new: bool) -> list[Adopt]:
        """A guess by index gives way to whatever is there, since a double use would be no fact."""
        placement = placer.place(run)
        uses = [(node, use) for node, some in placement.uses.items() for use in some]
        if any(not use.card.holdable for _, use in uses):
            raise Unplaceable("running jobs whose node is declared without their GPUs, until they end")
        adoptions = to_commands.adoptions(run, id, placement)
        if new:
            crowded = {one.node for one in adoptions if one.assumed and self._lacking_room(one, placer.held)}
            if crowded and run.indexes and not self._in_the_way(adoptions):
                others = {one.node: one for one in self._adoptions(replace(run, indexes=""), id, placer, new=False)}
                adoptions = [others.get(one.node, one) if one.node in crowded else one for one in adoptions]
            placer.held.update({portion.device: portion.milli for one in adoptions for portion in one.grants or ()})
        return adoptions

    def _lacking_room(self, adopt: Adopt, held: Counter[str]) -> list[str]:
        devices = self._state.devices
        return [
            one.device
            for one in adopt.grants or ()
            if one.device in devices and held[one.device] + one.milli > devices[one.device].spec.milli
        ]

    def _in_the_way(self, adoptions: list[Adopt]) -> list[str]:
        """Runs that have left these devices. Until their ends are known, adopting would record a false conflict."""
        loads = self._state.device_loads
        devices = {portion.device for one in adoptions for portion in one.grants or ()} & loads.keys()
        return sorted(id for device in devices for id in loads[device].holders if id in self.stopped)

    def _corrections(self, run: Run, id: str, adoptions: list[Adopt], held: list[Allocation]) -> Iterator[Difference]:
        """An import may have guessed its devices, and how many of them each of its nodes had."""
        on = {one.held.node: one for one in held if one.held}
        commands: list[Command] = []
        for adopt in adoptions:
            old = on.pop(adopt.node, None)
            if old is None:
                commands += [adopt] if run.indexes and not self._in_the_way([adopt]) else []
            elif old.held and self._must_move(old.held, adopt, bool(run.indexes)) and not self._in_the_way([adopt]):
                corrects = old.held.assumed and not adopt.assumed
                start = adopt.started_at if corrects else None
                commands.append(replace(adopt, id=old.id, replaces=old.attempt, corrects=corrects, started_at=start))
        for old in on.values() if run.indexes else ():
            commands.append(Release(old.id, attempt=old.attempt, reason="misplaced", ended_at=instant(run.start)))
        if commands:
            yield _job(id, run.job, "misplaced", f"Slurm has it on {run.indexes or run.nodes}", *commands)

    def _must_move(self, held: GrantRecord, adopt: Adopt, counted: bool) -> bool:
        """One guess is as good as another, unless its devices have left the node or are too many or too few."""
        had = {share.device: share.milli for share in held.shares}
        has = {portion.device: portion.milli for portion in adopt.grants or ()}
        if not adopt.assumed:
            return held.assumed or had != has
        absent = any(not self._state.devices[id].present for id in had)
        return absent or (counted and sorted(had.values()) != sorted(has.values()))


def _holds(ours: Ours, run: Run) -> bool:
    """An export with no `Submit` put the start into its id. Only a first attempt is sure to have begun then."""
    id, one = ours
    if one.held is None or id.submit == run.submit:
        return one.held is not None
    return id.submit == run.start and (one.attempt > 1 or one.held.granted_at == instant(run.start))


def _job(id: str, job: str, code: Code, detail: str, *commands: Command) -> Difference:
    return Difference("job", id, job, code, detail, commands)
