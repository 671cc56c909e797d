"""The audit of a log, one event at a time, wherever the events come from."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from hashlib import sha256
from typing import Any, Self

import msgspec

from ledger.core.model.events import Event
from ledger.core.model.values import EARLIEST
from ledger.core.state.state import State
from ledger.core.state.topics import Topics
from ledger.log import bulk, chain
from ledger.log.chain import GENESIS, Envelope, Position
from ledger.log.errors import BrokenLog
from projections.audit import resuming
from projections.audit.ids import Ids
from projections.audit.overlaps import Overlaps
from projections.audit.report import Finding, Report, Violation
from projections.audit.tally import Tally

_UNCHAINED = "its hash does not follow from its text and the hash before: one of them was changed."


class Audit:
    """`heads` are positions kept elsewhere, through which the log must pass."""

    def __init__(self, heads: Collection[Position] = ()) -> None:
        self.seq, self.hash, self.epoch, self.time = 0, GENESIS, 1, EARLIEST
        self._in_command = False
        self._heads = sorted(heads, key=lambda head: head.seq, reverse=True)
        self._stack = ExitStack()
        self.tally = Tally(Ids(self._stack), Overlaps(self._stack))
        self.overlaps: int | None = None
        self.from_seq = 1

    def resume(self, state: State, position: Position) -> None:
        """Before the first event: take the state at this position on trust, and check only what follows."""
        self.seq, self.hash, self.time, self.from_seq = position.seq, position.hash, state.time, position.seq + 1
        self._heads = [head for head in self._heads if head != Position()]
        self.tally.ids.from_the_start = False
        try:
            resuming.resume(self.tally, state)
        except Violation as error:
            raise BrokenLog(position.seq, f"in the base state, {error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    @property
    def position(self) -> Position:
        return Position(self.seq, self.hash)

    def check(self, hash: bytes, body: bytes) -> tuple[Event, Topics]:
        """Take in the next event, or raise `BrokenLog`."""
        self._pass_heads()
        seq = self.seq + 1
        try:
            stored = chain.envelope_of(body)
            if stored.seq != seq:
                how = "removed or moved" if stored.seq > self.seq else "added or moved"
                raise BrokenLog(seq, f"event {stored.seq} stands in its place: an event was {how}.")
            if sha256(self.hash + body).digest() != hash:
                raise BrokenLog(seq, _UNCHAINED)
            self._check_order(stored)
            event = chain.event_of(stored)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BrokenLog(seq, f"it cannot be read ({error}).") from None
        return event, self._count(hash, stored, event)

    def check_each(self, rows: Sequence[tuple[Any, ...]]) -> Iterator[tuple[Event, Topics]]:
        """As `check` of each row's hash and text in turn, but quicker."""
        if (decoded := bulk.decoded(self.position, rows)) is None:
            yield from (self.check(row[0], row[1]) for row in rows)
            return
        for row, stored, event in zip(rows, *decoded, strict=True):
            if self._heads:
                self._pass_heads()
            self._check_order(stored)
            yield event, self._count(row[0], stored, event)

    def _check_order(self, stored: Envelope[msgspec.Raw]) -> None:
        if stored.epoch < self.epoch:
            raise BrokenLog(stored.seq, f"it is of epoch {stored.epoch}, after epoch {self.epoch} had begun.")
        if self._in_command and stored.epoch != self.epoch:
            raise BrokenLog(stored.seq, "the epoch changes in the middle of a command.")
        if stored.time.tzinfo is None or stored.time < self.time:
            raise BrokenLog(stored.seq, "its time lacks an offset, or is before that of the event before.")

    def _count(self, hash: bytes, stored: Envelope[msgspec.Raw], event: Event) -> Topics:
        try:
            topics = self.tally.count(event.seq, event.time, event.data)
            if stored.last:
                self.tally.end_command()
        except Violation as error:
            raise BrokenLog(event.seq, str(error)) from None
        self.seq, self.hash, self.epoch, self.time = event.seq, hash, stored.epoch, event.time
        self._in_command = not stored.last
        return topics

    def _pass_heads(self) -> None:
        while self._heads and self._heads[-1].seq == self.seq:
            if self._heads.pop().hash != self.hash:
                raise BrokenLog(self.seq, "its hash is not that of the head given: the log up to here was rewritten.")

    def finish(self) -> None:
        """The log ends here."""
        self._pass_heads()
        if self._heads:
            raise BrokenLog(self.seq + 1, f"the log was cut short: the head given is at {self._heads[0].seq}.")
        if self._in_command:
            raise BrokenLog(self.seq + 1, "the log was cut short in the middle of a command.")
        self.overlaps = self.tally.count_overlaps() if self.from_seq == 1 else None

    def report(self, error: BrokenLog | None = None, row: Finding | None = None, rows: int | None = None) -> Report:
        """Call it once, at the end or with what stopped the audit."""
        errors = [one for one in (self.tally.ids.first_misuse(), error) if one is not None]
        first = min(errors, key=lambda one: one.seq, default=None)
        finding = row if first is None else Finding(first.detail, first.seq)
        overlaps = None if first else self.overlaps
        return Report(finding is None, self.seq, self.hash.hex(), rows, finding, overlaps, self.from_seq)


def verify_events(events: Iterable[tuple[bytes, bytes]], heads: Collection[Position] = ()) -> Report:
    with Audit(heads) as audit:
        try:
            for batch in bulk.batches(events):
                deque(audit.check_each(batch), 0)
            audit.finish()
        except BrokenLog as error:
            return audit.report(error)
        return audit.report()
