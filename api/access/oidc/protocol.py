"""What a replica and `gpuledger login` both say to an issuer, and read from it. No I/O, and no server library."""

import re
from base64 import b64encode, urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256
from typing import Any
from urllib.parse import quote_plus, urlsplit

import msgspec
from msgspec import Struct

from api.access.addresses import is_loopback
from ledger.core.model import limits
from ledger.core.model.refusals import OutOfReach

LOGIN = "/v1/login"
OFFLINE = "offline_access"
"""The scope that asks for a refresh token."""

_USUAL_SCOPES = ("profile", "email", "groups", OFFLINE)
_URL = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~:/@!$&'()*+,;=%-]*)?", re.ASCII)


class IssuerError(OutOfReach):
    """An issuer cannot be reached, or answers what the protocol does not allow."""


class LoginSettings(Struct, frozen=True):
    """How a person gets a token for this ledger. With no `scopes`, ask for the usual ones that the issuer has."""

    issuer: str
    client_id: str
    audiences: tuple[str, ...]
    scopes: tuple[str, ...]


class Discovery(Struct, frozen=True):
    """An issuer's description of itself."""

    issuer: str
    jwks_uri: str
    authorization_endpoint: str | None = None
    token_endpoint: str | None = None
    device_authorization_endpoint: str | None = None
    revocation_endpoint: str | None = None
    scopes_supported: tuple[str, ...] | None = None
    token_endpoint_auth_methods_supported: tuple[str, ...] | None = None

    def endpoint(self, name: str) -> str:
        """One of its URLs, if it has that one and it is safe to use."""
        url: str | None = getattr(self, name)
        if url is None or not url.startswith("http"):
            raise IssuerError(f"{self.issuer} has no `{name}`.")
        if not (url.startswith("https://") or (_is_local(url) and _is_local(self.issuer))):
            raise IssuerError(f"The `{name}` of {self.issuer} is plain HTTP, which is for loopback only.")
        return url

    def scopes(self, given: tuple[str, ...]) -> list[str]:
        usual = [scope for scope in _USUAL_SCOPES if scope in (self.scopes_supported or ())]
        return list(dict.fromkeys(["openid", *(given or usual)]))

    def as_client(self, id: str, secret: str | None, form: dict[str, str]) -> dict[str, Any]:
        """The `data` and `headers` of a request that says which client sends it."""
        data, headers = form | {"client_id": id}, {"Accept": "application/json"}
        methods = self.token_endpoint_auth_methods_supported or ("client_secret_basic",)
        if secret and "client_secret_basic" in methods:
            pair = f"{quote_plus(id)}:{quote_plus(secret)}"
            headers["Authorization"] = f"Basic {b64encode(pair.encode()).decode()}"
        elif secret:
            data["client_secret"] = secret
        return {"data": data, "headers": headers}


class Granted(Struct, frozen=True):
    """A token endpoint's answer, be it tokens or an error."""

    id_token: str | None = None
    access_token: str | None = None
    refresh_token: str | None = None
    error: str | None = None
    error_description: str | None = None

    @property
    def why_not(self) -> str:
        return printable(": ".join(filter(None, (self.error, self.error_description))) or "it gave no ID token")


def printable(text: str) -> str:
    """Another's words, made fit for a terminal and a log."""
    return "".join(filter(str.isprintable, text[:300]))


def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False


def checked_issuer(url: str) -> str:
    """Raises `ValueError` for what cannot name an issuer."""
    if not _URL.fullmatch(url) or len(url) > limits.ID_LENGTH:
        raise ValueError(f"an issuer is a URL of at most {limits.ID_LENGTH} characters, with no user or query")
    if not (url.startswith("https://") or _is_local(url)):
        raise ValueError("an issuer needs https, unless it is on loopback")
    return url


def discovery_url(issuer: str) -> str:
    return f"{issuer.removesuffix('/')}/.well-known/openid-configuration"


def discovered(issuer: str, document: bytes) -> Discovery:
    try:
        found = msgspec.json.decode(document, type=Discovery)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise IssuerError(f"{discovery_url(issuer)} does not describe an issuer: {error}") from None
    if found.issuer != issuer:
        raise IssuerError(f"{issuer} calls itself {printable(found.issuer)}. The two must be spelled alike.")
    return found


def granted(issuer: str, status: int, body: bytes) -> Granted:
    if status < 500:
        try:
            return msgspec.json.decode(body, type=Granted)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            pass
    raise IssuerError(f"{issuer} answered {status}, with no tokens.")


def hashed(text: str) -> str:
    """SHA-256 as PKCE spells it."""
    return urlsafe_b64encode(sha256(text.encode()).digest()).rstrip(b"=").decode()


def challenge(verifier: str) -> dict[str, str]:
    return {"code_challenge": hashed(verifier), "code_challenge_method": "S256"}


def is_jwt(token: bytes) -> bool:
    return token.startswith(b"e") and token.count(b".") == 2


def audiences(claims: dict[str, Any]) -> list[Any]:
    return named if isinstance(named := claims.get("aud"), list) else [named]


def unverified_claims(token: str) -> dict[str, Any]:
    """What a token of one's own says about itself. Empty if it is no JWT."""
    try:
        _, payload, _ = token.split(".")
        return msgspec.json.decode(urlsafe_b64decode(payload + "=="), type=dict[str, Any])
    except (ValueError, msgspec.DecodeError):
        return {}
