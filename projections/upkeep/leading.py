"""Keeps the projections fit for a leader to write to."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing, suppress

from ledger.core.state.state import State
from ledger.log import heads
from ledger.log.database import Database
from ledger.log.errors import MissingTable
from ledger.log.heads import Head
from ledger.log.projection import Projection, Serving
from ledger.log.read import CHUNK_EVENTS
from projections.read_models import generations
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep import rebuild
from projections.worker import Worker

REPAIRS_AT_ONCE = 2


class Upkeep:
    """The replica's view of the projections (`ledger.replica.cluster_replica.Projections`)."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._repairs = asyncio.Semaphore(REPAIRS_AT_ONCE)

    async def create_cluster(self, name: str) -> None:
        async with self.database.writer() as connection, connection.transaction():
            cluster = await heads.insert_cluster(connection, name)
            if cluster is not None:
                await generations.serve(connection, cluster, await generations.begin(connection, cluster, PROJECTIONS))

    async def inspect(self, head: Head, state: State) -> tuple[Serving, Sequence[Projection]]:
        async with self.database.writer() as connection:
            found = await heads.serving_generations(connection, head.id)
            serving, outdated = [], []
            for projection in PROJECTIONS:
                generation, version = found.get(projection.name, (0, None))
                if version != projection.version:
                    outdated.append(projection)
                    continue
                with suppress(MissingTable), connection.deadline(None):
                    if await projection.agrees(connection, generation, state):
                        serving.append((projection, generation))
                        continue
                # Only live rows were looked at. What damaged these may have reached the history in the others.
                return [], PROJECTIONS
        return serving, outdated

    async def repair(self, head: Head, unfit: Sequence[Projection]) -> None:
        if head.seq <= CHUNK_EVENTS:  # Less work than starting a process is.
            await rebuild.rebuild(self.database, head.name, unfit)
            return
        async with self._repairs, aclosing(Worker(self.database)) as worker:
            await worker.result(rebuild.rebuild, head.name, list(unfit))
