"""Requests to the Kubernetes API server. lightkube reads the configuration; nothing here ever resends a write."""

import asyncio
import os
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self, cast

import aiohttp
import msgspec
import yaml
from lightkube import ConfigError, KubeConfig
from lightkube.config.client_adapter import verify_cluster
from lightkube.config.kubeconfig import SingleConfig
from lightkube.config.models import User, UserExec

from api.errors import BadInput
from ledger.core.refusals import LedgerError

REQUEST_SECONDS = 30
CONNECTIONS = 32


class BadKubeconfig(BadInput):
    """There is no usable description of how to reach the cluster."""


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
        """Without a file: the pod's service account, else `KUBECONFIG`, else `~/.kube/config`."""
        try:
            found = KubeConfig.from_file(kubeconfig) if kubeconfig else KubeConfig.from_env()
            self._config = cast(SingleConfig, found.get(context))  # It raises rather than give None.
            self._user = self._config.user or User()
            self._tls = verify_cluster(self._config.cluster, self._user, self._config.abs_file)
        except (TypeError, AttributeError) as error:
            raise BadKubeconfig(f"{kubeconfig or 'The kubeconfig'} has no clusters, contexts and users") from error
        except KeyError as error:
            raise BadKubeconfig(f"{kubeconfig or 'The kubeconfig'} lacks {error}") from error
        except (ConfigError, OSError, ValueError, msgspec.ValidationError, yaml.YAMLError) as error:
            raise BadKubeconfig(f"{kubeconfig or 'The kubeconfig'} cannot be used: {error}") from error
        self.url = self._config.cluster.server.rstrip("/")
        self._token: str | None = None

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=self._tls, limit=CONNECTIONS), headers={"User-Agent": "gpuledger"}
        )
        return self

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
            self._token = self._token or await self._fresh_token()
            headers = {"Content-Type": media} | ({"Authorization": f"Bearer {self._token}"} if self._token else {})
            timeout = aiohttp.ClientTimeout(total=seconds)
            async with self._session.request(
                method, self.url + path, headers=headers, timeout=timeout, allow_redirects=False, **options
            ) as response:
                if response.status == 401:
                    self._token = None  # Service-account and plugin tokens expire; the next request fetches another.
                if response.status >= 300:
                    raise api_error(response.status, await response.read())
                yield response
        except (aiohttp.ClientError, OSError) as error:
            raise ApiError(0, f"no answer from {self.url}: {str(error) or type(error).__name__}") from error

    async def _fresh_token(self) -> str | None:
        if self._user.token_file:
            return (await asyncio.to_thread(Path(self._config.abs_file(self._user.token_file)).read_text)).strip()
        if self._user.exec:
            return await _plugin_token(self._user.exec)
        return self._user.token


async def _plugin_token(plugin: UserExec) -> str:
    request = {"apiVersion": plugin.apiVersion, "kind": "ExecCredential", "spec": {"interactive": False}}
    env = os.environ | {variable.name: variable.value for variable in plugin.env or ()}
    env["KUBERNETES_EXEC_INFO"] = msgspec.json.encode(request).decode()
    process = await asyncio.create_subprocess_exec(
        plugin.command, *plugin.args or (), env=env, stdin=asyncio.subprocess.DEVNULL, stdout=asyncio.subprocess.PIPE
    )
    output, _ = await process.communicate()
    try:
        return str(msgspec.json.decode(output)["status"]["token"])
    except (msgspec.DecodeError, KeyError, TypeError) as error:
        raise ApiError(401, f"the credential plugin {plugin.command} gave no token") from error
