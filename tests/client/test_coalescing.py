"""Calls that share a request, against real replicas."""

import asyncio
import copy
import os
import pickle
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

import pytest

from ledger import AsyncClient, Client, DeviceBusy, Invalid, NoCapacity, Receipt
from ledger.client.coalescing.bundles import Bundling
from ledger.replica.submissions import BACKLOG_REQUESTS
from tests.support.releases import FORMAT_1, Release
from tests.support.waiting import eventually

ONE_GPU = {"gpus": 1}
CALLERS, GPUS = 64, 8


@pytest.fixture
def bundles(monkeypatch):
    """How many bundles got each status. None stands for no answer."""
    seen, unpack = Counter(), Bundling.unpack

    def noting(self, bundle, answer):
        seen[getattr(answer, "status", None)] += 1
        return unpack(self, bundle, answer)

    monkeypatch.setattr(Bundling, "unpack", noting)
    return seen


def at_once(url, make_calls, **options):
    async def run():
        async with AsyncClient(url, **options) as client:
            return await asyncio.gather(*make_calls(client), return_exceptions=True)

    return asyncio.run(run())


def test_each_task_gets_its_own_receipt_or_refusal(server, cluster, client, bundles):
    client.declare_node("n1", devices=[{"id": "g0"}])
    huge = {"labels": {f"l{number}": "x" * 4000 for number in range(10)}}

    def calls(own):
        yield from (own.ask(f"a{number}", {"name": "é" * 1500}) for number in range(CALLERS))
        yield own.ask("huge", huge)
        yield own.ask("bad", {"gpus": {"count": -1}})
        yield own.allocate("greedy", {"gpus": 2})

    *receipts, bad, greedy = at_once(server.url, calls, cluster=cluster, retry_seconds=0)

    log = {event.seq: (event.hash, event.data["id"]) for event in client.events()}
    assert [log[one.seq] for one in receipts] == [(one.hash, one.result.id) for one in receipts]
    assert [one.result.id for one in receipts] == [*(f"a{number}" for number in range(CALLERS)), "huge"]
    with pytest.raises(NoCapacity) as alone:
        client.allocate("greedy", {"gpus": 2})
    assert (type(bad), type(greedy), vars(greedy)) == (Invalid, NoCapacity, vars(alone.value))
    assert bundles.keys() == {200}


def test_a_burst_of_tasks_waits_in_the_client_rather_than_be_shed(server, cluster, bundles):
    burst = range(3 * BACKLOG_REQUESTS)

    answers = at_once(server.url, lambda own: (own.ask(f"a{n}", {}) for n in burst), cluster=cluster, retry_seconds=0)

    assert {type(one) for one in answers} == {Receipt} and bundles.keys() == {200}


def test_lone_calls_and_those_of_a_client_that_is_told_not_to_share_no_request(server, cluster, client, bundles):
    with ThreadPoolExecutor(1) as pool:
        receipts = list(pool.map(client.declare_node, ["n1", "n2", "n3"]))
    receipts += at_once(server.url, lambda own: [own.ask("lone", {})], cluster=cluster)
    receipts += at_once(server.url, lambda own: (own.ask(id, {}) for id in "abcd"), cluster=cluster, coalesce=False)

    assert all(one.changed for one in receipts) and not bundles


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_shares_no_call_id_and_no_connection_with_its_parent(client):
    client.declare_node("n1")

    def refusals():
        """A leader would turn away a second call with a refused one's id."""
        for _ in range(20):
            with pytest.raises(NoCapacity):
                client.allocate(f"a{os.getpid()}", ONE_GPU)
            assert client.ask(f"b{os.getpid()}", {}).result.id == f"b{os.getpid()}"

    next_id = client._replicas._ids.next()
    if not (child := os.fork()):
        try:
            assert client._replicas._ids.next()[:20] != next_id[:20]
            refusals()
            os._exit(0)
        finally:
            os._exit(1)
    refusals()

    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda client: pickle.loads(pickle.dumps(client))])
def test_a_client_can_be_handed_to_another_process_and_numbers_its_own_calls_there(client, duplicate):
    client.declare_node("n1")

    with duplicate(client) as other:
        assert other._replicas._ids.next()[:20] != client._replicas._ids.next()[:20]
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(lambda id: other.ask(id, {}).changed, "abcdefgh"))


@contextmanager
def contending(client, gpus):
    """Threads that fight over so many GPUs. Yields their receipts, and afterwards checks the log against those."""
    receipts, stop, numbers = [], threading.Event(), count()

    def contend(device):
        while not stop.is_set():
            id = f"job-{next(numbers)}"
            with suppress(DeviceBusy):
                receipts.append(("allocation.allocated", client.allocate(id, ONE_GPU, devices=[device])))
                receipts.append(("allocation.released", client.release(id, 1)))

    client.declare_node("n1", devices=[{"id": f"g{number}"} for number in range(gpus)])
    with ThreadPoolExecutor(CALLERS) as pool:
        running = [pool.submit(contend, f"g{number % gpus}") for number in range(CALLERS)]
        try:
            yield receipts
        finally:
            stop.set()
    for one in running:
        one.result()

    events, holders = list(client.events()), {}
    written = [event for event in events if event.type in ("allocation.allocated", "allocation.released")]
    assert sorted((one.type, one.data["id"]) for one in written) == sorted(
        (kind, one.result.id) for kind, one in receipts
    )
    hashes = {event.seq: event.hash for event in events}
    assert all(hashes[one.seq] == one.hash for _, one in receipts)
    for event in written:
        if event.type == "allocation.allocated":
            assert event.data["grants"][0]["device"] not in holders.values()
            holders[event.data["id"]] = event.data["grants"][0]["device"]
        else:
            del holders[event.data["id"]]


def goes_on(receipts, bundles, status):
    """Waits for more receipts, and for more bundles with that status."""
    answered, carried = len(receipts), bundles[status]
    eventually(lambda: len(receipts) > answered + 2 * GPUS and bundles[status] > carried)


@pytest.mark.slow
def test_nothing_is_lost_or_granted_twice_when_the_leader_is_killed_under_many_threads(start_replica, bundles):
    leader = start_replica()
    standby = start_replica()

    with Client([leader.url, standby.url], retry_seconds=60) as client, contending(client, GPUS) as receipts:
        goes_on(receipts, bundles, 200)
        leader.kill()
        goes_on(receipts, bundles, 200)


@pytest.mark.slow
def test_a_client_falls_back_under_the_first_release_and_coalesces_once_that_is_replaced(
    database_url, start_replica, bundles, tmp_path, monkeypatch
):
    monkeypatch.setattr("ledger.client.coalescing.bundles.LONGEST_REST_SECONDS", 0.2)
    with Release.checked_out(FORMAT_1, tmp_path).replica(database_url) as old:
        new = start_replica()
        for url in old.url, new.url:
            bundles.clear()
            answers = at_once(url, lambda own: (own.ask(id, {}) for id in "abcdef"), retry_seconds=0)
            assert all(isinstance(one, Receipt) for one in answers) and bundles == {404: 1}

        # Each has a GPU of its own, since that release cannot make a refusal final.
        with Client(new.url, timeout=60) as client, contending(client, CALLERS) as receipts:
            goes_on(receipts, bundles, 404)
            old.stop()
            goes_on(receipts, bundles, 200)
