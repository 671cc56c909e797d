import asyncio
import json
import ssl
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import httpx
import pytest
import yaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.looking import becomes
from tests.sources.kubernetes.live.programs import Program
from tests.support.replicas import CHECKOUT, GPULEDGER, free_port


def identity(path):
    """A self-signed certificate for loopback, with its key in the same file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, path.stem)])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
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
