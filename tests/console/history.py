"""A year of two teams in Los Angeles, with late facts, MIG, gangs, a closed month and both changes of the clocks.

All that belongs to the rival team has `secret` in it, apart from the ids of its allocations, which any token may learn.
"""

from urllib.parse import urlencode

from tests.console.story import send
from tests.support.tokens import bearer, make_token, stranger

ZONE = "America/Los_Angeles"
TEAM, RIVAL = "root.vision", "root.vision-secret"
API, CONSOLE = "/v1/clusters/default", "/console/clusters/default"

MARCH = {"from": "2025-03-01T08:00:00Z", "to": "2025-04-01T07:00:00Z"}
BETWEEN = "2025-03-20T12:00:00Z"
"""The log then had `job-gone` on a1-gpu1 and nobody on a1-gpu2. In truth the first had left, and `job-late` ran."""

SKIPPED, TWICE = "2025-03-09T02:30", "2025-11-02T01:30"


def _node(id, *models, **fields):
    devices = [
        {"id": f"{id}-gpu{index}", "index": index, "model": model, "memory_mib": 40960}
        for index, model in enumerate(models)
    ]
    return {"type": "declare_node", "id": id, "devices": devices, **fields}


def _ours(name, queue=TEAM, **ask):
    return {"name": f"vision/{name}", "queue": queue, "labels": {"project": "eyes"}, "gpus": {}, **ask}


def _theirs(name, **ask):
    return {"name": f"secret/{name}", "queue": RIVAL, "labels": {"project": "secret-plan"}, "gpus": {}, **ask}


def _run(id, device, ask, **fields):
    return {"type": "adopt", "id": id, "ask": ask, "node": device.partition("-")[0], "devices": [device], **fields}


def _ask(id, ask):
    return {"type": "ask", "id": id, "ask": ask}


def _end(id, **fields):
    return {"type": "release", "id": id, **fields}


