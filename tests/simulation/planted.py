"""Faults to plant in the product, one at a time, and what the simulator must then report. It has no switch for them."""

from unittest import mock

from msgspec.structs import replace

from ledger.client import exchange
from ledger.core.model.refusals import Refusal
from ledger.core.rules import recall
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
