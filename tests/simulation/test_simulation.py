"""The simulator finds nothing in the ledger, does find what is planted in it, and replays a seed exactly."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from ledger.core.model.events import FACTS
from tests.simulation import faults
from tests.simulation.planted import PLANTED
from tests.simulation.world import simulate
from tests.support.needs import CHECKOUT


def test_thousands_of_faults_of_every_kind_break_no_guarantee():
    reports = [simulate(seed) for seed in range(16)]
    inflicted = sum((report.faults for report in reports), Counter())

    assert {report.seed: report.violations for report in reports if report.violations} == {}
    assert inflicted.total() > 3000 and inflicted.keys() >= {*faults.KINDS, "client request repeated"}
    assert sum(report.outcomes["acknowledged"] for report in reports) > 500


@pytest.mark.slow
def test_the_runs_write_every_type_of_event():
    """But for a closing, whose figures come from SQL that the simulated log does not run."""
    missing = {fact.type for fact in FACTS} - {"statement.closed"}
    for seed in range(200):
        if not (missing := missing - simulate(seed).types):
            break

    assert not missing


@pytest.mark.slow
@pytest.mark.parametrize("fault", PLANTED)
def test_it_finds_that(fault):
    patch, violation = PLANTED[fault]

    with patch:
        assert any(violation in simulate(seed).violations for seed in range(200))


def test_a_seed_replays_exactly_in_another_process():
    code = (
        "from tests.simulation.world import simulate; r = simulate(5); print(r.head, r.seconds, r.faults, r.outcomes)"
    )
    here = simulate(5)

    there = subprocess.check_output(
        [sys.executable, "-c", code], cwd=CHECKOUT, env=os.environ | {"PYTHONHASHSEED": "7"}
    )

    assert there.decode().strip() == f"{here.head} {here.seconds} {here.faults} {here.outcomes}"
    assert simulate(6).head != here.head


@pytest.mark.parametrize("seed", [1013, 1689])
def test_a_leader_that_recalls_an_id_from_a_rewound_log_blames_no_caller(seed):
    assert simulate(seed).violations == {}
