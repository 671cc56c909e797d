"""Questions about the past, and others that need a whole state."""
