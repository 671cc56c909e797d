"""How one definition of an operation becomes a method of the blocking client and a coroutine of the other."""

from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload

from msgspec import Struct

from ledger.client.exchange import Plan

P = ParamSpec("P")
T = TypeVar("T")


class Chunk(Struct, Generic[T], frozen=True):
    """Some items of a list, and the plan that fetches more."""

    items: list[T]
    rest: "Plan[Chunk[T]] | None"


class Blocking:
    """A client whose operations return their results."""


class Awaiting:
    """A client whose operations return coroutines."""


class Unbound(Protocol[P, T]):
    """An operation as its class has it. Other plans take in its `plan` with `yield from`."""

    plan: Callable[Concatenate[Any, P], Plan[T]]


class _Method:
    def __init__(self, plan: Callable[..., Plan[Any]], driver: str) -> None:
        @wraps(plan)
        def method(client: Any, /, *args: Any, **kwargs: Any) -> Any:
            return getattr(client, driver)(plan(client, *args, **kwargs))

        method.plan = plan  # type: ignore[attr-defined]
        self._method = method

    def _bound(self, client: object) -> Any:
        return self._method if client is None else MethodType(self._method, client)


class operation(_Method, Generic[P, T]):
    """A plan with one result."""

    def __init__(self, plan: Callable[Concatenate[Any, P], Plan[T]]) -> None:
        super().__init__(plan, "_run")

    @overload
    def __get__(self, client: None, owner: type) -> "Unbound[P, T]": ...
    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: object, owner: type) -> Any:
        return self._bound(client)


class listing(_Method, Generic[P, T]):
    """A plan whose results are fetched as they are iterated."""

    def __init__(self, plan: Callable[Concatenate[Any, P], Plan[Chunk[T]]]) -> None:
        super().__init__(plan, "_iterate")

    @overload
    def __get__(self, client: None, owner: type) -> "Unbound[P, Chunk[T]]": ...
    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[P, Iterator[T]]: ...
    @overload
    def __get__(self, client: Awaiting, owner: type) -> Callable[P, AsyncIterator[T]]: ...
    def __get__(self, client: object, owner: type) -> Any:
        return self._bound(client)
