"""Whatever anyone writes on an object, recording comes to rest, and sends only commands that the ledger takes."""

import json
import os

from hypothesis import given, settings
from hypothesis import strategies as st

from gpuledger.sources.kubernetes.facts import as_id, checked
from gpuledger.sources.kubernetes.formats import hami, kai, koordinator, kueue, native, volcano, yunikorn
from ledger.core.model.values import Id
from ledger.core.state import to_views
from ledger.core.state.apply import apply
from ledger.core.state.from_views import state_of
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.scene import Scene

fuzzed = settings(max_examples=int(os.environ.get("GPULEDGER_FUZZ_EXAMPLES", "40")), deadline=None)

scalars = st.one_of(
    st.sampled_from(["", "-1", "1e999999", "NaN", "9" * 30, "999999999", "²", "\0", "1Ei", "1m", "0", "GPU-aa"]),
    st.text(max_size=8),
    st.integers(),
    st.floats(),
    st.booleans(),
    st.none(),
)
RESOURCES = {koordinator.CORE: "25", koordinator.MEMORY: "6Gi", koordinator.RATIO: 25}
ENTRY = {"type": "gpu", "id": "GPU-aa", "minor": 0, "health": True, "resources": RESOURCES}
REGISTERED = {"id": "GPU-aa", "index": 0, "count": 10, "devmem": 24000, "devcore": 100, "type": "L4", "health": True}


def mutated(value):
    """The value with some of its parts replaced."""
    if isinstance(value, dict):
        same = st.fixed_dictionaries({key: mutated(part) for key, part in value.items()})
    elif isinstance(value, list):
        same = st.lists(mutated(value[0]), min_size=1, max_size=3)
    else:
        same = st.just(value)
    return st.integers(0, 7).flatmap(lambda roll: scalars if roll == 7 else same)


def as_json(value):
    return mutated(value).map(json.dumps)


def as_commas(text):
    entry = st.tuples(*map(mutated, text.split(","))).map(lambda fields: ",".join(map(str, fields)))
    return st.lists(st.tuples(entry, st.sampled_from([":", ":;", ";"])).map("".join), min_size=1, max_size=3).map(
        "".join
    )


def one_key(choices):
    return st.one_of([st.fixed_dictionaries({key: values | st.text()}) for key, values in choices.items()])


PLACES = {
    hami.ALLOCATED: as_commas("GPU-aa,NVIDIA,4096,20"),
    volcano.ALLOCATED: as_commas("GPU-aa,NVIDIA,4096,20") | as_commas("GPU-aa[group2-1],NVIDIA,4096,0"),
    volcano.INDEXES: mutated("0").map(str),
    koordinator.ALLOCATED: as_json({"gpu": [ENTRY]}),
    native.DEVICES: st.just("GPU-aa"),
}
NAMES = [native.QUEUE, native.MODELS, native.FENCE, yunikorn.QUEUE, yunikorn.APPLICATION, kueue.GROUP, koordinator.GANG]
OTHERS = {key: st.text() | st.just("a." * 200) for key in (*NAMES, *volcano.GROUP_KEYS, *volcano.QUEUE_KEYS)} | {
    hami.MIG_ALLOCATED: as_json([{"gpuUUID": "GPU-aa", "containerIndex": 0, "profile": "1g.5gb"}]),
    koordinator.RESERVATION: as_json({"uid": "r"}),
    **dict.fromkeys((kai.FRACTION, kai.MEMORY, kai.DEVICES), mutated("1").map(str)),
}
REGISTERS = {
    hami.REGISTER: as_json([REGISTERED]) | as_commas("GPU-aa,10,24000,100,L4,0,true,0,mig"),
    volcano.REGISTER: as_commas("GPU-aa,10,24000,L4,true,mig"),
}
COUNTED = ("nvidia.com/gpu", "nvidia.com/gpu.shared", "nvidia.com/mig-1g.5gb", "amd.com/cpx_nps1", "example.com/gpu")
SHARING = (native.MILLI, native.MEMORY, volcano.MEMORY, volcano.NUMBER, volcano.VGPU_NUMBER, hami.KEYS.memory)
AMOUNTS = st.dictionaries(
    st.sampled_from(["cpu", "memory", *COUNTED, *SHARING, koordinator.PERCENT, koordinator.CARDS, koordinator.MEMORY]),
    mutated("1").map(str),
    max_size=2,
)
BYSTANDERS = (make.node("other", gpus=1), make.pod("sound", gpus=1, node="other"))


@fuzzed
@given(one_key(PLACES), one_key(OTHERS), AMOUNTS)
def test_no_pod_can_stop_the_recording(place, other, limits):
    node = make.node("n1", gpus=10, annotations={hami.REGISTER: json.dumps([REGISTERED])})

    pod = make.pod("p", node="n1", labels={kai.GROUP: "g"}, annotations=place | other, limits=limits)

    scene = Scene(node, pod, *BYSTANDERS)

    assert scene.shares("sound") == [("other-gpu0", 1000, 0)]


