"""Slurm: its notations, its jobs as runs on cards, and the commands that record them."""
