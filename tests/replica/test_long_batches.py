"""Batches that take longer to decide than the lease lasts, or whose receipts are huge."""

from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.slow


def test_a_long_batch_keeps_the_lead_and_holds_up_no_other_cluster(start_replica):
    leader = start_replica(lease_seconds=2)
    other = leader.new_cluster()
    start_replica(lease_seconds=2)
    nodes = [
        {"type": "declare_node", "id": f"n{node}", "devices": [{"id": f"n{node}-g{gpu}"} for gpu in range(8)]}
        for node in range(300)
    ]
    leader.http.post("/v1/clusters/default/commands", json={"commands": nodes}).raise_for_status()
    before = [leader.status(name)["epoch"] for name in ("default", other)]
    # No two are alike, so each has to be tried on every node.
    hopeless = [{"type": "allocate", "id": f"a{n}", "ask": {"gpus": {"memory_mib": n + 1}}} for n in range(2500)]

    with ThreadPoolExecutor() as pool:
        batch = pool.submit(leader.http.post, "/v1/clusters/default/commands", json={"commands": hopeless}, timeout=240)
        served_meanwhile = 0
        while not batch.done() and served_meanwhile < 5:
            leader.http.put(f"/v1/clusters/{other}/queues/root.q{served_meanwhile}", json={}).raise_for_status()
            served_meanwhile += 1

    assert {result["problem"]["code"] for result in batch.result().json()["results"]} == {"no_capacity"}
    assert served_meanwhile == 5
    assert [leader.status(name)["epoch"] for name in ("default", other)] == before


def test_a_standby_passes_on_a_receipt_larger_than_it_buffers(start_replica):
    start_replica()
    standby = start_replica()
    labels = {f"key{number}": "x" * 4096 for number in range(256)}
    commands = [{"type": "declare_node", "id": "n1", "labels": labels}, *[{"type": "set_node_status", "id": "n1"}] * 20]

    answer = standby.http.post("/v1/clusters/default/commands", json={"commands": commands})

    assert standby.status()["role"] == "standby"
    assert "content-length" not in answer.headers
    assert [result["result"]["labels"] for result in answer.json()["results"]] == [labels] * 21
