"""Signing a browser in. The cookie is a pass of its own, good for reading only, and never the token itself."""

import time
from datetime import timedelta
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from api.access import sign_in_page, store
from api.access.gate import cookie_name, no_rule, session_secret
from api.access.keyring import Key, Keyring
from api.access.oidc.rules import Identity
from api.access.policy import SIGN_IN, SIGN_OUT, SINGLE_SIGN_ON
from api.access.sign_in_page import SESSION, destination
from api.access.tokens import digest
from api.http.bodies import read_small
from api.http.context import Context, Ledger
from ledger.core.model.refusals import Unauthenticated

router = APIRouter(include_in_schema=False)


def refuse(request: Request, next: str, alert: str, status: int) -> Response:
    return sign_in_page.form(next, _single_sign_on(request.app.state.keyring), alert, status)


def _single_sign_on(keyring: Keyring) -> str | None:
    """Where it begins, unless the first issuer signs in no people, as Kubernetes does not."""
    if (identities := keyring.identities) is None:
        return None
    if (discovery := identities.of_people.discovery) and not (
        discovery.authorization_endpoint and discovery.token_endpoint
    ):
        return None
    return (identities.settings.public_url or "") + SINGLE_SIGN_ON


async def begin_session(
    ledger: Context, request: Request, key: Key, next: str, onward: Response, secure: bool, lasts: timedelta = SESSION
) -> Response:
    """`onward` with a session's cookie, or else the form, which says why not."""
    credential = await request.app.state.keyring.find(key)
    if credential is None:
        return refuse(request, next, "That token is unknown, has expired or was revoked.", 401)
    if not credential.actors:
        return refuse(request, next, no_rule(credential, key).detail, 403)
    async with ledger.database.reader() as connection:
        secret = await store.issue_pass(connection, credential.token, "session", lasts, credential.rules)
    name, seconds = cookie_name(dict(request.scope["headers"])), int(lasts.total_seconds())
    onward.set_cookie(name, secret, max_age=seconds, httponly=True, samesite="strict", secure=secure)
    return onward


@router.get(SIGN_IN)
async def sign_in_form(request: Request, next: str = "/") -> Response:
    if (keyring := request.app.state.keyring) is None:
        return RedirectResponse(destination(next), 303)
    return sign_in_page.form(next, _single_sign_on(keyring))


@router.post(SIGN_IN)
async def sign_in(ledger: Ledger, request: Request) -> Response:
    fields = dict(parse_qsl((await read_small(request.receive)).decode("latin-1")))
    next = fields.get("next", "/")
    onward = RedirectResponse(destination(next), 303)
    if (keyring := request.app.state.keyring) is None:
        return onward
    try:
        key = await keyring.key_of(fields.get("token", "").strip().encode())
    except Unauthenticated as refusal:
        return refuse(request, next, refusal.detail, 401)
    # An issuer's token that someone has copied must not be good for longer than it says.
    lasts = (
        timedelta(seconds=min(SESSION.total_seconds(), key.ends - time.time()))
        if isinstance(key, Identity)
        else SESSION
    )
    # Behind a proxy that ends TLS, only the browser's own word says that the page came by https.
    secure = request.scope["scheme"] == "https" or request.headers.get("origin", "").startswith("https:")
    return await begin_session(ledger, request, key, next, onward, secure, lasts)


@router.post(SIGN_OUT)
async def sign_out(ledger: Ledger, request: Request) -> Response:
    headers, keyring = dict(request.scope["headers"]), request.app.state.keyring
    secret = session_secret(headers)
    if keyring is not None and secret and await keyring.find(("session", digest(secret))):
        async with ledger.database.reader() as connection:
            await store.end_session(connection, secret)
        await keyring.refresh()
    response = RedirectResponse(SIGN_IN, 303)
    response.delete_cookie(cookie_name(headers), httponly=True, samesite="strict")
    return response
