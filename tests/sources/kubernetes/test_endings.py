"""Why and when a pod ended, and on which card it had been."""

import pytest

from ledger.core.model import commands as cmd
from ledger.core.model.values import Ask, Gpus, Portion
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.watching import Watching, at, dated, exited, with_metadata

NODE = make.node("n1", gpus=2)
POD = make.pod("p", gpus=1, node="n1")
RUNNING = dated(POD, 0, 10, phase="Running")
REFUSED = {"phase": "Failed", "reason": "UnexpectedAdmissionError", "message": "Pod was rejected: no healthy devices"}
OURS = Ask("default/p", "root", labels={"gpuledger.io/kind": "pod"}, gpus=Gpus())


def marked(reason, kind="DisruptionTarget", status="True"):
    return {"conditions": [{"type": kind, "status": status, "reason": reason}]}


def deleted(pod, when):
    return with_metadata(pod, deletionTimestamp=at(when + 30), deletionGracePeriodSeconds=30)


def on(name, *devices, scheduled=10, uid=None):
    pod = make.pod(name, gpus=len(devices), node="n1") | {"status": {"containerStatuses": make.reported(*devices)}}
    return with_metadata(dated(pod, scheduled, scheduled), uid=uid or name)


ENDS = [
    (exited("Succeeded"), "completed"),
    (exited("Failed"), "failed"),
    (deleted(exited("Failed"), 95), "stopped"),
    (deleted(exited("Succeeded"), 100), "stopped"),
    (deleted(exited("Succeeded"), 200), "completed"),
    (deleted(exited("Failed", **marked("PreemptionByScheduler")), 95), "preempted"),
    (deleted(exited("Succeeded", **marked("EvictionByEvictionAPI")), 95), "evicted"),
    (deleted(exited("Failed", **marked("DeletionByTaintManager")), 95), "evicted"),
    (deleted(exited("Failed", **marked("EvictionByEvictionAPI")), 200), "failed"),
    (deleted(exited("Failed", **marked("WorkloadEvictedDueToPreempted", "TerminationTarget")), 95), "preempted"),
    (exited("Failed", reason="Evicted", **marked("TerminationByKubelet")), "evicted"),
    (exited("Failed", reason="Evicted"), "evicted"),
    (exited("Failed", reason="Preempting", **marked("TerminationByKubelet")), "preempted"),
    (exited("Failed", **marked("DeletionByPodGC")), "evicted"),
    (exited("Succeeded", **marked("PreemptionByScheduler")), "completed"),
    (exited("Failed", **marked("PreemptionByScheduler", status="False")), "failed"),
]


@pytest.mark.parametrize(("last", "reason"), ENDS)
@pytest.mark.parametrize("before", [[RUNNING], []], ids=["held", "missed"])
def test_a_pod_ends_for_its_true_reason_when_its_containers_did(before, last, reason):
    watching = Watching(NODE, *before)

    watching.show(last)

    ended = watching.allocation("p")
    assert (ended.reason, ended.grant.granted_at, ended.grant.ended_at) == (reason, at(10), at(100))


def test_the_last_delete_of_a_pod_does_not_hide_the_first():
    watching = Watching(NODE, RUNNING)

    watching.see(deleted(dated(POD, **marked("PreemptionByScheduler")), 95))
    watching.show(
        with_metadata(exited("Failed"), deletionTimestamp=at(105), deletionGracePeriodSeconds=0), deleted=True
    )

    assert watching.allocation("p").reason == "preempted"


def test_a_pod_that_is_cleaned_up_the_second_that_it_finished_has_completed():
    watching = Watching(NODE, RUNNING)

    watching.see(exited("Succeeded"))
    watching.show(deleted(exited("Succeeded"), 100), deleted=True)

    assert watching.allocation("p").reason == "completed"


def test_a_preempted_pod_that_is_removed_by_force_was_preempted():
    watching = Watching(NODE, RUNNING)

    watching.show(dated(POD, **marked("PreemptionByScheduler")), deleted=True)

    assert watching.allocation("p").reason == "preempted"


