"""What an event costs the inventories follows the event, and not the size of its node."""

import pytest

from ledger.core.state.changes import Changes
from ledger.core.state.state import size_of
from projections.read_models.inventories import INVENTORIES
from tests.support.ledgers import Core

ROW_BYTES = 150


def devices(prefix, count=255):
    return [{"id": f"{prefix}{number}", "model": "x" * 2000} for number in range(count)]


def written(core, commands):
    """The rows of one batch, whose events have distinct times, and the changes that they were made from."""
    core.state.journal = []
    for command in commands:
        core.send(command)
    changes = Changes(core.state.journal)
    return [row for _, rows in INVENTORIES.writes(core.state, changes) for row in rows], changes


@pytest.mark.parametrize(
    ("type", "id", "field"),
    [("set_device_health", "g0", "healthy"), ("set_node_status", "n", "cordoned"), ("set_node_status", "n", "missing")],
)
@pytest.mark.parametrize("batch", [1, 20])
def test_a_change_of_health_or_status_reads_one_device_at_most_and_writes_one_small_row(type, id, field, batch):
    core = Core()
    core.declare_node("n", devices=devices("g"))
    for number in range(1, 20):
        core.set_device_health(f"g{number}", healthy=False)
    flips = [{"type": type, "id": id, field: bool(number % 2) == (field == "healthy")} for number in range(20)]

    for first in range(0, len(flips), batch):
        rows, changes = written(core, flips[first : first + batch])

        assert 0 < len(rows) <= batch and max(map(size_of, rows)) < ROW_BYTES
        assert all(len(one.before.devices) == len(one.after.devices) <= 1 for _, one in changes.inventories)


def test_the_release_that_ends_a_quarantine_writes_one_small_row():
    core = Core()
    core.declare_node("n", devices=devices("old", 1))
    core.allocate("a", ask={"gpus": {}})
    core.declare_node("n", devices=devices("new"))

    (row,), _ = written(core, [{"type": "release", "id": "a"}])

    assert row["kind"] == "quarantined" and size_of(row) < ROW_BYTES


def test_a_declaration_writes_about_as_much_as_it_says_and_nothing_for_a_label():
    core, declaration = Core(), {"type": "declare_node", "id": "n", "devices": devices("g")}

    assert 1 < size_of(written(core, [declaration])[0]) / size_of(declaration) < 1.1
    assert written(core, [declaration | {"labels": {"rack": "7"}}])[0] == []
