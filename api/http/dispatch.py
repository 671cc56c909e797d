"""Getting a request to its cluster's leader: this replica's writer, or another replica, one hop at most."""

import asyncio
from collections.abc import AsyncIterator
from ssl import SSLContext

import aiohttp
from starlette.responses import Response, StreamingResponse
from starlette.types import Scope
from yarl import URL

from api.http.answers import PROBLEM
from ledger.core.model.refusals import NoLeader, OutcomeUnknown
from ledger.replica.cluster_replica import ClusterReplica
from ledger.replica.replica import Replica
from ledger.replica.submissions import Answer, NotLeading, Submission

FORWARDED = "gpuledger-forwarded"
PASSED_ON = frozenset({b"authorization", b"content-type", b"x-request-id"})
PASSED_BACK = ("Content-Type", "Retry-After", "WWW-Authenticate")
LEADERLESS_SECONDS = 2.0
"""How long a request waits for an election before it is told `no_leader`."""

LOOK_AGAIN_SECONDS = 0.05
FORWARD_SECONDS = 60
BUFFERED_BYTES = 4 * 1024 * 1024
"""A longer answer is passed on as it comes. A batch's can be thousands of times the size of its request."""

_NEVER_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)
_UNANSWERED = "The leader was sent this, and did not answer. It may have been written. Send it again."


async def _send_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Turn a dropped connection into an error that aiohttp does not know, and so does not retry.

    It would resend a PUT or DELETE. If that could not connect, a written command would pass for one never sent.
    """
    try:
        return await send(request)
    except _NEVER_SENT:
        raise
    except aiohttp.ClientError as error:
        raise OutcomeUnknown(_UNANSWERED) from error


def _is_a_proxys_failure(response: Response) -> bool:
    """A mesh answers 503 also where the leader took a command and died. Only the ledger's own 503 can be trusted."""
    return response.status_code >= 500 and not response.headers.get("content-type", "").startswith(PROBLEM)


class Dispatcher:
    def __init__(self, replica: Replica, tls: SSLContext | None = None) -> None:
        self.replica = replica
        # Shorter than a replica keeps an idle connection: one that closes under a request leaves its outcome unknown.
        connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=15, ssl=tls or True)
        timeout = aiohttp.ClientTimeout(total=FORWARD_SECONDS, connect=1)
        # aiohttp, since httpx2 takes several times its CPU a request: see benchmarks/http_clients.py.
        self._session = aiohttp.ClientSession(
            connector=connector, timeout=timeout, cookie_jar=aiohttp.DummyCookieJar(), middlewares=[_send_once]
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, cluster: str, request: Submission, scope: Scope, body: bytes) -> Answer | Response:
        """This replica's own answer, or the leader's response to the same HTTP request."""
        cluster_replica = self.replica.clusters.get(cluster) or await self.replica.cluster(cluster)
        deadline = None
        while True:
            if cluster_replica.writer is not None:
                try:
                    return await cluster_replica.writer.submit(request)
                except NotLeading:
                    pass
            elif (leader := self._other_leader(cluster_replica)) is not None:
                if any(name == FORWARDED.encode() for name, _ in scope["headers"]):
                    raise NoLeader(f"The lead of cluster {cluster} has just moved. Send it again.")
                if (response := await self._forward(cluster_replica, leader, scope, body)) is not None:
                    return response
            now = asyncio.get_running_loop().time()
            deadline = deadline or now + LEADERLESS_SECONDS
            if now >= deadline or not self.replica.connected:
                raise NoLeader(
                    cluster_replica.halted or f"Cluster {cluster} has no leader just now. Send it again shortly."
                )
            await cluster_replica.changed(LOOK_AGAIN_SECONDS)

    def _other_leader(self, cluster_replica: ClusterReplica) -> str | None:
        head, candidate = cluster_replica.head, self.replica.candidate
        return None if head.vacant or head.holder == candidate.key else head.leader

    async def _forward(
        self, cluster_replica: ClusterReplica, leader: str, scope: Scope, body: bytes
    ) -> Response | None:
        """None where the leader certainly did not take it."""
        holder = cluster_replica.head.holder
        sending = asyncio.ensure_future(self._relay(leader, scope, body))
        try:
            # A frozen leader never answers. Once another has taken over, the caller should ask that one.
            while cluster_replica.head.holder == holder and not sending.done():
                await asyncio.wait([sending], timeout=0.1)
            if not sending.done():
                await asyncio.wait([sending], timeout=0.2)
            if sending.done() and not _is_a_proxys_failure(response := sending.result()):
                return None if response.status_code == NoLeader.status else response
        except _NEVER_SENT:
            return None
        except (aiohttp.ClientError, TimeoutError):
            pass
        finally:
            sending.cancel()
        raise OutcomeUnknown(_UNANSWERED)

    async def _relay(self, leader: str, scope: Scope, body: bytes) -> Response:
        target = scope["raw_path"] + (b"?" + scope["query_string"] if scope["query_string"] else b"")
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"] if name in PASSED_ON}
        headers[FORWARDED] = "1"
        url = URL(leader.rstrip("/") + target.decode("latin-1"), encoded=True)
        response = await self._session.request(scope["method"], url, data=body, headers=headers, allow_redirects=False)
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
