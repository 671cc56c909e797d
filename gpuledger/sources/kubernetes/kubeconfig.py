"""Finds, merges and reads kubeconfigs as kubectl does. What one asks for is done or refused, never passed over."""

import ipaddress
import os
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar
from urllib.parse import urlsplit

import msgspec
import yaml
from msgspec import Struct, field
from msgspec.structs import replace

from gpuledger.errors import BadInput

T = TypeVar("T")

SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


class BadKubeconfig(BadInput):
    """There is no usable description of how to reach the cluster."""


class Extension(Struct):
    name: str = ""
    extension: Any = None


class Cluster(Struct, rename="kebab"):
    server: str = ""
    tls_server_name: str = ""
    insecure_skip_tls_verify: bool = False
    certificate_authority: str = ""
    certificate_authority_data: str = ""
    proxy_url: str = ""
    disable_compression: bool = False
    extensions: list[Extension] = []


class Variable(Struct):
    name: str
    value: str = ""


class Plugin(Struct, rename="camel"):
    command: str
    api_version: str
    args: list[str] = []
    env: list[Variable] = []
    install_hint: str = ""
    provide_cluster_info: bool = False
    interactive_mode: Literal["Never", "IfAvailable", "Always", ""] = ""


class Provider(Struct):
    name: str = ""
    config: dict[str, str] = {}


class User(Struct, rename="kebab"):
    client_certificate: str = ""
    client_certificate_data: str = ""
    client_key: str = ""
    client_key_data: str = ""
    token: str = ""
    token_file: str = field(default="", name="tokenFile")
    username: str = ""
    password: str = ""
    as_user: str = field(default="", name="as")
    as_uid: str = ""
    as_groups: list[str] = []
    as_user_extra: dict[str, list[str]] = {}
    auth_provider: Provider | None = None
    exec: Plugin | None = None


class _Context(Struct):
    cluster: str = ""
    user: str = ""


class _File(Struct, rename="kebab"):
    """Entries stay as they are written, so that a fault in one which is not in use harms nothing."""

    current_context: str = ""
    clusters: list[dict[str, Any]] = []
    users: list[dict[str, Any]] = []
    contexts: list[dict[str, Any]] = []


class Route(NamedTuple):
    """One context, with every path in it made absolute. `source` names it in messages."""

    source: str
    url: str
    proxy: str | None
    cluster: Cluster
    user: User


def find_route(kubeconfig: Path | None, context: str | None) -> Route:
    """Without a file or a context: the pod's service account, else `KUBECONFIG`, else `~/.kube/config`."""
    if not (kubeconfig or context) and (own := _service_account()):
        return own
    listed = [Path(name) for name in os.environ.get("KUBECONFIG", "").split(os.pathsep) if name]
    wanted = [path.expanduser() for path in ([kubeconfig] if kubeconfig else listed or [Path("~/.kube/config")])]
    source = os.pathsep.join(map(str, wanted))
    files = {path: file for path in wanted if (file := _load(path))}
    if not files:
        raise BadKubeconfig(f"{source} cannot be used: there is no kubeconfig there. Name one with --kubeconfig")
    try:
        return _route(source, files, context)
    except (ValueError, msgspec.ValidationError) as error:
        raise BadKubeconfig(f"{source} cannot be used: {error}") from None


def _service_account() -> Route | None:
    host, port = os.environ.get("KUBERNETES_SERVICE_HOST"), os.environ.get("KUBERNETES_SERVICE_PORT")
    if not (host and port and (SERVICE_ACCOUNT / "token").is_file()):
        return None
    url = f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
    cluster = Cluster(url, certificate_authority=str(SERVICE_ACCOUNT / "ca.crt"))
    return Route("the pod's service account", url, None, cluster, User(token_file=str(SERVICE_ACCOUNT / "token")))


class _Loader(yaml.CSafeLoader):
    """To kubectl, a bare date or `=` is text."""


for _tag in ("timestamp", "value"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda _, node: node.value)


