"""One HTTP connection: who is at its other end, and how long and how much it may take before it has said anything."""

import asyncio
from collections import OrderedDict
from collections.abc import Sized
from http import HTTPStatus
from typing import Any, ClassVar

from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api.http.answers import PROBLEM, encode
from ledger.core.model.refusals import Invalid, Overloaded, Refusal, TooLarge
from ledger.fairness.shares import Shares

CONNECTIONS = 8192
"""For a lone caller."""

ALL_CONNECTIONS = 3 * CONNECTIONS // 2
URL_BYTES = 64 * 1024  # the parser's own limit
HEAD_BYTES = 128 * 1024
STALL_SECONDS = 10
"""The longest silence within a request, and the longest that its headers may take."""

BODY_SECONDS = 30
BODY_BYTES_A_SECOND = 128 * 1024
"""A body has that long, and a second more for each so many bytes that have arrived."""

UNREAD_SECONDS = 60
"""How long a caller may leave an answer unread."""

CHECK_SECONDS = 2


class _PipelineFlow(FlowControl):
    """uvicorn reads on after each answer, so requests sent without waiting for theirs would pile up in memory."""

    def __init__(self, transport: asyncio.Transport, pipeline: Sized) -> None:
        super().__init__(transport)
        self._pipeline = pipeline

    def resume_reading(self) -> None:
        if self.read_paused and not self._pipeline:
            super().resume_reading()


class GuardedProtocol(HttpToolsProtocol):
    """uvicorn sets no limit on a request that is still arriving. One slow timer a connection does, at no cost."""

    _claimed: ClassVar = Shares(CONNECTIONS, ALL_CONNECTIONS)
    _unclaimed: ClassVar[OrderedDict["GuardedProtocol", None]] = OrderedDict()
    """Those that are no caller's yet, oldest first. They give way to new ones, which may be anybody's."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.flow = _PipelineFlow(transport, self.pipeline)
        self._caller: str | None = None
        self._turned_away = False
        self._waits: set[asyncio.Timeout] = set()
        """Each expires when the caller leaves."""

        name = common_name(transport.get_extra_info("peercert"))
        self.app_state = {"common_name": name, "hang_up": self.hang_up, "waits": self._waits, "claim": self.claim}
        self._in_head, self._in_body, self._bytes = False, False, 0
        self._checks = self._began = self._heard = self._blocked = 0
        self._unheeded = 0
        """Bytes since the last that were a body's. The parser keeps a trailer in memory until it ends."""

        self._lost = asyncio.Event()
        self._timer = self.loop.call_later(CHECK_SECONDS, self._check)
        self._unclaimed[self] = None
        if self._claimed.total + len(self._unclaimed) > self._claimed.together:
            oldest, _ = self._unclaimed.popitem(last=False)
            oldest._refuse(Overloaded("This replica has all the connections that it takes. Try again shortly."))

    def claim(self, caller: str) -> bool:
        """Count it as this caller's, if that has room for another. A proxy's is its latest caller's."""
        if caller != self._caller:
            if self.transport.is_closing():
                return not self._turned_away  # A write goes on when its caller hangs up, but not after a refusal.
            if not self._claimed.admits(caller):
                return False
            self._disown()
            self._claimed.take(caller)
            self._caller = caller
        return True

    def _disown(self) -> None:
        self._unclaimed.pop(self, None)
        if self._caller is not None:
            self._claimed.give_back(self._caller)
            self._caller = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._disown()
        self._timer.cancel()
        self._lost.set()
        for wait in self._waits:
            wait.reschedule(0)
        self.app_state = {}
        super().connection_lost(exc)
        # The last request refers back to this, which would keep both until a rare full collection.
        self.cycle = self.scope = None  # type: ignore[assignment]

    async def hang_up(self) -> None:
        self.transport.abort()
        await self._lost.wait()

    def data_received(self, data: bytes) -> None:
        self._heard, self._went_on = self._checks, self._in_head
        self._unheeded += len(data)
        super().data_received(data)
        if self._in_body or (self._in_head and self._went_on):
            self._bytes += len(data)
        if (self._in_head and self._bytes > HEAD_BYTES) or (self._in_body and self._unheeded > HEAD_BYTES):
            self._refuse(TooLarge(f"A request's URL and headers have at most {HEAD_BYTES // 1024} KiB."))

    def on_message_begin(self) -> None:
        self._in_head, self._went_on, self._began, self._bytes = True, False, self._checks, 0
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._unheeded = 0
        super().on_body(body)

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self.headers = []  # Or trailers would join the headers after those were judged.
        self._in_head, self._in_body, self._unheeded = False, True, 0

    def on_message_complete(self) -> None:
        self._in_body = False
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        if self._in_head and len(self.url) >= URL_BYTES:
            self._refuse(TooLarge(f"A URL must be shorter than {URL_BYTES // 1024} KiB."))
        else:
            self._refuse(Invalid("This is not a valid HTTP request."), 400)

    def _check(self) -> None:
        self._checks += 1
        self._timer = self.loop.call_later(CHECK_SECONDS, self._check)
        answering = self.cycle is not None and not self.cycle.response_complete
        self._blocked = self._blocked + 1 if self.flow.write_paused or self.transport.is_closing() else 0
        if self.flow.read_paused or (answering and not self._in_body):
            self._heard = self._began = self._checks  # The wait is this side's.
        silent, taken = (self._checks - self._heard) * CHECK_SECONDS, (self._checks - self._began) * CHECK_SECONDS
        if self._blocked * CHECK_SECONDS > UNREAD_SECONDS:
            self.transport.abort()
        elif self._in_head and taken > STALL_SECONDS:
            self._refuse(Invalid(f"The headers did not arrive within {STALL_SECONDS} seconds."), 408)
        elif self._in_body and (silent > STALL_SECONDS or taken > BODY_SECONDS + self._bytes / BODY_BYTES_A_SECOND):
            self._refuse(Invalid("The body stalled or came too slowly. Nothing was written."), 408)
        elif not answering and taken > (STALL_SECONDS if self.cycle is None else 2 * self.timeout_keep_alive):
            self.transport.close()

    def _refuse(self, refusal: Refusal, status: int | None = None) -> None:
        """Answer, unless that would be taken for the answer to another request, and close."""
        refusal.status, self._turned_away = status or refusal.status, True
        cycle = self.cycle
        own_turn = cycle is None or (not cycle.response_started if self._in_body else cycle.response_complete)
        if own_turn and not self.pipeline and not self.transport.is_closing():
            body = encode(refusal.problem())
            head = [
                f"HTTP/1.1 {refusal.status} {HTTPStatus(refusal.status).phrase}",
                f"content-type: {PROBLEM}",
                f"content-length: {len(body)}",
                "connection: close",
                *(["retry-after: 1"] if isinstance(refusal, Overloaded) else []),
            ]
            self.transport.write("\r\n".join(head).encode() + b"\r\n\r\n" + body)
        self.transport.close()


def common_name(certificate: dict[str, Any] | None) -> str | None:
    """Of a certificate that TLS has verified. One with several common names says nothing for certain."""
    names = [value for part in (certificate or {}).get("subject", ()) for key, value in part if key == "commonName"]
    return names[0] if len(names) == 1 else None
