"""Random commands over a small world, aimed well enough that most reach deep into an allocation's life."""

NODES = ["n0", "n1", "n2"]
QUEUES = ["root", "root.a", "root.a.x", "root.b"]
APPLICATIONS = ["j0", "j1", "j2", "j3", "w0"]  # One shares its id with an allocation.
ALLOCATIONS = [f"w{number}" for number in range(40)]
SCHEDULERS = ["s0"] * 7 + ["w0"]
WEIGHTS = {
    "declare_node": 3, "set_node_status": 2, "set_device_health": 1, "remove_node": 1, "declare_queue": 2,
    "remove_queue": 1, "declare_application": 2, "end_application": 1, "ask": 2, "allocate": 9, "allocate_gang": 3,
    "prebind": 4, "bind": 3, "rollback": 4, "undo": 3, "evict": 2, "release": 5, "adopt": 12, "set_queue_status": 1,
    "set_rates": 1, "lead": 2, "set_line": 1, "preempt": 2, "preempt_gang": 1,
}  # fmt: skip
KINDS = [kind for kind, weight in WEIGHTS.items() for _ in range(weight)]


def opening(random):
    generator = CommandGenerator(random, None)
    return [
        *({"type": "declare_node", "id": id, **generator.inventory(id)} for id in NODES),
        *({"type": "declare_queue", "path": path} for path in QUEUES[1:]),
        {"type": "declare_application", "id": "j0", "queue": "root.a", "min_members": 2},
        {"type": "declare_application", "id": "j1"},
    ]


