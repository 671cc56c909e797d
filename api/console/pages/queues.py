"""The queue tree, against its limits."""

from fastapi import Response

from api.console import doubts
from api.console.answering import page_router
from api.console.visit import Visit, Visiting
from api.http.parameters import PathQueue
from ledger.core.model import limits
from ledger.core.model.filters import UsageFilter
from ledger.core.model.refusals import NotFound
from ledger.core.model.values import GPU_MILLI, ROOT, is_within, lineage
from ledger.core.model.views import QueueView
from projections.read_models import grants
from projections.read_models.reading import Paging

router = page_router()

MOST_SHOWN = 1_000


@router.get("/queues")
async def show_queues(visit: Visiting) -> Response:
    return await show_queue(visit, visit.within() or ROOT)


@router.get("/queues/{path}")
async def show_queue(visit: Visiting, path: PathQueue) -> Response:
    everything = await _all(visit)
    # By its parts, since a hyphen sorts before the dot that leads to a child.
    tree = sorted((one for one in everything if is_within(one.path, path)), key=lambda one: one.path.split("."))
    if not tree:
        raise NotFound(f"There was no queue {path} at that moment." if visit.pinned else f"There is no queue {path}.")
    # A tree too large for one page loses its deepest queues, which the pages of their parents show.
    kept = {one.path for one in sorted(tree, key=lambda one: one.path.count("."))[:MOST_SHOWN]}
    rows = [(one, one.path.count(".") - path.count("."), _resources(one, path)) for one in tree if one.path in kept]
    async with visit.reading() as look:
        cards = await grants.cards_held(look, path, visit.seq if visit.pinned else None)
    return await visit.show(
        "queues",
        rows=rows,
        cards=cards,
        lineage=lineage(path),
        left_out=len(tree) - len(kept),
        revisions=await doubts.revisions(visit, UsageFilter(queue=path)),
    )


def _resources(queue: QueueView, opened: str) -> dict[str, int]:
    """GPUs and whatever has a limit or a guarantee, with how much is borrowed. The opened queue shows all it uses."""
    used = queue.used if queue.path == opened != ROOT else {}
    names = [GPU_MILLI, *sorted({*queue.max, *queue.guaranteed, *used} - {GPU_MILLI})]
    return {name: (queue.beyond_guarantee or {}).get(name, 0) for name in names}


async def _all(visit: Visit) -> list[QueueView]:
    found: list[QueueView] = []
    cursor = None
    while True:
        page = await visit.ledger.queries.queues(visit.cluster, None, Paging(limits.PAGE_ROWS, cursor), visit.moment)
        found += page.items
        if (cursor := page.next) is None:
            return found
