"""What each scheduler and device plugin writes on Kubernetes objects. One module a format, with no I/O.

A format on nodes and pods needs only its module and a place in the tuples here. In each, the first to answer wins.
One with objects of its own also needs a store and an informer in `cluster_cache.py`, and a rule in `rbac.yaml`.
"""

from collections.abc import Callable

from gpuledger.sources.kubernetes.facts import Card, Membership, Use
from gpuledger.sources.kubernetes.formats import hami, koordinator, kueue, native, plain, volcano, yunikorn
from gpuledger.sources.kubernetes.objects import Node, Pod

CARDS: tuple[Callable[[Node], list[Card]], ...] = (hami.cards, volcano.cards)
"""The devices that a node lists."""

USES: tuple[Callable[[Pod], tuple[Use, ...]], ...] = (koordinator.uses, hami.uses, volcano.uses, plain.uses)
"""The devices that a pod is on. The kubelet's word comes last: under those schedulers it names made-up devices."""

MEMBERSHIPS: tuple[Callable[[Pod], Membership], ...] = (
    native.membership,
    volcano.membership,
    yunikorn.membership,
    koordinator.membership,
    kueue.membership,
)
"""A pod's queue and application."""
