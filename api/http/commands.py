"""The routes that write. They are a scheduler's critical path, so they are plain ASGI in front of FastAPI."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import chain
from typing import Any, get_args
from urllib.parse import parse_qsl

from msgspec import Struct
from starlette.responses import Response, StreamingResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http import parsing
from api.http.answers import JSON, as_refusal, encode, problem
from api.http.bodies import Bodies, Disconnected, discard
from api.http.dispatch import Dispatcher
from api.http.open_commands import OpenCommands
from api.http.pacing import Pacing
from ledger.client.wire import COPY_HEADER, TERM_HEADER
from ledger.core.model import commands as cmd
from ledger.core.model.rates import RatesView
from ledger.core.model.refusals import Invalid, Overloaded, Refusal
from ledger.core.model.values import Id
from ledger.core.model.views import (
    AllocationView,
    ApplicationView,
    DeviceView,
    GangView,
    LeadView,
    LineOrderView,
    NodeView,
    QueueView,
    Receipt,
)
from ledger.core.rules.decide import Decision
from ledger.replica.calls import Copy
from ledger.replica.submissions import GIVING_BACK, Answer, Submission

PREFIX = "/v1/clusters/"
DECIDED = "gpuledger.decided"
"""Where in the scope a command route leaves its cluster, its commands and the writer's answer."""

Header = tuple[bytes, bytes]

_TARGET = "gpuledger.target"

CHUNK_BYTES = 1024 * 1024


class Route(Struct, frozen=True):
    """`method` `/{collection}/{subject}/{verb}`, as far as its command has them."""

    method: str
    collection: str
    verb: str
    command: type[cmd.Command]
    result: Any


ROUTES = (
    Route("PUT", "nodes", "", cmd.DeclareNode, NodeView),
    Route("POST", "nodes", "status", cmd.SetNodeStatus, NodeView),
    Route("DELETE", "nodes", "", cmd.RemoveNode, None),
    Route("POST", "devices", "health", cmd.SetDeviceHealth, DeviceView),
    Route("PUT", "queues", "", cmd.DeclareQueue, QueueView),
    Route("POST", "queues", "status", cmd.SetQueueStatus, QueueView),
    Route("DELETE", "queues", "", cmd.RemoveQueue, None),
    Route("PUT", "applications", "", cmd.DeclareApplication, ApplicationView),
    Route("POST", "applications", "end", cmd.EndApplication, ApplicationView),
    Route("POST", "applications", "allocate", cmd.AllocateGang, GangView),
    Route("POST", "applications", "preempt", cmd.PreemptGang, GangView),
    Route("PUT", "allocations", "", cmd.RecordAsk, AllocationView),
    Route("POST", "allocations", "allocate", cmd.Allocate, AllocationView),
    Route("POST", "allocations", "prebind", cmd.Prebind, AllocationView),
    Route("POST", "allocations", "bind", cmd.Bind, AllocationView),
    Route("POST", "allocations", "rollback", cmd.Rollback, AllocationView),
    Route("POST", "allocations", "undo", cmd.Undo, AllocationView),
    Route("POST", "allocations", "evict", cmd.Evict, AllocationView),
    Route("POST", "allocations", "preempt", cmd.Preempt, AllocationView),
    Route("POST", "allocations", "release", cmd.Release, AllocationView),
    Route("POST", "allocations", "adopt", cmd.Adopt, AllocationView),
    Route("PUT", "rates", "", cmd.SetRates, RatesView),
    Route("POST", "schedulers", "lead", cmd.Lead, LeadView),
    Route("PUT", "line", "", cmd.SetLine, LineOrderView),
)
_FORMS = {(route.method, route.collection, route.verb): parsing.FORMS[route.command] for route in ROUTES}
_CONTENT_TYPE = (b"content-type", JSON.encode())
_COPY_HEADER, _TERM_HEADER = COPY_HEADER.encode(), TERM_HEADER.encode()
_COPY = re.compile(rb"([\w-]{16,64}) ([1-9]\d{0,8})(?: ([\w.]{1,64}))?")
_TAKING = "|".join(str(one.__struct_config__.tag) for one in get_args(cmd.AnyCommand) if one not in GIVING_BACK)
_GIVES_BACK, _TAKES = re.compile(rb'"(?:release|rollback|undo)"'), re.compile(rf'"type"\s*:\s*"(?:{_TAKING})"'.encode())
ESCAPED_SLASH = "An id in the path has an escaped slash, and no id has one."
SHED = problem(Overloaded("More of your commands are waiting than can be committed soon. Send it again shortly."))


