"""Where the audit commands get a log from: a server, a database or an exported file."""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from typer import Option

from gpuledger.cli.connection import Connection
from gpuledger.errors import BadInput
from gpuledger.output import progress
from ledger.client.errors import Unreachable
from ledger.client.streaming import job_result, stream
from ledger.core.model.values import Id
from ledger.log.chain import GENESIS
from ledger.log.errors import BrokenLog, DatabaseUnreachable, MissingTable
from ledger.log.places import Place
from projections.progress import Progress, quietly

T = TypeVar("T")

File = Annotated[
    Path | None, Option("--file", metavar="FILE", help="An export, plain or gzipped, or - for stdin. Needs no server.")
]
DatabaseUrl = Annotated[
    str | None, Option("--database-url", metavar="URL", help="Work on this database itself, with or without a server.")
]
Archive = Annotated[
    str | None, Option("--archive", metavar="PLACE", help="Where `gpuledger archive` put the log's first events.")
]


@contextmanager
def watching(description: str) -> Iterator[Progress]:
    """A bar in per cent, which appears with the first step."""
    with ExitStack() as stack:
        bars: list[Callable[[int], None]] = []
        shown = 0

        def step(done: int, total: int) -> None:
            nonlocal shown
            if not bars:
                bars.append(stack.enter_context(progress(description, 100)))
            now = max(shown, 100 * done // total if total else 100)
            bars[0](now - shown)
            shown = now

        yield step


def cluster_name(connection: Connection) -> str:
    return checked_name("--cluster", connection.cluster)


def checked_name(argument: str, given: str) -> str:
    try:
        name: str = msgspec.convert(given, Id)
    except msgspec.ValidationError:
        raise BadInput(f"{argument} {given!r} is no id: use letters, digits and ._:-") from None
    return name


def on_database(
    url: str,
    description: str,
    work: Callable[..., Awaitable[T]],
    *args: Any,
    migrate: bool = False,
    archive: str | None = None,
) -> T:
    from ledger.log.database import Database

    async def run(step: Progress) -> T:
        async with Database(url, archive=None if archive is None else Place(archive)) as database:
            if migrate:
                import migrations

                await database.check_settings()
                await asyncio.to_thread(migrations.upgrade, url)
            return await work(database, *args, progress=step)

    try:
        with watching(description) as step:
            return asyncio.run(run(step))
    except DatabaseUnreachable as error:
        raise Unreachable(str(error)) from None
    except MissingTable as error:
        import migrations

        if migrations.is_behind(url):
            raise MissingTable(
                "This database is of an older release. Run `gpuledger migrate` as the tables' owner first. "
                "`gpuledger verify --no-projections` works without that."
            ) from None
        raise MissingTable(f"{error}. Is this the database of a ledger?") from None


def on_server(
    connection: Connection, description: str, route: str, kind: type[T], query: dict[str, Any], body: Any = None
) -> T:
    method, path = route.split()
    with (
        connection.client() as client,
        stream(client, method, path, query | {"progress": True}, body) as response,
        watching(description) as step,
    ):
        return job_result(response, kind, step)


@contextmanager
def exported(connection: Connection, query: dict[str, Any], step: Progress) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Where a server's export ends, as `SEQ:HASH`, and its bytes."""
    with connection.client(timeout=70) as client, stream(client, "GET", "/export", query) as response:
        head = response.headers.get("ledger-head", "")
        if not head.partition(":")[0].isdecimal():
            raise Unreachable(f"{connection.url} answered with something that is not a ledger's export")
        total = int(head.partition(":")[0]) - (query.get("after") or 0)

        def chunks() -> Iterator[bytes]:
            done = 0
            for chunk in response.stream:
                done += chunk.count(b"\n")
                step(done, total)
                yield chunk

        yield head, chunks()


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


@contextmanager
def events_of(
    connection: Connection,
    file: Path | None,
    description: str | None,
    archive: str | None = None,
    derived: bool = False,
    **query: Any,
) -> Iterator[Iterator[tuple[bytes, bytes]]]:
    """Each event's hash and text, from the file or else from the server. An archive's come first.

    `derived` is whether to check the archive's other files and its digests, too.
    """
    from projections.audit import exports

    with ExitStack() as stack:
        step = stack.enter_context(watching(description)) if description else quietly
        if file is None:
            yield stack.enter_context(closing(_from_server(connection, query, step, archive, derived)))
            return
        if str(file) == "-":
            stdin = stack.enter_context(open(sys.stdin.fileno(), "rb", closefd=False))
            events = exports.read_stream(stdin, "The input", may_be_empty=archive is not None)
        else:
            events = exports.read_file(file, step if archive is None else quietly, may_be_empty=archive is not None)
        yield events if archive is None else after_archive(connection, archive, events, derived, step)


def after_archive(
    connection: Connection, archive: str, later: Iterable[tuple[bytes, bytes]], derived: bool, step: Progress
) -> Iterator[tuple[bytes, bytes]]:
    """With no database to say where the archive ends: all that it holds, and then the rest of an export."""
    from ledger.log.archive.files import Folder
    from projections.audit.archive import continued, events_in

    return continued(events_in(*Folder.find(Place(archive), cluster_name(connection)), derived, step), later)


def _from_server(
    connection: Connection, query: dict[str, Any], step: Progress, archive: str | None, derived: bool
) -> Generator[tuple[bytes, bytes], None, None]:
    if archive is None:
        yield from _then_the_export((), connection, query, step)
        return
    from ledger.log.archive.files import Folder
    from projections.audit.archive import covering, events_in

    with connection.client() as client:
        place, archived = Place(archive), client.status().archived
    folder = archived.folder if archived else None
    paths = place.names(folder or "")  # Before the export begins, which then has all that they can have.
    first = events_in(Folder.within(place, archived.folder), archived.manifest, derived, step) if archived else ()
    with closing(_then_the_export(first, connection, query, step)) as events:
        yield from covering(events, place, paths, cluster_name(connection), folder)


def _then_the_export(
    first: Iterable[tuple[bytes, bytes]], connection: Connection, query: dict[str, Any], step: Progress
) -> Generator[tuple[bytes, bytes], None, None]:
    from projections.audit import exports

    seq, hash = 0, GENESIS
    for hash, body in first:
        seq += 1
        yield hash, body
    if seq:
        query, step = query | {"after": seq}, quietly
    with exported(connection, query, step) as (head, chunks):
        stream: io.BufferedReader = io.BufferedReader(_Chunks(chunks), 1 << 16)
        for hash, body in exports.read_stream(stream, "The server's export", may_be_empty=True):
            seq += 1
            yield hash, body
    if f"{seq}:{hash.hex()}" != head:
        raise BrokenLog(min(seq + 1, int(head.partition(":")[0])), f"the log does not end at its head, {head}.")
