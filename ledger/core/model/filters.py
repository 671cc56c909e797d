"""The filters of every list. Query parameters, command-line options, SQL and matching in memory are made from these.

Callers may give any field that has a description. It must equal the column, and the view's field, of the same name,
unless its list passes another condition to `Where.match` and `Filter.predicate`.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import Struct, structs

from ledger.core.model.values import ActorName, Id, Phase, QueuePath, Text, Time

Pairs = tuple[tuple[str, str], ...]
EventTypes = tuple[str, ...]

OnNode = Annotated[Id | None, "On this node."]
OnDevice = Annotated[Id | None, "On this device or its MIG instances."]
InQueue = Annotated[QueuePath | None, "In this queue or under it."]
OfApplication = Annotated[Id | None, "Of this application."]
Labelled = Annotated[Pairs, "With this label, as `key=value`. May repeat."]
Start = Annotated[Time | None, "The window's start, inclusive."]
End = Annotated[Time | None, "The window's end, exclusive."]


class Filter(Struct, frozen=True, rename={"labels": "label", "types": "type", "start": "from", "end": "to"}):
    """`rename` gives a field's name in a URL."""

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in structs.asdict(self).items() if value not in (None, ())}

    def predicate(self, **unusual: Callable[[Any, Any], bool]) -> Callable[[Any], bool]:
        """Whether a view matches. `unusual` has tests of a view and a value, by field."""
        tests = [(unusual.get(name), name, value) for name, value in self.given().items()]
        return lambda view: all(test(view, to) if test else getattr(view, name) == to for test, name, to in tests)


@cache
def offered(filter: type[Filter]) -> list[tuple[structs.FieldInfo, Any, str]]:
    """The fields that callers may give, each with its type and description."""
    described = [field for field in structs.fields(filter) if get_origin(field.type) is Annotated]
    return [(field, get_args(field.type)[0], get_args(field.type)[1]) for field in described]


class AllocationFilter(Filter, frozen=True):
    """`text` is a part of the name or the id, in either case."""

    id: str | None = None
    state: Annotated[Literal[Phase, "held"] | None, "`held` is any that counts on its devices."] = None
    queue: InQueue = None
    node: OnNode = None
    device: OnDevice = None
    application: OfApplication = None
    name: Annotated[Text | None, "With this name."] = None
    labels: Labelled = ()
    owes_undo: Annotated[bool | None, "Whether it has steps still to undo."] = None
    text: str | None = None


class DeviceFilter(Filter, frozen=True):
    id: str | None = None
    node: OnNode = None
    model: Annotated[Text | None, "Of this model."] = None
    free: Annotated[bool | None, "Whether a whole grant would fit."] = None
    quarantined: Annotated[bool | None, "Whether it takes no grant until an absent device is released."] = None


class UsageFilter(Filter, frozen=True):
    device: OnDevice = None
    node: OnNode = None
    queue: InQueue = None
    application: OfApplication = None
    labels: Labelled = ()
    start: Start = None
    end: End = None


class GrantFilter(UsageFilter, frozen=True):
    open: Annotated[bool | None, "Those still held, or those that have ended."] = None


class ConflictFilter(Filter, frozen=True):
    device: OnDevice = None
    open: Annotated[bool | None, "Those that go on, or those that are over."] = None
    start: Start = None
    end: End = None


class EventFilter(Filter, frozen=True):
    types: Annotated[EventTypes, "Types or families (`allocation`), with commas."] = ()
    allocation: Annotated[Id | None, "About this allocation."] = None
    node: OnNode = None
    device: OnDevice = None
    queue: InQueue = None
    application: OfApplication = None
    start: Start = None
    end: End = None
    actor: Annotated[ActorName | None, "Caused by this token's name, this `ISSUER#SUB`, or `gpuledger` itself."] = None