class Target(Struct, frozen=True):
    """What a request under `PREFIX` addresses."""

    cluster: str
    segments: list[str]
    """Of the path, after the cluster."""

    form: parsing.Form | None
    """The command whose route this is, if any."""

    is_batch: bool

    @property
    def takes_commands(self) -> bool:
        return self.form is not None or self.is_batch


def target_of(scope: Scope) -> Target | None:
    """None outside `PREFIX`. The path is parsed once, so that access, commands and metrics all see the same route."""
    if _TARGET not in scope:
        scope[_TARGET] = parse_target(scope["method"], scope["path"])
    target: Target | None = scope[_TARGET]
    return target


def parse_target(method: str, path: str) -> Target | None:
    if not path.startswith(PREFIX):
        return None
    cluster, *segments = path[len(PREFIX) :].split("/")
    form = _FORMS.get((method, segments[0], "".join(segments[2:]))) if 1 <= len(segments) <= 3 else None
    if form is not None and (form.subject is None) != (len(segments) == 1):
        form = None
    return Target(cluster, segments, form, method == "POST" and segments == ["commands"])


class CommandRoutes:
    """Answers commands, and hands every other request to `app`."""

    def __init__(
        self, app: ASGIApp, dispatcher: Dispatcher, pacing: Pacing, opened: OpenCommands | None = None
    ) -> None:
        self.app, self.dispatcher, self._pacing = app, dispatcher, pacing
        self._open = opened or OpenCommands(dispatcher.replica)
        self._bodies = Bodies()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if b"%2f" in scope["raw_path"].lower() and scope["path"].startswith("/v1/"):
            # Routes see the path decoded, where the id `b/release` would address the release of `b`.
            return await problem(Invalid(ESCAPED_SLASH))(scope, receive, send)
        target = target_of(scope)
        if target is None or not target.takes_commands:
            return await self.app(scope, receive, send)
        caller, cluster, form = scope["actor"].name, target.cluster, target.form
        # Shedding must cost less than serving, so it comes before parsing, and where it can before reading.
        if not self._open.admits(caller, cluster, form is None or form.command in GIVING_BACK):
            if delay := self._pacing.delay(caller, asyncio.get_running_loop().time()):
                await discard(receive)
                await asyncio.sleep(delay)
            return await _shed(send)
        body, response = b"", None
        term: list[Header] = []
        self._open.take(caller)
        try:
            body = await self._bodies.read(scope, receive)
            if form is not None or self._open.admits(caller, cluster, False) or _seems_to_give_back(body):
                response, term = await self._run(scope, body, target)
        except Disconnected:
            return None
        except Exception as error:
            # One that has been read whole is refused at its caller's pace, below.
            response = None if body and isinstance(error, Overloaded) else problem(as_refusal(error))
        finally:
            self._open.give_back(caller)
            self._bodies.give_back(caller, body)
        if isinstance(response, bytes):
            await send({"type": "http.response.start", "status": 200, "headers": json_headers(response) + term})
            return await send({"type": "http.response.body", "body": response})
        if response is None:
            del body
            await self._pacing.wait(caller)
            return await _shed(send)
        response.raw_headers += term
        return await response(scope, receive, send)

    async def _run(self, scope: Scope, body: bytes, target: Target) -> tuple[bytes | Response, list[Header]]:
        """The answer, and the header with the leader's term."""
        cluster, form = target.cluster, target.form
        if cluster not in self.dispatcher.replica.clusters:
            parsing.checked(cluster, Id, "cluster")
        overrides = _from_query(scope["query_string"], form) if scope["query_string"] else {}
        commands, atomic = (
            parsing.parse_batch(body)
            if form is None
            else ([form.parse("".join(target.segments[1:2]), body, overrides)], False)
        )
        request = Submission(scope["actor"], commands, atomic, size=len(body), copy=copy_of(scope))
        answer = await self.dispatcher.send(cluster, request, scope, body)
        if isinstance(answer, Response):
            return answer, []
        scope[DECIDED] = cluster, commands, answer
        return written(answer, single=form is not None, atomic=atomic), term_header(request, answer)


