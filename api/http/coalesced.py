"""`POST /calls`: independent calls in one request. Each is judged, shed, decided and counted as it would be alone."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Raw, Struct
from starlette.responses import Response, StreamingResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http import parsing
from api.http.answers import JSON, as_refusal, encode, problem
from api.http.bodies import discard, read_small
from api.http.commands import ESCAPED_SLASH, PREFIX, SHED, listing, parse_copy, parse_target, receipt, target_of
from api.http.dispatch import Dispatcher
from api.http.open_commands import OpenCommands
from api.http.pacing import Pacing
from api.http.relay import UNANSWERED
from ledger.client.wire import CallAnswer, CallAnswers, CallRequest, calls_body
from ledger.core.model import limits
from ledger.core.model.commands import Command
from ledger.core.model.refusals import (
    Forbidden,
    Internal,
    Invalid,
    NoLeader,
    OutcomeUnknown,
    Overloaded,
    Refusal,
)
from ledger.core.model.values import Actor, Id
from ledger.replica.cluster_replica import ClusterReplica
from ledger.replica.submissions import GIVING_BACK, Answer, NotLeading, Submission

CARRIED = "gpuledger.carried"
"""Where in the scope this route leaves its cluster and its calls, once they are answered."""

Choose = Callable[[Sequence[Actor], Scope], Actor]
"""Gives a caller under those of its rules that may use a route, or raises `Forbidden`."""


class _Calls(Struct, forbid_unknown_fields=True):
    calls: Annotated[list[Raw], Meta(max_length=limits.CALLS)]


class Call(Struct):
    """One of a request's calls, and how far it has come."""

    raw: Raw
    method: str
    path: str
    commands: Sequence[Command] = ()
    decided: Answer | None = None
    """By this replica's own writer."""

    answer: CallAnswer = CallAnswer(0, Raw())
    reason: str | None = None
    """Why its caller may not use its route, for the log."""


_Waiting = list[tuple[Call, Submission]]

_CALLS, _CALL = msgspec.json.Decoder(_Calls), msgspec.json.Decoder(CallRequest)
_ANSWERS = msgspec.json.Decoder(CallAnswers)
_REFUSED = range(300, 500)
_SHED = CallAnswer(Overloaded.status, Raw(SHED.body), retry_after=1)


def is_calls(scope: Scope) -> bool:
    return scope["method"] == "POST" and (target := target_of(scope)) is not None and target.segments == ["calls"]


