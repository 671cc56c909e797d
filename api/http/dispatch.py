"""Getting a request to its cluster's leader: this replica's writer, or another replica, one hop at most."""

import asyncio
from contextlib import suppress
from typing import Protocol
from weakref import WeakValueDictionary

import msgspec
from starlette.responses import Response
from starlette.types import Scope

from api.http.answers import PROBLEM
from api.http.relay import UNANSWERED
from ledger.client.wire import COPY_HEADER
from ledger.core.model.refusals import NoLeader, OutcomeUnknown, Problem, Refusal, from_problem
from ledger.replica.cluster_replica import ClusterReplica
from ledger.replica.replica import Replica
from ledger.replica.submissions import Answer, NotLeading, Submission

FORWARDED = "gpuledger-forwarded"
PASSED_ON = frozenset({b"authorization", b"content-type", b"x-request-id", COPY_HEADER.encode()})
LEADERLESS_SECONDS = 2.0
"""How long a request waits for an election before it is told `no_leader`."""

LOOK_AGAIN_SECONDS = 0.05
FORWARDED_AT_ONCE = 128
"""Of one caller to one cluster's leader. That keeps the leader busy, and the rest cost nothing while they wait here."""


class Relay(Protocol):
    """The network between replicas."""

    async def send(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Response | None:
        """None where nothing was sent. Raises `OutcomeUnknown` where something was, and no answer came."""


def _is_a_proxys_failure(response: Response) -> bool:
    """A mesh answers 503 also where the leader took a command and died. Only the ledger's own 503 can be trusted."""
    return response.status_code >= 500 and not response.headers.get("content-type", "").startswith(PROBLEM)


def _cause_in(turned_away: Response | None) -> Refusal | None:
    """The replica that has the lease knows better why it takes no command."""
    with suppress(msgspec.DecodeError):
        return from_problem(msgspec.json.decode(turned_away.body, type=Problem)) if turned_away else None
    return None


class Dispatcher:
    def __init__(self, replica: Replica, relay: Relay) -> None:
        self.replica, self._relay = replica, relay
        self._forwarding: WeakValueDictionary[tuple[str, str, str], asyncio.Semaphore] = WeakValueDictionary()

    async def send(self, cluster: str, request: Submission, scope: Scope, body: bytes) -> Answer | Response:
        """This replica's own answer, or the leader's response to the same HTTP request."""
        cluster_replica = self.replica.clusters.get(cluster) or await self.replica.cluster(cluster)
        deadline, turned_away = None, None
        while True:
            if cluster_replica.deleted:
                cluster_replica, turned_away = await self._successor(cluster, request), None
            if cluster_replica.writer is not None:
                with suppress(NotLeading):
                    return await cluster_replica.writer.submit(request)
            elif (leader := self._other_leader(cluster_replica)) is not None:
                if any(name == FORWARDED.encode() for name, _ in scope["headers"]):
                    raise NoLeader(f"The lead of cluster {cluster} has just moved. Send it again.")
                key = request.actor.name, cluster, leader
                async with self._forwarding.setdefault(key, asyncio.Semaphore(FORWARDED_AT_ONCE)):
                    if self._other_leader(cluster_replica) != leader or cluster_replica.deleted:
                        continue
                    turned_away = await self._forward(cluster_replica, leader, scope, body)
                if turned_away is not None and turned_away.status_code != NoLeader.status:
                    return turned_away
            now = asyncio.get_running_loop().time()
            deadline = deadline or now + LEADERLESS_SECONDS
            if now >= deadline or not self.replica.connected or cluster_replica.vanished:
                raise _cause_in(turned_away) or self.replica.why_no_leader(cluster_replica)
            await cluster_replica.changed(LOOK_AGAIN_SECONDS)

    async def _successor(self, cluster: str, request: Submission) -> ClusterReplica:
        """The cluster that has taken the name of a deleted one."""
        successor = await self.replica.cluster(cluster)
        # Its token may have been revoked with the other, and must be checked.
        if any(one.cluster is not None for one in request.actor.choices()):
            raise NoLeader(f"Cluster {cluster} has just been deleted and made anew. Send it again.")
        return successor

    def _other_leader(self, cluster_replica: ClusterReplica) -> str | None:
        head, candidate = cluster_replica.head, self.replica.candidate
        return None if cluster_replica.vanished or head.vacant or head.holder == candidate.key else head.leader

    async def _forward(
        self, cluster_replica: ClusterReplica, leader: str, scope: Scope, body: bytes
    ) -> Response | None:
        """None where the leader could not be reached."""
        target = scope["raw_path"] + (b"?" + scope["query_string"] if scope["query_string"] else b"")
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"] if name in PASSED_ON}
        url, holder = leader.rstrip("/") + target.decode("latin-1"), cluster_replica.head.holder
        sending = asyncio.ensure_future(self._relay.send(scope["method"], url, headers | {FORWARDED: "1"}, body))
        try:
            # A frozen leader never answers. Once another has taken over, the caller should ask that one.
            while cluster_replica.head.holder == holder and not sending.done():
                await asyncio.wait([sending], timeout=0.1)
            if not sending.done():
                await asyncio.wait([sending], timeout=0.2)
            if sending.done() and ((response := sending.result()) is None or not _is_a_proxys_failure(response)):
                return response
        finally:
            sending.cancel()
        raise OutcomeUnknown(UNANSWERED)