class CommandGenerator:
    """`recount` is what the log has said so far."""

    def __init__(self, random, recount):
        self.random, self.recount, self.pick = random, recount, random.choice

    def command(self, kind):
        fields = getattr(self, kind)()
        if kind != "lead" and fields.get("attempt", 0) is not None:
            fields |= self.stamp()
        return {"type": kind, **{name: value for name, value in fields.items() if value is not None}}

    def stamp(self):
        """No term, the latest, or the one before."""
        latest = self.recount.terms.get(name := self.pick(SCHEDULERS), 0)
        term = latest - (self.random.random() < 0.15)
        return {"scheduler": name, "term": term} if term > 0 and self.random.random() < 0.6 else {}

    def lead(self):
        name = self.pick(SCHEDULERS)
        after = self.recount.terms.get(name, 0) + self.pick([0] * 6 + [-1, 1])
        return {"name": name, "holder": f"process-{self.random.getrandbits(32)}", "after": max(0, after)}

    def set_line(self):
        return {"order": self.pick(["arrival", "fair"])}

    def maybe(self, chance, value):
        return value if self.random.random() < chance else None

    def inventory(self, node):
        devices = [
            {
                "id": f"{node}-g{index}",
                "model": "H100" if node == "n0" and index else "L4",
                "memory_mib": self.pick([24000] * 8 + [8000, None]),
                "milli": 2000 if (node, index) == ("n1", 0) else 1000,
                "slots": self.pick([1000, 1000, 2]),
            }
            for index in range(4)
            if self.random.random() < 0.8
        ]
        if devices and self.random.random() < 0.3:
            parent = devices[-1]["id"]
            devices += [{"id": f"{parent}-m{n}", "model": "1g", "memory_mib": 6000, "parent": parent} for n in range(2)]
            devices[-1] |= self.pick([{}, {"part": 3 / 7}, {"part": 0.9}, {"memory_mib": None}])
        return {
            "resources": {"cpu_milli": self.pick([4000, 64000])},
            "labels": {"rack": self.pick("ab")},
            "devices": devices,
        }

    def set_rates(self):
        prices = {model: self.pick(["0", "1.5", "2.345"]) for model in self.random.sample(["*", "L4", "H100"], 2)}
        since = f"2026-01-0{self.pick('12')}T00:00:00Z"
        return {"currency": self.pick(["EUR"] * 9 + ["USD"]), "effective_from": since, "per_gpu_hour": prices}

    def an_ask(self, application=None):
        gpus = {
            "count": self.pick([1, 1, 1, 2]),
            "milli": self.pick([1000, 1000, 600, 300, 0]),
            "memory_mib": self.maybe(0.2, self.pick([5000, 13000])),
            "models": self.maybe(0.15, ["L4"]),
        }
        return {
            "name": self.maybe(0.3, self.pick(["訓練/train", "b/'serve'"])),
            "queue": self.pick(QUEUES),
            "application": application or self.maybe(0.25, self.pick(APPLICATIONS)),
            "labels": self.maybe(0.3, {"team": self.pick("xy")}) or {},
            "node_selector": self.maybe(0.1, {"rack": "a"}) or {},
            "resources": {"cpu_milli": self.pick([0, 1500])},
            "gpus": self.maybe(0.92, gpus),
        }

    def target(self, *states, new=0.0):
        """An allocation's id, usually of one in these states, and what the log says of it."""
        known = self.recount.allocations
        fitting = [id for id in known if known[id]["state"] in states]
        if self.random.random() < new or (new and not fitting):
            fitting = [id for id in ALLOCATIONS if id not in known]
        id = self.pick(fitting if fitting and self.random.random() < 0.9 else ALLOCATIONS)
        return id, known.get(id, {"attempt": 0, "node": None, "grants": [], "ask": None, "undo": []})

    def of_attempt(self, *states):
        id, known = self.target(*states)
        return {"id": id, "attempt": max(0, known["attempt"] + self.pick([0] * 12 + [-1, 1]))}

    def devices(self, node, ask):
        ids = sorted(id for id, device in self.recount.devices.items() if device["node"] == node)
        return self.random.sample(ids, min(len(ids), ((ask and ask["gpus"]) or {"count": 0})["count"]))

    def declare_node(self):
        id = self.pick(NODES)
        return {"id": id, **self.inventory(id)}

    def set_node_status(self):
        return {"id": self.pick(NODES), "cordoned": self.random.random() < 0.15, "missing": self.random.random() < 0.3}

    def set_device_health(self):
        return {"id": self.pick([*self.recount.devices, "none"]), "healthy": self.random.random() < 0.6}

    def remove_node(self):
        return {"id": self.pick(NODES), "force": self.random.random() < 0.8, "verified": self.maybe(0.5, True)}

    def declare_queue(self):
        limit = self.pick([{}, {}, {"gpu_milli": 3000}, {"gpu_milli/L4": 1000}, {"gpu_memory_mib": 30000}])
        guaranteed = self.pick([{}, {"gpu_milli": 1000}])
        rest = self.pick([{}] * 6 + [{"closed": True}, {"source": "kueue"}, {"max_devices": 3}, {"max_devices": 6}])
        return {"path": self.pick(QUEUES), "max": limit, "guaranteed": guaranteed, **rest}

    def set_queue_status(self):
        return {"path": self.pick(QUEUES), "closed": self.random.random() < 0.15}

    def remove_queue(self):
        return {"path": self.pick(QUEUES)}

    def declare_application(self):
        return {"id": self.pick(APPLICATIONS), "queue": self.pick(QUEUES), "min_members": self.pick([1, 1, 2])}

    def end_application(self):
        return {"id": self.pick(APPLICATIONS), "outcome": self.pick(["completed", "failed"])}

    def ask(self):
        restates = self.random.random() < 0.3
        id, known = self.target("pending", new=0.2 if restates else 0.9)
        ask = (self.maybe(0.3, known["ask"]) or self.an_ask()) | {"priority": self.maybe(0.3, self.pick([-1, 0, 5]))}
        return {"id": id, "ask": ask, "asked_at": self.maybe(0.3, self.past()), "restates": restates}

    def past(self):
        return f"2002-01-{self.random.randint(1, 9):02}T00:00:00Z"

    def allocate(self, application=None):
        id, known = self.target("pending", new=0.9 if application else 0.6)
        restates = self.random.random() < (0.6 if known["ask"] and not known["attempt"] else 0.1)
        ask = known["ask"] if known["ask"] and not restates else self.an_ask(application)
        node = self.maybe(0.4, self.pick(NODES))
        devices = self.maybe(0.5, self.devices(node, ask)) if node else None
        ttl = self.maybe(0.3, 3600)
        return {
            "id": id,
            "ask": ask,
            "attempt": known["attempt"] + 1,
            "node": node,
            "devices": devices,
            "ttl_seconds": ttl,
            "assumed": self.random.random() < 0.4,
            "restates": restates,
            "avoid_nodes": self.maybe(0.1, [self.pick([other for other in NODES if other != node])]) or [],
        }

    def allocate_gang(self):
        id = self.pick(APPLICATIONS[:3])
        members = {member["id"]: member for member in (self.allocate(id) for _ in range(self.pick([1, 2, 2, 3])))}
        members = [one | {"ask": one["ask"] | {"application": id}} for one in members.values()]
        return {"id": id, "members": members, "same": self.maybe(0.3, "rack")}

    def prebind(self):
        return self.of_attempt("allocated", "binding") | {
            "steps": self.random.sample(["s0", "s1", "s2"], self.pick([0, 1, 2]))
        }

    def bind(self):
        return self.of_attempt("allocated", "binding", "releasing")

    def rollback(self):
        flags = {"gang": self.random.random() < 0.4, "verified": self.maybe(0.6, True)}
        return self.of_attempt("allocated", "binding") | flags | {"errors": ["no route"]}

    def undo(self):
        owing = [(id, known) for id, known in self.recount.allocations.items() if known["undo"]]
        id, known = self.pick(owing) if owing else self.target("pending")
        return {"id": id, "attempt": known["attempt"], "step": self.pick([*known["undo"][:1] * 4, "s0"])}

    def evict(self):
        by = self.maybe(0.8, self.pick([self.target("pending")[0]] * 3 + APPLICATIONS[:1]))
        reserve = by and self.maybe(0.8, self.pick([2, 2000]))
        return self.of_attempt("allocated", "binding", "bound") | {
            "reason": "preempted",
            "by": by,
            "reserve_seconds": reserve,
        }

    def preempt(self):
        id, known = self.target("pending")
        return {"id": id, "plan": self.plan({id: known}), "reserve_seconds": self.pick([2, 2000])}

    def preempt_gang(self):
        id, known = self.pick(APPLICATIONS[:3]), self.recount.allocations.items()
        waiting = {name: one for name, one in known if one["state"] == "pending" and one["ask"]["application"] == id}
        return {"id": id, "plan": self.plan(waiting or dict([self.target("pending")]))}

    def plan(self, waiting):
        """Any devices for each ask, with whoever is on them as the victims."""
        nodes = {id: self.pick(NODES) for id in waiting}
        places = [
            {"allocation": id, "node": node, "devices": self.devices(node, waiting[id]["ask"])}
            for id, node in nodes.items()
        ]
        holders = {grant["id"] for place in places for device in place["devices"] for grant in self.recount.on(device)}
        victims = [{"allocation": id, "attempt": self.recount.allocations[id]["attempt"]} for id in sorted(holders)]
        return {"evict": victims, "placements": places}

    def release(self):
        fields = self.of_attempt("pending", "binding", "bound", "releasing")
        fields["verified"] = self.maybe(0.5, True)
        if self.random.random() < 0.2:
            return fields | {"requeue": True}
        return fields | {
            "attempt": self.maybe(0.6, fields["attempt"]),
            "ask": self.maybe(0.3, self.an_ask()),
            "reason": self.maybe(0.4, "completed"),
            "ended_at": self.maybe(0.2, self.pick([self.past(), self.past(), "2999-01-01T00:00:00Z"])),
        }

    def adopt(self):
        if self.random.random() < 0.17:
            return self.finished_run()
        if (guesses := self.guesses("allocated", "binding")) and self.random.random() < 0.5:
            _, guess = self.pick(guesses)
            seen = {"node": guess["node"], "devices": guess["row"]["devices"][:1]}
            return {"id": self.target(new=1)[0], "ask": {"gpus": {}}, **seen}
        if (guesses := self.guesses("bound")) and self.random.random() < 0.2:
            id, guess = self.pick(guesses)
            return {
                "id": id,
                "node": guess["node"],
                "devices": self.devices(guess["node"], guess["ask"]),
                "corrects": True,
            }
        id, known = self.target("pending", "allocated", "bound", "releasing", "released", new=0.35)
        replaces = self.maybe(0.6, known["attempt"]) if known["ask"] else None
        ask = known["ask"] if known["ask"] and (replaces is None or self.random.random() < 0.5) else self.an_ask()
        node = self.maybe(0.75, known["node"]) or self.pick(NODES)
        devices = self.maybe(0.3, [grant["device"] for grant in known["grants"]]) or self.devices(node, ask)
        portions = [{"device": device, "milli": self.pick([200, 500, 1000])} for device in devices]
        named = [{"devices": devices}, {"grants": portions}]
        marked = [self.pick(named) | {"assumed": True}, self.pick(named) | {"corrects": True}]
        return {
            "id": id,
            "ask": self.maybe(0.7, ask) if ask is known["ask"] else ask,
            "node": node,
            **self.pick([{}, {}, *named, named[0], *marked]),
            "started_at": self.maybe(0.2, self.past()),
            "replaces": replaces,
            "verified": self.maybe(0.5, True),
            "revive": replaces is not None and self.random.random() < 0.7,
        }

    def guesses(self, *states):
        held = self.recount.held().items()
        return [(id, one) for id, one in held if one["state"] in states and one["row"]["assumed"] and one["grants"]]

    def finished_run(self):
        """On devices that are there, were once, or are only described."""
        id, known = self.target("pending", "released", new=0.7)
        replaces, node = self.maybe(0.3, known["attempt"]), self.pick([*NODES, "old"])
        ask = known["ask"] if known["ask"] and replaces is None else self.an_ask()
        devices = [f"{node}-g{n}" for n in self.random.sample(range(4), (ask["gpus"] or {"count": 0})["count"])]
        started_at, ended_at = sorted([self.past(), self.past()])
        return {
            "id": id,
            "ask": ask,
            "node": node,
            "devices": self.pick([None, devices, devices, self.devices(node, ask)]),
            "inventory": self.maybe(0.8 if node == "old" else 0.1, self.inventory(node)["devices"]),
            "started_at": started_at,
            "ended_at": ended_at,
            "replaces": replaces,
            "reason": self.maybe(0.4, "completed"),
        }
