"""A replay takes many events at once, and ends where one that takes them singly does."""

import pytest

from ledger.core.model.values import ROOT
from ledger.core.state.records import ImpossibleEvent
from ledger.log import bulk
from ledger.log.errors import BrokenLog
from ledger.log.replay import Replay
from projections.audit.log import verify_events
from tests.support.ledgers import Core
from tests.support.tampering import edited, random_log, rechained, tamperings

CACHES = ("free_room", "labelled")


@pytest.fixture(scope="module")
def logs():
    return [random_log(seed).stored for seed in range(4)]


def spelled(value):
    if isinstance(value, dict):
        return {key: spelled(one) for key, one in value.items()}
    if type(value).__eq__ is object.__eq__:
        return {name: spelled(getattr(value, name)) for name in getattr(value, "__slots__", None) or vars(value)}
    return value


def everything(state):
    state.pending(ROOT)
    state.forget()
    return spelled({name: value for name, value in vars(state).items() if name not in CACHES and value is not None})


@pytest.mark.parametrize("length", [3, 40, 10_000])
def test_sums_that_were_put_off_come_to_the_same(logs, length):
    for log in logs:
        singly, at_once = Replay(), Replay()
        for start in range(0, len(log), length):
            for event in log[start : start + length]:
                singly.step(*event)
            at_once.feed(log[start : start + length])

            assert everything(at_once.state) == everything(singly.state)
            assert at_once.position == singly.position


@pytest.mark.parametrize("kind", ["edited", "removed", "reordered", "added"])
def test_a_replay_stops_just_before_the_first_bad_event(logs, kind, monkeypatch):
    monkeypatch.setattr(bulk, "EVENTS", 20)
    replay = Replay()
    with pytest.raises(BrokenLog) as broken:
        replay.feed(tamperings(logs[0], 57)[kind][0])

    assert broken.value.seq == 57 and (replay.state.seq, replay.hash) == (56, logs[0][55][0])


def test_a_fault_in_the_events_comes_before_a_later_one_of_their_source(logs):
    def source():
        yield from tamperings(logs[0], 5)["edited"][0][:9]
        raise BrokenLog(10, "the file is cut short.")

    assert verify_events(source()).finding.seq == 5


def forged(seq, **data):
    """Events 1 to 4: a node, and the ask, grant and release of `a`."""
    core = Core()
    core.declare_node("n1", devices=[{"id": "g0"}])
    core.allocate("a", ask={"gpus": {"count": 1}})
    core.release("a")
    return rechained([edited(body, data=data) if at == seq else body for at, (_, body) in enumerate(core.stored, 1)])


@pytest.mark.parametrize(
    "ask", [{"name": "\0"}, {"labels": {"\0": ""}}, {"node_selector": {"a": "\0"}}, {"resources": {"gpu_milli": 1}}]
)
def test_an_ask_that_could_not_be_stored_is_not_read(ask):
    with pytest.raises(BrokenLog, match="cannot be read"):
        Replay().feed(forged(2, ask=ask))
    assert "cannot be read" in verify_events(forged(2, ask=ask)).finding.detail


def test_a_grant_on_no_node_is_impossible_even_if_it_ends_before_it_is_summed():
    with pytest.raises(ImpossibleEvent, match=r"Event 3 .* names 'n9'"):
        Replay().feed(forged(3, node="n9"))
