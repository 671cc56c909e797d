"""One round of the watcher: from a look at Slurm and the runs that are over, to commands that were answered."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from gpuledger.sources.declarations import declared
from gpuledger.sources.mirror import Mirror
from gpuledger.sources.sending import Sent, send_async
from gpuledger.sources.slurm import hostlists
from gpuledger.sources.slurm.live import metrics
from gpuledger.sources.slurm.live.controller import Look
from gpuledger.sources.slurm.live.difference import Difference
from gpuledger.sources.slurm.live.job_comparison import JobComparison
from gpuledger.sources.slurm.live.node_comparison import node_differences
from gpuledger.sources.slurm.runs import RunId, Runs, parse_id
from gpuledger.sources.slurm.sacct.export import ENDINGS, Export
from gpuledger.sources.slurm.sacct.loading import NEW, Load
from gpuledger.sources.slurm.times import HOUR, instant
from ledger.client import AsyncClient, Client
from ledger.client.errors import Unreachable
from ledger.core.model.commands import Adopt, Release
from ledger.core.model.refusals import AlreadyReleased, StaleAttempt

log = logging.getLogger(__name__)

# How long accounting may take to tell of a run: for an ask that has left the line, and for one that is held.
ASK_PATIENCE_SECONDS = 30
RUN_PATIENCE_SECONDS = 600
LASTING_ROUNDS = 3
"""A problem is reported once it has been there in so many looks. Most pass by themselves."""

END_UNKNOWN = "end_unknown"


class Recorder:
    """`indexes` are those that were seen of running jobs, by run. `loader` is for a thread, where runs are loaded."""

    def __init__(self, client: AsyncClient, loader: Client, mirror: Mirror, indexes: dict[str, str]) -> None:
        self._client, self._loader, self._mirror, self._indexes = client, loader, mirror, indexes
        self._loaded: dict[str, float] = {}
        self._last_seen: dict[str, float] = {}
        self._unexplained_since: dict[str, float] = {}
        self._comparison: JobComparison | None = None
        self.unended: set[RunId] = set()
        """The runs that the ledger holds and the controller no longer runs."""

        self._problems: set[str] = set()
        self._rounds_of = Counter[str]()
        held = (one.held for one in mirror.state.allocations.values() if parse_id(one.id))
        # Whoever recorded the latest of these saw the others running then.
        self._seen_before = max((grant.granted_at for grant in held if grant), default=None)

    @property
    def needs_accounting(self) -> bool:
        """Whether the last round left something that the controller does not explain."""
        return bool(self._unexplained_since)

    def be_patient(self) -> None:
        """The time in which accounting does not answer does not count against what it has to tell."""
        self._unexplained_since = dict.fromkeys(self._unexplained_since, time.monotonic())

    async def catch_up(self) -> None:
        """A comparison with a mirror that is behind would undo what the ledger has learned since."""
        await self._reach((await self._client.status()).seq)

    async def record_past(self, look: Look, finished: Runs) -> None:
        """What is over goes first, so that the runs that go on find their devices free."""
        await self._mend(node_differences(look, self._mirror.state))
        await self._mend(self._compare(look).endings(finished))
        await self._load(look, finished)

    async def record_present(self, look: Look, finished: Runs, *, accounted: bool) -> None:
        """`accounted` says that `finished` has all that accounting knows now."""
        now = time.time()
        self._last_seen |= {run.id: now for run in look.running}
        await self._mend(self._given_up(look, finished, accounted))
        comparison = self._compare(look)
        await self._mend([*comparison.running(), *comparison.waiting(), *comparison.empty_applications()])
        await self._mend(one for one, certain in self._compare(look).left_the_line(finished) if certain)
        self._problems |= set(look.unreadable.values())
        self._report()
        self._forget(now)

    def _report(self) -> None:
        self._rounds_of = Counter({problem: self._rounds_of[problem] + 1 for problem in sorted(self._problems)})
        self._problems = set()
        for problem in (problem for problem, rounds in self._rounds_of.items() if rounds == LASTING_ROUNDS):
            log.warning("%s", problem)
        metrics.UNRECORDED.set(sum(rounds >= LASTING_ROUNDS for rounds in self._rounds_of.values()))

    def _compare(self, look: Look) -> JobComparison:
        last, state = self._comparison, self._mirror.state
        if last is None or last.look is not look or last.seq != state.seq:
            last = self._comparison = JobComparison(look, state)
        return last

    def _given_up(self, look: Look, finished: Runs, accounted: bool) -> list[Difference]:
        """What has left Slurm with no trace."""
        comparison, now = self._compare(look), time.monotonic()
        waited = [(one, ASK_PATIENCE_SECONDS) for one, certain in comparison.left_the_line(finished) if not certain]
        waited += [(one, RUN_PATIENCE_SECONDS) for one in self._lost(comparison, look)]
        self.unended = {id for id, _ in comparison.stopped.values()}
        before = self._unexplained_since
        self._unexplained_since = {one.id: before.get(one.id, now) for one, _ in waited}
        due = [one for one, patience in waited if accounted and now - self._unexplained_since[one.id] >= patience]
        for one in due:
            if one.code == "orphaned":
                log.warning("%s is ended when it was last seen: %s", one.id, one.detail)
        return [one for one in due if one.commands]

    def _lost(self, comparison: JobComparison, look: Look) -> Iterator[Difference]:
        for id, one in comparison.stopped.values():
            seen = self._last_seen.get(id.run)
            end = instant(int(seen)) if seen else self._seen_before or instant(id.submit)
            release = Release(one.id, attempt=one.attempt, reason=END_UNKNOWN, ended_at=end)
            if id.job in look.changing:
                yield Difference("job", one.id, id.job, "ended", "it is ending")
            else:
                yield Difference("job", one.id, id.job, "orphaned", "Slurm knows nothing of its end", (release,))

    async def _load(self, look: Look, finished: Runs) -> None:
        comparison, export = self._compare(look), Export()
        for run in finished:
            if run.end and run.id not in self._loaded and not comparison.held(run):
                export.runs.add(replace(run, indexes=self._indexes.get(run.id) or run.indexes))
        if not export.runs:
            return
        ids, state = [run.id for run in export.runs], self._mirror.state
        used = {name for run in export.runs for name in hostlists.expand(run.nodes)}
        beside = [run for run in look.running if not used.isdisjoint(hostlists.expand(run.nodes))]
        used.update(name for run in beside for name in hostlists.expand(run.nodes))
        nodes = {name: found for name in used if (found := declared(state, name))}
        listed = {name: offered for name, offered in look.listed.items() if name in used}
        load = await asyncio.to_thread(Load, export, listed, self._loader, nodes, beside)
        await asyncio.to_thread(load.run, lambda runs: None)
        self._loaded |= dict.fromkeys(ids, time.time())
        if new := export.summary.recorded[NEW]:
            metrics.COMMANDS.labels("adopt", "changed").inc(new)
            log.info("Recorded %d runs that were over before they were seen", new)
        for id, refusal in load.refused.items():
            log.warning("%s is refused: %s (%s)", id, refusal.detail, refusal.code)
        for phrase, count in (+export.summary.skipped).items():
            log.warning("Not recorded: %d %s", count, phrase)
        await self.catch_up()

    async def _mend(self, differences: Iterable[Difference]) -> None:
        found = list(differences)
        self._problems |= {f"{one.kind} {one.name}: {one.detail}" for one in found if not one.commands}
        outcomes = await send_async(self._client, [(one, command) for one in found for command in one.commands])
        revivals = [(sent.subject, again) for sent in outcomes if (again := await self._revival(sent))]
        revived = {again.id for _, again in revivals}
        outcomes = [sent for sent in outcomes if getattr(sent.command, "id", None) not in revived]
        outcomes += await send_async(self._client, revivals)
        for sent in outcomes:
            one, outcome = sent.subject, "changed" if sent.changed else "unchanged"
            metrics.COMMANDS.labels(
                sent.command.__struct_config__.tag, sent.refusal.code if sent.refusal else outcome
            ).inc()
            if sent.refusal:
                self._problems.add(f"{one.kind} {one.name} is refused: {sent.refusal.detail} ({sent.refusal.code})")
        await self._reach(max((sent.seq or 0 for sent in outcomes), default=0))

    async def _revival(self, sent: Sent[Difference]) -> Adopt | None:
        """For a job that runs, although it was released here. One that an import has ended meanwhile stays ended."""
        if not isinstance(sent.command, Adopt) or not isinstance(sent.refusal, AlreadyReleased | StaleAttempt):
            return None
        old = await self._client.allocation(sent.command.id)
        if old.state != "released" or (old.attempt and old.reason in ENDINGS):
            return None
        return replace(sent.command, replaces=old.attempt, revive=True, corrects=False)

    async def _reach(self, seq: int) -> None:
        await self._mirror.reach(seq)
        if self._mirror.state.seq < seq or not self._mirror.current:
            raise Unreachable("The copy of the ledger is behind.")

    def _forget(self, now: float) -> None:
        """A run is remembered for as long as a look or accounting's window may bring it up again."""
        self._loaded = {id: at for id, at in self._loaded.items() if now - at < HOUR}
        held = {id.run for one in self._mirror.state.allocations if (id := parse_id(one))}
        self._last_seen = {id: at for id, at in self._last_seen.items() if now - at < HOUR or id in held}
        for run in self._indexes.keys() - self._last_seen.keys():
            del self._indexes[run]
