"""What a request proves itself with: headers and a TLS context, made anew as files change and tokens expire."""

import asyncio
import base64
import os
import re
import ssl
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import msgspec
from msgspec import Struct

from gpuledger.sources.kubernetes.kubeconfig import BadKubeconfig, Cluster, Plugin, Route, User
from ledger.core.model.refusals import LedgerError

# Time enough to log in with a browser.
PLUGIN_SECONDS = 300
# The kubelet replaces a token or a certificate before it expires, and expects the file to be read again.
FILE_SECONDS = 60
PLUGIN_EXTENSION = "client.authentication.k8s.io/exec"

_certificates = re.compile(rb"-----BEGIN CERTIFICATE-----[\sA-Za-z0-9+/=]*-----END CERTIFICATE-----").findall


class NoCredentials(LedgerError):
    """A file or the credential plugin gave nothing usable."""


class Proof(NamedTuple):
    """`until` is a time of day, as a plugin's expiry is."""

    headers: tuple[tuple[str, str], ...]
    tls: ssl.SSLContext
    until: float


class _Issued(Struct, rename="camel"):
    token: str | None = None
    client_certificate_data: str | None = None
    client_key_data: str | None = None
    expiration_timestamp: datetime | None = None


class _Answer(Struct):
    status: _Issued


class Credentials:
    def __init__(self, route: Route) -> None:
        self._cluster, self._user = route.cluster, route.user
        self._lock = asyncio.Lock()
        self._proof: Proof | None = None
        self._made: tuple[tuple[bytes, bytes], ssl.SSLContext] | None = None
        try:
            self._tls(_identity(self._user))
        except NoCredentials as error:
            raise BadKubeconfig(f"{route.source} cannot be used: {error}") from None

    async def proof(self) -> Proof:
        # One at a time: each run of a plugin may be a login.
        async with self._lock:
            if self._proof is None or time.time() >= self._proof.until:
                self._proof = await self._renewed()
            return self._proof

    def refused(self, proof: Proof) -> None:
        if proof is self._proof:
            self._proof = None

    async def _renewed(self) -> Proof:
        user, until = self._user, time.time() + FILE_SECONDS
        authorization, identity = _authorization(user), _identity(user)
        if user.exec and not (authorization or identity):
            issued = await _run(user.exec, self._cluster)
            authorization = _bearer(issued.token or "")
            identity = "\n".join(filter(None, (issued.client_certificate_data, issued.client_key_data))).encode()
            until = issued.expiration_timestamp.timestamp() if issued.expiration_timestamp else float("inf")
        headers = [
            ("Authorization", authorization),
            ("Impersonate-User", user.as_user),
            ("Impersonate-Uid", user.as_uid),
        ]
        headers += [("Impersonate-Group", group) for group in user.as_groups]
        for key, values in user.as_user_extra.items():
            headers += [(f"Impersonate-Extra-{quote(key, safe='')}", value) for value in values]
        if name := next((name for name, value in headers if not value.isprintable()), None):
            raise NoCredentials(f"the value for the header {name} has a line break or a control character in it")
        return Proof(tuple(header for header in headers if header[1]), self._tls(identity), until)

    def _tls(self, identity: bytes) -> ssl.SSLContext:
        """Connections are pooled by context, so it stays the same for as long as the certificates do."""
        certificates = _authority(self._cluster), identity
        if self._made is None or self._made[0] != certificates:
            self._made = certificates, _context(*certificates, self._cluster.insecure_skip_tls_verify)
        return self._made[1]


def _contents(key: str, data: str, path: str) -> bytes:
    try:
        return base64.b64decode(data) if data else Path(path).read_bytes() if path else b""
    except ValueError:
        raise NoCredentials(f"`{key}-data` is not base64") from None
    except OSError as error:
        raise NoCredentials(f"`{key}` {path} cannot be read: {error.strerror}") from None


def _authority(cluster: Cluster) -> bytes:
    found = _contents("certificate-authority", cluster.certificate_authority_data, cluster.certificate_authority)
    if (cluster.certificate_authority_data or cluster.certificate_authority) and not _certificates(found):
        raise NoCredentials("`certificate-authority` holds no PEM certificate")
    return found


def _identity(user: User) -> bytes:
    """The client certificate and its key, as one PEM text."""
    certificate = _contents("client-certificate", user.client_certificate_data, user.client_certificate)
    return certificate and certificate + b"\n" + _contents("client-key", user.client_key_data, user.client_key)


