"""`GET /metrics`"""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from importlib.metadata import version

from fastapi import APIRouter, Request, Response
from prometheus_client import ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from api.access.keyring import Keyring
from api.http.context import Context
from api.metrics.counts import Counts
from api.metrics.figures import FIGURES, Sample
from ledger.core.model.limits import STUCK_SECONDS
from ledger.core.model.refusals import LedgerError
from ledger.replica.cluster_replica import ClusterReplica
from projections.read_models.reading import reading

log = logging.getLogger(__name__)

router = APIRouter(tags=["health"])

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
READING_SECONDS = 5
"""Within the 10 s that Prometheus waits by default, so a replica's own figures arrive whatever Postgres does."""

# name: its help, and its labels after `cluster`
CLUSTER_METRICS: dict[str, tuple[str, ...]] = {
    "leader": ("Whether this replica leads the cluster.",),
    "halted": ("Whether this replica has found the cluster's log broken, and takes no commands for it.",),
    "standby_lag_events": ("Events that this replica has seen committed and not yet applied.",),
    "backlog_requests": ("Requests that wait for this replica's next commit.",),
    "figures_complete": ("Whether this scrape could read all the cluster's figures from Postgres.",),
    "events_total": ("Events in the log.",),
    "epoch": ("The leader's term.",),
    "paused": ("Whether new grants are stopped.",),
    "leader_changes_total": ("Terms begun after the first.",),
    "gpus": ("GPUs and MIG instances. A split GPU is counted as its instances.", "model", "state"),
    "cards": ("Physical GPUs. A split one is counted once.",),
    "physical_gpu_seconds": ("A queue's own physical GPU time so far. A late fact can lower it.", "queue"),
    "allocations": ("Live allocations.", "state"),
    "undos_owed": ("Steps of failed attempts that nobody has undone yet.",),
    "grants_stuck_unbound": (f"Grants still allocated or binding after {STUCK_SECONDS} s.",),
    "oldest_unbound_grant_seconds": ("The age of the oldest grant that is allocated or binding.",),
    "conflicts_open": ("Workloads that now run on devices with no room for them.",),
    "conflicts_total": ("Conflicts ever recorded.",),
    "grants_total": ("Grants, adoptions included.",),
    "binds_total": ("Grants that were bound.",),
    "rollbacks_total": ("Grants that were rolled back. None of them is a release.",),
    "releases_total": ("Grants that ended by release: never a rollback or a cancelled ask.",),
    "queue_used_gpus": ("GPUs held by a queue and its descendants.", "queue"),
    "queue_pending_gpus": ("GPUs asked for by a queue and its descendants.", "queue"),
    "queue_max_gpus": ("A queue's limit, where it has one.", "queue"),
    "queue_guaranteed_gpus": ("A queue's guarantee, where it has one.", "queue"),
}


class _Collected(Collector):
    def __init__(self, families: Iterable[Metric]) -> None:
        self._families = list(families)

    def collect(self) -> Iterable[Metric]:
        return self._families


class Scraper:
    def __init__(self, context: Context, keyring: Keyring | None = None) -> None:
        self.context, self.keyring, self.counts = context, keyring, Counts()
        self._process = ProcessCollector(registry=None)
        self._version = version("gpu-ledger")
        self._scraping: asyncio.Task[bytes] | None = None

    async def scrape(self) -> bytes:
        """Scrapes that overlap share one answer, so they take one connection however many there are."""
        if self._scraping is None or self._scraping.done():
            self._scraping = asyncio.create_task(self._scrape())
        return await asyncio.shield(self._scraping)

    async def _scrape(self) -> bytes:
        replica = self.context.replica
        samples = {name: list(_of_cluster(cluster_replica)) for name, cluster_replica in replica.clusters.items()}
        read: dict[str, list[Sample]] = {}
        if replica.connected:
            # Not a timeout around it: cancelling a query waits for the very Postgres that does not answer.
            task = asyncio.create_task(self._read(list(samples), read))
            await asyncio.wait([task], timeout=READING_SECONDS)
            if not task.cancel():
                task.result()
        for cluster, found in samples.items():
            found += [*read.get(cluster, ()), Sample("figures_complete", cluster in read)]
        info = GaugeMetricFamily("gpuledger_build_info", "This replica's version.", labels=("version",))
        info.add_metric((self._version,), 1)
        up = GaugeMetricFamily("gpuledger_database_up", "Whether this replica reaches Postgres.", replica.connected)
        failing = GaugeMetricFamily(
            "gpuledger_issuers_failing",
            "Trusted issuers whose keys this replica could not fetch when it last tried.",
            sum(issuer.trouble is not None for issuer in self.keyring.issuers.values()) if self.keyring else 0,
        )
        own = [info, up, failing, *self.counts.families()]
        return await asyncio.to_thread(
            lambda: generate_latest(_Collected([*own, *_families(samples), *self._process.collect()]))
        )

    async def _read(self, clusters: list[str], read: dict[str, list[Sample]]) -> None:
        """What cannot be read is left out, never shown as zero."""
        for cluster in clusters:
            try:
                async with reading(self.context.database, cluster, READING_SECONDS) as look:
                    read[cluster] = [sample for figures in FIGURES for sample in await figures(look)]
            except LedgerError as error:
                log.warning("Cluster %s: its metrics could not be read. %s", cluster, error)


def _of_cluster(cluster_replica: ClusterReplica) -> Iterator[Sample]:
    yield Sample("leader", cluster_replica.writer is not None)
    yield Sample("halted", cluster_replica.halted is not None)
    yield Sample(
        "standby_lag_events",
        max(
            cluster_replica.seq - (cluster_replica.follower.replay.state.seq if cluster_replica.follower.replay else 0),
            0,
        ),
    )
    yield Sample("backlog_requests", len(cluster_replica.writer.backlog) if cluster_replica.writer else 0)


def _families(samples: dict[str, list[Sample]]) -> Iterable[Metric]:
    families: dict[str, CounterMetricFamily | GaugeMetricFamily] = {}
    for name, (help, *labels) in CLUSTER_METRICS.items():
        kind = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
        families[name] = kind(f"gpuledger_{name}", help, labels=("cluster", *labels))
    for cluster, found in samples.items():
        for sample in found:
            families[sample.name].add_metric((cluster, *sample.labels), sample.value)
    return families.values()


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(request: Request) -> Response:
    """This replica's and every cluster's metrics, in Prometheus's text format."""
    scraper: Scraper = request.app.state.scraper
    return Response(await scraper.scrape(), media_type=MEDIA_TYPE)
