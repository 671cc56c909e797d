"""Replicas that share one certificate, and advertise addresses that it does not name."""

import ssl
from contextlib import nullcontext, suppress

import pytest

from gpuledger.replica import tls
from tests.support.certificates import Authority


def shake_hands(transport, host):
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    standby = transport.forwarding.wrap_bio(back, there, server_hostname=host)
    for end in (standby, transport.serving.wrap_bio(there, back, server_side=True)):
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()
    standby.do_handshake()


@pytest.mark.parametrize(("name", "trusted"), [("ledger.svc", True), ("other.svc", False), ("", False)])
def test_the_leaders_certificate_must_have_the_peer_name_or_else_its_host(tmp_path, monkeypatch, name, trusted):
    authority = Authority(tmp_path)
    monkeypatch.setenv("GPULEDGER_PEER_NAME", name)
    transport = tls.load(authority.issue("ledger", "ledger.svc"), None, None, authority.file)

    with nullcontext() if trusted else pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
        shake_hands(transport, "127.0.0.1")
