"""Requests that last as long as a log is: an export, and the jobs that report their progress line by line."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from ledger.client.clients import Client
from ledger.client.errors import Unreachable
from ledger.client.exchange import Call
from ledger.client.wire import HttpResponse, NoAnswer
from ledger.core.model.refusals import Problem, from_problem

T = TypeVar("T")

SILENT_SECONDS = 3600
"""A job says nothing while Postgres compares or sweeps a large table."""


class _Line(Struct):
    done: int = 0
    total: int = 0
    result: Raw = Raw()
    problem: Problem | None = None


@contextmanager
def stream(
    client: Client, method: str, path: str, query: Mapping[str, Any], body: Iterable[bytes] | None = None
) -> Iterator[HttpResponse]:
    """`body` is iterated once for each replica that is tried."""
    wait = 0 if path == "/export" else SILENT_SECONDS
    call = Call(method, client._path(path), query, body, wait, stream=True, resend=body is None)
    response = client._run(client._replicas.exchange(call))
    try:
        yield response
    except NoAnswer as error:
        raise Unreachable(f"the answer broke off before its end: {error}") from error
    finally:
        response.stream.close()


def job_result(response: HttpResponse, kind: type[T], progress: Callable[[int, int], None]) -> T:
    for text in _lines(response.stream):
        try:
            line = msgspec.json.decode(text, type=_Line)
            if line.result:
                return msgspec.json.decode(line.result, type=kind)
        except msgspec.DecodeError:
            break
        if line.problem is not None:
            raise from_problem(line.problem)
        progress(line.done, line.total)
    raise Unreachable("the answer ended without a result")


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines
