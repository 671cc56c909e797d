"""From what people type to an id: an allocation's name, `node:index` for a device, or the start of an id."""

import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar, get_args

import msgspec

from gpuledger.errors import Ambiguous, BadInput
from gpuledger.output import note
from gpuledger.own_queue import in_each_own_queue
from ledger.client import Client
from ledger.client.reads import AllocationFilter, AsOf
from ledger.core.model import limits
from ledger.core.model.answers import Kind
from ledger.core.model.refusals import Archived, Forbidden, Invalid, NotFound
from ledger.core.model.values import EARLIEST, ID_PATTERN, QUEUE_PATTERN
from ledger.core.model.views import AllocationView, ApplicationView, DeclaredDevice, DeviceView, NodeView, Page

T = TypeVar("T")
Named = AllocationView | ApplicationView | DeclaredDevice | DeviceView | NodeView
Lookup = Callable[[AsOf], Sequence[Named]]

KINDS: tuple[Kind, ...] = get_args(Kind)
LISTED = 10
"""The most candidates that an error lists. No look-up reads more than one beyond that."""

LIVE: tuple[AllocationFilter, ...] = ({"state": "held"}, {"state": "pending"})

_SLOT = re.compile(r"(.+):([0-9]{1,9})")
_NUMBERED = re.compile(r"(.*[._:-])?[A-Za-z]*[0-9]{1,6}")


class _Exact(Enum):
    """Whether there ever was a thing with an id. A token that is limited to a queue cannot read every answer."""

    READABLE = auto()
    HIDDEN = auto()
    NEVER = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Candidate:
    kind: Kind
    id: str


def is_id(text: str) -> bool:
    return len(text) <= limits.ID_LENGTH and re.match(ID_PATTERN, text) is not None