@fuzzed
@given(one_key(REGISTERS) | st.just({}), AMOUNTS, mutated({"devices": [ENTRY]}) | st.none(), mutated("1").map(str))
def test_no_node_can_stop_the_recording(annotations, capacity, spec, number):
    labels = {"nvidia.com/gpu.replicas": number, "nvidia.com/gpu.memory": number, "nvidia.com/gpu.count": "2"}
    node = make.node("n1", gpus=2, annotations=annotations, capacity=capacity, labels=labels)
    device = {"kind": "Device", "metadata": {"name": "n1"}, "spec": spec}

    scene = Scene(node, device, make.pod("p", gpus=1, node="n1"), *BYSTANDERS)

    assert scene.shares("sound") == [("other-gpu0", 1000, 0)]
    assert "p" in scene.state.allocations or scene.unreadable()


@fuzzed
@given(st.fixed_dictionaries({key: st.text(max_size=4) for key in ("uuid", "parentUUID", "profile")}), scalars, scalars)
def test_no_slice_claim_or_pod_group_can_stop_the_recording(attributes, memory, members):
    held = make.allocation("n1", "gpu-0", shareID="s", consumedCapacity={"memory": memory})
    listed = make.resource_slice("n1", {"gpu-0": attributes, "gpu-1": attributes | {"uuid": attributes["parentUUID"]}})
    claim = make.claim("c") | {"status": {"allocation": held}}

    scene = Scene(make.node("n1"), listed, claim, make.pod_group("g", memory, members), *BYSTANDERS)

    assert scene.shares("sound") == [("other-gpu0", 1000, 0)]


@fuzzed
@given(st.text(max_size=300), st.text(max_size=300))
def test_any_name_gives_a_valid_id_of_its_own(one, other):
    assert checked("id", as_id(one), Id)
    assert (as_id(one) == as_id(other)) == (one == other)


@settings(fuzzed, max_examples=3 * fuzzed.max_examples)
@given(
    st.lists(st.tuples(st.sets(st.integers(0, 11), min_size=1, max_size=7), st.sampled_from("+?-")), max_size=25),
    st.sampled_from([2, 3, 4]),
)
def test_pods_with_any_replicas_of_any_devices_show_no_conflict_and_hold_what_they_asked_for(steps, replicas):
    scene = Scene(make.node("n1", gpus=12, labels={"nvidia.com/gpu.replicas": str(replicas)}))
    running, pods = {}, {}
    for serial, (chosen, step) in enumerate(steps):
        touched = [name for name, own in running.items() if own & chosen]
        if step == "+" and (free := chosen.difference(*running.values())):
            running[f"p{serial}"], pods[f"p{serial}"] = free, make.pod(f"p{serial}", gpus=len(free), node="n1")
            scene.show(pods[f"p{serial}"])
        elif step == "?" and touched:
            report = make.reported(*(f"GPU-{n // replicas}::{n % replicas}" for n in running[touched[0]]))
            scene.show(pods[touched[0]] | {"status": {"containerStatuses": report}})
            assert not scene.state.grant(touched[0]).assumed
        elif step == "-" and touched:
            del running[touched[0]]
            scene.show(pods[touched[0]], deleted=True)

        held = {id: sum(milli for _, milli, _ in scene.shares(id)) for id in scene.state.allocations}
        assert held == {name: len(own) * (1000 // replicas) for name, own in running.items()}
        assert len(scene.devices()) == 12 // replicas
    assert not any(event.data.type == "allocation.conflicted" for event in scene.events)


@fuzzed
@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from(["start", "name", "stop"])), max_size=20))
def test_a_kubelet_that_never_doubles_shows_no_conflict_and_a_mirror_keeps_up_from_any_point(steps):
    scene = Scene(make.node("n1", gpus=6, labels={"nvidia.com/gpu.replicas": "2"}))
    running, mirrors = {}, []
    for serial, (replica, step) in enumerate(steps):
        if step == "start" and replica not in running:
            running[replica] = make.pod(f"p{serial}", gpus=1, node="n1")
            scene.show(running[replica])
        elif step == "name" and replica in running:
            report = make.reported(f"GPU-{replica // 2}::{replica % 2}")
            scene.show(running[replica] | {"status": {"containerStatuses": report}})
        elif step == "stop" and replica in running:
            scene.show(running.pop(replica), deleted=True)
        mirrors.append(state_of(to_views.state_view(scene.state, b"")))
        assert (len(scene.devices()), len(scene.state.allocations)) == (3, len(running))

    assert not any(event.data.type == "allocation.conflicted" for event in scene.events)
    for mirror in mirrors:
        for event in scene.events[mirror.seq :]:
            apply(mirror, event)
        assert to_views.state_view(mirror, b"").allocations == to_views.state_view(scene.state, b"").allocations
