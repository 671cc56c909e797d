"""`gpuledger export` and `gpuledger restore`"""

import gzip
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated

from typer import Option

from gpuledger.cli.commands.audit.heads import Kept, spelled
from gpuledger.cli.commands.audit.sources import (
    Archive,
    DatabaseUrl,
    cluster_name,
    events_of,
    exported,
    on_database,
    on_server,
    watching,
)
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.options import Json, gathered
from gpuledger.cli.times import moment, zone
from gpuledger.cli.windows import Tz
from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import note, print_json, say
from ledger.core.model.values import rfc3339
from ledger.log.chain import decode, export_line
from ledger.log.places import Place
from projections.audit.log import verify_events
from projections.progress import quietly
from projections.upkeep.outcomes import Restored


@connected
def export(
    connection: Connection,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Gzipped if it ends in .gz.  [default: stdout]")
    ] = None,
    compress: Annotated[bool, Option("--gzip", help="Compress, whatever the name.")] = False,
    after: Annotated[int, Option(min=0, metavar="SEQ", help="Only later events, to append to an export.")] = 0,
    seq: Annotated[int | None, Option(min=0, help="End at this position.")] = None,
    at: Annotated[str | None, Option(metavar="TIME", help="End at this time.")] = None,
    tz: Tz = "UTC",
    as_json: Annotated[bool, Option("--json", help="An export is JSON Lines either way.")] = False,
) -> None:
    """Write the log as JSON Lines. A file appears, or is replaced, only once it is whole.

    \b
    Examples:
      gpuledger export --output log.jsonl.gz
      gpuledger export | gpuledger verify --file -
    """
    output = None if str(output) == "-" else output
    if output and output.suffix in (".zst", ".xz", ".bz2", ".zip"):
        raise BadInput(f"{output}: only .gz is written here. Pipe the export into another compressor")
    query = {"after": after, "seq": seq, "at": at and moment("--at", at, zone(tz))}
    with ExitStack() as stack:
        step = stack.enter_context(watching("Exporting")) if output or not sys.stdout.isatty() else quietly
        head, chunks = stack.enter_context(exported(connection, query, step))
        chunks = _all_of(chunks, int(head.partition(":")[0]) - after)
        file = stack.enter_context(_replacing(output)) if output else sys.stdout.buffer
        if compress or (output and output.suffix == ".gz"):
            stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)).writelines(chunks)
        else:
            file.writelines(chunks)
    if output:
        note(f"Wrote {output}. Head: {head}")


def _all_of(chunks: Iterator[bytes], total: int) -> Iterator[bytes]:
    """A log with events missing must not pass for a backup, nor take the place of the last good one."""
    done = 0
    for chunk in chunks:
        done += chunk.count(b"\n")
        yield chunk
    if done != total:
        raise CheckFailed(f"The server has only {done:,} of these {total:,} events. Run `gpuledger verify`.")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as special:
                yield special
            return
        target = path.resolve()
        with tempfile.TemporaryDirectory(prefix=".gpuledger-", dir=target.parent) as folder:
            with (partial := Path(folder, target.name)).open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


@dataclass(frozen=True)
class _Upload:
    path: Path

    def __iter__(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            while chunk := file.read(1 << 18):
                yield chunk


@contextmanager
def _readable_twice(path: Path) -> Iterator[Path]:
    if str(path) != "-" and path.is_file():
        yield path
        return
    with tempfile.NamedTemporaryFile(prefix="gpuledger-input-") as copy:
        try:
            with sys.stdin.buffer if str(path) == "-" else path.open("rb") as source:
                shutil.copyfileobj(source, copy)
            copy.flush()
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from None
        yield Path(copy.name)


@contextmanager
def _joined(connection: Connection, archive: str, file: Path | None) -> Iterator[Path]:
    """An archive and the export that goes on from it, as one export."""
    last = None
    with tempfile.NamedTemporaryFile(prefix="gpuledger-input-") as whole:
        with events_of(connection, file or Path(os.devnull), "Reading", archive) as events:
            try:
                with gzip.GzipFile("", "wb", 1, whole) as lines:
                    for last in events:
                        lines.write(export_line(*last) + b"\n")
                whole.flush()
            except OSError as error:
                raise BadInput(f"{whole.name}: {error.strerror}") from None
        unlisted = _furthest_unlisted(connection, archive)
        yield Path(whole.name)
    if last is not None:
        _tell_the_end(last[1], unlisted)


def _furthest_unlisted(connection: Connection, archive: str) -> int:
    from ledger.log.archive.files import Folder

    folder, manifest = Folder.find(Place(archive), cluster_name(connection))
    return folder.furthest_unlisted(manifest)


def _tell_the_end(body: bytes, unlisted: int) -> None:
    """An archive does not say where it should end, so one that has lost its last files looks whole."""
    event = decode(body)
    note(f"The restored log ends with event {event.seq}, of {rfc3339(event.time)}.")
    if unlisted > event.seq:
        note(
            f"Later events were left out: the archive has segments up to event {unlisted} that no manifest names. "
            "Manifests were lost, or a run was stopped. Find those manifests or an export, and restore again."
        )


@connected
@gathered("kept", Kept)
def restore(
    connection: Connection,
    kept: Kept,
    file: Annotated[
        Path | None, Option("--file", metavar="FILE", help="An export, plain or gzipped, or - for stdin.")
    ] = None,
    database_url: DatabaseUrl = None,
    archive: Archive = None,
    as_json: Json = False,
) -> None:
    """Verify an export, then load all of it or nothing into an empty or absent cluster, which is left paused.

    \b
    Examples:
      gpuledger restore --file log.jsonl.gz --database-url postgresql://ledger@db/ledger
      gpuledger restore --file log.jsonl.gz --cluster copy --checkpoint monday.json
      gpuledger restore --archive s3://audit/ledger --file since.jsonl.gz
    """
    heads, cluster = kept.positions(), cluster_name(connection)
    if archive is not None:
        source = _joined(connection, archive, file)
    elif file is not None:
        source = _readable_twice(file)
    else:
        raise BadInput("Give --file, --archive, or both.")
    with source as path:
        if database_url is not None:
            from projections.upkeep import restore

            done = on_database(database_url, "Restoring", restore.restore, cluster, path, heads, migrate=True)
        else:
            with events_of(connection, path, "Verifying") as events:
                if finding := verify_events(events, heads).finding:
                    raise CheckFailed(f"{finding} Nothing was restored.")
            query = {"head": spelled(heads)}
            done = on_server(connection, "Restoring", "POST /restore", Restored, query, _Upload(path))
    if as_json:
        print_json(done)
    else:
        say(f"Restored {done.seq:,} events into cluster {done.cluster}. Head: {done.seq}:{done.hash}")
        note("It is paused, since it may lack the latest grants. Adopt what is running, then `gpuledger resume`.")
