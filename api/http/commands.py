"""The routes that write. They are a scheduler's critical path, so they are plain ASGI in front of FastAPI."""

from typing import Any
from urllib.parse import parse_qsl

from msgspec import Struct
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http import parsing
from api.http.answers import JSON, as_refusal, encode, problem
from api.http.dispatch import Dispatcher
from ledger.core import commands as cmd
from ledger.core import limits
from ledger.core.decide import Decision
from ledger.core.refusals import Invalid, Refusal, TooLarge
from ledger.core.values import Actor, Id
from ledger.core.views import AllocationView, ApplicationView, DeviceView, GangView, NodeView, QueueView, Receipt
from ledger.replica.requests import Answer, Request

PREFIX = "/v1/clusters/"
ANONYMOUS = Actor("anonymous")


class Route(Struct, frozen=True):
    """`method` `/{collection}/{subject}/{verb}`"""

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
    Route("DELETE", "queues", "", cmd.RemoveQueue, None),
    Route("PUT", "applications", "", cmd.DeclareApplication, ApplicationView),
    Route("POST", "applications", "end", cmd.EndApplication, ApplicationView),
    Route("POST", "applications", "allocate", cmd.AllocateGang, GangView),
    Route("PUT", "allocations", "", cmd.RecordAsk, AllocationView),
    Route("POST", "allocations", "allocate", cmd.Allocate, AllocationView),
    Route("POST", "allocations", "prebind", cmd.Prebind, AllocationView),
    Route("POST", "allocations", "bind", cmd.Bind, AllocationView),
    Route("POST", "allocations", "rollback", cmd.Rollback, AllocationView),
    Route("POST", "allocations", "undo", cmd.Undo, AllocationView),
    Route("POST", "allocations", "evict", cmd.Evict, AllocationView),
    Route("POST", "allocations", "release", cmd.Release, AllocationView),
    Route("POST", "allocations", "adopt", cmd.Adopt, AllocationView),
)
_FORMS = {(route.method, route.collection, route.verb): parsing.FORMS[route.command] for route in ROUTES}
_CONTENT_TYPE = (b"content-type", JSON.encode())


class Disconnected(Exception):
    """The caller left before its body was complete."""


class CommandRoutes:
    """Answers commands, and hands every other request to `app`."""

    def __init__(self, app: ASGIApp, dispatcher: Dispatcher) -> None:
        self.app, self.dispatcher = app, dispatcher

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] == "GET" or not scope["path"].startswith(PREFIX):
            return await self.app(scope, receive, send)
        cluster, *rest = scope["path"][len(PREFIX) :].split("/")
        form = _FORMS.get((scope["method"], rest[0], "".join(rest[2:]))) if 2 <= len(rest) <= 3 else None
        if form is None and (rest != ["commands"] or scope["method"] != "POST"):
            return await self.app(scope, receive, send)
        try:
            response = await self._run(
                scope, await read_body(receive), cluster, form, rest[-1] if form is None else rest[1]
            )
        except Disconnected:
            return None
        except Exception as error:
            response = problem(as_refusal(error))
        if isinstance(response, Response):
            return await response(scope, receive, send)
        headers = [_CONTENT_TYPE, (b"content-length", b"%d" % len(response))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        return await send({"type": "http.response.body", "body": response})

    async def _run(
        self, scope: Scope, body: bytes, cluster: str, form: parsing.Form | None, subject: str
    ) -> bytes | Response:
        if cluster not in self.dispatcher.replica.seats:
            parsing.checked(cluster, Id, "cluster")
        overrides = _from_query(scope["query_string"], form) if scope["query_string"] else {}
        commands, atomic = (
            parsing.parse_batch(body) if form is None else ([form.parse(subject, body, overrides)], False)
        )
        request = Request(scope.get("actor", ANONYMOUS), commands, atomic, size=len(body))
        answer = await self.dispatcher.send(cluster, request, scope, body)
        if isinstance(answer, Response):
            return answer
        first = answer.results[0] if answer.results else None
        if isinstance(first, Refusal) and (atomic or form is not None):
            return problem(first)
        if form is not None and isinstance(first, Decision):
            return encode(Receipt(answer.position.seq, answer.position.hash.hex(), bool(first.events), first.result))
        return _batch_receipt(answer)


def _batch_receipt(answer: Answer) -> bytes:
    results = [
        {"problem": one.problem()} if isinstance(one, Refusal) else {"changed": bool(one.events), "result": one.result}
        for one in answer.results
    ]
    return encode({"seq": answer.position.seq, "hash": answer.position.hash.hex(), "results": results})


def _from_query(query: bytes, form: parsing.Form | None) -> dict[str, Any]:
    overrides = {}
    for name, value in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
        if name != "force" or form is None or form.command is not cmd.RemoveNode:
            raise Invalid(f"This route has no query parameter {name[:100]!r}. A command's fields go in its body.")
        if value.lower() not in ("true", "false", "1", "0"):
            raise Invalid("`force` must be true or false.")
        overrides[name] = value.lower() in ("true", "1")
    return overrides


async def read_body(receive: Receive) -> bytes:
    chunks, size = [], 0
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Disconnected
        chunks.append(message.get("body", b""))
        size += len(chunks[-1])
        if size > limits.BODY_BYTES:
            raise TooLarge(f"A body has at most {limits.BODY_BYTES // 2**20} MiB. Send several smaller batches.")
        if not message.get("more_body"):
            return b"".join(chunks)
