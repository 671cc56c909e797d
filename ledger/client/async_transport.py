"""The async client's connections."""

import ssl
from collections.abc import AsyncIterator

import httpx2

from ledger.client.transport import FAILURES, from_httpx, may_have_arrived, pool_options, to_httpx
from ledger.client.wire import HttpRequest, HttpResponse, NoAnswer

CONNECTIONS = 256


class AsyncTransport:
    def __init__(self, urls: list[str], tls: ssl.SSLContext | None) -> None:
        self._http = httpx2.AsyncClient(**pool_options(urls, tls, CONNECTIONS))

    async def send(self, request: HttpRequest) -> HttpResponse:
        try:
            answer = await self._http.send(to_httpx(request, request.url), stream=request.stream)
            if request.stream and answer.is_success:
                return from_httpx(request, answer, stream=AsyncBody(answer))
            return from_httpx(request, answer, await answer.aread())
        except FAILURES as error:
            raise NoAnswer(error, sent=may_have_arrived(error)) from error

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
        except FAILURES as error:
            raise NoAnswer(error) from error

    async def aclose(self) -> None:
        await self._answer.aclose()
