"""Work on a whole log: export, verify, rebuild and restore. All but the export run in a process of their own."""

import asyncio
import logging
import tempfile
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from starlette.requests import ClientDisconnect

from api.http import export_lines
from api.http.answers import answer, as_refusal, encode
from api.http.context import Context, Ledger
from api.http.openapi import AnyEvent, returns
from api.http.parameters import AsOf, Heads, Id, Parameters, PathId, Seq, positions
from ledger.core.model.refusals import Archived, Invalid, LedgerError, NotFound, Overloaded
from ledger.fairness.shares import Shares, current_caller
from ledger.log import read
from ledger.log.archive import reading as archive
from ledger.log.chain import Position
from ledger.log.errors import BrokenArchive, BrokenLog, NewerLog, StoreError
from projections.audit.database import verify
from projections.audit.report import Report
from projections.read_models import catalogue
from projections.read_models.reading import reading
from projections.upkeep.outcomes import Rebuilt, Restored
from projections.upkeep.rebuild import rebuild
from projections.upkeep.restore import restore
from projections.worker import Step, Work, Worker

log = logging.getLogger(__name__)

router = APIRouter(prefix="/v1/clusters/{cluster}", tags=["audit"])

LINES = "application/x-ndjson"
JOBS_OF_A_KIND = 2
_running: dict[Work, Shares] = defaultdict(lambda: Shares(JOBS_OF_A_KIND, JOBS_OF_A_KIND + 1))


class Exporting(AsOf):
    after: Seq = Field(0, description="Only later events, to append to an earlier export.")


class Job(Parameters):
    progress: bool = Field(
        False, description="Answer in JSON Lines: `{done, total}` as it goes, then `{result}` or `{problem}`."
    )


class AgainstHeads(Job):
    head: Heads = []


class Verifying(AgainstHeads):
    projections: bool = Field(True, description="Whether to compare projections and snapshots with the log.")
    partial: bool = Field(
        False,
        description="Whether to check only from `from_seq` on, if this server lacks the archive of earlier events.",
    )


class Rebuilding(Job):
    projection: list[Id] = Field([], max_length=100, description="Only these. All, if none is named.")


@router.get("/export", **returns(AnyEvent, LINES))
async def export(request: Request, ledger: Ledger, cluster: PathId, query: Annotated[Exporting, Query()]) -> Response:
    """The log as JSON Lines, byte for byte as it was hashed. The header `Ledger-Head` has its end, as `SEQ:HASH`."""
    async with reading(ledger.database, cluster) as look:
        seq, end = await look.position(query.at, query.seq), look.head.position
        if seq is not None:
            end = Position(seq, await read.hash_at(look.connection, look.head.id, seq) or b"")
        # Once the answer has begun, it can no longer say that the archive is out of reach.
        await archive.between(look.connection, look.head.id, query.after, min(end.seq, query.after + 1))
    if query.after > end.seq:
        raise Invalid(f"`after` is beyond the export's end, which is {end.seq}.")
    headers = {
        "Ledger-Head": f"{end.seq}:{end.hash.hex()}",
        "Content-Disposition": f'attachment; filename="{cluster}-{end.seq}.jsonl"',
    }
    lines = export_lines.lines(ledger.database, ledger.replica, look.head, query.after, end.seq)
    return StreamingResponse(_cut_on_failure(request, lines), 200, headers, LINES)


async def _cut_on_failure(request: Request, lines: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """An export that ended tidily would pass for the whole log."""
    try:
        async for some in lines:
            yield some
    except (Archived, BrokenArchive, NotFound, StoreError) as error:
        log.warning("Cut off an export. %s", error)
        await request.state.hang_up()


@router.get("/verify", **returns(Report))
async def verify_log(ledger: Ledger, cluster: PathId, query: Annotated[Verifying, Query()]) -> Response:
    """Audit the log and its projections. The answer is 200 either way: `ok`, or the first `finding`."""
    return await _respond(
        query, _job(ledger, verify, cluster, positions(query.head), query.projections, partial=query.partial)
    )


@router.post("/rebuild", **returns(Rebuilt))
async def rebuild_projections(ledger: Ledger, cluster: PathId, query: Annotated[Rebuilding, Query()]) -> Response:
    """Make projections anew from the log while commands go on, and swap them in."""
    return await _respond(query, _job(ledger, rebuild, cluster, catalogue.named(query.projection)))


_RESTORES = returns(Restored)
_RESTORES["openapi_extra"]["requestBody"] = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


@router.post("/restore", **_RESTORES)
async def restore_log(
    ledger: Ledger, cluster: PathId, query: Annotated[AgainstHeads, Query()], request: Request
) -> Response:
    """Load the body, an export (plain or gzipped), into an empty or absent cluster, which is left paused."""

    async def messages() -> AsyncGenerator[Any, None]:
        with tempfile.NamedTemporaryFile(prefix="gpuledger-restore-") as file:
            try:
                async for chunk in request.stream():
                    await asyncio.to_thread(file.write, chunk)
                file.flush()
                async with aclosing(_job(ledger, restore, cluster, Path(file.name), positions(query.head))) as job:
                    async for message in job:
                        yield message
            except (BrokenLog, NewerLog, Invalid) as error:
                raise Invalid(str(error).replace(file.name, "The body")) from None
            except ClientDisconnect:
                raise Invalid("The body is not complete.") from None

    return await _respond(query, messages())


async def _job(ledger: Context, work: Work, *args: Any, **options: Any) -> AsyncGenerator[Any, None]:
    if not _running[work].admits(caller := current_caller.get()):
        raise Overloaded(f"This replica runs {_running[work].total} of these already. Wait, or ask another.")
    _running[work].take(caller)
    try:
        async with (
            aclosing(Worker(ledger.database, niceness=5 if work is verify else 0)) as worker,
            aclosing(worker.steps(partial(work, **options), *args)) as messages,
        ):
            async for message in messages:
                yield message
    finally:
        _running[work].give_back(caller)


async def _respond(query: Job, messages: AsyncGenerator[Any, None]) -> Response:
    if not query.progress:
        return answer([message async for message in messages if not isinstance(message, Step)].pop())
    # What is refused before any work is done still gets its status.
    return StreamingResponse(_reported(await anext(messages), messages), media_type=LINES)


async def _reported(first: Any, rest: AsyncGenerator[Any, None]) -> AsyncIterator[bytes]:
    def line(message: Any) -> bytes:
        return encode(message if isinstance(message, Step) else {"result": message}) + b"\n"

    async with aclosing(rest):
        yield line(first)
        try:
            async for message in rest:
                yield line(message)
        except LedgerError as error:
            yield encode({"problem": as_refusal(error).problem()}) + b"\n"
