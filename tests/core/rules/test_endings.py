from tests.support.ledgers import refused

GPU = {"gpus": {}}


def test_steps_are_owed_only_once_the_attempt_has_ended_without_a_bind(cluster):
    cluster.allocate("a", ask=GPU)
    binding = cluster.prebind("a", attempt=1, steps=["volumes", "network"])
    cluster.evict("a", attempt=1, reason="timeout")

    assert (binding.steps, binding.undo) == (("volumes", "network"), ())
    with refused("wrong_state"):
        cluster.prebind("a", attempt=1)
    with refused("wrong_state"):
        cluster.rollback("a", attempt=1)
    assert cluster.release("a").undo == ("network", "volumes")
    cluster.undo("a", attempt=1, step="network")
    assert "a" in cluster.state.allocations
    cluster.undo("a", attempt=1, step="volumes")
    assert "a" not in cluster.state.allocations


def test_an_attempt_has_at_most_32_steps_however_they_are_sent(cluster):
    cluster.allocate("a", ask=GPU)
    cluster.prebind("a", attempt=1, steps=[f"s{n}" for n in range(32)])

    with refused("invalid"):
        cluster.prebind("a", attempt=1, steps=["one-more"])


def test_a_release_that_overtakes_its_allocate_succeeds_whatever_the_ask_names(cluster):
    cluster.release("a", ask={"queue": "root.nowhere", "application": "unknown", "gpus": {}}, attempt=1)

    assert cluster.wrote == ["asked", "released"]
    assert (cluster.queue("root").pending, cluster.queue("root").totals.released) == ({}, 0)


def test_a_release_of_a_pending_ask_takes_the_last_or_the_next_attempt(cluster):
    for id in "ab":
        cluster.allocate(id, ask=GPU)
        cluster.rollback(id, attempt=1)

    with refused("stale_attempt"):
        cluster.release("a", attempt=3)
    assert [cluster.release("a", attempt=1).state, cluster.release("b", attempt=2).state] == ["released"] * 2


def test_a_released_id_is_remembered_after_it_has_left_memory(cluster):
    cluster.allocate("a", ask=GPU)
    cluster.rollback("a", attempt=1)
    cluster.allocate("a", attempt=2)
    cluster.release("a")

    assert cluster.state.allocation("a") is None
    assert cluster.rollback("a", attempt=1).state == "released"
    with refused("already_released"):
        cluster.rollback("a", attempt=2)
    with refused("already_released"):
        cluster.bind("a", attempt=2)
    with refused("ask_mismatch"):
        cluster.ask("a", ask={})


def test_an_end_reported_from_outside_is_kept_between_the_grant_and_now(cluster):
    for id, reported in (("a", "2001-01-01T00:00:00Z"), ("b", "2999-01-01T00:00:00Z")):
        granted = cluster.allocate(id, ask=GPU).granted_at
        cluster.release(id, ended_at=reported)

        assert cluster.events[-1].data.ended_at == (granted if id == "a" else cluster.now)


def test_ending_an_application_if_it_is_empty_never_evicts_anyone(cluster):
    cluster.adopt("a", ask=GPU | {"application": "job"}, node="n1")

    with refused("in_use"):
        cluster.end_application("job", outcome="completed", if_empty=True)
    cluster.release("a")
    assert cluster.end_application("job", outcome="completed", if_empty=True).state == "completed"
