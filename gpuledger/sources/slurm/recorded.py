"""Which of some runs a cluster has already, whichever export they came from."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from gpuledger.errors import BadInput
from gpuledger.sources.slurm.runs import Run, RunId, Runs, parse_id
from gpuledger.sources.slurm.times import HOUR, instant
from ledger.client import Client
from ledger.core.model.views import GrantView

# How far apart two zones can be, and what every zone's offset is a multiple of.
FURTHEST_ZONE = 26 * HOUR
ZONE_STEP = HOUR // 4

Members = tuple[tuple[str, int], ...]
"""Each node of a run, with the number of its devices."""


class Recorded:
    """Empty until `read`.

    `held` has the open grants of each run, and `others` every other open grant. `differing` are runs that the cluster
    has with other times.
    """

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self.members: dict[Run, Members] = {}
        self.held: dict[Run, list[GrantView]] = defaultdict(list)
        self.others: list[GrantView] = []
        self.differing: set[Run] = set()
        self._ids: dict[Run, str] = {}
        self._kept: dict[Members, Members] = {}
        self._shifted: dict[int, set[str]] = defaultdict(set)
        self._agreeing = 0

    def id(self, run: Run) -> str:
        """That under which the cluster has it, else its own."""
        return self._ids.get(run) or run.id

    def read(self, client: Client) -> None:
        """Raises `BadInput` if the cluster has these runs as another time zone would give them."""
        self.read_ended(client, FURTHEST_ZONE)
        self._take(client.grants(open=True))
        self._require_same_zone()

    def read_ended(self, client: Client, margin: int = 1) -> None:
        """Enough for runs whose times are exact, and which the cluster is known not to hold."""
        # Every run touches this window, which one long job does not widen.
        last_start = max((run.start for run in self._runs), default=None)
        if last_start is not None:
            first_end = min(min(run.end or last_start, last_start) for run in self._runs)
            since, until = instant(max(0, first_end - margin)), instant(last_start + margin)
            self._take(client.grants(since=since, until=until, open=False))

    def staying(self) -> Counter[str]:
        """The `milli` of each device that is still granted once the runs that are over have been ended."""
        load = Counter[str]()
        for grant in (*self.others, *(one for run, held in self.held.items() if not run.end for one in held)):
            load.update({share.device: share.milli for share in grant.grants})
        return load

    def _take(self, grants: Iterable[GrantView]) -> None:
        for grant in grants:
            id = parse_id(grant.allocation)
            run = self._match(id, grant) if id else None
            if grant.ended_at is None:
                (self.held[run] if run else self.others).append(grant)

    def _match(self, id: RunId, grant: GrantView) -> Run | None:
        start, end = int(grant.granted_at.timestamp()), int(grant.ended_at.timestamp()) if grant.ended_at else None
        runs = sorted(self._runs.of_job(id.job), key=lambda run: run.start != start)
        same = next((run for run in runs if run.is_same(id.submit, start, end)), None)
        if same and (same.start == start or same.submit == id.submit):
            self._agreeing += 1
        else:
            self._note_shifts(runs, id, start, end)
        for run in runs:
            if run is not same and run not in self.members and run.id == id.run:
                run.shares_submit = True
        if same is None:
            return None
        members = tuple({**dict(self.members.get(same, ())), grant.node: len(grant.devices)}.items())
        self.members[same] = self._kept.setdefault(members, members)
        if same.id != id.run:
            self._ids[same] = id.run
        if grant.attempt > 1:
            self.differing.discard(same)
        elif end and same.end and (start, end) != (same.start, same.end):
            self.differing.add(same)
        return same

    def _note_shifts(self, runs: list[Run], id: RunId, start: int, end: int | None) -> None:
        for run in runs:
            shift = run.start - start
            alike = end is None or run.end is None or run.end - end == shift
            if alike and run.submit - id.submit == shift and 0 < abs(shift) <= FURTHEST_ZONE and not shift % ZONE_STEP:
                self._shifted[shift].add(run.job)

    def _require_same_zone(self) -> None:
        """A periodic job repeats itself whole hours later too, but then the runs that agree outnumber it."""
        shift, jobs = max(self._shifted.items(), key=lambda item: len(item[1]), default=(0, set()))
        if len(jobs) > self._agreeing:
            raise BadInput(
                f"the cluster has {len(jobs):,} of these jobs, such as {min(jobs)}, exactly {abs(shift) / HOUR:g} h "
                f"{'earlier' if shift > 0 else 'later'}, and would count them twice. Give the --tz of the earlier "
                "import or, if that was wrong, import into another --cluster"
            )