class CallsRoute:
    """Hands every other request to `app`."""

    def __init__(
        self, app: ASGIApp, dispatcher: Dispatcher, pacing: Pacing, opened: OpenCommands, choose: Choose
    ) -> None:
        self.app, self._dispatcher, self._pacing, self._open, self._choose = app, dispatcher, pacing, opened, choose

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not is_calls(scope):
            return await self.app(scope, receive, send)
        try:
            response = await self._serve(scope, receive)
        except Exception as error:
            response = problem(as_refusal(error))
        return await response(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive) -> Response:
        caller, cluster = scope["actor"].name, scope["path"].split("/")[3]
        # It may hold a release, so it is shed unread only when that would be.
        if not self._open.admits(caller, cluster, gives_back=True):
            await discard(receive)
            await self._pacing.wait(caller)
            return Response(SHED.body, SHED.status_code, SHED.headers)
        calls = await self._read(scope, receive, cluster)
        waiting = self._admit(scope, cluster, calls)
        try:
            if whole := await self._decide(scope, cluster, waiting, len(calls)):
                return whole
        except NoLeader:
            scope[CARRIED] = cluster, calls
            raise
        finally:
            self._open.give_back(caller, len(waiting))
        scope[CARRIED], answers = (cluster, calls), [call.answer for call in calls]
        if shed := sum(answer is _SHED for answer in answers):
            # All refusals count, but no other answer is held back with them.
            delay = self._pacing.delay(caller, asyncio.get_running_loop().time(), shed)
            if shed == len(calls):
                await asyncio.sleep(delay)
        listed = listing(b'{"answers":[', answers)
        return Response(listed, media_type=JSON) if isinstance(listed, bytes) else listed

    async def _read(self, scope: Scope, receive: Receive, cluster: str) -> list[Call]:
        actor = scope["actor"]
        self._open.take(actor.name)
        try:
            body = await read_small(receive, limits.CALLS_BYTES)
        finally:
            self._open.give_back(actor.name)
        if scope["query_string"]:
            raise Invalid("This route has no query parameters.")
        if cluster not in self._dispatcher.replica.clusters:
            parsing.checked(cluster, Id, "cluster")
        raws = parsing.decode(_CALLS, parsing.without_lone_surrogates(body)).calls
        return [Call(raw, "POST", scope["path"]) for raw in raws]

    def _admit(self, scope: Scope, cluster: str, calls: list[Call]) -> _Waiting:
        """Those that get as far as a leader. Each takes a place among the open commands, and the rest are answered."""
        caller, base = scope["actor"].name, f"{PREFIX}{cluster}/"
        waiting: _Waiting = []
        actors: dict[parsing.Form, Actor] = {}
        for call in calls:
            try:
                request = parsing.decode(_CALL, call.raw)
                call.method, call.path = request.method, base + _decoded(request.path).removeprefix("/")
                if (target := parse_target(call.method, call.path)) is None or (form := target.form) is None:
                    raise Invalid(
                        f"A call takes the method and path of a single command, not {call.method} {call.path[:300]}."
                    )
                if form not in actors:
                    alone = {"method": call.method, "path": call.path, "query_string": b""}
                    actors[form] = self._choose(scope["actors"], alone)
                if not self._open.admits(caller, cluster, form.command in GIVING_BACK):
                    call.answer = _SHED
                    continue
                call.commands = [form.parse("".join(target.segments[1:2]), bytes(request.body), {})]
                copy = None if request.copy is None else parse_copy(request.copy.encode())
            except Exception as error:
                call.answer = _refused(as_refusal(error))
                call.reason = error.detail if isinstance(error, Forbidden) else None
            else:
                self._open.take(caller)
                submission = Submission(actors[form], call.commands, size=len(call.raw), copy=copy, joins=bool(waiting))
                waiting.append((call, submission))
        return waiting

    async def _decide(self, scope: Scope, cluster: str, waiting: _Waiting, of: int) -> Response | None:
        """Answer each call, of which the request has `of`. Or return the refusal of a leader that lacks this route."""
        admitted, is_first_try = len(waiting), True
        clusters, addressed = self._dispatcher.replica.clusters, None
        while waiting := await _submit(addressed := addressed or clusters.get(cluster), waiting):
            # Should this replica come to lead meanwhile, the dispatcher submits the first call alone.
            (first, submission), calls = waiting[0], [call for call, _ in waiting]
            try:
                if addressed is not None and addressed.deleted:
                    # Another may have its name by now, and the token may have been revoked with it.
                    raise NoLeader(f"Cluster {cluster} has just been deleted. Send it again.")
                outcome = await self._dispatcher.send(cluster, submission, scope, calls_body(one.raw for one in calls))
                if isinstance(outcome, Answer):
                    first.decided, first.answer = outcome, _written(submission, outcome)
                elif outcome.status_code in _REFUSED and len(calls) == admitted:
                    return outcome
                else:
                    for call, answer in zip(calls, await _answers_in(outcome, len(calls)), strict=True):
                        if not (is_first_try and answer.status == NoLeader.status):
                            call.answer = answer
                    is_first_try = False
            except Overloaded:
                first.answer = _SHED
            except Internal as refusal:
                first.answer = _refused(refusal)
            except Exception as error:
                refused = _refused(as_refusal(error))
                for call in calls:
                    call.answer = refused
                if isinstance(error, NoLeader) and len(calls) == of:
                    raise  # As one request, so that the standby which forwarded it looks for the next leader.
            waiting = _unanswered(waiting)
        return None


def _decoded(path: str) -> str:
    """As a route would see it."""
    if "?" in path:
        raise Invalid("A call's `path` takes no query. `force` goes in its `body`.")
    if "%2f" in path.lower():
        raise Invalid(ESCAPED_SLASH)
    return unquote(path)


async def _submit(cluster_replica: ClusterReplica | None, waiting: _Waiting) -> _Waiting:
    """Hand them to this replica's writer, if it has one. Returns those that are left for another leader."""
    if cluster_replica is None or (writer := cluster_replica.writer) is None:
        return waiting
    submitted = []
    with suppress(NotLeading):
        for call, submission in waiting:
            try:
                submitted.append((call, submission, writer.submit(submission)))
            except Overloaded:
                call.answer = _SHED
    for call, submission, future in submitted:
        try:
            call.decided = await future
            call.answer = _written(submission, call.decided)
        except NotLeading:
            continue
        except Exception as error:
            call.answer = _refused(as_refusal(error))
    return _unanswered(waiting)


def _unanswered(waiting: _Waiting) -> _Waiting:
    return [one for one in waiting if not one[0].answer.status]


def _written(submission: Submission, answer: Answer) -> CallAnswer:
    term, result = answer.term if submission.copy else None, answer.stale or answer.results[0]
    if isinstance(result, Refusal):
        return _refused(result, term)
    body: Any = receipt(answer, result)  # It is encoded only as it is sent.
    return CallAnswer(200, body, term)


def _refused(refusal: Refusal, term: str | None = None) -> CallAnswer:
    retry_after = 1 if isinstance(refusal, Overloaded | NoLeader) else None
    return CallAnswer(refusal.status, Raw(encode(refusal.problem())), term, retry_after)


async def _answers_in(forwarded: Response, count: int) -> list[CallAnswer]:
    if forwarded.status_code in _REFUSED:
        raise NoLeader("The leader did not take these calls together. Nothing was written. Send it again.")
    try:
        if isinstance(forwarded, StreamingResponse):
            body = b"".join([chunk async for chunk in forwarded.body_iterator])  # type: ignore[misc]
        else:
            body = bytes(forwarded.body)
        answers = _ANSWERS.decode(body).answers
    except Exception as error:  # However it broke off, the leader had the calls.
        raise OutcomeUnknown(UNANSWERED) from error
    if len(answers) != count:
        raise OutcomeUnknown(UNANSWERED)
    return answers
