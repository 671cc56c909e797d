"""For load balancers and orchestrators."""

from fastapi import APIRouter, Response
from msgspec import Struct

from api.http.answers import answer
from api.http.context import Ledger
from api.http.openapi import returns
from ledger.core.model.refusals import NoLeader

router = APIRouter(tags=["health"])


class Health(Struct):
    ok: bool


@router.get("/healthz", **returns(Health))
async def healthz() -> Response:
    """The process answers."""
    return answer(Health(True))


@router.get("/readyz", **returns(Health))
async def readyz(ledger: Ledger) -> Response:
    """The replica has loaded its clusters, reaches Postgres and is not shutting down."""
    if why := ledger.replica.why_unready():
        raise NoLeader(why)
    return answer(Health(True))
