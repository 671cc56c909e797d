"""Records in memory as a base state stores them, and back. Fields are matched by name."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect
from msgspec.structs import asdict, replace

from ledger.core.model.base_state import BaseState
from ledger.core.state import snapshot
from ledger.core.state.state import State

T = TypeVar("T")
Conversion = Callable[[Any], Any]


def encode(state: State) -> bytes:
    base = converted(snapshot.capture(state), BaseState)
    lists = {name: sorted(one, key=msgspec.json.encode) for name, one in asdict(base).items() if isinstance(one, list)}
    return msgspec.json.encode(replace(base, totals=dict(sorted(base.totals.items())), **lists))


def decode(text: bytes) -> State:
    """Raises `msgspec.DecodeError`, or `KeyError` if its records do not fit together."""
    return snapshot.restore([converted(msgspec.json.decode(text, type=BaseState), snapshot.Image)])


def converted(record: object, kind: type[T]) -> T:
    """Unlike `msgspec.convert`, it does not hold an old value to today's limits on requests."""
    return cast(T, _conversion_to(cast(Any, kind))(record))


@cache
def _conversion_to(kind: Any) -> Conversion:
    return _conversion(inspect.type_info(kind)) or (lambda value: value)


def _conversion(kind: inspect.Type) -> Conversion | None:
    """None where a value has the same form on both sides."""
    if isinstance(kind, inspect.StructType):
        return _of_struct(kind)
    if isinstance(kind, inspect.UnionType) and (inner := next(filter(None, map(_conversion, kind.types)), None)):
        return lambda value: None if value is None else inner(value)
    if isinstance(kind, inspect.ListType | inspect.VarTupleType) and (item := _conversion(kind.item_type)):
        collection = list if isinstance(kind, inspect.ListType) else tuple
        return lambda values: collection(map(item, values))
    if isinstance(kind, inspect.DictType) and (entry := _conversion(kind.value_type)):
        return lambda values: {key: entry(value) for key, value in values.items()}
    return None


def _of_struct(kind: inspect.StructType) -> Conversion:
    """A field that the source lacks takes its default."""
    make, fields = kind.cls, {field.name: _conversion(field.type) for field in kind.fields}

    def convert(record: Any) -> Any:
        shared = [(name, value) for name, value in asdict(record).items() if name in fields]
        return make(**{name: inner(value) if (inner := fields[name]) else value for name, value in shared})

    return convert
