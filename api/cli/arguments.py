"""Arguments that several commands take, turned into the API's values."""

from collections.abc import Sequence
from datetime import UTC, datetime

from api.errors import BadInput
from api.importers import numbers
from ledger.core import limits
from ledger.core.values import in_utc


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


def moment(option: str, text: str) -> datetime:
    """RFC 3339, or a date for its midnight in UTC. A time of day without an offset could be anywhere's."""
    try:
        time = datetime.fromisoformat(text.upper())
        if time.tzinfo or len(text) == len("2023-01-01"):
            return in_utc(time if time.tzinfo else time.replace(tzinfo=UTC), option)
    except (ValueError, OverflowError):
        pass
    raise BadInput(f"{option} is {text!r}, but a time has an offset, as in 2023-01-01T00:00:00Z, and is after 1970")
