"""The ledger's vocabulary: values, commands, events, views and refusals. Types only."""
