"""What a bill is made from, through a real replica and the client."""

from datetime import UTC, datetime, timedelta

import pytest
from prometheus_client.parser import text_string_to_metric_families

from ledger import Client, Invalid
from ledger.core.model.commands import DeclareQueue

HOUR = timedelta(hours=1)
MARCH = datetime(2025, 3, 1, tzinfo=UTC)
GPU = {"gpus": {}}


@pytest.fixture
def client(server, cluster):
    """An H100 that is cut in four, and two whole ones."""
    cards = [{"id": id, "model": "H100", "memory_mib": 80_000} for id in ("split", "g1", "g2")]
    slices = [{"id": f"mig{number}", "memory_mib": 20_000, "parent": "split"} for number in range(4)]
    with Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=cards + slices)
        yield client


def ran(client, id, device, start, end, ask=GPU):
    times = {"started_at": MARCH + start * HOUR, "ended_at": MARCH + end * HOUR}
    return client.adopt(id, node="n1", ask=ask, devices=[device], **times)


def hours(client, **filters):
    (row,) = client.usage(**filters)
    return row.gpu_seconds / 3600, row.physical_gpu_seconds / 3600


def test_a_card_cut_in_four_is_charged_once(client):
    for number in range(4):
        ran(client, f"job{number}", f"mig{number}", 0, 1)

    assert hours(client) == (4, 1)
    assert [grant.physical_share for grant in client.grants()] == [0.25] * 4


def test_whoever_takes_all_of_a_cards_memory_is_charged_the_card(client):
    ran(client, "job", "g1", 0, 2, {"gpus": {"milli": 0, "memory_mib": 80_000}})

    assert hours(client) == (0, 2)


def test_a_grant_keeps_the_share_that_it_had_when_it_was_made(client):
    client.allocate("job", {"gpus": {"milli": 100, "memory_mib": 40_000}}, devices=["g1"])

    client.declare_node("n1", devices=[{"id": "g1", "model": "H100", "memory_mib": 160_000}])
    client.release("job")

    assert [grant.physical_share for grant in client.grants()] == [0.5]


def test_a_figure_that_was_sent_stays_as_it_was_at_its_seq(client):
    march = {"since": MARCH, "until": MARCH + 24 * HOUR}
    sent = client.adopt("guess", node="n1", ask=GPU, devices=["g1"], assumed=True, started_at=MARCH).seq
    then = list(client.usage("device", seq=sent)), list(client.grants(seq=sent))

    client.adopt("guess", node="n1", devices=["g2"], corrects=True)
    client.release("guess", ended_at=MARCH + 3 * HOUR)
    ran(client, "late", "g1", 5, 6)

    assert (hours(client, seq=sent, **march), hours(client, **march)) == ((24, 24), (4, 4))
    assert (list(client.usage("device", seq=sent)), list(client.grants(seq=sent))) == then
    assert [(one.devices, one.assumed, one.granted_at) for one in client.grants(at=MARCH)] == [(("g2",), False, MARCH)]
    assert list(client.usage(seq=0)) == []
    with pytest.raises(Invalid, match="beyond the log"):
        list(client.usage(seq=10_000))


def test_a_past_job_is_in_conflict_only_with_those_that_held_its_gpu_then(client):
    client.allocate("now", GPU, devices=["g1"])
    ran(client, "first", "g1", 0, 4)
    ran(client, "next", "g1", 4, 5)
    assert list(client.conflicts()) == []
    digest = client.state().digest

    seq = ran(client, "intruder", "g1", 3, 9).seq

    (conflict,) = client.conflicts()
    assert (conflict.allocation, conflict.holders, conflict.backdated) == ("intruder", ("first", "next"), True)
    assert (conflict.opened_at, conflict.closed_at) == (MARCH + 3 * HOUR, MARCH + 5 * HOUR)
    assert [grant.allocation for grant in client.grants() if grant.conflicted] == ["intruder"]
    assert list(client.conflicts(seq=seq - 1)) == list(client.conflicts(open=True)) == []
    assert (client.device("g1").contenders, client.state().digest) == ((), digest)
    assert client.request("GET", f"/v1/clusters/{client.cluster}/verify")["overlaps"] == 1


