"""A run is one stay of a job on its nodes. Its id depends on nothing but what Slurm knows from the submission on."""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from msgspec import Struct

from gpuledger.sources.slurm.gres import Gres

PREFIX = "slurm-"

_parts_of_id = re.compile(rf"({PREFIX}(\d+(?:[_.]\d+)?)-(\d+)(?:-\d+)?)(?::.+)?", re.ASCII).fullmatch


class Owner(NamedTuple):
    account: str
    user: str
    partition: str
    qos: str


class Run(Struct, gc=False, eq=False):
    """Kept small, as an export may have millions. Times are seconds since 1970, and `end` is None while it runs.

    `job` is as Slurm shows it: `7`, `8_0` or `123+0`. `indexes` is text that may say which cards it had.
    Unless it `knows_submit`, its start stands in for that: the export lacks it, or it goes on after a resize.
    """

    job: str
    submit: int
    start: int
    end: int | None
    nodes: str
    gres: tuple[Gres, ...]
    owner: Owner
    name: str
    reason: str
    indexes: str = ""
    shares_submit: bool = False
    knows_submit: bool = True

    @property
    def id(self) -> str:
        """Job numbers wrap, and a requeue or a resize keeps the number, but each of these has a new submit time.

        The start is added where that id is taken: by another run of an edited export, or by an ask that was given up.
        """
        id = run_id(self.job, self.submit)
        return f"{id}-{self.start}" if self.shares_submit else id

    def is_same(self, submit: int, start: int, end: int | None) -> bool:
        """Whether these times of its job are of this run too. A job never runs twice at once."""
        either_runs = end is None or self.end is None
        if start == self.start and (either_runs or end == self.end or submit == self.submit):
            return True
        overlap = start < (self.end or inf) and self.start < (end or inf)
        # One that was last seen running may have been requeued since, so it does not claim all that follows.
        return overlap and (submit == self.submit or not either_runs)


class RunId(NamedTuple):
    run: str
    job: str
    submit: int


def run_id(job: str, submit: int) -> str:
    return f"{PREFIX}{job.replace('+', '.')}-{submit}"


def member_id(run: str, node: str) -> str:
    """Of one node's allocation, in a run that has several nodes. The run's own id is then its application's."""
    return f"{run}:{node}"


def parse_id(id: str) -> RunId | None:
    """None unless it is the id of a run or of a member."""
    match = _parts_of_id(id)
    return RunId(match[1], match[2].replace(".", "+"), int(match[3])) if match else None


class Runs:
    """Each run once, however often it is added."""

    def __init__(self) -> None:
        self._by_job: dict[str, tuple[Run, ...]] = {}

    def __iter__(self) -> Iterator[Run]:
        return (run for runs in self._by_job.values() for run in runs)

    def __len__(self) -> int:
        return sum(map(len, self._by_job.values()))

    def of_job(self, job: str) -> tuple[Run, ...]:
        return self._by_job.get(job, ())

    def add(self, run: Run) -> bool:
        """Whether it is new. Of two accounts of one run, that which has the later end is kept."""
        others = self.of_job(run.job)
        same = next((other for other in others if other.is_same(run.submit, run.start, run.end)), None)
        if same is None or (run.end or 0) > (same.end or 0):
            others = tuple(other for other in others if other is not same)
            run.shares_submit = any(other.submit == run.submit and not other.shares_submit for other in others)
            self._by_job[run.job] = (*others, run)
        return same is None
