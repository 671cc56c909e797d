"""Spin searches every state of ledger.pml, and must find the right violation when a safeguard is cut."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import program

pytestmark = pytest.mark.slow

MODEL = Path(__file__).with_name("ledger.pml")

# Assertions only, with whole states stored, so that no hash collision can hide one. Every step touches shared
# variables, which leaves partial order reduction nothing to save.
VERIFIER_OPTIONS = ["-DSAFETY", "-DNOFAIR", "-DNOREDUCE", "-DNOCOMP", "-DSFH", "-DMEMLIM=1024"]


@pytest.fixture
def search(tmp_path):
    """Build and run a verifier, and return its report. Optimizing it pays only for a long search."""

    def run(*command):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def search(*switches, terms=2, copies=2, optimize=False):
        spin, gcc = program("spin"), program("gcc")
        defines = [f"-D{name}" for name in (f"TERMS={terms}", f"COPIES={copies}", *switches)]
        run(spin, *defines, "-o3", "-a", MODEL)  # -o3: a statement merged with its guard would pass for reached.
        run(gcc, "-Og" if optimize else "-O0", "-w", *VERIFIER_OPTIONS, "-o", "pan", "pan.c")
        return run("./pan", "-E", "-w20")  # -E: a run that has used up its terms and copies is no deadlock.

    return search


def assert_exhaustive_and_clean(report):
    assert "Full statespace search" in report, report
    assert re.search(r"assertion violations\s+\+", report), report
    assert re.search(r"errors: 0$", report, re.MULTILINE), report
    assert not re.search(r"Search not completed|depth too small|MEMLIM|out of memory", report), report


def assert_broken(report):
    """Spin words a bad array index as a violated assertion too."""
    assert "assertion violated" in report, report
    assert "invalid array index" not in report, report


def unreached_statements(report):
    """No process ends, so the end of each is not one of them."""
    assert "d_step" not in MODEL.read_text(), "Spin reports no unreached statement inside a d_step: use atomic."
    assert report.count("unreached in proctype") == MODEL.read_text().count(" proctype "), report
    return [line for line in report.splitlines() if re.search(r", state \d+, ", line) and '"-end-"' not in line]


@pytest.mark.parametrize(("terms", "copies"), [(3, 2), (2, 3)])
def test_every_rule_holds_in_every_state(search, terms, copies):
    report = search(terms=terms, copies=copies, optimize=True)

    assert_exhaustive_and_clean(report)
    assert unreached_statements(report) == []


@pytest.mark.parametrize(
    ("cut", "rule"),
    [
        ("NO_EPOCH_CHECK NO_SEQ_CHECK", "one_holder"),
        ("NO_EPOCH_CHECK NO_SEQ_CHECK", "acts_once"),
        ("NO_CATCH_UP NO_SEQ_CHECK", "one_holder"),
        ("NO_CATCH_UP NO_SEQ_CHECK", "refusal_is_true"),
        ("NO_WAIT", "grant_is_logged"),
        # A refusal does not move `seq`, so only the epoch stops a deposed leader from granting an earlier copy.
        ("NO_EPOCH_CHECK", "refusal_is_final"),
        ("NO_VOIDING", "refusal_is_final"),
        ("NO_PIN_CHECK", "refusal_is_final"),
        ("NO_DOUBT", "refusal_is_final"),
    ],
)
def test_cutting_a_safeguard_breaks_its_rule(search, cut, rule):
    assert_broken(search(*cut.split(), f"ONLY={rule}"))


@pytest.mark.parametrize("cut", ["NO_CATCH_UP", "NO_SEQ_CHECK"])
def test_the_catch_up_and_the_check_of_seq_each_cover_for_the_other(search, cut):
    assert_exhaustive_and_clean(search(cut))


def test_a_refusal_is_not_final_if_the_network_repeats_an_unpinned_copy(search):
    """A limit of the protocol: the client knows of one copy and has its answer, and a later term takes the other."""
    assert_broken(search("REPEAT_UNPINNED", "ONLY=refusal_is_final"))
