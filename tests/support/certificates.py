"""A certificate authority of a test's own."""

import ipaddress
import uuid
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID


class Authority:
    def __init__(self, folder):
        self.folder, self.key = folder, ec.generate_private_key(ec.SECP256R1())
        self.name = f"authority-{uuid.uuid4().hex}"
        usage = x509.KeyUsage(True, False, False, False, False, True, True, False, False)
        self.file = self._sign(self.name, self.key, x509.BasicConstraints(True, None), usage)

    def issue(self, name, host=None):
        """A file with a certificate for that host or for loopback, and its key."""
        subject = x509.DNSName(host) if host else x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
        return self._sign(name, ec.generate_private_key(ec.SECP256R1()), x509.SubjectAlternativeName([subject]))

    def _sign(self, name, key, *extensions):
        subject, issuer = (x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, one)]) for one in (name, self.name))
        now, day = datetime.now(UTC), timedelta(days=1)
        builder = x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number())
        builder = builder.not_valid_before(now - day).not_valid_after(now + day)
        for extension in (
            *extensions,
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self.key.public_key()),
        ):
            builder = builder.add_extension(extension, isinstance(extension, x509.BasicConstraints))
        pem, file = serialization.Encoding.PEM, self.folder / f"{uuid.uuid4().hex}.pem"
        secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        file.write_bytes(builder.sign(self.key, hashes.SHA256()).public_bytes(pem) + secret)
        return file
