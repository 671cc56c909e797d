"""A made-up history with every type of event, and the cases that are hardest to carry over."""


def _ask(queue="root.ml", application=None, **gpus):
    return {"queue": queue, "application": application, "resources": {"cpu_milli": 2000}, "gpus": gpus}


def _node(id, count, *more):
    devices = [{"id": f"{id}-{i}", "index": i, "model": "A100", "memory_mib": 81920} for i in range(count)]
    resources, labels = {"cpu_milli": 64000}, {"zone": "Zürich"}
    return {"type": "declare_node", "id": id, "resources": resources, "labels": labels, "devices": [*devices, *more]}


def _do(type, id, **fields):
    return {"type": type, "id": id, **fields}


def _on(type, id, device, ask=None, **fields):
    return _do(type, id, node=device.partition("-")[0], devices=[device], ask=ask or _ask(), **fields)


def _term(term):
    return {"scheduler": "batch", "term": term}


def _lead(after):
    return {"type": "lead", "name": "batch", "holder": f"process-{after}", "after": after}


TEXT = "訓練 «é» 🚀 'a' \"b\" \\ %s\t\n\u2028"
MIG = [{"id": f"n2-mig{i}", "model": "A100-3g.40gb", "memory_mib": 40960, "parent": "n2-0"} for i in (0, 1)]

