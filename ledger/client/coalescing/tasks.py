"""Coalescing the calls of tasks. A bundle is carried by a task of its own, so any of its callers may be cancelled."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from ledger.client.coalescing.bundles import GATHERING_TURNS, Bundle, Bundling, Lane, Outcome, lane_of
from ledger.client.wire import REQUESTS_AT_ONCE, HttpRequest, HttpResponse, NoAnswer

_Waiter = asyncio.Future[Outcome]


class TaskCoalescer:
    """A call waits for the tasks that are ready to run, and never for another request's answer."""

    def __init__(self, send: Callable[[HttpRequest], Awaitable[HttpResponse]]) -> None:
        self._send, self._bundling = send, Bundling()
        self._gathering: dict[Lane, Bundle[_Waiter]] = {}
        self._carriers: dict[Bundle[_Waiter], asyncio.Task[list[Outcome]]] = {}
        self._calling = 0
        self._places = asyncio.Semaphore(REQUESTS_AT_ONCE)
        """Each call takes one, as it would take a connection."""

    async def send(self, request: HttpRequest) -> HttpResponse:
        self._calling += 1
        try:
            call = self._bundling.pack(request) if self._calling > 1 else None
            outcome = await self._share(request, call) if call else None
            if isinstance(outcome, NoAnswer):
                raise NoAnswer(outcome, sent=outcome.sent)
            return outcome or await self._send(request)
        finally:
            self._calling -= 1

    async def aclose(self) -> None:
        if carriers := list(self._carriers.values()):
            for carrier in carriers:
                carrier.cancel()
            await asyncio.wait(carriers)

    async def _share(self, request: HttpRequest, call: bytes) -> Outcome:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # It runs on trio.
            return None
        try:
            async with asyncio.timeout(request.read_seconds) if self._places.locked() else nullcontext():
                await self._places.acquire()
        except TimeoutError:
            return NoAnswer(TimeoutError("too many other calls are under way"), sent=False)
        try:
            return await self._join(loop, request, call)
        finally:
            self._places.release()

    async def _join(self, loop: asyncio.AbstractEventLoop, request: HttpRequest, call: bytes) -> Outcome:
        lane, waiter = lane_of(request), _Waiter(loop=loop)
        bundle = self._gathering.get(lane)
        if bundle is None or not bundle.has_room_for(call):
            bundle = self._gathering[lane] = Bundle(lane)
            loop.call_soon(self._gather, bundle, 1, GATHERING_TURNS)
        bundle.add(request, call, waiter)
        try:
            return await waiter
        except asyncio.CancelledError:
            if bundle in self._carriers and all(other.cancelled() for _, _, other in bundle.members):
                self._carriers[bundle].cancel()
            raise

    def _gather(self, bundle: Bundle[_Waiter], size: int, turns: int) -> None:
        if size < len(bundle.members) and turns > 1 and not bundle.is_full:
            asyncio.get_running_loop().call_soon(self._gather, bundle, len(bundle.members), turns - 1)
            return
        bundle.close(self._gathering)
        bundle.members = [(request, call, waiter) for request, call, waiter in bundle.members if not waiter.cancelled()]
        if len(bundle.members) > 1:
            carrier = self._carriers[bundle] = asyncio.create_task(self._carry(bundle))
            carrier.add_done_callback(lambda _: self._settle(bundle))
        else:
            for _, _, waiter in bundle.members:
                waiter.set_result(None)

    async def _carry(self, bundle: Bundle[_Waiter]) -> list[Outcome]:
        try:
            return self._bundling.unpack(bundle, await self._send(bundle.request()))
        except NoAnswer as error:
            return self._bundling.unpack(bundle, error)

    def _settle(self, bundle: Bundle[_Waiter]) -> None:
        carrier = self._carriers.pop(bundle)
        error = None if carrier.cancelled() else carrier.exception()
        for place, (_, _, waiter) in enumerate(bundle.members):
            if waiter.cancelled():
                continue
            if carrier.cancelled():
                waiter.set_result(NoAnswer(ConnectionAbortedError("its sender was cancelled")))
            elif error is not None:
                waiter.set_exception(error)  # As each would alone, say on a client that is closed.
            else:
                waiter.set_result(carrier.result()[place])
