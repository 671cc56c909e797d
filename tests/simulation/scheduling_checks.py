"""What docs/reference/scheduling.md promises, checked on the JSON of log and calls, with no code of the ledger."""

from collections import Counter
from datetime import datetime, timedelta

from tests.support.recount import HELD, Recount, charge, demand, fits, within

DECISIONS = ("allocate", "allocate_gang", "prebind", "rollback", "evict", "preempt", "preempt_gang", "end_application")
FREEING = ("rolled_back", "released", "superseded")


def _term(fields):
    return (fields["scheduler"], fields["term"]) if fields.get("scheduler") else None


def _before(earlier, later):
    return bool(earlier and later) and earlier[0] == later[0] and earlier[1] < later[1]


def _time(text):
    return datetime.fromisoformat(text)


def _party(kept):
    return kept["gang"] or kept["id"]


def _serves(holder):
    """The ask or gang that a holder was evicted for, with a reservation."""
    return holder["by"] if holder["state"] == "releasing" else None


def count_answers(records):
    """The answers that show a fence or a reservation at work."""
    counts = Counter()
    for record in records:
        code, detail = getattr(record.error, "code", None), str(record.error)
        counts["refused as a stale term"] += code == "stale_term"
        counts["refused as a stale plan"] += code == "stale_plan"
        counts["refused as unverified"] += code == "wrong_state" and "`verified`" in detail
        counts["refused for a reservation"] += code in ("no_capacity", "device_busy") and "reserved for" in detail
        command, result = record.commands[0], (record.receipt or {}).get("result")
        counts["leads resent"] += command["type"] == "lead" and record.unanswered and bool(result)
        counts["plans applied"] += command["type"].startswith("preempt") and bool(result)
        if result and command.get("requeue"):
            counts["requeues resent in a later attempt"] += result["attempt"] > command["attempt"]
    return counts


