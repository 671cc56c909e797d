"""`explain` against the rules themselves, and its plans against trying every set of victims."""

import random
from contextlib import suppress
from itertools import chain, combinations

import pytest

from ledger.core.explanation import preemption
from ledger.core.explanation.explain import explain_ask, explain_gang
from ledger.core.explanation.narration import narrate
from ledger.core.explanation.trials import release, trial, try_grant
from ledger.core.model import commands as cmd
from ledger.core.model.refusals import Refusal
from ledger.core.model.values import EARLIEST, Ask, Device, Gpus
from ledger.core.rules.decide import LEDGER, decide
from ledger.core.state import to_views
from ledger.core.state.state import State
from tests.support.command_generator import KINDS, CommandGenerator, opening
from tests.support.ledgers import Core, lines, parse
from tests.support.recount import Recount


class Cluster:
    def __init__(self, nodes=2, gpus=4, **guaranteed):
        self.state = State()
        for n in range(nodes):
            devices = tuple(Device(f"n{n}-{g}", model="AB"[n % 2], memory_mib=1000) for g in range(gpus))
            self.do(cmd.DeclareNode(f"n{n}", {"cpu_milli": 8}, devices=devices))
        for name in "abc":
            self.do(cmd.DeclareQueue(f"root.{name}", guaranteed={"gpu_milli": guaranteed.get(name, 0)}))

    def do(self, command):
        return decide(self.state, command, LEDGER, EARLIEST)

    def hold(self, id, queue, count=1, milli=1000, node=None, **ask):
        self.do(cmd.Allocate(id, Ask(queue=f"root.{queue}", gpus=Gpus(count, milli), **ask), node=node))

    def ask(self, id, queue, count=1, milli=1000, **ask):
        self.do(cmd.RecordAsk(id, Ask(queue=f"root.{queue}", gpus=Gpus(count, milli), **ask)))

    def gang(self, id, queue, members, count, held=False):
        self.do(cmd.DeclareApplication(id, f"root.{queue}", members))
        for n in range(members):
            self.ask(f"{id}-{n}", queue, count, application=id)
        if held:
            self.do(cmd.AllocateGang(id, tuple(cmd.Member(f"{id}-{n}") for n in range(members))))


def ids(holders):
    return sorted(holder.allocation for holder in holders)


def test_an_ask_that_fits_is_told_where_unless_the_cluster_is_paused():
    cluster = Cluster()
    cluster.ask("x", "a", 2)

    assert [place.devices for place in explain_ask(cluster.state, "x").placements] == [("n0-0", "n0-1")]
    paused = explain_ask(cluster.state, "x", paused=True)
    assert (paused.fits, [reason.code for reason in paused.reasons], paused.plan) == (False, ["paused"], None)
    assert (cluster.state.paused, cluster.state.allocations["x"].state) == (False, "pending")


def test_one_large_borrower_goes_rather_than_several_small_ones():
    cluster = Cluster(a=4000)
    for n in range(4):
        cluster.hold(f"small{n}", "b", node="n0")
    cluster.hold("large", "c", 4, node="n1")
    cluster.ask("x", "a", 3)

    found = explain_ask(cluster.state, "x")

    assert (ids(found.plan.evict), found.plan.fewest, found.plan.within_guarantee) == (["large"], True, True)
    assert [(one.cause, one.count) for one in found.obstacles] == [("devices taken", 2)]
    assert ids(found.in_the_way) == ["large", "small0", "small1", "small2", "small3"]


@pytest.mark.parametrize(("guaranteed", "victims"), [(2000, 2), (2001, None)])
def test_no_queue_is_taken_below_its_guarantee(guaranteed, victims):
    cluster = Cluster(nodes=1, b=guaranteed)
    for n in range(4):
        cluster.hold(f"b{n}", "b")
    cluster.ask("x", "a", 2)

    plan = explain_ask(cluster.state, "x").plan

    assert (plan and len(plan.evict)) == victims


def test_a_queue_does_not_evict_its_own():
    cluster = Cluster(nodes=1)
    cluster.hold("mine", "a", 4)
    cluster.ask("x", "a")

    found = explain_ask(cluster.state, "x")

    assert (found.plan, [(one.allocation, one.borrowing) for one in found.in_the_way]) == (None, [("mine", False)])


def test_what_is_leaving_anyway_is_waited_for_and_costs_no_eviction():
    cluster = Cluster(nodes=1)
    for id in ("going", "staying"):
        cluster.hold(id, "b", 2)
    cluster.do(cmd.Evict("going", 1, "timeout"))
    cluster.ask("x", "a", 2)

    plan = explain_ask(cluster.state, "x").plan

    assert (ids(plan.evict), ids(plan.wait_for), plan.within_guarantee) == ([], ["going"], False)


