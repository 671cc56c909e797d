"""Arguments that several commands take, turned into the API's values."""

from collections.abc import Sequence

from api.cli.times import moment as moment
from api.errors import BadInput
from api.importers import numbers
from ledger.core import limits


def pairs(option: str, given: Sequence[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given or ():
        key, equals, value = pair.partition("=")
        if not equals or not key:
            raise BadInput(f"{option} takes KEY=VALUE, not {pair!r}")
        if found.setdefault(key, value) != value:
            raise BadInput(f"{option} gives {key!r} two values")
    return found


def amounts(option: str, given: Sequence[str] | None) -> dict[str, int]:
    found = {}
    for name, text in pairs(option, given).items():
        try:
            found[name] = numbers.whole(text, limits.AMOUNT)
        except ValueError as error:
            raise BadInput(f"{option} {name} is {text!r}, {error}") from None
    return found
