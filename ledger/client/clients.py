"""The two clients. They differ only in how they wait."""

import copy
import inspect
import os
import ssl
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from typing import TYPE_CHECKING, Any, Self, TypeVar, Unpack

from ledger.client.addressing import segment
from ledger.client.attempts import Attempts, Undos, settle
from ledger.client.billing import Billing
from ledger.client.binding import TTL_SECONDS, AsyncGrant, Grant, Wanted, gang, single
from ledger.client.calling import Awaiting, Blocking, Chunk, operation
from ledger.client.coalescing.threads import ThreadCoalescer
from ledger.client.credentials import TokenSource, token_source
from ledger.client.errors import Unreachable
from ledger.client.exchange import DEFAULT_URL, Call, Invoke, Plan, Raised, Replicas
from ledger.client.reports import Reports
from ledger.client.takeover import Fence, take_over
from ledger.client.transport import Transport
from ledger.client.wire import HttpRequest, HttpResponse, NoAnswer
from ledger.client.writes import Fields, Writes
from ledger.core.model.commands import Member
from ledger.core.model.values import Ask, SchedulerTerm
from ledger.core.model.views import AllocationView

if TYPE_CHECKING:
    from ledger.client.coalescing.tasks import TaskCoalescer

T = TypeVar("T")


class _Operations(Reports, Writes, Billing):
    def __init__(
        self,
        url: str | Sequence[str] = DEFAULT_URL,
        *,
        token: str | TokenSource | None = None,
        token_file: str | os.PathLike[str] | None = None,
        cluster: str = "default",
        timeout: float = 10,
        retry_seconds: float = 30,
        tls: ssl.SSLContext | None = None,
        coalesce: bool = True,
    ) -> None:
        """`url` is one replica or several. `timeout` bounds each wait for one of them, in seconds.

        A request that finds no replica or no leader, or whose answer is lost, is sent again for `retry_seconds`.
        A `token` that is a function is called for each request, and `token_file` is read for each, so both may rotate.
        `tls` holds the authority to trust and a client certificate, where the system's defaults will not do.
        With `coalesce`, commands that threads or tasks send at the same time share a request.
        """
        self.cluster = segment(cluster)
        self._replicas = Replicas(url, token_source(token, token_file), timeout, retry_seconds)
        self._strays = {}
        self._open(tls)
        if coalesce:
            self._coalesce()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._replicas.urls}, cluster={self.cluster!r})"

    @operation
    def settle(self, allocation: AllocationView, undos: Undos) -> Plan[AllocationView]:
        """Run and record the undos that an allocation owes, last step first. `undos` has a function for each name."""
        return settle(self, allocation, undos)

    def as_term(self, scheduler: str, term: int) -> Self:
        """This client, with `scheduler` and `term` on every command. The two share their connections."""
        stamped = copy.copy(self)
        stamped.term = SchedulerTerm(scheduler, term)
        return stamped

    def _open(self, tls: ssl.SSLContext | None) -> None:
        raise NotImplementedError

    def _coalesce(self) -> None:
        raise NotImplementedError

    def _export(self) -> Plan[HttpResponse]:
        return self._replicas.exchange(Call("GET", self._path("/export"), stream=True))


def _broken_off(error: NoAnswer) -> Unreachable:
    return Unreachable(f"the export broke off before its end: {error}")


class Client(_Operations, Blocking):
    """A connection to one cluster of a ledger. Threads may share it."""

    _coalescer: ThreadCoalescer | None = None

    def _open(self, tls: ssl.SSLContext | None) -> None:
        self._transport = Transport(self._replicas.urls, tls)

    def _coalesce(self) -> None:
        self._coalescer = ThreadCoalescer(self._transport.send)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def take_over(self, scheduler: str, *, fence: Fence, undos: Undos | None = None, after: int | None = None) -> Self:
        """Start a scheduler's next term, settle what earlier ones left half bound, and return a client in that term.

        `fence` is given each such allocation. It must make the runtime refuse that attempt for good unless it has
        started, and return whether it has. One that has is recorded as bound, and any other is given back.
        Raises `StaleTerm` if another process takes over meanwhile, or if `after` is given and is not the latest term.
        """
        return self.as_term(scheduler, self._run(take_over(self, scheduler, fence, undos, after)))

    @contextmanager
    def binding(self, id: str, ask: Ask | Fields | None = None, **wanted: Unpack[Wanted]) -> Iterator[Grant]:
        """Grant an ask. A block that ends without a bind rolls it back and undoes its steps."""
        with self._holding(single(self, id, ask, wanted)) as grants:
            yield grants[0]

    @contextmanager
    def gang_binding(
        self,
        application: str,
        members: Sequence[Member | Fields],
        *,
        ttl_seconds: float | None = TTL_SECONDS,
        undos: Undos | None = None,
        same: str | None = None,
    ) -> Iterator[list[Grant]]:
        """`binding` for a gang. When one member fails, those not started are rolled back and the others evicted."""
        with self._holding(gang(self, application, members, ttl_seconds, undos, same)) as grants:
            yield grants

    @contextmanager
    def _holding(self, attempts: Attempts) -> Iterator[list[Grant]]:
        self._run(attempts.begin())
        try:
            yield [Grant(self, attempts, attempt) for attempt in attempts.held]
        except BaseException as error:
            self._run(attempts.end(error))
            raise
        self._run(attempts.end(None))

    def export(self) -> Iterator[bytes]:
        """The log as JSON Lines, in chunks of any size, byte for byte as it was hashed."""
        response = self._run(self._export())
        try:
            yield from response.stream
        except NoAnswer as error:
            raise _broken_off(error) from error
        finally:
            response.stream.close()

    def _run(self, plan: Plan[T]) -> T:
        answer = None
        with closing(plan):
            while True:
                try:
                    step = plan.send(answer)
                except StopIteration as done:
                    return done.value  # type: ignore[no-any-return]
                answer = self._take(step)

    def _take(self, step: HttpRequest | Invoke | float) -> Any:
        if isinstance(step, Invoke):
            try:
                result = step.function()
            except Exception as error:
                return Raised(error)
            if inspect.iscoroutine(result):
                result.close()
                return Raised(TypeError("`Client` cannot wait for an async function: use `AsyncClient`"))
            return result
        if not isinstance(step, HttpRequest):
            time.sleep(step)
            return None
        try:
            return (self._coalescer if self._coalescer and step.cluster_url else self._transport).send(step)
        except NoAnswer as error:
            return error

    def _iterate(self, plan: Plan[Chunk[T]] | None) -> Iterator[T]:
        while plan:
            chunk = self._run(plan)
            yield from chunk.items
            plan = chunk.rest


