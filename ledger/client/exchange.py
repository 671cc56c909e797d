"""Getting one answer out of a set of replicas, with no I/O: a plan yields what to send or how long to sleep."""

import random
import re
import time
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, cast
from urllib.parse import quote, urlencode, urlsplit

import msgspec
from msgspec import Struct

from ledger.client.call_ids import CallIds
from ledger.client.credentials import TokenSource
from ledger.client.errors import Unreachable
from ledger.client.wire import COPY_HEADER, TERM_HEADER, HttpRequest, HttpResponse, NoAnswer
from ledger.core.model.refusals import (
    Invalid,
    LedgerError,
    NoLeader,
    OutcomeUnknown,
    Overloaded,
    Problem,
    Refusal,
    StaleCopy,
    Unauthenticated,
    from_problem,
)
from ledger.core.model.values import rfc3339
from ledger.core.model.views import BatchReceipt

DEFAULT_URL = "http://127.0.0.1:8470"
CONNECT_SECONDS = 3.0
FIRST_PAUSE = 0.05
LONGEST_PAUSE = 1.0

T = TypeVar("T")

# Yields an `HttpRequest` and gets an `HttpResponse` or `NoAnswer`, or yields an `Invoke`, or seconds to sleep.
Plan = Generator[Any, Any, T]

_HEADERS = {"User-Agent": "gpu-ledger", "Accept-Encoding": "gzip"}
_TERM = re.compile(r"[\w.]{1,64}", re.ASCII)
_BATCH = re.compile(r"/v1/clusters/[^/]+/commands")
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
    # Whether it is one command, on its own route, with no query and nothing to escape in its path.
    coalesces: bool = False


class Invoke(Struct, frozen=True):
    """Call a function of the user's. The plan gets its result, or `Raised`."""

    function: Callable[[], Any]


class Raised(Struct, frozen=True):
    error: Exception


class _Copies(Struct):
    """The sendings of one call. A refusal is final only if no copy that went unanswered can still be written."""

    call: str
    sent: int = 0
    term: str | None = None
    unanswered: bool = False
    unpinned: bool = False
    """Whether one that went unanswered named no term, so that any later leader would take it."""

    def next(self, term: str | None) -> str:
        self.sent, self.term = self.sent + 1, term
        return f"{self.call} {self.sent} {term or ''}".rstrip()

    def went_unanswered(self) -> None:
        self.unanswered, self.unpinned = True, self.unpinned or self.term is None

    def may_follow(self, answer: HttpResponse | NoAnswer) -> bool:
        """Whether an earlier copy can be written after this answer. A leader that names its term has voided them."""
        voided = isinstance(answer, HttpResponse) and TERM_HEADER in answer.headers and not self.unpinned
        return self.unanswered and not voided


