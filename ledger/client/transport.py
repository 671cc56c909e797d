"""The blocking client's connections.

They are the standard library's: httpx2 takes twice the CPU a request, and slows the start of every `gpuledger` command.
See benchmarks/http_clients.py.
"""

import base64
import os
import selectors
import ssl
import time
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection, IncompleteRead
from urllib.parse import SplitResult, unquote, urlsplit

from ledger.client import forks
from ledger.client.wire import IDLE_CONNECTIONS, IDLE_SECONDS, HttpRequest, HttpResponse, NoAnswer
from ledger.core.model.refusals import Invalid

_BROKEN = (OSError, HTTPException, zlib.error)
_CHUNK_BYTES = 1 << 16
_GZIP = 16 + zlib.MAX_WBITS


class Transport:
    """Threads may share it: each request has a connection to itself."""

    def __init__(self, urls: list[str], tls: ssl.SSLContext | None) -> None:
        self._origins = {(url.scheme, url.netloc): _Origin(url, tls) for url in map(urlsplit, urls)}
        self._given = urls, tls
        forks.watch(self)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A copy opens connections of its own."""
        return Transport, self._given

    def send(self, request: HttpRequest) -> HttpResponse:
        url = urlsplit(request.url)
        return self._origins[url.scheme, url.netloc].send(
            request, request.url.removeprefix(f"{url.scheme}://{url.netloc}")
        )

    def close(self) -> None:
        for origin in self._origins.values():
            origin.close()

    def start_afresh(self) -> None:
        """On a connection that it shared with its parent, either could read the other's answer."""
        self.close()


class Body:
    """An answer that is read as it comes. Its connection is not used again."""

    def __init__(self, connection: HTTPConnection, answer: HTTPResponse) -> None:
        self._connection, self._answer = connection, answer

    def __iter__(self) -> Iterator[bytes]:
        gzip = zlib.decompressobj(_GZIP) if _is_gzipped(self._answer) else None
        try:
            while chunk := self._answer.read1(_CHUNK_BYTES):
                if plain := gzip.decompress(chunk) if gzip else chunk:
                    yield plain
            if self._answer.length or (gzip and not gzip.eof):
                raise IncompleteRead(b"", self._answer.length)
        except _BROKEN as error:
            raise NoAnswer(error) from error

    def close(self) -> None:
        self._answer.close()
        self._connection.close()


class _Origin:
    """One replica, and the connections to it that are open and idle."""

    def __init__(self, url: SplitResult, tls: ssl.SSLContext | None) -> None:
        self._secure, self._given_tls = url.scheme == "https", tls
        self._address = (str(url.hostname), url.port or (443 if self._secure else 80))
        self._proxy = _proxy_for(url)
        self._idle: deque[tuple[float, HTTPConnection]] = deque()

    def send(self, request: HttpRequest, target: str) -> HttpResponse:
        connection = self._reuse() or self._connect(request.connect_seconds)
        try:
            answer = self._ask(connection, request, target)
            head = request, answer.status, answer.reason, {name.lower(): value for name, value in answer.getheaders()}
            if request.stream and HttpResponse(*head).ok:
                return HttpResponse(*head, stream=Body(connection, answer))
            with answer:
                content = zlib.decompress(answer.read(), _GZIP) if _is_gzipped(answer) else answer.read()
        except BaseException as error:
            connection.close()
            if isinstance(error, _BROKEN):
                raise NoAnswer(error) from error
            raise
        if connection.sock and len(self._idle) < IDLE_CONNECTIONS:
            self._idle.append((time.monotonic(), connection))
        else:
            connection.close()
        return HttpResponse(*head, content)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop()[1].close()

    def _ask(self, connection: HTTPConnection, request: HttpRequest, target: str) -> HTTPResponse:
        headers = dict(request.headers)
        if self._proxy and not self._secure:
            target, headers = request.url, headers | _credentials(self._proxy)
        connection.sock.settimeout(request.read_seconds)
        # A server that refuses a body hangs up before its end, and its answer says why.
        with suppress(ConnectionError, ssl.SSLEOFError):
            connection.request(request.method, target, request.body, headers)
        return connection.getresponse()

    def _reuse(self) -> HTTPConnection | None:
        with suppress(IndexError):
            while True:
                since, connection = self._idle.pop()
                if time.monotonic() - since < IDLE_SECONDS and not _was_hung_up(connection):
                    return connection
                connection.close()
        return None

    def _connect(self, seconds: float) -> HTTPConnection:
        address = (str(self._proxy.hostname), self._proxy.port or 80) if self._proxy else self._address
        connection = (
            HTTPSConnection(*address, timeout=seconds, context=self._tls)
            if self._secure
            else HTTPConnection(*address, timeout=seconds)
        )
        if self._proxy and self._secure:
            connection.set_tunnel(*self._address, _credentials(self._proxy))
        try:
            connection.connect()
        except _BROKEN as error:
            connection.close()
            raise NoAnswer(error, sent=False) from error
        return connection

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return self._given_tls or ssl.create_default_context()


def _is_gzipped(answer: HTTPResponse) -> bool:
    return answer.getheader("Content-Encoding", "").lower() == "gzip"


def _was_hung_up(connection: HTTPConnection) -> bool:
    """An idle connection has nothing to read but its end."""
    with selectors.DefaultSelector() as selector:
        selector.register(connection.sock, selectors.EVENT_READ)
        return bool(selector.select(0))


def _proxy_for(url: SplitResult) -> SplitResult | None:
    """As `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY` have it."""
    if not any(name.lower().endswith("_proxy") for name in os.environ):
        return None
    from urllib.request import getproxies, proxy_bypass

    proxies = getproxies()
    given = proxies.get(url.scheme) or proxies.get("all")
    if not given or proxy_bypass(url.netloc) or proxy_bypass(str(url.hostname)):
        return None
    with suppress(ValueError):
        proxy = urlsplit(given if "://" in given else f"http://{given}")
        if proxy.scheme == "http" and proxy.hostname and proxy.port != 0:
            return proxy
    raise Invalid(f"the environment's proxy for {url.hostname} is not like http://HOST:PORT. NO_PROXY goes round it")


def _credentials(proxy: SplitResult) -> dict[str, str]:
    if proxy.username is None:
        return {}
    secret = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
    return {"Proxy-Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}
