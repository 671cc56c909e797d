"""Every file of tests/scenarios, against real replicas."""

import pytest

from tests.support.databases import fresh_database
from tests.support.replicas import Replica, leader_of
from tests.support.scenarios import SCENARIOS, Player


@pytest.mark.parametrize("batched", [False, True], ids=["routes", "batch"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_the_scenario_holds(server, name, batched):
    Player(server, batched).play(SCENARIOS[name])


@pytest.fixture(scope="module")
def pair(postgres):
    with fresh_database(postgres) as url, Replica(url) as first, Replica(url) as second:
        yield first, second


@pytest.mark.parametrize("name", [name for name, scenario in SCENARIOS.items() if "failover" in scenario["steps"]])
def test_the_scenario_holds_with_the_leader_killed_at_each_failover(pair, name):
    def failover(cluster):
        leader = leader_of([replica.wait_ready() for replica in pair], cluster)
        epoch = leader.status(cluster)["epoch"]
        leader.kill()
        standby = leader_of([replica for replica in pair if replica is not leader], cluster)
        assert standby.status(cluster)["epoch"] > epoch
        leader.start(wait=False)
        return standby

    first, _ = [replica.wait_ready() for replica in pair]
    Player(first, failover=failover).play(SCENARIOS[name])
