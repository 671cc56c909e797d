"""What a forked child must not share with its parent: connections, locks, and the ids of calls."""

import os
from typing import Protocol
from weakref import WeakSet


class Inherited(Protocol):
    def start_afresh(self) -> None: ...


_watched: WeakSet[Inherited] = WeakSet()
watch = _watched.add
"""Have it start afresh in every child."""


def _in_child() -> None:
    for inherited in list(_watched):
        inherited.start_afresh()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_in_child)
