"""The audit of a log, wherever the events come from."""

import itertools
import os
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, Self

from ledger.core.model.events import Event
from ledger.core.state.state import State
from ledger.core.state.topics import Topics
from ledger.log import bulk
from ledger.log.chain import Position
from ledger.log.errors import BrokenLog
from projections.audit import resuming
from projections.audit.chain import ChainAudit
from projections.audit.ids import Ids
from projections.audit.overlaps import Overlaps
from projections.audit.report import Report, Violation, report_of
from projections.audit.tally import Tally
from projections.audit.tally_process import KINDS, Passed, TallyProcess

Batch = list[tuple[bytes, bytes]]

LONG_LOG_BYTES = 8 * 1024 * 1024
"""To tally less than this takes less than starting a process does."""


class Audit:
    """`heads` are positions kept elsewhere, through which the log must pass."""

    def __init__(self, heads: Collection[Position] = ()) -> None:
        self._stack = ExitStack()
        self.chain, self.tally = ChainAudit(heads), Tally(Ids(self._stack), Overlaps(self._stack))
        self.seq, self.hash = self.chain.seq, self.chain.hash
        """Of the last event that both have passed."""

        self.overlaps: int | None = None
        self.from_seq = 1

    def resume(self, state: State, position: Position) -> None:
        """Before the first event: take the state at this position on trust, and check only what follows."""
        self.seq, self.hash, self.from_seq = position.seq, position.hash, position.seq + 1
        self.chain.resume(position, state.time)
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
        return next(self.check_each([(hash, body)]))

    def check_each(self, rows: Sequence[tuple[Any, ...]]) -> Iterator[tuple[Event, Topics]]:
        """As `check` of each row's hash and text in turn, but quicker."""
        chain, tally = self.chain, self.tally
        for stored, event in chain.check_each(rows):
            try:
                topics = tally.count(event.seq, event.time, event.data)
                if stored.last:
                    tally.end_command()
            except Violation as error:
                raise BrokenLog(event.seq, str(error)) from None
            self.seq, self.hash = event.seq, chain.hash
            yield event, topics

    def finish(self) -> None:
        """The log ends here."""
        self.chain.finish()
        self.overlaps = self.tally.count_overlaps() if self.from_seq == 1 else None

    def report(self, error: BrokenLog | None = None) -> Report:
        """Call it once, at the end or with what stopped the audit."""
        return report_of(self.position, [self.tally.ids.first_misuse(), error], self.overlaps, self.from_seq)


def verify_events(events: Iterable[tuple[bytes, bytes]], heads: Collection[Position] = ()) -> Report:
    is_long, batches = _looked_ahead(bulk.batches(events))
    if is_long and os.cpu_count() != 1:
        return _verify_in_two_processes(batches, heads)
    with Audit(heads) as audit:
        try:
            for batch in batches:
                deque(audit.check_each(batch), 0)
            audit.finish()
        except BrokenLog as error:
            return audit.report(error)
        return audit.report()


def _verify_in_two_processes(batches: Iterator[Batch], heads: Collection[Position]) -> Report:
    """The tally gets only events that the chain has passed, so whatever it finds comes first."""
    chain = ChainAudit(heads)
    with TallyProcess() as tally:
        try:
            for batch in batches:
                passed: list[Passed] = []
                try:
                    for one, _ in chain.check_each(batch):
                        passed.append((chain.hash, one.time, KINDS[one.type, one.version], one.last, bytes(one.data)))
                finally:
                    goes_on = tally.take(passed)
                if not goes_on:
                    break
            else:
                chain.finish()
        except BrokenLog as error:
            return tally.report(error)
        except Exception:
            if (report := tally.report()).ok:
                raise
            return report
        return tally.report()


def _looked_ahead(batches: Iterator[Batch]) -> tuple[bool, Iterator[Batch]]:
    """Whether the log is long, and the same batches. An error of their source stays in its place among them."""
    first, size = [], 0
    try:
        while size < LONG_LOG_BYTES and (batch := next(batches, None)):
            first.append(batch)
            size += sum([len(body) for _, body in batch])
    except Exception as error:
        return False, _ending_in(error, first)
    return size >= LONG_LOG_BYTES, itertools.chain(first, batches)


def _ending_in(error: Exception, batches: list[Batch]) -> Iterator[Batch]:
    yield from batches
    raise error
