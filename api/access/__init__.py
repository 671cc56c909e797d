"""Who is calling, and what they may do. Commands are judged further in `ledger.core.rules.access`."""
