"""The rules of the ledger: no I/O and no clock."""
