"""The blocking client's connections, and what the async client's have in common with them."""

import ssl
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any
from urllib.parse import SplitResult, urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from ledger.client.wire import HttpRequest, HttpResponse, NoAnswer
from ledger.core.model.refusals import Invalid

IDLE_CONNECTIONS = 64
IDLE_SECONDS = 4.0
"""Shorter than a server keeps an idle connection, so that a command is not sent into one that is closing."""

FAILURES = (httpx2.RequestError, httpx2.InvalidURL, OSError)
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError, httpx2.InvalidURL)


def pool_options(urls: list[str], tls: ssl.SSLContext | None, connections: int | None) -> dict[str, Any]:
    if tls is None:
        # Loading the authorities takes longer than a request. The other context trusts nobody, and is never used.
        secure = any(url.startswith("https:") for url in urls)
        tls = ssl.create_default_context() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    limits = httpx2.Limits(
        max_connections=connections, max_keepalive_connections=IDLE_CONNECTIONS, keepalive_expiry=IDLE_SECONDS
    )
    return {"verify": tls, "limits": limits}


def to_httpx(request: HttpRequest, url: httpx2.URL | str, **extensions: Any) -> httpx2.Request:
    extensions["timeout"] = httpx2.Timeout(request.read_seconds, connect=request.connect_seconds).as_dict()
    return httpx2.Request(request.method, url, headers=request.headers, content=request.body, extensions=extensions)


def from_httpx(request: HttpRequest, answer: httpx2.Response, content: bytes = b"", stream: Any = None) -> HttpResponse:
    return HttpResponse(request, answer.status_code, answer.reason_phrase, dict(answer.headers), content, stream)


def may_have_arrived(error: Exception) -> bool:
    return not isinstance(error, _NEVER_SENT)


class Transport:
    """Threads may share it: each request has a connection to itself."""

    def __init__(self, urls: list[str], tls: ssl.SSLContext | None) -> None:
        options = pool_options(urls, tls, connections=None)
        self._origins = {(url.scheme, url.netloc): _Origin(url, options) for url in map(urlsplit, urls)}

    def send(self, request: HttpRequest) -> HttpResponse:
        url = urlsplit(request.url)
        return self._origins[url.scheme, url.netloc].send(request)

    def close(self) -> None:
        for origin in self._origins.values():
            origin.pool.close()


class Body:
    """An answer that is read as it comes."""

    def __init__(self, answer: httpx2.Response) -> None:
        self._answer = answer

    def __iter__(self) -> Iterator[bytes]:
        try:
            yield from self._answer.iter_bytes()
        except FAILURES as error:
            raise NoAnswer(error) from error

    def close(self) -> None:
        self._answer.close()


class _Origin:
    """One replica. Not an `httpx2.Client`, which logs each request and fails on a SOCKS proxy that it would not use."""

    def __init__(self, url: SplitResult, options: dict[str, Any]) -> None:
        self._base = f"{url.scheme}://{url.netloc}"
        proxy = _proxy_for(url)
        self._tunnels = proxy is not None and url.scheme == "https"
        try:
            self._url = httpx2.URL(self._base)
            self.pool = httpx2.HTTPTransport(proxy=proxy, **options)
        except httpx2.InvalidURL as error:
            raise Invalid(f"{self._base} or its proxy is not a valid URL: {error}") from None

    def send(self, request: HttpRequest) -> HttpResponse:
        opening_tunnel = False

        def trace(event: str, details: dict[str, Any]) -> None:
            nonlocal opening_tunnel
            if event.endswith("send_request_headers.started"):
                opening_tunnel = details["request"].method == b"CONNECT"

        # As `target`, a path is sent as it is. In a URL it would be parsed again, and lose its dot segments.
        target = request.url.removeprefix(self._base).encode()
        outgoing = to_httpx(request, self._url, target=target, trace=trace if self._tunnels else None)
        try:
            answer = self.pool.handle_request(outgoing)
            if request.stream and answer.is_success:
                return from_httpx(request, answer, stream=Body(answer))
            with closing(answer):
                return from_httpx(request, answer, answer.read())
        except FAILURES as error:
            raise NoAnswer(error, sent=may_have_arrived(error) and not opening_tunnel) from error


def _proxy_for(url: SplitResult) -> str | None:
    """As `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY` have it."""
    proxies = getproxies()
    given = proxies.get(url.scheme) or proxies.get("all")
    if not given or proxy_bypass(url.netloc) or proxy_bypass(str(url.hostname)):
        return None
    with suppress(ValueError):
        proxy = urlsplit(given if "://" in given else f"http://{given}")
        if proxy.scheme == "http" and proxy.hostname and proxy.port != 0:
            return proxy.geturl()
    raise Invalid(f"the environment's proxy for {url.hostname} is not like http://HOST:PORT. NO_PROXY goes round it")
