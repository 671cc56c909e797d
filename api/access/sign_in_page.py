"""The page on which a browser signs in, and the one that leads it on afterwards."""

import re
from base64 import b64encode
from datetime import timedelta
from hashlib import sha256
from html import escape
from urllib.parse import urlencode

from starlette.responses import HTMLResponse, Response

from api.access.policy import SIGN_IN
from api.http.answers import CHALLENGE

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
.button { display: block; padding: .5rem; border-radius: .25rem; text-align: center; color: #fff; background: #25c }
[role=alert] { border-left: 4px solid #d33; padding-left: .75rem; overflow-wrap: anywhere }"""
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in · gpu-ledger</title><link rel="icon" href="data:,"><style>{style}</style>{head}
<main><h1>gpu-ledger</h1>{main}</main>{script}</html>"""
_FORM = """{alert}{link}
<form method="post" action="{action}"><input type="hidden" name="next" value="{next}">
<label for="token">Token</label><input id="token" name="token" type="password" required{focus} autocomplete="off">
<button>Sign in</button></form>
<p>An admin makes one with <code>gpuledger token create NAME --role reader</code>.
This browser can then read for {hours} hours, and never write.</p>"""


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


def form(next: str, single_sign_on: str | None, alert: str = "", status: int = 200) -> Response:
    """`single_sign_on` is where that begins. It is a link, since `form-action` would forbid the way to the issuer."""
    link = f"{single_sign_on}?{urlencode({'next': destination(next)})}"
    main = _FORM.format(
        alert=alert and f'<p role="alert">{escape(alert)}</p>',
        link=f'<p><a class="button" href="{escape(link)}">Single sign-on</a></p>' if single_sign_on else "",
        action=SIGN_IN,
        next=escape(destination(next)),
        focus="" if single_sign_on else " autofocus",
        hours=SESSION // timedelta(hours=1),
    )
    page = _PAGE.format(head="", style=_STYLE, main=main, script=f"<script>{_SCRIPT}</script>")
    return HTMLResponse(page, status, _HEADERS | CHALLENGE if status == 401 else _HEADERS)


def onward(next: str) -> Response:
    """A redirect would count as the issuer's doing, and the browser would hold back a `SameSite=Strict` cookie."""
    url = escape(destination(next))
    head, main = f'<meta http-equiv="refresh" content="0; url={url}">', f'<p><a href="{url}">Continue</a></p>'
    page = _PAGE.format(head=head, style=_STYLE, main=main, script="")
    return HTMLResponse(page, headers=_HEADERS | {"Referrer-Policy": "no-referrer"})
