"""`gpuledger login` and `gpuledger logout`"""

from typing import Annotated

import msgspec

from api.access.oidc.protocol import LOGIN, IssuerError, LoginSettings, checked_issuer
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.oidc_options import Authorities, ClientSecret
from gpuledger.cli.options import setting
from gpuledger.errors import BadInput
from gpuledger.logins import issuer, stored
from gpuledger.output import note, say
from ledger.client.exchange import base_urls
from ledger.core.model.refusals import NotFound, Unauthenticated
from ledger.core.model.values import Actor


@connected
def login(
    connection: Connection,
    oidc_client_id: Annotated[
        str | None, setting("oidc-client-id", "ID", "Another client than the one that the ledger names.")
    ] = None,
    oidc_client_secret: ClientSecret = None,
    oidc_ca: Authorities = None,
) -> None:
    """Sign in through the ledger's OpenID Connect issuer, in a browser on any machine.

    Later commands with the same --url act as you, unless they are given a token or a certificate.

    \b
    Examples:
      gpuledger login --url https://ledger.example.org
    """
    urls, settings = base_urls(connection.url), _settings(connection)
    authorities = tuple(str(file.absolute()) for file in oidc_ca or ())
    as_client = stored.IssuerClient(
        oidc_client_id or settings.client_id, oidc_client_secret, settings.audiences, authorities
    )

    def show(prompt: issuer.Prompt) -> None:
        note(f"To let {', '.join(urls)} know you as a user of {settings.issuer} (client {as_client.id}),")
        note(f"open {prompt.url} and confirm the code {prompt.user_code}")

    made = issuer.log_in(urls, settings, as_client, show)
    with stored.locked():
        for earlier in stored.naming_any_of(urls):
            stored.forget(earlier)
        stored.save(made)
    # The login is kept even if no rule fits yet: the refusal names the person, for an admin to make one.
    with connection.client(token=made.token) as client:
        say(f"Logged in as {msgspec.convert(client.request('GET', '/v1/whoami'), Actor).name}.")
    if connection.token or connection.token_file or connection.client_cert:
        note("A token or a certificate is set too, and commands use that in place of this login.")


def _settings(connection: Connection) -> LoginSettings:
    try:
        with connection.client(token=None) as client:
            settings = msgspec.convert(client.request("GET", LOGIN), LoginSettings)
        checked_issuer(settings.issuer)
    except (NotFound, Unauthenticated):  # The latter from a replica of 0.1
        raise BadInput("This ledger has no single sign-on. Ask its admin for a token.") from None
    except (msgspec.ValidationError, ValueError) as error:
        raise BadInput(f"This ledger names no issuer that can be used: {error}.") from None
    return settings


@connected
def logout(connection: Connection) -> None:
    """Forget the login to a ledger, and have its issuer revoke it.

    \b
    Examples:
      gpuledger logout --url https://ledger.example.org
    """
    with stored.locked():
        for one in (logins := stored.naming_any_of(base_urls(connection.url))):
            stored.forget(one)
    for one in logins:
        try:
            issuer.revoke(one)
        except (IssuerError, BadInput) as error:
            note(f"The login is gone from this machine, but its issuer has not revoked it. {error}")
    say("Logged out." if logins else f"You were not logged in to {connection.url}.")
