"""However much one command or one moment asks of the writer, it pauses, and commits in pieces where it may."""

import asyncio
import json
from datetime import UTC, datetime
from itertools import count

import pytest

from ledger.core.placement import best_fit
from ledger.log.chain import PendingAppend
from ledger.log.heads import Head
from ledger.replica.calls import Calls
from ledger.replica.group import CHAINED_AT_ONCE, Group
from ledger.replica.submissions import Submission
from ledger.replica.writer import EXPIRIES_A_COMMIT, LARGE_APPEND_EVENTS
from projections.audit.database import verify
from tests.support.ledgers import ACTOR, Core, parse

HEAD = Head(1, "default", 1, 0, b"", 2, None, None, None, "", False)
MEMBERS = 2 * CHAINED_AT_ONCE


def decided(core, command):
    """The group, and where the state stood at each pause, on a machine where every step outlasts a turn."""
    pauses = []

    async def give_way():
        pauses.append(core.state.seq)

    async def run():
        waiting = [(Submission(ACTOR, [parse(command)]), asyncio.get_running_loop().create_future())]
        group = Group(core.state, waiting, PendingAppend(core.position, 1, datetime.now(UTC)), None)
        await group.decide([], Calls(HEAD), count().__next__, give_way)
        return group

    return asyncio.run(run()), pauses


@pytest.fixture
def core():
    core = Core()
    core.declare_node("n1")
    core.declare_application("job")
    return core


def gang(ask):
    return {"type": "allocate_gang", "id": "job", "members": [{"id": f"m{n}", "ask": ask} for n in range(MEMBERS)]}


def test_the_writer_can_pause_after_each_event_of_one_command_which_still_ends_once(core):
    group, pauses = decided(core, gang({}))

    assert set(pauses) == set(range(2, 3 + 2 * MEMBERS))
    assert [json.loads(bytes(row.body))["last"] for row in group.new.rows] == [False] * (2 * MEMBERS - 1) + [True]


def test_it_can_pause_after_each_member_that_finds_no_place(core):
    group, pauses = decided(core, gang({"gpus": {}}))

    assert len(pauses) > 100 and not group.new.rows


def test_an_ask_with_a_selector_looks_only_at_the_nodes_that_have_its_label(monkeypatch):
    core, looked_at = Core(), []
    for number in range(600):
        core.declare_node(f"n{number:03}", labels={"rack": f"r{number // 2}"}, devices=[{"id": f"g{number}"}])
    lacking = best_fit.lacking
    monkeypatch.setattr(best_fit, "lacking", lambda *args: looked_at.append(args[1].id) or lacking(*args))
    ask = {"gpus": {}, "node_selector": {"rack": "r299"}}

    assert core.allocate("a", ask=ask).node == "n598"
    core.declare_node("n599", labels={"rack": "r0"}, devices=[{"id": "g599"}])
    core.declare_node("n007", labels={"rack": "r299"}, devices=[{"id": "g7"}])

    assert core.allocate("b", ask=ask).node == "n007"
    assert set(looked_at) == {"n598", "n007"}


def test_a_command_gets_in_between_grants_that_expire_together(ledger):
    cluster, many = ledger.new_cluster(), max(LARGE_APPEND_EVENTS, 5 * EXPIRIES_A_COMMIT)
    grants = [{"type": "allocate", "id": f"a{n}", "ask": {}, "ttl_seconds": 0.001} for n in range(many)]
    ledger.submit(cluster, [{"type": "declare_node", "id": "n1"}, *grants])

    answer = ledger.submit(cluster, [{"type": "declare_queue", "path": "root.a"}])
    while ledger.run(ledger.leading(cluster)).writer.state.expiring:
        ledger.submit(cluster, [])

    assert answer.position.seq - 2 * many <= 2 + 3 * EXPIRIES_A_COMMIT
    assert ledger.submit(cluster, []).position.seq == 2 + 3 * many
    assert ledger.run(verify(ledger.database, cluster, [])).ok


LARGE = {"labels": {f"key{number}": "x" * 4096 for number in range(256)}}


def test_large_grants_expire_one_to_a_commit(ledger):
    cluster = ledger.new_cluster()
    grants = [{"type": "allocate", "id": f"a{n}", "ask": LARGE, "ttl_seconds": 0.001} for n in range(3)]
    ledger.submit(cluster, [{"type": "declare_node", "id": "n1"}, *grants])
    while ledger.run(ledger.leading(cluster)).writer.state.expiring:
        ledger.submit(cluster, [])
    ledger.submit(cluster, [])

    expiries = [json.loads(body) for _, body in ledger.stored(cluster)[7:]]
    assert len({event["recorded_at"] for event in expiries}) == len(expiries) == 3


def test_large_asks_that_have_left_memory_are_recalled_a_few_at_a_time(ledger, monkeypatch):
    cluster, log, sizes = ledger.new_cluster(), ledger.context.replica.log, []
    releases = [{"type": "release", "id": f"a{n}", "ask": LARGE} for n in range(6)]
    ledger.submit(cluster, releases)

    async def counted(*args, about=log.about):
        sizes.append(len(found := await about(*args)))
        return found

    monkeypatch.setattr(log, "about", counted)
    again = ledger.submit(cluster, [{"type": "release", "id": one["id"]} for one in releases])

    assert [(one.events, one.result.state) for one in again.results] == [([], "released")] * 6
    assert sizes == [7, 5]
