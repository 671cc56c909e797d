"""The audit of a log's chain and order: all that can be said of an event without knowing what it means."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from hashlib import sha256
from itertools import repeat
from typing import Any

import msgspec

from ledger.core.model.events import Event
from ledger.core.model.values import EARLIEST
from ledger.log import bulk, chain
from ledger.log.chain import GENESIS, Envelope, Position
from ledger.log.errors import BrokenLog

_UNCHAINED = "its hash does not follow from its text and the hash before: one of them was changed."


class ChainAudit:
    """`heads` are positions kept elsewhere, through which the log must pass."""

    def __init__(self, heads: Collection[Position] = ()) -> None:
        self.seq, self.hash, self.epoch, self.time = 0, GENESIS, 1, EARLIEST
        self._in_command = False
        self._heads = sorted(heads, key=lambda head: head.seq, reverse=True)

    def resume(self, position: Position, time: datetime) -> None:
        self.seq, self.hash, self.time = position.seq, position.hash, time
        self._heads = [head for head in self._heads if head != Position()]

    @property
    def position(self) -> Position:
        return Position(self.seq, self.hash)

    def check_each(self, rows: Sequence[tuple[Any, ...]]) -> Iterator[tuple[Envelope[msgspec.Raw], Event]]:
        """Take in each row's hash and text, or raise `BrokenLog`."""
        envelopes, events = bulk.decoded(self.position, rows) or (repeat(None), repeat(None))
        for row, stored, event in zip(rows, envelopes, events, strict=False):
            if self._heads:
                self._pass_heads()
            if stored is None or event is None:
                stored, event = self._read(row[0], row[1])
            elif stored.epoch != self.epoch or stored.time.tzinfo is None or stored.time < self.time:
                self._check_order(stored)
            self.seq, self.hash, self.epoch, self.time = event.seq, row[0], stored.epoch, event.time
            self._in_command = not stored.last
            yield stored, event

    def _read(self, hash: bytes, body: bytes) -> tuple[Envelope[msgspec.Raw], Event]:
        seq = self.seq + 1
        try:
            stored = chain.envelope_of(body)
            if stored.seq != seq:
                how = "removed or moved" if stored.seq > self.seq else "added or moved"
                raise BrokenLog(seq, f"event {stored.seq} stands in its place: an event was {how}.")
            if sha256(self.hash + body).digest() != hash:
                raise BrokenLog(seq, _UNCHAINED)
            self._check_order(stored)
            return stored, chain.event_of(stored)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BrokenLog(seq, f"it cannot be read ({error}).") from None

    def _check_order(self, stored: Envelope[msgspec.Raw]) -> None:
        if stored.epoch < self.epoch:
            raise BrokenLog(stored.seq, f"it is of epoch {stored.epoch}, after epoch {self.epoch} had begun.")
        if self._in_command and stored.epoch != self.epoch:
            raise BrokenLog(stored.seq, "the epoch changes in the middle of a command.")
        if stored.time.tzinfo is None or stored.time < self.time:
            raise BrokenLog(stored.seq, "its time lacks an offset, or is before that of the event before.")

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
