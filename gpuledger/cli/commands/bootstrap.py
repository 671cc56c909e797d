"""`gpuledger bootstrap`"""

import asyncio
import logging
import os
from typing import Annotated

import msgspec
from typer import Argument, Option, Typer

from api.access.tokens import NewToken
from gpuledger import local_token
from gpuledger.cli.commands.kubernetes_options import Context, Kubeconfig
from gpuledger.cli.logs import log_to_stderr
from gpuledger.cli.options import Labels, pairs
from gpuledger.errors import BadInput
from gpuledger.output import note

bootstrap = Typer(help="Prepare what replicas need, as the Helm chart does. Each command is safe to repeat.")


def _log() -> None:
    log_to_stderr(logging.INFO)
    logging.getLogger("gpuledger.bootstrap").setLevel(logging.INFO)


def _wanted(option: str, text: str) -> NewToken:
    try:
        wanted = msgspec.json.decode(text, type=NewToken)
    except msgspec.ValidationError as error:
        from api.http.parsing import explain

        raise BadInput(f"{option} takes a body of POST /v1/tokens, and got {text}. {explain(error)}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(f"{option} takes a body of POST /v1/tokens: {error}") from None
    if (option == "--rule") != bool(wanted.oidc_issuer or wanted.certificate):
        raise BadInput(f"{option} {wanted.name}: --rule is for a token with no secret, and --secret for any other.")
    return wanted


@bootstrap.command()
def secrets(
    keys: Annotated[list[str], Argument(metavar="SECRET=KEY...", help="A Secret's name, and the key to fill.")],
    namespace: Annotated[str, Option(metavar="NAME", help="Where they belong.")],
    labels: Labels = None,
    kubeconfig: Kubeconfig = None,
    context: Context = None,
) -> None:
    """Create those Kubernetes Secrets that do not exist, each with a random value that is never shown.

    \b
    Examples:
      gpuledger bootstrap secrets --namespace gpu-ledger ledger-admin-token=token
    """
    from gpuledger.bootstrap.secrets import create_missing
    from gpuledger.sources.kubernetes.apiserver import ApiServer

    wanted = pairs("bootstrap secrets", keys).items(), pairs("--label", labels)
    _log()
    asyncio.run(create_missing(ApiServer(kubeconfig, context), namespace, *wanted))


@bootstrap.command()
def database(
    database_url: Annotated[str, Option(envvar="GPULEDGER_DATABASE_URL", metavar="URL", help="That of the replicas.")],
    owner_database_url: Annotated[
        str | None,
        Option(envvar="GPULEDGER_OWNER_DATABASE_URL", metavar="URL", help="That of the tables' owner, if another."),
    ] = None,
    secret: Annotated[
        list[str] | None,
        Option(metavar="VARIABLE=JSON", help="Let in that variable's value as this token. May repeat."),
    ] = None,
    rule: Annotated[
        list[str] | None, Option(metavar="JSON", help="Make this token, which has no secret. May repeat.")
    ] = None,
) -> None:
    """Wait for Postgres, migrate it, give the replicas' role its privileges, and let in the first tokens.

    A new token's cluster is created with it. A token that has been revoked stays revoked.

    \b
    Examples:
      gpuledger bootstrap database --secret 'WATCHER={"name": "watcher", "role": "scheduler", "cluster": "prod"}'
    """
    from gpuledger.bootstrap.database import FirstToken, prepare

    tokens = []
    for variable, text in pairs("--secret", secret).items():
        wanted = _wanted("--secret", text)
        if variable in os.environ:
            tokens.append(FirstToken(wanted, local_token.checked(os.environ[variable], variable)))
        else:
            note(f"The variable for {wanted.name} is not set, so no such token is let in.")
    if len({token.secret for token in tokens}) < len(tokens):
        raise BadInput("Two of the --secret variables have one value. Each token needs its own.")
    tokens += [FirstToken(_wanted("--rule", text)) for text in rule or ()]
    _log()
    asyncio.run(prepare(database_url, owner_database_url or database_url, tokens))
    note("The database is ready.")
