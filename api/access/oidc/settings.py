"""Which issuers a replica trusts, and as which client it signs people in."""

import ssl
from dataclasses import dataclass, field

from api.access.oidc.protocol import LoginSettings
from ledger.client.credentials import TokenSource


@dataclass(frozen=True)
class IssuerSettings:
    url: str
    audiences: tuple[str, ...]
    discovery_token: TokenSource | None = None
    """For an issuer that shows its keys only to callers that it knows."""


@dataclass(frozen=True)
class OidcSettings:
    issuers: tuple[IssuerSettings, ...]
    """The first signs people in."""

    client_id: str
    tls: ssl.SSLContext
    client_secret: str | None = field(default=None, repr=False)
    scopes: tuple[str, ...] = ()
    public_url: str | None = None

    @property
    def login(self) -> LoginSettings:
        return LoginSettings(self.issuers[0].url, self.client_id, self.issuers[0].audiences, self.scopes)
