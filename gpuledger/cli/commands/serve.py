"""`gpuledger serve`"""

import logging
import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from gpuledger import local_token
from gpuledger.cli.oidc_options import OidcOptions
from gpuledger.cli.options import file_option, gathered
from gpuledger.errors import BadInput
from gpuledger.output import note
from gpuledger.replica import logs, tls
from ledger.core.model import limits
from ledger.log.places import Place

log = logging.getLogger(__name__)


def _given_token(file: Path | None) -> str | None:
    """It is no option of its own, since every user of the machine can read a command line."""
    if file is not None:
        return local_token.read_token(file)
    given = os.environ.get("GPULEDGER_ADMIN_TOKEN")
    return local_token.checked(given, "GPULEDGER_ADMIN_TOKEN") if given else None


@gathered("oidc", OidcOptions)
def serve(
    oidc: OidcOptions,
    database_url: Annotated[
        str | None, Option(envvar="GPULEDGER_DATABASE_URL", metavar="URL", help="postgresql://…  [default: embedded]")
    ] = None,
    data_dir: Annotated[
        Path | None, Option(envvar="GPULEDGER_DATA_DIR", help="Where embedded Postgres keeps its data.")
    ] = None,
    host: Annotated[str, Option(envvar="GPULEDGER_HOST", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(envvar="GPULEDGER_PORT", min=0, max=65535)] = 8470,
    advertise_url: Annotated[
        str | None, Option(envvar="GPULEDGER_ADVERTISE_URL", metavar="URL", help="Where other replicas reach this one.")
    ] = None,
    lease_seconds: Annotated[
        float,
        Option(envvar="GPULEDGER_LEASE_SECONDS", min=0.5, max=3600, help="How long a frozen leader keeps the lead."),
    ] = 5.0,
    no_auth: Annotated[bool, Option("--no-auth", help="Let in anyone on this machine. Loopback only.")] = False,
    admin_token_file: Annotated[
        Path | None,
        file_option("admin-token-file", "Let in the token in this file as `admin`. Or set GPULEDGER_ADMIN_TOKEN."),
    ] = None,
    tls_cert: Annotated[Path | None, file_option("tls-cert", "Serve https with this PEM certificate.")] = None,
    tls_key: Annotated[Path | None, file_option("tls-key", "Its key, if in a file of its own.")] = None,
    client_ca: Annotated[Path | None, file_option("client-ca", "Take client certificates of this authority.")] = None,
    peer_ca: Annotated[Path | None, file_option("peer-ca", "The authority of other replicas' certificates.")] = None,
    log_format: Annotated[logs.Format, Option(envvar="GPULEDGER_LOG_FORMAT", help="Of stderr.")] = logs.Format.text,
    log_level: Annotated[
        logs.Level, Option(envvar="GPULEDGER_LOG_LEVEL", help="At debug, every request is logged.")
    ] = logs.Level.info,
    max_pending_asks: Annotated[
        int, Option(envvar="GPULEDGER_MAX_PENDING_ASKS", min=1, help="How many asks may wait in one cluster.")
    ] = limits.PENDING_ASKS,
    max_pending_mib: Annotated[
        int, Option(envvar="GPULEDGER_MAX_PENDING_MIB", min=1, help="How large they may be together.")
    ] = limits.PENDING_MIB,
    archive: Annotated[
        str | None,
        Option(envvar="GPULEDGER_ARCHIVE", metavar="PLACE", help="Where `gpuledger archive` put old events."),
    ] = None,
) -> None:
    """Run one replica. It migrates the database first, and starts its own Postgres if it is given none.

    \b
    Examples:
      gpuledger serve
      gpuledger serve --database-url postgresql://ledger@db/ledger --port 8471
      gpuledger serve --oidc-issuer https://login.example.org --oidc-audience gpu-ledger
    """
    from gpuledger.postgres import default_data_dir, embedded
    from gpuledger.replica import server

    if database_url and data_dir:
        raise BadInput("Give --database-url or --data-dir, not both.")
    if advertise_url and not advertise_url.startswith(("http://", "https://")):
        raise BadInput("--advertise-url must start with http:// or https://.")
    if no_auth and client_ca:
        raise BadInput("Give --no-auth or --client-ca, not both.")
    if no_auth and oidc.oidc_issuer:
        raise BadInput("Give --no-auth or --oidc-issuer, not both.")
    logs.configure(log_format, log_level)
    transport = tls.load(tls_cert, tls_key, client_ca, peer_ca)
    pending = limits.PendingLimit(max_pending_asks, max_pending_mib * limits.MIB)
    token, place = _given_token(admin_token_file), Place(archive) if archive else None
    settings = server.Settings(
        host, port, advertise_url, lease_seconds, not no_auth, token, transport, pending, place, oidc.settings()
    )
    with server.listen(settings) as listener, ExitStack() as stack:
        if not database_url:
            data_dir = data_dir or default_data_dir()
            database_url = stack.enter_context(embedded(data_dir))
            if settings.auth and not settings.admin_token:
                settings = replace(settings, admin_token=local_token.admin_token(data_dir))
                stack.enter_context(local_token.announced(data_dir, listener.getsockname()[1]))
        hint = ", where any token signs in, such as the admin token" if settings.auth else ""
        log.info("The console will be at %s%s", server.own_url(settings, listener), hint)
        server.serve(database_url, settings, listener)


def migrate(
    database_url: Annotated[str, Option(envvar="GPULEDGER_DATABASE_URL", metavar="URL", help="postgresql://…")],
) -> None:
    """Create or update the tables, as their owner, for replicas whose own database role may not.

    \b
    Examples:
      gpuledger migrate --database-url postgresql://ledger_owner@db/ledger
    """
    import migrations
    from migrations import log_indexes

    migrations.upgrade(database_url)
    note("The database is up to date" + ("." if log_indexes.build(database_url) else ", but for the log's indexes."))
