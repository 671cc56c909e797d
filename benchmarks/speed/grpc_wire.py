"""A bare connection for one unary gRPC method. A gRPC library in Python would cost more a call than etcd does."""

import asyncio
import struct
from itertools import count
from urllib.parse import urlsplit

import hpack

DATA, HEADERS, RESET, SETTINGS, PING, GOAWAY, WINDOW_UPDATE = 0, 1, 3, 4, 6, 7, 8
END_STREAM, ACK, END_HEADERS = 1, 1, 4
PREFACE, FIRST_WINDOW, WIDEST_WINDOW = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 65_535, 2**31 - 1
FRAME = struct.Struct(">IBI")
"""Length and kind, flags, and stream."""


def _frame(kind: int, flags: int, stream: int, payload: bytes = b"") -> bytes:
    return FRAME.pack(len(payload) << 8 | kind, flags, stream) + payload


class GrpcWire(asyncio.Protocol):
    """Calls share it, each in a stream of its own. A message must fit in one frame, of 16 KiB."""

    @classmethod
    async def open(cls, url: str, method: str) -> "GrpcWire":
        parts = urlsplit(url)
        _, wire = await asyncio.get_running_loop().create_connection(cls, parts.hostname, parts.port)
        headers = {":method": "POST", ":scheme": "http", ":path": method, ":authority": parts.netloc}
        headers |= {"content-type": "application/grpc", "te": "trailers"}
        encoder = hpack.Encoder()  # From the second call on, each header is an index into the server's table.
        wire.headers, wire.later_headers = encoder.encode(headers), encoder.encode(headers)
        return wire

    def connection_made(self, transport) -> None:
        self.transport, self.unread, self.streams, self.calls, self.answers = transport, b"", count(1, 2), {}, {}
        self.window, self.widened = FIRST_WINDOW, asyncio.Event()
        widening = _frame(WINDOW_UPDATE, 0, 0, (WIDEST_WINDOW - FIRST_WINDOW).to_bytes(4))
        transport.write(PREFACE + _frame(SETTINGS, 0, 0) + widening)

    def connection_lost(self, error) -> None:
        for call in self.calls.values():
            if not call.done():
                call.set_exception(ConnectionError("The server closed the connection."))

    def data_received(self, data: bytes) -> None:
        data, at = self.unread + data, 0
        while at + FRAME.size <= len(data):
            length_and_kind, flags, stream = FRAME.unpack_from(data, at)
            if (end := at + FRAME.size + (length_and_kind >> 8)) > len(data):
                break
            self._take(length_and_kind & 255, flags, stream, data[at + FRAME.size : end])
            at = end
        self.unread = data[at:]

    def _take(self, kind: int, flags: int, stream: int, payload: bytes) -> None:
        if kind == DATA:
            self.answers[stream] = self.answers.get(stream, b"") + payload
        elif (kind == RESET or (kind == HEADERS and flags & END_STREAM)) and stream in self.calls:
            self.calls.pop(stream).set_result(self.answers.pop(stream, b""))
        elif kind in (SETTINGS, PING) and not flags & ACK:
            self.transport.write(_frame(kind, ACK, 0, payload if kind == PING else b""))
        elif kind == WINDOW_UPDATE and stream == 0:
            self.window += int.from_bytes(payload)
            self.widened.set()
        elif kind == GOAWAY:
            self.close()

    async def call(self, message: bytes) -> bytes:
        """A call that fails has no answer, and ends the benchmark."""
        data = b"\0" + len(message).to_bytes(4) + message
        while self.window < len(data):
            self.widened.clear()
            await self.widened.wait()
        if self.transport.is_closing():
            raise ConnectionError("The server closed the connection.")
        self.window -= len(data)
        stream = next(self.streams)
        call = self.calls[stream] = asyncio.get_running_loop().create_future()
        self.transport.write(
            _frame(HEADERS, END_HEADERS, stream, self.headers) + _frame(DATA, END_STREAM, stream, data)
        )
        self.headers = self.later_headers
        if not (answer := await call):
            raise RuntimeError("A gRPC call failed.")
        return answer[5:]

    def close(self) -> None:
        self.transport.close()