@pytest.mark.parametrize(
    "before", [[dated(POD, 0, 10)], [dated(make.pod("p", gpus=1))], []], ids=["held", "pending", "new"]
)
def test_a_pod_that_the_kubelet_refuses_is_a_bind_that_failed_and_costs_nothing(before):
    watching = Watching(NODE, *before)

    watching.show(dated(POD, 0, 10, **REFUSED))

    ended = watching.allocation("p")
    assert (ended.reason, ended.grant.node, ended.grant.ended_at) == ("bind_failed", "n1", ended.grant.granted_at)


def test_a_refusal_rolls_back_a_grant_that_is_not_bound_yet_with_the_kubelets_words():
    watching = Watching(NODE)
    watching.run(cmd.Allocate("p", OURS, assumed=True))

    watching.show(dated(POD, **REFUSED))

    assert watching.history("p") == ["asked", "allocated", "rolled_back", "released"]
    assert "no healthy devices" in watching.allocation("p").errors[0]


@pytest.mark.parametrize(("watched", "reason"), [(True, "evicted"), (False, "bind_failed")])
def test_a_pod_that_a_restarted_kubelet_refuses_is_charged_for_its_run(watched, reason):
    watching = Watching(NODE, RUNNING)

    (watching.show if watched else watching.restart)(NODE, dated(POD, **REFUSED))

    ended = watching.allocation("p")
    assert (ended.reason, ended.grant.ended_at > at(3000)) == (reason, True)


def test_an_unseen_end_came_before_the_start_of_the_next_pod_on_its_card():
    watching = Watching(NODE, on("old", "GPU-a"), on("bystander", "GPU-b"))

    watching.restart(NODE, on("new", "GPU-a", scheduled=500))

    assert watching.allocation("old").grant.ended_at == watching.allocation("new").grant.granted_at == at(500)
    assert watching.allocation("bystander").grant.ended_at > at(3000)


def test_a_guess_had_ended_once_its_node_was_full_without_it():
    watching = Watching(NODE, RUNNING)

    watching.restart(NODE, *(dated(make.pod(f"q{n}", gpus=1, node="n1"), n, n) for n in (300, 500)))

    assert watching.allocation("p").grant.ended_at == at(500)


def test_a_pod_that_shared_the_node_and_finished_long_ago_does_not_cut_a_run_short():
    earlier = exited("Succeeded", 200, make.pod("earlier", gpus=1, node="n1"), scheduled=100)
    later = dated(make.pod("later", gpus=1, node="n1"), 300, 300)
    watching = Watching(NODE, RUNNING, earlier, later)

    watching.restart(NODE, earlier, later)

    assert watching.allocation("p").grant.ended_at > at(3000)


def test_a_namesake_is_another_pod_and_its_creation_dates_the_old_ones_end():
    watching = Watching(NODE, on("worker", "GPU-a", uid="old"))

    watching.restart(NODE, on("worker", "GPU-b", scheduled=500, uid="new"))

    old, new = watching.allocation("old").grant, watching.allocation("new").grant
    assert (old.devices, old.ended_at, new.devices, new.granted_at) == (("GPU-a",), at(500), ("GPU-b",), at(500))


def test_a_start_that_is_cut_to_the_second_does_not_reach_back_over_the_pod_before():
    watching = Watching(NODE, on("old", "GPU-a"))
    watching.show(on("old", "GPU-a"), deleted=True)
    end = watching.allocation("old").grant.ended_at

    watching.show(on("new", "GPU-a", scheduled=int((end - at(0)).total_seconds())))

    assert watching.allocation("new").grant.granted_at >= end


def test_a_run_that_was_missed_is_no_conflict_with_who_has_its_card_now():
    watching = Watching(NODE, on("now", "GPU-a", scheduled=500))

    watching.show(exited("Succeeded", pod=on("then", "GPU-a")))

    assert (watching.history("then"), watching.allocation("then").grant.devices) == (["ran"], ("GPU-a",))


@pytest.mark.parametrize("name", "abcd")
@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize("other", [on("other", "GPU-a", scheduled=5), dated(make.pod("other", 1, "n1"), 0, 5)])
def test_a_missed_run_is_guessed_onto_a_card_that_was_free_then(other, recorded, name):
    watching = Watching(NODE, *[other] * recorded)

    watching.restart(NODE, other, exited("Succeeded", pod=make.pod(name, 1, "n1")))

    run = watching.allocation(name).grant
    assert run.assumed and run.devices != watching.allocation("other").grant.devices


