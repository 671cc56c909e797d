"""Checking and decoding many events at once. Where anything is amiss, `chain.verified` tells what, one at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import islice
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import astuple

from ledger.core.model.events import FACT_CLASSES, AnyFact, Asked, Event
from ledger.core.model.stored import AskWithoutNul
from ledger.log.chain import Envelope, Position, envelope_of

EVENTS = 250
"""More than these would not stay in the processor's cache until they are applied."""

BYTES = 1024 * 1024


def _reader(fact: type[AnyFact]) -> Callable[[Raw], Any]:
    strict = msgspec.json.Decoder(fact).decode
    if not issubclass(fact, Asked):
        return strict
    twin = msgspec.defstruct(fact.__name__, [("ask", AskWithoutNul)], bases=(fact,), frozen=True)
    lenient = msgspec.json.Decoder(twin).decode
    # JSON has one way to write a NUL. To look for that once is far cheaper than to match each label.
    return lambda data: strict(data) if b"\\u0000" in bytes(data) else fact(*astuple(lenient(data)))


_READERS = {key: _reader(fact) for key, fact in FACT_CLASSES.items()}


def decoded(after: Position, stored: Sequence[tuple[Any, ...]]) -> tuple[list[Envelope[Raw]], list[Event]] | None:
    """Of rows that start with a hash and a text, if `chain.verified` would pass each of them."""
    seq, hash, envelopes, events = after.seq, after.hash, [], []
    try:
        for row in stored:
            one, seq, hash = envelope_of(row[1]), seq + 1, sha256(hash + row[1]).digest()
            if one.seq != seq or hash != row[0]:
                return None
            envelopes.append(one)
            events.append(Event(seq, one.time, one.actor, _READERS[one.type, one.version](one.data)))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, KeyError):
        return None
    return envelopes, events


def batches(stored: Iterable[tuple[bytes, bytes]]) -> Iterator[list[tuple[bytes, bytes]]]:
    """If the source fails, what it gave before that comes first, since an earlier fault may be among it."""
    stored, batch, size = iter(stored), [], 0
    while True:
        try:
            for one in islice(stored, EVENTS):
                batch.append(one)
                if (size := size + len(one[1])) >= BYTES:
                    break
        except Exception:
            if batch:
                yield batch
            raise
        if not batch:
            return
        yield batch
        batch, size = [], 0
