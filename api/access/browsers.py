"""Keeping web pages out. A browser reaches loopback for any page, and shows its cookies and certificates unasked."""

import re
from urllib.parse import urlsplit

from api.access.addresses import is_loopback
from api.access.policy import READS, is_public
from api.http.answers import is_page
from ledger.core.model.refusals import Forbidden

Headers = dict[bytes, bytes]

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^\[\]:]+))(?::[0-9]*)?")
# What a page may send to another site without that site's consent.
_FORM_TYPES = (b"text/plain", b"application/x-www-form-urlencoded", b"multipart/form-data")


def host_of(url: str) -> str:
    """Empty where it has none that can be read."""
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def require_local_host(host: bytes, advertised: str) -> None:
    """A page can point its own name at 127.0.0.1, but the browser still sends that name."""
    parts = _HOST.fullmatch(host.decode("latin-1").lower())
    if parts is None or not (is_loopback(name := parts[1] or parts[2]) or name == advertised):
        raise Forbidden("Without tokens, the ledger answers only to `localhost` and loopback addresses as `Host`.")


def require_own_origin(method: str, path: str, headers: Headers) -> None:
    site, origin = headers.get(b"sec-fetch-site"), headers.get(b"origin")
    if site is not None:
        foreign = site not in (b"same-origin", b"none")
    else:
        foreign = origin is not None and origin.partition(b"://")[2] != headers.get(b"host")
    if not foreign:
        return
    follows_link = method in READS and headers.get(b"sec-fetch-dest") == b"document"
    if not (follows_link and (is_page(path) or is_public(method, path))):
        raise Forbidden("The ledger takes no request from another site's page.")


def require_no_form(headers: Headers) -> None:
    if headers.get(b"content-type", b"").lstrip().lower().startswith(_FORM_TYPES):
        raise Forbidden(
            "The `Content-Type` header is that of a form or of plain text, which any web page could send. "
            "Send `Content-Type: application/json`, as `curl --json` does."
        )
