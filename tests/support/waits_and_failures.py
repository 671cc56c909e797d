"""The reports of waits and failures by brute force, from the log's JSON alone. It shares no code with the ledger."""

import math
import statistics
from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction

from tests.support.books import NEVER, STARTS, Books, physical, when

ADOPTIONS = ("allocation.adopted", "allocation.conflicted")
BINDS = ("allocation.bound", "allocation.ran", *ADOPTIONS)
EVICTIONS = ("preempted", "evicted", "requeued")
FAILURES = ("failed", "out_of_memory", "timeout", "node_failed", "bind_failed", "node_removed")


def lives(log):
    """The events of each allocation, each with the `ask` that it then had."""
    found = defaultdict(list)
    for event in log:
        if event["type"].startswith("allocation."):
            life = found[event["data"]["id"]]
            ask = event["data"].get("ask") or life[-1]["ask"]
            life.append(event["data"] | {name: event[name] for name in ("type", "seq", "actor")} | {"ask": ask})
            life[-1]["time"] = when(event["time"])
    return list(found.values())


def _keys_of(ask):
    return {"queue": ask["queue"], "application": ask["application"], "label:team": ask["labels"].get("team")}


def _is_in(queue, one):
    return f"{one['queue']}.".startswith(f"{queue}.")


def _stretches(log):
    """Each allocation's events, cut wherever it had run and was requeued."""
    for life in lives(log):
        start, bound = 0, False
        for place, event in enumerate(life):
            if event["type"] == "allocation.rolled_back" and bound:
                yield life[start:place]
                start = place
            if event["type"] in (*STARTS, *BINDS):
                bound = event["type"] in BINDS
        yield life[start:]


def _wait(life):
    """Its outcome, the event that decided that, and its two ends. None for an allocation that has no wait."""
    first, bind = life[0], next((one for one in life if one["type"] in BINDS), None)
    asked = when(first["asked_at"]) if first.get("asked_at") else first["time"]
    if bind:
        if bind.get("revival") and bind["attempt"] > 1:
            return None
        at = when(bind["started_at"]) if "started_at" in bind else bind["time"]
        untold = bind["type"] != "allocation.bound" and not first.get("asked_at") and first["time"] == bind["time"]
        return ("unknown", bind, at, at) if untold or at < asked else ("count", bind, asked, at)
    release = next((one for one in life if one["type"] == "allocation.released"), None)
    if release is None:
        return "waiting", life[-1], asked, NEVER
    at = when(release["ended_at"]) if release["ended_at"] else release["time"]
    if release["reason"] in ("started", "restated", "delegated") or (at == asked and not release["attempt"]):
        return None
    return "gave_up", release, asked, at


def waits(log, by, start, end, queue="root"):
    groups = defaultdict(lambda: defaultdict(list))
    for outcome, event, since, until in filter(None, map(_wait, _stretches(log))):
        gpus = event["ask"]["gpus"]
        milli = gpus["count"] * gpus["milli"] if gpus else sum(one["milli"] for one in event.get("grants", ()))
        keys = _keys_of(event["ask"]) | {"size": f"{milli / 1000:g}"}
        if since < end and until >= start and _is_in(queue, keys):
            lengths = groups[tuple(keys[name] for name in by)]
            lengths[outcome if until < end else "waiting"].append((min(until, end) - since).total_seconds())
    return {key: _figures(lengths) for key, lengths in groups.items()}


def _figures(lengths):
    bound = sorted(lengths["count"])
    return {outcome: len(lengths[outcome]) for outcome in ("count", "unknown", "gave_up", "waiting")} | {
        "median_seconds": statistics.median(bound) if bound else None,
        "p95_seconds": bound[math.ceil(Fraction(95, 100) * len(bound)) - 1] if bound else None,
        "longest_seconds": max(bound, default=None),
        "longest_waiting_seconds": max(lengths["waiting"], default=None),
    }


