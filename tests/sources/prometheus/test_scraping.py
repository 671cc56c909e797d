"""A Prometheus that really scrapes, so that the `exported_` labels, `up` and staleness are its own work."""

import json
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from ledger import Device
from ledger.core.model.commands import Adopt
from ledger.core.model.values import Ask, Gpus
from tests.sources.prometheus import servers
from tests.support.waiting import eventually

JOBS = ("renamed", "honoured")
GAP = 3


@pytest.fixture(scope="module")
def scraped(tmp_path_factory):
    """The URL of a Prometheus with a job that honours the exporter's labels, and one that does not.

    It has seen an idle GPU, the pod `done`, an exporter that fails, and then the pod `live`, which stays.
    """
    shown = {"status": 200, "pod": None, "value": 0}

    def exporter(*_):
        now = dict(shown)
        labels = 'gpu="0",UUID="GPU-a",device="nvidia0",modelName="NVIDIA L4",Hostname="n1"'
        labels += f',container="main",namespace="ml",pod="{now["pod"]}"' if now["pod"] else ""
        text = f"# TYPE DCGM_FI_DEV_FB_USED gauge\nDCGM_FI_DEV_FB_USED{{{labels}}} {now['value']}\n"
        return now["status"], {"Content-Type": "text/plain; version=0.0.4"}, text.encode()

    def show(until, **changes):
        shown.update(changes)
        query = {"query": until}
        eventually(lambda: len(http.get("/api/v1/query", params=query).json()["data"]["result"]) == len(JOBS))

    def twice(value):
        used = f"DCGM_FI_DEV_FB_USED[{GAP}s]"
        return f"count_over_time({used}) >= 2 and min_over_time({used}) == {value}"

    with servers.serving(exporter) as url:
        own = {"pod": "gpu-metrics-x7k2p", "namespace": "monitoring", "container": "exporter"}
        target = {"static_configs": [{"targets": [url.removeprefix("http://")], "labels": own}]}
        jobs = [
            {"job_name": job, "honor_labels": job == "honoured", "scrape_interval": "250ms"} | target for job in JOBS
        ]
        with (
            servers.prometheus(tmp_path_factory.mktemp("scraping"), jobs=jobs) as prometheus,
            httpx.Client(base_url=prometheus, trust_env=False, timeout=60) as http,
        ):
            show(twice(0))
            show(twice(1), pod="done", value=1)
            show("up == 0", status=500)
            show(twice(2), status=200, pod="live", value=2)
            yield prometheus


@pytest.fixture(params=JOBS)
def command(request, scraped, cli):
    """That of an import, once the last pod is in the part of the window that is settled."""
    options = ("--from", "20m ago", "--max-gap", GAP, "--select", f"job={request.param}")
    command = ("import", "prometheus", scraped, *options)
    eventually(lambda: "such as ml/live" in cli(*command, "--dry-run").stderr, timeout=120, interval=0.3)
    return command


def test_a_pod_that_still_runs_is_recorded_only_if_no_watcher_is_to_come(command, cli, client):
    assert "Start the watcher first" in cli(*command, exits=2).stderr
    assert list(client.grants()) == []

    said = cli(*command, "--no-watcher", "--json")
    grants = list(client.grants())
    assert list(dict.fromkeys(grant.name for grant in grants)) == ["ml/done", "ml/live"]
    assert {(grant.queue, grant.node, grant.devices) for grant in grants} == {("root.ml", "n1", ("GPU-a",))}
    assert "are not settled" in said.stderr
    assert sum(row.gpu_seconds for row in client.usage()) == pytest.approx(json.loads(said.stdout)["gpu_seconds"])


def test_a_pod_that_the_watcher_holds_does_not_stop_an_import(command, cli, client):
    client.declare_node("n1", devices=[Device("n1-gpu0")])
    client.batch([Adopt("uid", "n1", Ask("ml/live", gpus=Gpus()), started_at=datetime.now(UTC) - timedelta(hours=1))])

    cli(*command)
    assert {grant.name for grant in client.grants(open=False)} == {"ml/done"}
