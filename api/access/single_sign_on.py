"""Signing a browser in at the first issuer, by authorization code with PKCE.

What an attempt must remember is in a cookie of the browser that began it, so any replica can finish it.
"""

import secrets
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urlencode

from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from api.access import sign_in_page
from api.access.gate import cookie_name
from api.access.keyring import Keyring
from api.access.oidc import protocol
from api.access.oidc.protocol import IssuerError, LoginSettings, hashed
from api.access.oidc.rules import Identity
from api.access.oidc.settings import OidcSettings
from api.access.policy import CALLBACK, SINGLE_SIGN_ON
from api.access.sessions import begin_session, refuse
from api.access.sign_in_page import destination
from api.http.answers import answer
from api.http.context import Ledger
from api.http.openapi import returns
from api.http.parameters import Nothing
from ledger.core.model.refusals import NotFound, Unauthenticated

if TYPE_CHECKING:
    from api.access.oidc.identities import Identities

router = APIRouter(tags=["tokens"])

ATTEMPT_SECONDS = 600
NEXT_LENGTH = 2000
"""A browser drops a cookie of more than 4 KiB."""


def _identities(request: Request) -> "Identities":
    keyring: Keyring | None = request.app.state.keyring
    if keyring is None or keyring.identities is None:
        raise NotFound("This ledger has no single sign-on. `gpuledger serve --oidc-issuer` turns it on.")
    return keyring.identities


def _own_url(request: Request, settings: OidcSettings) -> str:
    return settings.public_url or f"{request.scope['scheme']}://{request.headers.get('host', '')}"


def _attempt_cookie(request: Request, state: str, secure: bool) -> str:
    """One for each attempt, so that two tabs can sign in at once. `__Host-` keeps sibling domains from planting one."""
    return f"{'__Host-' * secure}{cookie_name(dict(request.scope['headers']))}_{hashed(state)[:12]}"


def _state(verifier: str) -> str:
    return hashed(f"state {verifier}")


def _nonce(verifier: str) -> str:
    return hashed(f"nonce {verifier}")


@router.get(protocol.LOGIN, **returns(LoginSettings))
async def get_login_settings(request: Request, query: Nothing) -> Response:
    """Where, and as which client, a person gets a token. It needs no token itself."""
    return answer(_identities(request).settings.login)


@router.get(SINGLE_SIGN_ON, include_in_schema=False)
async def leave_for_issuer(request: Request, next: str = "/") -> Response:
    identities, verifier = _identities(request), secrets.token_urlsafe(32)
    settings, own = identities.settings, _own_url(request, identities.settings)
    try:
        discovery = await identities.of_people.described()
        endpoint = discovery.endpoint("authorization_endpoint")
    except IssuerError as error:
        return refuse(request, next, str(error), 503)
    query = {
        "response_type": "code",
        "client_id": settings.client_id,
        "redirect_uri": own + CALLBACK,
        "scope": " ".join(scope for scope in discovery.scopes(settings.scopes) if scope != protocol.OFFLINE),
        "state": _state(verifier),
        "nonce": _nonce(verifier),
        **protocol.challenge(verifier),
    }
    url = f"{endpoint}{'&' if '?' in endpoint else '?'}{urlencode(query)}"
    response, secure = RedirectResponse(url, 303, {"Cache-Control": "no-store"}), own.startswith("https:")
    page = quote(destination(next), safe="")
    response.set_cookie(
        _attempt_cookie(request, query["state"], secure),
        f"{verifier}:{page if len(page) <= NEXT_LENGTH else ''}",
        max_age=ATTEMPT_SECONDS,
        httponly=True,
        samesite="lax",  # It must come back with a browser that the issuer's site sends here.
        secure=secure,
    )
    return response


@router.get(CALLBACK, include_in_schema=False)
async def return_from_issuer(ledger: Ledger, request: Request, state: str = "") -> Response:
    secure = _own_url(request, _identities(request).settings).startswith("https:")
    cookie = _attempt_cookie(request, state, secure)
    verifier, _, page = request.cookies.get(cookie, "").partition(":")
    next = unquote(page)
    if not verifier or _state(verifier) != state:
        return refuse(request, "/", "That sign-in took too long, or began in another browser. Try again.", 401)
    try:
        identity = await _redeem(request, verifier)
    except Unauthenticated as refusal:
        response = refuse(request, next, refusal.detail, 401)
    except IssuerError as error:
        response = refuse(request, next, str(error), 503)
    else:
        response = await begin_session(ledger, request, identity, next, sign_in_page.onward(next), secure)
    response.delete_cookie(cookie, httponly=True, secure=secure)
    return response


async def _redeem(request: Request, verifier: str) -> Identity:
    identities, given = _identities(request), request.query_params
    issuer, settings = identities.of_people, identities.settings
    if given.get("iss", issuer.url) != issuer.url:
        raise Unauthenticated(f"That answer is not from {issuer.url}.")
    granted = protocol.Granted(error=given.get("error"), error_description=given.get("error_description"))
    if code := given.get("code"):
        discovery = await issuer.described()
        form = {"grant_type": "authorization_code", "code": code, "code_verifier": verifier}
        form["redirect_uri"] = _own_url(request, settings) + CALLBACK
        parts = discovery.as_client(settings.client_id, settings.client_secret, form)
        granted = protocol.granted(
            issuer.url, *await issuer.request("POST", discovery.endpoint("token_endpoint"), **parts)
        )
    if granted.id_token is None:
        raise Unauthenticated(f"{issuer.url} did not sign you in: {granted.why_not}.")
    identity = await identities.of(granted.id_token.encode())
    claims, client = identity.claims, settings.client_id
    is_ours = client in protocol.audiences(claims) and claims.get("azp", client) == client
    if identity.issuer != issuer.url or not is_ours or claims.get("nonce") != _nonce(verifier):
        raise Unauthenticated("The issuer's token is not for this sign-in.")
    return identity
