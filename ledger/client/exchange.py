"""Getting one answer out of a set of replicas, with no I/O: a plan yields what to send or how long to sleep."""

import random
import re
import ssl
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

import httpx
import msgspec

from ledger.client.errors import Unreachable
from ledger.core.refusals import (
    Invalid,
    LedgerError,
    NoLeader,
    OutcomeUnknown,
    Overloaded,
    Problem,
    Refusal,
    from_problem,
)
from ledger.core.values import rfc3339

DEFAULT_URL = "http://127.0.0.1:8470"
CONNECT_SECONDS = 3.0
FIRST_PAUSE = 0.05
LONGEST_PAUSE = 1.0

T = TypeVar("T")

# Yields a `Send` and gets the response or the transport's error, or yields an `Invoke`, or seconds to sleep.
Plan = Generator[Any, Any, T]

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


@dataclass(frozen=True)
class Call:
    """One request, to whichever replica. `wait` is how long the server may hold it on purpose."""

    method: str
    path: str
    query: Mapping[str, object] = field(default_factory=dict)
    body: bytes | None = None
    wait: float = 0
    stream: bool = False
    resend: bool = True
    # Whether a resend can be refused because the first one was written, as for a batch that grants and releases.
    self_refusing: bool = False


@dataclass(frozen=True)
class Send:
    request: httpx.Request
    stream: bool


@dataclass(frozen=True)
class Invoke:
    """Call a function of the user's. The plan gets its result, or `Raised`."""

    function: Callable[[], Any]


@dataclass(frozen=True)
class Raised:
    error: Exception


class Replicas:
    """The URLs of one ledger. The one that answered last is asked first."""

    def __init__(self, urls: str | Sequence[str], token: str | None, timeout: float, retry_seconds: float) -> None:
        self.urls = [_base(url) for url in (urls.split(",") if isinstance(urls, str) else urls)]
        if not self.urls:
            raise Invalid("give the URL of at least one replica")
        self._headers = {"User-Agent": "gpu-ledger", "Accept-Encoding": "gzip"}
        if token := (token or "").strip():
            if not re.fullmatch(r"[!-~]+", token):
                raise Invalid("the token has characters that no token has")
            self._headers["Authorization"] = f"Bearer {token}"
        self._timeout, self._retry_seconds = timeout, retry_seconds
        self._current = 0

    def trust(self, tls: ssl.SSLContext | None) -> ssl.SSLContext:
        if tls:
            return tls
        if any(url.startswith("https:") for url in self.urls):
            return ssl.create_default_context()
        # Loading the authorities takes longer than a request. This context trusts nobody, and is never used.
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def exchange(self, call: Call) -> Plan[httpx.Response]:
        """Try each replica at least once, and go round again until `retry_seconds` have passed."""
        deadline = time.monotonic() + self._retry_seconds
        pause, maybe_written = FIRST_PAUSE, False
        while True:
            failures: list[LedgerError] = []
            asked_to_wait, first = 0.0, self._current
            for turn in range(len(self.urls)):
                index = (first + turn) % len(self.urls)
                answer = yield Send(self._request(self.urls[index], call), call.stream)
                if isinstance(answer, httpx.Response) and answer.is_success:
                    self._current = index
                    return answer
                failure = _failure(self.urls[index], call, answer)
                if not _may_pass(failure, answer):
                    raise _unknown(failure) if maybe_written and _leaves_doubt(call, failure) else failure
                maybe_written |= call.method != "GET" and isinstance(failure, OutcomeUnknown)
                self._current = (index + 1) % len(self.urls)
                if maybe_written and not call.resend:
                    raise failure
                failures.append(failure)
                asked_to_wait = max(asked_to_wait, _retry_after(answer))
            left = deadline - time.monotonic()
            if left <= 0:
                raise _unknown(failures[-1]) if maybe_written else _summary(failures)
            yield min(left, max(pause, asked_to_wait) * random.uniform(1, 1.5))
            pause = min(2 * pause, LONGEST_PAUSE)

    def _request(self, url: str, call: Call) -> httpx.Request:
        timeout = httpx.Timeout(self._timeout + call.wait, connect=min(CONNECT_SECONDS, self._timeout))
        headers = self._headers if call.method == "GET" else self._headers | {"Content-Type": "application/json"}
        try:
            return httpx.Request(
                call.method,
                url + call.path,
                params=_parameters(call.query),
                headers=headers,
                content=call.body,
                extensions={"timeout": timeout.as_dict()},
            )
        except (httpx.InvalidURL, UnicodeError) as error:
            raise Invalid(f"this request cannot be put in a URL: {error}") from None


