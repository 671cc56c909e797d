"""The OpenAPI document: FastAPI's own for parameters, with the schemas of the ledger's types filled in."""

import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any, Literal

import msgspec
from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi
from msgspec import Meta, Struct

from api.http import parsing, portable_schemas
from api.http.answers import JSON, PROBLEM
from api.http.commands import PREFIX, ROUTES, Route
from api.http.portable_schemas import Json
from ledger.core.model import limits
from ledger.core.model.commands import AnyCommand, RemoveNode
from ledger.core.model.events import FACTS, Fact
from ledger.core.model.refusals import REFUSALS, Problem
from ledger.core.model.values import Id
from ledger.core.model.views import BatchReceipt, EventView, Receipt

_TYPES: list[Any] = []
_MARK = "x-type-number"
_COMPONENTS = "#/components/schemas/"
_PUBLISHED_AS = {
    "ApplicationFinished": "ApplicationEnded",
    "StoredAsk": "Ask",
    "StoredDevice": "Device",
    "StoredDeviceV2": "Device",
    "StoredGpus": "Gpus",
    "StoredShare": "Share",
}
"""Generated clients take their class names from the document, so a schema keeps its name when its class changes."""


class AnyEvent(Struct):
    """Stands for one of the events, whose schemas `document` adds."""


class Commands(Struct, forbid_unknown_fields=True):
    """Run in order. With `atomic`, one refusal writes nothing and is the answer."""

    commands: Annotated[list[AnyCommand], Meta(max_length=limits.COMMANDS)]
    atomic: bool = False


class Call(Struct, forbid_unknown_fields=True):
    """A request to a command's own route. `path` follows the cluster's, and `copy` stands for `Ledger-Copy`."""

    method: Literal["PUT", "POST", "DELETE"]
    path: str
    body: dict[str, Any] | None = None
    copy: str | None = None


class Calls(Struct, forbid_unknown_fields=True):
    """Independent calls. Each is judged, shed, decided and answered as it would be alone."""

    calls: Annotated[list[Call], Meta(max_length=limits.CALLS)]


class CallAnswer(Struct):
    """A receipt or a problem. `term` and `retry_after` stand for `Ledger-Term` and `Retry-After`."""

    status: int
    body: dict[str, Any]
    term: str | None = None
    retry_after: int | None = None


class CallAnswers(Struct):
    """One for each call, in their order."""

    answers: list[CallAnswer]


def _schema(kind: Any) -> Json:
    """A placeholder. Schemas are made together at the end, so that they share their components."""
    if kind not in _TYPES:
        _TYPES.append(kind)
    return {_MARK: _TYPES.index(kind)}


def _content(kind: Any, media_type: str = JSON) -> Json:
    return {"content": {media_type: {"schema": _schema(kind)}}}


def returns(
    kind: Any, media_type: str = JSON, takes: Any = None, may_take: Any = None, or_as: str | None = None
) -> Json:
    """Arguments for a route that answers with one of the ledger's types, and `takes` or `may_take` one as its body.

    `or_as` is another media type in which it can answer.
    """
    content = _content(kind, media_type)
    content["content"] |= {or_as: {}} if or_as else {}
    body = {"requestBody": {"required": bool(takes), **_content(takes or may_take)}} if takes or may_take else {}
    return {"response_class": Response, "openapi_extra": {"responses": {"200": content}, **body}}


def _problems() -> Json:
    codes: dict[int, list[str]] = {408: ["`invalid`: the request arrived too slowly"]}
    for code, refusal in REFUSALS.items():
        codes.setdefault(refusal.status, []).append(f"`{code}`")
    return {
        str(status): {"description": ", ".join(names), **_content(Problem, PROBLEM)} for status, names in codes.items()
    }


def _operation(name: str, description: str | None, body: Any, result: Any, path: dict[str, Any]) -> Json:
    return {
        "operationId": name,
        "summary": name.replace("_", " ").capitalize(),
        "description": description,
        "tags": ["commands"],
        "parameters": [
            {"name": key, "in": "path", "required": True, "schema": _schema(kind)} for key, kind in path.items()
        ],
        "requestBody": {"required": any(field.required for field in msgspec.structs.fields(body)), **_content(body)},
        "responses": {"200": {"description": "It is durable.", **_content(result)}},
    }


