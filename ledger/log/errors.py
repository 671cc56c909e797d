"""What can go wrong with the log. The driver's own errors never leave this package."""

from ledger.core.model.refusals import LedgerError, OutOfReach


class DatabaseError(LedgerError):
    """A statement failed. `cause` is what callers of the API are told: the database's own words stay in the log."""

    cause = "Postgres refused a statement. The replica's log has its words."
    rolled_back = False
    """Whether Postgres itself said so. Otherwise a statement that was on its way may still be carried out."""


class OutOfSpace(DatabaseError):
    """The disk of the tables is full."""

    cause = "Postgres has no disk space left, so nothing can be written. Make room."


class ReadOnly(DatabaseError):
    """This server or session takes no writes."""

    cause = "Postgres takes no writes: it is a standby, or was made read-only."


class NotPermitted(DatabaseError):
    """The role lacks a privilege."""

    cause = "The replica's database role lacks a privilege. Grant it again, as after a restore or a migration."


class DatabaseUnreachable(DatabaseError):
    """No connection could be had, or it broke."""

    cause = "Postgres cannot be reached. Try again shortly."


class NoConnection(DatabaseUnreachable):
    """No connection could be had, so nothing was sent."""


class LockTimeout(DatabaseError):
    """Another transaction held a lock for too long."""


class QueryTimeout(DatabaseError):
    """A statement was cancelled for taking too long."""


class MissingTable(DatabaseError):
    """A table or a column is not there."""

    cause = (
        "A table of the ledger is missing. If the database was replaced by an empty or an older one, load a backup if "
        "there is one, and then run `gpuledger migrate`. If it is a projection's, run `gpuledger rebuild`."
    )


class Fenced(LedgerError):
    """The head is not where this writer left it, so nothing was written."""


class BrokenLog(LedgerError):
    """The log is not an unbroken chain at `seq`."""

    def __init__(self, seq: int, detail: str) -> None:
        super().__init__(seq, detail)
        self.seq, self.detail = seq, detail

    def __str__(self) -> str:
        return f"The log is broken at event {self.seq}: {self.detail}"


class BrokenArchive(BrokenLog):
    """A file of the archive, or what Postgres keeps of one, is missing or is not what was written."""


class StoreError(OutOfReach):
    """The archive's folder or bucket cannot be read or written just now."""

    cause = "This needs the archive, which cannot be read just now. The replica's log has the cause."


class NewerLog(LedgerError):
    """The log holds something that this version does not know. Nothing is ever skipped, so it cannot go on."""
