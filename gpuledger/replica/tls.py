"""TLS for callers, and between replicas."""

import os
import ssl
from dataclasses import dataclass
from pathlib import Path

from gpuledger.errors import BadInput


@dataclass(frozen=True)
class Tls:
    serving: ssl.SSLContext | None = None
    forwarding: ssl.SSLContext | None = None


class _PeerContext(ssl.SSLContext):
    """Replicas that share a certificate, as pods do, advertise addresses that it cannot name."""

    peer_name: str | None = None
    """What a peer's certificate must name, in place of the host that was called."""

    def wrap_bio(
        self,
        incoming: ssl.MemoryBIO,
        outgoing: ssl.MemoryBIO,
        server_side: bool = False,
        server_hostname: str | bytes | None = None,
        session: ssl.SSLSession | None = None,
    ) -> ssl.SSLObject:
        return super().wrap_bio(incoming, outgoing, server_side, self.peer_name or server_hostname, session)


def load(cert: Path | None, key: Path | None, client_ca: Path | None, peer_ca: Path | None) -> Tls:
    """A standby shows the leader no certificate: it acts as its caller, never as itself."""
    if cert is None and (key or client_ca):
        raise BadInput("--tls-key and --client-ca need --tls-cert.")
    serving = forwarding = None
    if cert is not None:
        serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        serving.minimum_version = ssl.TLSVersion.TLSv1_2
        try:
            serving.load_cert_chain(cert, key, password="")
        except OSError as error:
            files = f"{cert} and {key}" if key else cert
            raise BadInput(f"{files}: not a PEM certificate with its unencrypted key: {error.strerror}") from None
        if client_ca is not None:
            serving.verify_mode = ssl.CERT_OPTIONAL
            _trust(serving, client_ca)
    if trusted := peer_ca or cert:
        forwarding = _PeerContext(ssl.PROTOCOL_TLS_CLIENT)
        forwarding.peer_name = os.environ.get("GPULEDGER_PEER_NAME")
        forwarding.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        _trust(forwarding, trusted)
        if peer_ca is None:
            forwarding.load_default_certs()
    return Tls(serving, forwarding)


def for_issuers(authorities: list[Path]) -> ssl.SSLContext:
    """The system's authorities, and these."""
    context = ssl.create_default_context()
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    for file in authorities:
        _trust(context, file)
    return context


def _trust(context: ssl.SSLContext, file: Path) -> None:
    try:
        context.load_verify_locations(file)
    except OSError as error:
        raise BadInput(f"{file}: not a PEM certificate that can be read: {error.strerror}") from None
