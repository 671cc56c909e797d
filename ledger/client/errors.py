"""What can go wrong between a client and the ledger. The ledger's own answers are in `ledger.core.model.refusals`."""

from ledger.core.model.refusals import LedgerError


class Unreachable(LedgerError):
    """No replica answered in time. A command that raises this was never delivered."""


class BindFailed(LedgerError):
    """For a bind function to raise: the workload certainly did not start, so its grant can be rolled back."""


class BindUnknown(LedgerError):
    """A bind function raised, and may have started the workload all the same. The grant is still held."""
