"""What each scheduler and device plugin writes on Kubernetes objects. One module a format, with no I/O.

A format on nodes and pods needs only its module and a place in the tuples here. In each, the first to answer wins.
One with objects of its own also needs a store and an informer in `cluster_cache.py`, and a rule in `rbac.yaml`.
"""

from collections.abc import Callable

from gpuledger.sources.kubernetes.facts import Membership, Register, Use
from gpuledger.sources.kubernetes.formats import hami, kai, koordinator, kueue, native, plain, volcano, yunikorn
from gpuledger.sources.kubernetes.objects import Node, Pod
from ledger.core.model.values import Gpus

REGISTERS: tuple[Callable[[Node], Register], ...] = (hami.register, volcano.register, volcano.sharing_register)
"""The devices that a node lists."""

WANTS: tuple[Callable[[Pod, dict[str, int]], Gpus | None], ...] = (
    koordinator.wanted,
    hami.wanted,
    volcano.wanted,
    kai.wanted,
)
"""What a pod, with its requests in thousandths, asks of a scheduler that shares GPUs."""

USES: tuple[Callable[[Pod], tuple[Use, ...]], ...] = (koordinator.uses, hami.uses, volcano.uses, kai.uses, plain.uses)
"""The devices that a pod is on. The kubelet's word comes last: under those schedulers it names made-up devices."""

MEMBERSHIPS: tuple[Callable[[Pod], Membership], ...] = (
    native.membership,
    volcano.membership,
    yunikorn.membership,
    koordinator.membership,
    kai.membership,
    kueue.membership,
)
"""A pod's queue and application."""
