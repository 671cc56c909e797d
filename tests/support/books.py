"""Usage and conflicts by brute force, from the log's JSON alone. It shares no code with the ledger."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import pairwise

NEVER = datetime.max.replace(tzinfo=UTC)
STARTS = ("allocation.allocated", "allocation.adopted", "allocation.conflicted", "allocation.ran")
ENDS = ("allocation.released", "allocation.rolled_back", "allocation.superseded")


def when(text):
    return datetime.fromisoformat(text)


def part_of(device, declared):
    def claimed(one, family):
        card = next(other for other in declared if other["id"] == one["parent"])
        if one.get("part"):
            return Fraction(one["part"])
        known = one["memory_mib"] and card["memory_mib"]
        return Fraction(one["memory_mib"], card["memory_mib"]) if known else Fraction(1, len(family))

    if not device["parent"]:
        return Fraction(device.get("part") or 1)
    family = [one for one in declared if one["parent"] == device["parent"]]
    return claimed(device, family) / max(1, sum(claimed(one, family) for one in family))


def physical(share):
    device = share["of"]
    memory = Fraction(share["memory_mib"], device["memory_mib"]) if device["memory_mib"] else 0
    return min(1, max(Fraction(share["milli"], device["milli"]), memory)) * Fraction(device["part"])


class Books:
    """What these events say, with open grants running to the last one's time."""

    def __init__(self, events):
        self.now = when(events[-1]["time"])
        self.attempts, self.recorded, self._devices, self._queues = [], [], {}, {}
        for event in events:
            self._read(event["type"], event["data"], event["seq"], when(event["time"]))

    def _shares(self, data):
        described = {one["id"]: one for one in data.get("devices", ())}
        devices = self._devices | described
        return [{"parent": None} | share | {"of": devices[share["device"]]} for share in data["grants"]]

    def _read(self, type, data, seq, time):
        id = data["id"]
        held = next((one for one in self.attempts if one["id"] == id and one["end"] == NEVER), None)
        if data.get("ask"):
            self._queues[id] = data["ask"]["queue"]
        if type == "node.declared":
            self._devices |= {one["id"]: one | {"part": part_of(one, data["devices"])} for one in data["devices"]}
        elif type in STARTS:
            start, end = data.get("started_at"), data.get("ended_at")
            one = {"id": id, "attempt": data["attempt"], "seq": seq, "reported": time, "node": data["node"]}
            one |= {"queue": self._queues[id], "shares": self._shares(data), "assumed": data.get("assumed", False)}
            self.attempts.append(one | {"start": when(start) if start else time, "end": when(end) if end else NEVER})
            if type == "allocation.conflicted":
                devices = [share["device"] for share in data["grants"]]
                guesses = [other["id"] for other in self.attempts if other["assumed"] and other["end"] == NEVER]
                marked = {"assumed_holders": tuple(id for id in data["holders"] if id in guesses)}
                self.recorded.append(_conflict(one, devices, data["holders"], time, None, backdated=False) | marked)
        elif type in ENDS and held:
            held["end"] = when(data["ended_at"]) if data.get("ended_at") else time
        elif type in ("allocation.resolved", "allocation.moved"):
            old, new = held["shares"], self._shares(data)
            if [share | {"of": None} for share in old] != [share | {"of": None} for share in new]:
                held["shares"] = new
        elif type == "allocation.corrected":
            self.attempts = [one for one in self.attempts if one["id"] != id or one["attempt"] < data["first"]]
        if type in (*ENDS, "allocation.resolved"):
            for conflict in self.recorded:
                if conflict["allocation"] == id and conflict["closed_at"] is None:
                    conflict["closed_at"] = time

    def conflicts(self):
        past = [conflict for one in self.attempts if not one["assumed"] for conflict in self._overlaps(one)]
        listed = {(one["seq"], one["closed_at"]): one for one in past}
        recorded = [
            one | {"began_at": listed.pop((one["seq"], one["opened_at"]), one)["opened_at"]} for one in self.recorded
        ]
        return sorted([*recorded, *listed.values()], key=lambda one: (one["seq"], one["opened_at"]))

    def _overlaps(self, late):
        before = [one for one in self.attempts if one["seq"] < late["seq"] and not one["assumed"]]
        until = min(late["end"], late["reported"])
        times = {time for one in (late, *before) for time in (one["start"], one["end"], until)}
        found = []
        for start, end in pairwise(sorted(time for time in times if late["start"] <= time <= until)):
            there = [(one, share) for one in before if one["start"] <= start < one["end"] for share in one["shares"]]
            blocked = {one["device"]: holders for one in late["shares"] if (holders := _in_the_way(late, one, there))}
            if not blocked:
                continue
            if not found or found[-1]["end"] != start:
                found.append({"start": start, "devices": set(), "holders": set()})
            found[-1]["end"] = end
            found[-1]["devices"] |= set(blocked)
            found[-1]["holders"] |= {(one["seq"], one["id"]) for holders in blocked.values() for one in holders}
        for one in found:
            devices = [share["device"] for share in late["shares"] if share["device"] in one["devices"]]
            holders = list(dict.fromkeys(id for _, id in sorted(one["holders"])))
            yield _conflict(late, devices, holders, one["start"], one["end"], backdated=True)

    def conflicted(self):
        return {one["seq"] for one in self.conflicts()}

    def usage(self, by, start, end, number=float):
        """GPU-seconds, MiB-seconds and physical GPU-seconds, by key."""
        sums, conflicted = [Counter(), Counter(), Counter()], self.conflicted()
        for one in self.attempts:
            lasted = min(one["end"], end, self.now) - max(one["start"], start)
            seconds = Fraction(max(0, lasted // timedelta(microseconds=1)), 1_000_000)
            marks = {"assumed": str(one["assumed"]).lower(), "conflicted": str(one["seq"] in conflicted).lower()}
            for share in one["shares"]:
                key = tuple((one | share | marks)[name] for name in by)
                amounts = Fraction(share["milli"], 1000), share["memory_mib"], physical(share)
                for total, amount in zip(sums, amounts, strict=True):
                    total[key] += amount * seconds
        return {key: [number(total[key]) for total in sums] for key in sums[0] if sums[0][key] or sums[1][key]}


def _in_the_way(late, share, there):
    others = [(one, other) for one, other in there if one["id"] != late["id"]]
    on_its_card = [one for one, other in others if other["device"] == share["parent"]]
    on_its_instances = [one for one, other in others if other["parent"] == share["device"]]
    beside = [(one, other) for one, other in others if other["device"] == share["device"]]
    seen = [share["of"], *(other["of"] for _, other in there if other["device"] == share["device"])]
    full = on_its_instances or (beside and not _fit([*(other for _, other in beside), share], seen))
    return on_its_card + on_its_instances + [one for one, _ in beside if full]


def _fit(shares, seen):
    """On a device that had the most that any of its grants saw."""
    return (
        all(one["milli"] < one["of"]["milli"] for one in shares)
        and sum(one["milli"] for one in shares) <= max(device["milli"] for device in seen)
        and sum(one["memory_mib"] for one in shares) <= max(device["memory_mib"] or 0 for device in seen)
        and len(shares) <= max(device["slots"] for device in seen)
    )


def _conflict(attempt, devices, holders, opened_at, closed_at, backdated):
    return {
        "allocation": attempt["id"],
        "attempt": attempt["attempt"],
        "node": attempt["node"],
        "devices": tuple(devices),
        "holders": tuple(holders),
        "assumed": attempt["assumed"],
        "opened_at": opened_at,
        "closed_at": closed_at,
        "seq": attempt["seq"],
        "backdated": backdated,
        "assumed_holders": (),
        "began_at": opened_at,
    }