_SPLIT = [
    {"id": "m1-gpu0", "index": 0, "model": "H100"},
    *({"id": f"m1-mig{n}", "model": "1g.20gb", "parent": "m1-gpu0", "part": 0.25} for n in range(4)),
]
_TIMES = {
    "2025-02-01T08:00:00Z": [
        _node("a1", *["A100"] * 4, labels={"rack": "r1"}),
        _node("a10", "A100", "L4", labels={"rack": "r2"}),
        _node("v1", "V100", "V100"),
        _node("old", "T4"),
        {"type": "declare_node", "id": "m1", "devices": _SPLIT},
        {"type": "declare_queue", "path": TEAM, "guaranteed": {"gpu_milli": 8000}},
        {"type": "declare_queue", "path": f"{TEAM}.lab", "guaranteed": {"gpu_milli/1g.20gb": 1000}},
        {"type": "declare_queue", "path": RIVAL, "guaranteed": {"gpu_milli": 1777}, "max": {"secret_units": 5}},
        {"type": "declare_application", "id": "gang", "queue": TEAM, "min_members": 2},
        {"type": "declare_application", "id": "secret-gang", "queue": RIVAL},
        _run("job-old", "old-gpu0", _ours("old")),
        _run("r-1", "v1-gpu0", _theirs("one", application="secret-gang")),
        _run("r-2", "v1-gpu1", _theirs("two")),
    ],
    "2025-02-10T08:00:00Z": [_end("job-old"), {"type": "remove_node", "id": "old"}],
    "2025-02-28T20:00:00Z": [_run("job-long", "a1-gpu0", _ours("over-the-change"))],
    "2025-03-16T15:15:00Z": [_end("job-long"), _run("job-gone", "a1-gpu1", _ours("gone"))],
    "2025-03-17T00:00:00Z": [
        *(_run(f"job-mig{n}", f"m1-mig{n}", _ours(f"slice-{n}", f"{TEAM}.lab")) for n in range(2)),
        _run("r-3", "a1-gpu3", _theirs("three", gpus={"milli": 377})),
    ],
    "2025-03-25T00:00:00Z": [
        _end("job-gone", ended_at="2025-03-18T00:00:00Z"),
        _run("job-late", "a1-gpu2", _ours("late"), started_at="2025-03-19T00:00:00Z"),
        _run("r-4", "a10-gpu0", _theirs("four"), started_at="2025-03-19T00:00:00Z", ended_at="2025-03-22T00:00:00Z"),
    ],
    "2025-11-02T08:30:00Z": [_run("job-first", "a1-gpu0", _ours("first-half-past-one"))],
    "2025-11-02T09:30:00Z": [_end("job-first"), _run("job-second", "a1-gpu0", _ours("second-half-past-one"))],
    "2025-11-03T00:00:00Z": [
        {"type": "adopt", "id": "job-guess", "ask": _ours("guess", gpus={"models": ["L4"]}), "node": "a10"},
        {
            "type": "adopt",
            "id": "job-less",
            "ask": _ours("less", gpus={"count": 2}),
            "node": "a1",
            "grants": [{"device": "a1-gpu3", "milli": 250}],
        },
        _run("r-5", "a1-gpu0", _theirs("stray")),
        _run("r-6", "a10-gpu0", _theirs("victim")),
    ],
    "2025-11-04T00:00:00Z": [
        _ask("r-7", _theirs("waits", gpus={"models": ["V100"]})),
        _ask("job-waits", _ours("waits", gpus={"models": ["V100"]})),
        _ask("job-never", _ours("never", gpus={"count": 6})),
        _ask("job-kept", _ours("kept", gpus={"models": ["A100"]}, node_selector={"rack": "r2"})),
        *(_ask(f"job-m{n}", _ours(f"member-{n}", application="gang", gpus={"models": ["V100"]})) for n in range(2)),
    ],
}
_NOW = [
    _run("job-feb", "v1-gpu0", _ours("february"), started_at="2025-02-20T00:00:00Z", ended_at="2025-02-21T00:00:00Z"),
    {"type": "evict", "id": "r-6", "attempt": 1, "reason": "preempted", "by": "job-kept", "reserve_seconds": 3600},
    _end("r-6"),
]


def play(replica):
    rival = bearer(make_token(replica, "secret-bot", "admin")["token"])
    for time, commands in _TIMES.items():
        for command in commands:
            headers = rival if command.get("id", "").startswith(("r-", "secret")) else None
            send(replica.http, "default", command | {"time": time}, headers=headers)
    rates = {"currency": "USD", "effective_from": "2025-01-01T00:00:00Z", "per_gpu_hour": {"*": "2.50", "V100": "1.10"}}
    replica.http.put(f"{API}/rates", json=rates).raise_for_status()
    replica.http.post(f"{API}/statements/2025-02/close", json={"tz": ZONE}).raise_for_status()
    send(replica.http, "default", *_NOW)


class Caller:
    """One token's view of the history: over the API, over plain HTTP, and in the browser, all in `ZONE`."""

    def __init__(self, replica, name, **limits):
        self.url, self.token = replica.url, make_token(replica, name, "reader", **limits)["token"]
        self.http = stranger(replica, headers=bearer(self.token))

    def api(self, path, **parameters):
        return self.http.get(f"{API}/{path}", params=parameters).raise_for_status().json()

    def address(self, path, **parameters):
        return f"{self.url}{CONSOLE}/{path}?{urlencode({'tz': ZONE} | parameters)}"

    def get(self, path, **parameters):
        return self.http.get(self.address(path, **parameters), headers={"Accept": "text/html"}, follow_redirects=True)

    def open(self, page, path, **parameters):
        if not any(cookie["name"].endswith(self.url.rpartition(":")[2]) for cookie in page.context.cookies()):
            page.request.post(f"{self.url}/sign-in", form={"token": self.token}, max_redirects=0)
        return page.goto(self.address(path, **parameters))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