# A list is an atomic batch.
BEFORE_THE_SNAPSHOT = [
    [_node("n1", 6), _node("n2", 4, *MIG), _node("n3", 1)],
    {"type": "declare_queue", "path": "root.ml", "max": {"gpu_milli": 16000}, "guaranteed": {"gpu_milli": 2000}},
    {"type": "declare_queue", "path": "root.ml.vision", "max": {"gpu_milli/A100": 4000}},
    {"type": "declare_queue", "path": "root.old", "closed": True},
    _on("allocate", "done", "n1-0", owner="scheduler-1"),
    _do("bind", "done", attempt=1),
    _do("release", "done", reason="completed"),
    _on("allocate", "train", "n1-0", _ask() | {"name": TEXT, "labels": {"équipe": TEXT}}),
    _do("prebind", "train", attempt=1, steps=["volumes"]),
    _do("bind", "train", attempt=1),
    _on("allocate", "share-a", "n1-1", _ask("root.ml.vision", milli=250, memory_mib=10000)),
    _on("allocate", "share-b", "n1-1", _ask("root.ml.vision", milli=500)),
    _do("bind", "share-a", attempt=1),
    _on("allocate", "slice", "n2-mig0", _ask(models=["A100-3g.40gb"])),
    _do("bind", "slice", attempt=1),
    _on("allocate", "owes", "n1-2"),
    _do("prebind", "owes", attempt=1, steps=["volumes", "claims"]),
    _do("rollback", "owes", attempt=1, errors=[TEXT]),
    _do("undo", "owes", attempt=1, step="claims"),
    _do("declare_application", "gang", queue="root.ml", min_members=2),
    _do(
        "allocate_gang",
        "gang",
        members=[{"id": f"gang-{i}", "node": "n2", "ask": _ask(application="gang")} for i in (0, 1)],
    ),
    _do("bind", "gang-0", attempt=1),
    _do("prebind", "gang-1", attempt=1, steps=["network"]),
    _on("adopt", "intruder", "n1-0"),
    _on("adopt", "first", "n1-3"),
    _on("adopt", "second", "n1-3"),
    _on("adopt", "revived", "n1-4"),
    _do("release", "revived"),
    _do("ask", "waits", ask=_ask(count=8) | {"node_selector": {"zone": "Zürich"}}),
    _node("n4", 3, {"id": "n4-mig", "model": "A100-3g.40gb", "parent": "n4-2", "part": 3 / 7}),
    {"type": "declare_queue", "path": "root.copied", "max_devices": 4, "source": "kueue"},
    _do("adopt", "corrected", node="n4", ask=_ask(), devices=["n4-0"], assumed=True),
    _on("adopt", "sick", "n4-mig"),
    [_do("set_device_health", "n4-2", healthy=False, reason="Xid 48"), _do("release", "sick"), _node("n4", 2)],
]
AFTER_THE_SNAPSHOT = [
    _do("release", "first", ended_at="2025-03-02T04:30:00.123456Z"),
    _on("adopt", "revived", "n1-4", replaces=1, revive=True),
    _do("adopt", "guessed", node="n1", ask=_ask(milli=100), started_at="2025-03-01T12:00:00Z"),
    _on("adopt", "guessed", "n1-5", _ask(milli=100), replaces=1),
    _on("allocate", "retried", "n1-2"),
    _do("rollback", "retried", attempt=1),
    _on("allocate", "retried", "n1-2", attempt=2),
    _do("evict", "share-a", attempt=1, reason="preempted", by="waits"),
    _do("declare_application", "job", queue="root.ml"),
    _on("adopt", "job-0", "n3-0", _ask(application="job")),
    _do("end_application", "job", outcome="failed"),
    _do("set_node_status", "n3", missing=True, reason=TEXT),
    _do("remove_node", "n3", force=True),
    {"type": "remove_queue", "path": "root.old"},
    _do("set_device_health", "n2-3", healthy=False, reason="Xid 79"),
    _do("set_node_status", "n2", cordoned=True),
    _on("adopt", "corrected", "n4-1", corrects=True),
    _do("ask", "moved", ask=_ask(milli=500), asked_at="2025-03-01T06:00:00Z"),
    _on("allocate", "moved", "n4-0", assumed=True, restates=True),
    _do("release", "corrected"),
    _on("adopt", "seen", "n4-0"),
    _on("adopt", "overlapped", "n1-0", started_at="2025-02-28T00:00:00Z", ended_at="2025-03-01T05:00:00Z"),
    _on(
        "adopt",
        "long-gone",
        "n9-mig",
        inventory=[{"id": "n9-0", "memory_mib": 40960}, {"id": "n9-mig", "memory_mib": 10240, "parent": "n9-0"}],
        started_at="2024-12-31T12:00:00Z",
        ended_at="2025-01-01T12:00:00Z",
        reason="completed",
    ),
    {"type": "set_rates", "currency": "CHF", "effective_from": "2024-12-01T00:00:00Z", "per_gpu_hour": {"*": "1.255"}},
    [_node("n5", 3), {"type": "set_line", "order": "fair"}, _lead(0)],
    _on("allocate", "frozen", "n5-0", **_term(1)),
    _do("prebind", "frozen", attempt=1, **_term(1)),
    _on("adopt", "requeued", "n5-1", **_term(1)),
    _lead(1),
    _do("rollback", "frozen", attempt=1, verified=True, **_term(2)),
    _do("ask", "urgent", ask=_ask() | {"priority": 5}),
    _on("adopt", "stray", "n5-1", **_term(1)),
    _do("release", "requeued", attempt=1, requeue=True),
    _on("allocate", "half-bound", "n5-2", **_term(2)),
    _do("prebind", "half-bound", attempt=1, **_term(2)),
]
# These happen in the present, since what expires cannot be given a time.
IN_THE_PRESENT = [
    _node("n6", 1),
    _on("adopt", "victim", "n6-0"),
    _do("evict", "victim", attempt=1, reason="preempted", by="urgent", reserve_seconds=600),
    _do("set_node_status", "n6", missing=True),
    _do("remove_node", "n6", force=True),
]
IN_THE_SECOND_CLUSTER = [
    _node("n1", 2),
    _on("allocate", "train", "n1-1", _ask("root"), ttl_seconds=600),
    _do("bind", "train", attempt=1),
]

ARCHIVED_BEFORE = "2025-04-01T00:00:00Z"
_UNTIL = "to=2025-04-01T00:00:00Z"
QUESTIONS = {
    "default": [
        "state",
        "state?seq=20",
        "state?at=2025-03-02T09:30:00Z",
        "allocations",
        "applications",
        "grants",
        "grants?device=n2-0",
        "grants?seq=60",
        "conflicts",
        "rates",
        "schedulers",
        "statements/2025-03",
        "statements/2025-03?by=label:team",
        "usage?by=device,assumed,conflicted&seq=60",
        f"usage?by=queue,model&step=day&tz=Europe/Zurich&{_UNTIL}",
    ],
    "second": ["state", "state?seq=2", "grants", "events"],
}
