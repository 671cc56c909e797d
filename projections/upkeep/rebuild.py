"""Making projections and snapshots anew from the log alone, which trusts nothing that was derived from it."""

from collections.abc import Sequence
from contextlib import suppress

from ledger.core.model.refusals import Invalid
from ledger.log import deletions, heads, snapshots
from ledger.log.database import Database
from ledger.log.errors import DatabaseError
from ledger.log.heads import Head
from ledger.log.projection import Projection, Serving
from ledger.log.replay import Replay
from projections.progress import Progress, quietly
from projections.read_models import catalogue, generations
from projections.read_models.generations import Overtaken
from projections.upkeep import slimming
from projections.upkeep.filling import Filling
from projections.upkeep.outcomes import Rebuilt


async def rebuild(
    database: Database, name: str, projections: Sequence[Projection], progress: Progress = quietly
) -> Rebuilt:
    """If it is killed before the swap, the old rows go on serving. Of two at once, the later one's rows serve.

    A cluster in an older format gets that format's versions, which its replicas can write.
    """
    wanted, held = projections, 0.0
    while wanted:
        async with database.writer() as connection:
            head = await heads.find_head(connection, name)
            head.require_known_format()
            if not (versions := catalogue.in_format(head.format, wanted)):
                if wanted is not projections:
                    break
                raise Invalid(f"Cluster {name} is in format {head.format}, which has no projection {wanted[0].name}.")
            await generations.create_missing(connection, versions)
            run = _Rebuild(database, head, await generations.begin(connection, head.id, versions), progress)
        try:
            async with deletions.no_false_alarm(database, head.id):
                held, wanted = await run.finish(), []
        except Overtaken:
            # If the cluster was raised, it now has the projections that its old format lacked, too.
            done = {projection.name for projection in versions} - await run.not_yet_replaced()
            wanted = [projection for projection in wanted if projection.name not in done]
        finally:
            # Also after a failure: a leader repeats a repair that fails, and each try has made a copy of the rows.
            with suppress(DatabaseError):
                async with database.writer() as connection:
                    await generations.abandon(connection, generations.ids(run.filling))
                await generations.sweep(database, versions)
    async with database.writer() as connection:
        head = await heads.find_head(connection, name)
    await slimming.slim(database, head.id)
    return Rebuilt(name, head.seq, [one.name for one in catalogue.in_format(head.format, projections)], round(held, 3))


class _Rebuild(Filling):
    def __init__(self, database: Database, head: Head, filling: Serving, progress: Progress) -> None:
        super().__init__(database, head, filling, Replay(), progress)
        self._snapshots: list[int] = []

    async def after_chunk(self) -> None:
        async with self.database.reader() as connection:
            await generations.snapshot_if_due(connection, self.head.id, self.replay, self._snapshots)

    async def finish(self) -> float:
        held, seq = await self.to_the_swap(), self.replay.state.seq
        async with self.database.writer(60) as connection:
            await snapshots.discard(connection, self.head.id, self._snapshots, seq)
        self.progress(seq, seq)
        return held

    async def not_yet_replaced(self) -> set[str]:
        async with self.database.writer() as connection:
            serving = await heads.serving_generations(connection, self.head.id)
        return {projection.name for projection, mine in self.filling if serving.get(projection.name, (0,))[0] < mine}
