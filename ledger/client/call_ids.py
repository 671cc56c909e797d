"""The ids by which a leader knows the copies of one call."""

import secrets
from itertools import count

from ledger.client import forks


class CallIds:
    """Random once, and counted from there: to ask the system each time would give up the interpreter lock."""

    def __init__(self) -> None:
        self.start_afresh()
        forks.watch(self)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """A copy counts from elsewhere."""
        return CallIds, ()

    def start_afresh(self) -> None:
        self._numbers = count(secrets.randbits(120))

    def next(self) -> str:
        return f"{next(self._numbers):030x}"
