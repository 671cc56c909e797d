import pytest

from tests.support.ledgers import refused


def ask(queue="root.ml", **gpus):
    return {"queue": queue, "gpus": gpus}


def warnings(cluster, path="root.ml", **limits):
    return cluster.send({"type": "declare_queue", "path": path, **limits}).warnings


def test_max_devices_counts_grants_of_any_size_in_the_whole_subtree(cluster):
    cluster.declare_queue("root.ml", max={"gpu_milli": 0}, max_devices=2)
    cluster.declare_queue("root.ml.vision")
    cluster.allocate("a", ask=ask("root.ml.vision", milli=0, count=2))

    with refused("quota_exceeded"):
        cluster.allocate("b", ask=ask(milli=0))
    cluster.allocate("no-gpu", ask={"queue": "root.ml"})
    queue = cluster.queue("root.ml")
    assert (queue.max, queue.max_devices, queue.used_devices) == ({"gpu_milli": 0}, 2, 2)

    cluster.release("a")
    cluster.allocate("b", ask=ask(milli=0))


def test_max_devices_may_not_exceed_an_ancestors(cluster):
    cluster.declare_queue("root.ml", max_devices=2)

    with refused("queue_invalid"):
        cluster.declare_queue("root.ml.vision", max_devices=3)
    with refused("queue_invalid"):
        cluster.declare_queue("root", max_devices=1)


def test_closing_and_opening_keep_the_limits(cluster):
    declared = cluster.declare_queue("root.ml", max={"gpu_milli": 2000}, guaranteed={"gpu_milli": 1000}, max_devices=3)

    assert cluster.set_queue_status("root.ml", closed=True).closed
    with refused("queue_closed"):
        cluster.allocate("a", ask=ask())
    assert cluster.set_queue_status("root.ml", closed=False) == declared
    with refused("not_found"):
        cluster.set_queue_status("root.none", closed=True)


def test_limits_from_a_source_yield_to_those_set_in_the_ledger_and_leave_a_queue_closed(cluster):
    cluster.declare_queue("root.ml", closed=True)
    copied = cluster.declare_queue("root.ml", max={"gpu_milli": 1000}, source="kueue")
    assert (copied.max, copied.closed, copied.source) == ({"gpu_milli": 1000}, True, "kueue")

    own = cluster.declare_queue("root.ml", max={"gpu_milli": 2000})

    assert "not taken" in warnings(cluster, max={"gpu_milli": 1000}, source="kueue")[0]
    assert cluster.queue("root.ml") == own


def test_a_copied_limit_neither_blocks_an_ancestors_nor_gets_past_it(cluster):
    cluster.declare_queue("root.ml", max={"gpu_milli": 8000}, source="kueue")
    cluster.declare_queue("root", max={"gpu_milli": 1000})
    cluster.declare_queue("root.ml", max={"gpu_milli": 9000}, source="kueue")

    with refused("quota_exceeded"):
        cluster.allocate("a", ask=ask(count=2))


@pytest.mark.parametrize(
    ("key", "likely"),
    [
        ("gpu_milli/l4", "`gpu_milli/L4`"),
        ("gpu_milli/NVIDIA-L4", "`gpu_milli/L4`"),
        ("gpu_milli/H100", "models: L4"),
        ("nvidia.com/gpu", "`gpu_milli`"),
        ("gpus", "`gpu_milli`"),
        ("nvidia.com/gpumem", "`gpu_memory_mib`"),
        ("L4", "`gpu_milli/L4`"),
        ("max_devices", "a field of its own"),
        ("cpu", "`cpu_milli`"),
    ],
)
@pytest.mark.parametrize("field", ["max", "guaranteed"])
def test_a_key_that_limits_nothing_is_accepted_with_the_likely_one(cluster, field, key, likely):
    (warning,) = warnings(cluster, **{field: {key: 1}})

    assert f"`{key}`" in warning and likely in warning
    assert warnings(cluster, **{field: {key: 1}}) == (warning,) and cluster.wrote == []


def test_keys_that_limit_something_or_may_yet_get_no_warning(core):
    limits = dict.fromkeys(["gpu_milli", "gpu_milli/L4", "gpu_memory_mib", "cpu_milli"], 1)
    assert warnings(core, max=limits) == ()

    core.declare_node("n1", resources={"cpu_milli": 1}, devices=[{"id": "g", "model": "L4", "memory_mib": 1}])
    assert warnings(core, max=limits) == ()


def test_children_that_are_guaranteed_more_than_their_parent_are_told_from_either_side(cluster):
    cluster.declare_queue("root.ml", guaranteed={"gpu_milli": 3000})
    assert warnings(cluster, "root.ml.a", guaranteed={"gpu_milli": 2000}) == ()

    (warning,) = warnings(cluster, "root.ml.b", guaranteed={"gpu_milli": 2000})

    assert "4000" in warning and warnings(cluster, guaranteed={"gpu_milli": 3000}) == (warning,)
