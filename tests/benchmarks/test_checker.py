"""The campaign's checker passes a sound history, and names each kind of unsound one."""

import hashlib
import json
import subprocess
import sys

import pytest

from benchmarks.campaign.checker import Log, check
from benchmarks.campaign.records import Call
from tests.support.needs import CHECKOUT


class History:
    """`a` holds the only device, and then `b` does. Tests spoil one thing each."""

    def __init__(self):
        grant = {"attempt": 1, "grants": [{"device": "g", "milli": 1000}]}
        facts = [
            ("node.declared", {"id": "n", "devices": [{"id": "g"}]}),
            ("allocation.allocated", {"id": "a", **grant}),
            ("allocation.released", {"id": "a", "attempt": 1}),
            ("allocation.allocated", {"id": "b", **grant}),
        ]
        self.events = [
            {"seq": seq, "epoch": 2, "last": True, "type": type, "data": data}
            for seq, (type, data) in enumerate(facts, 1)
        ]
        hashes, held = [hash.hex() for hash, _ in self.rows()], (("g", 1000),)
        self.calls = [
            Call("allocate", "a", 1, 0, 1, "changed", 1, 2, hashes[1], held),
            Call("release", "a", 0, 2, 2, "changed", 3, 3, hashes[2]),
            Call("allocate", "b", 1, 4, 3, "changed", 5, 4, hashes[3], held),
        ]

    def rows(self):
        hash = bytes(32)
        for text in map(json.dumps, self.events):
            hash = hashlib.sha256(hash + text.encode()).digest()
            yield hash, text

    def kinds(self):
        return {violation.kind for violation in check(Log(self.rows()), self.calls)}


SPOILERS = {
    "gap": lambda h: h.events[3].update(seq=5),
    "deposed_leader_wrote": lambda h: h.events[3].update(epoch=1),
    "half_a_command": lambda h: (h.events[2].update(last=False), h.events[3].update(epoch=3)),
    "over_granted_in_log": lambda h: h.events[2].update(type="allocation.evicted"),
    "over_granted_to_clients": lambda h: setattr(h.calls[1], "sent", 6),
    "acknowledged_but_lost": lambda h: h.events.pop(),
    "refused_but_written": lambda h: setattr(h.calls[2], "outcome", "no_capacity"),
    "acted_twice": lambda h: h.events.append(h.events[2] | {"seq": 5}),
    "stale_answer": lambda h: setattr(h.calls[1], "floor", 4),
    "wrong_answer": lambda h: h.calls.append(Call("bind", "b", 1, 6, 4, "not_found")),
}


def test_a_sound_history_passes():
    assert History().kinds() == set()


@pytest.mark.parametrize("kind", SPOILERS)
def test_an_unsound_history_is_named(kind):
    history = History()
    SPOILERS[kind](history)
    assert kind in history.kinds()


def test_an_edited_event_breaks_the_chain():
    rows = [(hash, text.replace('"n"', '"m"')) for hash, text in History().rows()]
    assert [violation.kind for violation in Log(rows).violations] == ["broken_chain"]


def test_the_checker_loads_nothing_of_the_ledger():
    script = "import sys, benchmarks.campaign.checker; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=CHECKOUT).split()
    assert {name.partition(".")[0] for name in loaded} & {"benchmarks", "ledger", "projections", "api"} == {
        "benchmarks"
    }
