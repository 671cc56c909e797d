"""A log's archived start: the files that hold it, what stays of it in Postgres, and reading both."""
