"""Lists by the start of an id."""

import pytest

from ledger import Client

IDS = ("a", "ab", "ab-1", "ab_z", "abz", "aB", "ac")


@pytest.fixture(scope="module")
def client(server):
    with Client(server.url, cluster=server.new_cluster()) as client:
        for id in IDS:
            client.declare_node(id, devices=[{"id": id}])
            client.declare_application(id)
            client.ask(id, {})
        for id in ("ab-1", "ac"):
            client.release(id)
            client.end_application(id, "completed")
        client.declare_queue("root.last")
        yield client


@pytest.mark.parametrize("kind", ["allocations", "applications", "devices", "nodes"])
@pytest.mark.parametrize("past", [False, True])
def test_a_prefix_keeps_the_ids_that_start_so_live_or_ended(client, kind, past):
    def listed(prefix):
        return [one.id for one in getattr(client, kind)(prefix=prefix, seq=client.status().seq - past)]

    assert listed("ab") == ["ab", "ab-1", "ab_z", "abz"]
    assert listed("ab_") == ["ab_z"]
    assert listed("b") == []
