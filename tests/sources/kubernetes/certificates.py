"""Certificates for loopback. Like those of an old cluster, they have no key identifiers."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class Issued:
    """A certificate and its key as PEM. Without an `issuer` it is self-signed."""

    def __init__(self, name, issuer=None, authority=False):
        self._key, self._name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={name}")
        signer, now, day = issuer or self, datetime.now(UTC), timedelta(days=1)
        loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
        made = x509.CertificateBuilder(signer._name, self._name, self._key.public_key(), 1, now - day, now + day)
        made = made.add_extension(x509.BasicConstraints(True, None) if authority else loopback, critical=authority)
        pem = serialization.Encoding.PEM
        self.certificate = made.sign(signer._key, hashes.SHA256()).public_bytes(pem)
        self.key = self._key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        self._chain = self.certificate + (issuer._chain if issuer else b"")

    def serving(self, folder):
        (folder / "server.pem").write_bytes(self._chain + self.key)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(folder / "server.pem")
        return context
