"""What the watcher counts."""

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)
PREFIX = "gpuledger_slurm"

COMMANDS = Counter(
    "commands", "Commands sent, by the ledger's answer.", ["type", "outcome"], namespace=PREFIX, registry=REGISTRY
)
UNRECORDED = Gauge("unrecorded", "Nodes and jobs that cannot be recorded.", namespace=PREFIX, registry=REGISTRY)
