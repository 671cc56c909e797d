"""A replica under ten times the load that it sustains."""
