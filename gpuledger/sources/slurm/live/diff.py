"""Everything on which the ledger and Slurm's controller disagree. It writes to neither."""

import asyncio
from collections.abc import Iterator

from gpuledger.sources.differences import lasting
from gpuledger.sources.slurm.live.controller import Controller, Look
from gpuledger.sources.slurm.live.difference import Difference
from gpuledger.sources.slurm.live.job_comparison import JobComparison
from gpuledger.sources.slurm.live.node_comparison import node_differences
from gpuledger.sources.slurm.live.preconditions import require_full_view
from gpuledger.sources.slurm.recorded import Recorded
from gpuledger.sources.slurm.runs import parse_id
from ledger.client import Client
from ledger.core.state.from_views import state_of
from ledger.core.state.state import State


async def lasting_differences(client: Client, seconds: float) -> list[Difference]:
    await require_full_view()
    return await lasting(lambda: _look(client), seconds)


async def _look(client: Client) -> list[Difference]:
    state = state_of(await asyncio.to_thread(client.state))
    look = await Controller().look()
    recorded = Recorded(look.finished)
    await asyncio.to_thread(recorded.read_ended, client)
    return list(differences(look, state, recorded))


def differences(look: Look, state: State, recorded: Recorded) -> Iterator[Difference]:
    yield from node_differences(look, state)
    jobs = JobComparison(look, state)
    yield from jobs.endings(look.finished)
    for run in look.finished:
        if run not in recorded.members and not jobs.held(run):
            yield Difference("job", run.id, run.job, "missed", f"it ran on {run.nodes}, and the ledger has no trace")
    ended = {one.id for run in look.finished for _, one in jobs.held(run)}
    for id, one in jobs.stopped.values():
        if one.id not in ended and id.job not in look.changing:
            yield Difference("job", one.id, id.job, "orphaned", "the ledger holds it, and Slurm does not run it")
    yield from jobs.running()
    yield from jobs.waiting()
    yield from (one for one, _ in jobs.left_the_line(look.finished))
    yield from jobs.empty_applications()
    listed = look.listed
    for one in state.allocations.values():
        if one.held and one.held.shares and one.held.node in listed and not parse_id(one.id):
            detail = f"the ledger has it {one.state} on {one.held.node}, and it is no job of Slurm's"
            yield Difference("allocation", one.id, one.ask.name or one.id, "foreign", detail)
    yield from (
        Difference("job" if id in look.changing else "node", id, id, "unreadable", why)
        for id, why in look.unreadable.items()
    )
