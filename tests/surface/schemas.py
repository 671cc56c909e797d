"""JSON Schemas as facts, less whatever is only a library's way of spelling them."""

import json
import re

from tests.surface.pins import presence

_BOUNDS = {
    "minimum": "be at least",
    "maximum": "be at most",
    "exclusiveMinimum": "exceed a bound of at least",
    "minLength": "have a length of at least",
    "maxLength": "have a length of at most",
    "minItems": "have a length of at least",
    "maxItems": "have a length of at most",
    "maxProperties": "have a length of at most",
}


def _choices(schema):
    if isinstance(types := schema.get("type"), list):
        admitted = [one for one in types if schema.get("not") != {"type": one}]
        if _values(schema) and None not in _values(schema):
            admitted = [one for one in admitted if one != "null"]
        return [{"type": one} if one == "null" else schema | {"type": one} for one in admitted]
    inner = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    return [one for choice in inner for one in _choices(choice)] if inner else [schema]


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def _name(key):
    """`Page_ledger.core.views.NodeView_` is `Page[NodeView]`, wherever the class lives."""
    outer, *inner = [word for word in re.sub(r"[a-z][a-z.]*\.(?=[A-Z])", "", key).split("_") if word]
    return f"{outer}[{', '.join(inner)}]" if inner else outer


def _alternatives(schema):
    """The members of a union of objects are facts of their own, so that it can grow."""
    named = [_name(one["$ref"].rpartition("/")[2]) for one in _choices(schema) if "$ref" in one]
    return named if len(named) > 1 else []


def kind(schema):
    if _alternatives(schema):
        return "one of several"
    return " or ".join(sorted({_kind(one) for one in _choices(schema)}, key=lambda word: (word == "null", word)))


def _kind(schema):
    if "$ref" in schema:
        return _name(schema["$ref"].rpartition("/")[2])
    if _values(schema):
        return "choice"
    if schema.get("type") == "array":
        return f"list of ({kind(schema.get('items') or {})})"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"map of ({kind(values)})"
    return "time" if schema.get("format") == "date-time" else schema.get("type", "anything")


def details(subject, schema, limits):
    yield from (f"{subject}: may be {name}" for name in _alternatives(schema))
    for one in _choices(schema):
        yield from (f"{subject}: may be {json.dumps(value)}" for value in _values(one))
        for key, part in (("items", "item"), ("additionalProperties", "value"), ("propertyNames", "key")):
            if isinstance(one.get(key), dict):
                yield from details(f"{subject} | each {part}", one[key], limits)
        if limits:
            yield from (f"{subject}: must {words} {int(one[key])}" for key, words in _BOUNDS.items() if key in one)
            if "pattern" in one:
                yield f"{subject}: must match {one['pattern']}"


def taken(subject, schema, required):
    # Libraries differ on whether they state a default that is null or empty.
    default = schema.get("default")
    shown = None if default is None or default in ([], (), {}) else json.dumps(default)
    yield f"{subject}: {kind(schema)}{presence(required, shown)}"
    yield from details(subject, schema, limits=True)


def given(subject, schema, required):
    yield f"{subject}: {kind(schema)}"
    if required:
        yield f"{subject}: always present"
    yield from details(subject, schema, limits=False)


def objects(prefix, roots, components, field):
    """The fields of every object that can be reached from `roots`."""
    seen, waiting = set(), [roots]
    while waiting:
        for key in set(re.findall(r'"\$ref": "[^"]*/([^"/]+)"', json.dumps(waiting.pop()))) - seen:
            seen.add(key)
            waiting.append(schema := components[key])
            subject = f"{prefix} {_name(key)}"
            is_plain = schema.get("type") == "object" and not _alternatives(schema)
            yield f"{subject}: {'object' if is_plain else kind(schema)}"
            yield from details(subject, schema, limits=False)
            for member in (one["$ref"].rpartition("/")[2] for one in _choices(schema) if "$ref" in one):
                yield from (f"{subject}: may be {name}" for name in _alternatives(components[member]))
            for name, member in schema.get("properties", {}).items():
                yield from field(f"{subject} | {name}", member, name in schema.get("required", ()))
