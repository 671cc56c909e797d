import asyncio
import json
import ssl
import subprocess
import sys

import httpx
import pytest
import yaml

from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.certificates import Issued
from tests.sources.kubernetes.live.control_plane import NAMESPACE
from tests.sources.kubernetes.live.looking import becomes
from tests.sources.kubernetes.live.programs import Program
from tests.support.replicas import CHECKOUT, GPULEDGER, free_port


def identity(path):
    """A self-signed certificate for loopback, with its key in the same file."""
    issued = Issued(path.stem)
    path.write_bytes(issued.certificate + issued.key)
    return path


def test_with_a_client_authority_only_its_certificates_are_answered(plane, start, tmp_path):
    own, scheduler, other = (identity(tmp_path / f"{name}.pem") for name in ("extender", "scheduler", "other"))
    port = free_port()
    start("extender", f"--port={port}", f"--tls-cert={own}", f"--client-ca={scheduler}", release="extender")

    def ask(certificate):
        tls = ssl.create_default_context(cafile=own)
        if certificate:
            tls.load_cert_chain(certificate)
        body = {"Pod": make.pod("a"), "NodeNames": ["n1"]}
        return httpx.post(f"https://127.0.0.1:{port}/filter", json=body, verify=tls, trust_env=False).json()

    assert ask(scheduler)["NodeNames"] == ["n1"]
    for certificate in (None, other):
        with pytest.raises((httpx.TransportError, ssl.SSLError)):
            ask(certificate)


def test_the_extender_does_not_start_off_loopback_without_client_certificates(tmp_path):
    command = [*GPULEDGER, "kubernetes", "extender", "--host=0.0.0.0", f"--kubeconfig={tmp_path / 'none'}"]

    done = subprocess.run(command, capture_output=True, text=True, cwd=CHECKOUT)

    assert done.returncode == 2 and "--client-ca" in done.stderr


def test_a_credential_plugin_is_asked_again_when_its_token_is_refused(plane, server, ledger, token, tmp_path):
    issued, path = tmp_path / "token.json", plane.kubeconfig("record")
    issued.write_text(json.dumps({"status": {"token": "expired"}}))
    config = yaml.safe_load(path.read_text())
    plugin = {"command": sys.executable, "args": ["-c", f"print(open({str(issued)!r}).read())"]}
    config["users"][0]["user"] = {"exec": plugin | {"apiVersion": "client.authentication.k8s.io/v1"}}
    path.write_text(yaml.safe_dump(config))
    plane.create(make.node("n1", gpus=1))
    watcher = Program("watch", path, server.url, ledger.cluster, token=token)
    try:
        watcher.start().wait_until(lambda: "answered 401" in watcher.log)

        issued.write_text(json.dumps({"status": {"token": plane.token("record")}}))

        becomes(ledger.node, "n1", devices=("n1-gpu0",))
    finally:
        watcher.close()


def test_the_api_servers_certificate_is_checked_against_the_name_that_the_kubeconfig_gives(plane):
    async def version(name):
        path = plane.kubeconfig("record")
        config = yaml.safe_load(path.read_text())
        config["clusters"][0]["cluster"]["tls-server-name"] = name
        path.write_text(yaml.safe_dump(config))
        async with ApiServer(path) as api:
            return await api.get("/version")

    assert b"gitVersion" in asyncio.run(version("kubernetes.default.svc"))
    with pytest.raises(ApiError, match="mismatch"):
        asyncio.run(version("other.example"))


def test_an_impersonated_user_has_only_that_users_rights(plane):
    async def nodes(user):
        path = plane.kubeconfig("record")
        config = yaml.safe_load(path.read_text())
        config["users"][0]["user"] = {"token": plane.http.headers["Authorization"].split()[1], "as": user}
        path.write_text(yaml.safe_dump(config))
        async with ApiServer(path) as api:
            return await api.get("/api/v1/nodes")

    assert b"NodeList" in asyncio.run(nodes(f"system:serviceaccount:{NAMESPACE}:record-kubernetes"))
    with pytest.raises(ApiError, match='User "nobody" cannot list'):
        asyncio.run(nodes("nobody"))
