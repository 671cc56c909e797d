"""The grants as they are known now, or as they were known after some event. Every question about them starts here."""

from datetime import datetime
from typing import Self

from msgspec import Struct

from ledger.core.model.filters import UsageFilter
from ledger.core.model.values import EARLIEST, LATEST
from ledger.log import read
from ledger.log.where import Where
from projections.read_models.grant_rows import GRANTS, IS_OPEN, LATE, LONGEST_SPAN, OPEN
from projections.read_models.reading import Reading
from projections.read_models.share_sets import GRANT_ROWS

SPANS = f"generate_series({OPEN}, {LONGEST_SPAN + LATE}) AS class"
LATE_SPANS = f"generate_series({OPEN + LATE}, {LONGEST_SPAN + LATE}) AS class"

_NOW = f"(SELECT * FROM {GRANT_ROWS} WHERE corrected_seq IS NULL) AS grants"
_PLACE_THEN = "jsonb_path_query_first(former, '$[*] ? (@.until > $seq)', jsonb_build_object('seq', %(known)s::bigint))"
_THEN = f"""(
    SELECT generation, seq, span, granted_at, attempt, assumed, conflicted, allocation, name, queue, application,
           labels, node, late_until, coalesce({_PLACE_THEN} -> 'shares', shares) AS shares,
           CASE WHEN {_PLACE_THEN} IS NULL THEN devices
                ELSE ARRAY(SELECT jsonb_array_elements_text({_PLACE_THEN} -> 'devices')) END AS devices,
           CASE WHEN bound_seq <= %(known)s THEN bound_at END AS bound_at,
           CASE WHEN ended_seq <= %(known)s THEN ended_at END AS ended_at,
           CASE WHEN ended_seq <= %(known)s THEN reason END AS reason
    FROM {GRANT_ROWS} WHERE seq + 0 <= %(known)s AND coalesce(corrected_seq > %(known)s, true)
) AS grants"""


def in_class_since(start: str) -> str:
    """The rows of the span `class` that may reach as far as `start`, which is SQL."""
    earliest = f"{start} - make_interval(secs => 4 ^ mod(class, {LATE}))"
    return f"span = class AND granted_at >= CASE WHEN class {IS_OPEN} THEN '-infinity' ELSE {earliest} END"


class Books(Struct, frozen=True):
    """An open grant runs to `now`. `known` is the number of events that count, unless all do."""

    reading: Reading
    now: datetime
    known: int | None = None

    @classmethod
    async def open(cls, reading: Reading, seq: int | None = None) -> Self:
        if seq is None:
            return cls(reading, reading.now)
        await reading.position(None, seq)
        reading.generation(GRANTS, at_least=2)
        return cls(reading, await read.time_at(reading.connection, reading.head.id, seq), seq)

    @property
    def seq(self) -> int:
        return self.reading.head.seq if self.known is None else self.known

    @property
    def grants(self) -> str:
        """SQL for the table."""
        return _NOW if self.known is None else _THEN

    def where(self) -> Where:
        where = self.reading.where(GRANTS)
        where.values |= {"now": self.now, "known": self.known}
        return where

    async def overlapping(self, wanted: UsageFilter) -> Where:
        """Conditions for the rows of the span `class`, from `SPANS`."""
        where = self.where()
        where.add(
            f"""{in_class_since("%(start)s")} AND granted_at < %(end)s AND %(start)s < %(end)s
                AND (coalesce(ended_at, %(now)s) > %(start)s OR granted_at >= %(start)s)""",
            start=wanted.start or EARLIEST,
            end=wanted.end or LATEST,
        )
        is_open = f"(class {IS_OPEN}) = %(open)s" if self.known is None else "(ended_at IS NULL) = %(open)s"
        await where.match(self.reading.connection, self.reading.head.id, wanted, open=is_open, start=None, end=None)
        return where
