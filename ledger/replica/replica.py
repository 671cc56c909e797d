"""One process's replicas of all the clusters of a database."""

import asyncio
import logging
from contextlib import suppress

from msgspec.structs import replace

from ledger.log import heads, lease
from ledger.log.database import Connection, Database
from ledger.log.errors import DatabaseError
from ledger.log.heads import Head
from ledger.log.lease import Candidate
from ledger.replica.cluster_replica import ClusterReplica, Projections

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
RETIRE_SECONDS = 3.0


def _require_writes(connection: Connection) -> None:
    """After a failover, an address can lead to the old primary for a while. A replica must not settle there."""
    if connection.refuses_writes:
        raise DatabaseError("This Postgres takes no writes: it is a standby, or was made read-only.")


class Replica:
    """It polls the heads in one query. NOTIFY would take a global lock in every commit, and would still need this."""

    def __init__(self, database: Database, projections: Projections, url: str, lease_seconds: float) -> None:
        self.database, self.projections = database, projections
        self.candidate = Candidate(url, lease_seconds)
        self.clusters: dict[str, ClusterReplica] = {}
        self.connected = False
        self.retiring = False
        self.failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()
        """Set to what stopped this replica from going on."""

        self._started = False
        self._cluster_tasks: list[asyncio.Task[None]] = []
        self._watching: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self.projections.create_cluster("default")
        connection = await self._connect()
        self._watching = asyncio.create_task(self._watch(connection))
        self._watching.add_done_callback(self._ended)

    async def retire(self) -> None:
        """Hand over every cluster at once. The replica goes on watching, so that it can still forward."""
        if self.retiring:
            return
        self.retiring = True
        for cluster_replica, task in zip(self.clusters.values(), self._cluster_tasks, strict=False):
            cluster_replica.retire()
            if cluster_replica.writer is None:
                task.cancel()
        if self._cluster_tasks:
            await asyncio.wait(self._cluster_tasks, timeout=RETIRE_SECONDS)
        with suppress(DatabaseError):
            if self.connected:
                async with self.database.writer(RETIRE_SECONDS) as connection:
                    await lease.resign(connection, self.candidate)

    async def stop(self) -> None:
        await self.retire()
        tasks = [*self._cluster_tasks, *filter(None, [self._watching])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def why_unready(self) -> str | None:
        """Once started, one cluster's trouble does not take the replica away from the others."""
        if self.retiring:
            return "This replica is shutting down."
        if not self.connected:
            return "Postgres cannot be reached, or takes no writes."
        self._started = self._started or (
            bool(self.clusters) and all(cluster_replica.settled for cluster_replica in self.clusters.values())
        )
        return None if self._started else "The log is being loaded."

    async def cluster(self, cluster: str) -> ClusterReplica:
        """Raises `NotFound` only if the database itself has no such cluster."""
        if cluster not in self.clusters:
            async with self.database.reader() as connection:
                head = await heads.find_head(connection, cluster)
            if cluster not in self.clusters:
                self._see(head)
        return self.clusters[cluster]

    def _see(self, head: Head) -> None:
        cluster_replica = self.clusters.get(head.name)
        if cluster_replica is not None:
            cluster_replica.see(head)
            return
        self.clusters[head.name] = cluster_replica = ClusterReplica(
            self.database, self.candidate, self.projections, head
        )
        if not self.retiring:
            self._cluster_tasks.append(task := asyncio.create_task(cluster_replica.run()))
            task.add_done_callback(self._ended)

    def _ended(self, task: "asyncio.Task[None]") -> None:
        if not task.cancelled() and (error := task.exception()) and not self.failure.done():
            self.failure.set_result(error)

    async def _connect(self) -> Connection:
        connection = await self.database.connect()
        try:
            _require_writes(connection)
            with connection.deadline(self.candidate.lease_seconds):
                await lease.announce(connection, self.candidate)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def _watch(self, connection: Connection) -> None:
        while True:
            try:
                await self._poll(connection)
            except DatabaseError as error:
                log.warning("Lost the database. %s", error)
            finally:
                self.connected = self.candidate.hinted = False
                await connection.close()
            while connection.closed:
                await asyncio.sleep(POLL_SECONDS)
                with suppress(DatabaseError):
                    connection = await self._connect()
            await self.database.reconnect()  # Only now: those made meanwhile may lead to a standby.
            log.info("The database is back.")

    async def _poll(self, connection: Connection) -> None:
        while True:
            with connection.deadline(max(self.candidate.lease_seconds, 2)):
                found = await heads.all_heads(connection)
            _require_writes(connection)
            self.connected = True
            for head in found:
                # On its own connection, a replica's lock is always free to it, and says nothing.
                self._see(replace(head, vacant=False) if head.holder == self.candidate.key else head)
            await asyncio.sleep(POLL_SECONDS)
