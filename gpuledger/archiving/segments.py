"""Archiving a segment: its files are written and read back, and then one transaction trades its events for them."""

import asyncio
from typing import Self

from ledger.core.model.base_state import VERSION
from ledger.core.model.refusals import WrongState
from ledger.core.state import snapshot
from ledger.core.state.state import State
from ledger.log import chain, heads, histories, read
from ledger.log.archive import catalogue, files, summing
from ledger.log.archive.catalogue import Segment
from ledger.log.archive.files import Folder
from ledger.log.archive.manifests import Manifest, digest
from ledger.log.archive.summing import Summary
from ledger.log.chain import Position
from ledger.log.database import Connection
from ledger.log.errors import BrokenArchive, BrokenLog, StoreError
from ledger.log.heads import Head
from ledger.log.places import Place
from ledger.log.read import Stored
from projections.upkeep.slimming import resting

SEGMENT_BYTES = 32 * 1024 * 1024
"""Before compression. A reader holds a whole segment in memory."""

EVENTS_A_RECORD = 8
"""A state goes into the archive only after this many events for each of its records, which bounds its share."""

DELETED_AT_ONCE = 500


class SegmentWriter:
    """`position` is the last archived event. `segments` and `bytes` count what this writer has added."""

    def __init__(self, connection: Connection, head: Head, folder: Folder, segment_events: int) -> None:
        self._connection, self._head, self._folder, self._segment_events = connection, head, folder, segment_events
        self._state, self.position = State(), Position()
        self._previous: str | None = None
        self._last_state = self.segments = self.bytes = 0

    @classmethod
    async def resume(cls, connection: Connection, head: Head, place: Place, segment_events: int) -> Self:
        last = await catalogue.last(connection, head.id)
        writer = cls(connection, head, await histories.folder_of(connection, head, place), segment_events)
        paths = await asyncio.to_thread(writer._folder.paths)
        if foreign := await histories.foreign(connection, head, writer._folder, paths):
            raise WrongState(
                f"Nothing was archived, since one folder must not hold two histories: {foreign.detail} Restore from "
                "the archive. Or, to go on from this database, give a new place, with a copy of only the segments "
                "that it has archived itself."
            )
        if last is None:
            return writer
        writer._previous = last.manifest.name
        writer._last_state = await asyncio.to_thread(writer._last_state_in_the_archive, last, paths)
        if (base := await catalogue.load_base(connection, head.id, last.manifest.last_seq)) is None:
            raise _changed(head)
        writer._state, writer.position = base
        return writer

    def _last_state_in_the_archive(self, last: Segment, paths: list[str]) -> int:
        """A chain that went on in another place could be read from neither. The old place may go after a move."""
        is_moved = self._folder.place.url != last.place
        try:
            earlier = self._folder.manifests_up_to(last.manifest.name)
            self._folder.require_files(earlier, paths, read=is_moved)
        except (BrokenArchive, StoreError) as error:
            if not is_moved:
                raise
            raise WrongState(
                f"The earlier segments were written to {last.place}. To move the archive, copy all of it to "
                f"{self._folder.place} first. Now, {error.detail if isinstance(error, BrokenArchive) else error}"
            ) from None
        return max([manifest.last_seq for manifest in earlier if manifest.state], default=0)

    async def archive_next(self, end: int) -> None:
        """One segment, which ends with a command, and at `end` at the latest."""
        events = await self._next_events(end)
        summary = await asyncio.to_thread(summing.summed, self._state, self.position, events)
        await self._require_leads_on(summary.end)
        base = await asyncio.to_thread(files.compress, summary.base)
        blocks = await asyncio.to_thread(list, (files.compress(block.text) for block in summary.blocks))
        manifest = await asyncio.to_thread(self._write, events, summary, base)
        await self._commit(manifest, summary, base, blocks)
        self.position, self._previous, self.segments = manifest.end, manifest.name, self.segments + 1
        await self._connection.execute("VACUUM gpuledger.base_states")

    async def _next_events(self, end: int) -> list[Stored]:
        events, size, start = list[Stored](), 0, self.position.seq
        while start + len(events) < end:
            for event in await read.between(self._connection, self._head.id, start + len(events), end):
                events.append(event)
                size += len(event[1])
                if (len(events) >= self._segment_events or size >= SEGMENT_BYTES) and self._ends_a_command(events):
                    return events
        return events

    def _ends_a_command(self, events: list[Stored]) -> bool:
        previous = events[-2][0] if len(events) > 1 else self.position.hash
        chain.verified(self.position.seq + len(events), previous, *events[-1])
        return chain.envelope_of(events[-1][1]).last

    def _write(self, events: list[Stored], summary: Summary, base: bytes) -> Manifest:
        """The manifest comes last, so one that is there has all its files."""
        self._folder.place.create()
        apart = summary.end.seq - self._last_state
        with_state = apart >= max(self._segment_events, EVENTS_A_RECORD * snapshot.size(self._state))
        lines = b"".join([chain.export_line(*event) + b"\n" for event in events])
        manifest = Manifest(
            version=VERSION,
            previous=self._previous,
            first_seq=summary.start.seq + 1,
            last_seq=summary.end.seq,
            first_time=summary.first_time,
            last_time=summary.last_time,
            previous_hash=summary.start.hash.hex(),
            last_hash=summary.end.hash.hex(),
            events=self._put(files.compress(lines), "jsonl.zst"),
            topics=self._put(files.compress(summary.topics), "topics.json.zst"),
            state=self._put(base, "state.json.zst") if with_state else None,
            digests=summary.digests,
        )
        # As any reader will get them, and not only the same bytes.
        if self._folder.events(manifest) != events:
            raise StoreError(f"{self._folder.place} gave back other events than were written.")
        self.bytes += self._folder.write(manifest.name, manifest.text)
        self._last_state = summary.end.seq if with_state else self._last_state
        return manifest

    def _put(self, data: bytes, kind: str) -> str:
        self.bytes += self._folder.write(name := f"{digest(data)}.{kind}", data)
        return name

    async def _commit(self, manifest: Manifest, summary: Summary, base: bytes, blocks: list[bytes]) -> None:
        """It locks only the rows that it deletes, which no command touches."""
        connection, cluster, outline = self._connection, self._head.id, summary.outline
        steps = files.compress(outline.steps)
        async with connection.transaction():
            await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = '60s'; {catalogue.TAKE_TURNS}")
            await self._require_unchanged(manifest)
            await connection.execute(
                "INSERT INTO gpuledger.segments VALUES (%s, %s, %s, %s, %s, %s, %s, %b, %b, %b, %s::int[])",
                [
                    *(cluster, manifest.last_seq, manifest.first_seq, manifest.last_time, manifest.state is not None),
                    *(self._folder.place.url, self._folder.name, manifest.text, steps, outline.marks, outline.keys),
                ],
            )
            await connection.execute(
                """INSERT INTO gpuledger.base_states VALUES (%s, %b)
                   ON CONFLICT (cluster) DO UPDATE SET body = excluded.body""",
                [cluster, base],
            )
            for number, (block, body) in enumerate(zip(summary.blocks, blocks, strict=True)):
                async with resting():
                    await connection.execute(
                        "INSERT INTO gpuledger.id_records VALUES (%s, %s, %s, %s, %s, %s::int[], %s::int[], %b)",
                        [
                            *(cluster, manifest.last_seq, number),
                            *(block.first_id, block.last_id, block.ids, block.names, body),
                        ],
                    )
            for after in range(manifest.start.seq, manifest.last_seq, DELETED_AT_ONCE):
                async with resting():
                    await connection.execute(
                        "DELETE FROM gpuledger.events WHERE cluster = %s AND seq > %s AND seq <= %s",
                        [cluster, after, min(after + DELETED_AT_ONCE, manifest.last_seq)],
                    )
            await connection.execute(
                "DELETE FROM gpuledger.snapshots WHERE cluster = %s AND seq <= %s", [cluster, manifest.last_seq]
            )

    async def _require_unchanged(self, manifest: Manifest) -> None:
        connection, cluster = self._connection, self._head.id
        if (
            not await connection.value("SELECT true FROM gpuledger.clusters WHERE id = %s", [cluster])
            or await catalogue.base_seq(connection, cluster) != manifest.start.seq
        ):
            raise _changed(self._head)

    async def _require_leads_on(self, end: Position) -> None:
        """Events that were rewritten along with their hashes are a sound chain, but not the one that goes on."""
        head = await heads.find_head(self._connection, self._head.name)
        if head.id != self._head.id:
            raise _changed(head)
        if head.seq == end.seq and head.hash != end.hash:
            raise BrokenLog(end.seq, "its hash is not the one that the cluster's head recorded.")
        if head.seq != end.seq:
            (following, *_) = await read.between(self._connection, head.id, end.seq, end.seq + 1)
            chain.verified(end.seq + 1, end.hash, *following)


def _changed(head: Head) -> WrongState:
    return WrongState(f"Cluster {head.name} was deleted or replaced meanwhile. Nothing more was archived.")