def _base(url: str) -> str:
    try:
        parsed = httpx.URL(url.strip())
    except (httpx.InvalidURL, UnicodeError):
        parsed = httpx.URL()
    if parsed.userinfo:
        raise Invalid("a replica's URL takes no user or password: give a token instead")
    if parsed.scheme not in ("http", "https") or not parsed.host or parsed.query or (parsed.port or 0) > 65535:
        raise Invalid(f"a replica's URL looks like {DEFAULT_URL}, with http:// or https:// and no query")
    return str(parsed).rstrip("/")


def _parameters(query: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
    pairs = []
    for name, given in query.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if isinstance(value, datetime):
                if value.tzinfo is None:
                    raise Invalid(f"`{name}` needs a time zone")
                pairs.append((name, rfc3339(value)))
            elif value is not None:
                pairs.append((name, str(value).lower() if isinstance(value, bool) else str(value)))
    return tuple(pairs)


def _failure(url: str, call: Call, answer: httpx.Response | httpx.RequestError) -> LedgerError:
    if isinstance(answer, httpx.Response):
        try:
            return from_problem(_decoder(Problem).decode(answer.content))
        except (msgspec.DecodeError, UnicodeError):
            cause = f"{url} answered {answer.status_code} {answer.reason_phrase}, which is not a ledger's answer"
            delivered = answer.is_server_error
    else:
        cause = f"no answer from {url}: {str(answer) or type(answer).__name__}"
        delivered = not isinstance(answer, _NEVER_SENT)
    return _unknown(Unreachable(cause)) if delivered and call.method != "GET" else Unreachable(cause)


def _may_pass(failure: LedgerError, answer: httpx.Response | httpx.RequestError) -> bool:
    if isinstance(answer, httpx.Response) and not isinstance(failure, Refusal):
        return answer.is_server_error or answer.status_code == Overloaded.status
    return isinstance(failure, Unreachable | Overloaded | NoLeader | OutcomeUnknown)


def _leaves_doubt(call: Call, failure: LedgerError) -> bool:
    """Only a refusal by the rules has seen what became of an earlier send."""
    return call.self_refusing or not (isinstance(failure, Refusal) and failure.status in (404, 409))


def _unknown(cause: LedgerError) -> OutcomeUnknown:
    if isinstance(cause, OutcomeUnknown):
        return cause
    error = OutcomeUnknown(f"The command may have been written; send it again to find out. Last seen: {cause}")
    error.__cause__ = cause
    return error


def _summary(failures: list[LedgerError]) -> LedgerError:
    refusals = [failure for failure in failures if isinstance(failure, Refusal)]
    return refusals[-1] if refusals else Unreachable("; ".join(map(str, failures)))


def _retry_after(answer: httpx.Response | httpx.RequestError) -> float:
    """Only overload is a reason to stay away: a new leader is there sooner than a header can say."""
    if isinstance(answer, httpx.Response) and answer.status_code == Overloaded.status:
        seconds = answer.headers.get("Retry-After", "")
        return float(seconds) if seconds.isdecimal() else 0
    return 0


@cache
def _decoder(shape: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(shape)


def decode(response: httpx.Response, shape: Any) -> Any:
    try:
        return _decoder(shape).decode(response.content)
    except (msgspec.DecodeError, UnicodeError) as error:
        failure = Unreachable(f"{response.request.url.copy_with(query=None)} did not answer as a ledger does: {error}")
        raise (failure if response.request.method == "GET" else _unknown(failure)) from None
