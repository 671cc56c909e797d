"""YAML or JSON as a value of the API, with the line of whatever is wrong.

A scalar means what its field needs, never what YAML would guess: the label `no` stays a text, and so does `1.10`.
"""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

import msgspec
import yaml
from msgspec import inspect as types

from gpuledger.errors import BadInput
from gpuledger.sources.files import numbers
from gpuledger.sources.files.table import quoted
from ledger.core.model import limits
from ledger.core.model.values import ID_PATTERN, QUEUE_PATTERN

# Aliases let a small file stand for an enormous one.
MOST_VALUES = 5_000_000
CHARACTERS_A_VALUE = 64
"""A long text counts as several values, since each use of it is a copy."""

_NULLS = ("", "~", "null", "Null", "NULL")
_NANS = ("nan", ".nan")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_FORMS = {
    ID_PATTERN: "but an id is letters, digits and `._:-`, with none of those first",
    QUEUE_PATTERN: f"but a queue's path is up to {limits.QUEUE_LEVELS} names joined by dots, from `root`",
}


class Document:
    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self._budget = MOST_VALUES
        try:
            self.roots: list[yaml.Node] = list(yaml.compose_all(_as_yaml(text), yaml.BaseLoader))
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            cause = ", ".join(filter(None, (error.context, error.problem)))
            raise BadInput(f"{file}, line {line}: not YAML or JSON: {cause}") from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise BadInput(f"{file}, line {line}: not YAML or JSON: a control character") from None
        except (ValueError, OverflowError):
            raise BadInput(f"{file}: not YAML or JSON: an escape names no character") from None
        except RecursionError:
            raise BadInput(f"{file}: nested too deeply") from None

    def error(self, node: yaml.Node, cause: str) -> BadInput:
        return BadInput(f"{self.file}, line {node.start_mark.line + 1}: {cause}")

    def entries(
        self, node: yaml.Node, name: str, any_case: bool = False, depth: int = 0
    ) -> dict[str, tuple[yaml.Node, yaml.Node]]:
        """A map's keys, each with its own node and its value's. `<<` merges other maps in."""
        if not isinstance(node, yaml.MappingNode):
            raise self.error(node, f"{name} must be a map of `key: value`")
        if depth > 32:
            raise self.error(node, "`<<` is nested too deeply")
        merged: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        own: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        for key, value in node.value:
            self._spend(key)
            if (text := self._scalar(key, "a key")) == "<<" and not key.style:
                for other in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    merged = self.entries(other, "`<<`", any_case, depth + 1) | merged
            elif (entry := text.casefold() if any_case else text) in own:
                raise self.error(key, f"{quoted(text)} is given twice")
            else:
                own[entry] = key, value
        return merged | own

    def fields(self, node: yaml.Node, name: str, known: list[str]) -> Iterator[tuple[str, yaml.Node]]:
        """The fields that have a value, in any letter case."""
        for field, (key, value) in self.entries(node, name, any_case=True).items():
            if field not in known:
                hint = " or ".join(f"`{near}`" for near in get_close_matches(field, known, 1) or known)
                raise self.error(key, f"{name} has no field {quoted(key.value)}. Did you mean {hint}?")
            if not is_null(value):
                yield field, value

    def read(self, node: yaml.Node, shape: types.Type, name: str) -> Any:
        self._spend(node)
        if isinstance(shape, types.UnionType):
            return self.read(node, next(part for part in shape.types if not isinstance(part, types.NoneType)), name)
        if isinstance(shape, types.StructType):
            return self.struct(node, shape, name, {})
        if isinstance(shape, types.DictType):
            entries = self.entries(node, name)
            self._at_most(node, name, len(entries), shape.max_length)
            return {
                self.read(key, shape.key_type, f"a key of {name}"): self.read(value, shape.value_type, quoted(text))
                for text, (key, value) in entries.items()
                # A key with nothing after it is kept, as it may be the tail of `{gpu_milli: 8,000}`.
                if not ((is_null(value) and value.value) or _is_nan(value, shape.value_type))
            }
        if isinstance(shape, types.VarTupleType):
            if not isinstance(node, yaml.SequenceNode):
                raise self.error(node, f"{name} must be a list")
            self._at_most(node, name, len(node.value), shape.max_length)
            return tuple(self.read(item, shape.item_type, f"an item of {name}") for item in node.value)
        text = self._scalar(node, name)
        try:
            return _convert(text, shape)
        except ValueError as error:
            raise self.error(node, f"{name} is {quoted(text)}, {error}") from None

    def struct(self, node: yaml.Node, shape: types.StructType, name: str, given: dict[str, yaml.Node]) -> Any:
        """`given` are fields that stand outside the map, as its key does."""
        shapes = {field.name: field for field in shape.fields}
        own = {} if given and is_null(node) else dict(self.fields(node, name, [f for f in shapes if f not in given]))
        own = {field: value for field, value in own.items() if not _is_nan(value, shapes[field].type)}
        values = {field: self.read(value, shapes[field].type, f"`{field}`") for field, value in (given | own).items()}
        for field in shape.fields:
            if field.required and field.name not in values:
                raise self.error(node, f"{name} needs `{field.name}`")
        try:
            return shape.cls(**values)
        except (ValueError, msgspec.ValidationError) as error:
            raise self.error(node, str(error)) from None

    def _scalar(self, node: yaml.Node, name: str) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise self.error(node, f"{name} must be a single value, not a list or a map")
        try:
            # JSON spells a character beyond the first 65,536 as two escapes, which YAML leaves apart.
            return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            raise self.error(node, f"{name} has half of a surrogate pair") from None

    def _at_most(self, node: yaml.Node, name: str, count: int, most: int | None) -> None:
        if most is not None and count > most:
            raise self.error(node, f"{name} has {count} entries, and the limit is {most}")

    def _spend(self, node: yaml.Node) -> None:
        self._budget -= 1 + (len(node.value) // CHARACTERS_A_VALUE if isinstance(node, yaml.ScalarNode) else 0)
        if self._budget < 0:
            raise self.error(node, f"with its aliases spelled out, the file has more than {MOST_VALUES} values")


def is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in _NULLS


def _is_nan(node: yaml.Node, shape: types.Type) -> bool:
    """What pandas writes for a missing number. For a text, it is a text like any other."""
    parts = shape.types if isinstance(shape, types.UnionType) else (shape,)
    is_number = any(isinstance(part, types.IntType | types.FloatType) for part in parts)
    return is_number and isinstance(node, yaml.ScalarNode) and node.value.casefold() in _NANS


def _as_yaml(text: str) -> str:
    """PyYAML reads JSON, but for tabs between its tokens and a few characters that it wants escaped."""
    try:
        json.loads(text)
    except ValueError:
        return text
    return re.sub("[\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda c: f"\\u{ord(c[0]):04x}", text.replace("\t", " "))


def _convert(text: str, shape: types.Type) -> object:
    if isinstance(shape, types.BoolType):
        if text.casefold() not in _BOOLEANS:
            raise ValueError("which is neither true nor false")
        return _BOOLEANS[text.casefold()]
    if isinstance(shape, types.IntType):
        value = numbers.whole(text.strip(), shape.le or limits.AMOUNT)
        if value < (shape.ge or 0):
            raise ValueError(f"which is below {shape.ge}")
        return value
    if isinstance(shape, types.FloatType) and (shape.ge, shape.le) == (limits.SMALLEST_PART, 1):
        return numbers.part(text.strip())
    if not isinstance(shape, types.StrType):
        raise TypeError(f"no way to read {shape}")
    if len(text) < (shape.min_length or 0):
        raise ValueError("but it may not be empty")
    if shape.max_length and len(text) > shape.max_length:
        raise ValueError(f"which is longer than {shape.max_length} characters")
    if shape.pattern and not re.match(shape.pattern, text):
        raise ValueError(_FORMS.get(shape.pattern, "which has a NUL"))
    return text
