"""The async client's connections."""

import ssl
from collections.abc import AsyncIterator

import httpx2

from ledger.client.wire import IDLE_CONNECTIONS, IDLE_SECONDS, REQUESTS_AT_ONCE, HttpRequest, HttpResponse, NoAnswer

_POOL = httpx2.Limits(
    max_connections=REQUESTS_AT_ONCE, max_keepalive_connections=IDLE_CONNECTIONS, keepalive_expiry=IDLE_SECONDS
)
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError, httpx2.InvalidURL)


class AsyncTransport:
    def __init__(self, urls: list[str], tls: ssl.SSLContext | None) -> None:
        if tls is None:
            # Loading the authorities takes longer than a request. The other context trusts nobody, and is never used.
            secure = any(url.startswith("https:") for url in urls)
            tls = ssl.create_default_context() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._http = httpx2.AsyncClient(verify=tls, limits=_POOL)

    async def send(self, request: HttpRequest) -> HttpResponse:
        timeout = {"timeout": httpx2.Timeout(request.read_seconds, connect=request.connect_seconds).as_dict()}
        try:
            sent = httpx2.Request(
                request.method, request.url, headers=request.headers, content=request.body, extensions=timeout
            )
            answer = await self._http.send(sent, stream=request.stream)
            head = request, answer.status_code, answer.reason_phrase, dict(answer.headers)
            if request.stream and answer.is_success:
                return HttpResponse(*head, stream=AsyncBody(answer))
            return HttpResponse(*head, await answer.aread())
        except (httpx2.RequestError, httpx2.InvalidURL) as error:
            raise NoAnswer(error, sent=not isinstance(error, _NEVER_SENT)) from error
        except AttributeError as error:
            # uvloop has no socket left for a connection that was reset, and anyio asks it for its peer all the same.
            if error.name != "getpeername":
                raise
            raise NoAnswer(ConnectionResetError("The connection was reset.")) from error

    async def aclose(self) -> None:
        await self._http.aclose()


class AsyncBody:
    """An answer that is read as it comes."""

    def __init__(self, answer: httpx2.Response) -> None:
        self._answer = answer

    async def __aiter__(self) -> AsyncIterator[bytes]:
        try:
            async for chunk in self._answer.aiter_bytes():
                yield chunk
        except httpx2.RequestError as error:
            raise NoAnswer(error) from error

    async def aclose(self) -> None:
        await self._answer.aclose()
