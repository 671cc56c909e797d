"""What can go wrong with the log. The driver's own errors never leave this package."""

from ledger.core.model.refusals import LedgerError


class DatabaseError(LedgerError):
    """Postgres refused a statement."""


class DatabaseUnreachable(DatabaseError):
    """No connection could be had, or it broke. A statement that was on its way may still have been carried out."""


class NoConnection(DatabaseUnreachable):
    """No connection could be had, so nothing was sent."""


class LockTimeout(DatabaseError):
    """Another transaction held a lock for too long."""


class QueryTimeout(DatabaseError):
    """A statement was cancelled for taking too long."""


class MissingTable(DatabaseError):
    """A table or a column is not there."""


class Fenced(LedgerError):
    """The head is not where this writer left it, so nothing was written."""


class BrokenLog(LedgerError):
    """The log is not an unbroken chain at `seq`."""

    def __init__(self, seq: int, detail: str) -> None:
        super().__init__(seq, detail)
        self.seq, self.detail = seq, detail

    def __str__(self) -> str:
        return f"The log is broken at event {self.seq}: {self.detail}"


class NewerLog(LedgerError):
    """The log holds something that this version does not know. Nothing is ever skipped, so it cannot go on."""
