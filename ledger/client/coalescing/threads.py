"""Coalescing the calls of threads. It has no thread of its own: one of a bundle's callers carries it."""

import threading
import time
from collections.abc import Callable
from itertools import zip_longest

from ledger.client import forks
from ledger.client.coalescing.bundles import GATHERING_TURNS, Bundle, Bundling, Lane, Outcome, lane_of
from ledger.client.wire import HttpRequest, HttpResponse, NoAnswer

WAKING_SECONDS = 0.1
"""The longest that a call waits for threads that have been woken to run. Only a starved or dying one takes so long."""


class _Waiter:
    __slots__ = ("outcome", "settled")

    def __init__(self) -> None:
        self.outcome: Outcome = None
        self.settled = threading.Lock()
        self.settled.acquire()


class _Bundle(Bundle[_Waiter]):
    def __init__(self, lane: Lane) -> None:
        super().__init__(lane)
        self.waiting: set[_Waiter] = set()
        self.all_left = threading.Event()


class ThreadCoalescer:
    """A call waits for the threads that are ready to run, and never for another request's answer."""

    def __init__(self, send: Callable[[HttpRequest], HttpResponse]) -> None:
        self._send, self._bundling = send, Bundling()
        self.start_afresh()
        forks.watch(self)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """A copy has no calls under way."""
        return ThreadCoalescer, (self._send,)

    def start_afresh(self) -> None:
        self._lock = threading.RLock()
        self._gathering: dict[Lane, _Bundle] = {}
        self._calling: set[int] = set()
        self._woken: threading.Event | None = None
        """Set once all callers of the bundle that was answered last have run on."""

    def send(self, request: HttpRequest) -> HttpResponse:
        me, calling = threading.get_ident(), self._calling
        # Others must not depend on the thread that signals interrupt, nor on one that a finalizer has re-entered.
        if me == threading.main_thread().ident or me in calling:
            return self._send(request)
        try:
            calling.add(me)
            call = self._bundling.pack(request) if len(calling) > 1 else None
            outcome = self._share(request, call) if call else None
            if isinstance(outcome, NoAnswer):
                raise NoAnswer(outcome, sent=outcome.sent)
            return outcome or self._send(request)
        finally:
            calling.discard(me)

    def _share(self, request: HttpRequest, call: bytes) -> Outcome:
        lane, waiter = lane_of(request), _Waiter()
        with self._lock:
            bundle = self._gathering.get(lane)
            if bundle is None or not bundle.has_room_for(call):
                bundle = self._gathering[lane] = _Bundle(lane)
            bundle.add(request, call, waiter)
            bundle.waiting.add(waiter)
            carries = len(bundle.members) == 1 or bundle.is_full
        try:
            if carries:
                self._carry(bundle)
            if waiter.settled.acquire(timeout=request.connect_seconds + request.read_seconds):
                return waiter.outcome
            self._close(bundle)
            return NoAnswer(TimeoutError("timed out"))
        finally:
            bundle.waiting.discard(waiter)
            if not bundle.waiting:
                bundle.all_left.set()

    def _carry(self, bundle: _Bundle) -> None:
        """Gather and send it, unless another caller has. Whatever stops this thread, the others hear of it."""
        outcomes: list[Outcome] = []
        is_mine = False
        try:
            try:
                self._gather(bundle)
            finally:
                is_mine = self._close(bundle)
            if is_mine and len(bundle.members) > 1:
                request = bundle.request()
                outcomes = [NoAnswer(ConnectionAbortedError("its sender was interrupted"))] * len(bundle.members)
                try:
                    outcomes = self._bundling.unpack(bundle, self._send(request))
                except NoAnswer as error:
                    outcomes = self._bundling.unpack(bundle, error)
                self._woken = bundle.all_left
        finally:
            for (_, _, waiter), outcome in zip_longest(bundle.members, outcomes) if is_mine else ():
                waiter.outcome = outcome
                waiter.settled.release()

    def _gather(self, bundle: _Bundle) -> None:
        # Threads do not get the interpreter lock in turn, so giving it up would let in only some of those.
        if not bundle.is_full and (woken := self._woken) and not woken.wait(WAKING_SECONDS):
            woken.set()
        size = 0
        for _ in range(GATHERING_TURNS):
            if size == len(bundle.members) or bundle.is_full:
                return
            size = len(bundle.members)
            time.sleep(0)  # Gives up the interpreter lock.

    def _close(self, bundle: _Bundle) -> bool:
        with self._lock:
            return bundle.close(self._gathering)
