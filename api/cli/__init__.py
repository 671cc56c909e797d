"""The `gpuledger` command line. A command's module is imported only when it runs, so client commands start quickly."""

import sys

RUN = "Run the ledger"
LOOK = "Look at a cluster"
ALLOCATE = "Allocations"
INVENTORY = "Inventory"
AUDIT = "History and audit"
ADMINISTER = "Administration"

# name: (a function or a `typer.Typer`, its heading in --help, its line there)
COMMANDS: dict[str, tuple[str, str, str]] = {}


def main() -> None:
    # httpx imports its own command line when it can, and click, Rich and Pygments with it: half of our start-up time.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    from api.cli.root import app

    app(prog_name="gpuledger")
