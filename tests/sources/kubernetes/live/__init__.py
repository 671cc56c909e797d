"""A package, so that its control plane stops when its last test has run."""
