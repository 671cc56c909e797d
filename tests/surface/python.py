"""The facts of `import ledger`. Annotations are never printed, since each version of Python spells them anew."""

import ast
import inspect
import typing
from functools import cache
from inspect import Parameter

import msgspec

import ledger
from ledger.client.calling import listing, operation
from tests.surface import schemas
from tests.surface.pins import presence

_PROTOCOLS = {f"__{name}__" for name in ("enter", "exit", "aenter", "aexit", "iter", "aiter", "len", "getitem", "call")}


def names():
    public = {f"ledger.{name}": getattr(ledger, name) for name in ledger.__all__}
    for name, value in vars(ledger.commands).items():
        if inspect.isclass(value) and value.__module__ == ledger.commands.__name__ and not name.startswith("_"):
            public[f"ledger.commands.{name}"] = value
    for subject, value in public.items():
        if inspect.isclass(value):
            yield from _class(subject, value, set(public.values()))
        elif callable(value):
            yield from _function(subject, value)
        else:
            yield f"{subject}: {'module' if inspect.ismodule(value) else repr(value)}"
    structs = [one for one in public.values() if inspect.isclass(one) and issubclass(one, msgspec.Struct)]
    roots, components = msgspec.json.schema_components(structs)
    yield from schemas.objects("attributes of", roots, components, _attribute)


def _attribute(subject, schema, required):
    return [f"{subject}: {schemas.kind(schema)}"]


def _class(subject, cls, public):
    yield f"{subject}: class"
    for base in cls.__mro__[1:-1]:
        if base in public or base.__module__ == "builtins":
            yield f"{subject}: is a {base.__name__}"
    own = [base for base in cls.__mro__ if base.__module__.startswith("ledger.")]
    if issubclass(cls, msgspec.Struct):
        yield from _parameters(f"{subject}()", _fields(cls))
    # A grant is handed to its caller, who never makes one.
    elif any("__init__" in vars(base) for base in own) and cls not in (ledger.Grant, ledger.AsyncGrant):
        yield from _function(f"{subject}()", cls.__init__)
    for name in {name for base in own for name in (*vars(base), *_assigned(base))}:
        if (name in _PROTOCOLS or not name.startswith("_")) and name not in getattr(cls, "__struct_fields__", ()):
            yield from _member(f"{subject}.{name}", cls, name)


def _member(subject, cls, name):
    member, written = getattr(cls, name, None), inspect.getattr_static(cls, name, None)
    if not callable(member):
        yield f"{subject}: attribute"
        if name in ("code", "status") and issubclass(cls, ledger.Refusal):
            yield f"{subject}: is {member!r}"
    elif isinstance(written, listing):
        yield from _function(subject, member, "iterator")
    elif isinstance(written, operation):
        yield from _function(subject, member, "coroutine" if cls is ledger.AsyncClient else "function")
    else:
        yield from _function(subject, member)


@cache
def _assigned(cls):
    """The attributes that a class's methods set on `self`."""
    if issubclass(cls, msgspec.Struct):
        return []
    return [
        node.attr
        for method in vars(cls).values()
        if inspect.isfunction(method) and method.__module__ == cls.__module__ and method.__name__ != "__annotate__"
        for node in ast.walk(ast.parse("if True:\n" + inspect.getsource(method)))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
    ]


def _fields(struct):
    defaults = {
        one.name: one.default_factory()
        for one in msgspec.structs.fields(struct)
        if one.default_factory is not msgspec.NODEFAULT
    }
    return [
        one.replace(default=defaults.get(one.name, one.default))
        for one in inspect.signature(struct).parameters.values()
    ]


def _function(subject, function, kind=None):
    inner = inspect.unwrap(function)
    if kind is None and (inspect.isgeneratorfunction(inner) or inspect.isasyncgenfunction(inner)):
        kind = "async " * inspect.isasyncgenfunction(inner) + ("iterator" if inner is function else "context manager")
    yield f"{subject}: {kind or ('coroutine' if inspect.iscoroutinefunction(function) else 'function')}"
    yield from _parameters(
        subject, [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    )


def _parameters(subject, parameters):
    yield f"{subject}: can be called"
    for place, one in enumerate(parameters, 1):
        optional = presence(one.default is Parameter.empty, _literal(one.default))
        if one.kind is Parameter.VAR_KEYWORD and typing.get_origin(one.annotation) is typing.Unpack:
            (keywords,) = typing.get_args(one.annotation)
            for name in keywords.__required_keys__ | keywords.__optional_keys__:
                yield f"{subject} | {name}: by name{presence(name in keywords.__required_keys__)}"
        elif one.kind is Parameter.VAR_KEYWORD:
            yield f"{subject}: takes any keywords"
        elif one.kind is Parameter.VAR_POSITIONAL:
            yield f"{subject}: takes any arguments from position {place}"
        else:
            how = "unnamed" if one.kind is Parameter.POSITIONAL_ONLY else "by name"
            yield f"{subject} | {one.name}: {how}{optional}"
            if one.kind is not Parameter.KEYWORD_ONLY:
                yield f"{subject} | {one.name}: at position {place}"


def _literal(value):
    if value is msgspec.UNSET:
        return "UNSET"
    return repr(value) if isinstance(value, str | int | float | tuple | list | dict | None) else type(value).__name__
