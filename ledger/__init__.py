"""The public Python names of gpu-ledger."""
