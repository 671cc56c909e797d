"""A past moment as it is now known: the state that the log had then, with what was reported later put in.

Its holders are those of `/grants?at=`. The real rules put them in, so they also say what was free or in conflict.
"""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import cast

from msgspec.structs import replace

from ledger.core.explanation.trials import release, trial
from ledger.core.model.commands import Adopt
from ledger.core.model.filters import UsageFilter
from ledger.core.model.refusals import Refusal
from ledger.core.model.values import Ask, Portion
from ledger.core.model.views import DeviceView
from ledger.core.rules.decide import LEDGER, decide
from ledger.core.state import to_views
from ledger.core.state.state import State
from ledger.log import deletions
from ledger.log.database import Database
from projections.history.past import states_of
from projections.history.queries import Moment, Queries
from projections.progress import Progress
from projections.read_models import late_facts
from projections.read_models.late_facts import Revision
from projections.read_models.reading import reading

STAND_IN = "~"
"""It follows the id of an allocation that is put in, since the state may have that id already. No real id has one."""


@asynccontextmanager
async def state_at(database: Database, cluster: str, moment: Moment, node: str | None = None) -> AsyncIterator[State]:
    """For the process that holds states. A `seq` means the log as it was, so only a time is revised."""
    async with reading(database, cluster) as look:
        position = await look.position(moment.at, moment.seq)
        seq = look.head.seq if position is None else position
        revisions = await late_facts.revisions(look, UsageFilter(node=node), moment.at, seq) if moment.at else []
    async with deletions.no_false_alarm(database, look.head.id):
        state = (await states_of(database).at(look.head.id, seq)).state
    with trial(state):
        _revise(state, revisions)
        yield state


def _revise(state: State, revisions: list[Revision]) -> None:
    for one in revisions:
        known = state.allocations.get(one.allocation)
        # What is put in was not also waiting.
        if known and (one.was_held if known.held else one.held and known.state == "pending"):
            release(state, [one.allocation])
    for one in revisions:
        if one.held:
            portions = tuple(Portion(share.device, share.milli, share.memory_mib) for share in one.shares)
            ask = Ask(one.name or one.allocation, one.queue, labels=one.labels)
            with suppress(Refusal):  # It ran on hardware that was not declared then.
                command = Adopt(one.allocation + STAND_IN, one.node, ask, grants=portions or None, assumed=one.assumed)
                decide(state, command, LEDGER, state.time)


async def devices(queries: Queries, cluster: str, node: str, moment: Moment) -> list[DeviceView]:
    """Those of a node that was declared at the moment."""
    return cast(list[DeviceView], await queries.process_for(moment).run(_devices, cluster, node, moment))


async def _devices(database: Database, cluster: str, node: str, moment: Moment, progress: Progress) -> list[DeviceView]:
    async with state_at(database, cluster, moment, node) as state:
        views = [to_views.device_view(state, id) for id in state.nodes[node].devices]
    return [
        replace(one, holders=_real(one.holders), contenders=_real(one.contenders), assumed=_real(one.assumed or ()))
        for one in views
    ]


def _real(ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(id.removesuffix(STAND_IN) for id in ids)
