"""Keeps the projections fit for a leader to write to."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import aclosing, suppress
from functools import partial

from ledger.core.model.refusals import Archived
from ledger.core.state.state import State
from ledger.log import heads
from ledger.log.database import Connection, Database
from ledger.log.errors import BrokenArchive, MissingTable, StoreError
from ledger.log.heads import Head
from ledger.log.projection import Projection, Serving
from ledger.log.read import CHUNK_EVENTS
from ledger.replica.cluster_replica import Unrepaired
from projections.read_models import catalogue, generations
from projections.read_models.catalogue import PROJECTIONS
from projections.read_models.devices import DEVICES
from projections.read_models.generations import Overtaken
from projections.read_models.live_rows import agrees_whole
from projections.upkeep import background, rebuild, stalls
from projections.upkeep.recounts import Recounts
from projections.worker import Work, Worker

log = logging.getLogger(__name__)

REPAIRS_AT_ONCE = 2
BUILDS_AT_ONCE = 1
_ANY_MISSING = "SELECT bool_or(to_regclass(name) IS NULL) FROM unnest(%s::text[]) AS name"


async def create_cluster(connection: Connection, name: str, format: int) -> None:
    """With its first rows, inside the caller's transaction, unless it exists."""
    cluster = await heads.insert_cluster(connection, name, format)
    if cluster is not None:
        first = await generations.begin(connection, cluster, catalogue.in_format(format, PROJECTIONS))
        await generations.serve(connection, cluster, first)


class Upkeep:
    """The replica's view of the projections (`ledger.replica.cluster_replica.Projections`)."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._repairs, self._builds = asyncio.Semaphore(REPAIRS_AT_ONCE), asyncio.Semaphore(BUILDS_AT_ONCE)
        self._recounts = Recounts(database)

    async def create_cluster(self, name: str) -> None:
        async with self.database.writer() as connection, connection.transaction():
            await create_cluster(connection, name, await heads.format_in_use(connection))

    async def inspect(self, head: Head, state: State) -> tuple[Serving, Sequence[Projection]]:
        async with self.database.writer() as connection:
            found = await heads.serving_generations(connection, head.id)
            serving = [
                (projection, generation)
                for name, (generation, version) in found.items()
                if (projection := catalogue.find(name, version))
            ]
            counts_first = self._recounts.must_count_first(head)
            tables = [table.fullname for projection, _ in serving for table in projection.tables]
            if await connection.value(_ANY_MISSING, [tables]):  # One with no live rows is not read below.
                return [], PROJECTIONS
            for projection, generation in serving:
                with suppress(MissingTable), connection.deadline(None):
                    check = partial(agrees_whole, projection) if counts_first else projection.agrees
                    if await check(connection, generation, state):
                        continue
                # Only live rows were looked at. What damaged these may have reached the history in the others.
                return [], PROJECTIONS
            # Rows that this leader cannot keep current must not answer.
            if stale := {generation for generation, _ in found.values()} - set(generations.ids(serving)):
                await generations.withdraw(connection, head, sorted(stale))
        if not counts_first:
            await self._recounts.begin(head, serving, state)
        # No grant is made without Postgres's own check of each device's capacity.
        return serving, [] if any(projection.name == DEVICES.name for projection, _ in serving) else [DEVICES]

    async def repair(self, head: Head, unfit: Sequence[Projection]) -> None:
        try:
            await self._run(self._repairs, rebuild.rebuild, head, unfit)
        except (Archived, StoreError) as error:
            raise Unrepaired(f"Its projections must be rebuilt before any grant. {error}") from None

    async def build(self, name: str) -> None:
        while True:
            async with self.database.writer() as connection:
                head = await heads.find_head(connection, name)
                if not (wanted := await background.unbuilt(connection, head, PROJECTIONS)):
                    await stalls.end(connection, head.id)
            if not wanted:
                await generations.sweep(self.database, PROJECTIONS)  # The last build may have been stopped before that.
                return
            names = ", ".join(projection.name for projection in wanted)
            log.info("Cluster %s: building projections in the background: %s.", name, names)
            with suppress(Overtaken):
                await self._run(self._builds, background.build, head, wanted)
                log.info("Cluster %s: built projections: %s.", name, names)

    async def _run(self, turns: asyncio.Semaphore, work: Work, head: Head, projections: Sequence[Projection]) -> None:
        try:
            if head.seq <= CHUNK_EVENTS:  # Less work than starting a process is.
                await work(self.database, head.name, projections)
                return
            async with turns, aclosing(Worker(self.database)) as worker:
                await worker.result(work, head.name, list(projections))
        except (Archived, BrokenArchive, StoreError) as error:
            names = ", ".join(projection.name for projection in projections)
            async with self.database.writer() as connection:
                await stalls.note(connection, head, f"The leader cannot build {names}. {error}")
            raise