def test_a_gang_is_evicted_whole_and_counted_so():
    cluster = Cluster()
    cluster.gang("g", "b", 2, 4, held=True)
    cluster.ask("x", "a")

    assert ids(explain_ask(cluster.state, "x").plan.evict) == ["g-0", "g-1"]


def test_a_parents_quota_is_made_up_by_a_sibling_on_any_node():
    cluster = Cluster()
    cluster.do(cmd.DeclareQueue("root.a", max={"gpu_milli": 4000}))
    for child in "pq":
        cluster.do(cmd.DeclareQueue(f"root.a.{child}"))
    cluster.hold("sibling", "a.q", 4, node="n0")
    cluster.hold("stranger", "b", node="n1")
    cluster.ask("x", "a.p")

    found = explain_ask(cluster.state, "x")

    assert [reason.code for reason in found.reasons] == ["quota_exceeded"]
    assert ids(found.plan.evict) == ids(found.in_the_way) == ["sibling"]


def test_a_gang_takes_the_one_victim_that_makes_room_for_two_members():
    cluster = Cluster()
    cluster.hold("half0", "b", 2, node="n0")
    cluster.hold("half1", "b", 2, node="n0")
    cluster.hold("whole", "b", 4, node="n1")
    cluster.gang("g", "a", 2, 2)

    plan = explain_gang(cluster.state, "g").plan

    assert (ids(plan.evict), plan.fewest, [place.node for place in plan.placements]) == (["whole"], True, ["n1", "n1"])
    assert "gang_incomplete" in [reason.code for reason in explain_ask(cluster.state, "g-0").reasons]


def test_a_member_that_cannot_go_alone_points_to_its_gang_and_is_not_called_hopeless():
    cluster = Cluster(nodes=1)
    cluster.hold("whole", "b", 4)
    cluster.gang("g", "a", 2, 2)

    assert ids(explain_gang(cluster.state, "g").plan.evict) == ["whole"]
    assert explain_ask(cluster.state, "g-0").summary.endswith("more of its gang. Explain g for that.")


def test_a_search_that_runs_out_of_steps_does_not_claim_the_fewest(monkeypatch):
    cluster = Cluster(nodes=4)
    for n in range(16):
        cluster.hold(f"b{n}", "b", milli=600)
    cluster.gang("g", "a", 2, 4)
    monkeypatch.setattr(preemption, "STEPS", 200)

    plan = explain_gang(cluster.state, "g").plan

    assert (len(plan.evict), plan.fewest) == (8, False)


def crowded(seed):
    pick = random.Random(seed)
    cluster = Cluster(2, 3, b=pick.choice([0, 0, 1000, 2000]), c=pick.choice([0, 1500]))
    cluster.do(cmd.DeclareQueue("root", max=pick.choice([{}, {}, {"gpu_milli": 4500}, {"gpu_milli/A": 2000}])))
    if pick.random() < 0.3:
        cluster.gang("held", "c", 2, 1, held=True)
    for n in range(9):
        ask = Ask(
            queue=f"root.{pick.choice('abbbccc')}",
            resources={"cpu_milli": pick.choice([0, 1, 3])},
            gpus=Gpus(pick.choice([1, 1, 2]), pick.choice([1000, 600, 400, 200]), pick.choice([None, None, 700])),
        )
        adopted = cmd.Adopt(f"h{n}", f"n{n % 2}", ask)
        with suppress(Refusal):
            cluster.do(adopted if pick.random() < 0.08 else cmd.Allocate(f"h{n}", ask))
    cluster.do(cmd.DeclareApplication("g", "root.a", members := pick.choice([1, 1, 2])))
    for n in range(members):
        size, resources = pick.choice([1, 2, 3]), {"cpu_milli": pick.choice([0, 4])}
        cluster.ask(f"x{n}", "a", size, pick.choice([1000, 500]), application="g", resources=resources)
    return cluster.state


def fewest_by_trying_all(state, waiting):
    held = [id for id, one in state.allocations.items() if one.held and one.ask.queue != "root.a"]
    for size in range(len(held) + 1):
        for victims in combinations(held, size):
            if sum(id.startswith("held-") for id in victims) == 1:
                continue
            queues = {state.allocations[id].ask.queue for id in victims}
            with trial(state):
                release(state, victims)
                kept = all(
                    state.queue_loads[path].used.get("gpu_milli", 0) >= state.queues[path].guaranteed["gpu_milli"]
                    for path in queues
                )
                if kept and try_grant(state, waiting)[0]:
                    return size
    return None


