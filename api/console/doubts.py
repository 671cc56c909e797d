"""What a page must say beside a grant or a past moment: that it was reported late."""

from collections.abc import Iterable
from datetime import timedelta

from msgspec.structs import replace

from api.console.visit import Visit
from ledger.core.model.answers import Holder
from ledger.core.model.filters import UsageFilter
from ledger.core.model.views import AllocationView, GrantView
from projections.read_models import late_facts
from projections.read_models.late_facts import Attempt, Reported, Revision

INSTANT = timedelta(microseconds=1)
NAMED_REVISIONS = 5


async def late_grants(visit: Visit, grants: Iterable[GrantView | Holder]) -> dict[Attempt, Reported]:
    async with visit.reading() as look:
        keys = {(one.allocation, one.attempt, one.node, one.granted_at) for one in grants}
        return await late_facts.reported(look, keys, visit.moment.seq)


async def late_allocations(visit: Visit, views: Iterable[AllocationView]) -> dict[Attempt, Reported]:
    async with visit.reading() as look:
        keys = [(one.id, one.attempt, one.node, one.granted_at) for one in views if one.node and one.granted_at]
        return await late_facts.reported(look, keys, visit.seq)


async def revisions(visit: Visit, wanted: UsageFilter | None = None, allocation: str | None = None) -> list[Revision]:
    """What was reported only after the moment on show, and changes who held what then.

    Beyond one machine only the first few are read, since a watcher's first report can revise a whole cluster.
    """
    if not visit.pinned:
        return []
    wanted = wanted or UsageFilter()
    wanted = replace(wanted, queue=visit.within(wanted.queue))
    most = None if wanted.node or wanted.device else NAMED_REVISIONS
    # Later events of the very same time are not late.
    time = visit.time if visit.moment.at else visit.time - INSTANT
    async with visit.reading() as look:
        return await late_facts.revisions(look, wanted, time, visit.seq, allocation, most)
