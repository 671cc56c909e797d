"""What a plan hands to a transport, and what it gets back."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from msgspec import Raw, Struct

COPY_HEADER = "ledger-copy"
"""`CALL NUMBER` or `CALL NUMBER TERM`, on a command. `ledger.replica.calls` says what a leader makes of it."""

TERM_HEADER = "ledger-term"
"""On a leader's answer to such a command."""

REQUESTS_AT_ONCE = 256
"""Of an async client. More wait in it, since a leader would shed them."""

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
    cluster_url: str | None = None
    """The start of `url`, if this is one command, which may share a request with others to that cluster."""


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


class CallRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A request to a command's own route. `path` follows the cluster's, and `copy` stands for `Ledger-Copy`."""

    method: Literal["PUT", "POST", "DELETE"]
    path: str
    body: Raw = Raw()
    copy: str | None = None


class CallAnswer(Struct, frozen=True, omit_defaults=True):
    """What that route would answer. `term` and `retry_after` stand for `Ledger-Term` and `Retry-After`."""

    status: int
    body: Raw
    term: str | None = None
    retry_after: int | None = None


class CallAnswers(Struct, frozen=True):
    """One for each call, in their order."""

    answers: list[CallAnswer]


def calls_body(calls: Iterable[bytes | Raw]) -> bytes:
    return b'{"calls":[%b]}' % b",".join(calls)
