"""Building a cluster's new and changed projections while its leader grants.

The table `builds` has the event up to which the rows are written, and moves with them in one statement. So the next
leader goes on from there, and of two builders at once only one can write.
"""

from collections.abc import Sequence

from ledger.core.model.views import BuildView
from ledger.log import append, heads, read
from ledger.log.chain import FORMAT, Position
from ledger.log.database import Connection, Database
from ledger.log.errors import BrokenLog
from ledger.log.heads import Head
from ledger.log.projection import Projection, Serving
from ledger.log.replay import Replay
from projections.progress import Progress, quietly
from projections.read_models import generations
from projections.read_models.generations import Overtaken
from projections.upkeep import slimming
from projections.upkeep.filling import SWAP_EVENTS, Filling, Rows

_ADVANCE = """
UPDATE gpuledger.builds SET seq = $4 WHERE cluster = $1 AND $2 = ANY(generations) AND seq = $3 RETURNING 1
"""


async def unbuilt(connection: Connection, head: Head, projections: Sequence[Projection]) -> list[Projection]:
    """Those of which no generation serves, or one of another version. A cluster in another format wants none."""
    if head.format != FORMAT:
        return []
    serving = await heads.serving_generations(connection, head.id)
    return [one for one in projections if serving.get(one.name, (0, None))[1] != one.version]


async def progress_of(connection: Connection, head: Head, projections: Sequence[Projection]) -> tuple[BuildView, ...]:
    if not (wanted := await unbuilt(connection, head, projections)):
        return ()
    begun, seq = await _begun(connection, head.id)
    return tuple(
        BuildView(one.name, one.version, min(seq, head.seq) if (one.name, one.version) in begun else 0)
        for one in wanted
    )


async def build(database: Database, name: str, projections: Sequence[Projection], progress: Progress = quietly) -> None:
    """Raises `Overtaken` if a rebuild or another builder got ahead. What it has written stays, whatever stops it."""
    async with database.writer() as connection:
        head = await heads.find_head(connection, name)
        if not (wanted := await unbuilt(connection, head, projections)):
            return
        await generations.create_missing(connection, wanted)
        filling, seq = await _resume_or_begin(connection, head.id, wanted)
        hash = await read.hash_at(connection, head.id, seq)
    if hash is None:
        raise BrokenLog(seq, "it is missing.")
    replay = await Replay.from_snapshot(database, head.id, seq)
    await replay.advance(database, head.id, Position(seq, hash))
    await _Build(database, head, filling, replay, progress).to_the_swap()
    await generations.sweep(database, wanted)
    await slimming.slim(database, head.id)


async def _begun(connection: Connection, cluster: int) -> tuple[dict[tuple[str, int], int], int]:
    """The generations of the build under way, by projection and version, and how far they are."""
    rows = await connection.rows(
        """SELECT projection, version, id, seq FROM gpuledger.builds JOIN gpuledger.generations USING (cluster)
           WHERE cluster = %s AND id = ANY(generations) AND NOT serving""",
        [cluster],
    )
    return {(name, version): id for name, version, id, _ in rows}, rows[0][3] if rows else 0


async def _resume_or_begin(connection: Connection, cluster: int, wanted: Sequence[Projection]) -> tuple[Serving, int]:
    begun, seq = await _begun(connection, cluster)
    if begun.keys() == {(one.name, one.version) for one in wanted}:
        return [(one, begun[one.name, one.version]) for one in wanted], seq
    async with connection.transaction():
        await connection.execute("SET LOCAL idle_in_transaction_session_timeout = '5s'")
        await generations.abandon(connection, list(begun.values()))
        filling = await generations.begin(connection, cluster, wanted)
        await connection.execute(
            """INSERT INTO gpuledger.builds VALUES (%s, %s, 0)
               ON CONFLICT (cluster) DO UPDATE SET generations = excluded.generations, seq = 0""",
            [cluster, generations.ids(filling)],
        )
    return filling, 0


class _Build(Filling):
    longest_swap = 10 * SWAP_EVENTS  # Nobody waits for this build, so it can wait for a quieter moment.

    async def write(self, connection: Connection, rows: Rows) -> None:
        values = (self.head.id, self.filling[0][1], rows.after, rows.upto)
        if not await append.write_if(connection, _ADVANCE, values, rows.parts):
            raise Overtaken

    async def serve(self, connection: Connection) -> None:
        query = "DELETE FROM gpuledger.builds WHERE cluster = %s AND %s = ANY(generations) AND seq = %s RETURNING 1"
        if not await connection.value(query, [self.head.id, self.filling[0][1], self.replay.state.seq]):
            raise Overtaken
        await super().serve(connection)
