"""Making, listing and revoking tokens."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response

from api.access import store
from api.access.tokens import CreatedToken, NewToken, TokenView
from api.http import parsing
from api.http.answers import answer
from api.http.bodies import read_small
from api.http.context import Ledger
from api.http.openapi import returns
from api.http.parameters import Nothing, Paged, PathId
from ledger.core.model.values import Actor
from ledger.core.model.views import Page

router = APIRouter(prefix="/v1", tags=["tokens"])

_NEW_TOKEN = msgspec.json.Decoder(NewToken)


@router.get("/whoami", **returns(Actor))
async def whoami(request: Request, query: Nothing) -> Response:
    """Who the ledger takes the caller for."""
    return answer(Actor.any_of(request.scope["actors"]))


@router.post("/tokens", **returns(CreatedToken, takes=NewToken))
async def create_token(ledger: Ledger, request: Request, query: Nothing) -> Response:
    """Make a token or a rule. Several may share a name, which is how one is replaced without a gap."""
    wanted = parsing.decode(_NEW_TOKEN, await read_small(request.receive))
    async with ledger.database.writer() as connection:
        made = await store.create(connection, wanted, request.scope["actor"].name)
    # A person who meets another rule is known already, so no request of theirs would bring about a look.
    if wanted.oidc_issuer and (keyring := request.app.state.keyring) is not None:
        await keyring.refresh()
        if wanted.oidc_issuer not in keyring.issuers:
            trusted = " and ".join(keyring.issuers) or "no --oidc-issuer"
            warning = f"The rule grants nothing yet: this replica trusts {trusted}, and an issuer's spelling counts."
            made = msgspec.structs.replace(made, warning=warning)
    response = answer(made)
    response.headers["Cache-Control"] = "no-store"
    return response


@router.get("/tokens", **returns(Page[TokenView]))
async def list_tokens(ledger: Ledger, query: Annotated[Paged, Query()]) -> Response:
    """Every token that there has been, without its secret. The page's `seq` is 0."""
    after = query.paging.after(str, "")
    async with ledger.database.reader() as connection:
        found = await store.listed(connection, after, query.limit + 1)
    return answer(query.paging.page(found, 0, lambda token: token.id, lambda token: token))


@router.delete("/tokens/{id}", **returns(TokenView))
async def revoke_token(ledger: Ledger, id: PathId, request: Request, query: Nothing) -> Response:
    """It ends at once on this replica and within seconds on the others, open streams included."""
    async with ledger.database.writer() as connection:
        token = await store.revoke(connection, id, request.scope["actor"].name)
    if (keyring := request.app.state.keyring) is not None:
        await keyring.refresh()
    return answer(token)
