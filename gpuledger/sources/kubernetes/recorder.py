"""Brings the ledger into line with the cluster. It compares the two as they stand, so no event needs to be seen."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache, read_afresh
from gpuledger.sources.kubernetes.comparison import Comparison, Difference
from gpuledger.sources.kubernetes.facts import KIND
from gpuledger.sources.mirror import Mirror
from gpuledger.sources.sending import BATCH, send_async
from ledger.client import AsyncClient
from ledger.core.model import commands as cmd
from ledger.core.model import events as ev
from ledger.core.model.refusals import AlreadyReleased, LedgerError, Refusal

log = logging.getLogger(__name__)

GATHER_SECONDS = 0.1
RETRY_SECONDS = 5.0
# Nodes are compared when they change in the cluster, and otherwise only this often. Two copies with different
# caches would undo each other's declarations without end if a change in the ledger were a reason too.
RESYNC_SECONDS = 60.0
# Refusals that mean only that someone else was quicker.
OVERTAKEN = frozenset({"already_allocated", "already_released", "ask_mismatch", "not_found", "stale_attempt"})


class Recorder:
    def __init__(
        self,
        api: ApiServer,
        client: AsyncClient,
        mirror: Mirror,
        cluster_cache: ClusterCache,
        current: Callable[[], bool],
    ) -> None:
        self._api, self._client, self._mirror = api, client, mirror
        self._cluster_cache, self._current = cluster_cache, current
        self._recorded: set[str] = set()
        self._corrected: dict[str, cmd.Command] = {}
        self._stuck: dict[tuple[bool, str], str] = {}
        self._retries: set[tuple[bool, str]] = set()
        self._reloaded = True
        self.caught_up = False
        mirror.listeners.append(self._ledger_changed)
        cluster_cache.pods.expected = lambda: self._of_kind("pod")
        cluster_cache.claims.expected = lambda: self._of_kind("claim")

    def _of_kind(self, kind: str) -> list[str]:
        return [id for id, one in self._mirror.state.allocations.items() if one.ask.labels.get(KIND) == kind]

    def _ledger_changed(self, facts: list[ev.Fact] | None) -> None:
        cluster_cache, state = self._cluster_cache, self._mirror.state
        self._reloaded |= facts is None
        for fact in facts or ():
            if isinstance(fact, ev.AllocationFact):
                cluster_cache.dirty_workloads.add(fact.id)
                grant = (allocation := state.allocation(fact.id)) and allocation.grant
                if grant and grant.node not in cluster_cache.nodes.items:
                    cluster_cache.dirty_nodes.add(grant.node)
                elif grant and isinstance(fact, ev.Released) and (load := state.node_loads.get(grant.node)):
                    cluster_cache.dirty_workloads.update(load.held if load.conflicted else ())
            elif isinstance(fact, ev.NodeDeclared):
                cluster_cache.dirty_workloads.update(cluster_cache.on_node.get(fact.id, ()))
        cluster_cache.changed.set()

    async def run(self) -> None:
        cluster_cache = self._cluster_cache
        cluster_cache.changed.set()
        retried = resynced = time.monotonic()
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(cluster_cache.changed.wait(), RETRY_SECONDS)
            await asyncio.sleep(GATHER_SECONDS)
            cluster_cache.changed.clear()
            if self._reloaded:
                self._start_over()
            if time.monotonic() - retried > RETRY_SECONDS:
                retried, due, self._retries = time.monotonic(), self._retries, set()
                for is_node, id in due:
                    (cluster_cache.dirty_nodes if is_node else cluster_cache.dirty_workloads).add(id)
            if time.monotonic() - resynced > RESYNC_SECONDS and self._current():
                resynced = time.monotonic()
                cluster_cache.dirty_nodes.update(self._mirror.state.nodes, cluster_cache.nodes.items)
            nodes, cluster_cache.dirty_nodes = cluster_cache.dirty_nodes, set()
            workloads, cluster_cache.dirty_workloads = cluster_cache.dirty_workloads, set()
            try:
                await self._round(sorted(nodes), list(workloads))
                self.caught_up = True
            except LedgerError as error:
                log.warning("Recording: %s", error)
                cluster_cache.dirty_nodes |= nodes
                cluster_cache.dirty_workloads |= workloads
                cluster_cache.changed.set()
                await asyncio.sleep(1)

    def _start_over(self) -> None:
        """Only between rounds: a node that turns dirty during one puts its adoptions off, and loads may never cease."""
        cluster_cache, state = self._cluster_cache, self._mirror.state
        self._reloaded = False
        self._recorded.clear()
        cluster_cache.dirty_nodes.update(state.nodes, cluster_cache.nodes.items)
        cluster_cache.dirty_workloads.update(state.allocations, cluster_cache.pods.items, cluster_cache.claims.items)

    async def _round(self, nodes: list[str], ids: list[str]) -> None:
        """Releases go before adoptions, so that a device which merely changed hands shows no conflict."""
        cluster_cache = self._cluster_cache
        gone = cluster_cache.gone.keys() & ids
        self._recorded.update(id for id in ids if id in self._mirror.state.allocations)
        troubled = {(True, name) for name in nodes} | {(False, id) for id in ids}
        before = {key: self._stuck.pop(key) for key in troubled & self._stuck.keys()}

        await self._send(ids, lambda look, id: [look.ending(id)])
        await self._send(nodes, lambda look, name: look.node(name))
        unseen = sorted((id for id in ids if id not in self._recorded), key=self._start)
        await self._send(unseen, lambda look, id: [look.missed(id)])
        await self._send(sorted(ids, key=self._start), lambda look, id: [self._running(look, id)])

        for id in ids:
            if id in gone or cluster_cache.workload(id) is None:
                self._forget(id)
        for key in troubled & self._stuck.keys():
            if before.get(key) != self._stuck[key]:
                log.warning("Cannot record %s", self._stuck[key])
        metrics.UNRECORDED.set(len(self._stuck))

    def _running(self, look: Comparison, id: str) -> Difference | None:
        """What changed during this round waits for the next, in which the release that made room for it goes first."""
        found = look.running(id)
        if found and found.commands and self._overtaken(found):
            self._cluster_cache.dirty_workloads.add(id)
            self._cluster_cache.changed.set()
            return None
        return found

    def _overtaken(self, found: Difference) -> bool:
        command, cluster_cache = found.commands[-1], self._cluster_cache
        if not isinstance(command, cmd.Adopt) or command.node not in self._mirror.state.nodes:
            return False
        held = self._mirror.state.node_loads[command.node].held
        over = (
            id for id in held if id in cluster_cache.gone or ((other := cluster_cache.workload(id)) and other.ended)
        )
        return command.node in cluster_cache.dirty_nodes or any(id in cluster_cache.dirty_workloads for id in over)

    def _start(self, id: str) -> tuple[bool, float]:
        """Known devices before guesses, and then oldest first, so that the newcomer is the one in conflict."""
        workload = self._cluster_cache.workload(id) or self._cluster_cache.gone.get(id)
        return (not workload.uses, workload.started_at.timestamp()) if workload and workload.started_at else (False, 0)

    def _forget(self, id: str) -> None:
        if id not in self._cluster_cache.dirty_workloads or id not in self._cluster_cache.gone:
            self._cluster_cache.gone.pop(id, None)
            self._recorded.discard(id)
            self._corrected.pop(id, None)

    async def _send(self, ids: list[str], compare: Callable[[Comparison, str], Iterable[Difference | None]]) -> None:
        seq = 0
        for part in _parts(ids):
            await self._mirror.intact()
            look = Comparison(self._cluster_cache, self._mirror.state)
            found = [one for id in part for one in compare(look, id) if one and self._is_actionable(one)]
            doubtful = [one for one in found if one.doubtful]
            answers = await asyncio.gather(*map(self._confirm, doubtful))
            refuted = {one.id for one, confirmed in zip(doubtful, answers, strict=True) if not confirmed}
            seq = max(seq, await self._submit([one for one in found if one.id not in refuted]))
            await asyncio.sleep(0)
        await self._mirror.reach(seq)

    def _is_actionable(self, found: Difference) -> bool:
        if found.code == "unreadable":
            self._note(found, found.detail)
        elif found.code in ("misplaced", "relabelled") and self._corrected.get(found.id) == found.commands[-1]:
            self._note(found, f"{found.detail}, and correcting that changed nothing")
            return False
        elif found.code not in ("misplaced", "relabelled"):
            self._corrected.pop(found.id, None)
        return bool(found.commands)

    async def _confirm(self, found: Difference) -> bool:
        """Whether the API server, asked now, shows what the cache does."""
        self._retries.add(_key(found))
        try:
            if found.kind == "node":
                await self._api.get(f"/api/v1/nodes/{found.id}")
                return False
            seen, now = (
                self._cluster_cache.workload(found.id),
                await read_afresh(self._api, found.kind, found.name, found.id),
            )
        except ApiError as error:
            return error.status == 404
        return (seen and seen.version) == (now and now.version)

    async def _submit(self, found: list[Difference]) -> int:
        """The position of the log after the last command."""
        seq, revivals = 0, []
        for outcome in await send_async(self._client, ((one, command) for one in found for command in one.commands)):
            one, command, refusal = outcome.subject, outcome.command, outcome.refusal
            if outcome.seq is None:
                self._note(one, str(refusal))
                continue
            seq = max(seq, outcome.seq)
            answer = refusal.code if refusal else "changed" if outcome.changed else "unchanged"
            metrics.COMMANDS.labels(command.__struct_config__.tag, answer).inc()
            if isinstance(command, cmd.Adopt) and command.id != one.id:
                continue  # A neighbour that made way. If it could not, the worst to come is a conflict.
            if one.code == "missed":
                self._recorded.add(one.id)
            elif refusal is None:
                self._accepted(one, command)
            elif isinstance(command, cmd.Adopt) and _says_released(refusal):
                revivals += await self._revival(one, command)
            else:
                self._refused(one, refusal)
        return max(seq, await self._submit(revivals)) if revivals else seq

    def _accepted(self, found: Difference, command: cmd.Command) -> None:
        if isinstance(command, cmd.Adopt) and command.replaces is not None:
            # The very command that would follow if this one had not helped.
            self._corrected[found.id] = replace(command, replaces=command.replaces + 1)

    def _refused(self, found: Difference, refusal: Refusal) -> None:
        self._retries.add(_key(found))
        if refusal.code not in OVERTAKEN:
            self._note(found, refusal.detail)

    async def _revival(self, found: Difference, adopt: cmd.Adopt) -> list[Difference]:
        """The ledger has released what seems to run. Either the cache is behind, or the release was a mistake."""
        if adopt.revive or not await self._confirm(found) or self._cluster_cache.workload(found.id) is None:
            return []
        released = await self._client.allocation(found.id)
        log.info("%s %s was released (%s), but it runs: reviving it", found.kind, found.name, released.reason)
        return [replace(found, commands=(replace(adopt, replaces=released.attempt, revive=True),))]

    def _note(self, found: Difference, why: str) -> None:
        self._stuck[_key(found)] = f"{found.kind} {found.name}: {why}"


def _says_released(refusal: Refusal) -> bool:
    """Not by its `code` alone: where the ask has changed as well, that is named first."""
    return any(reason.code == AlreadyReleased.code for reason in refusal.reasons)


def _key(found: Difference) -> tuple[bool, str]:
    return (True, found.name) if found.kind in ("node", "device") else (False, found.id)


def _parts(ids: list[str]) -> Iterator[list[str]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
