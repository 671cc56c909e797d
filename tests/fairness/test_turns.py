import asyncio

import pytest

from ledger.fairness.shares import current_caller
from ledger.fairness.turns import GIVE_WAY_SECONDS, Turns


class Scene:
    """A turn is named by its caller's letter and a number. Time passes only when one ends."""

    def __init__(self, loop):
        self.now, self.turns, self.began, self.tasks = 0, None, [], {}
        loop.time = lambda: self.now

    async def _take(self, name, until):
        current_caller.set(name[0])
        async with self.turns.turn(until):
            self.began.append(name)
            await asyncio.Event().wait()

    async def settle(self):
        for _ in range(5):
            await asyncio.sleep(0)

    async def ask(self, *names, until=None):
        self.tasks |= {name: asyncio.create_task(self._take(name, until)) for name in names}
        await self.settle()

    async def end(self, *names, after=1):
        self.now += after
        for name in names:
            self.tasks[name].cancel()
        await self.settle()


def staged(slots, spare=0):
    def decorate(test):
        async def run():
            scene = Scene(asyncio.get_running_loop())
            scene.turns = Turns(slots, spare)
            await test(scene)

        return lambda: asyncio.run(run())

    return decorate


@staged(2, spare=1)
async def test_a_lone_caller_has_every_slot_and_the_spare_one_is_for_a_caller_with_none(scene):
    await scene.ask("a1", "a2", "a3", "b1", "b2", "c1")
    assert scene.began == ["a1", "a2", "b1"]

    await scene.end("a1")
    assert scene.began[3:] == ["c1"]


@staged(1)
async def test_callers_alternate_and_each_keeps_its_order(scene):
    await scene.ask("a1", "a2", "a3", "a4", "b1", "b2")
    for _ in range(5):
        await scene.end(scene.began[-1])

    assert scene.began == ["a1", "b1", "a2", "b2", "a3", "a4"]


@staged(1)
async def test_one_long_turn_is_worth_many_short_ones(scene):
    await scene.ask("a1", "a2", "b1", "b2", "b3", "b4")
    await scene.end("a1", after=2.5)
    for _ in range(3):
        await scene.end(scene.began[-1])

    assert scene.began == ["a1", "b1", "b2", "b3", "a2"]


@staged(1)
async def test_callers_that_keep_coming_do_not_keep_out_one_that_has_used_much(scene):
    await scene.ask("a1", "a2", "b1")
    await scene.end("a1", after=100)
    await scene.ask("c1")
    await scene.end("b1")

    assert scene.began == ["a1", "b1", "a2"]


@staged(1)
async def test_a_newcomer_waits_for_one_turn_of_each_other_caller_however_much_a_third_has_used(scene):
    await scene.ask("a1", "a2", "b1", "b2", "b3")
    await scene.end("a1", after=100)
    await scene.ask("c1")
    await scene.end("b1")

    assert scene.began == ["a1", "b1", "c1"]


@staged(3)
async def test_long_turns_that_give_way_start_one_by_one_and_are_not_kept_out(scene):
    scene.turns.give_way_to("scheduler", True)
    await scene.ask("a1", "a2", "a3", "a4")
    for count in (2, 3, 3):
        await scene.end(after=GIVE_WAY_SECONDS)
        assert len(scene.began) == count


@staged(3)
async def test_while_they_give_way_each_caller_gets_one_and_afterwards_the_rest(scene):
    scene.turns.give_way_to("scheduler", True)
    await scene.ask("a1", "a2", "b1")
    assert scene.began == ["a1", "b1"]

    scene.turns.give_way_to("scheduler", False)
    await scene.settle()
    assert scene.began[2:] == ["a2"]


@staged(1)
async def test_no_turn_is_lost_to_a_waiter_that_leaves_is_too_late_or_leaves_as_its_turn_comes(scene):
    await scene.ask("a1", "b1", "c1")
    await scene.ask("d1", until=0.5)
    await scene.ask("e1")
    await scene.end("b1")
    with pytest.raises(TimeoutError):
        await scene.tasks["d1"]
    await scene.end("a1", "c1")

    assert scene.began == ["a1", "e1"]
