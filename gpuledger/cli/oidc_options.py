"""The options of `serve` that say whose tokens it takes, and how it signs people in."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from api.access.oidc.protocol import checked_issuer, unverified_claims
from api.access.oidc.settings import IssuerSettings, OidcSettings
from gpuledger.cli.options import file_option, setting
from gpuledger.errors import BadInput
from gpuledger.replica import tls
from ledger.client.credentials import TokenFile, TokenSource

_ORIGIN = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:.]+\])(:[0-9]{1,5})?/?", re.ASCII)


Authorities = Annotated[
    list[Path] | None, file_option("oidc-ca", "Trust this authority for issuers, beside the system's. May repeat.")
]
ClientSecret = Annotated[
    str | None, setting("oidc-client-secret", "SECRET", "If the client has one. Prefer the environment.")
]


@dataclass(frozen=True)
class OidcOptions:
    oidc_issuer: Annotated[
        list[str] | None,
        setting(
            "oidc-issuer", "URL", "Take this OpenID Connect issuer's tokens. May repeat: the first signs people in."
        ),
    ] = None
    oidc_audience: Annotated[
        list[str] | None, setting("oidc-audience", "NAME", "Their `aud`: once for all issuers, or once for each.")
    ] = None
    oidc_client_id: Annotated[
        str | None, setting("oidc-client-id", "ID", "For the console and `login`.  [default: the first audience]")
    ] = None
    oidc_client_secret: ClientSecret = field(default=None, repr=False)
    oidc_scope: Annotated[
        list[str] | None, setting("oidc-scope", "SCOPE", "Ask for this at sign-in, in place of the usual. May repeat.")
    ] = None
    oidc_ca: Authorities = None
    oidc_discovery_token_file: Annotated[
        list[str] | None,
        setting(
            "oidc-discovery-token-file", "[ISSUER=]FILE", "A token to fetch its own issuer's keys with. May repeat."
        ),
    ] = None
    public_url: Annotated[
        str | None, setting("public-url", "URL", "Where browsers reach the ledger, if through a proxy.")
    ] = None

    def settings(self) -> OidcSettings | None:
        """None where no issuer is trusted."""
        if self.public_url and not _ORIGIN.fullmatch(self.public_url):
            raise BadInput("--public-url looks like https://ledger.example.org, with no path.")
        if not self.oidc_issuer:
            for name, value in vars(self).items():
                if value and name.startswith("oidc_"):
                    raise BadInput(f"--{name.replace('_', '-')} needs --oidc-issuer.")
            return None
        urls = _issuers(self.oidc_issuer)
        audiences = [(audience,) for audience in _audiences(self.oidc_audience or [], len(urls))]
        client_id = self.oidc_client_id or audiences[0][0]
        # An ID token is addressed to the client that asked for it, and it is what `gpuledger login` sends.
        first = tuple(dict.fromkeys((*audiences[0], client_id)))
        tokens = _discovery_tokens(self.oidc_discovery_token_file or [], urls)
        return OidcSettings(
            tuple(map(IssuerSettings, urls, [first, *audiences[1:]], map(tokens.get, urls))),
            client_id,
            tls.for_issuers(self.oidc_ca or []),
            self.oidc_client_secret,
            tuple(" ".join(self.oidc_scope or ()).replace(",", " ").split()),
            self.public_url and self.public_url.rstrip("/"),
        )


def _issuers(urls: list[str]) -> list[str]:
    if len(set(urls)) < len(urls):
        raise BadInput("--oidc-issuer names one issuer twice.")
    try:
        return [checked_issuer(url) for url in urls]
    except ValueError as error:
        raise BadInput(f"--oidc-issuer: {error}.") from None


def _audiences(given: list[str], issuers: int) -> list[str]:
    if not given:
        raise BadInput("--oidc-issuer needs --oidc-audience: the `aud` of its tokens, usually the client's id.")
    if len(given) not in (1, issuers) or not all(given):
        raise BadInput("Give --oidc-audience once for all issuers, or once for each in their order.")
    return given * (issuers // len(given))


def _discovery_tokens(given: list[str], issuers: list[str]) -> dict[str, TokenSource]:
    """A token goes to the issuer named before it, or else to the one that issued it."""
    tokens: dict[str, TokenSource] = {}
    for one in given:
        named = next((url for url in issuers if one.startswith(f"{url}=")), None)
        token = TokenFile(one.removeprefix(f"{named}=") if named else one)
        issuer = named or unverified_claims(token()).get("iss")
        if issuer not in issuers:
            whose = f"is of {issuer}, which is no --oidc-issuer" if issuer else "does not say whose it is"
            raise BadInput(f"--oidc-discovery-token-file: the token in {one} {whose}. ISSUER=FILE says who gets it.")
        if tokens.setdefault(issuer, token) is not token:
            raise BadInput(f"--oidc-discovery-token-file gives {issuer} two tokens.")
    return tokens
