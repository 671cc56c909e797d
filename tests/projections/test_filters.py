"""On a random log, every filter finds the same in SQL, for the present, as in a replayed state, for the past."""

import random

import pytest

from ledger.core.model.filters import AllocationFilter, DeviceFilter, offered
from projections.history.queries import Moment
from projections.read_models.reading import Paging
from tests.support.command_generator import APPLICATIONS, KINDS, NODES, QUEUES, CommandGenerator, opening
from tests.support.ledgers import lines
from tests.support.recount import Recount

# What chance may not bring about: an undo that is owed, and a device that is quarantined.
RARE = [
    {"type": "declare_node", "id": "rare", "devices": [{"id": "old"}]},
    {"type": "allocate", "id": "owing", "ask": {"gpus": {}}, "devices": ["old"]},
    {"type": "prebind", "id": "owing", "attempt": 1, "steps": ["volumes", "claims", "network"]},
    {"type": "rollback", "id": "owing", "attempt": 1},
    {"type": "adopt", "id": "staying", "ask": {"gpus": {}}, "node": "rare", "devices": ["old"]},
    {"type": "declare_node", "id": "rare", "devices": [{"id": "new"}]},
]
VALUES = {
    "state": ["pending", "held", "allocated", "binding", "bound", "releasing", "released"],
    "queue": QUEUES,
    "node": NODES,
    "device": [f"{node}-g{index}" for node in NODES for index in ("0", "3", "3-m0")],
    "application": APPLICATIONS,
    "name": ["訓練/train", "b/'serve'"],
    "labels": [(("team", "x"),), (("team", "x"), ("team", "y"))],
    "model": ["H100", "L4", "1g"],
}


def questions(filter, pick):
    """Each field with each of its values, and then some pairs of fields."""
    fields = {one.name: [True, False] if kind == bool | None else VALUES[one.name] for one, kind, _ in offered(filter)}
    alone = [filter(**{name: value}) for name, values in fields.items() for value in values]
    return alone + [
        filter(**{name: pick.choice(fields[name]) for name in pick.sample([*fields], 2)}) for _ in range(10)
    ]


@pytest.mark.parametrize(("kind", "filter"), [("allocations", AllocationFilter), ("devices", DeviceFilter)])
def test_the_past_is_filtered_as_the_present_was(ledger, kind, filter):
    cluster, pick, recount = ledger.new_cluster(), random.Random(1), Recount()
    generator, present, telling = CommandGenerator(pick, recount), {}, set()

    def find(wanted, seq=None):
        return ledger.run(getattr(ledger.queries, kind)(cluster, wanted, Paging(1000), Moment(seq=seq))).items

    ledger.submit(cluster, opening(pick))
    for _ in range(6):
        for _ in range(6):
            recount.read(lines(ledger.stored(cluster)))
            ledger.submit(cluster, [generator.command(one) for one in pick.choices(KINDS, k=6)])
        seq = ledger.submit(cluster, RARE).position.seq
        everything = find(filter())
        for wanted in questions(filter, pick):
            present[seq, wanted] = found = find(wanted)
            if 0 < len(found) < len(everything) and len(wanted.given()) == 1:
                telling |= wanted.given().keys()
    # A question about the head goes to SQL.
    assert ledger.submit(cluster, [{"type": "declare_node", "id": "last"}]).position.seq > seq

    for (seq, wanted), found in present.items():
        assert find(wanted, seq) == found, (seq, wanted)
    assert telling == {one.name for one, _, _ in offered(filter)}, "each field must keep some and leave out others"
