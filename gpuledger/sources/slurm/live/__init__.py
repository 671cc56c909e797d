"""A running Slurm: reading it through its own commands, and keeping a cluster true to it."""
