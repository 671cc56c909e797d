"""What can go wrong on the caller's side of the ledger, outside any one request."""

from collections.abc import Sequence

from ledger.core.model.refusals import LedgerError


class BadInput(LedgerError):
    """An argument or a file cannot be used. The message names the file, the row and the cause."""


class Ambiguous(BadInput):
    """A name stands for several things. `candidates` has a line for each."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates


class CheckFailed(LedgerError):
    """The command ran, and what it checked does not hold."""
