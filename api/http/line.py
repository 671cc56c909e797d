"""The line of pending asks, and a waiting run's turn in it."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from api.http.answers import JSON, answer
from api.http.context import Ledger
from api.http.openapi import returns
from api.http.parameters import Id, Listing, Parameters, PathId, QueuePath
from ledger.core.explanation import turns
from ledger.core.model.line import MOST_PASSED, LinePage, Turn
from ledger.core.model.refusals import Forbidden
from ledger.core.model.values import ROOT, is_within
from projections.history import lines

router = APIRouter(prefix="/v1/clusters/{cluster}", tags=["line"])


class LineListing(Listing):
    queue: QueuePath | None = Field(None, description="Only those of this queue and its descendants.")
    allocation: Id | None = Field(None, description="Only this ask.")


class Passing(Parameters):
    passing: list[Id] = Field([], max_length=MOST_PASSED, description="Waiters to leave out, as dead or suspended.")


@router.get("/line", **returns(LinePage))
async def list_line(
    ledger: Ledger, cluster: PathId, query: Annotated[LineListing, Query()], request: Request
) -> Response:
    """The pending asks in the order in which they deserve a grant, each with why it stands there."""
    actor = request.scope["actor"]
    if query.queue is not None and not is_within(query.queue, actor.queue or ROOT):
        raise Forbidden(f"This shows more than queue {actor.queue}, to which {actor.name} is limited.")
    wanted = lines.Wanted(actor.queue, query.queue, query.allocation)
    return Response(await lines.page(ledger.queries, cluster, wanted, query.paging, query.moment), media_type=JSON)


@router.get("/allocations/{id}/turn", **returns(Turn))
async def get_turn(
    ledger: Ledger, cluster: PathId, id: PathId, query: Annotated[Passing, Query()], request: Request
) -> Response:
    """Whom a waiting `gpuledger run` lets go first, in the order that the cluster has chosen."""
    found = await lines.turn(ledger.queries, cluster, id, query.passing)
    return answer(turns.as_seen_from(found, request.scope["actor"].queue))
