"""Sending a request on to another replica, at most once."""

from collections.abc import AsyncIterator
from ssl import SSLContext

import aiohttp
from starlette.responses import Response, StreamingResponse
from yarl import URL

from ledger.client.wire import TERM_HEADER
from ledger.core.model.refusals import OutcomeUnknown

PASSED_BACK = ("Content-Type", "Retry-After", "WWW-Authenticate", TERM_HEADER)
FORWARD_SECONDS = 60
BUFFERED_BYTES = 4 * 1024 * 1024
"""A longer answer is passed on as it comes. A batch's can be thousands of times the size of its request."""

_NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)
UNANSWERED = "The leader was sent this, and did not answer. It may have been written. Send it again."


async def _send_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Turn a dropped connection into an error that aiohttp does not know, and so does not retry.

    It would resend a PUT or DELETE. If that could not connect, a written command would pass for one never sent.
    """
    try:
        return await send(request)
    except _NEVER_SENT:
        raise
    except aiohttp.ClientError as error:
        raise OutcomeUnknown(UNANSWERED) from error


class HttpRelay:
    def __init__(self, tls: SSLContext | None = None) -> None:
        # Shorter than a replica keeps an idle connection: one that closes under a request leaves its outcome unknown.
        connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=15, ssl=tls or True)
        timeout = aiohttp.ClientTimeout(total=FORWARD_SECONDS, connect=1)
        # aiohttp, since httpx2 takes several times its CPU a request: see benchmarks/http_clients.py.
        self._session = aiohttp.ClientSession(
            connector=connector, timeout=timeout, cookie_jar=aiohttp.DummyCookieJar(), middlewares=[_send_once]
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Response | None:
        try:
            return await self._exchange(method, URL(url, encoded=True), headers, body)
        except _NEVER_SENT:
            return None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise OutcomeUnknown(UNANSWERED) from error

    async def _exchange(self, method: str, url: URL, headers: dict[str, str], body: bytes) -> Response:
        response = await self._session.request(method, url, data=body, headers=headers, allow_redirects=False)
        passed = {name: response.headers[name] for name in PASSED_BACK if name in response.headers}
        start = bytearray()
        try:
            while len(start) < BUFFERED_BYTES and (chunk := await response.content.readany()):
                start += chunk
        except BaseException:
            response.close()
            raise
        if response.content.at_eof():
            response.release()
            return Response(bytes(start), response.status, passed)
        return StreamingResponse(_rest_of(response, bytes(start)), response.status, passed)


async def _rest_of(response: aiohttp.ClientResponse, start: bytes) -> AsyncIterator[bytes]:
    """If the leader breaks off, so does this, and the caller knows that it has no answer."""
    async with response:
        yield start
        async for chunk in response.content.iter_any():
            yield chunk
