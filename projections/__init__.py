"""Read models of the log, their rebuild, and the audit."""
