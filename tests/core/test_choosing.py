"""Which of a caller's rules a request runs under."""

from datetime import UTC, datetime

import pytest

from ledger.core.model.refusals import Forbidden
from ledger.core.model.values import ANONYMOUS, Actor
from ledger.core.rules.choosing import choosing
from ledger.core.rules.decide import at_once, decide
from ledger.core.state.state import State
from tests.support.ledgers import parse, refused

NOW = datetime(2026, 1, 1, tzinfo=UTC)
IN_A, IN_B = Actor("ada", "user", queue="root.a"), Actor("ada", "scheduler", queue="root.b")


def ask(id, queue, **fields):
    return {"type": "ask", "id": id, "ask": {"queue": queue, **fields}}


def release(id):
    return {"type": "release", "id": id}


def chosen(*commands):
    """It also checks that trying them leaves nothing behind."""
    state = State()
    for command in ({"type": "declare_queue", "path": "root.a"}, {"type": "declare_queue", "path": "root.b"}):
        decide(state, parse(command), ANONYMOUS, NOW)
    decide(state, parse(ask("old", "root.b")), ANONYMOUS, NOW)
    before = state.seq, dict(state.allocations)
    try:
        return at_once(choosing(state, [*map(parse, commands)], Actor.any_of([IN_A, IN_B]), NOW))
    finally:
        assert (state.seq, state.allocations) == before


@pytest.mark.parametrize(
    ("commands", "rule"),
    [
        ([ask("x", "root.a")], IN_A),
        ([ask("x", "root.b")], IN_B),
        ([release("old")], IN_B),
        ([release("unknown"), ask("x", "root.b"), release("x")], IN_B),
        ([ask("x", "root.c"), ask("y", "root.b")], IN_B),
    ],
)
def test_it_is_the_one_that_allows_all_that_any_allows(commands, rule):
    assert chosen(*commands) == rule


def test_a_command_that_no_rule_allows_is_refused_under_all_of_them():
    with pytest.raises(Forbidden, match=r"user in every cluster, queue root\.a; scheduler in .* queue root\.b"):
        chosen(ask("x", "root.c"))


@pytest.mark.parametrize(
    "commands",
    [
        [ask("x", "root.a"), ask("y", "root.b")],
        [ask("x", "root.a"), release("old")],
        [ask("x", "root.a"), {"type": "declare_queue", "path": "root.b.more"}],
    ],
)
def test_a_batch_that_needs_two_is_refused(commands):
    with refused("forbidden"):
        chosen(*commands)
