"""The labels of a node by which Slurm's sources and the node's own agent understand each other."""

GRES = "gpuledger.io/slurm-gres"
INFERRED = "inferred"
"""A node whose Slurm jobs are recorded has its `Gres` in that label, or this word."""

ORDER, ORDER_SINCE = "gpuledger.io/slurm-order", "gpuledger.io/slurm-order-since"
"""The ids of its cards in the order of Slurm's `IDX`, with commas, and since when that has held, in seconds since 1970.

The id of a card that could not be told is empty.
"""
