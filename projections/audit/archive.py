"""The audit of an archive. Its manifests are held against its events, and what Postgres keeps against the manifests."""

from collections.abc import Iterable, Iterator

import msgspec

from ledger.core.state.records import ImpossibleEvent
from ledger.core.state.state import State
from ledger.log.archive import catalogue, files, manifests, records, summing
from ledger.log.archive.files import Folder
from ledger.log.archive.manifests import Manifest, digest
from ledger.log.archive.outlines import Outline
from ledger.log.archive.records import Block
from ledger.log.chain import envelope_of
from ledger.log.database import Connection
from ledger.log.errors import BrokenArchive, BrokenLog
from ledger.log.places import Place
from ledger.log.read import Stored
from projections.progress import Progress, quietly

_GIVEN = {"base": "state", "records": "records of ids", "outline": "times and names", "topics": "topics"}


def events_in(folder: Folder, last: str, derived: bool, progress: Progress = quietly) -> Iterator[Stored]:
    """Those of every segment up to the manifest `last`. If `derived`, all that was made from them is checked too.

    Otherwise they depend only on the manifests and the chain, and on nothing that this version makes of an event.
    """
    state, chain = State(), folder.manifests_up_to(last)
    for manifest in chain:
        events = folder.events(manifest)
        yield from events
        if derived:
            _check_segment(folder, manifest, state, events)
        progress(manifest.last_seq, chain[-1].last_seq)


def _check_segment(folder: Folder, manifest: Manifest, state: State, events: list[Stored]) -> None:
    try:
        summary = summing.summed(state, manifest.start, events)
    except ImpossibleEvent as error:
        raise BrokenLog(state.seq + 1, str(error)) from None
    due = summary.digests
    wrong = [words for name, words in _GIVEN.items() if getattr(due, name) != getattr(manifest.digests, name)]
    wrong += ["times"] * ((summary.first_time, summary.last_time) != (manifest.first_time, manifest.last_time))
    if wrong:
        raise BrokenArchive(
            manifest.first_seq, f"its segment's events give other {wrong[0]} than {manifest.name} says."
        )
    if digest(folder.unpacked(manifest.topics, manifest.first_seq)) != due.topics:
        raise BrokenArchive(manifest.first_seq, f"{manifest.topics} is not the file that its manifest describes.")
    folder.state(manifest)


def covering(
    events: Iterable[Stored], place: Place, paths: list[str], cluster: str, folder: str | None
) -> Iterator[Stored]:
    """A whole log, which must pass through the end of each of its folder's manifests among the paths."""
    found, tips, seq = Folder(place, ""), list[Manifest](), 0
    for seq, event in enumerate(events, 1):
        if seq == 1:
            found = Folder(place, folder or files.folder_name(cluster, event[0]))
            tips = found.tips(paths)
        for tip in tips:
            if tip.last_seq == seq and tip.end.hash != event[0]:
                raise found.foreign(tip, seq)
        yield event
    for tip in tips:
        if tip.last_seq > seq:
            raise found.foreign(tip, seq)


def continued(archived: Iterable[Stored], later: Iterable[Stored]) -> Iterator[Stored]:
    """An archive's events, and then those of an export that begins anywhere up to its end."""
    later = iter(later)
    first = next(later, None)
    overlap_from = _seq_of(first[1]) if first else None
    for count, event in enumerate(archived, 1):
        if first and overlap_from is not None and count >= overlap_from:
            if first != event:
                raise BrokenLog(count, "the export has another event here than the archive.")
            first = next(later, None)
        yield event
    if first:
        yield first
    yield from later


def _seq_of(body: bytes) -> int | None:
    try:
        return envelope_of(body).seq
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


async def check_postgres(connection: Connection, cluster: int, upto: int) -> None:
    """The catalogue up to an event, with each segment's outline and records. It needs no archive."""
    previous = None
    condition = "last_seq <= %(upto)s ORDER BY last_seq"
    for segment in await catalogue.find(connection, cluster, condition, upto=upto):
        manifests.require_follows(manifest := segment.manifest, previous)
        await _check_entry(connection, cluster, manifest)
        await _check_records(connection, cluster, manifest)
        previous = manifest
    if (previous.last_seq if previous else 0) != upto:
        raise BrokenArchive(upto, "no manifest in Postgres ends with it, though its catalogue says so.")
    stray = await connection.value(
        """SELECT min(segment) FROM gpuledger.id_records AS block WHERE cluster = %s AND NOT EXISTS (
               SELECT FROM gpuledger.segments WHERE cluster = block.cluster AND last_seq = block.segment
           )""",
        [cluster],
    )
    if stray is not None:
        raise BrokenArchive(stray, "Postgres has records of ids for a segment that it does not list.")


async def _check_entry(connection: Connection, cluster: int, manifest: Manifest) -> None:
    row = await connection.row(
        """SELECT steps, marks, keys, first_seq, last_time, has_state FROM gpuledger.segments
           WHERE cluster = %s AND last_seq = %s""",
        [cluster, manifest.last_seq],
    )
    what = "its segment's entry in Postgres"
    if (
        row is None
        or row[3:] != (manifest.first_seq, manifest.last_time, manifest.state is not None)
        or Outline(files.decompress(row[0], manifest.first_seq, what), *row[1:3]).digest != manifest.digests.outline
    ):
        raise BrokenArchive(manifest.first_seq, f"{what} is not the one that its manifest describes.")


async def _check_records(connection: Connection, cluster: int, manifest: Manifest) -> None:
    rows = await connection.rows(
        """SELECT first_id, last_id, ids, names, body FROM gpuledger.id_records
           WHERE cluster = %s AND segment = %s ORDER BY number""",
        [cluster, manifest.last_seq],
    )
    blocks = [Block(*row[:4], records.text_of(row[4], manifest.first_seq)) for row in rows]  # type: ignore[call-arg]
    if records.digest_of(blocks) != manifest.digests.records or not all(map(_is_filed_right, blocks)):
        detail = "the records of its segment's ids in Postgres are not those that its manifest describes."
        raise BrokenArchive(manifest.first_seq, detail)


def _is_filed_right(block: Block) -> bool:
    *lines, rest = block.text.split(b"\n")
    try:
        return bool(lines) and not rest and block == records.block_of([*map(records.record_of, lines)], block.text)
    except msgspec.DecodeError:
        return False
