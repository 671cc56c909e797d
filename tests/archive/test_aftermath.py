"""An undo or a correction is found by its attempt's node and device, though it is filed under neither."""

import pytest

import migrations
from ledger.core.model.filters import EventFilter
from ledger.log import aftermath, chain, read
from tests.support.archives import archived, hour, with_archive
from tests.support.databases import fresh_database
from tests.support.ledgers import InProcess


def attempt(id, number, node):
    return [
        {"type": "allocate", "id": id, "attempt": number, "ask": {"gpus": {}}, "devices": [f"{node}-g"]},
        {"type": "prebind", "id": id, "attempt": number, "steps": ["volumes", "network"]},
    ]


def undo(id, number, step):
    return {"type": "undo", "id": id, "attempt": number, "step": step}


def elsewhere(first):
    return [{"type": "declare_queue", "path": f"root.q{n}"} for n in range(first, first + 6)]


HOURS = [
    [{"type": "declare_node", "id": node, "devices": [{"id": f"{node}-g"}]} for node in ("n1", "n2")],
    [*attempt("a", 1, "n1"), {"type": "rollback", "id": "a", "attempt": 1}, undo("a", 1, "network")],
    [*elsewhere(0), undo("a", 1, "volumes"), *elsewhere(6)],
    [*attempt("a", 2, "n2"), {"type": "release", "id": "a", "attempt": 2}],
    [*attempt("b", 1, "n1"), {"type": "rollback", "id": "b", "attempt": 1}, {"type": "release", "id": "b"}],
    [*elsewhere(12), undo("a", 2, "network"), undo("b", 1, "network"), undo("a", 2, "volumes")],
    [
        {"type": "adopt", "id": "c", "ask": {"gpus": {}}, "node": "n2"},
        {"type": "adopt", "id": "c", "node": "n2", "devices": ["n2-g"], "corrects": True},
    ],
]
STEPS = {
    "n1": [("a", "undone"), ("a", "undone"), ("b", "undone")],
    "n2": [("a", "undone"), ("a", "undone"), ("c", "corrected")],
}


@pytest.fixture(scope="module")
def logged(postgres):
    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        ledger = InProcess(url)
        try:
            for number, commands in enumerate(HOURS):
                ledger.submit("default", [command | {"time": hour(number)} for command in commands])
            head = len(ledger.stored("default"))
        finally:
            ledger.close()
        yield url, head


async def found(database, wanted, head, limit, backwards):
    events, after, upto = [], 0, head
    async with database.reader() as connection:
        while rows := await read.search(connection, 1, wanted, after, upto, limit, backwards=backwards):
            events += [chain.decode(body) for _, _, body in rows]
            after, upto = (after, rows[-1][0] - 1) if backwards else (rows[-1][0], upto)
    return events[::-1] if backwards else events


async def check(database, head):
    for node, steps in STEPS.items():
        whole = await found(database, EventFilter(node=node), head, 100, False)
        verbs = [(event.data.id, event.data.type.partition(".")[2]) for event in whole]
        assert [one for one in verbs if one[1] in ("undone", "corrected")] == steps
        for wanted, expected in (
            (EventFilter(node=node), whole),
            (EventFilter(device=f"{node}-g"), whole),
            (EventFilter(node=node, allocation="a"), [event for event in whole if event.data.id == "a"]),
            (EventFilter(("allocation.undone",), node=node), [e for e in whole if e.data.type.endswith("undone")]),
            (EventFilter(node=node, queue="root.q0"), []),
        ):
            for backwards in (False, True):
                assert await found(database, wanted, head, 2, backwards) == expected, (wanted, backwards)


def test_a_place_has_its_undos_and_corrections_however_much_is_archived(logged, tmp_path, monkeypatch):
    url, head = logged
    for before in (0, 2, 5, 9):
        if before:
            archived(url, tmp_path, hour(before), segment_events=4)
        for scanned in (aftermath.SCANNED_EVENTS, 0):
            with monkeypatch.context() as patch:
                patch.setattr(aftermath, "SCANNED_EVENTS", scanned)
                with_archive(url, tmp_path, check, head)
