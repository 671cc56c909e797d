"""A replay with no database: an export's events, applied one by one."""

import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from ledger.core.model.events import Event
from ledger.core.model.refusals import Invalid
from ledger.core.state import to_views
from ledger.core.state.state import Change
from ledger.log.chain import envelope_of
from ledger.log.errors import BrokenLog
from ledger.log.replay import Replay

_INTERNAL = frozenset({"id", "path", "ended_seq"})
_PUBLISHED_AS = {"quarantined": "waiting"}


class Effect(Struct, frozen=True):
    """What events did to a record: each value before and after. Of a new record, the empty ones are left out."""

    kind: str
    id: str
    action: str
    fields: dict[str, tuple[Any, Any]]


def play(
    replay: Replay, events: Iterable[tuple[bytes, bytes]], seq: int | None = None, at: datetime | None = None
) -> Iterator[tuple[Event, bool]]:
    """Apply events up to a position or a time. Each is given once it is applied, with whether it ends its command."""
    state = replay.state
    for hash, body in _until(events, seq, at):
        state.journal = []
        yield replay.step(hash, body), envelope_of(body).last
        state.forget()


def wind(
    replay: Replay, events: Iterable[tuple[bytes, bytes]], seq: int | None = None, at: datetime | None = None
) -> None:
    """As `play`, where only the state at the end is wanted."""
    replay.feed(_until(events, seq, at))


def _until(
    events: Iterable[tuple[bytes, bytes]], seq: int | None, at: datetime | None
) -> Iterator[tuple[bytes, bytes]]:
    count = 0
    for count, event in enumerate(islice(events, seq and min(seq, sys.maxsize)), 1):
        try:
            if at is not None and envelope_of(event[1]).time > at:
                return
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, TypeError) as error:
            raise BrokenLog(count, f"it cannot be read ({error}).") from None
        yield event
    if seq is not None and count < seq:
        raise Invalid(f"`seq` is beyond the log, which ends at {count}.")


def effects(journal: Iterable[Change]) -> list[Effect]:
    """What became of each record in a state's journal."""
    ends: dict[tuple[str, str], tuple[Any, Any]] = {}
    for kind, key, before, after in journal:
        if kind in ("allocation", "application", "device", "node", "queue"):
            ends[kind, key] = ends.get((kind, key), (before,))[0], after
    found = []
    for (what, key), (before, after) in ends.items():
        old, new = _fields(what, before), _fields(what, after)
        if after is None:
            found.append(Effect(what, key, "removed", {}))
        elif before is None:
            found.append(Effect(what, key, "added", {name: (None, value) for name, value in new.items() if value}))
        elif changed := {name: (old[name], value) for name, value in new.items() if value != old[name]}:
            found.append(Effect(what, key, "changed", changed))
    return found


def _fields(kind: str, record: Any) -> dict[str, Any]:
    if record is None:
        return {}
    fields = msgspec.structs.asdict(to_views.allocation_view(record) if kind == "allocation" else record)
    if kind == "device":
        fields = msgspec.structs.asdict(fields.pop("spec")) | fields
    return {_PUBLISHED_AS.get(name, name): value for name, value in fields.items() if name not in _INTERNAL}
