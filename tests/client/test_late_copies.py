"""A refusal is final: a copy of the call that went unanswered is not written afterwards."""

import secrets

import pytest

from ledger import Client, NoCapacity, OutcomeUnknown
from tests.support.gpus import allocate, declare, granted
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

ONE_GPU = {"gpus": 1}
LATE = {"type": "allocate", "id": "late", "ask": ONE_GPU}


def standby_has_answered(standby, count):
    lines = standby.http.get("/metrics").text.splitlines()
    kinds = ('gpuledger_requests_total{kind="command"', 'gpuledger_requests_total{kind="batch"')
    return sum(float(line.split()[-1]) for line in lines if line.startswith(kinds)) >= count


@pytest.mark.parametrize("batched", [False, True], ids=["alone", "in a batch"])
def test_a_copy_that_a_frozen_standby_holds_is_void_once_its_resend_was_refused(start_replica, batched):
    leader = start_replica()
    standby = start_replica()
    declare(leader, gpus=1)
    with Client([standby.url, leader.url], timeout=1) as client:
        client.allocate("first", ONE_GPU)
        standby.freeze()
        if batched:
            assert client.batch([LATE]).results[0].problem.code == "no_capacity"
        else:
            with pytest.raises(NoCapacity):
                client.allocate("late", ONE_GPU)
        client.release("first")
        standby.thaw()
        eventually(lambda: standby_has_answered(standby, 2) or "412" in standby.log)

        assert granted(leader) == ["first"]


def test_a_standby_that_lost_its_leader_is_asked_again_before_that_leader_is(start_replica):
    leader = start_replica(lease_seconds=1)
    standby = start_replica(lease_seconds=1)
    declare(leader)
    leader.freeze()

    with Client([standby.url, leader.url], timeout=600) as client:
        assert client.allocate("a", ONE_GPU).changed


def send(replica, cluster, copy, id="late"):
    path, body = f"/v1/clusters/{cluster}/allocations/{id}/allocate", {"ask": {"gpus": {}}}
    return replica.http.post(path, json=body, headers={"Ledger-Copy": copy})


@pytest.fixture
def full(server, cluster):
    """A cluster whose one GPU is held by `first`."""
    with Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=[{"id": "g0"}])
        client.allocate("first", ONE_GPU)
        yield client


def test_the_leader_turns_away_a_refused_copy_and_earlier_ones_but_not_later_ones(server, cluster, full):
    call = secrets.token_hex(8)
    refused = send(server, cluster, f"{call} 2")
    term = refused.headers["Ledger-Term"]
    full.release("first")

    stale = [f"{call} 1 {term}", f"{call} 2 {term}", f"{call} 1", f"{secrets.token_hex(8)} 1 0.0.0"]
    assert refused.json()["code"] == "no_capacity"
    assert [send(server, cluster, copy).json()["code"] for copy in stale] == ["stale_copy"] * 4
    assert send(server, cluster, f"{call} 3 {term}").json()["changed"]


def test_the_client_follows_into_a_new_term_without_a_retry(server, cluster, full):
    with Client(server.url, cluster=cluster, retry_seconds=0) as client:
        client.release("first")
        epoch = client.status().epoch
        server.http.post(f"/v1/clusters/{cluster}/rebuild").raise_for_status()
        eventually(lambda: client.status().epoch > epoch + 1 and client.status().role == "leader")

        assert client.allocate("second", ONE_GPU).changed


@pytest.mark.parametrize("batched", [False, True], ids=["alone", "in a batch"])
def test_a_first_call_whose_copy_went_unanswered_cannot_be_refused_for_good(start_replica, batched):
    leader = start_replica()
    standby = start_replica()
    declare(leader, gpus=1)
    allocate(leader, "first", "g0")
    standby.freeze()

    with Client([standby.url, leader.url], timeout=1) as client, pytest.raises(OutcomeUnknown) as caught:
        client.batch([LATE]) if batched else client.allocate("late", ONE_GPU)

    assert isinstance(caught.value.__cause__, NoCapacity)


@pytest.mark.parametrize("copy", ["short 1", "a" * 16, "a" * 16 + " 0", "a" * 16 + " 1 a term"])
def test_a_malformed_header_is_refused(server, cluster, copy):
    assert send(server, cluster, copy).json()["code"] == "invalid"


def test_a_caller_without_the_header_hears_of_no_term(server, cluster):
    assert "Ledger-Term" not in server.http.put(f"/v1/clusters/{cluster}/nodes/n1", json={}).headers
