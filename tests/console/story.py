"""A morning on a small cluster, in which every kind of thing happens once."""

MARKUP = '<img src=x onerror="document.title=1"></a>"\'&{{7*7}} 模型'
FORMULA = "=1+1"


def at(hour):
    return f"2026-03-01T{hour:02}:00:00Z"


def send(http, cluster, *commands, **options):
    body = {"commands": commands, "atomic": True}
    response = http.post(f"/v1/clusters/{cluster}/commands", json=body, **options)
    assert response.status_code == 200, response.text


def node(id, gpus, model="A100", **fields):
    devices = [{"id": f"{id}-gpu{index}", "model": model, "memory_mib": 40960} for index in range(gpus)]
    return {"type": "declare_node", "id": id, "devices": devices, **fields}


def allocate(id, device, milli=1000, **ask):
    return {"type": "allocate", "id": id, "devices": [device], "ask": {"gpus": {"milli": milli}, **ask}}


def step(type, id, **fields):
    return {"type": type, "id": id, "attempt": 1, **fields}


_MIG = [{"id": "split"}, *({"id": f"mig{index}", "model": "1g.5gb", "parent": "split"} for index in range(2))]
_HOURS = {
    0: [
        node("n1", 5),
        node("n2", 1, MARKUP, labels={MARKUP: MARKUP}, resources={MARKUP: 5}),
        {"type": "declare_node", "id": "n3", "devices": _MIG},
        {"type": "declare_queue", "path": "root.ml", "max": {"gpu_milli": 2000}, "guaranteed": {"gpu_milli": 1000}},
        {"type": "declare_queue", "path": "root.ml-ops", "max": {MARKUP: 1}},
        {"type": "declare_queue", "path": "root.ml.vision"},
        {"type": "declare_application", "id": "gang", "min_members": 2},
    ],
    1: [
        allocate("train", "n1-gpu0", queue="root.ml.vision", name="ml/train-0"),
        step("bind", "train"),
        allocate("notebook", "n1-gpu1", 500, queue="root.ml", name=MARKUP, labels={"team": FORMULA, "x": MARKUP}),
        step("bind", "notebook"),
        allocate("flaky", "n1-gpu2"),
        step("prebind", "flaky", steps=["volumes"]),
    ],
    2: [step("rollback", "flaky", errors=[MARKUP]), step("undo", "flaky", step="volumes")],
    3: [allocate("batch", "n1-gpu2"), step("bind", "batch"), allocate("slice", "mig0"), step("bind", "slice")],
    4: [step("evict", "batch", reason="preempted")],
    5: [step("release", "batch")],
    6: [allocate("serve", "n1-gpu3"), step("bind", "serve")],
    7: [{"type": "adopt", "id": "stray", "ask": {"gpus": {}}, "node": "n1", "devices": ["n1-gpu3"]}],
    8: [
        {"type": "set_device_health", "id": "n1-gpu4", "healthy": False, "reason": "xid-79"},
        {"type": "set_node_status", "id": "n2", "cordoned": True},
        {"type": "ask", "id": "greedy", "ask": {"queue": "root.ml", "gpus": {}}},
        {"type": "ask", "id": "member", "ask": {"application": "gang", "gpus": {"count": 5}}},
    ],
}
STORY = [command | {"time": at(hour)} for hour, commands in _HOURS.items() for command in commands]

PAGES = (
    *("map", "nodes/n1", "nodes/n2", "nodes/n3", "devices/n1-gpu1", "devices/n2-gpu0", "devices/split", "allocations"),
    *("allocations/notebook", "allocations/flaky", "allocations/greedy", "applications", "applications/gang"),
    *("queues", "queues/root.ml", "usage", "usage?by=label:x", "conflicts", "log", "leaders", "search?q=n"),
    *("line", "statements/2026-03"),
)
