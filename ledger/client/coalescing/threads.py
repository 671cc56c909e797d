"""Coalescing the calls of threads. It has no thread of its own: one of a bundle's callers carries it."""

import threading
import time
from collections.abc import Callable
from itertools import zip_longest

from ledger.client import forks
from ledger.client.coalescing.bundles import GATHERING_TURNS, Bundle, Bundling, Lane, Outcome, lane_of
from ledger.client.wire import HttpRequest, HttpResponse, NoAnswer


class _Waiter:
    __slots__ = ("outcome", "settled")

    def __init__(self) -> None:
        self.outcome: Outcome = None
        self.settled = threading.Lock()
        self.settled.acquire()


class ThreadCoalescer:
    """A call waits for the threads that are ready to run, and never for another request's answer."""

    def __init__(self, send: Callable[[HttpRequest], HttpResponse]) -> None:
        self._send, self._bundling = send, Bundling()
        self.start_afresh()
        forks.watch(self)

    def start_afresh(self) -> None:
        self._lock = threading.RLock()
        self._gathering: dict[Lane, Bundle[_Waiter]] = {}
        self._calling: set[int] = set()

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
                bundle = self._gathering[lane] = Bundle(lane)
            bundle.add(request, call, waiter)
            opened, filled = len(bundle.members) == 1, bundle.is_full
        if opened or filled:
            self._carry(bundle)
        if not waiter.settled.acquire(timeout=request.connect_seconds + request.read_seconds):
            self._close(bundle)
            return NoAnswer(TimeoutError("timed out"))
        return waiter.outcome

    def _carry(self, bundle: Bundle[_Waiter]) -> None:
        """Gather and send it, unless another caller has. Whatever stops this thread, the others hear of it."""
        outcomes: list[Outcome] = []
        is_mine = False
        try:
            try:
                _gather(bundle)
            finally:
                is_mine = self._close(bundle)
            if is_mine and len(bundle.members) > 1:
                request = bundle.request()
                outcomes = [NoAnswer(ConnectionAbortedError("its sender was interrupted"))] * len(bundle.members)
                try:
                    outcomes = self._bundling.unpack(bundle, self._send(request))
                except NoAnswer as error:
                    outcomes = self._bundling.unpack(bundle, error)
        finally:
            for (_, _, waiter), outcome in zip_longest(bundle.members, outcomes) if is_mine else ():
                waiter.outcome = outcome
                waiter.settled.release()

    def _close(self, bundle: Bundle[_Waiter]) -> bool:
        with self._lock:
            return bundle.close(self._gathering)


def _gather(bundle: Bundle[_Waiter]) -> None:
    size = 0
    for _ in range(GATHERING_TURNS):
        if size == len(bundle.members) or bundle.is_full:
            return
        size = len(bundle.members)
        time.sleep(0)  # To the back of the queue for the interpreter lock.