@dataclass(frozen=True)
class Names:
    """An exact id comes first, then a name, and last a prefix, which only a command that writes nothing may allow.

    A name stands for what had it at the `moments` asked about. Of allocations that share a name, it stands for those
    that pass one of the filters `meant`, if there are any.
    """

    client: Client
    prefixes: bool = False
    moments: Sequence[AsOf] = ()
    meant: Sequence[AllocationFilter] = LIVE

    def id(self, kind: Kind, text: str) -> str:
        """What stands for nothing is returned as it is, for the ledger to refuse in its own words."""
        if kind == "device" and not self.prefixes and not _SLOT.fullmatch(text):
            return text
        found = self.find([kind], text)
        return text if found is None else found.id

    def send(self, kind: Kind, text: str, command: Callable[[str], T]) -> T:
        """Send a command that creates no id. For an id that the ledger has, nothing is looked up."""
        if not is_id(text):
            return command(self.id(kind, text))
        try:
            return command(text)
        except NotFound:
            if (id := self.id(kind, text)) == text:
                raise
        return command(id)

    def filters(self, wanted: Mapping[str, Any]) -> dict[str, Any]:
        """For a list that is empty where an id is unknown. A script may be waiting for `job-1`, beside a `job-10`."""
        resolved = dict(wanted)
        for kind, text in _ids_among(wanted):
            if kind != "queue" and (found := self.find([kind], text, splitting_numbers=False)):
                resolved[kind] = found.id
        return resolved

    def known_filters(self, wanted: Mapping[str, Any]) -> dict[str, Any]:
        """For a question about the past, where a mistyped id must not pass for one that nobody used."""
        resolved = dict(wanted)
        for kind, text in _ids_among(wanted):
            if found := self.find([kind], text):
                resolved[kind] = found.id
            elif _is_id_of(kind, text) and self._exact(kind, text) is _Exact.NEVER:
                self.client.status()  # It may be the cluster that is not there.
                slot = " NODE:INDEX names a device of the time asked about: give an earlier one by its id."
                raise NotFound(f"There never was {_a(kind)} {text}.{slot * (kind == 'device' and ':' in text)}")
        return resolved

    def find(self, kinds: Sequence[Kind], text: str, *, splitting_numbers: bool = True) -> Candidate | None:
        """The one thing of these kinds that a text stands for. Unless that is its id, a line on stderr says which."""
        exact = {kind: self._exact(kind, text) for kind in kinds if _is_id_of(kind, text)}
        readable = [kind for kind in exact if exact[kind] is _Exact.READABLE]
        if len(readable) > 1:
            raise BadInput(f"{text} is the id of more than one thing; put {' or '.join(readable)} before it")
        if having := readable or [kind for kind in exact if exact[kind] is _Exact.HIDDEN]:
            return Candidate(having[0], text)
        found = [(kind, view) for kind in kinds for view in self._named(kind, text)]
        if not found and self.prefixes and is_id(text):
            found = [(kind, view) for kind in kinds for view in self._starting(kind, text)]
            if not splitting_numbers and all(_counts_on(text, view.id) for _, view in found):
                return None
        if len(found) > 1:
            raise _ambiguous(text, found)
        if found:
            kind, view = found[0]
            note(f"{text} is {_described(kind, view)}.")
            return Candidate(kind, view.id)
        if text and not is_id(text) and "allocation" in kinds:
            raise NotFound(f"There is no allocation named {text}.")
        return None

    def _exact(self, kind: Kind, id: str) -> _Exact:
        try:
            list(self.client.history(kind, id, until=EARLIEST))  # The window is empty, so no event is read.
        except NotFound:
            return _Exact.NEVER
        except Forbidden:
            return _Exact.HIDDEN if kind not in ("device", "node") or self._was_seen(kind, id) else _Exact.UNKNOWN
        return _Exact.READABLE

    def _was_seen(self, kind: Kind, id: str) -> bool:
        """With no timelines, a token still reads the inventory, and where its own queue's grants were."""
        try:
            getattr(self.client, kind)(id)
        except NotFound:
            place: dict[str, Any] = {kind: id}
            return bool(self._list("grants", limit=1, **place))
        return True

    def _list(self, what: str, **filters: Any) -> list[Any]:
        listed = getattr(self.client, what)
        return in_each_own_queue(self.client, lambda queue: listed(**filters, **({"queue": queue} if queue else {})))

    def _named(self, kind: Kind, text: str) -> Sequence[Named]:
        if kind == "allocation" and text:
            return self._allocations_named(text)
        if kind == "device" and is_id(text) and (slot := _SLOT.fullmatch(text)):
            node, index = slot[1], int(slot[2])
            return self._then_or_now(
                kind,
                text,
                lambda when: _at_index(self.client.devices(node=node, **when), index),
                lambda when: _at_index(self._all_declared_on(node, when), index),
            )
        return []

    def _allocations_named(self, name: str) -> Sequence[Named]:
        """A pod that is made again keeps its name, so the one that lives is meant before those that are gone."""

        def named(**filters: Any) -> list[AllocationView]:
            return self._list("allocations", name=name, limit=LISTED + 1, **filters)

        if len(every := named()) < 2:
            return every
        moments = self.moments or [AsOf()]
        try:
            meant = _distinct(view for when in moments for one in self.meant for view in named(**{**one, **when}))
        except Archived:
            return every  # They are listed, for the caller to choose.
        if len(meant) == 1:
            note(f"Others have had this name too. `gpuledger get allocations --name {shlex.quote(name)}` lists them.")
        return meant or every

    def _declared(self, when: AsOf, **filters: Any) -> list[DeclaredDevice]:
        page = self.client.request("GET", "/declared-devices", query={**when, **filters})
        return msgspec.convert(page, Page[DeclaredDevice]).items

    def _all_declared_on(self, node: str, when: AsOf) -> list[DeclaredDevice]:
        """A device that its node has dropped keeps its index for as long as it is held."""
        declared = self._declared(when, node=node, limit=limits.PAGE_ROWS)
        held = self._list("grants", node=node, open=None if when.get("at") else True, **when)
        if gone := {id for grant in held for id in grant.devices} - {device.id for device in declared}:
            raise BadInput(f"{node} no longer listed {min(gone)} then, though it was held; give the device's id")
        return declared

    def _starting(self, kind: Kind, prefix: str) -> Sequence[Named]:
        def listed(when: AsOf) -> Sequence[Named]:
            # A token for one queue may not list applications, and an older server knows no `prefix`.
            with suppress(Forbidden, Invalid):
                return self._list(f"{kind}s", prefix=prefix, limit=LISTED + 1, **when)
            return []

        if kind == "queue":
            return []
        if kind not in ("device", "node"):
            return listed({})  # Allocations and applications stay in their lists when they end.

        def declared(when: AsOf) -> Sequence[Named]:
            if kind == "node":
                raise _unknown_then(kind, prefix)
            return self._declared(when, prefix=prefix, limit=LISTED + 1)

        return self._then_or_now(kind, prefix, listed, declared)

    def _then_or_now(self, kind: Kind, text: str, listed: Lookup, declared: Lookup) -> Sequence[Named]:
        """`declared` stands in for `listed` at a moment that is archived, of which today's inventory says nothing."""
        found, archived = list[Named](), False
        for when in self.moments:
            try:
                found += listed(when)
            except Archived:
                found += declared(when)
                archived = True
        if archived and not found:
            raise _unknown_then(kind, text)
        return _distinct(found) or listed({})


