"""A naive reading of the log's JSON that shares no code with the ledger, and sums everything afresh when asked."""

from collections import Counter, defaultdict
from datetime import datetime

HELD = ("allocated", "binding", "bound", "releasing")


def within(queue, ancestor):
    return (queue + ".").startswith(ancestor + ".")


def charge(allocation):
    amounts = Counter(allocation["ask"]["resources"])
    for grant in allocation["grants"]:
        amounts.update({"gpu_milli": grant["milli"], "gpu_memory_mib": grant["memory_mib"]})
        if grant["model"]:
            amounts.update({f"gpu_milli/{grant['model']}": grant["milli"]})
    return amounts


def demand(ask):
    gpus = ask["gpus"] or {"count": 0, "milli": 0, "memory_mib": 0}
    needs = {"gpu_milli": gpus["count"] * gpus["milli"], "gpu_memory_mib": gpus["count"] * (gpus["memory_mib"] or 0)}
    return Counter(ask["resources"] | needs)


def total(counters):
    return dict(sum(counters, Counter()))


def fits(device, grants):
    whole = any(grant["milli"] >= device["milli"] for grant in grants)
    return (
        sum(grant["milli"] for grant in grants) <= device["milli"]
        and sum(grant["memory_mib"] for grant in grants) <= (device["memory_mib"] or 0)
        and len(grants) <= (1 if whole else device["slots"])
    )


