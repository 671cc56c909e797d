"""A bare HTTP/1.1 connection. The load shares two cores with what it measures, so it must cost next to nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from urllib.parse import urlsplit

import httptools
import msgspec


class Wire(asyncio.Protocol):
    @classmethod
    async def open(cls, url: str, headers: dict[str, str]) -> "Wire":
        parts = urlsplit(url)
        _, wire = await asyncio.get_running_loop().create_connection(cls, parts.hostname, parts.port)
        sent = {"Host": parts.netloc, "Content-Type": "application/json", **headers}
        wire.headers = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        return wire

    @classmethod
    @asynccontextmanager
    async def several(cls, count: int, url: str, headers: dict[str, str]) -> AsyncIterator[list["Wire"]]:
        with ExitStack() as stack:
            yield [stack.enter_context(closing(await cls.open(url, headers))) for _ in range(count)]

    def connection_made(self, transport) -> None:
        self.transport, self.parser, self.answer = transport, httptools.HttpResponseParser(self), None

    def connection_lost(self, error) -> None:
        if self.answer is not None and not self.answer.done():
            self.answer.set_exception(ConnectionError("The server closed the connection."))

    def data_received(self, data: bytes) -> None:
        self.parser.feed_data(data)

    def on_body(self, body: bytes) -> None:
        self.chunks.append(body)

    def on_message_complete(self) -> None:
        self.answer.set_result((self.parser.get_status_code(), b"".join(self.chunks)))

    async def exchange(self, method: str, path: str, body: object = None) -> tuple[int, bytes]:
        if self.transport.is_closing():
            raise ConnectionError("The server closed the connection.")
        data = b"" if body is None else msgspec.json.encode(body)
        self.chunks, self.answer = [], asyncio.get_running_loop().create_future()
        self.transport.write(
            f"{method} {path} HTTP/1.1\r\n{self.headers}Content-Length: {len(data)}\r\n\r\n".encode() + data
        )
        return await self.answer

    async def call(self, method: str, path: str, body: object = None) -> bytes:
        """Anything but success ends the benchmark: a refusal is not work done."""
        status, answer = await self.exchange(method, path, body)
        if status >= 300 or b'{"problem":' in answer:
            raise RuntimeError(f"{method} {path}: {status} {answer[:500]!r}")
        return answer

    def close(self) -> None:
        self.transport.close()
