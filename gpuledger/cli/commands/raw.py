"""`gpuledger batch` and `gpuledger api`: the API's own JSON, for what the other commands do not spell."""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qs

import msgspec
from typer import Argument, Option

from gpuledger.cli.connection import connected
from gpuledger.cli.options import Json
from gpuledger.cli.tables import warn
from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import print_json, print_table
from gpuledger.sources.files.text import read_text
from ledger.client import Client


def _read_json(path: Path) -> Any:
    try:
        return msgspec.json.decode(read_text(path))
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{path}: {error}") from None


@connected
def batch(
    client: Client,
    file: Annotated[Path, Argument(help="A JSON list of commands, each with its `type`, or - for stdin.")],
    atomic: Annotated[bool, Option("--atomic", help="One refusal writes nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Run commands in order. Exits 1 if any is refused.

    \b
    Example:
      echo '[{"type": "bind", "id": "a", "attempt": 1}, {"type": "release", "id": "b"}]' | gpuledger batch - --atomic
    """
    commands = _read_json(file)
    if not isinstance(commands, list) or not all(isinstance(command, dict) for command in commands):
        raise BadInput(f"{file}: not a list of commands, each a JSON object")
    receipt = client.batch(commands, atomic=atomic)
    if as_json:
        print_json(receipt)
    else:
        rows = []
        for index, (command, result) in enumerate(zip(commands, receipt.results, strict=True)):
            outcome = result.problem.code if result.problem else "changed" if result.changed else "unchanged"
            subject = command.get("id", command.get("path"))
            rows.append((index, command.get("type"), subject, outcome, result.problem and result.problem.detail))
        print_table(("index", "type", "id", "outcome", "detail"), rows)
    warn(f"command {index}: {one}" for index, result in enumerate(receipt.results) for one in result.warnings)
    if refused := sum(1 for result in receipt.results if result.problem):
        raise CheckFailed(f"{refused} of {len(commands)} commands were refused")


@connected
def api(
    client: Client,
    path: Annotated[str, Argument(help="Under /v1/clusters/<cluster>, unless it starts with /v1/.")],
    method: Annotated[str | None, Option("--method", "-X", help="GET, or POST with --input.")] = None,
    input: Annotated[Path | None, Option(metavar="FILE", help="The JSON body, or - for stdin.")] = None,
) -> None:
    """Send any request, and print the JSON that comes back.

    \b
    Examples:
      gpuledger api '/devices?free=true&limit=5'
      echo '{"max": {"gpu_milli": 8000}}' | gpuledger api -X PUT /queues/root.ml --input -
    """
    body = _read_json(input) if input else None
    if input and not isinstance(body, dict):
        raise BadInput(f"{input}: not a JSON object")
    verb = (method or ("POST" if input else "GET")).upper()
    if verb not in ("GET", "POST", "PUT", "DELETE"):
        raise BadInput(f"--method is {method!r}, but the API has only GET, POST, PUT and DELETE")
    route, _, query = path.partition("?")
    print_json(client.request(verb, f"/{route.lstrip('/')}", query=parse_qs(query, keep_blank_values=True), body=body))