def _load(path: Path) -> _File | None:
    try:
        return msgspec.convert(_without_nulls(next(yaml.load_all(path.read_bytes(), _Loader), None) or {}), _File)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadKubeconfig(f"{path} cannot be read: {error.strerror}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        if isinstance(error, msgspec.ValidationError):
            raise BadKubeconfig(f"{path} is not a kubeconfig: {error}") from None
        # The parser's own message quotes the line, which may hold a token or a key.
        mark = getattr(error, "problem_mark", None)
        raise BadKubeconfig(f"{path} is not YAML{f' at line {mark.line + 1}' if mark else ''}") from None


def _without_nulls(value: Any) -> Any:
    """kubectl writes `null` for an empty list. An extension belongs to whoever reads it, and stays as it is."""
    if isinstance(value, dict):
        return {
            key: one if key == "extension" else _without_nulls(one) for key, one in value.items() if one is not None
        }
    return [_without_nulls(one) for one in value] if isinstance(value, list) else value


def _route(source: str, files: dict[Path, _File], name: str | None) -> Route:
    name = name or next((file.current_context for file in files.values() if file.current_context), None)
    context, _ = _entry(files, "context", name, _Context)
    if context is None:
        known = ", ".join(str(one.get("name")) for file in files.values() for one in file.contexts)
        lack = f"it has no context {name}" if name else "it has no current context"
        raise ValueError(f"{lack}. Choose one with --context: {known}" if known else "it has no contexts")
    cluster, folder = _entry(files, "cluster", context.cluster, Cluster)
    if cluster is None or not cluster.server:
        raise ValueError(f"it has no server for the cluster {context.cluster!r} of context {name}")
    cluster = replace(cluster, certificate_authority=_within(folder, cluster.certificate_authority))
    user, folder = _entry(files, "user", context.user, User)
    user = _checked(_located(user or User(), folder))
    url = _url(cluster, user)
    if url.startswith("http://") and "://" not in cluster.server:
        # Nobody chose to go without TLS, and kubectl would send no secret either.
        user = replace(user, token="", token_file="", username="", password="", auth_provider=None, exec=None)
    return Route(source, url, _proxy(cluster, url), cluster, user)


def _entry(files: dict[Path, _File], kind: str, name: str | None, shape: type[T]) -> tuple[T | None, Path]:
    """The entry from the first file that has one of that name, and that file's folder."""
    for path, file in files.items():
        for one in reversed(getattr(file, f"{kind}s")):
            if name and one.get("name") == name:
                try:
                    return msgspec.convert(one.get(kind, {}), shape), path.absolute().parent
                except msgspec.ValidationError as error:
                    raise ValueError(f"in {kind} {name}: {error}") from None
    return None, Path()


def _within(folder: Path, name: str) -> str:
    return name and os.path.normpath(folder / name)


def _located(user: User, folder: Path) -> User:
    """A command with no slash in it is for `PATH` to find."""
    paths = {key: _within(folder, getattr(user, key)) for key in ("client_certificate", "client_key", "token_file")}
    if user.exec and os.sep in user.exec.command:
        user = replace(user, exec=replace(user.exec, command=_within(folder, user.exec.command)))
    return replace(user, **paths)


def _checked(user: User) -> User:
    if (user.as_uid or user.as_groups or user.as_user_extra) and not user.as_user:
        raise ValueError("`as-uid`, `as-groups` and `as-user-extra` need `as`")
    if user.token and (user.username or user.password):
        raise ValueError("the user has both a token and a password")
    if user.auth_provider and not (user.auth_provider.name == "oidc" and user.auth_provider.config.get("id-token")):
        raise ValueError("`auth-provider` works only as `oidc` with an `id-token`: log in, or use an exec plugin")
    return user


def _url(cluster: Cluster, user: User) -> str:
    server = cluster.server
    if "://" not in server:
        trusts = cluster.certificate_authority or cluster.certificate_authority_data or cluster.insecure_skip_tls_verify
        server = (
            f"{'https' if trusts or user.client_certificate or user.client_certificate_data else 'http'}://{server}"
        )
    parts = urlsplit(server)
    if parts.username is not None:
        raise ValueError("`server` takes no user or password")
    if not _is_url(server, "http", "https"):
        raise ValueError("`server` must be an http or https URL, or a host and port")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


def _is_url(text: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _proxy(cluster: Cluster, url: str) -> str | None:
    key, proxy = "`proxy-url`", cluster.proxy_url
    if not proxy and not _is_exempt(url):
        key = f"{urlsplit(url).scheme.upper()}_PROXY"
        proxy = _variable(key)
        proxy = proxy if not proxy or "://" in proxy else f"http://{proxy}"
    if proxy and not _is_url(proxy, "http", "https", "socks5", "socks5h"):
        raise ValueError(f"{key} must be an http, https or socks5 URL")
    if proxy.lower().startswith("socks") and cluster.tls_server_name:
        raise ValueError("`tls-server-name` does not work through a SOCKS proxy")
    return proxy or None


def _variable(name: str) -> str:
    return os.environ.get(name) or os.environ.get(name.lower(), "")


def _is_exempt(url: str) -> bool:
    """Whether the server is on loopback, or `NO_PROXY` has its domain or its network. urllib knows no networks."""
    parts = urlsplit(url)
    host, port = parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    if host == "localhost" or _is_in(host, "127.0.0.0/8") or _is_in(host, "::1"):
        return True
    for entry in _variable("NO_PROXY").lower().split(","):
        name = entry.strip().removesuffix(f":{port}").strip("[]")
        domain = "." + name.removeprefix("*").removeprefix(".")
        if name in ("*", host) or _is_in(host, name) or (name and host.endswith(domain)):
            return True
    return False


def _is_in(host: str, network: str) -> bool:
    try:
        return ipaddress.ip_address(host) in ipaddress.ip_network(network, strict=False)
    except ValueError:
        return False
