"""Requests to the Kubernetes API server. Nothing here ever resends a write."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiohttp
import msgspec

from gpuledger.sources.kubernetes.credentials import Credentials, NoCredentials
from gpuledger.sources.kubernetes.kubeconfig import BadKubeconfig, find_route
from ledger.core.model.refusals import LedgerError

REQUEST_SECONDS = 30
CONNECTIONS = 32


class ApiError(LedgerError):
    """The API server said no, or (`status` 0) did not answer."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"the Kubernetes API answered {status}: {message}" if status else message)
        self.status = status

    @property
    def certain(self) -> bool:
        """Whether this very request is known to have changed nothing."""
        return 400 <= self.status < 500 and self.status not in (408, 499)


class _Status(msgspec.Struct):
    code: int = 500
    message: str = ""


def api_error(status: int | None, body: bytes) -> ApiError:
    try:
        told = msgspec.json.decode(body, type=_Status)
    except msgspec.DecodeError:
        told = _Status(message=body[:200].decode(errors="replace"))
    return ApiError(status or told.code, told.message)


class ApiServer:
    def __init__(self, kubeconfig: Path | None, context: str | None = None) -> None:
        self._route = find_route(kubeconfig, context)
        self._credentials = Credentials(self._route)
        self.url = self._route.url

    async def __aenter__(self) -> Self:
        headers = {"User-Agent": "gpuledger"}
        if self._route.cluster.disable_compression:
            headers["Accept-Encoding"] = "identity"
        proxy, connector = self._route.proxy, None
        self._unreachable: tuple[type[Exception], ...] = (aiohttp.ClientError, OSError)
        if proxy and proxy.lower().startswith("socks"):
            connector, proxy = self._through_socks(proxy), None
        connector = connector or aiohttp.TCPConnector(limit=CONNECTIONS)
        self._session = aiohttp.ClientSession(connector=connector, headers=headers, proxy=proxy)
        return self

    def _through_socks(self, proxy: str) -> aiohttp.TCPConnector:
        try:
            import aiohttp_socks as socks
        except ImportError:
            raise BadKubeconfig("a SOCKS proxy needs one more package: pip install 'gpu-ledger[socks]'") from None
        self._unreachable += (socks.ProxyError, socks.ProxyConnectionError, socks.ProxyTimeoutError, EOFError)
        return socks.ProxyConnector.from_url("socks5://" + proxy.partition("://")[2], rdns=True, limit=CONNECTIONS)

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def get(self, path: str, **query: str) -> bytes:
        async with self._request("GET", path, params=query) as response:
            return await response.read()

    async def post(self, path: str, body: object) -> None:
        async with self._request("POST", path, data=msgspec.json.encode(body)) as response:
            await response.read()

    async def patch(self, path: str, body: object) -> None:
        data = msgspec.json.encode(body)
        async with self._request("PATCH", path, "application/merge-patch+json", data=data) as response:
            await response.read()

    async def lines(self, path: str, seconds: float, **query: str) -> AsyncGenerator[list[bytes], None]:
        """The whole lines of a streamed answer, as they arrive."""
        async with self._request("GET", path, seconds=seconds, params=query) as response:
            yield []  # Tells the caller that the stream is open, however long it then stays quiet.
            rest = b""
            async for chunk in response.content.iter_any():
                *whole, rest = (rest + chunk).split(b"\n")
                yield whole

    @asynccontextmanager
    async def _request(
        self, method: str, path: str, media: str = "application/json", seconds: float = REQUEST_SECONDS, **options: Any
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        try:
            proof = await self._credentials.proof()
            headers, timeout = [("Content-Type", media), *proof.headers], aiohttp.ClientTimeout(total=seconds)
            options |= {"ssl": proof.tls, "server_hostname": self._route.cluster.tls_server_name or None}
            async with self._session.request(
                method, self.url + path, headers=headers, timeout=timeout, allow_redirects=False, **options
            ) as response:
                if response.status == 401:
                    self._credentials.refused(proof)  # The next request fetches others.
                if response.status >= 300:
                    raise api_error(response.status, await response.read())
                yield response
        except NoCredentials as error:
            raise ApiError(401, str(error)) from error
        except aiohttp.ClientHttpProxyError as error:
            # Its own message has the proxy's URL, password and all.
            raise ApiError(0, f"the proxy answered {error.status} for {self.url}") from None
        except self._unreachable as error:
            raise ApiError(0, f"no answer from {self.url}: {str(error) or type(error).__name__}") from error
