"""What can go wrong between a client and the ledger. The ledger's own answers are in `ledger.core.refusals`."""

from ledger.core.refusals import LedgerError


class Unreachable(LedgerError):
    """No replica answered in time. A command that raises this was never delivered."""