def _authorization(user: User) -> str:
    if user.token_file:
        try:
            return _bearer(_contents("tokenFile", "", user.token_file).decode(errors="replace"))
        except NoCredentials:
            if not user.token:
                raise
    if user.username:
        return "Basic " + base64.b64encode(f"{user.username}:{user.password}".encode()).decode()
    return _bearer(user.token or (user.auth_provider.config["id-token"] if user.auth_provider else ""))


def _bearer(token: str) -> str:
    return token.strip() and f"Bearer {token.strip()}"


def _context(authority: bytes, identity: bytes, insecure: bool) -> ssl.SSLContext:
    """Not `ssl.create_default_context`, which from Python 3.13 refuses the authorities of many older clusters."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # As in Go, whatever is named as the authority is trusted, also an intermediate or the server's own certificate.
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    if authority:
        try:
            context.load_verify_locations(cadata=b"\n".join(_certificates(authority)).decode())
        except ssl.SSLError as error:
            raise NoCredentials(f"`certificate-authority` is damaged: {error}") from None
    elif insecure:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    else:
        context.load_default_certs()
    if identity:
        try:
            with _as_file(identity + b"\n") as path:
                context.load_cert_chain(path, password="")
        except OSError as error:
            raise NoCredentials(f"the client certificate and its key cannot be loaded: {error}") from None
    return context


@contextmanager
def _as_file(secret: bytes) -> Iterator[str]:
    """`ssl` takes a key only from a file. On Linux that can be memory, which also suits a read-only container."""
    if hasattr(os, "memfd_create"):
        with os.fdopen(os.memfd_create("identity"), "wb", buffering=0) as memory:
            memory.write(secret)
            yield f"/proc/self/fd/{memory.fileno()}"
    else:
        with tempfile.NamedTemporaryFile(buffering=0) as file:
            file.write(secret)
            yield file.name


async def _run(plugin: Plugin, cluster: Cluster) -> _Issued:
    name = f"the credential plugin {plugin.command}"
    interactive = plugin.interactive_mode != "Never" and sys.stdin is not None and sys.stdin.isatty()
    if plugin.interactive_mode == "Always" and not interactive:
        raise NoCredentials(f"{name} needs a terminal on standard input")
    spec = {"interactive": interactive} | ({"cluster": _described(cluster)} if plugin.provide_cluster_info else {})
    request = {"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": spec}
    env = os.environ | {variable.name: variable.value for variable in plugin.env}
    env["KUBERNETES_EXEC_INFO"] = msgspec.json.encode(request).decode()
    stdin = sys.stdin if interactive else asyncio.subprocess.DEVNULL
    try:
        process = await asyncio.create_subprocess_exec(
            plugin.command, *plugin.args, env=env, stdin=stdin, stdout=asyncio.subprocess.PIPE
        )
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise NoCredentials(f"{name} cannot be run: {why}. {' '.join(plugin.install_hint.split())}".strip()) from None
    try:
        output, _ = await asyncio.wait_for(process.communicate(), PLUGIN_SECONDS)
    except TimeoutError:
        raise NoCredentials(f"{name} gave no answer in {PLUGIN_SECONDS} s") from None
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        raise NoCredentials(f"{name} failed with exit status {process.returncode}")
    try:
        decode = msgspec.json.decode if output.lstrip().startswith(b"{") else msgspec.yaml.decode
        issued = decode(output, type=_Answer).status
    except (msgspec.DecodeError, ValueError):
        issued = _Issued()  # The parser's message may quote a secret.
    if not (issued.token or issued.client_certificate_data):
        raise NoCredentials(f"{name} gave no token and no certificate")
    return issued


def _described(cluster: Cluster) -> dict[str, object]:
    """What a plugin with `provideClusterInfo` is told."""
    told = {
        "server": cluster.server,
        "tls-server-name": cluster.tls_server_name,
        "insecure-skip-tls-verify": cluster.insecure_skip_tls_verify,
        "certificate-authority-data": _authority(cluster),
        "proxy-url": cluster.proxy_url,
        "disable-compression": cluster.disable_compression,
    }
    config = next((one.extension for one in cluster.extensions if one.name == PLUGIN_EXTENSION), None)
    return {key: value for key, value in told.items() if value} | {"config": config}