def test_plans_work_are_no_larger_than_trying_every_set_finds_and_leave_no_trace():
    sizes = set()
    for seed in range(150):
        state = crowded(seed)
        state.journal, before = None, to_views.state_view(state, b"")
        found = explain_gang(state, "g")
        assert (to_views.state_view(state, b""), state.journal) == (before, None), seed

        waiting = [state.allocations[id] for id in found.waiting]
        size = 0 if found.fits else found.plan and len(found.plan.evict)
        best = fewest_by_trying_all(state, waiting)
        # A plan may beat that by naming places that best fit would not choose.
        assert size == best or (len(waiting) > 1 and size is not None and (best is None or size < best)), seed
        if found.plan:
            assert reasons_against_it_after(by_preempt, state, found, True) == (), seed
            assert len(waiting) > 1 or reasons_against_it_after(by_evictions, state, found, True) == (), seed
            release(state, ids(found.plan.evict))
            assert try_grant(state, waiting, found.plan.placements) == (found.plan.placements, ()), seed
        sizes.add(size)
    assert sizes >= {None, 0, 1, 2, 3, 4}


def test_a_gang_with_more_members_than_the_search_has_steps_still_gets_a_plan(monkeypatch):
    cluster = Cluster(nodes=40)
    for n in range(120):
        cluster.hold(f"b{n}", "b", 1 + (n % 3 == 0), node=f"n{n // 3}")
    cluster.gang("g", "a", 30, 4)
    monkeypatch.setattr(preemption, "STEPS", 20)

    assert len(explain_gang(cluster.state, "g").plan.evict) == 90


def by_preempt(state, found, gang):
    decide(state, parse({"type": "preempt" + "_gang" * gang, "id": found.id, "plan": found.plan}), LEDGER, state.time)


def by_evictions(state, found, gang):
    for one in found.plan.evict:
        decide(state, cmd.Evict(one.allocation, one.attempt, "preempted", found.id, 60), LEDGER, state.time)


def reasons_against_it_after(preempting, state, found, gang):
    """Each victim is requeued, and at once asks for the room again, as do shares that would fill any gap."""
    with trial(state):
        preempting(state, found, gang)
        if any(load.conflicted for load in state.node_loads.values()):
            return ()  # A workload that already runs takes what is freed, reserved or not.
        awaited = ids(found.plan.wait_for) + [id for id in state.releasing if state.allocations[id].by == found.id]
        for one in [state.allocations[id] for id in dict.fromkeys(awaited)]:
            decide(state, cmd.Release(one.id, attempt=one.attempt, requeue=True), LEDGER, state.time)
            ask = Ask(queue=state.allocations[found.waiting[0]].ask.queue, gpus=Gpus(1, 300))
            rivals = [cmd.Allocate(f"rival-{state.seq}-{number}", ask) for number in range(8)]
            # What is kept for a gang is any of its members' to take.
            again = [] if gang and one.ask.application == found.id else [cmd.Allocate(one.id, attempt=one.attempt + 1)]
            for command in (*again, *rivals):
                with suppress(Refusal):
                    decide(state, command, LEDGER, state.time)
        return try_grant(state, [state.allocations[id] for id in found.waiting])[1]


def test_any_state_that_commands_can_reach_is_explained_and_told():
    plans = 0
    for seed in range(6):
        core, pick, recount = Core(), random.Random(seed), Recount()
        generator = CommandGenerator(pick, recount)
        for command in chain(opening(pick), (generator.command(pick.choice(KINDS)) for _ in range(120))):
            with suppress(Refusal):
                core.send(command)
            recount.read(lines(core.stored))
            before = to_views.state_view(core.state, b"")
            found = [explain_ask(core.state, id) for id in list(core.state.allocations)]
            asks = len(found)
            found += [explain_gang(core.state, id) for id in list(core.state.applications)]
            for place, one in enumerate(found):
                assert one.plan is None or reasons_against_it_after(by_preempt, core.state, one, place >= asks) == (), (
                    seed
                )
            assert to_views.state_view(core.state, b"") == before
            plans += sum(one.plan is not None for one in found)
        assert len(list(narrate(core.events, range(len(core.events) + 1)))) == len(core.events)
    assert plans