class Recount:
    def __init__(self):
        self.seq = 0
        self.nodes, self.devices, self.allocations, self.applications = {}, {}, {}, {}
        self.queues = {"root": {"max": {}, "closed": False}}
        self.totals = defaultdict(Counter)
        self.attempts = []
        self.unhealthy = set()
        self.terms = {}
        self._gangs = {}
        """The age of each gang's reservations, until the end of the command that ends them."""

    def read(self, events):
        for event in events[self.seq :]:
            self.seq += 1
            assert event["seq"] == self.seq
            family, _, verb = event["type"].partition(".")
            getattr(self, "_" + family)(verb, event["data"], event)
            for id in self.devices:
                assert fits(self.devices[id], self.on(id)), f"{id} is over-granted at {self.seq}"
                if parent := self.devices[id]["parent"]:
                    assert not (self.on(id) and self.on(parent)), f"{id} is held with its parent at {self.seq}"
            if event["last"]:
                waiting = {kept["gang"] for kept in self.reservations().values()} if self._gangs else ()
                self._gangs = {gang: since for gang, since in self._gangs.items() if gang in waiting}
                assert not any(self.devices[id]["healthy"] for id in self.unhealthy & self.devices.keys())
                self.devices = {
                    id: one for id, one in self.devices.items() if one["present"] or self.on(id, (True, False))
                }

    def held(self):
        return {id: one for id, one in self.allocations.items() if one["state"] in HELD}

    def on(self, device, conflicted=(False,)):
        held = sorted(self.held().items(), key=lambda item: item[1]["since"])
        return [
            grant | {"id": id, "assumed": one["row"]["assumed"]}
            for id, one in held
            for grant in one["grants"]
            if grant["device"] == device and one["conflicted"] in conflicted
        ]

    def used(self, queue):
        return total(charge(one) for one in self.held().values() if within(one["ask"]["queue"], queue))

    def used_devices(self, queue):
        return sum(len(one["grants"]) for one in self.held().values() if within(one["ask"]["queue"], queue))

    def _rates(self, verb, data, event):
        """Money and the line's order change nothing that is counted here."""

    _statement = _line = _rates

    def _scheduler(self, verb, data, event):
        assert data["term"] == self.terms.get(data["id"], 0) + 1
        self.terms[data["id"]] = data["term"]

    def reservations(self):
        return {id: one["kept"] for id, one in sorted(self.allocations.items()) if one["kept"]}

    def staying(self, device):
        return [grant for grant in self.on(device) if self.allocations[grant["id"]]["state"] != "releasing"]

    def _node(self, verb, data, event):
        if verb == "status_changed":
            self.nodes[data["id"]] |= data
            return
        for id, device in list(self.devices.items()):
            if device["node"] == data["id"]:
                device["present"] = False
                if not self.on(id, (True, False)) and id not in [one["id"] for one in data.get("devices", [])]:
                    del self.devices[id]
        if verb == "removed":
            assert not any(one["node"] == data["id"] for one in self.held().values())
            assert not any(kept["node"] == data["id"] for kept in self.reservations().values())
            del self.nodes[data["id"]]
            return
        self.nodes[data["id"]] = self.nodes.get(data["id"], {"cordoned": False, "missing": False}) | data
        for device in data["devices"]:
            known = self.devices.get(device["id"], {"healthy": True})
            self.devices[device["id"]] = known | device | {"node": data["id"], "present": True}

    def _device(self, verb, data, event):
        self.devices[data["id"]]["healthy"] = data["healthy"]
        self.unhealthy = self.unhealthy - {data["id"]} if data["healthy"] else self.unhealthy | {data["id"]}

    def _cluster(self, verb, data, event):
        pass

    def _queue(self, verb, data, event):
        self.queues[data["id"]] = data
        if verb == "removed":
            del self.queues[data["id"]]
            self.totals.pop(data["id"], None)

    def _application(self, verb, data, event):
        known = self.applications.setdefault(data["id"], {"state": "accepted"})
        assert known["state"] in (("ending",) if verb == "ended" else ("accepted", "running"))
        known |= data if verb == "declared" else {"state": "ending" if verb == "ending" else data["outcome"]}

    def _count(self, one, *names):
        for path in self.queues:
            if within(one["ask"]["queue"], path):
                self.totals[path].update(names)
        application = self.applications.get(one["ask"]["application"], {})
        if "bound" in names and application.get("state") == "accepted":
            application["state"] = "running"

    def _allocation(self, verb, data, event):
        if verb == "asked" or (verb == "ran" and data["id"] not in self.allocations):
            assert data["id"] not in self.allocations
            unplaced = {"node": None, "grants": [], "conflicted": False, "undo": [], "kept": None}
            self.allocations[data["id"]] = {"ask": data["ask"], "state": "pending", "attempt": 0, **unplaced}
        one = self.allocations[data["id"]]
        if "term" in data:
            latest = self.terms[data["scheduler"]]
            assert data["term"] == latest or (data["term"] < latest and verb not in ("allocated", "prebound"))
        kept, one["kept"] = one["kept"], one["kept"] if verb in ("prioritised", "undone") else None
        if verb == "allocated":
            self._require_unreserved(data, one, kept)
        if verb in ("prioritised", "reserved", "unreserved"):
            assert one["state"] == "pending" and (kept or verb != "unreserved")
            if verb == "reserved":
                assert len(data["grants"]) <= (one["ask"]["gpus"] or {"count": 0})["count"]
                assert all(amount <= one["ask"]["resources"][name] for name, amount in data["resources"].items())
                one["kept"] = data
                self._gangs |= {data["gang"]: datetime.fromisoformat(data["since"])} if data["gang"] else {}
            return
        if verb in ("asked", "restated"):
            assert (one["state"], one["attempt"]) == ("pending", 0)
            one["ask"] = data["ask"]
            return
        if verb == "corrected":
            self.attempts = [
                row for row in self.attempts if row["allocation"] != data["id"] or row["attempt"] < data["first"]
            ]
            return
        if verb == "ran":
            assert (one["state"], one["attempt"] + 1) == ("pending", data["attempt"])
            self._row(data, event)["ended_at"] = data["ended_at"]
            one |= {name: data[name] for name in ("ask", "attempt", "node", "grants")}
            one |= {"state": "released", "undo": []}
            return
        if verb in ("allocated", "adopted", "conflicted"):
            self._start(verb, data, event, one)
            return
        assert data["attempt"] == one["attempt"]
        assert one["state"] in HELD or verb in ("released", "undone")
        if verb == "prebound":
            one |= {"state": "binding", "steps": one["steps"] + data["steps"]}
        elif verb == "bound":
            one |= {"state": "releasing" if one["state"] == "releasing" else "bound", "steps": []}
            self._count(one, "bound")
        elif verb == "verified":
            assert one["state"] in ("binding", "releasing")
        elif verb == "evicted":
            one["state"] = "releasing"
        elif verb in ("resolved", "moved"):
            one |= {"conflicted": False, "grants": data["grants"]}
            one["row"]["devices"] = [grant["device"] for grant in data["grants"]]
        elif verb == "undone":
            assert one["undo"].pop(0) == data["step"]
        elif one["state"] in HELD:
            one["row"]["ended_at"] = data.get("ended_at") or event["time"]
            one |= {"state": "released", "conflicted": False, "undo": one["steps"][::-1]}
            one |= {} if verb == "released" else {"state": "pending", "node": None, "grants": []}
            self._count(one, verb)
        else:
            assert one["state"] == "pending"
            one["state"] = "released"

    def _rivals(self, data, one, own):
        """The reservations that come before a grant: anywhere, and also on its own place and in its quotas."""
        gang = one["ask"]["application"]
        since = datetime.fromisoformat(own["since"]) if own and not own["gang"] else self._gangs.get(gang)
        others = [kept for kept in self.reservations().values() if not kept["gang"] or kept["gang"] != gang]
        older = [kept for kept in others if not since or datetime.fromisoformat(kept["since"]) < since]
        return [kept for kept in others if kept in older or self._is_whole(kept)], older

    def _is_whole(self, kept):
        ask, job = self.allocations[kept["id"]]["ask"], self.applications.get(kept["gang"], {"min_members": 0})
        placed = sum(other["gang"] == kept["gang"] for other in self.reservations().values())
        return (
            placed >= job["min_members"]
            and kept["resources"] == dict(+Counter(ask["resources"]))
            and len(kept["grants"]) == (ask["gpus"] or {"count": 0})["count"]
            and all(
                one["device"] in self.devices and not self.on(one["device"], (True, False)) for one in kept["grants"]
            )
        )

    def _require_unreserved(self, data, one, own):
        """A grant leaves room for what is kept for others, once the evicted have gone."""
        others, older = self._rivals(data, one, own)
        for grant in data["grants"]:
            device = grant["device"]
            rivals = older if own and device in [claim["device"] for claim in own["grants"]] else others
            there = [claim for kept in rivals if kept["node"] == data["node"] for claim in kept["grants"]]
            if claims := [claim for claim in there if claim["device"] == device]:
                assert fits(self.devices[device], [*self.staying(device), *claims, grant])

    def _row(self, data, event):
        row = {"allocation": data["id"], "attempt": data["attempt"], "node": data["node"]}
        row |= {"devices": [grant["device"] for grant in data["grants"]], "assumed": data.get("assumed", False)}
        self.attempts.append(row | {"granted_at": data.get("started_at") or event["time"], "ended_at": None})
        return self.attempts[-1]

    def _start(self, verb, data, event, one):
        assert one["state"] == ("released" if data.get("revival") else "pending")
        assert data["attempt"] == one["attempt"] + 1
        assert verb != "allocated" or not one["undo"]
        devices = [grant["device"] for grant in data["grants"]]
        assert len(set(devices)) == len(devices)
        assert {self.devices[id]["node"] for id in devices} <= {data["node"]}
        row = self._row(data, event)
        one |= {name: data[name] for name in ("attempt", "node", "grants")} | {"ask": data.get("ask") or one["ask"]}
        one |= {"since": self.seq, "steps": [], "undo": [], "conflicted": verb == "conflicted", "row": row}
        one["state"] = "allocated" if verb == "allocated" else "bound"
        self._count(one, *(["allocated"] if verb == "allocated" else ["allocated", "bound"]))
        if verb == "allocated":
            self._require_allowed(one)

    def _require_allowed(self, one):
        """What the ledger grants by itself keeps to every limit."""
        ask, node = one["ask"], self.nodes[one["node"]]
        assert not node["cordoned"] and not node["missing"] and ask["node_selector"].items() <= node["labels"].items()
        used = total(charge(other) for other in self.held().values() if other["node"] == one["node"])
        assert all(used[name] <= node["resources"][name] for name, amount in ask["resources"].items() if amount)
        assert len(one["grants"]) == (ask["gpus"] or {"count": 0})["count"]
        for grant in one["grants"]:
            device = self.devices[grant["device"]]
            assert device["healthy"] and device["present"] and not self.on(device["id"], (True,))
            assert self.devices.get(device["parent"], device)["healthy"]
            assert device["model"] in (ask["gpus"]["models"] or [device["model"]])
            assert not any(other["parent"] == device["id"] for other in self.devices.values() if other["present"])
        for path, queue in self.queues.items():
            if within(ask["queue"], path):
                assert not queue["closed"]
                if queue.get("max_devices") is not None and one["grants"]:
                    assert self.used_devices(path) <= queue["max_devices"]
                assert all(self.used(path)[name] <= limit for name, limit in queue["max"].items() if charge(one)[name])

    def require_settled(self):
        """After a command, no contender waits where there is room, and no ending application is without members."""
        for id, one in self.held().items():
            assert not one["conflicted"] or not all(self._has_room(id, one, grant) for grant in one["grants"])
        members = {one["ask"]["application"] for one in self.allocations.values() if one["state"] != "released"}
        assert all(id in members for id, one in self.applications.items() if one["state"] == "ending")

    def _has_room(self, id, one, grant):
        def ahead(device):
            earlier = [
                other for other in self.on(device, (True,)) if self.allocations[other["id"]]["since"] < one["since"]
            ]
            return self.on(device) + earlier

        device = self.devices[grant["device"]]
        related = [other["id"] for other in self.devices.values() if other["parent"] == device["id"]] + [
            device["parent"]
        ]
        return fits(device, [*ahead(device["id"]), grant]) and not any(map(ahead, related))

    def views(self):
        """The part of each view that this can know, for all that there ever was."""
        held, every = self.held().values(), self.allocations.values()
        return {
            "nodes": [
                {"id": id, "used": total(charge(one) for one in held if one["node"] == id)} for id in sorted(self.nodes)
            ],
            "devices": [
                {name: one[name] for name in ("id", "node", "present", "healthy", "model", "milli")}
                | {"holders": [grant["id"] for grant in self.on(id)]}
                | {"contenders": [grant["id"] for grant in self.on(id, (True,))]}
                | {"assumed": [grant["id"] for grant in self.on(id) + self.on(id, (True,)) if grant["assumed"]]}
                | {
                    "reserved_for": [
                        ask
                        for ask, kept in self.reservations().items()
                        if kept["node"] == one["node"] and id in [claim["device"] for claim in kept["grants"]]
                    ]
                }
                | {"used": {name: sum(grant[name] for grant in self.on(id)) for name in ("milli", "memory_mib")}}
                for id, one in sorted(self.devices.items())
            ],
            "queues": [
                {
                    "path": path,
                    "used": self.used(path),
                    "used_devices": self.used_devices(path),
                    "pending": total(
                        demand(one["ask"])
                        for one in every
                        if one["state"] == "pending" and within(one["ask"]["queue"], path)
                    ),
                    "totals": {
                        name: self.totals[path][name] for name in ("allocated", "bound", "rolled_back", "released")
                    },
                }
                for path in sorted(self.queues)
            ],
            "applications": [
                one | {"held": sum(other["ask"]["application"] == id for other in held)}
                for id, one in sorted(self.applications.items())
            ],
            "allocations": [
                {"id": id} | {name: one[name] for name in ("state", "attempt", "node", "grants", "conflicted", "undo")}
                for id, one in sorted(self.allocations.items())
            ],
        }


def live(views):
    return views | {
        "applications": [one for one in views["applications"] if one["state"] not in ("completed", "failed")],
        "allocations": [one for one in views["allocations"] if one["state"] != "released" or one["undo"]],
    }


def require_same(expected, actual):
    for kind, views in expected.items():
        assert len(actual[kind]) == len(views), kind
        for one, other in zip(views, actual[kind], strict=True):
            assert {name: other[name] for name in one} == one
