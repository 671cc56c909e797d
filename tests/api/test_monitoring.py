"""Metrics, the alert rules and dashboard that read them, and the replica's log."""

import json
import re
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from api.metrics import figures
from ledger import Client, Refusal
from tests.support.databases import fresh_database
from tests.support.needs import program
from tests.support.proxy import Link
from tests.support.replicas import CHECKOUT, Replica, leader_of
from tests.support.waiting import eventually

ALERTS = CHECKOUT / "deploy" / "prometheus" / "alerts.yml"
RULES = {rule["alert"]: rule for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]}
PANELS = json.loads((CHECKOUT / "deploy" / "grafana" / "dashboard.json").read_text())["panels"]
PANEL_QUERIES = [target["expr"] for panel in PANELS for target in panel["targets"]]
GPU = {"gpus": {"count": 1}}


class Scrape:
    def __init__(self, replica, cluster="default"):
        self.text, self.cluster = replica.http.get("/metrics").raise_for_status().text, cluster
        self.samples = [one for family in text_string_to_metric_families(self.text) for one in family.samples]

    def by(self, name, *keys):
        return {
            tuple(one.labels[key] for key in keys): one.value
            for one in self.samples
            if one.name == f"gpuledger_{name}" and one.labels.get("cluster", self.cluster) == self.cluster
        }

    def __getitem__(self, name):
        return self.by(name).get(())


