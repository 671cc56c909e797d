"""A second opinion on a log and on what clients were told. It imports nothing from the ledger."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from benchmarks.campaign.records import Call

Json = dict[str, Any]
Key = tuple[str, str, int]  # command type, allocation, attempt
COMMAND_OF = {
    "allocation.allocated": "allocate",
    "allocation.prebound": "prebind",
    "allocation.bound": "bind",
    "allocation.rolled_back": "rollback",
    "allocation.undone": "undo",
    "allocation.released": "release",
}
FULL = {"no_capacity", "device_busy"}


class Violation(NamedTuple):
    kind: str
    detail: str


class Tally:
    """Reads events in order, and notes gaps, terms out of order and devices granted beyond what they offer."""

    def __init__(self) -> None:
        self.violations: list[Violation] = []
        self.devices: dict[str, Json] = {}
        self.on_device: dict[str, dict[str, Json]] = defaultdict(dict)
        self.held: dict[str, list[str]] = {}
        self.previous: Json = {"seq": 0, "epoch": 0, "last": True}

    def add(self, event: Json) -> None:
        before, data = self.previous, event["data"]
        self.previous = event
        if event["seq"] != before["seq"] + 1:
            self._note("gap", f"follows {before['seq']}")
        if event["epoch"] < before["epoch"]:
            self._note("deposed_leader_wrote", f"epoch {event['epoch']} follows epoch {before['epoch']}")
        if event["epoch"] != before["epoch"] and not before["last"]:
            self._note("half_a_command", "a new term starts inside a command")
        match event["type"]:
            case "node.declared":
                self.devices.update((device["id"], device) for device in data["devices"])
            case "allocation.allocated" | "allocation.adopted" | "allocation.resolved":
                self._grant(data["id"], data["grants"])
            case "allocation.rolled_back" | "allocation.superseded" | "allocation.released":
                for device in self.held.pop(data["id"], ()):
                    self.on_device[device].pop(data["id"], None)

    def _grant(self, allocation: str, grants: list[Json]) -> None:
        if allocation in self.held:
            self._note("over_granted_in_log", f"{allocation} is granted while it holds a grant")
        self.held[allocation] = [grant["device"] for grant in grants]
        for grant in grants:
            device, holders = self.devices[grant["device"]], self.on_device[grant["device"]]
            holders[allocation] = grant
            offered = device.get("milli", 1000)
            shares = [each["milli"] for each in holders.values()]
            memory = sum(each.get("memory_mib") or 0 for each in holders.values())
            slots = 1 if offered in shares else device.get("slots", 1000)
            if sum(shares) > offered or len(shares) > slots or memory > (device.get("memory_mib") or 0):
                self._note("over_granted_in_log", f"{device['id']} is held by {', '.join(holders)}")

    def _note(self, kind: str, detail: str) -> None:
        self.violations.append(Violation(kind, f"seq {self.previous['seq']}: {detail}"))


def check_log(events: Iterable[Json]) -> list[Violation]:
    tally = Tally()
    for event in events:
        tally.add(event)
    return tally.violations


class Log:
    """A stored log, as rows of (hash, text), tallied and indexed for comparing with the clients' records."""

    def __init__(self, rows: Iterable[tuple[bytes, str]]) -> None:
        self.tally = Tally()
        self.violations = self.tally.violations
        self.hashes = {0: bytes(32)}
        self.written: dict[Key, tuple[int, tuple[tuple[str, int], ...]]] = {}
        self.expired: set[tuple[str, int]] = set()
        previous = bytes(32)
        for stored, text in rows:
            event = json.loads(text)
            if hashlib.sha256(previous + text.encode()).digest() != stored:
                self.violations.append(Violation("broken_chain", f"seq {event['seq']} does not hash to its hash"))
            previous = self.hashes[event["seq"]] = stored
            self.tally.add(event)
            self._index(event)

    def _index(self, event: Json) -> None:
        command, data = COMMAND_OF.get(event["type"]), event["data"]
        if command == "rollback" and data["reason"] == "expired":
            self.expired.add((data["id"], data["attempt"]))
        elif command:
            key = _key(command, data["id"], data["attempt"])
            if key in self.written:
                self.violations.append(Violation("acted_twice", f"{key} at {self.written[key][0]} and {event['seq']}"))
            grants = sorted((grant["device"], grant["milli"]) for grant in data.get("grants", ()))
            self.written[key] = event["seq"], tuple(grants)