def _command(route: Route) -> tuple[str, Json]:
    form, name = parsing.FORMS[route.command], str(route.command.__struct_config__.tag)
    receipt = Receipt[route.result]  # type: ignore[name-defined]
    subject = {form.subject: form.kind} if form.subject else {}
    operation = _operation(name, route.command.__doc__, form.body, receipt, {"cluster": Id} | subject)
    operation["requestBody"]["required"] |= form.replaces
    if route.command is RemoveNode:
        operation["parameters"].append({"name": "force", "in": "query", "schema": {"type": "boolean"}})
    path = "/".join([route.collection, *(f"{{{name}}}" for name in subject), route.verb])
    return f"{PREFIX}{{cluster}}/{path}".rstrip("/"), operation


def _event_name(type: str, version: int = 1) -> str:
    return f"{type.title().replace('.', '').replace('_', '')}Event{f'V{version}' * (version > 1)}"


def _event(fact: type[Fact]) -> Json:
    own = {"version": Annotated[int, Meta(ge=fact.version, le=fact.version)], "type": Literal[fact.type], "data": fact}
    envelope = [(field.name, field.type) for field in msgspec.structs.fields(EventView) if field.name not in own]
    return _schema(msgspec.defstruct(_event_name(fact.type, fact.version), [*envelope, *own.items()]))


_EVENTS = {fact: _event(fact) for fact in FACTS}


def _event_unions() -> Json:
    """Generated code tells events apart by one string, so a type that has several versions is a union of its own."""
    unions, mapping = {}, {}
    for type in dict.fromkeys(fact.type for fact in FACTS):
        name, versions = _event_name(type), [fact for fact in FACTS if fact.type == type]
        if len(versions) > 1:
            name += "AnyVersion"
            # Go takes the first that fits, and an earlier version fits most later ones.
            latest_first = sorted(versions, key=lambda fact: -fact.version)
            unions[name] = {"title": name, "type": "object", "anyOf": [_EVENTS[fact] for fact in latest_first]}
        mapping[type] = _COMPONENTS + name
    members, discriminator = [{"$ref": one} for one in mapping.values()], {"propertyName": "type", "mapping": mapping}
    return unions | {"AnyEvent": {"title": "Event", "oneOf": members, "discriminator": discriminator}}


def _filled(node: Any, schemas: tuple[Json, ...]) -> Any:
    if isinstance(node, dict):
        return schemas[node[_MARK]] if _MARK in node else {key: _filled(value, schemas) for key, value in node.items()}
    return [_filled(item, schemas) for item in node] if isinstance(node, list) else node


def document(app: FastAPI, is_public: Callable[[str, str], bool]) -> Json:
    """`is_public` says which methods and paths need no token."""
    summary = "An append-only ledger of GPU allocations."
    whole = get_openapi(title="gpu-ledger", version=version("gpu-ledger"), summary=summary, routes=app.routes)
    paths = whole["paths"]
    for route in ROUTES:
        path, operation = _command(route)
        paths.setdefault(path, {})[route.method.lower()] = operation
    batch = _operation("run_commands", Commands.__doc__, Commands, BatchReceipt, {"cluster": Id})
    paths[PREFIX + "{cluster}/commands"] = {"post": batch}
    calls = _operation("run_calls", Calls.__doc__, Calls, CallAnswers, {"cluster": Id})
    calls["responses"]["200"]["description"] = "Each call has its own `status`."
    paths[PREFIX + "{cluster}/calls"] = {"post": calls}
    for path, operations in paths.items():
        for method, operation in operations.items():
            operation["security"] = [] if is_public(method.upper(), path) else [{"token": []}]
            operation["responses"] |= _problems()
            if any(parameter["name"] == "progress" for parameter in operation.get("parameters", ())):
                operation["responses"]["200"]["content"]["application/x-ndjson"] = {}
    schemas, components = msgspec.json.schema_components(_TYPES, ref_template=_COMPONENTS + "{name}")
    for name, published in _PUBLISHED_AS.items():
        components.setdefault(published, components.pop(name) | {"title": published})
    components |= _event_unions()
    whole.setdefault("components", {})["schemas"] = components
    whole["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    # JSON Schema's patterns spell the very end of a text `$`.
    text = msgspec.json.encode(_filled(whole, schemas)).replace(rb"\\Z", b"$").decode()
    for name, published in _PUBLISHED_AS.items():
        text = text.replace(f'/schemas/{name}"', f'/schemas/{published}"')
    complete: Json = json.loads(text)
    portable_schemas.respell(complete)
    return complete
