"""The speed benchmark runs, and counts only work that was done and answers that are right."""

import asyncio
import subprocess
import sys
from contextlib import closing
from decimal import Decimal

import pytest

import migrations
from benchmarks.speed import etcd_peer
from benchmarks.speed.bench import report, verify_chain
from benchmarks.speed.grpc_wire import GrpcWire
from benchmarks.speed.history import require_same
from benchmarks.speed.wire import Wire
from benchmarks.speed.work import lasting
from benchmarks.year import write_year
from tests.support.needs import CHECKOUT, program
from tests.support.servers import query

WAYS = {
    "gateway": (lambda url: Wire.open(url, {}), etcd_peer.by_gateway),
    "grpc": (lambda url: GrpcWire.open(url, "/etcdserverpb.KV/Txn"), etcd_peer.by_grpc),
}


@pytest.fixture(scope="module")
def etcd(tmp_path_factory):
    program("etcd")
    with etcd_peer.etcd(tmp_path_factory.mktemp("etcd")) as url:
        yield url


@pytest.mark.parametrize("way", WAYS)
def test_etcd_applies_a_transaction_only_at_the_revision_that_guards_it(etcd, way):
    (connect, transact), key = WAYS[way], way.encode()

    async def claim_twice():
        with closing(await connect(etcd)) as wire:
            first = await transact(wire, key, 0, {key: b"a" * 300})
            with pytest.raises(RuntimeError, match="did not apply"):
                await transact(wire, key, 0, {key: b"b"})
            assert await transact(wire, key, first, {key: None}) == first + 1
            assert await transact(wire, key, 0, {key: b"c"}) == first + 2

    asyncio.run(claim_twice())


def test_each_command_that_is_counted_is_one_revision_of_etcd(etcd):
    async def run():
        scheduler = etcd_peer.Scheduler(etcd, nodes=10)
        await scheduler.set_up()
        before = max(scheduler.revisions.values())
        runs = [await through(8, lasting(0.2)) for through in (scheduler.through_gateway, scheduler.through_grpc)]
        with closing(await Wire.open(etcd, {})) as wire:
            after = await etcd_peer.by_gateway(wire, b"last", 0, {b"last": b"x"}) - 1
        assert after - before == sum(one.commands for one in runs)
        assert len(scheduler.free) == 80 - 64

    asyncio.run(run())


def test_usage_must_equal_duckdbs_to_the_thousandth():
    sums = {"gpu_seconds": "1.001", "gpu_memory_mib_seconds": "80.5", "physical_gpu_seconds": "0.25"}
    ours = [{"start": "2024-02-01T00:00:00Z", "key": {"queue": "q", "model": "m"}}]
    ours[0] |= {name: Decimal(amount) for name, amount in sums.items()}
    same = ["2024-02", "q", "m", 1_000_500_000, 80_500_000, 250_000_000]
    require_same(ours, [same])

    for theirs in [], [same, same], [[*same[:3], 1_000_499_999, *same[4:]]], [["2024-03", *same[1:]]]:
        with pytest.raises(RuntimeError, match="differ"):
            require_same(ours, theirs)


def test_a_chain_that_does_not_lead_to_the_head_fails_the_run(database_url):
    migrations.upgrade(database_url)
    asyncio.run(write_year(database_url, "default", 100))
    verify_chain(database_url)
    query(database_url, "UPDATE gpuledger.clusters SET hash = sha256(hash)")

    with pytest.raises(RuntimeError, match="do not lead to its head"):
        verify_chain(database_url)


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        ({"at_least": 1.5}, "≥ 1.5 | met"),
        ({"at_least": 1.6}, "≥ 1.6 | missed"),
        ({"at_most": 1.5}, "≤ 1.5 | met"),
        ({"at_most": 1.4}, "≤ 1.4 | missed"),
        ({}, "|"),
    ],
)
def test_a_row_says_whether_its_ratio_meets_the_target(capsys, target, verdict):
    report("a; b", 3000, 2000, **target)

    assert capsys.readouterr().out == f"| a; b | 3,000 | 2,000 | 1.5 | {verdict} |\n"


def test_a_tiny_run_prints_its_rows_and_says_that_it_finished():
    command = [sys.executable, "-m", "benchmarks.speed", "--tiny", "--offline", "history", "replay"]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert "| events/s replayed; by a2fff74 |" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("Finished history, replay in ")
