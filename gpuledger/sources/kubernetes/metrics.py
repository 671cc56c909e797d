"""What the watcher and the extender count."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)
PREFIX = "gpuledger_kubernetes"


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, namespace=PREFIX, registry=REGISTRY)


def _gauge(name: str, meaning: str, *labels: str) -> Gauge:
    return Gauge(name, meaning, labels, namespace=PREFIX, registry=REGISTRY)


LISTS = _counter("lists", "Full listings: the first, and one for each expired watch.", "resource")
MALFORMED = _counter("malformed", "Labels, annotations and fields that could not be read.", "key")
COMMANDS = _counter("commands", "Commands that the watcher sent, by the ledger's answer.", "type", "outcome")
BINDS = _counter("binds", "Binds by outcome: bound, refused, rolled_back, uncertain.", "outcome")
EVICTIONS = _counter("evictions", "Eviction requests by outcome: accepted, blocked, gone, failed.", "outcome")
WAKES = _counter("wakes", "Waiting pods woken because room appeared.")
UNRECORDED = _gauge("unrecorded", "Nodes and workloads that cannot be recorded.")
UNREADABLE = _gauge("unreadable", "Objects with something that is not understood.", "kind")
FORBIDDEN = _gauge("forbidden", "1 for a kind of object that may not be listed.", "resource")
VERB_SECONDS = Histogram("verb_seconds", "Time to answer the scheduler.", ["verb"], namespace=PREFIX, registry=REGISTRY)