class AsyncClient(_Operations, Awaiting):
    """`Client` for asyncio: await its operations, and iterate its lists with `async for`."""

    _coalescer: "TaskCoalescer | None" = None

    def _open(self, tls: ssl.SSLContext | None) -> None:
        from ledger.client.async_transport import AsyncTransport  # Here: a blocking program never loads httpx2.

        self._transport = AsyncTransport(self._replicas.urls, tls)

    def _coalesce(self) -> None:
        from ledger.client.coalescing.tasks import TaskCoalescer

        self._coalescer = TaskCoalescer(self._transport.send)

    async def aclose(self) -> None:
        await self._transport.aclose()
        if self._coalescer:
            await self._coalescer.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()

    async def take_over(
        self, scheduler: str, *, fence: Fence, undos: Undos | None = None, after: int | None = None
    ) -> Self:
        """As `Client.take_over`. `fence` may be plain or return something to await."""
        return self.as_term(scheduler, await self._run(take_over(self, scheduler, fence, undos, after)))

    @asynccontextmanager
    async def binding(
        self, id: str, ask: Ask | Fields | None = None, **wanted: Unpack[Wanted]
    ) -> AsyncIterator[AsyncGrant]:
        """Grant an ask. A block that ends without a bind rolls it back and undoes its steps."""
        async with self._holding(single(self, id, ask, wanted)) as grants:
            yield grants[0]

    @asynccontextmanager
    async def gang_binding(
        self,
        application: str,
        members: Sequence[Member | Fields],
        *,
        ttl_seconds: float | None = TTL_SECONDS,
        undos: Undos | None = None,
        same: str | None = None,
    ) -> AsyncIterator[list[AsyncGrant]]:
        """`binding` for a gang. When one member fails, those not started are rolled back and the others evicted."""
        async with self._holding(gang(self, application, members, ttl_seconds, undos, same)) as grants:
            yield grants

    @asynccontextmanager
    async def _holding(self, attempts: Attempts) -> AsyncIterator[list[AsyncGrant]]:
        await self._run(attempts.begin())
        try:
            yield [AsyncGrant(self, attempts, attempt) for attempt in attempts.held]
        except BaseException as error:
            await self._run(attempts.end(error))
            raise
        await self._run(attempts.end(None))

    async def export(self) -> AsyncIterator[bytes]:
        """The log as JSON Lines, in chunks of any size, byte for byte as it was hashed."""
        response = await self._run(self._export())
        try:
            async for chunk in response.stream:
                yield chunk
        except NoAnswer as error:
            raise _broken_off(error) from error
        finally:
            await response.stream.aclose()

    async def _run(self, plan: Plan[T]) -> T:
        answer = None
        with closing(plan):
            while True:
                try:
                    step = plan.send(answer)
                except StopIteration as done:
                    return done.value  # type: ignore[no-any-return]
                answer = await self._take(step)

    async def _take(self, step: HttpRequest | Invoke | float) -> Any:
        if isinstance(step, Invoke):
            try:
                result = step.function()
                return await result if inspect.isawaitable(result) else result
            except Exception as error:
                return Raised(error)
        if not isinstance(step, HttpRequest):
            import asyncio  # Here, as it would add to the start-up of every blocking program.

            await asyncio.sleep(step)
            return None
        try:
            return await (self._coalescer if self._coalescer and step.cluster_url else self._transport).send(step)
        except NoAnswer as error:
            return error

    async def _iterate(self, plan: Plan[Chunk[T]] | None) -> AsyncIterator[T]:
        while plan:
            chunk = await self._run(plan)
            for item in chunk.items:
                yield item
            plan = chunk.rest