@pytest.mark.parametrize(
    ("ask", "why"),
    [
        (Ask(gpus=Gpus(5)), "no node has more than 4 of the 5 devices"),
        (Ask(gpus=Gpus(models=("C",)), resources={"cpu_milli": 1}), "no node has a device of the kind"),
        (Ask(gpus=Gpus(memory_mib=1001)), "no node has a device of the kind"),
        (Ask(gpus=Gpus(), resources={"cpu_milli": 9}), "no node with such devices has the cpu_milli"),
        (Ask(gpus=Gpus(), node_selector={"rack": "r9"}), "no node has the labels"),
        (Ask(queue="root.a", gpus=Gpus(3)), "it needs 3000 gpu_milli, and queue root.a may use 2000 in all"),
        (Ask(queue="root.a", gpus=Gpus(models=("C",))), "no node has a device of the kind"),
    ],
)
def test_an_ask_that_would_not_fit_an_idle_cluster_has_nobody_in_its_way(ask, why):
    cluster = Cluster()
    cluster.do(cmd.DeclareQueue("root.a", max={"gpu_milli": 2000}))
    cluster.hold("held", "a", 2, resources={"cpu_milli": 8})
    cluster.do(cmd.RecordAsk("x", ask))

    found = explain_ask(cluster.state, "x")

    assert found.summary.startswith(f"x can never fit: {why}")
    assert (found.never_fits, found.in_the_way, found.plan) == (True, (), None)


def test_an_ask_may_yet_fit_a_node_that_is_only_cordoned():
    cluster = Cluster(nodes=1)
    cluster.do(cmd.SetNodeStatus("n0", cordoned=True))
    cluster.ask("x", "a")

    assert not explain_ask(cluster.state, "x").never_fits


@pytest.mark.parametrize(
    ("members", "ask", "why"),
    [
        (3, {"count": 3}, "the nodes have room for at most 2 of 3 like members"),
        (5, {"models": ("A",)}, "the nodes have room for at most 4 of 5 like members"),
        (9, {"milli": 600}, "the nodes have room for at most 8 of 9 like members"),
        (3, {"resources": {"cpu_milli": 5}}, "the nodes have room for at most 2 of 3 like members"),
        (2, {"count": 3, "queue": "root.b"}, "it needs 6000 gpu_milli, and queue root.b may use 5000 in all"),
        (4, {"milli": 1, "queue": "root.c"}, "it needs more than all 3 max_devices of queue root.c"),
        (2, {"models": ("B",), "queue": "root.c"}, "it needs 2000 gpu_milli/B, and queue root.c may use 1000 in all"),
    ],
)
def test_a_gang_can_never_fit_though_each_member_could(members, ask, why):
    def explained(members, queue="root.a", resources=None, **gpus):
        cluster = Cluster()
        cluster.do(cmd.DeclareQueue("root.b", max={"gpu_milli": 5000}))
        cluster.do(cmd.DeclareQueue("root.c", max={"gpu_milli/B": 1000}, max_devices=3))
        for node in ("n0", "n1"):
            cluster.do(cmd.Allocate(f"on-{node}", Ask(gpus=Gpus(4)), node=node))
        cluster.do(cmd.DeclareApplication("g", queue, members))
        for n in range(members):
            cluster.do(cmd.RecordAsk(f"g-{n}", Ask(application="g", gpus=Gpus(**gpus), resources=resources or {})))
        return explain_gang(cluster.state, "g")

    found, smaller = explained(members, **ask), explained(members - 1, **ask)

    assert found.summary == f"g can never fit: {why}."
    assert (found.never_fits, found.in_the_way, found.plan) == (True, (), None)
    assert not smaller.never_fits and smaller.plan


def test_a_gang_of_unlike_members_can_never_fit_fewer_gpus_than_they_need_together():
    cluster = Cluster()
    cluster.do(cmd.DeclareApplication("g", "root.a", 3))
    for count in (2, 3, 4):
        cluster.ask(f"g-{count}", "a", count, application="g")

    assert explain_gang(cluster.state, "g").summary == (
        "g can never fit: it needs 9000 gpu_milli, and the nodes have 8000 in all."
    )


def test_a_gang_that_can_do_without_a_hopeless_member_is_not_called_hopeless():
    cluster = Cluster()
    cluster.gang("g", "a", 2, 1)
    cluster.do(cmd.RecordAsk("a-typo", Ask(application="g", gpus=Gpus(models=("C",)))))

    found = explain_gang(cluster.state, "g")

    assert found.summary.startswith("g cannot be granted with a-typo, which can never fit: no node has a device")
    cluster.do(cmd.AllocateGang("g", (cmd.Member("g-0"), cmd.Member("g-1"))))
    assert explain_gang(cluster.state, "g").summary == found.summary


def test_members_that_a_gang_does_not_need_may_fit_one_after_another():
    cluster = Cluster()
    cluster.gang("g", "a", 2, 1, held=True)
    for n in range(3):
        cluster.ask(f"extra-{n}", "a", 4, application="g")

    assert not explain_gang(cluster.state, "g").never_fits
