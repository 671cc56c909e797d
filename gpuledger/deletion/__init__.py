"""Deleting a cluster: one transaction takes it out of service, and then its rows are removed."""