def _key(command: str, allocation: str, attempt: int) -> Key:
    return command, allocation, 0 if command == "release" else attempt


def check(log: Log, calls: list[Call]) -> list[Violation]:
    """Everything wrong with a campaign's log and records. Every device of a campaign offers 1,000 milli."""
    found = list(log.violations)
    for call in calls:
        found += _check_receipt(log, call) if call.acknowledged else _check_refusal(log, call)
    allowed = {_key(call.type, call.id, call.attempt) for call in calls if call.acknowledged or call.in_doubt}
    found += [
        Violation("refused_but_written", f"{key} is at seq {seq}, yet every sending of it was refused")
        for key, (seq, _) in log.written.items()
        if key not in allowed
    ]
    return found + list(_check_beliefs(calls))


def check_end(log: Log, now: float) -> Iterator[Violation]:
    """Once every client has let go, nothing is held, and no skewed clock has dragged the log into the future."""
    for allocation in log.tally.held:
        yield Violation("leaked", f"{allocation} is still held")
    if datetime.fromisoformat(time := log.tally.previous["time"]).timestamp() > now + 1:
        yield Violation("future_time", f"the last event took effect at {time}")


def _check_receipt(log: Log, call: Call) -> Iterator[Violation]:
    if log.hashes.get(call.seq, b"").hex() != call.hash:
        yield Violation("acknowledged_but_lost", f"the log has not the hash at the seq of {call}")
    if call.seq < call.floor:
        yield Violation("stale_answer", f"answered from before an earlier acknowledgement: {call}")
    if call.type == "read" or (call.type == "rollback" and (call.id, call.attempt) in log.expired):
        return
    seq, grants = log.written.get(_key(call.type, call.id, call.attempt), (None, ()))
    if seq is None or seq > call.seq:
        yield Violation("acknowledged_but_lost", f"no event for {call}")
    elif call.type == "allocate" and grants != call.grants:
        yield Violation("acknowledged_but_lost", f"the log grants {grants}, unlike {call}")
    if call.repeat and call.outcome == "changed":
        yield Violation("acted_twice", str(call))
    if call.outcome == "unchanged" and call.turned_away and not (call.in_doubt or call.repeat):
        yield Violation("refused_but_written", f"told that nothing was written, then found done: {call}")


def _check_refusal(log: Log, call: Call) -> Iterator[Violation]:
    """Clients send only what their own grants entitle them to, so only a full cluster or an expiry may refuse it."""
    full = call.type == "allocate" and call.outcome in FULL and not call.repeat
    expired = call.outcome in ("stale_attempt", "wrong_state") and (call.id, call.attempt) in log.expired
    if not (full or expired):
        yield Violation("no_service" if call.outcome == "unanswered" else "wrong_answer", str(call))


def _check_beliefs(calls: list[Call]) -> Iterator[Violation]:
    """From the records alone: a client counts on a grant from when it is safe from expiry until it lets go."""
    beliefs: dict[str, tuple[tuple[str, int], ...]] = {}
    changes = []
    for call in calls:
        if call.type in ("rollback", "release") and call.id in beliefs:
            changes += [(call.sent, -milli, device, call.id) for device, milli in beliefs.pop(call.id)]
        elif call.acknowledged and call.grants and not call.expiring and call.id not in beliefs:
            beliefs[call.id] = call.grants
            changes += [(call.answered, milli, device, call.id) for device, milli in call.grants]
    believed: Counter[str] = Counter()
    for _, milli, device, allocation in sorted(changes, key=lambda change: change[0]):
        believed[device] += milli
        if milli > 0 and believed[device] > 1000:
            yield Violation("over_granted_to_clients", f"{allocation} brings {device} to {believed[device]} milli")
