"""One trusted issuer: its description and its keys, kept fresh, and kept while it is down."""

import asyncio
import logging
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

import httpx2
import msgspec
from joserfc import jwk
from joserfc.errors import JoseError
from msgspec import Struct

from api.access.oidc import protocol, stored_keys
from api.access.oidc.protocol import Discovery, IssuerError
from api.access.oidc.settings import IssuerSettings
from ledger.log.database import Database
from ledger.log.errors import DatabaseError

log = logging.getLogger(__name__)

REFRESH_SECONDS = 300
"""How long a key that its issuer has withdrawn can still be taken."""

RETRY_SECONDS = 10
FETCHES_AT_ONCE = 5
"""However many unknown keys callers name, they bring about this many fetches, and then one every `RETRY_SECONDS`."""

ANSWER_SECONDS = 5
ANSWER_BYTES = 1024 * 1024
SHORTEST_RSA_BITS = 2048

_KUBERNETES_KEYS = "/openid/v1/jwks"

Keys = dict[str, jwk.Key]
"""By thumbprint and `kid`."""


class _KeySet(Struct):
    keys: list[dict[str, Any]]


class Issuer:
    def __init__(self, settings: IssuerSettings, tls: ssl.SSLContext, database: Database) -> None:
        self.url, self.audiences = settings.url, settings.audiences
        self.keys: Keys = {}
        self.discovery: Discovery | None = None
        self.trouble: str | None = None
        """Why the last fetch failed."""

        self._token, self._tls, self._database = settings.discovery_token, tls, database
        self._fetched_at = datetime.min.replace(tzinfo=UTC)
        self._fetching: asyncio.Task[None] | None = None
        self._rested_at = 0.0

    async def keep_fresh(self) -> None:
        try:
            while True:
                await self._fetch_once()
                await asyncio.sleep(RETRY_SECONDS if self.trouble else REFRESH_SECONDS)
        finally:
            if self._fetching is not None:
                self._fetching.cancel()
                await asyncio.wait([self._fetching])

    async def refresh(self, until: Callable[[], bool]) -> None:
        """Fetch on a caller's behalf, unless callers have asked too often. `until` says if it has what it needs."""
        if self._is_fetching:  # That one began before the caller came, and may be too early for it.
            await self._fetch_once()
            if until() or self.trouble:
                return
        if not self._is_fetching:
            now = time.monotonic()
            rested_at = max(self._rested_at, now) + RETRY_SECONDS
            if rested_at - now > FETCHES_AT_ONCE * RETRY_SECONDS:
                return
            self._rested_at = rested_at
        await self._fetch_once()

    async def recall_keys(self) -> None:
        """Take those that any replica has fetched since this one last did."""
        with suppress(DatabaseError, IssuerError):
            if stored := await stored_keys.newer(self._database, self.url, self._fetched_at):
                self._take(*stored)

    async def described(self) -> Discovery:
        if self.discovery is None:
            await self.refresh(until=lambda: self.discovery is not None)
        if self.discovery is None:
            raise IssuerError(f"{self.url} cannot be reached. The replica's log says why.")
        return self.discovery

    async def request(self, method: str, url: str, **parts: Any) -> tuple[int, bytes]:
        """The answer's status and body. No redirect is followed, so a secret goes only where it is sent."""
        body = bytearray()
        try:
            async with (
                asyncio.timeout(ANSWER_SECONDS),
                httpx2.AsyncClient(verify=self._tls, trust_env=url.startswith("https:")) as http,
                http.stream(method, url, **parts) as answer,
            ):
                async for chunk in answer.aiter_bytes():
                    body += chunk
                    if len(body) > ANSWER_BYTES:
                        raise IssuerError(f"{url} answered with more than {ANSWER_BYTES // 1024} KiB.")
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
            raise IssuerError(f"No answer from {url}: {str(error) or 'it took too long'}.") from None
        return answer.status_code, bytes(body)

    @property
    def _is_fetching(self) -> bool:
        return self._fetching is not None and not self._fetching.done()

    async def _fetch_once(self) -> None:
        """All who ask meanwhile share one fetch, which goes on if they leave."""
        if self._fetching is None or not self._is_fetching:
            self._fetching = asyncio.create_task(self._fetch())
        await asyncio.wait([self._fetching])

    async def _fetch(self) -> None:
        began = datetime.now(UTC)
        try:
            description, is_private = await self._get(protocol.discovery_url(self.url))
            self.discovery = protocol.discovered(self.url, description)
            document, _ = await self._get(self._keys_url(self.discovery, is_private))
            self._take(document, began)
        except Exception as error:
            if str(error) != self.trouble:
                unforeseen = not isinstance(error, IssuerError)
                log.warning("The keys of %s could not be fetched. %s", self.url, error, exc_info=unforeseen)
            self.trouble = str(error) or repr(error)
            await self.recall_keys()
        else:
            self.trouble = None
            try:
                await stored_keys.keep(self._database, self.url, document, began)
            except DatabaseError as error:
                log.warning("The keys of %s could not be stored. %s", self.url, error)

    def _take(self, document: bytes, fetched_at: datetime) -> None:
        keys = _signing_keys(document)
        if keys.keys() != self.keys.keys():
            log.info("Issuer %s signs with %d key%s.", self.url, len(keys), "s" * (len(keys) != 1))
        self.keys, self._fetched_at = keys, fetched_at

    def _keys_url(self, discovery: Discovery, is_private: bool) -> str:
        url = discovery.endpoint("jwks_uri")
        if is_private and urlsplit(url).path == _KUBERNETES_KEYS and not urlsplit(self.url).path.strip("/"):
            # An API server names its keys by its node's address. It has them under the issuer's name too.
            return self.url.removesuffix("/") + _KUBERNETES_KEYS
        return url

    async def _get(self, url: str) -> tuple[bytes, bool]:
        """The document, and whether that took the token. A hosted cluster's public issuer neither needs nor gets it."""
        headers = {"Accept": "application/json, application/jwk-set+json"}
        status, body = await self.request("GET", url, headers=headers)
        if status in (401, 403) and self._token and urlsplit(url)[:2] == urlsplit(self.url)[:2]:
            headers["Authorization"] = f"Bearer {self._token()}"
            status, body = await self.request("GET", url, headers=headers)
        if status != 200:
            hint = " See --oidc-discovery-token-file." if status in (401, 403) else ""
            raise IssuerError(f"{url} answered {status}.{hint}")
        return body, "Authorization" in headers


def _signing_keys(document: bytes) -> Keys:
    """A key of an unknown or weak kind is passed over, and so is a shared secret, which anyone could sign with."""
    try:
        listed = msgspec.json.decode(document, type=_KeySet).keys
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise IssuerError(f"Its answer is not a set of keys: {error}") from None
    keys: Keys = {}
    for one in listed:
        if one.get("kty") in ("RSA", "EC", "OKP") and one.get("use", "sig") == "sig":
            with suppress(JoseError, ValueError, TypeError, KeyError):
                key = jwk.import_key(one)
                if not isinstance(key, jwk.RSAKey) or key.public_key.key_size >= SHORTEST_RSA_BITS:
                    keys[f"{key.thumbprint()} {key.kid}"] = key
    return keys
