"""The log in Postgres: events, their chain, the lease and snapshots."""
