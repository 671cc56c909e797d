"""The options that say which ledger a command talks to, and as whom."""

import inspect
import os
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from gpuledger.cli.options import Command, file_option, gathered
from gpuledger.errors import BadInput
from gpuledger.local_token import find_token
from gpuledger.logins import stored
from gpuledger.logins.renewing import LoginToken
from gpuledger.output import note
from ledger.client import DEFAULT_URL, AsyncClient, Client
from ledger.client.credentials import TokenFile, TokenSource
from ledger.client.exchange import base_urls


@dataclass(frozen=True)
class Connection:
    url: Annotated[
        str, Option("--url", envvar="GPULEDGER_URL", metavar="URL", help="A replica, or several with commas.")
    ] = DEFAULT_URL
    token: Annotated[
        str | None, Option("--token", envvar="GPULEDGER_TOKEN", metavar="TOKEN", help="Who you are to the server.")
    ] = field(default=None, repr=False)
    token_file: Annotated[Path | None, file_option("token-file", "Or a file with it, read again as it rotates.")] = None
    cluster: Annotated[
        str, Option("--cluster", envvar="GPULEDGER_CLUSTER", metavar="ID", help="The cluster to work on.")
    ] = "default"
    ca_cert: Annotated[Path | None, file_option("ca-cert", "Trust this authority for https.")] = None
    client_cert: Annotated[Path | None, file_option("client-cert", "A certificate as your identity.")] = None
    client_key: Annotated[Path | None, file_option("client-key", "Its key, if in a file of its own.")] = None
    retry_seconds: Annotated[
        float,
        Option(
            "--retry-seconds",
            envvar="GPULEDGER_RETRY_SECONDS",
            metavar="SECONDS",
            min=0,
            help="How long to keep trying while no replica can answer.",
        ),
    ] = 3

    def client(self, **options: Any) -> Client:
        """`options` go to `Client`, and take precedence."""
        return Client(self.url, **self._options(options))

    def async_client(self, **options: Any) -> AsyncClient:
        return AsyncClient(self.url, **self._options(options))

    def _options(self, given: dict[str, Any]) -> dict[str, Any]:
        return {
            "cluster": self.cluster,
            "tls": self._tls(),
            "retry_seconds": self.retry_seconds,
            "token": None if "token" in given else self._token(),
        } | given

    def _token(self) -> str | TokenSource | None:
        if self.token and self.token_file:
            # An option that was typed takes precedence over the environment.
            typed_token = self.token != os.environ.get("GPULEDGER_TOKEN")
            typed_file = self.token_file != Path(os.environ.get("GPULEDGER_TOKEN_FILE", ""))
            if typed_token == typed_file:
                raise BadInput("give --token (GPULEDGER_TOKEN) or --token-file (GPULEDGER_TOKEN_FILE), not both")
            return self.token if typed_token else TokenFile(self.token_file)
        if self.token_file:
            return TokenFile(self.token_file)
        if self.token or self.client_cert:
            return self.token or None
        found = LoginToken.find(self.url) or find_token(self.url)
        if not found and stored.naming_any_of(base_urls(self.url)):
            note(f"No one login is for all of these URLs. Run `gpuledger login --url {self.url}`.")
        return found

    def _tls(self) -> ssl.SSLContext | None:
        if self.client_key and not self.client_cert:
            raise BadInput("--client-key needs --client-cert")
        if not (self.ca_cert or self.client_cert):
            return None
        try:
            context = ssl.create_default_context(cafile=self.ca_cert)
        except OSError as error:
            raise BadInput(f"{self.ca_cert}: not a PEM certificate that can be read: {error.strerror}") from None
        try:
            if self.client_cert:
                context.load_cert_chain(self.client_cert, self.client_key)
        except OSError as error:
            raise BadInput(f"{self.client_cert}: not a PEM certificate with its key: {error.strerror}") from None
        return context


def connected(command: Command) -> Command:
    """Give a command the connection options, in place of its parameter `connection` or `client` (closed afterwards)."""
    if "client" in inspect.signature(command).parameters:
        return gathered("client", Connection, Connection.client)(command)
    return gathered("connection", Connection)(command)
