"""A look at a cluster with no ledger: the watcher's readers and the ledger's rules, run once in memory."""
