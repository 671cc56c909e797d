"""A new command or event belongs in several tables. Each test here names the one in which it was forgotten."""

from pathlib import Path
from typing import get_args

import msgspec
import pytest

from api.http.commands import ROUTES
from ledger.core.model import commands
from ledger.core.model.events import FACTS, AllocationFact, Asked, Ran, Seen
from ledger.core.model.statements import CloseStatement
from ledger.core.model.views import AllocationView, ApplicationView, GangView
from ledger.core.rules import access, decide, recall
from ledger.core.state import apply, lifecycle
from ledger.core.state.state import State
from projections.audit import tally
from tests.support.command_generator import WEIGHTS

COMMANDS = {one for one in vars(commands).values() if isinstance(one, type) and commands.Command in one.__mro__[1:]}


def tag(command):
    return command.__struct_config__.tag


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(get_args(commands.AnyCommand), id="AnyCommand in ledger/core/model/commands.py"),
        pytest.param(decide._RULES, id="_RULES in ledger/core/rules/decide.py"),
        pytest.param(access.COMMANDS["admin"], id="the roles in ledger/core/rules/access.py"),
        pytest.param([route.command for route in ROUTES], id="ROUTES in api/http/commands.py"),
        pytest.param(
            [one for one in COMMANDS if tag(one) in WEIGHTS], id="WEIGHTS in tests/support/command_generator.py"
        ),
    ],
)
def test_every_command_is_in(table):
    assert set(table) - {CloseStatement} == COMMANDS


def test_no_caller_can_send_a_statements_figures():
    assert CloseStatement not in (*get_args(commands.AnyCommand), *(route.command for route in ROUTES))


@pytest.mark.parametrize(
    "command", [route.command for route in ROUTES if route.result in (AllocationView, ApplicationView, GangView)]
)
def test_a_command_on_what_can_leave_memory_has_it_recalled(command):
    """Forgotten in ledger/core/rules/recall.py, it would take an id that has ended for a new one."""
    filler = {"id": "old", "members": (), "ask": None, "plan": commands.PlanToApply((), ())}
    fields = {field.name: filler.get(field.name) for field in msgspec.structs.fields(command) if field.required}

    assert recall.unknown_ids(State(), [command(**fields)]) == {"old"}


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(apply._EFFECTS, id="_EFFECTS in ledger/core/state/apply.py"),
        pytest.param(tally._STEPS, id="_STEPS in projections/audit/tally.py"),
    ],
)
def test_every_event_is_in(table):
    assert set(table) == set(FACTS)


def test_every_step_of_an_allocation_is_in_its_lifecycle():
    steps = {fact for fact in FACTS if issubclass(fact, AllocationFact) and not issubclass(fact, Asked | Seen | Ran)}

    assert steps <= set(lifecycle._STEPS)


def test_the_manual_names_every_command_and_event():
    manual = "".join(page.read_text() for page in (Path(__file__).parents[2] / "docs").rglob("*.md"))
    names = [*map(tag, COMMANDS), *(fact.type for fact in FACTS)]

    assert [name for name in names if f"`{name}`" not in manual] == []


def test_a_member_of_a_gang_has_the_fields_of_an_allocate():
    common = commands.Command.__struct_fields__

    def fields(struct):
        return {
            (one.name, repr(one.type), one.default) for one in msgspec.structs.fields(struct) if one.name not in common
        }

    assert fields(commands.Member) == fields(commands.Allocate)
