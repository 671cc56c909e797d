"""Where a Prometheus is, and what it takes to be let in."""

import base64
import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urlsplit

from gpuledger.errors import BadInput


@dataclass(frozen=True)
class Endpoint:
    """`url` has no credentials, so it may be shown."""

    url: str
    tls: ssl.SSLContext | None = None
    authorization: str | None = field(default=None, repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)

    def redacted(self, text: str) -> str:
        """For what a server says, which may repeat what it was sent."""
        for secret in filter(None, self.secrets):
            text = text.replace(secret, "***")
        return text


def endpoint(url: str, token_file: Path | None, password_file: Path | None, ca_cert: Path | None) -> Endpoint:
    parts = _split(url)
    shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{quote(parts.path.rstrip('/'), safe='/%:@')}"
    if ca_cert and parts.scheme != "https":
        raise BadInput("--prometheus-ca-cert needs a URL that starts with https://")
    tls = _trusting(ca_cert) if ca_cert else None
    if token_file:
        if parts.username is not None or password_file:
            raise BadInput("give Prometheus a token, or a user and a password, but not both")
        token = _secret(token_file).strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise BadInput(f"{token_file}: a token is one word of ASCII")
        return Endpoint(shown, tls, f"Bearer {token}", (token,))
    if parts.username is None:
        if password_file:
            raise BadInput("--prometheus-password-file needs a user in the URL, as in https://USER@HOST")
        return Endpoint(shown, tls)
    password = _secret(password_file) if password_file else unquote(parts.password or "")
    basic = base64.b64encode(f"{unquote(parts.username)}:{password}".encode(errors="surrogateescape")).decode()
    return Endpoint(shown, tls, f"Basic {basic}", (basic, password))


def _split(url: str) -> SplitResult:
    """A URL that is wrong is not repeated, as there is no telling where in it a password stands."""
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        usable = parts.scheme in ("http", "https") and parts.port != 0 and re.fullmatch(r"[\w.:%-]+", host)
        if usable and not (parts.query or parts.fragment or "@" in parts.path) and url.isprintable():
            return parts
    except ValueError:
        pass
    raise BadInput("the URL of Prometheus is written like https://HOST:9090 or https://USER@HOST/PREFIX, with no query")


def _secret(file: Path) -> str:
    try:
        return file.read_text("utf-8", "surrogateescape").rstrip("\r\n")
    except OSError as error:
        # Its name is left out, in case the secret itself was given for it.
        raise BadInput(f"the file with the token or password of Prometheus cannot be read: {error.strerror}") from None


def _trusting(ca_cert: Path) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_cert)
    except OSError as error:
        raise BadInput(f"{ca_cert}: not a PEM certificate that can be read: {error.strerror}") from None
