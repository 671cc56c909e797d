"""The output of `sacct`, read and imported."""
