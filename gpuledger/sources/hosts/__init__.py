"""Shared machines with no Kubernetes: their inventory, the commands run on them, and what bypassed the ledger."""
