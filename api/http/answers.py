"""Writing answers: views as JSON, rows as CSV, and every error as a problem document."""

import csv
import io
import logging
from collections.abc import Iterable
from typing import Any

import msgspec
from starlette.responses import Response
from starlette.types import Scope

from ledger.core.explanation.cells import csv_cell
from ledger.core.model.refusals import Internal, NoLeader, Refusal, TooLarge
from ledger.core.state.records import ImpossibleEvent
from ledger.log.errors import (
    BrokenLog,
    DatabaseUnreachable,
    MissingTable,
    NewerLog,
    NotPermitted,
    OutOfSpace,
    QueryTimeout,
    ReadOnly,
    StoreError,
)

log = logging.getLogger(__name__)

JSON = "application/json"
CSV = "text/csv"
PROBLEM = "application/problem+json"
CHALLENGE = {"WWW-Authenticate": 'Bearer realm="gpu-ledger"'}

encode = msgspec.json.Encoder(decimal_format="number").encode


def is_page(path: str) -> bool:
    return path == "/" or path.startswith("/console")


def wants_page(scope: Scope) -> bool:
    """Whether a browser asks for a page of the console, and so has no use for a problem document."""
    if scope["method"] != "GET" or not is_page(scope["path"]):
        return False
    return b"text/html" in dict(scope["headers"]).get(b"accept", b"")


def answer(view: Any) -> Response:
    return Response(encode(view), media_type=JSON)


def csv_answer(name: str, headers: Iterable[str], rows: Iterable[Iterable[object]], excel: bool = False) -> Response:
    """A file to download. `name` goes into a header as it is, so it is never a caller's text."""
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}" * excel)  # Without it, Excel reads UTF-8 as the system's code page.
    writer = csv.writer(text)
    writer.writerow(map(csv_cell, headers))
    writer.writerows(map(csv_cell, row) for row in rows)
    disposition = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(text.getvalue(), media_type=CSV, headers=disposition)


def problem(refusal: Refusal, headers: dict[str, str] | None = None) -> Response:
    if refusal.status in (429, 503):
        headers = {"Retry-After": "1"}
    elif refusal.status == 401:
        headers = CHALLENGE
    return Response(encode(refusal.problem()), refusal.status, headers, PROBLEM)


def as_refusal(error: Exception) -> Refusal:
    """What to tell the caller of an error that wrote nothing. The database's own words stay in the replica's log."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, QueryTimeout):
        return TooLarge("That query takes too long. Narrow it with filters or a shorter window.")
    if isinstance(error, DatabaseUnreachable | MissingTable | NotPermitted | OutOfSpace | ReadOnly):
        return NoLeader(error.cause)
    if isinstance(error, StoreError):
        log.warning("%s", error)
        return NoLeader(error.cause)
    if isinstance(error, BrokenLog | ImpossibleEvent | NewerLog):
        return Internal(f"{error} Run `gpuledger verify`.")
    log.error("A request failed.", exc_info=error)
    return Internal("The ledger failed on this request. The replica's log has the details.")
