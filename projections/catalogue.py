"""Every projection, and keeping them fit for a leader to write to."""

from collections.abc import Sequence

from ledger.core.state import State
from ledger.log import heads
from ledger.log.database import Database
from ledger.log.errors import MissingTable
from ledger.log.heads import Head
from ledger.log.projection import Projection, Serving
from projections import rebuild
from projections.allocations import ALLOCATIONS
from projections.applications import APPLICATIONS
from projections.conflicts import CONFLICTS
from projections.devices import DEVICES
from projections.grants import GRANTS
from projections.nodes import NODES
from projections.queues import QUEUES

PROJECTIONS: tuple[Projection, ...] = (NODES, DEVICES, QUEUES, APPLICATIONS, ALLOCATIONS, GRANTS, CONFLICTS)


class Catalogue:
    """The replica's view of the projections (`ledger.replica.seat.Projections`)."""

    def __init__(self, database: Database) -> None:
        self.database = database

    async def create_cluster(self, name: str) -> None:
        async with self.database.writer() as connection, connection.transaction():
            cluster = await heads.insert_cluster(connection, name)
            if cluster is not None:
                await rebuild.serve(connection, cluster, await rebuild.begin(connection, cluster, PROJECTIONS))

    async def inspect(self, head: Head, state: State) -> tuple[Serving, Sequence[Projection]]:
        async with self.database.writer() as connection:
            generations = await heads.serving_generations(connection, head.id)
            serving, unfit = [], []
            for projection in PROJECTIONS:
                generation, version = generations.get(projection.name, (0, None))
                try:
                    with connection.deadline(None):
                        fit = version == projection.version and await projection.agrees(connection, generation, state)
                except MissingTable:
                    fit = False
                if fit:
                    serving.append((projection, generation))
                else:
                    unfit.append(projection)
        return serving, unfit

    async def repair(self, head: Head, unfit: Sequence[Projection]) -> None:
        await rebuild.rebuild(self.database, head.name, unfit)
