"""What a cluster has already of a table's jobs. A job is known by its name and start, however it was split."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import count

from msgspec.structs import replace

from ledger.client import Client
from ledger.core.model.commands import Adopt
from ledger.core.model.refusals import AlreadyReleased
from ledger.core.model.values import EARLIEST, rfc3339
from ledger.core.model.views import GrantView

# The same table, read in another zone, has its jobs up to this far away.
_MARGIN = timedelta(hours=26)
ID_TAKEN = "If it is another job of that name, give --repeated-names. If it is the same, check --tz and --start."


def job_of(run: Adopt) -> str:
    return (run.ask and run.ask.application) or run.id


class RecordedJobs:
    def __init__(self, client: Client, runs: Sequence[Adopt]) -> None:
        self._by_start = defaultdict[object, list[GrantView]](list)
        self._by_id: dict[str, GrantView] = {}
        if not (times := [time for run in runs for time in (run.started_at, run.ended_at) if time]):
            return
        names = {run.ask.name for run in runs if run.ask}
        ids = {id for run in runs for id in (run.id, job_of(run))}
        for grant in client.grants(since=max(EARLIEST, min(times) - _MARGIN), until=max(times) + _MARGIN):
            if grant.name in names:
                self._by_start[grant.name, grant.granted_at].append(grant)
            self._by_id.update(dict.fromkeys(ids.intersection((grant.allocation, grant.application)), grant))

    def missing(self, job: Sequence[Adopt]) -> list[Adopt]:
        """The runs that the cluster lacks of one job. Raises `AlreadyReleased` if it tells another story of it."""
        first = job[0]
        if not (had := self._by_start.get((first.ask and first.ask.name, first.started_at))):
            for id in (job_of(first), *(run.id for run in job)):
                if other := self._by_id.get(id):
                    raise AlreadyReleased(f"The cluster has {id} as a run from {rfc3339(other.granted_at)}. {ID_TAKEN}")
            return list(job)
        lacking = sum(map(_gpus, job)) - sum(len(grant.grants) for grant in had)
        application = had[0].application
        if what := _difference(job, had) or ((lacking < 0 or (lacking and not application)) and "number of GPUs"):
            raise AlreadyReleased(f"The cluster has this job as {had[0].allocation}, with another {what}, which stays.")
        sizes = {grant.allocation: len(grant.grants) for grant in had}
        if sizes.items() <= {run.id: _gpus(run) for run in job}.items():
            return [run for run in job if run.id not in sizes]
        return list(_remainder(job, lacking, application, set(sizes))) if application else []


def _gpus(run: Adopt) -> int:
    return run.ask.gpus.count if run.ask and run.ask.gpus else 0


def _difference(job: Sequence[Adopt], had: Sequence[GrantView]) -> str | None:
    asks = [run.ask for run in job if run.ask]
    if any(grant.ended_at != job[0].ended_at for grant in had):
        return "end"
    if any(grant.queue != asks[0].queue for grant in had):
        return "queue"
    if {share.milli for grant in had for share in grant.grants} - {ask.gpus.milli for ask in asks if ask.gpus}:
        return "share of a GPU"
    return None


def _remainder(job: Sequence[Adopt], lacking: int, application: str, taken: set[str]) -> Iterator[Adopt]:
    """An import was cut off within this job, and split it otherwise. Further members make up its GPUs."""
    ids = (id for number in count() if (id := f"{application}:{number}") not in taken)
    for run in reversed(job):
        if run.ask and run.ask.gpus and (own := min(lacking, run.ask.gpus.count)):
            lacking -= own
            ask = replace(run.ask, application=application, gpus=replace(run.ask.gpus, count=own))
            devices, inventory = run.devices and run.devices[:own], run.inventory and run.inventory[:own]
            yield replace(run, id=next(ids), ask=ask, devices=devices, inventory=inventory)
