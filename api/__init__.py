"""Every way into the ledger, and the wiring."""
