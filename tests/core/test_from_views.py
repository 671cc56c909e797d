"""A state made from its views is as good as the one that they came from."""

import random

import msgspec
import pytest

from ledger.core.model.refusals import Refusal
from ledger.core.model.views import StateView
from ledger.core.state.from_views import state_of
from ledger.core.state.to_views import state_view
from tests.support.command_generator import KINDS, CommandGenerator, opening
from tests.support.ledgers import ACTOR, Core, lines, refused
from tests.support.recount import Recount


def copy_of(core, leaving_out=()):
    sent = msgspec.to_builtins(state_view(core.state, b""))
    for view in (sent, *sent["devices"]):
        for field in leaving_out:
            view.pop(field, None)
    copy = Core()
    copy.state, copy.now, copy.events = state_of(msgspec.convert(sent, StateView)), core.now, list(core.events)
    return copy


def outcome(core, command):
    try:
        decision = core.send(command)
    except Refusal as refusal:
        return refusal.problem()
    return decision.events, decision.result, state_view(core.state, b"")


@pytest.mark.parametrize("seed", range(12))
def test_the_copy_has_the_same_views_and_decides_the_next_commands_alike(seed):
    chance, core, recount, log = random.Random(seed), Core(), Recount(), []
    generator = CommandGenerator(chance, recount)
    for command in opening(chance):
        core.send(command)
    for _ in range(120):
        copy = copy_of(core)
        assert state_view(copy.state, b"") == state_view(core.state, b"")
        for kind in chance.choices(KINDS, k=4):
            log += lines(core.stored[len(log) :])
            recount.read(log)
            command = generator.command(kind)
            assert outcome(copy, command) == outcome(core, command)


@pytest.mark.parametrize("leaving_out", [(), ("bookkeeping", "quarantined")], ids=["this release", "a2fff74"])
def test_a_quarantined_device_is_not_offered_by_the_copy_until_the_absent_one_is_released(leaving_out):
    core = Core()
    core.declare_node("n1", devices=[{"id": "old"}])
    core.allocate("a", ask={"gpus": {}})
    core.declare_node("n1", devices=[{"id": "new"}])
    copy = copy_of(core, leaving_out)

    with refused("device_unavailable"):
        copy.allocate("b", ask={"gpus": {}}, devices=["new"])
    copy.release("a")
    assert copy.allocate("b", ask={"gpus": {}}).devices == ("new",)


def test_the_copy_knows_who_declared_an_application_and_that_it_runs():
    core = Core()
    core.declare_node("n1", devices=[{"id": "g0"}])
    core.declare_application("job")
    core.adopt("a", node="n1", ask={"application": "job"})

    application = copy_of(core).state.applications["job"]

    assert (application.declared_by, application.state) == (ACTOR.name, "running")