class Replicas:
    """The URLs of one ledger. The one that answered last is asked first."""

    def __init__(self, urls: str | Sequence[str], token: TokenSource, timeout: float, retry_seconds: float) -> None:
        self.urls = base_urls(urls)
        if not self.urls:
            raise Invalid("give the URL of at least one replica")
        self._token, self._timeout, self._retry_seconds = token, timeout, retry_seconds
        self._current, self._ids = 0, CallIds()
        self._terms: dict[str, str] = {}
        self.monotonic, self.uniform = time.monotonic, random.uniform

    def exchange(self, call: Call) -> Plan[HttpResponse]:
        """Try each replica at least once, and go round again until `retry_seconds` have passed."""
        deadline = self.monotonic() + self._retry_seconds
        pause, copies = FIRST_PAUSE, _Copies(self._ids.next())
        while True:
            failures: list[LedgerError] = []
            asked_to_wait, first = 0.0, self._current
            for turn in range(len(self.urls)):
                index = (first + turn) % len(self.urls)
                answer = yield from self._send_as_caller(self.urls[index], call, copies)
                if isinstance(answer, HttpResponse) and answer.ok:
                    self._current = index
                    if copies.may_follow(answer) and (refused := _refusal_in_batch(call, answer)):
                        raise _unknown(refused)
                    return answer
                failure = _failure(self.urls[index], call, answer)
                if not _may_pass(failure, answer):
                    doubt = copies.may_follow(answer) or (copies.unanswered and call.self_refusing)
                    raise _unknown(failure) if doubt else failure
                if call.method != "GET" and isinstance(failure, OutcomeUnknown):
                    copies.went_unanswered()
                self._current = (index + 1) % len(self.urls)
                if copies.unanswered and not call.resend:
                    raise _unknown(failure)
                failures.append(failure)
                asked_to_wait = max(asked_to_wait, _retry_after(answer))
            left = deadline - self.monotonic()
            if left <= 0:
                raise _unknown(failures[-1]) if copies.unanswered else _summary(failures)
            yield min(left, max(pause, asked_to_wait) * self.uniform(1, 1.5))
            pause = min(2 * pause, LONGEST_PAUSE)

    def _send_as_caller(self, url: str, call: Call, copies: _Copies) -> Plan[HttpResponse | NoAnswer]:
        """Once more if the token ran out on the way, as it can during a long poll, and there is a new one."""
        token = self._token_for(copies)
        answer = yield from self._send(url, call, copies, token)
        refused = isinstance(answer, HttpResponse) and answer.status == Unauthenticated.status
        if refused and (newer := self._token_for(copies)) != token:
            return (yield from self._send(url, call, copies, newer))
        return answer

    def _token_for(self, copies: _Copies) -> str:
        try:
            return self._token()
        except LedgerError as error:
            if copies.unanswered:
                raise _unknown(error) from error
            raise

    def _send(self, url: str, call: Call, copies: _Copies, token: str) -> Plan[HttpResponse | NoAnswer]:
        """One copy to a replica, and another at once if the lead has moved."""
        headers = _HEADERS | {"Authorization": f"Bearer {token}"} if token else _HEADERS
        if call.method == "GET":
            return cast(HttpResponse | NoAnswer, (yield self._request(url, call, headers)))
        cluster = "/".join(call.path.split("/", 4)[:4])
        shared = url + cluster if call.coalesces else None
        for first in (True, False, False):
            header = {"Content-Type": "application/json", COPY_HEADER: copies.next(self._terms.get(cluster))}
            answer: HttpResponse | NoAnswer = yield self._request(url, call, headers | header, shared)
            if isinstance(answer, HttpResponse) and answer.status == OutcomeUnknown.status and call.resend and first:
                # It lives, and may lead by now. The next in the list may be the frozen one that it had forwarded to.
                copies.went_unanswered()
                continue
            if isinstance(answer, NoAnswer) or not _TERM.fullmatch(term := answer.headers.get(TERM_HEADER, "")):
                break
            self._terms[cluster] = term
            if answer.status != StaleCopy.status:
                break
            if term == copies.term:  # A proxy sent this copy twice, and the other was decided.
                copies.went_unanswered()
                if not call.resend:
                    break
        return answer

    def _request(self, url: str, call: Call, headers: Mapping[str, str], shared: str | None = None) -> HttpRequest:
        try:
            url += call.path if call.coalesces else quote(call.path, _IN_A_PATH)
            if call.query:
                url = f"{url}?{urlencode(_parameters(call.query))}".removesuffix("?")
        except UnicodeError as error:
            raise Invalid(f"this request cannot be put in a URL: {error}") from None
        seconds = min(CONNECT_SECONDS, self._timeout), self._timeout + call.wait
        return HttpRequest(call.method, url, headers, call.body, *seconds, call.stream, shared)


def base_urls(urls: str | Sequence[str]) -> list[str]:
    """As requests spell them."""
    return [_base(url) for url in (urls.split(",") if isinstance(urls, str) else urls)]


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
            refusal = from_problem(_decoder(Problem).decode(answer.content))
            return NoLeader("The lead keeps moving. Send it again.") if isinstance(refusal, StaleCopy) else refusal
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


def _refusal_in_batch(call: Call, answer: HttpResponse) -> Refusal | None:
    results = decode(answer, BatchReceipt).results if _BATCH.fullmatch(call.path) and not call.stream else ()
    return next((from_problem(result.problem) for result in results if result.problem), None)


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
