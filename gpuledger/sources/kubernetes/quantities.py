"""Kubernetes quantities, and what a pod requests in all."""

import math
from collections import Counter
from decimal import Decimal
from functools import lru_cache

from lightkube.utils.quantity import parse_quantity

from gpuledger.sources.kubernetes.facts import Malformed
from gpuledger.sources.kubernetes.objects import Container, PodSpec, Quantity
from ledger.core.model import limits

MIB = 2**20


@lru_cache(maxsize=4096)
def _thousandths(text: str) -> int | None:
    try:
        value = parse_quantity(text) or Decimal(0)
        return math.ceil(value * 1000) if 0 <= value <= limits.AMOUNT else None
    except (ValueError, ArithmeticError):
        return None


def thousandths(key: str, quantity: Quantity) -> int:
    value = _thousandths(str(quantity))
    if value is None:
        raise Malformed(key, f"{quantity!r} is not a quantity from 0 to 2^53")
    return value


def units(key: str, quantity: Quantity) -> int:
    return -(-thousandths(key, quantity) // 1000)


def mebibytes(key: str, quantity: Quantity) -> int:
    return units(key, quantity) // MIB


def is_sidecar(container: Container) -> bool:
    return container.restart_policy == "Always"


def requests(spec: PodSpec) -> dict[str, int]:
    """Thousandths of each resource, as kube-scheduler adds them up: init containers run one by one, sidecars stay."""
    running: Counter[str] = Counter()
    peak: Counter[str] = Counter()
    for container in spec.init_containers:
        if is_sidecar(container):
            running.update(requested_by(container))
        else:
            peak |= running + Counter(requested_by(container))
    for container in spec.containers:
        running.update(requested_by(container))
    total = running | peak
    for name, amount in (spec.resources.requests if spec.resources else {}).items():
        total[name] = thousandths(name, amount)  # What the pod as a whole requests stands for its containers.
    total.update({name: thousandths(name, amount) for name, amount in spec.overhead.items()})
    return total


def requested_by(container: Container) -> dict[str, int]:
    if container.resources is None:
        return {}
    amounts = container.resources.limits | container.resources.requests
    return {name: thousandths(name, amount) for name, amount in amounts.items() if "storage" not in name}


def ledger_amounts(cpu_thousandths: int, memory_thousandths: int) -> dict[str, int]:
    """Both rounded down, so that pods which fit a node for Kubernetes fit it for the ledger."""
    amounts = {"cpu_milli": cpu_thousandths, "memory_mib": memory_thousandths // (1000 * MIB)}
    return {name: min(amount, limits.AMOUNT) for name, amount in amounts.items() if amount}
