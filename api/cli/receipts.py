"""What a command prints once it is durable."""

from typing import Any

from api.cli.output import note, print_json
from api.cli.viewing import Columns, show_list
from ledger.core.views import Receipt


def show_receipt(receipt: Receipt[Any], columns: Columns[Any], as_json: bool) -> None:
    if as_json:
        print_json(receipt)
        return
    if receipt.result is not None:
        show_list(getattr(receipt.result, "members", [receipt.result]), columns)
    elif receipt.changed:
        note("Removed.")
    if not receipt.changed:
        note("It was already so: nothing was written.")
