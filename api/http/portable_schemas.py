"""Respelling JSON Schemas so that code generators read them rightly. What a schema admits stays the same."""

import re
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_FORMATS = {"integer": "int64", "number": "double"}
"""Without a format, generators pick 32 bits."""


def respell(document: Json) -> None:
    for schema in schemas_in(document):
        _fold_null(schema)
        _name_the_type(schema)
        # An empty default says nothing, and an object comes out as code that is not valid.
        if (default := schema.get("default")) in (None, []) or isinstance(default, dict):
            schema.pop("default", None)
    for component in document["components"]["schemas"].values():
        component["title"] = re.sub(r"\W", "", component["title"])  # Some make a class's name of it.
        if "properties" in component:
            # It goes without saying, but generated code would refuse the fields that a later release adds.
            component.setdefault("additionalProperties", True)
        for member in component.get("properties", {}).values():
            if member.get("type") == "null":  # Few languages have a type for null alone.
                member |= {"type": ["object", "null"], "not": {"type": "object"}}


def schemas_in(document: Json) -> Iterator[Json]:
    """Every schema of an OpenAPI document, at any depth."""
    found = list(document["components"]["schemas"].values())
    for operation in (one for path in document["paths"].values() for one in path.values()):
        messages = [operation.get("requestBody", {}), *operation["responses"].values()]
        holders = [*operation.get("parameters", ()), *(m for one in messages for m in one.get("content", {}).values())]
        found += [holder["schema"] for holder in holders if "schema" in holder]
    while found:
        yield (schema := found.pop())
        found += schema.get("properties", {}).values()
        found += [one for key in ("anyOf", "oneOf", "allOf", "prefixItems") for one in schema.get(key, ())]
        found += [schema[key] for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict)]


def _fold_null(schema: Json) -> None:
    """Given "this or null" as a union, a generator takes every equal schema in the document to admit null too."""
    match schema.get("anyOf"):
        case [{"type": str()} as value, {"type": "null"}] if "enum" not in value:
            del schema["anyOf"]
            schema |= value | {"type": [value["type"], "null"]}


def _name_the_type(schema: Json) -> None:
    if "enum" in schema and all(isinstance(value, str) for value in schema["enum"]):
        schema["type"] = "string"
    for kind in types_of(schema) & _FORMATS.keys():
        schema.setdefault("format", _FORMATS[kind])


def types_of(schema: Json) -> set[str]:
    kinds = schema.get("type", [])
    return {kinds} if isinstance(kinds, str) else set(kinds)
