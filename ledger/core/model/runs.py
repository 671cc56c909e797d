"""The labels by which a `gpuledger run` is known. The command writes them, and the ledger orders waiters by them."""

from collections.abc import Mapping

from ledger.core.model.values import ANONYMOUS

KIND, NODE, DEVICES, USER = "gpuledger/kind", "gpuledger/node", "gpuledger/devices", "user"
MACHINE, BOOT, NAMESPACE = "gpuledger/machine", "gpuledger/boot", "gpuledger/pid-namespace"
SCOPE = "gpuledger/token-queue"
"""The queue that its token is limited to, or the root. A run of 0.1 lacks it, and waits by arrival in any cluster."""

RUN = "run"


def awaited_node(labels: Mapping[str, str]) -> str | None:
    """None for an ask that is not a run."""
    return labels.get(NODE) if labels.get(KIND) == RUN else None


def named_devices(labels: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(labels[DEVICES].split(","))) if labels.get(DEVICES) else ()


def who(asked_by: str, user: str | None) -> str:
    """The token's name, which ranks first, and then the `user` label if that says more."""
    if not user or user == asked_by:
        return asked_by
    return user if asked_by == ANONYMOUS.name else f"{asked_by} as {user}"
