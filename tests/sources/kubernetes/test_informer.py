"""An informer against a small API server that, like the real one, says nothing of a position from the future."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from gpuledger.sources.kubernetes import informer as informing
from gpuledger.sources.kubernetes.apiserver import ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache


class Names:
    def __init__(self):
        self.names, self.listings = set(), 0

    def begin_list(self):
        self._listed = set()

    def listed(self, item):
        self._listed.add(json.loads(bytes(item))["metadata"]["name"])

    def end_list(self):
        self.names, self.listings = self._listed, self.listings + 1

    def changed(self, item, deleted):
        raise AssertionError("this server's watches tell of no change")


class Cluster:
    def __init__(self):
        self.names, self.version = ["old"], 500
        self.refusing = {}
        self.requests = {"list": 0, "watch": 0}
        self.selectors, self.served = set(), "v1"
        self.endings = asyncio.Queue()

    async def answer(self, request):
        if request.path != f"/apis/example.org/{self.served}/things":
            return web.json_response({"message": "no such version"}, status=404)
        verb = "watch" if "watch" in request.query else "list"
        self.requests[verb] += 1
        self.selectors.add(request.query.get("fieldSelector"))
        if status := self.refusing.get(verb):
            return web.json_response({"message": "no"}, status=status)
        if verb == "list":
            items = [{"metadata": {"name": name}} for name in self.names]
            return web.json_response({"metadata": {"resourceVersion": str(self.version)}, "items": items})
        response = web.StreamResponse()
        await response.prepare(request)
        if await self.endings.get() == "cut":
            request.transport.abort()
        return response


async def until(holds):
    async with asyncio.timeout(60):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.002)


@asynccontextmanager
async def serving(answer, tmp_path):
    async with RawTestServer(answer, host="127.0.0.1") as server:
        config = {
            "clusters": [{"name": "c", "cluster": {"server": f"http://127.0.0.1:{server.port}"}}],
            "contexts": [{"name": "x", "context": {"cluster": "c"}}],
            "current-context": "x",
        }
        (tmp_path / "config").write_text(json.dumps(config))
        async with ApiServer(tmp_path / "config") as api:
            yield api


@pytest.fixture
def watching(tmp_path, monkeypatch):
    for pause in ("SHORTEST_PAUSE", "LONGEST_PAUSE", "ABSENT_SECONDS"):
        monkeypatch.setattr(informing, pause, 0.002)

    @asynccontextmanager
    async def watching(cluster, optional=False, **options):
        async with serving(cluster.answer, tmp_path) as api:
            seen = Names()
            informer = informing.Informer(api, "/apis/example.org/v1/things", seen, optional, **options)
            task = asyncio.create_task(informer.run())
            try:
                yield informer, seen
            finally:
                task.cancel()

    return watching


@pytest.mark.parametrize(
    ("ending", "version"),
    [("cut", 100), ("cut", 900), ("closed", 100)],
    ids=["still behind", "already past the old position", "behind a proxy that closes gently"],
)
def test_a_restored_cluster_is_listed_again(watching, ending, version):
    async def story():
        async with watching(cluster := Cluster()) as (_, seen):
            await until(lambda: cluster.requests["watch"])
            cluster.names, cluster.version = ["new"], version
            cluster.endings.put_nowait(ending)
            await until(lambda: cluster.requests["watch"] == 2)
            return seen.names

    assert asyncio.run(story()) == {"new"}


def test_a_watch_that_runs_its_time_goes_on_from_its_position(watching):
    async def story():
        async with watching(cluster := Cluster()) as (_, seen):
            for _ in range(3):
                cluster.endings.put_nowait("closed")
            await until(lambda: cluster.requests["watch"] == 4)
            return seen.listings

    assert asyncio.run(story()) == 1


def test_an_older_version_is_watched_until_the_cluster_serves_the_newer(watching):
    async def story():
        (cluster := Cluster()).served = "v1beta1"
        async with watching(cluster, optional=True, older=("/apis/example.org/v1beta1/things",)) as (_, seen):
            await until(lambda: cluster.requests["watch"])
            assert seen.names == {"old"}

            cluster.served, cluster.names = "v1", ["new"]
            cluster.endings.put_nowait("closed")
            await until(lambda: cluster.requests["watch"] == 2)
            assert (seen.names, seen.listings) == ({"new"}, 2)

    asyncio.run(story())


def test_a_selector_goes_with_every_request(watching):
    async def story():
        async with watching(cluster := Cluster(), selector="spec.nodeName=n1"):
            cluster.endings.put_nowait("closed")
            await until(lambda: cluster.requests["watch"] == 2)
            return cluster.selectors

    assert asyncio.run(story()) == {"spec.nodeName=n1"}


@pytest.mark.parametrize(
    ("status", "why", "left", "warnings"), [(403, "forbidden", {"old"}, 1), (404, "missing", set(), 0)]
)
def test_an_optional_kind_is_empty_when_missing_and_kept_when_forbidden(watching, caplog, status, why, left, warnings):
    async def story():
        async with watching(cluster := Cluster(), optional=True) as (informer, seen):
            await until(lambda: cluster.requests["watch"])
            cluster.refusing = {"list": status}
            cluster.endings.put_nowait("cut")
            await until(lambda: cluster.requests["list"] > 5)
            assert (informer.unavailable, informer.current, seen.names) == (why, True, left)

            cluster.refusing, cluster.names = {}, ["new"]
            await until(lambda: seen.names == {"new"})
            assert informer.unavailable is None

    asyncio.run(story())
    assert caplog.text.count("Going on without things.example.org") == warnings


def test_a_kind_that_may_be_listed_and_not_watched_is_polled(watching, caplog):
    async def story():
        (cluster := Cluster()).refusing = {"watch": 403}
        async with watching(cluster, optional=True) as (informer, seen):
            await until(lambda: seen.listings > 3)
            return informer.current

    assert asyncio.run(story())
    assert len(caplog.messages) == 1 and "Cannot watch things.example.org" in caplog.text


def test_a_required_kind_that_is_forbidden_is_never_taken_for_empty(watching):
    async def story():
        (cluster := Cluster()).refusing = {"list": 403}
        async with watching(cluster) as (informer, seen):
            await until(lambda: cluster.requests["list"] > 3)
            return informer.synced.is_set(), informer.current, seen.listings

    assert asyncio.run(story()) == (False, False, 0)


@pytest.mark.parametrize(
    ("failing", "goes_on"),
    [(kind, True) for kind in ("clusterqueues", "localqueues", "queues", "elasticquotas", "resourcequotas")]
    + [("pods", False), ("resourceclaims", False)],
)
def test_recording_waits_for_no_quota_kind_that_fails_and_never_takes_it_for_empty(tmp_path, failing, goes_on):
    async def answer(request):
        if request.path.endswith(f"/{failing}"):
            return web.json_response({"message": "the conversion webhook is down"}, status=500)
        return web.json_response({"metadata": {"resourceVersion": "1"}, "items": []})

    async def story():
        async with serving(answer, tmp_path) as api:
            informers = cache.informers(api)
            await asyncio.gather(*(informer.list() for informer in informers), return_exceptions=True)

    cache = ClusterCache()
    asyncio.run(story())

    assert all(informer.current for informer in cache.vital_informers()) == goes_on
    kinds = cache.resources() + cache.limit_resources()
    assert [one.path.rpartition("/")[2] for one in kinds if not cache.has_listed(one.sink)] == [failing]
