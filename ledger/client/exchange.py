"""Getting one answer out of a set of replicas, with no I/O: a plan yields what to send or how long to sleep."""

import random
import re
import time
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote, urlencode, urlsplit

import msgspec
from msgspec import Struct

from ledger.client.errors import Unreachable
from ledger.client.wire import HttpRequest, HttpResponse, NoAnswer
from ledger.core.model.refusals import (
    Invalid,
    LedgerError,
    NoLeader,
    OutcomeUnknown,
    Overloaded,
    Problem,
    Refusal,
    from_problem,
)
from ledger.core.model.values import rfc3339

DEFAULT_URL = "http://127.0.0.1:8470"
CONNECT_SECONDS = 3.0
FIRST_PAUSE = 0.05
LONGEST_PAUSE = 1.0

T = TypeVar("T")

# Yields an `HttpRequest` and gets an `HttpResponse` or `NoAnswer`, or yields an `Invoke`, or seconds to sleep.
Plan = Generator[Any, Any, T]

_HOST = re.compile(r"[\w.:%-]+", re.ASCII)
_IN_A_PATH = "/%:@!$&'()*+,;="


class Call(Struct, frozen=True):
    """One request, to whichever replica. `wait` is how long the server may hold it on purpose."""

    method: str
    path: str
    query: Mapping[str, object] = {}
    body: bytes | Iterable[bytes] | None = None
    wait: float = 0
    stream: bool = False
    resend: bool = True
    # Whether a resend can be refused because the first one was written, as for a batch that grants and releases.
    self_refusing: bool = False


class Invoke(Struct, frozen=True):
    """Call a function of the user's. The plan gets its result, or `Raised`."""

    function: Callable[[], Any]


class Raised(Struct, frozen=True):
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

    def exchange(self, call: Call) -> Plan[HttpResponse]:
        """Try each replica at least once, and go round again until `retry_seconds` have passed."""
        deadline = time.monotonic() + self._retry_seconds
        pause, maybe_written = FIRST_PAUSE, False
        while True:
            failures: list[LedgerError] = []
            asked_to_wait, first = 0.0, self._current
            for turn in range(len(self.urls)):
                index = (first + turn) % len(self.urls)
                answer = yield self._request(self.urls[index], call)
                if isinstance(answer, HttpResponse) and answer.ok:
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

    def _request(self, url: str, call: Call) -> HttpRequest:
        headers = self._headers if call.method == "GET" else self._headers | {"Content-Type": "application/json"}
        try:
            url = f"{url}{quote(call.path, _IN_A_PATH)}?{urlencode(_parameters(call.query))}".removesuffix("?")
        except UnicodeError as error:
            raise Invalid(f"this request cannot be put in a URL: {error}") from None
        seconds = min(CONNECT_SECONDS, self._timeout), self._timeout + call.wait
        return HttpRequest(call.method, url, headers, call.body, *seconds, call.stream)


def _base(url: str) -> str:
    wrong = Invalid(f"a replica's URL looks like {DEFAULT_URL}, with http:// or https:// and no query")
    try:
        parts = urlsplit(url.strip())
        if "@" in parts.netloc:
            raise Invalid("a replica's URL takes no user or password: give a token instead")
        host, port = (parts.hostname or "").encode("idna").decode(), "" if parts.port is None else f":{parts.port}"
        path = quote(parts.path, _IN_A_PATH).rstrip("/")
    except ValueError:
        raise wrong from None
    if parts.scheme not in ("http", "https") or not _HOST.fullmatch(host) or parts.query or port == ":0":
        raise wrong
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}{path}"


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


def _failure(url: str, call: Call, answer: HttpResponse | NoAnswer) -> LedgerError:
    if isinstance(answer, HttpResponse):
        try:
            return from_problem(_decoder(Problem).decode(answer.content))
        except (msgspec.DecodeError, UnicodeError):
            cause = f"{url} answered {answer.status} {answer.reason}, which is not a ledger's answer"
            delivered = answer.status >= 500
    else:
        cause = f"no answer from {url}: {answer}"
        delivered = answer.sent
    return _unknown(Unreachable(cause)) if delivered and call.method != "GET" else Unreachable(cause)


def _may_pass(failure: LedgerError, answer: HttpResponse | NoAnswer) -> bool:
    if isinstance(answer, HttpResponse) and not isinstance(failure, Refusal):
        return answer.status >= 500 or answer.status == Overloaded.status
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


def _retry_after(answer: HttpResponse | NoAnswer) -> float:
    """Only overload is a reason to stay away: a new leader is there sooner than a header can say."""
    if isinstance(answer, HttpResponse) and answer.status == Overloaded.status:
        seconds = answer.headers.get("retry-after", "")
        return float(seconds) if seconds.isdecimal() else 0
    return 0


@cache
def _decoder(shape: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(shape)


def decode(response: HttpResponse, shape: Any) -> Any:
    try:
        return _decoder(shape).decode(response.content)
    except (msgspec.DecodeError, UnicodeError) as error:
        failure = Unreachable(f"{response.request.url.partition('?')[0]} did not answer as a ledger does: {error}")
        raise (failure if response.request.method == "GET" else _unknown(failure)) from None
