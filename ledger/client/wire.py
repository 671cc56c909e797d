"""What a plan hands to a transport, and what it gets back."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

COPY_HEADER = "ledger-copy"
"""`CALL NUMBER` or `CALL NUMBER TERM`, on a command. `ledger.replica.calls` says what a leader makes of it."""

TERM_HEADER = "ledger-term"
"""On a leader's answer to such a command."""

IDLE_CONNECTIONS = 64
IDLE_SECONDS = 4.0
"""Shorter than a server keeps an idle connection, so that a command is not sent into one that is closing."""


class HttpRequest(Struct, frozen=True):
    method: str
    url: str
    headers: Mapping[str, str]
    body: bytes | Iterable[bytes] | None
    connect_seconds: float
    read_seconds: float
    stream: bool


class HttpResponse(Struct, frozen=True):
    request: HttpRequest
    status: int
    reason: str
    headers: Mapping[str, str]
    """Names are in lower case."""

    content: bytes = b""
    stream: Any = None
    """In place of `content`, for a streamed request that succeeded: the transport's body, to iterate and close."""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


class NoAnswer(Exception):
    """The connection failed. Unless the request was `sent`, no byte of it can have arrived."""

    def __init__(self, cause: Exception, *, sent: bool = True) -> None:
        super().__init__(str(cause) or type(cause).__name__)
        self.sent = sent
