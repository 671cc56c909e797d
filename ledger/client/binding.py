"""What a `with client.binding(...)` block holds. The rules are in `attempts`."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, TypedDict, TypeVar, overload

import msgspec

from ledger.client.attempts import Action, Attempt, Attempts, Certain, Undos
from ledger.client.writes import spelled_out
from ledger.core.model.commands import Member
from ledger.core.model.refusals import Invalid
from ledger.core.model.values import Ask, Gpus
from ledger.core.model.views import AllocationView

T = TypeVar("T")

# What a caller that dies between its grant and its first step leaves behind is given back after this long.
TTL_SECONDS = 60.0


class Wanted(TypedDict, total=False):
    """An ask's fields, where `gpus=2` is short for two whole GPUs, and where to grant it."""

    name: str
    queue: str
    application: str
    labels: Mapping[str, str]
    node_selector: Mapping[str, str]
    resources: Mapping[str, int]
    gpus: int | Gpus | Mapping[str, Any]
    priority: int
    node: str | None
    avoid_nodes: Sequence[str]
    devices: Sequence[str] | None
    ttl_seconds: float | None
    owner: str
    undos: Undos


def single(client: Any, id: str, ask: Ask | Mapping[str, Any] | None, wanted: Wanted) -> Attempts:
    rest: dict[str, Any] = {"ttl_seconds": TTL_SECONDS, **wanted}
    undos = rest.pop("undos", {})
    fields = {name: rest.pop(name) for name in Ask.__struct_fields__ if name in rest}
    if fields and ask is not None:
        raise Invalid("give an `ask` or its fields, not both")
    return Attempts(client, None, [_member({"id": id, "ask": fields or ask, **rest})], undos)


def gang(
    client: Any,
    application: str,
    members: Sequence[Member | Mapping[str, Any]],
    ttl: float | None,
    undos: Undos | None,
    same: str | None,
) -> Attempts:
    checked = [_member(member) for member in members]
    timed = [msgspec.structs.replace(member, ttl_seconds=member.ttl_seconds or ttl) for member in checked]
    return Attempts(client, application, timed, undos or {}, same)


def _member(member: Member | Mapping[str, Any]) -> Member:
    try:
        return msgspec.convert(msgspec.to_builtins(spelled_out(member)), Member)
    except (msgspec.ValidationError, TypeError) as error:
        raise Invalid(str(error)) from None


class _Held:
    def __init__(self, client: Any, attempts: Attempts, attempt: Attempt) -> None:
        self._client, self._attempts, self._attempt = client, attempts, attempt
        self.id, self.attempt = attempt.view.id, attempt.view.attempt
        self.node, self.devices = str(attempt.view.node), attempt.view.devices

    @property
    def view(self) -> AllocationView:
        """The allocation as the ledger last showed it. After the bind, `releasing` says that it was evicted."""
        return self._attempt.stray or self._attempt.view

    @property
    def errors(self) -> list[BaseException]:
        """The failure, if there was one, and then whatever went wrong on the way back."""
        return self._attempts.errors

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id} attempt {self.attempt} on {self.node}: {self.view.state}>"


class Grant(_Held):
    """One attempt, on `node` and `devices`."""

    def step(self, name: str, do: Callable[[], T], undo: Action | None = None) -> T:
        """Note the step in the ledger, then do it. If it raises, roll back and run the undos, this one's first.

        An undo must cope with a step that was half done, or never begun.
        """
        result: T = self._client._run(self._attempts.step(self._attempt, name, do, undo))
        return result

    def bind_with(self, do: Callable[[], T], *, certain: Certain = ()) -> T:
        """Start the workload with `do`, and record the bind.

        The grant is rolled back only if `do` raises `BindFailed` or what `certain` names (exception classes, or a
        test). Anything else may have started the workload: that raises `BindUnknown`, and the grant stays held.

        If the workload has started and the ledger then refuses the bind, it is adopted, so that a double use shows.
        The refusal is raised, and `view` is the allocation that stands for the workload.
        """
        result: T = self._client._run(self._attempts.bind(self._attempt, do, certain))
        return result


class AsyncGrant(_Held):
    """`Grant` for asyncio. Its functions may be plain or return something to await."""

    @overload
    async def step(self, name: str, do: Callable[[], Awaitable[T]], undo: Action | None = None) -> T: ...
    @overload
    async def step(self, name: str, do: Callable[[], T], undo: Action | None = None) -> T: ...
    async def step(self, name: str, do: Action, undo: Action | None = None) -> Any:
        return await self._client._run(self._attempts.step(self._attempt, name, do, undo))

    @overload
    async def bind_with(self, do: Callable[[], Awaitable[T]], *, certain: Certain = ()) -> T: ...
    @overload
    async def bind_with(self, do: Callable[[], T], *, certain: Certain = ()) -> T: ...
    async def bind_with(self, do: Action, *, certain: Certain = ()) -> Any:
        return await self._client._run(self._attempts.bind(self._attempt, do, certain))