def promtool(*arguments, **options):
    done = subprocess.run([program("promtool"), *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def own_server(postgres):
    """The shared server has every other test's clusters, and a scrape reads them all."""
    with fresh_database(postgres) as url, Replica(url) as replica:
        yield replica


@pytest.fixture
def client(own_server):
    with Client(own_server.url, cluster=own_server.new_cluster()) as client:
        yield client


def test_each_gpu_is_counted_in_one_state(own_server, client):
    names = ("free", "shared", "whole", "conflict", "unhealthy", "split")
    devices = [*({"id": name, "model": "A"} for name in names), {"id": "mig", "model": "B", "parent": "split"}]
    client.declare_node("n1", devices=devices)
    client.declare_node("n2", devices=[{"id": "cordoned", "model": "A"}])
    client.set_node_status("n2", cordoned=True)
    client.set_device_health("unhealthy", False)
    client.allocate("a", {"gpus": {"milli": 300}}, devices=["shared"])
    client.allocate("b", {"gpus": {"count": 2}}, devices=["whole", "conflict"])
    client.adopt("c", GPU, node="n1", devices=["conflict"])

    scrape = Scrape(own_server, client.cluster)
    counted = {labels: count for labels, count in scrape.by("gpus", "model", "state").items() if count}
    assert counted == {("A", state): 1 for state in figures.DEVICE_STATES} | {("B", "free"): 1}
    assert (scrape["conflicts_open"], scrape.by("queue_used_gpus", "queue")) == (1, {("root",): 3.3})
    client.release("c")
    scrape = Scrape(own_server, client.cluster)
    assert (scrape["conflicts_open"], scrape["conflicts_total"]) == (0, 1)
    client.set_device_health("split", False)
    counted = Scrape(own_server, client.cluster).by("gpus", "model", "state")
    assert (counted["A", "unhealthy"], counted["B", "unavailable"]) == (2, 1)


def test_rollbacks_are_counted_apart_from_releases_and_commands_by_outcome(own_server, client):
    earlier = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
    node = {"type": "declare_node", "id": "n", "devices": [{"id": "g0"}, {"id": "g1"}]}
    client.batch([node | {"time": earlier}, {"type": "allocate", "id": "stuck", "ask": GPU, "time": earlier}])
    client.allocate("failed", GPU)
    client.prebind("failed", 1, ["volumes", "network"])
    client.rollback("failed", 1)
    client.rollback("failed", 1)
    client.release("failed")
    client.allocate("fresh", GPU)
    with pytest.raises(Refusal):
        client.batch([{"type": "release", "id": "stuck"}, {"type": "bind", "id": "fresh", "attempt": 7}], atomic=True)
    client.batch([{"type": "nonsense"}])

    scrape = Scrape(own_server, client.cluster)
    assert (scrape["grants_total"], scrape["rollbacks_total"], scrape["releases_total"]) == (3, 1, 0)
    assert (scrape["undos_owed"], scrape["grants_stuck_unbound"]) == (2, 1)
    assert scrape["oldest_unbound_grant_seconds"] >= 3600
    assert scrape.by("commands_total", "type", "outcome") == {
        ("declare_node", "changed"): 1,
        ("allocate", "changed"): 3,
        ("prebind", "changed"): 1,
        ("rollback", "changed"): 1,
        ("rollback", "unchanged"): 1,
        ("release", "changed"): 1,
        ("bind", "stale_attempt"): 1,
        ("unread", "invalid"): 1,
    }
    batches = sum(
        count for (kind, _), count in scrape.by("requests_total", "kind", "status").items() if kind == "batch"
    )
    assert scrape.by("request_duration_seconds_count", "kind")["batch",] == batches >= 3


def test_labels_that_users_choose_are_escaped_and_bounded(own_server, client):
    awkward = 'A "x"\\ \n} 1 ✓'
    models = [awkward, awkward, "M" * 4000, "M" * 4000, *(f"model-{number}" for number in range(200))]
    client.declare_node("n", devices=[{"id": f"g{at}", "model": model} for at, model in enumerate(models)])
    client.batch([{"type": "declare_queue", "path": f"root.q{number}"} for number in range(300)])
    own_server.http.post("/v1/clusters/made-up/allocations/a/release", json={})

    scrape = Scrape(own_server, client.cluster)
    free = {model: count for (model, state), count in scrape.by("gpus", "model", "state").items() if state == "free"}
    assert (free[awkward], free["M" * figures.LABEL_LENGTH], sum(free.values())) == (2, 2, len(models))
    assert len(free) == figures.MODELS + 1
    assert len(scrape.by("queue_used_gpus", "queue")) == figures.QUEUE_SERIES
    assert "made-up" not in scrape.text
    promtool("check", "metrics", input=scrape.text)


def test_alerts_and_panels_name_only_metrics_that_exist(own_server, client, tmp_path):
    client.declare_node("n", devices=[{"id": "g"}])
    client.declare_queue("root.a", max={"gpu_milli": 1000})
    queries = [*PANEL_QUERIES, *(rule["expr"] for rule in RULES.values())]
    assert set(re.findall(r"gpuledger_\w+", " ".join(queries))) <= {one.name for one in Scrape(own_server).samples}

    rules = [{"record": f"panel{at}", "expr": re.sub(r"\$__\w+", "5m", one)} for at, one in enumerate(PANEL_QUERIES)]
    (tmp_path / "panels.yml").write_text(yaml.safe_dump({"groups": [{"name": "panels", "rules": rules}]}))
    promtool("check", "rules", ALERTS, tmp_path / "panels.yml")
    promtool("check", "config", "--syntax-only", ALERTS.with_name("prometheus.yml"))


# A series: its values in a healthy ledger, and for each alert the values that must raise it and no other.
HERE = 'cluster="c",instance="a",job="gpuledger"'
BUCKET = 'gpuledger_request_duration_seconds_bucket{job="gpuledger",kind="command",le="%s"}'
REQUESTS = 'gpuledger_requests_total{job="gpuledger",kind="command",status="%s"}'
SERIES = {
    "conflicts_open": ("0+0x40", {"ConflictOpen": "1+0x40"}),
    "grants_stuck_unbound": ("0+0x38 1 1", {"GrantsStuckUnbound": "1+0x40"}),
    "undos_owed": ("0+0x35 1+0x4", {"UndosOwed": "1+0x40"}),
    "grants_total": ("0+100x40", {}),
    "rollbacks_total": ("0+5x40", {"ManyRollbacks": "0+30x40"}),
    f'gpuledger_gpus{{{HERE},state="unhealthy"}}': ("0+0x40", {"GpusUnhealthy": "2+0x40"}),
    "paused": ("0+0x40", {"Paused": "1+0x40"}),
    "database_up": ("1+0x40", {"DatabaseUnreachable": "0+0x40", "Down": "1"}),
    f"up{{{HERE}}}": ("1+0x40", {"ReplicaDown": "0+0x40"}),
    "issuers_failing": ("0+0x38 1 1", {"IssuerFailing": "1+0x40"}),
    "leader": ("1+0x39 0", {"NoLeader": "0+0x40"}),
    "halted": ("0+0x40", {"LogBroken": "0+0x39 1"}),
    "figures_complete": ("1+0x40", {"FiguresMissing": "0+0x40"}),
    "leader_changes_total": ("0+0x37 1 2 3", {"LeaderFlapping": "0+1x40"}),
    "standby_lag_events": ("50+0x40", {"StandbyBehind": "0+1000x40"}),
    REQUESTS % 200: ("0+1000x40", {}),
    REQUESTS % 409: ("0+500x40", {}),
    REQUESTS % 503: ("0+1x40", {"RequestsFailing": "0+100x40"}),
    # Counted beside their calls, the first would hide that fault and the second would feign it.
    REQUESTS.replace("command", "coalesced") % 200: ("0+0x40", {"RequestsFailing": "0+100000x40"}),
    REQUESTS.replace("command", "coalesced") % 503: ("0+100x40", {}),
    BUCKET % 0.1: ("0+1000x40", {"CommandsSlow": "0+900x40"}),
    BUCKET % 1: ("0+1000x40", {}),
    BUCKET % "+Inf": ("0+1000x40", {}),
}


def test_each_alert_fires_for_its_own_fault_and_none_for_a_healthy_ledger(tmp_path):
    def case(fault):
        series = [
            {"series": name if "{" in name else f"gpuledger_{name}{{{HERE}}}", "values": faults.get(fault, healthy)}
            for name, (healthy, faults) in SERIES.items()
        ]
        firing = [{"labels": f'{{alertname="GpuLedger{fault}"}}', "value": 1}] if fault else []
        check = {
            "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
            "eval_time": "40m",
            "exp_samples": firing,
        }
        return {"name": fault or "healthy", "interval": "1m", "input_series": series, "promql_expr_test": [check]}

    cases = [case(None), *(case(name.removeprefix("GpuLedger")) for name in RULES)]
    (tmp_path / "cases.yml").write_text(yaml.safe_dump({"rule_files": [str(ALERTS)], "tests": cases}))
    promtool("test", "rules", tmp_path / "cases.yml")


@pytest.fixture
def link(database_url):
    with Link(database_url) as link:
        yield link


def test_a_request_keeps_one_id_through_forwarding_and_a_failover_and_an_outage_show(link, start_replica):
    options = ("--log-format", "json", "--log-level", "debug")
    replicas = [start_replica(*options, url=link.url, wait=False) for _ in range(2)]
    leader = leader_of([replica.wait_ready() for replica in replicas])
    (standby,) = set(replicas) - {leader}
    path = "/v1/clusters/default/queues/root.a"
    made = standby.http.put(path, json={}, headers={"X-Request-Id": 'not "usable"'}).headers["X-Request-Id"]
    assert "usable" not in made
    assert standby.http.get(f"{path}?t=secret", headers={"X-Request-Id": "mine"}).headers["X-Request-Id"] == "mine"

    def logged(replica, id):
        return [entry for entry in map(json.loads, replica.log.splitlines()) if entry.get("request_id") == id]

    (forwarded,), (decided,) = eventually(lambda: logged(standby, made)), eventually(lambda: logged(leader, made))
    assert (forwarded["path"], forwarded["status"], decided["seq"]) == (path, 200, 1)
    assert eventually(lambda: logged(standby, "mine")) and "secret" not in standby.log
    assert [Scrape(one)["commands_total"] for one in (leader, standby)] == [1, None]

    before = Scrape(standby)
    assert before["leader"] == 0 and eventually(lambda: Scrape(standby)["standby_lag_events"] == 0)
    leader.kill()
    eventually(lambda: Scrape(standby)["leader"] == 1)
    assert Scrape(standby)["leader_changes_total"] == before["leader_changes_total"] + 1

    link.sever()
    cut_off = eventually(lambda: (scrape := Scrape(standby))["database_up"] == 0 and scrape)
    assert (cut_off["figures_complete"], cut_off["conflicts_open"]) == (0, None)
