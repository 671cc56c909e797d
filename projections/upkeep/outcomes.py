"""What a rebuild and a restore answer. A client reads these without loading a database driver."""

from msgspec import Struct


class Rebuilt(Struct, frozen=True):
    """`swap_seconds` is how long the swap kept commands waiting for the head."""

    cluster: str
    seq: int
    projections: list[str]
    swap_seconds: float


class Restored(Struct, frozen=True):
    """The cluster's log now ends at `seq` and `hash`, as the export did. It is paused."""

    cluster: str
    seq: int
    hash: str
