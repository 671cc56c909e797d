"""Making the read models: at a leader's start, in a rebuild and in a restore."""
