"""The counts in what an import prints."""

import pytest

from gpuledger.plurals import counted


@pytest.mark.parametrize(
    ("several", "one"),
    [
        ("GPUs", "GPU"),
        ("new finished runs", "new finished run"),
        ("new runs that are still going", "new run that is still going"),
        ("commands were refused", "command was refused"),
        ("that were there already", "that was there already"),
        ("rows that repeat a run", "row that repeats a run"),
        ("pods still run", "pod still runs"),
        ("nodes, inferred from the jobs", "node, inferred from the jobs"),
        ("nodes' GPUs, inferred from their jobs", "node's GPUs, inferred from its jobs"),
        ("jobs that are over but have no End", "job that is over but has no End"),
        ("jobs that never ran and have no creation_time", "job that never ran and has no creation_time"),
        ("jobs placed on nodes that are not named", "job placed on nodes that are not named"),
        ("parts of runs that the watcher has", "part of a run that the watcher has"),
        ("are cut by the window", "is cut by the window"),
    ],
)
def test_a_count_of_one_is_in_the_singular(several, one):
    assert (counted(1, several), counted(1200, several)) == (f"1 {one}", f"1,200 {several}")