class Failures:
    def __init__(self, log, now):
        books, self.now, self.incidents = Books(log), now, []
        self._standing = {one["seq"] for one in books.attempts}
        self._attempts = {one["seq"]: one for one in Books([e for e in log if "corrected" not in e["type"]]).attempts}
        self._starts = {event["seq"]: event for life in lives(log) for event in life if event["type"] in STARTS}
        for life in lives(log):
            self._read(life)
        lost = {seq for one in self.incidents for seq in one["wasted"]}
        for one in books.conflicts():
            seq, reason = one["seq"], "backdated" if one["backdated"] else "at_the_time"
            self._note("conflict", self._starts[seq] | {"reason": reason}, one["began_at"], seq, {seq} - lost)
            self.incidents[-1] |= {"since": one["began_at"], "until": one["closed_at"] or NEVER}
            self.incidents[-1] |= {"only": one["backdated"] and one["devices"], "guess": bool(one["assumed_holders"])}

    def _note(self, kind, event, at, seq, wasted):
        incident = {"kind": kind, "reason": event["reason"], "actor": event["actor"], "at": at, "seq": seq}
        self.incidents.append(incident | {"wasted": wasted})

    def _read(self, life):
        run, eviction, ending, bound = [], None, None, False
        for event in life:
            if event.get("revival"):
                run, eviction, ending = [], None, None
            if event["type"] in STARTS:
                run.append(event["seq"])
            if event["type"] in (*STARTS, *BINDS):
                bound = event["type"] in BINDS
            if event["type"] == "allocation.rolled_back":
                kind = "rollback" if not bound else "failed" if event["reason"] in FAILURES else "eviction"
                self._note(
                    "eviction" if eviction else kind, eviction or event, (eviction or event)["time"], run[-1], run
                )
                run, eviction = [], None
            elif event["type"] == "allocation.evicted":
                eviction = eviction or event
            elif event["type"] in ("allocation.released", "allocation.ran") and run:
                ending = event
        reason, end = ending and ending["reason"], run and self._attempts[run[-1]]["end"]
        if eviction and eviction["reason"] != "application_ended":
            self._note("eviction", eviction, min(eviction["time"], end), run[-1], [] if reason == "completed" else run)
        elif reason in EVICTIONS + FAILURES and not (eviction and end > eviction["time"]):
            self._note("eviction" if reason in EVICTIONS else "failed", ending, end, run[-1], run)

    def _pieces(self, incident):
        """For each device of each attempt: its keys, whether it failed there, and the seconds that it wasted."""
        for seq in {incident["seq"], *incident["wasted"]}:
            attempt = self._attempts[seq]
            guess = attempt["assumed"] or incident.get("guess", False)
            since = max(attempt["start"], incident.get("since", attempt["start"]))
            lasted = max(min(attempt["end"], incident.get("until", NEVER), self.now) - since, timedelta())
            wasted = seq in incident["wasted"] and seq in self._standing
            for share in attempt["shares"] or [None]:
                if incident.get("only") and share["device"] not in incident["only"]:
                    continue
                known = share if share and not guess else {"device": None, "parent": None}
                keys = incident | _keys_of(self._starts[seq]["ask"]) | {"node": attempt["node"], "guess": guess}
                keys |= {"device": known["device"], "card": known["parent"] or known["device"]}
                seconds = float(physical(share)) * lasted.total_seconds() if share and wasted else 0
                yield keys | {"model": share and share["model"]}, seq == incident["seq"], seconds

    def report(self, by, start, end, queue="root"):
        names = {"rollback": "rollbacks", "eviction": "evictions", "failed": "failed", "conflict": "conflicts"}
        zeros = dict.fromkeys(["count", *names.values(), "assumed", "wasted_physical_gpu_seconds"], 0)
        rows = defaultdict(lambda: Counter(zeros))
        for incident in [one for one in self.incidents if start <= one["at"] < end]:
            places = {}
            for keys, failed_here, seconds in self._pieces(incident):
                key = tuple(keys[name] for name in by)
                if _is_in(queue, keys) and (failed_here or seconds):
                    rows[key]["wasted_physical_gpu_seconds"] += seconds
                    places |= {key: keys["guess"]} if failed_here else {}
            for key, guess in places.items():
                rows[key].update({"count": 1, names[incident["kind"]]: 1, "assumed": int(guess)})
        return {key: dict(row) for key, row in rows.items()}
