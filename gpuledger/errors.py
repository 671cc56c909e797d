"""What can go wrong on the caller's side of the ledger, outside any one request."""

from ledger.core.model.refusals import LedgerError


class BadInput(LedgerError):
    """An argument or a file cannot be used. The message names the file, the row and the cause."""


class CheckFailed(LedgerError):
    """The command ran, and what it checked does not hold."""
