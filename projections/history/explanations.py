"""Putting `explain` to a cluster's state, in the process that holds one."""

from collections.abc import Callable
from typing import cast

from ledger.core.explanation import explain, places_in_line, turns
from ledger.core.model.answers import Explanation
from ledger.core.model.filters import AllocationFilter
from ledger.core.model.refusals import GangIncomplete, NotFound
from ledger.log.database import Database
from projections.history import lines
from projections.history.past import states_of
from projections.history.queries import Moment, Queries
from projections.progress import Progress
from projections.read_models.reading import Paging, reading


async def of_allocation(queries: Queries, cluster: str, id: str, moment: Moment) -> Explanation:
    page = await queries.allocations(cluster, AllocationFilter(id), Paging(), moment)
    if not page.items:
        raise NotFound(f"There is no allocation {id} at position {page.seq} of the log.")
    if page.items[0].state != "pending":
        return explain.not_waiting(id, page.seq, page.items[0].state)
    return await _explain(queries, cluster, moment, page.seq, explain.explain_ask, id)


async def of_application(queries: Queries, cluster: str, id: str, moment: Moment) -> Explanation:
    page = await queries.applications(cluster, id, Paging(), moment)
    if not page.items:
        raise NotFound(f"There is no application {id} at position {page.seq} of the log.")
    if page.items[0].state in ("completed", "failed"):
        return explain.not_waiting(id, page.seq, page.items[0].state)
    return await _explain(queries, cluster, moment, page.seq, explain.explain_gang, id)


async def of_member(queries: Queries, cluster: str, id: str, application: str | None, moment: Moment) -> Explanation:
    """An ask's own explanation, unless it cannot be granted alone: then it waits for whatever its gang waits for.

    One that can never fit keeps its own, since its gang may well fit without it.
    """
    own = await of_allocation(queries, cluster, id, moment)
    if application is None or own.never_fits or all(reason.code != GangIncomplete.code for reason in own.reasons):
        return own
    return await _explain(queries, cluster, moment, own.seq, explain.explain_gang, application)


async def _explain(
    queries: Queries, cluster: str, moment: Moment, seq: int, question: Callable[..., Explanation], id: str
) -> Explanation:
    """At `seq`, where the ask was seen to wait."""
    return cast(Explanation, await queries.process_for(moment).run(_answer, cluster, moment, seq, question, id))


async def _answer(
    database: Database,
    cluster: str,
    moment: Moment,
    seq: int,
    question: Callable[..., Explanation],
    id: str,
    progress: Progress,
) -> Explanation:
    """A pause is no event, so only the present knows of one."""
    async with reading(database, cluster) as look:
        paused = moment == Moment() and look.head.pause_reason is not None
    replay = await states_of(database).at(look.head.id, seq)
    state, time = replay.state, lines.time_of(moment, replay, look.now)
    if question is explain.explain_ask and (node := turns.node_of(state, state.allocations[id])):
        turn = turns.turn_of(state, await lines.as_runs_follow(database, cluster, replay, time), id)
        return places_in_line.explain_run(state, state.allocations[id], node, turn, paused)
    found = question(state, id, paused)
    if state.line_order == "fair" and found.waiting:
        return places_in_line.with_place(found, await lines.line_of(database, cluster, replay, time))
    return found
