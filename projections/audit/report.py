"""What an audit says."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.log.chain import Position
from ledger.log.errors import BrokenLog


class Finding(Struct, frozen=True, omit_defaults=True):
    """The first bad event (`seq`), or the first bad row (`table` and `key`) beside a sound log."""

    detail: str
    seq: int | None = None
    table: str | None = None
    key: str | None = None

    def __str__(self) -> str:
        if self.table is None:
            return f"The log is broken at seq {self.seq}: {self.detail}"
        row = f"Row {self.key} of {self.table}" if self.key else f"The table {self.table}"
        return f"{row} disagrees with the log: {self.detail} `gpuledger rebuild` puts it right."


class Report(Struct, frozen=True):
    """`seq` and `hash` are how far the chain was followed. `rows` counts the rows of projections compared.

    `overlaps` counts the backdated conflicts in a sound log. They are facts about the cluster, and no fault of the log.
    `from_seq` is the first event that was checked. It is not 1 where earlier ones are in an archive that was not given,
    and then `overlaps` is not counted, and of the projections only the live rows are compared.
    """

    ok: bool
    seq: int
    hash: str
    rows: int | None = None
    finding: Finding | None = None
    overlaps: int | None = None
    from_seq: int = 1


def report_of(
    reached: Position, faults: Iterable[BrokenLog | None], overlaps: int | None = None, from_seq: int = 1
) -> Report:
    """With the earliest of the faults."""
    if (first := min(filter(None, faults), key=lambda one: one.seq, default=None)) is None:
        return Report(True, reached.seq, reached.hash.hex(), overlaps=overlaps, from_seq=from_seq)
    return Report(False, reached.seq, reached.hash.hex(), finding=Finding(first.detail, first.seq), from_seq=from_seq)


class Violation(Exception):
    """An event cannot follow those before it. The text ends a sentence about that event."""
