"""Which windows of accounting are read. A function stands in for `sacct`, so that it can lag and hang."""

import asyncio
import time

import pytest

from gpuledger.sources.slurm.live import accounting, programs
from gpuledger.sources.slurm.live.accounting import Follower
from gpuledger.sources.slurm.live.programs import SlurmFailed
from gpuledger.sources.slurm.runs import RunId
from gpuledger.sources.slurm.times import DAY, HOUR, instant


class Sacct:
    def __init__(self):
        self.ends, self.trouble = {}, None

    async def __call__(self, program, *arguments):
        if self.trouble == "hangs":
            await asyncio.Event().wait()
        if self.trouble:
            raise SlurmFailed(self.trouble)
        options = dict(one.partition("=")[::2] for one in arguments)
        since, named = options.get("--starttime", "9"), options.get("--jobs", "").split(",")
        rows = (
            (job, "a", "u", "p", "q", "REQUEUED", end - 9, end - 9, end, "n1", "gres/gpu=1", "", "name")
            for job, end in self.ends.items()
            if job in named or instant(end).isoformat() >= since
        )
        return "".join(f"{cell}{options['--delimiter']}" for row in rows for cell in row)


@pytest.fixture
def sacct(monkeypatch):
    monkeypatch.setattr(programs, "ask", sacct := Sacct())
    return sacct


async def read(follower, *unended):
    runs = await follower.finished(unended, 60)
    follower.recorded()
    return [run.job for run in runs]


@pytest.mark.parametrize(("outage", "found"), [(True, ["1"]), (False, [])])
def test_what_the_controller_sends_late_after_an_outage_is_still_read(sacct, outage, found):
    async def story(now):
        follower = Follower(now - 2 * HOUR)
        if outage:
            sacct.trouble = "refused"
            with pytest.raises(SlurmFailed):
                await read(follower)
            sacct.trouble = None
        assert await read(follower) == []
        sacct.ends["1"] = now - HOUR
        return await read(follower)

    assert asyncio.run(story(int(time.time()))) == found


def test_the_end_of_a_held_run_is_found_however_long_ago(sacct):
    now = int(time.time())
    sacct.ends = {"1": now - 6 * DAY, "2": now - 6 * DAY}

    assert asyncio.run(read(Follower(now), RunId("", "1", now - 6 * DAY - 9))) == ["1"]


def test_an_accounting_that_hangs_is_not_waited_for_and_is_reported(sacct, monkeypatch):
    async def story():
        follower, sacct.trouble = Follower(int(time.time())), "hangs"
        monkeypatch.setattr(accounting, "SLOW_SECONDS", HOUR)
        assert await follower.finished((), 0) is None
        monkeypatch.setattr(accounting, "SLOW_SECONDS", 0)
        with pytest.raises(SlurmFailed, match="has not answered"):
            await follower.finished((), 0)
        follower.cancel()

    asyncio.run(story())
