"""How to reach the API server, and as whom. What a kubeconfig asks for is either done or refused, never passed over."""

import asyncio
import os
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

import msgspec
import yaml
from lightkube import ConfigError, KubeConfig
from lightkube.config.client_adapter import verify_cluster
from lightkube.config.kubeconfig import SingleConfig
from lightkube.config.models import User, UserExec

from gpuledger.errors import BadInput
from ledger.core.model.refusals import LedgerError

PLUGIN_SECONDS = 60
# Passing over impersonation would run with more rights than were meant, and over the others with none.
UNSUPPORTED = ("as", "as-uid", "as-groups", "as-user-extra", "auth-provider", "username", "password")


class BadKubeconfig(BadInput):
    """There is no usable description of how to reach the cluster."""


class NoToken(LedgerError):
    """The token file or the credential plugin gave none."""


class Route:
    def __init__(self, kubeconfig: Path | None, context: str | None) -> None:
        """Without a file: the pod's service account, else `KUBECONFIG`, else `~/.kube/config`."""
        name = kubeconfig or "The kubeconfig"
        try:
            self._read(KubeConfig.from_file(kubeconfig) if kubeconfig else KubeConfig.from_env(), context)
        except (TypeError, AttributeError) as error:
            raise BadKubeconfig(f"{name} has no clusters, contexts and users") from error
        except KeyError as error:
            raise BadKubeconfig(f"{name} lacks {error}") from error
        except yaml.YAMLError as error:
            # The parser's own message quotes the line, which may hold a token or a key.
            mark = getattr(error, "problem_mark", None)
            raise BadKubeconfig(f"{name} is not YAML{f' at line {mark.line + 1}' if mark else ''}") from None
        except (ConfigError, OSError, ValueError, msgspec.ValidationError) as error:
            raise BadKubeconfig(f"{name} cannot be used: {error}") from error

    def _read(self, found: KubeConfig, context: str | None) -> None:
        self._config = cast(SingleConfig, found.get(context))  # It raises rather than give None.
        self._user = self._config.user or User()
        self.tls = verify_cluster(self._config.cluster, self._user, self._config.abs_file)
        self.url = self._config.cluster.server.rstrip("/")
        if urlsplit(self.url).username is not None:
            raise ValueError("`server` takes no user or password")

        # lightkube drops the keys that it does not know.
        document = yaml.safe_load(found.fname.read_text()) if found.fname else {}
        cluster = _entry(document, "cluster", self._config.context.cluster)
        user = _entry(document, "user", self._config.context.user)
        if key := next((key for key in UNSUPPORTED if user.get(key)), None):
            raise ValueError(f"`{key}` is not supported: give the user a token, a client certificate or an exec plugin")
        self.server_name = msgspec.convert(cluster.get("tls-server-name") or None, str | None)
        self.proxy = msgspec.convert(cluster.get("proxy-url") or None, str | None)
        proxy = urlsplit(self.proxy or "")
        if self.proxy and not (proxy.scheme in ("http", "https") and proxy.hostname and proxy.port != 0):
            raise ValueError("`proxy-url` must be an http or https URL: SOCKS is not supported")

    @property
    def rotates(self) -> bool:
        """The kubelet replaces a service account's token file before it expires, and expects it to be read again."""
        return bool(self._user.token_file)

    async def token(self) -> str | None:
        if self._user.token_file:
            return (await asyncio.to_thread(Path(self._config.abs_file(self._user.token_file)).read_text)).strip()
        if self._user.exec:
            return await _plugin_token(self._user.exec)
        return self._user.token and self._user.token.strip()


def _entry(document: dict[str, Any], kind: str, name: str | None) -> dict[str, Any]:
    named: dict[str | None, dict[str, Any]] = {one["name"]: one[kind] for one in document.get(f"{kind}s", ())}
    return named.get(name, {})


async def _plugin_token(plugin: UserExec) -> str:
    request = {"apiVersion": plugin.apiVersion, "kind": "ExecCredential", "spec": {"interactive": False}}
    env = os.environ | {variable.name: variable.value for variable in plugin.env or ()}
    env["KUBERNETES_EXEC_INFO"] = msgspec.json.encode(request).decode()
    pipes: dict[str, Any] = {"stdin": asyncio.subprocess.DEVNULL, "stdout": asyncio.subprocess.PIPE}
    try:
        process = await asyncio.create_subprocess_exec(plugin.command, *plugin.args or (), env=env, **pipes)
    except OSError as error:
        raise NoToken(f"the credential plugin {plugin.command} cannot be run: {error.strerror}") from error
    try:
        output, _ = await asyncio.wait_for(process.communicate(), PLUGIN_SECONDS)
        return str(msgspec.json.decode(output)["status"]["token"])
    except (msgspec.DecodeError, KeyError, TypeError, TimeoutError) as error:
        raise NoToken(f"the credential plugin {plugin.command} gave no token") from error
    finally:
        if process.returncode is None:
            process.kill()
