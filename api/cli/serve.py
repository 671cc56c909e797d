"""`gpuledger serve`"""

import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Option

from api.errors import BadInput


def serve(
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
) -> None:
    """Run one replica. It migrates the database first, and starts its own Postgres if it is given none.

    \b
    Examples:
      gpuledger serve
      gpuledger serve --database-url postgresql://ledger@db/ledger --port 8471
    """
    from api import server
    from api.postgres import default_data_dir, embedded

    if database_url and data_dir:
        raise BadInput("Give --database-url or --data-dir, not both.")
    if advertise_url and not advertise_url.startswith(("http://", "https://")):
        raise BadInput("--advertise-url must start with http:// or https://.")
    if not server.is_loopback(host):
        raise BadInput(f"Without tokens, the ledger serves loopback only, not {host}.")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    for library, level in (("alembic", "WARNING"), ("uvicorn", "WARNING"), ("psycopg", "ERROR")):
        logging.getLogger(library).setLevel(level)
    settings = server.Settings(host, port, advertise_url, lease_seconds)
    with (
        server.listen(settings) as listener,
        nullcontext(database_url) if database_url else embedded(data_dir or default_data_dir()) as url,
    ):
        server.serve(url, settings, listener)
