"""One process's replicas of all the clusters of a database."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from msgspec.structs import replace

from ledger.core.model.limits import PendingLimit
from ledger.core.model.refusals import NoLeader, NotFound, Refusal
from ledger.log.errors import DatabaseError
from ledger.log.heads import Head
from ledger.log.lease import Candidate
from ledger.log.operations import Log, Watch
from ledger.replica.clock import Clock
from ledger.replica.cluster_replica import ClusterReplica, Projections

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
RETIRE_SECONDS = 3.0


class Replica:
    """It polls the heads in one query. NOTIFY would take a global lock in every commit, and would still need this."""

    def __init__(
        self,
        log: Log,
        projections: Projections,
        candidate: Candidate,
        clock: Clock,
        pending_limit: PendingLimit | None = None,
    ) -> None:
        self.log, self.projections, self.candidate, self.clock = log, projections, candidate, clock
        self.pending_limit = pending_limit
        self.clusters: dict[str, ClusterReplica] = {}
        self.on_deletion: list[Callable[[Head], None]] = []
        """Each is told of a cluster that was deleted, to drop what it keeps of it."""

        self.retiring = False
        self.failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()
        """Set to what stopped this replica from going on."""

        self._cut_off: str | None = "The log is being loaded."
        self._started = False
        self._cluster_tasks: dict[ClusterReplica, asyncio.Task[None]] = {}
        self._watching: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return self._cut_off is None

    async def start(self) -> None:
        await self.projections.create_cluster("default")
        self._watching = asyncio.create_task(self._watch(await self.log.watch(self.candidate)))
        self._watching.add_done_callback(self._ended)

    async def retire(self) -> None:
        """Hand over every cluster at once. The replica goes on watching, so that it can still forward."""
        if self.retiring:
            return
        self.retiring = True
        for cluster_replica, task in self._cluster_tasks.items():
            cluster_replica.retire()
            if cluster_replica.writer is None:
                task.cancel()
        if self._cluster_tasks:
            await asyncio.wait(self._cluster_tasks.values(), timeout=RETIRE_SECONDS)
        with suppress(DatabaseError):
            if self.connected:
                await self.log.resign(self.candidate)

    async def stop(self) -> None:
        await self.retire()
        tasks = [*self._cluster_tasks.values(), *filter(None, [self._watching])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def why_unready(self) -> str | None:
        """Once started, one cluster's trouble does not take the replica away from the others."""
        if self.retiring:
            return "This replica is shutting down."
        if why := self._cut_off or next(filter(None, (one.why_unwritable for one in self.clusters.values())), None):
            return why
        self._started = self._started or (bool(self.clusters) and all(one.settled for one in self.clusters.values()))
        if self._started:
            return None
        return next(filter(None, (one.why_no_leader for one in self.clusters.values())), "The log is being loaded.")

    def why_no_leader(self, cluster: ClusterReplica) -> Refusal:
        """What to tell a command that found no leader."""
        name = cluster.head.name
        if self.connected and cluster.vanished:
            return NotFound(
                f"Cluster {name} is gone from the database, which was restored to before it was created. Restore it, "
                "or create it again and adopt what is running."
            )
        why = self._cut_off or cluster.why_no_leader
        return NoLeader(why or f"Cluster {name} has no leader just now. Send it again shortly.")

    async def cluster(self, cluster: str) -> ClusterReplica:
        """Raises `NotFound` only if the database itself has no such cluster."""
        if cluster not in self.clusters:
            head = await self.log.head(cluster, self.clock.now_if_known())
            if cluster not in self.clusters:
                self._see(head)
        return self.clusters[cluster]

    def _see(self, head: Head) -> None:
        if head.name in self.clusters:
            self.clusters[head.name].see(head)
            return
        self.clusters[head.name] = new = ClusterReplica(
            self.log, self.candidate, self.clock, self.projections, head, self.pending_limit
        )
        if not self.retiring:
            # It outlives the request that may have created the cluster, and must not log under that one's id.
            self._cluster_tasks[new] = task = asyncio.create_task(new.run(), context=Context())
            task.add_done_callback(self._ended)

    def _let_go(self, cluster_replica: ClusterReplica) -> None:
        cluster_replica.let_go()
        if (task := self._cluster_tasks.get(cluster_replica)) is not None:
            task.add_done_callback(lambda _: self._cluster_tasks.pop(cluster_replica))
            if cluster_replica.writer is None:  # A writer ends by itself, once its callers have their answers.
                task.cancel()
        for listener in self.on_deletion:
            listener(cluster_replica.head)

    def _ended(self, task: "asyncio.Task[None]") -> None:
        if not task.cancelled() and (error := task.exception()) and not self.failure.done():
            self.failure.set_result(error)

    async def _watch(self, watch: Watch) -> None:
        while True:
            try:
                await self._poll(watch)
            except DatabaseError as error:
                if self._cut_off != error.cause:
                    log.warning("Cannot use the database. %s", error)
                self._cut_off = error.cause
            finally:
                self.candidate.hinted = False
                await watch.close()
            watch = await self._reconnect()

    async def _reconnect(self) -> Watch:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                return await self.log.watch(self.candidate)
            except DatabaseError as error:
                self._cut_off = error.cause

    async def _poll(self, watch: Watch) -> None:
        while True:
            known, asked = dict(self.clusters), self.clock.monotonic()
            look = await watch.look(self.clock.now_if_known())
            self.clock.correct(asked, look.time)
            if self._cut_off and known:
                log.info("The database is back.")
            self._cut_off = None
            await self._take_in(watch, known, {head.name: head for head in look.heads})
            await asyncio.sleep(POLL_SECONDS)

    async def _take_in(self, watch: Watch, known: dict[str, ClusterReplica], heads: dict[str, Head]) -> None:
        """`known` are those from before the look. One that a request has found since may be newer than its heads."""
        # Deletions come first, or a new cluster of the same name would be taken for a rewound one.
        for name, cluster_replica in known.items():
            head = heads.get(name)
            if (head is None or head.id != cluster_replica.head.id) and await watch.was_deleted(cluster_replica.head):
                self._let_go(self.clusters.pop(name))
            elif head is None:
                cluster_replica.vanish()
        for name, head in heads.items():
            present = self.clusters.get(name)
            if present is None or present is known.get(name) or present.head.id == head.id:
                # On its own connection, a replica's lock is always free to it, and says nothing.
                self._see(replace(head, vacant=False) if head.holder == self.candidate.key else head)
