"""The queue tree, against its limits."""

from fastapi import Response

from api.console.answering import page_router
from api.console.visit import Visit, Visiting
from api.http.parameters import PathQueue
from ledger.core.model import limits
from ledger.core.model.refusals import NotFound
from ledger.core.model.values import GPU_MILLI, ROOT, is_within, lineage
from ledger.core.model.views import QueueView
from projections.read_models.reading import Paging

router = page_router()

MOST_SHOWN = 1_000


@router.get("/queues")
async def show_queues(visit: Visiting) -> Response:
    return await show_queue(visit, ROOT)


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
    return await visit.show("queues", rows=rows, lineage=lineage(path), left_out=len(tree) - len(kept))


def _resources(queue: QueueView, opened: str) -> list[str]:
    """GPUs, and whatever has a limit or a guarantee. The queue that was opened shows all that it uses."""
    used = queue.used if queue.path == opened != ROOT else {}
    return [GPU_MILLI, *sorted({*queue.max, *queue.guaranteed, *used} - {GPU_MILLI})]


async def _all(visit: Visit) -> list[QueueView]:
    found: list[QueueView] = []
    cursor = None
    while True:
        page = await visit.ledger.queries.queues(visit.cluster, None, Paging(limits.PAGE_ROWS, cursor), visit.moment)
        found += page.items
        if (cursor := page.next) is None:
            return found