def _seems_to_give_back(batch: bytes) -> bool:
    """Without parsing it. The backlog has the last word."""
    return bool(_GIVES_BACK.search(batch)) and not _TAKES.search(batch)


async def _shed(send: Send) -> None:
    await send({"type": "http.response.start", "status": Overloaded.status, "headers": [*SHED.raw_headers]})
    await send({"type": "http.response.body", "body": SHED.body})


def json_headers(body: bytes) -> list[Header]:
    return [_CONTENT_TYPE, (b"content-length", b"%d" % len(body))]


def term_header(request: Submission, answer: Answer) -> list[Header]:
    """For a caller that numbers its copies."""
    return [(_TERM_HEADER, answer.term.encode())] if request.copy else []


def copy_of(scope: Scope) -> Copy | None:
    for name, value in scope["headers"]:
        if name == _COPY_HEADER:
            return parse_copy(value)
    return None


def parse_copy(value: bytes) -> Copy:
    if not (found := _COPY.fullmatch(value)):
        raise Invalid("`Ledger-Copy` is a call's id of 16 to 64 characters, a number from 1, and maybe a term.")
    return Copy(found[1].decode(), int(found[2]), found[3].decode() if found[3] else None)


def receipt(answer: Answer, decision: Decision) -> Receipt[Any]:
    position = answer.position
    return Receipt(position.seq, position.hash.hex(), bool(decision.events), decision.result, decision.warnings)


def written(answer: Answer, single: bool, atomic: bool) -> bytes | Response:
    if answer.stale is not None:
        return problem(answer.stale)
    first = answer.results[0] if answer.results else None
    if isinstance(first, Refusal) and (atomic or single):
        return problem(first)
    if single and isinstance(first, Decision):
        return encode(receipt(answer, first))
    start = b'{"seq":%d,"hash":"%s","results":[' % (answer.position.seq, answer.position.hash.hex().encode())
    return listing(start, map(_batch_result, answer.results))


def listing(start: bytes, items: Iterable[object]) -> bytes | Response:
    """A JSON object that ends with a list of `items`.

    A small request can address a large node thousands of times, so a long answer is never in memory whole.
    """
    chunks = _chunks(start, items)
    first, second = next(chunks), next(chunks, None)
    if second is None:
        return first

    async def paced() -> AsyncIterator[bytes]:
        for chunk in chain([first, second], chunks):
            yield chunk
            await asyncio.sleep(0)

    return StreamingResponse(paced(), media_type=JSON)


def _chunks(start: bytes, items: Iterable[object]) -> Iterator[bytes]:
    chunk = bytearray(start)
    for index, one in enumerate(items):
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
        if index:
            chunk += b","
        chunk += encode(one)
    yield bytes(chunk + b"]}")


def _batch_result(one: Decision | Refusal) -> dict[str, Any]:
    if isinstance(one, Refusal):
        return {"problem": one.problem()}
    result = {"changed": bool(one.events), "result": one.result}
    return result | {"warnings": one.warnings} if one.warnings else result


def _from_query(query: bytes, form: parsing.Form | None) -> dict[str, Any]:
    overrides = {}
    for name, value in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
        if name != "force" or form is None or form.command is not cmd.RemoveNode:
            raise Invalid(f"This route has no query parameter {name[:100]!r}. A command's fields go in its body.")
        if name in overrides:
            raise Invalid("`force` may be given only once.")
        if value.lower() not in ("true", "false", "1", "0"):
            raise Invalid("`force` must be true or false.")
        overrides[name] = value.lower() in ("true", "1")
    return overrides
