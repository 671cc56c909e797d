"""A Prometheus that really scrapes, so that the `exported_` labels, `up` and staleness are its own work."""

import itertools
import json
from datetime import UTC, datetime, timedelta

import pytest

from ledger import Device
from ledger.core.model.commands import Adopt
from ledger.core.model.values import Ask, Gpus
from tests.sources.prometheus import servers
from tests.support.waiting import eventually

# Its pod at each scrape. It then stays with the last.
SCRIPT = [None] * 3 + ["done"] * 3 + ["fails"] + ["done"] * 3 + [None] * 3 + ["live"]
GAP = 3


@pytest.fixture(scope="module")
def scraped(tmp_path_factory):
    """The URL of a Prometheus with a job that honours the exporter's labels, and one that does not."""
    scrapes = {"/renamed": itertools.count(), "/honoured": itertools.count()}

    def exporter(path, _):
        pod = SCRIPT[min(next(scrapes[path]), len(SCRIPT) - 1)]
        labels = 'gpu="0",UUID="GPU-a",device="nvidia0",modelName="NVIDIA L4",Hostname="n1"'
        labels += f',container="main",namespace="ml",pod="{pod}"' if pod else ""
        text = f"# TYPE DCGM_FI_DEV_FB_USED gauge\nDCGM_FI_DEV_FB_USED{{{labels}}} 0\n"
        return 500 if pod == "fails" else 200, {"Content-Type": "text/plain; version=0.0.4"}, text.encode()

    with servers.serving(exporter) as url:
        own = {"pod": "gpu-metrics-x7k2p", "namespace": "monitoring", "container": "exporter"}
        target = {"static_configs": [{"targets": [url.removeprefix("http://")], "labels": own}]}
        jobs = [
            {
                "job_name": path[1:],
                "metrics_path": path,
                "honor_labels": path == "/honoured",
                "scrape_interval": "200ms",
            }
            | target
            for path in scrapes
        ]
        with servers.prometheus(tmp_path_factory.mktemp("scraping"), jobs=jobs) as prometheus:
            yield prometheus


@pytest.fixture(params=["renamed", "honoured"])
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