def _at_index(devices: Iterable[DeclaredDevice | DeviceView], index: int) -> Sequence[Named]:
    """MIG instances may carry the index of their card, which is the one meant."""
    there = [device for device in devices if device.index == index]
    return [device for device in there if device.parent is None] or there


def _unknown_then(kind: Kind, text: str) -> NotFound:
    return NotFound(f"No {kind} is known as {text} at that time, which is archived. Give the {kind}'s whole id.")


def _is_id_of(kind: Kind, text: str) -> bool:
    return re.match(QUEUE_PATTERN, text) is not None if kind == "queue" else is_id(text)


def _ids_among(wanted: Mapping[str, Any]) -> Iterator[tuple[Kind, str]]:
    return ((kind, wanted[kind]) for kind in KINDS if wanted.get(kind) is not None)


def _distinct(views: Iterable[Named]) -> list[Named]:
    return list({view.id: view for view in views}.values())


def _counts_on(prefix: str, id: str) -> bool:
    """Whether the prefix ends inside a number of the id, as `n1` does in `n12-gpu0`."""
    rest = re.split(r"[._:-]", id[len(prefix) :])[0]
    return prefix[-1].isdigit() and rest.isdigit() and _NUMBERED.fullmatch(prefix + rest) is not None


def _a(kind: Kind) -> str:
    return f"{'an' if kind[0] == 'a' else 'a'} {kind}"


def _described(kind: Kind, view: Named) -> str:
    match view:
        case AllocationView():
            about = [view.name, f"{view.state} in {view.queue}", f"asked {view.asked_at:%Y-%m-%dT%H:%M:%SZ}"]
        case ApplicationView():
            about = [f"{view.state} in {view.queue}"]
        case DeviceView():
            about = [view.model, f"on {view.node}", None if view.present else "absent"]
        case DeclaredDevice():
            about = [view.model, f"on {view.node}"]
        case NodeView():
            return f"node {view.id}"
    return f"{kind} {view.id} ({', '.join(filter(None, about))})"


def _ambiguous(text: str, found: Sequence[tuple[Kind, Named]]) -> Ambiguous:
    candidates = [_described(kind, view) for kind, view in found[:LISTED]]
    more = ["and more"] if len(found) > LISTED else []
    return Ambiguous(f"{text} could be any of these; give its id", candidates + more)