def test_missed_runs_keep_clear_of_each_other_and_may_take_a_card_that_was_held_only_later():
    node, later = make.node("n1", gpus=4), on("later", "GPU-a", scheduled=500)
    watching = Watching(node, later)

    watching.restart(node, later, *(exited("Succeeded", pod=make.pod(name, 1, "n1")) for name in "pqrs"))

    assert len({watching.allocation(name).grant.devices for name in "pqrs"}) == 4


def test_a_missed_run_for_which_no_card_was_free_is_still_recorded():
    watching = Watching(NODE, on("other", "GPU-a", "GPU-b", scheduled=5), exited("Succeeded"))

    assert (watching.history("p"), watching.allocation("p").grant.assumed) == (["ran"], True)


def test_a_missed_run_on_a_node_whose_clock_is_a_day_ahead_is_recorded():
    assert Watching(NODE, exited("Succeeded", 90_000)).allocation("p").reason == "completed"


def test_the_real_card_takes_the_place_of_every_guess_and_only_then_does_the_pod_change_queue():
    watching = Watching(NODE, RUNNING)
    watching.show(on("other", "GPU-a", scheduled=20))

    watching.show(with_metadata(on("p", "GPU-b"), labels={"gpuledger.io/queue": "ml"}))

    *_, corrected, real, _, moved = (event.data for event in watching.events if getattr(event.data, "id", "") == "p")
    assert (corrected.type, corrected.first) == ("allocation.corrected", 1)
    assert (real.started_at, real.assumed, real.ask.queue, moved.ask.queue) == (
        at(10),
        False,
        "root.default",
        "root.ml",
    )


def test_a_card_that_is_named_only_as_the_pod_ends_still_corrects_the_guess():
    watching = Watching(NODE, on("first", "GPU-a", "GPU-b", scheduled=0))
    watching.show(exited("Succeeded", 5, on("first", "GPU-a", "GPU-b"), scheduled=0), RUNNING)
    (other,) = {"GPU-a", "GPU-b"} - set(watching.allocation("p").grant.devices)

    watching.show(exited("Succeeded", pod=on("p", other)))

    grant = watching.allocation("p").grant
    assert (grant.devices, grant.assumed, grant.granted_at, grant.ended_at) == ((other,), False, at(10), at(100))


def test_what_the_node_agent_saw_outlives_a_new_queue_and_a_new_watcher():
    watching = Watching(NODE, on("first", "GPU-a", "GPU-b", scheduled=0))
    watching.show(exited("Succeeded", 5, on("first", "GPU-a", "GPU-b"), scheduled=0), RUNNING)
    watching.run(cmd.Adopt("p", "n1", grants=(Portion("GPU-b", 1000),), started_at=at(10), replaces=1, corrects=True))

    watching.restart(NODE, with_metadata(RUNNING, labels={"gpuledger.io/queue": "ml"}))

    held = watching.allocation("p")
    assert (held.grant.devices, held.grant.assumed, held.ask.queue) == (("GPU-b",), False, "root.ml")


@pytest.mark.parametrize("bound", [False, True])
def test_an_older_extenders_choice_for_a_plugins_pod_is_marked_as_a_guess(bound):
    watching = Watching(NODE)
    watching.run(cmd.Allocate("p", OURS, owner="kubernetes-extender:1"))
    if bound:
        watching.run(cmd.Bind("p", 1))

    watching.show(POD)

    assert (watching.allocation("p").state, watching.allocation("p").grant.assumed) == ("bound", True)


def test_what_the_node_agent_noted_outlives_a_restart_of_the_kubelet_and_not_a_device_list():
    watching, noted = Watching(NODE, on("p", "GPU-a")), {"gpuledger.io/cards.nvidia.com/gpu": "2/2"}
    node, devices = watching.state.nodes["n1"], tuple(record.spec for record in watching.state.devices.values())
    watching.run(cmd.DeclareNode("n1", node.resources, node.labels | noted, devices))

    watching.show(make.node("n1"), RUNNING)
    assert (watching.diff(), watching.allocation("p").grant.devices) == ([], ("GPU-a",))
    assert noted.items() <= watching.state.nodes["n1"].labels.items()

    watching.show(make.resource_slice("n1", {"gpu-0": {"uuid": "GPU-a"}}))
    assert not noted.keys() & watching.state.nodes["n1"].labels.keys()
