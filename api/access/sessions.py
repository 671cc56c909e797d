"""Signing a browser in. The cookie is a pass of its own, good for reading only, and never the token itself."""

import re
from base64 import b64encode
from datetime import timedelta
from hashlib import sha256
from html import escape
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from starlette.responses import HTMLResponse, RedirectResponse

from api.access import store
from api.access.gate import cookie_name, session_secret
from api.access.policy import SIGN_IN, SIGN_OUT
from api.access.tokens import digest
from api.http.answers import CHALLENGE
from api.http.bodies import read_small
from api.http.context import Ledger

router = APIRouter(include_in_schema=False)

SESSION = timedelta(hours=12)

_OWN_PAGE = re.compile(r"/console[!-~]*")
# A link carries its token in the fragment, which is sent to no server and so reaches no log.
_SCRIPT = """
const token = location.hash.slice(1).replace(/^token=/, "");
if (token) {
  history.replaceState(null, "", location.pathname + location.search);
  document.forms[0].token.value = decodeURIComponent(token);
  document.forms[0].submit();
}"""
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
main { max-width: 26rem; margin: 15vh auto; padding: 0 1rem }
input, button { font: inherit; box-sizing: border-box; width: 100%; padding: .5rem; margin: .25rem 0 .75rem }
[role=alert] { border-left: 4px solid #d33; padding-left: .75rem }"""
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in · gpu-ledger</title><link rel="icon" href="data:,"><style>{style}</style>
<main><h1>gpu-ledger</h1>{alert}
<form method="post" action="{action}"><input type="hidden" name="next" value="{next}">
<label for="token">Token</label><input id="token" name="token" type="password" required autofocus autocomplete="off">
<button>Sign in</button></form>
<p>An admin makes one with <code>gpuledger token create NAME --role reader</code>.
This browser can then read for {hours} hours, and never write.</p></main><script>{script}</script></html>"""


def _source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


_HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; script-src {_source(_SCRIPT)}; style-src {_source(_STYLE)}; "
    "img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cache-Control": "no-store",
}


def destination(wanted: str) -> str:
    """Only ever a page of the console, so that no link can lead through here to another site."""
    return wanted if _OWN_PAGE.fullmatch(wanted) else "/"


def _form(next: str, alert: str = "", status: int = 200) -> Response:
    page = _PAGE.format(
        style=_STYLE,
        script=_SCRIPT,
        action=SIGN_IN,
        next=escape(destination(next)),
        alert=alert and f'<p role="alert">{alert}</p>',
        hours=SESSION // timedelta(hours=1),
    )
    return HTMLResponse(page, status, _HEADERS | CHALLENGE if status == 401 else _HEADERS)


@router.get(SIGN_IN)
async def sign_in_form(request: Request, next: str = "/") -> Response:
    return _form(next) if request.app.state.keyring else RedirectResponse(destination(next), 303)


@router.post(SIGN_IN)
async def sign_in(ledger: Ledger, request: Request) -> Response:
    fields = dict(parse_qsl((await read_small(request.receive)).decode("latin-1")))
    next = fields.get("next", "/")
    response = RedirectResponse(destination(next), 303)
    if (keyring := request.app.state.keyring) is None:
        return response
    credential = await keyring.find(("bearer", digest(fields.get("token", "").strip().encode())))
    if credential is None:
        return _form(next, "That token is unknown, has expired or was revoked.", 401)
    async with ledger.database.reader() as connection:
        secret = await store.issue_pass(connection, credential.token, "session", SESSION)
    response.set_cookie(
        cookie_name(dict(request.scope["headers"])),
        secret,
        max_age=int(SESSION.total_seconds()),
        httponly=True,
        samesite="strict",
        # Behind a proxy that ends TLS, only the browser's own word says that the page came by https.
        secure=request.scope["scheme"] == "https" or request.headers.get("origin", "").startswith("https:"),
    )
    return response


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