def test_a_double_use_that_is_found_late_and_goes_on_is_one_conflict_that_says_when_it_began(client):
    client.adopt("first", node="n1", ask=GPU, devices=["g1"], started_at=MARCH + HOUR)
    client.adopt("second", node="n1", ask=GPU, devices=["g1"], started_at=MARCH)

    (conflict,) = client.conflicts()

    assert (conflict.began_at, conflict.closed_at, conflict.backdated) == (MARCH + HOUR, None, False)
    assert list(client.conflicts(until=MARCH + 2 * HOUR)) == list(client.conflicts(open=True)) == [conflict]
    assert list(client.conflicts(until=MARCH + HOUR)) == []


def test_a_guess_is_in_no_past_conflict(client):
    ran(client, "known", "g1", 0, 4)
    client.adopt("guess", node="n1", ask=GPU, devices=["g1"], assumed=True, started_at=MARCH)
    ran(client, "after", "g1", 4, 5)

    assert list(client.conflicts()) == []


def test_a_run_on_hardware_that_was_only_described_is_found_by_its_card(client):
    inventory = [{"id": "old-card"}, {"id": "old-mig", "parent": "old-card", "part": 0.5}]
    times = {"started_at": MARCH, "ended_at": MARCH + HOUR}
    client.adopt("job", node="old", ask=GPU | {"queue": "root.old"}, devices=["old-mig"], inventory=inventory, **times)

    assert hours(client, device="old-card") == hours(client, queue="root.old") == (1, 0.5)
    for kind, id in (("device", "old-card"), ("node", "old"), ("queue", "root.old")):
        assert len(list(client.history(kind, id))) == 1
    assert [node.id for node in client.nodes()] == ["n1"]


def test_metrics_count_a_card_once_and_agree_with_usage(server, client):
    ran(client, "job", "mig0", 0, 1)
    client.adopt("guess", node="n1", ask=GPU, started_at=MARCH)
    client.adopt("guess", node="n1", devices=["g2"], corrects=True)
    client.release("guess", ended_at=MARCH + HOUR)

    samples = {
        sample.name: sample.value
        for family in text_string_to_metric_families(server.http.get("/metrics").text)
        for sample in family.samples
        if sample.labels.get("cluster") == client.cluster
    }

    assert (samples["gpuledger_cards"], samples["gpuledger_physical_gpu_seconds"]) == (3, 4500)


def test_metrics_count_the_cards_behind_instances_that_name_none(server, client):
    labels = {"nvidia.com/gpu.product": "A100", "nvidia.com/gpu.count": "4"}
    for node, said in (("labelled", labels), ("bare", {})):
        devices = [{"id": f"{node}{n}", "model": "A100-MIG-3g.20gb", "part": 3 / 7} for n in range(4)]
        client.declare_node(node, devices=devices, labels=said)

    assert f'gpuledger_cards{{cluster="{client.cluster}"}} {3 + 4 + 2}.0' in server.http.get("/metrics").text


def test_pausing_and_resuming_are_in_the_log_once_with_who_and_why(client):
    before = client.status().seq
    for _ in range(2):
        client.pause("rack 4 is on fire")
    for _ in range(2):
        client.resume()

    paused, resumed = client.events(before)
    assert (paused.type, paused.data["reason"]) == ("cluster.paused", "rack 4 is on fire")
    assert (resumed.type, resumed.data["paused_for"]) == ("cluster.resumed", "rack 4 is on fire")
    assert resumed.data["reason"] == f"Resumed by {resumed.actor}."


def test_an_empty_log_stays_empty_through_a_pause(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        assert [(one.paused, one.seq) for one in (client.pause(), client.resume())] == [(True, 0), (False, 0)]


def test_warnings_come_with_a_receipt_and_with_each_result_of_a_batch(client):
    (warning,) = client.declare_queue("root.ml", max={"gpu_milli/h100": 1000}).warnings
    batch = client.batch([DeclareQueue(path="root.ml", max={"gpu_milli/h100": 1000}), DeclareQueue(path="root.web")])

    assert "`gpu_milli/H100`" in warning
    assert [result.warnings for result in batch.results] == [(warning,), ()]


def test_explain_says_when_another_scheduler_decides(client):
    client.ask("pod", GPU | {"labels": {"gpuledger.io/scheduler": "volcano"}})

    assert client.explain("pod").summary.startswith("Another scheduler, volcano, decides pod")
