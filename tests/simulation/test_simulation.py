"""The simulator finds nothing in the ledger, does find what is planted in it, and replays a seed exactly."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from ledger.core.model.events import FACTS
from tests.simulation import faults
from tests.simulation.planted import PLANTED, PLANTED_IN_SCHEDULING
from tests.simulation.world import has_schedulers, simulate
from tests.support.needs import CHECKOUT


@pytest.fixture(scope="module")
def reports():
    return [simulate(seed) for seed in range(16)]


def test_thousands_of_faults_of_every_kind_break_no_guarantee(reports):
    inflicted = sum((report.faults for report in reports), Counter())

    assert {report.seed: report.violations for report in reports if report.violations} == {}
    assert inflicted.total() > 3000 and inflicted.keys() >= {*faults.KINDS, "client request repeated"}
    assert sum(report.outcomes["acknowledged"] for report in reports) > 500


def test_the_runs_put_terms_and_reservations_to_work(reports):
    covered = sum((report.covered + report.faults for report in reports), Counter())
    wanted = {
        "terms", "leads resent", "freeze_scheduler", "kill_scheduler", "runtime request late", "workloads",
        "late binds barred", "verified frees", "refused as a stale term", "refused as unverified",
        "reservations", "reservations granted", "reservations expired", "reservations that outlasted a leader",
        "refused for a reservation", "plans applied", "requeues", "requeues resent in a later attempt",
    }  # fmt: skip

    assert wanted - covered.keys() == set()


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
        assert any(violation in simulate(seed).violations for seed in range(300) if not has_schedulers(seed))


@pytest.mark.slow
@pytest.mark.parametrize("fault", PLANTED_IN_SCHEDULING)
def test_its_schedulers_find_that(fault):
    patch, violation = PLANTED_IN_SCHEDULING[fault]

    with patch:
        assert any(violation in simulate(seed).violations for seed in range(200) if has_schedulers(seed))


def test_a_seed_replays_exactly_in_another_process(reports):
    code = """
from tests.simulation.world import simulate
for r in map(simulate, (4, 5)):
    print(r.head, r.seconds, r.faults, r.outcomes)
"""

    there = subprocess.check_output(
        [sys.executable, "-c", code], cwd=CHECKOUT, env=os.environ | {"PYTHONHASHSEED": "7"}
    )

    assert there.decode().splitlines() == [f"{r.head} {r.seconds} {r.faults} {r.outcomes}" for r in reports[4:6]]
    assert has_schedulers(4) and not has_schedulers(5) and len({report.head for report in reports}) == len(reports)
