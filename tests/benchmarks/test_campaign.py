"""A short fault campaign finds nothing in the ledger, and does find what is broken on purpose."""

import itertools

import pytest

from benchmarks.campaign import faults
from benchmarks.campaign.run import campaign
from tests.support.servers import OnePostgres, Patroni


@pytest.mark.slow
def test_no_fault_brings_a_duplicate_grant_or_loses_a_command():
    with OnePostgres() as postgres:
        report = campaign(postgres, seed=1, faults=len(faults.WEIGHTS), commands=5_000)

    assert report.violations == []
    assert report.faults.keys() == {fault.__name__ for fault in faults.WEIGHTS}
    assert report.terms > 2
    assert {call.type for call in report.calls if call.in_doubt and call.acknowledged} >= {"allocate", "bind"}
    assert any(call.outcome == "no_capacity" for call in report.calls)


@pytest.mark.slow
def test_nor_does_the_death_of_patronis_primary():
    with Patroni() as postgres:
        report = campaign(postgres, seed=2, faults=len(faults.WEIGHTS), commands=5_000)

    assert report.violations == []
    assert report.faults["kill_postgres"] >= 1


def sabotaged(sabotage, fault):
    with OnePostgres() as postgres:
        only = itertools.repeat(fault)
        return campaign(postgres, seed=3, faults=4, commands=0, only=only, sabotage=sabotage, patience=5).kinds()


@pytest.mark.slow
def test_the_checker_catches_leaders_without_the_fence():
    assert sabotaged("fence", faults.freeze).keys() & {"deposed_leader_wrote", "gap", "stale_answer"}


@pytest.mark.slow
def test_the_checker_catches_a_leader_that_neither_catches_up_nor_checks_the_head():
    assert sabotaged("catch-up", faults.kill).keys() >= {"over_granted_in_log", "wrong_answer"}
