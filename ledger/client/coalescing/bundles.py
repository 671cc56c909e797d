"""Which requests may travel together, and what the one answer means for each. No I/O and no waiting."""

import time
from http import HTTPStatus
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw

from ledger.client.wire import (
    COPY_HEADER,
    TERM_HEADER,
    CallAnswer,
    CallAnswers,
    CallRequest,
    HttpRequest,
    HttpResponse,
    NoAnswer,
    calls_body,
)
from ledger.core.model import limits
from ledger.core.model.refusals import NoLeader, Overloaded, Problem, Unauthenticated

W = TypeVar("W")

FULL_CALLS = 32
"""With many callers, several requests are then under way, and the client, the replica and Postgres work at once."""

GATHERING_TURNS = 4
"""A bundle leaves after a turn of the other threads or tasks that adds nothing to it, or after so many."""

LARGEST_CALL_BYTES = 4096
FIRST_REST_SECONDS = 2.0
LONGEST_REST_SECONDS = 60.0

Outcome = HttpResponse | NoAnswer | None
"""None for a request that was not delivered, and that its caller is to send alone."""

Lane = tuple[str | None, str | None]
"""A cluster's URL at one replica, and the caller's credentials."""

_encode = msgspec.json.Encoder().encode
_ANSWERS = msgspec.json.Decoder(CallAnswers)


def lane_of(request: HttpRequest) -> Lane:
    return request.cluster_url, request.headers.get("Authorization")


class Bundle(Generic[W]):
    """Requests of one lane, each with what its caller waits on."""

    def __init__(self, lane: Lane) -> None:
        self.lane, self.is_closed = lane, False
        self.members: list[tuple[HttpRequest, bytes, W]] = []
        self._size = len(calls_body([]))

    def add(self, request: HttpRequest, call: bytes, waiter: W) -> None:
        self.members.append((request, call, waiter))
        self._size += len(call) + 1

    def has_room_for(self, call: bytes) -> bool:
        return len(self.members) < FULL_CALLS and self._size + len(call) < limits.CALLS_BYTES

    @property
    def is_full(self) -> bool:
        return len(self.members) >= FULL_CALLS

    def close(self, gathering: dict[Lane, Any]) -> bool:
        """Take it out of those that calls may join. True only the first time."""
        if gathering.get(self.lane) is self:
            del gathering[self.lane]
        was_open, self.is_closed = not self.is_closed, True
        return was_open

    def request(self) -> HttpRequest:
        first = self.members[0][0]
        headers = {name: value for name, value in first.headers.items() if name != COPY_HEADER}
        body = calls_body([call for _, call, _ in self.members])
        url = f"{first.cluster_url}/calls"
        return HttpRequest("POST", url, headers, body, first.connect_seconds, first.read_seconds, False)


class Bundling:
    """Packs and unpacks, and leaves alone for a while an address that has not taken a bundle.

    That may be an older replica, or a proxy without the route. It is tried again, as it may have been upgraded.
    """

    def __init__(self) -> None:
        self._rests: dict[str | None, tuple[float, float]] = {}
        """By a cluster's URL, until when and for how long."""

    def pack(self, request: HttpRequest) -> bytes | None:
        """The request as a call in a bundle, unless it is to go alone."""
        url, body = request.cluster_url, request.body
        if url is None or not isinstance(body, bytes) or len(body) > LARGEST_CALL_BYTES:
            return None
        if (rest := self._rests.get(url)) and time.monotonic() < rest[0]:
            return None
        method: Any = request.method
        return _encode(CallRequest(method, request.url[len(url) :], Raw(body), request.headers[COPY_HEADER]))

    def unpack(self, bundle: Bundle[W], answer: HttpResponse | NoAnswer) -> list[Outcome]:
        url, requests = bundle.lane[0], [request for request, _, _ in bundle.members]
        if isinstance(answer, NoAnswer):
            if answer.sent:
                self._rest(url)
            return [answer] * len(requests)
        if answer.ok:
            try:
                pairs = zip(requests, _ANSWERS.decode(answer.content).answers, strict=True)
                outcomes: list[Outcome] = [_response(request, own) for request, own in pairs]
            except ValueError as error:
                return self.unpack(bundle, NoAnswer(ValueError(f"that is not a ledger's answer: {error}")))
            self._rests.pop(url, None)
            return outcomes
        if not _holds_for_each(answer):
            self._rest(url)
            if answer.status < 500 or answer.status == HTTPStatus.NOT_IMPLEMENTED:
                return [None] * len(requests)
        return [msgspec.structs.replace(answer, request=request) for request in requests]

    def _rest(self, url: str | None) -> None:
        now = time.monotonic()
        until, seconds = self._rests.get(url, (now, FIRST_REST_SECONDS / 2))
        if until <= now:  # Bundles that were under way together count once.
            seconds = min(2 * seconds, LONGEST_REST_SECONDS)
            self._rests[url] = now + seconds, seconds


def _response(request: HttpRequest, answer: CallAnswer) -> HttpResponse:
    headers = {} if answer.term is None else {TERM_HEADER: answer.term}
    if answer.retry_after is not None:
        headers["retry-after"] = str(answer.retry_after)
    return HttpResponse(request, answer.status, "", headers, bytes(answer.body))


def _holds_for_each(refusal: HttpResponse) -> bool:
    """Whether each call would have been told this alone."""
    try:
        code = msgspec.json.decode(refusal.content, type=Problem).code
    except ValueError:
        return refusal.status == Overloaded.status
    return code in (Unauthenticated.code, Overloaded.code, NoLeader.code)