class SchedulingChecks(Recount):
    """One history of the log. `records` are the calls by name, which is the actor of their events.

    An event does not say which command of a batch wrote it, so it is wrong if it would be wrong for each of them.
    """

    def __init__(self, events, records, note):
        super().__init__()
        self._note, self.covered = note, Counter()
        self._led, self._began, self._verified, self._expired = {}, {}, None, None
        for self._event in events:
            self.seq, event = self.seq + 1, self._event
            record = records.get(event["actor"])
            self._commands = record.commands if record else []
            family, _, verb = event["type"].partition(".")
            self._check_decision()
            try:
                getattr(self, "_" + family)(verb, event["data"], event)
            except (AssertionError, LookupError) as error:
                self._wrong("broken_log", f"cannot follow those before it: {error!r}")
                break

    def _wrong(self, kind, why):
        event = self._event
        self._note(kind, f"event {event['seq']} ({event['type']} {event['data']['id']}) {why}. Sent: {self._commands}")

    def _each(self, is_so):
        return bool(self._commands) and all(map(is_so, self._commands))

    def _is_old(self, term):
        return term is not None and term[1] != self.terms.get(term[0])

    def _check_decision(self):
        if self._each(lambda command: command["type"] in DECISIONS and self._is_old(_term(command))):
            self._wrong("stale_decision", "was decided by a term that is not the latest")

    def _scheduler(self, verb, data, event):
        if (data["id"], data["term"]) in self._led or data["holder"] in [
            e["data"]["holder"] for e in self._led.values()
        ]:
            self._wrong("two_holders", "repeats a term or a holder")
        self._led[data["id"], data["term"]] = event
        self.covered["terms"] += 1
        super()._scheduler(verb, data, event)

    def _allocation(self, verb, data, event):
        one = self.allocations.get(data["id"])
        held, kept = one and one["state"] in HELD, one and one["kept"]
        if held and verb in FREEING:
            self._check_verified(one, data)
            self._check_requeue(one, verb, data)
        if held and verb in (*FREEING, "bound"):
            self._check_own(one, data)
        if verb == "verified" and self._each(lambda command: not command.get("verified")):
            self._wrong("freed_unverified", "vouches for what nobody did")
        super()._allocation(verb, data, event)
        one, self._verified = self.allocations[data["id"]], verb == "verified" and data["id"]
        if verb in ("allocated", "adopted", "conflicted"):
            one |= {"made_in": _term(data), "binders": [], "due": data.get("expires_at")}
        if verb == "prebound":
            one["binders"].append(_term(data) or one["made_in"])
        if verb == "evicted":
            one["by"] = data["by"] if data.get("reserved") else None
        if verb == "bound":
            one["binders"] = []
        if verb == "rolled_back" and not self._commands and data["reason"] == "expired":
            self._expired = _time(one["due"])
        if kept or one["kept"]:
            self._check_reservation(verb, data, kept, one["kept"])

    def _check_verified(self, one, data):
        def needs_it(command):
            # An adoption on the same node may be the bind that has landed, or move a guess aside.
            lands = command["type"] == "adopt" and command["node"] == one["node"]
            return not lands and any(_before(binder, _term(command)) for binder in one["binders"])

        if self._verified == data["id"]:
            self.covered["verified frees"] += 1
        elif self._each(needs_it) or (any(one["binders"]) and not self._commands):
            self._wrong("freed_unverified", f"frees what {one['binders']} began to bind")

    def _check_own(self, one, data):
        def is_late(command):
            return (command["type"] != "adopt" or command["id"] == data["id"]) and _before(
                _term(command), one["made_in"]
            )

        if self._each(is_late):
            self._wrong("later_attempt_touched", f"is about an attempt of {one['made_in']}")

    def _check_requeue(self, one, verb, data):
        if self._each(lambda command: command.get("requeue")):
            self.covered["requeues"] += verb == "rolled_back"
            if self._each(lambda command: (command["id"], command["attempt"]) != (data["id"], one["attempt"])):
                self._wrong("later_attempt_stopped", f"ends attempt {one['attempt']}")

    def _check_reservation(self, verb, data, before, after):
        event = self._event
        if not before:
            self._began[data["id"]] = event
            self.covered["reservations"] += 1
        began = self._began[data["id"]]
        if after:
            if _time(after["expires_at"]) > _time(began["time"]) + timedelta(hours=1):
                self._wrong("reservation_overdue", "keeps room for over an hour")
            return
        self.covered["reservations that outlasted a leader"] += began["epoch"] != event["epoch"]
        self.covered["reservations granted"] += verb == "allocated"
        if verb == "unreserved" and not self._commands:
            self.covered["reservations expired"] += 1
            if _time(event["time"]) < _time(before["expires_at"]):
                self._wrong("reservation_lost", f"ends what was kept until {before['expires_at']}")

    def _require_allowed(self, one):
        """That is the audit's part."""

    def _require_unreserved(self, data, one, own):
        """A grant leaves room for what is kept for others, less what their own victims still hold."""
        others, older = self._rivals(data, one, own)
        if others:
            new = {"ask": one["ask"], "node": data["node"], "grants": data["grants"]}
            self._check_devices(new, others, older, [share["device"] for share in own["grants"]] if own else [])
            self._check_resources(new, older if own and own["node"] == data["node"] else others)
            self._check_quotas(new, older)

    def _check_devices(self, new, others, older, own):
        for grant in new["grants"]:
            device = grant["device"]
            there = [kept for kept in (older if device in own else others) if kept["node"] == new["node"]]
            if claims := [(kept, share) for kept in there for share in kept["grants"] if share["device"] == device]:
                parties = {_party(kept) for kept, _ in claims}
                staying = [share for share in self.on(device) if _serves(self.allocations[share["id"]]) not in parties]
                if not fits(self.devices[device], [*staying, *(share for _, share in claims), grant]):
                    self._taken(device, claims[0][0])

    def _check_resources(self, new, rivals):
        holders = [one for one in self.held().values() if one["node"] == new["node"]]
        for name, limit in self.nodes[new["node"]]["resources"].items():
            claims = [(kept, kept["resources"].get(name, 0)) for kept in rivals if kept["node"] == new["node"]]
            self._check_amount(name, limit, new, holders, claims)

    def _check_quotas(self, new, rivals):
        asks = [(kept, self.allocations[kept["id"]]["ask"]) for kept in rivals]
        for path, queue in self.queues.items():
            holders = [one for one in self.held().values() if within(one["ask"]["queue"], path)]
            for name, limit in queue["max"].items() if within(new["ask"]["queue"], path) else ():
                claims = [(kept, demand(ask)[name]) for kept, ask in asks if within(ask["queue"], path)]
                self._check_amount(name, limit, new, holders, claims)

    def _check_amount(self, name, limit, new, holders, claims):
        owed = Counter()
        for kept, amount in claims:
            owed[_party(kept)] += amount
        for one in holders:
            owed[_serves(one)] -= charge(one)[name]
        if (
            (+owed)
            and charge(new)[name]
            and sum(charge(one)[name] for one in [*holders, new]) + (+owed).total() > limit
        ):
            self._taken(name, next(kept for kept, _ in claims if owed[_party(kept)] > 0))

    def _taken(self, what, kept):
        inherited = self._began[kept["id"]]["epoch"] != self._event["epoch"]
        self._wrong("reservation_lost" if inherited else "reserved_room_taken", f"takes {what} from {kept['id']}")

    def check_end(self):
        """A run ends with the expiry of a grant. Whatever was due before that has ended too."""
        for id, kept in self.reservations().items():
            if self._expired and _time(kept["expires_at"]) < self._expired:
                self._note("reservation_overdue", f"room is still kept for {id}, until {kept['expires_at']}")

    def check_lead(self, record, note):
        """A caller is told that it leads only if the term is its own, and is never refused in favour of itself."""
        (command,), receipt, error = record.commands, record.receipt, record.error
        event = self._led.get((command["name"], command["after"] + 1))
        is_own = event is not None and event["data"]["holder"] == command["holder"]
        if receipt and not is_own and not receipt.get("results", [{}])[0].get("problem"):
            note("two_holders", f"{record} was told of a term that is not its own")
        if f"held by {command['holder']}" in str(error):
            note("holder_refused", f"{record} was refused its own term")
