"""The facts of the REST API, from the document that a replica serves as /openapi.json, and those of the log."""

import json
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import msgspec
from fastapi import FastAPI

from api.access import sessions
from api.access.policy import is_public
from api.app import ROUTERS
from api.console import pages
from api.http import openapi
from ledger.core.model.events import FACTS
from ledger.core.model.refusals import REFUSALS
from tests.surface import schemas
from tests.surface.pins import presence


@cache
def _document():
    app = FastAPI(generate_unique_id_function=lambda route: route.name)
    for router in ROUTERS:
        app.include_router(router)
    return openapi.document(app, is_public)


def _operations():
    paths = _document()["paths"]
    return {f"{path} {method.upper()}": one for path in paths for method, one in paths[path].items()}


def routes():
    for route, operation in _operations().items():
        yield f"{route}: operation {operation['operationId']}"
        yield f"{route}: {'must carry a token' if operation['security'] else 'needs no token'}"
        for one in operation.get("parameters", ()):
            yield from schemas.taken(f"{route} | {one['in']} {one['name']}", one["schema"], one.get("required"))
        body = operation.get("requestBody", {})
        for media, content in body.get("content", {}).items():
            yield f"{route} | body: {media} {schemas.kind(content.get('schema', {}))}{presence(body.get('required'))}"
        for status, response in operation["responses"].items():
            for media, content in response.get("content", {"empty": {}}).items():
                yield f"{route} | status {status}: {media} {schemas.kind(content.get('schema', {}))}"


def console():
    """Its pages are in no OpenAPI document, but people keep links to them."""
    for module in (sessions, *(import_module(f"{pages.__name__}.{one.name}") for one in iter_modules(pages.__path__))):
        for route in module.router.routes:
            yield from (f"{route.path}: {method}" for method in route.methods)


def fields():
    components, operations = _document()["components"]["schemas"], _operations().values()
    yield from schemas.objects("request", [one.get("requestBody") for one in operations], components, schemas.taken)
    yield from schemas.objects("answer", [one["responses"] for one in operations], components, schemas.given)


def refusals():
    return (f"{code}: status {refusal.status}" for code, refusal in REFUSALS.items())


def events():
    """A stored event is an old caller too: it lacks whatever field comes later."""
    # The pins name a part as the API does.
    roots, components = json.loads(json.dumps(msgspec.json.schema_components(FACTS)).replace("Stored", ""))
    parts = []
    for fact, root in zip(FACTS, roots, strict=True):
        schema, subject = components[root["$ref"].rpartition("/")[2]], f"{fact.type} version {fact.version}"
        parts.append(schema)
        yield f"{subject}: event"
        for name, member in schema["properties"].items():
            yield from schemas.taken(f"{subject} | {name}", member, name in schema["required"])
    yield from schemas.objects("part", parts, components, schemas.taken)
