"""Every file of tests/scenarios, against real replicas."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue

import pytest

from tests.support.databases import fresh_database
from tests.support.replicas import Replica, leader_of
from tests.support.scenarios import SCENARIOS, Player

WITH_FAILOVER = [name for name, scenario in SCENARIOS.items() if "failover" in scenario["steps"]]


@pytest.mark.parametrize("batched", [False, True], ids=["routes", "batch"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_the_scenario_holds(server, name, batched):
    Player(server, batched).play(SCENARIOS[name])


def play_side_by_side(leader, standby, pool):
    """Each scenario has its own cluster, and waits at a `failover` for the others, so that one kill serves them all."""
    arrivals = SimpleQueue()

    def failover(cluster):
        arrivals.put((cluster, successor := SimpleQueue()))
        return successor.get(timeout=120)

    players = {name: Player(leader, failover=failover) for name in WITH_FAILOVER}
    for player in players.values():
        leader_of([leader], player.cluster)
    standby.start()  # Only now, so that the other leads every cluster.
    plays = {name: pool.submit(player.play, SCENARIOS[name]) for name, player in players.items()}
    for play in plays.values():
        play.add_done_callback(lambda _: arrivals.put(None))
    waiting = plays
    while waiting := [arrival for _ in waiting if (arrival := arrivals.get(timeout=120))]:
        if standby.process.poll() is not None:
            standby.start()
        before = [leader.status(cluster) for cluster, _ in waiting]
        assert {status["role"] for status in before} == {"leader"}
        leader.kill()
        for (cluster, successor), status in zip(waiting, before, strict=True):
            assert leader_of([standby], cluster).status(cluster)["epoch"] > status["epoch"]
            successor.put(standby)
        leader, standby = standby, leader
    return plays


@pytest.fixture(scope="module")
def plays(postgres):
    with (
        fresh_database(postgres) as url,
        Replica(url, lease_seconds=600) as leader,
        closing(Replica(url, lease_seconds=600)) as standby,
        ThreadPoolExecutor(len(WITH_FAILOVER)) as pool,
    ):
        yield play_side_by_side(leader, standby, pool)


@pytest.mark.parametrize("name", WITH_FAILOVER)
def test_the_scenario_holds_with_the_leader_killed_at_each_failover(plays, name):
    plays[name].result()
