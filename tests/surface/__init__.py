"""Everything that a program written against a release may rely on, one fact a line."""
