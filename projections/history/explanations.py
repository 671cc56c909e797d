"""Putting `explain` to a cluster's state, in the process that holds one."""

from collections.abc import Callable

from ledger.core.explanation import explain
from ledger.core.model.answers import Explanation
from ledger.core.model.filters import AllocationFilter
from ledger.core.model.refusals import NotFound
from ledger.log.replay import Replay
from projections.history.queries import Moment, Queries
from projections.read_models.reading import Paging, reading


async def of_allocation(queries: Queries, cluster: str, id: str, moment: Moment) -> Explanation:
    page = await queries.allocations(cluster, AllocationFilter(id), Paging(), moment)
    if not page.items:
        raise NotFound(f"There is no allocation {id} at position {page.seq} of the log.")
    if page.items[0].state != "pending":
        return explain.not_waiting(id, page.seq, page.items[0].state)
    return await _explain(queries, cluster, moment, page.seq, _ask, id)


async def of_application(queries: Queries, cluster: str, id: str, moment: Moment) -> Explanation:
    page = await queries.applications(cluster, id, Paging(), moment)
    if not page.items:
        raise NotFound(f"There is no application {id} at position {page.seq} of the log.")
    if page.items[0].state in ("completed", "failed"):
        return explain.not_waiting(id, page.seq, page.items[0].state)
    return await _explain(queries, cluster, moment, page.seq, _gang, id)


async def _explain(
    queries: Queries, cluster: str, moment: Moment, seq: int, question: Callable[..., Explanation], id: str
) -> Explanation:
    """At `seq`, where the ask was seen to wait. A pause is no event, so only the present knows of one."""
    async with reading(queries.database, cluster) as look:
        paused = moment == Moment() and look.head.pause_reason is not None
    return await queries.process_for(moment).ask(look.head.id, seq, question, id, paused)


def _ask(replay: Replay, id: str, paused: bool) -> Explanation:
    return explain.explain_ask(replay.state, id, paused)


def _gang(replay: Replay, id: str, paused: bool) -> Explanation:
    return explain.explain_gang(replay.state, id, paused)
