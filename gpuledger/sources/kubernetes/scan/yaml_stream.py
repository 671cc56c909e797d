"""YAML as plain values, from libyaml's events. `yaml.load` takes minutes and gigabytes for a large cluster's pods."""

import re
from collections.abc import Iterator
from io import TextIOBase
from typing import Any

import msgspec
import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

DEEPEST = 100
# Aliases let a small file stand for an enormous one.
ALIASED_BYTES = 256 * 2**20

_WORDS: dict[str, object] = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_INITIALS = frozenset([*(word[:1] for word in _WORDS), *"-0123456789"])
_number = re.compile(r"-?(?:0|[1-9][0-9]{0,18})(\.[0-9]+)?").fullmatch


class Unusable(ValueError):
    def __init__(self, event: yaml.Event, cause: str) -> None:
        super().__init__(f"line {event.start_mark.line + 1 if event.start_mark else 1}: {cause}")


class YamlStream:
    """Only what kubectl prints as a number, a truth value or null is one. Labels and annotations are always text."""

    def __init__(self, text: TextIOBase) -> None:
        self._events: Iterator[Any] = iter(yaml.CSafeLoader(text).get_event, None)
        self._anchors: dict[str, object] = {}
        self._aliased = 0

    def documents(self) -> Iterator[object]:
        """The `items` of each, or the document itself if it is a list, are already JSON."""
        for event in self._events:
            if type(event) is MappingStartEvent:
                yield from self._top_level()
            elif type(event) is SequenceStartEvent:
                yield self._items()
            elif isinstance(event, yaml.NodeEvent) and self._value(event, 0) is not None:
                raise Unusable(event, "plain text, where an object should begin")

    def _top_level(self) -> Iterator[dict[str, object]]:
        """A key that comes again starts another document: `kubectl get -o yaml >> FILE` writes no `---`."""
        document: dict[str, object] = {}
        while type(event := next(self._events)) is not MappingEndEvent:
            key, opening = str(self._value(event, 1)), next(self._events)
            if key in document:
                yield document
                document = {}
            is_list = key == "items" and type(opening) is SequenceStartEvent
            document[key] = self._items() if is_list else self._value(opening, 1)
        yield _merged(document, event)

    def _items(self) -> list[msgspec.Raw]:
        return [msgspec.Raw(msgspec.json.encode(self._value(item, 2))) for item in self._until(SequenceEndEvent)]

    def _until(self, end: type[yaml.Event]) -> Iterator[Any]:
        while type(event := next(self._events)) is not end:
            yield event

    def _value(self, event: Any, depth: int, as_text: bool = False) -> object:
        if depth > DEEPEST:
            raise Unusable(event, "nested too deeply")
        value: object
        if type(event) is MappingStartEvent:
            value = self._mapping(depth + 1, as_text)
        elif type(event) is SequenceStartEvent:
            value = [self._value(item, depth + 1) for item in self._until(SequenceEndEvent)]
        elif type(event) is AliasEvent:
            return self._recall(event)
        else:
            value = _resolved(event.value) if event.implicit[0] and not as_text else event.value
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _mapping(self, depth: int, as_text: bool) -> dict[str, object]:
        """Nearly all the time goes here, so a scalar is read in place."""
        events, found = self._events, dict[str, object]()
        for event in events:
            if type(event) is MappingEndEvent:
                break
            key = event.value if type(event) is ScalarEvent else str(self._value(event, depth))
            if key in found:
                raise Unusable(event, f"`{key[:100]}` is given twice")
            event = next(events)
            if type(event) is not ScalarEvent or event.anchor:
                is_text = as_text or (key in ("labels", "annotations") and type(event) is MappingStartEvent)
                found[key] = self._value(event, depth, is_text)
            elif (text := event.value)[:1] not in _INITIALS or as_text or not event.implicit[0]:
                found[key] = text
            elif (value := _resolved(text)) is not None:
                found[key] = value
        return _merged(found, event) if "<<" in found else found

    def _recall(self, alias: Any) -> object:
        if alias.anchor not in self._anchors:
            raise Unusable(alias, f"nothing before it is named &{alias.anchor}")
        self._aliased += len(msgspec.json.encode(self._anchors[alias.anchor]))
        if self._aliased > ALIASED_BYTES:
            raise Unusable(alias, f"its aliases stand for more than {ALIASED_BYTES >> 20} MiB")
        return self._anchors[alias.anchor]


def _resolved(text: str) -> object:
    if number := _number(text):
        return float(text) if number[1] else int(text)
    return _WORDS.get(text, text)


def _merged(own: dict[str, object], end: yaml.Event) -> dict[str, object]:
    others = own.pop("<<", [])
    for other in others if isinstance(others, list) else [others]:
        if not isinstance(other, dict):
            raise Unusable(end, "`<<` takes maps")
        own = other | own
    return own
