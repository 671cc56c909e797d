"""Faults to plant in the product, one at a time, and what the simulator must then report. It has no switch for them."""

from unittest import mock

from msgspec.structs import replace

from ledger.client import clients, exchange, takeover
from ledger.core.model import commands
from ledger.core.model.refusals import Refusal
from ledger.core.placement.kept import Kept
from ledger.core.rules import decide, endings, recall, terms
from ledger.core.state import changes, snapshot
from ledger.log.chain import Position
from ledger.replica import clock, writer
from ledger.replica.calls import Calls
from ledger.replica.cluster_replica import ClusterReplica
from ledger.replica.follower import Follower
from ledger.replica.group import Group


async def _no_wait(self, fenced):
    return True


async def _answering_first(self, before, group, parts, image, commit=writer.Writer._commit):
    group.answer()
    await commit(self, before, group, parts, image)


def _not_atomic(self, request, run=Group._results):
    results = yield from run(self, replace(request, atomic=False))
    return (request.atomic and [one for one in results if isinstance(one, Refusal)][:1]) or results


def _forgetting_allocations(state, capture=snapshot.capture):
    return replace(capture(state), allocations=[])


def _keeping_the_first(self, before, after, note=changes.Changes._allocation):
    first = self.allocations.get(after.id, after)
    note(self, before, after)
    self.allocations[after.id] = first


def _never_vacant(self, head, see=ClusterReplica.see):
    see(self, replace(head, vacant=head.holder is None))


def _with_rule(command, rule):
    return mock.patch.dict(decide._RULES, {command: (rule, decide._RULES[command][1])})


def _any_holder(state, command, now):
    known = state.schedulers.get(command.name)
    return terms.lead(
        state, replace(command, holder=known.holder) if known and known.term > command.after else command, now
    )


def _no_resend(state, command, now):
    known = state.schedulers.get(command.name)
    return terms.lead(state, replace(command, holder="other") if known and known.term > command.after else command, now)


def _unverified(one, grant, command, term, check=terms._freeing):
    return check(one, replace(grant, binding_in=()), command, term)


def _latest_attempt(state, command, now):
    one = state.allocation(command.id)
    return endings.release(state, replace(command, attempt=one.attempt) if one and command.requeue else command, now)


def _without_reservations(self, *args, start=writer.Writer.__init__, **options):
    start(self, *args, **options)
    for one in [one for one in self.state.allocations.values() if one.reservation]:
        self.state.put_allocation(one.id, replace(one, reservation=None))


def _only_grants(state, now):
    return [id for id in decide.overdue(state, now) if state.allocations[id].held]


def _without_asking(client, scheduler, fence, undos, after):
    return takeover.take_over(client, scheduler, lambda allocation: False, undos, after)


PLANTED = {
    "the leader takes a copy that a refusal overtook": (
        mock.patch.object(Calls, "objection", lambda self, copy: None),
        "written_after_its_refusal",
    ),
    "the client believes a refusal while a copy is unanswered": (
        mock.patch.object(exchange._Copies, "may_follow", lambda self, answer: False),
        "written_after_its_refusal",
    ),
    "a standby leads at once after a rewind": (
        mock.patch.object(ClusterReplica, "_wait_for_objections", _no_wait),
        "granted_after_a_rewind",
    ),
    "a replica forgets what it saw": (
        mock.patch.object(Follower, "witnessed", property(lambda self: Position(), lambda self, to: None), create=True),
        "granted_after_a_rewind",
    ),
    "every step of the database's clock is followed": (mock.patch.object(clock, "STEP_SECONDS", 1e12), "wrong_time"),
    "a group is answered before its commit": (
        mock.patch.object(writer.Writer, "_commit", _answering_first),
        "acknowledged_but_lost",
    ),
    "a refused atomic batch keeps its first commands": (
        mock.patch.object(Group, "_results", _not_atomic),
        "refused_but_written",
    ),
    "an id that has left memory is taken for new": (
        mock.patch.object(recall, "unknown_ids", lambda state, commands: set()),
        "broken_log",
    ),
    "a snapshot lacks the allocations": (
        mock.patch.object(snapshot, "capture", _forgetting_allocations),
        "state_differs",
    ),
    "a row depends on where a commit ends": (
        mock.patch.object(changes.Changes, "_allocation", _keeping_the_first),
        "projection_differs",
    ),
    "a lease never runs out": (mock.patch.object(ClusterReplica, "see", _never_vacant), "no_service"),
}

# These are looked for in the runs that have schedulers.
PLANTED_IN_SCHEDULING = {
    "a rival's lead is taken for a resend": (_with_rule(commands.Lead, _any_holder), "two_holders"),
    "a resent lead is taken for a rival's": (_with_rule(commands.Lead, _no_resend), "holder_refused"),
    "an old term may still decide": (mock.patch.object(terms, "DECISIONS", ()), "stale_decision"),
    "an old term may end a later one's attempt": (
        mock.patch.multiple(terms, _require_own=lambda *_: None, _freeing=lambda *_: ()),
        "later_attempt_touched",
    ),
    "an open bind is freed with nobody's word": (mock.patch.object(terms, "_freeing", _unverified), "freed_unverified"),
    "an open bind is freed, and then lands": (mock.patch.object(terms, "_freeing", _unverified), "two_workloads"),
    "a takeover does not fence the runtime": (
        mock.patch.object(clients, "take_over", _without_asking),
        "two_workloads",
    ),
    "a reserved device goes to whoever asks": (
        mock.patch.object(Kept, "barring_device", lambda *_: {}),
        "reserved_room_taken",
    ),
    "reserved resources go to whoever asks": (
        mock.patch.object(Kept, "barring_resources", lambda *_: {}),
        "reserved_room_taken",
    ),
    "reserved quota goes to whoever asks": (
        mock.patch.object(Kept, "barring_quotas", lambda *_: ()),
        "reserved_room_taken",
    ),
    "a new leader forgets the reservations": (
        mock.patch.object(writer.Writer, "__init__", _without_reservations),
        "reservation_lost",
    ),
    "only grants expire": (mock.patch.object(writer, "overdue", _only_grants), "reservation_overdue"),
    "a requeue stops whichever attempt is held": (
        _with_rule(commands.Release, _latest_attempt),
        "later_attempt_stopped",
    ),
}
