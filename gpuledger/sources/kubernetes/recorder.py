"""Brings the ledger into line with the cluster. It compares the two as they stand, so no event needs to be seen."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import get_args

from msgspec.structs import replace

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache, read_afresh
from gpuledger.sources.kubernetes.comparison import Comparison, Difference, precedence
from gpuledger.sources.kubernetes.facts import KIND, Kind
from gpuledger.sources.kubernetes.quotas import SOURCES
from gpuledger.sources.kubernetes.unread import Subject, Unread
from gpuledger.sources.mirror import Mirror
from gpuledger.sources.sending import BATCH, send_async
from ledger.client import AsyncClient
from ledger.core.model import commands as cmd
from ledger.core.model import events as ev
from ledger.core.model.refusals import AlreadyReleased, ApplicationEnded, LedgerError, Refusal

log = logging.getLogger(__name__)

GATHER_SECONDS = 0.1
RETRY_SECONDS = 5.0
# Nodes are compared when they change in the cluster, and otherwise only this often. Two copies with different
# caches would undo each other's declarations without end if a change in the ledger were a reason too.
RESYNC_SECONDS = 60.0
# Refusals that mean only that someone else was quicker.
OVERTAKEN = frozenset({"already_allocated", "already_released", "ask_mismatch", "not_found", "stale_attempt"})
LIMITS: Subject = ("limits", "")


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
        self._stuck: dict[Subject, str] = {}
        self._retries: set[Subject] = set()
        self._unread = Unread(cluster_cache)
        self._not_understood: list[tuple[Subject, Difference]] = []
        self._reloaded, self._ask_again = True, False
        self.caught_up = False
        mirror.listeners.append(self._ledger_changed)
        for kind, store in cluster_cache.workload_stores.items():
            store.expected = partial(self._of_kind, kind)

    def _of_kind(self, kind: str) -> list[str]:
        return [id for id, one in self._mirror.state.allocations.items() if one.ask.labels.get(KIND) == kind]

    def _ledger_changed(self, facts: list[ev.Fact] | None) -> None:
        cluster_cache, state = self._cluster_cache, self._mirror.state
        self._reloaded |= facts is None
        for fact in facts or ():
            if isinstance(fact, ev.AllocationFact):
                cluster_cache.dirty_workloads.add(fact.id)
                grant = (allocation := state.allocation(fact.id)) and allocation.grant
                if grant and isinstance(fact, ev.Released):
                    cluster_cache.note_vacated(grant.node, grant.ended_at)
                if grant and grant.node not in cluster_cache.nodes.items:
                    cluster_cache.dirty_nodes.add(grant.node)
                elif grant and isinstance(fact, ev.Released) and (load := state.node_loads.get(grant.node)):
                    cluster_cache.dirty_workloads.update(load.held if load.conflicted else ())
            elif isinstance(fact, ev.NodeDeclared):
                cluster_cache.dirty_workloads.update(cluster_cache.on_node.get(fact.id, ()))
                cluster_cache.dirty_limits = True
            elif isinstance(fact, ev.QueueDeclared | ev.QueueRemoved):
                # Not for limits that were copied: two watchers whose caches differ would take turns without end.
                cluster_cache.dirty_limits |= getattr(fact, "source", None) not in SOURCES
                self._ask_again = True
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
                cluster_cache.dirty_nodes.update(id for what, id in due if what == "node")
                cluster_cache.dirty_workloads.update(id for what, id in due if what == "workload")
                cluster_cache.dirty_limits |= LIMITS in due
            if time.monotonic() - resynced > RESYNC_SECONDS and self._current():
                resynced = time.monotonic()
                cluster_cache.dirty_nodes.update(self._mirror.state.nodes, cluster_cache.nodes.items)
                cluster_cache.dirty_limits = True
            self._follow_queues()
            limits, cluster_cache.dirty_limits = cluster_cache.dirty_limits, False
            nodes, cluster_cache.dirty_nodes = cluster_cache.dirty_nodes, set()
            workloads, cluster_cache.dirty_workloads = cluster_cache.dirty_workloads, set()
            try:
                await self._round(sorted(nodes), list(workloads), limits)
                self.caught_up = True
            except LedgerError as error:
                log.warning("Recording: %s", error)
                cluster_cache.dirty_nodes |= nodes
                cluster_cache.dirty_workloads |= workloads
                cluster_cache.dirty_limits |= limits
                cluster_cache.changed.set()
                await asyncio.sleep(1)

    def _start_over(self) -> None:
        """Only between rounds: a node that turns dirty during one puts its adoptions off, and loads may never cease."""
        cluster_cache, state = self._cluster_cache, self._mirror.state
        self._reloaded = False
        self._recorded.clear()
        cluster_cache.dirty_nodes.update(state.nodes, cluster_cache.nodes.items)
        cluster_cache.dirty_workloads.update(state.allocations, cluster_cache.workload_ids())
        cluster_cache.dirty_limits = True

    def _follow_queues(self) -> None:
        """A namespace's workloads may be in another queue now, and a reopened queue takes those that wait."""
        cluster_cache = self._cluster_cache
        namespaces, cluster_cache.dirty_namespaces = cluster_cache.dirty_namespaces, set()
        for store in cluster_cache.workload_stores.values() if namespaces else ():
            cluster_cache.dirty_workloads.update(id for id, one in store.items.items() if one.namespace in namespaces)
        if self._ask_again:
            unknown = cluster_cache.pods.items.keys() - self._mirror.state.allocations.keys()
            cluster_cache.dirty_workloads.update(id for id in unknown if not cluster_cache.pods.items[id].node)
        self._ask_again = False

    async def _round(self, nodes: list[str], ids: list[str], limits: bool) -> None:
        """Releases go before adoptions, so that a device which merely changed hands shows no conflict."""
        cluster_cache = self._cluster_cache
        gone = cluster_cache.gone.keys() & ids
        self._recorded.update(id for id in ids if id in self._mirror.state.allocations)
        troubled = {("node", name) for name in nodes} | {("workload", id) for id in ids}
        troubled |= {LIMITS} if limits else set()
        self._not_understood = []
        self._retries -= troubled
        before = {key: self._stuck.pop(key) for key in troubled & self._stuck.keys()}

        await self._send(ids, lambda look, id: [look.ending(id)])
        await self._send(nodes, lambda look, name: look.node(name))
        await self._send([""] * limits, lambda look, _: look.limits())
        unseen = sorted((id for id in ids if id not in self._recorded), key=self._start)
        await self._send(unseen, lambda look, id: [look.missed(id)])
        await self._send(sorted(ids, key=self._start), lambda look, id: [self._running(look, id), *look.doubts(id)])
        waiting = [id for id in ids if (workload := cluster_cache.workload(id)) and not workload.node]
        await self._send(waiting, lambda look, id: [look.waiting(id)])

        for id in ids:
            if (id in gone or cluster_cache.workload(id) is None) and ("workload", id) not in self._retries:
                self._forget(id)
        for key in troubled & self._stuck.keys():
            if before.get(key) != self._stuck[key]:
                log.warning("Cannot record %s", self._stuck[key])
        self._unread.update(troubled, self._not_understood)
        metrics.UNRECORDED.set(len((self._stuck.keys() | self._unread.subjects()) - {LIMITS}))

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

    def _start(self, id: str) -> tuple[bool, bool, float]:
        return precedence(self._cluster_cache.workload(id) or self._cluster_cache.gone.get(id))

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
            self._not_understood.append((_key(found), found))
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
        seq, follow_ups = 0, []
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
                # If the node agent was quicker and has it held, the retry ends that with its true reason.
                self._recorded.add(one.id)
                if refusal and not _says_released(refusal):
                    self._refused(one, refusal)
            elif refusal is None:
                self._accepted(one, command)
            elif isinstance(command, cmd.Adopt) and _says_released(refusal) and one.code != "ended":
                follow_ups += await self._revival(one, command)
            elif isinstance(command, cmd.RecordAsk):
                follow_ups += self._ask_refused(one, command, refusal)
            elif one.code != "unasked":
                self._refused(one, refusal)
        return max(seq, await self._submit(follow_ups)) if follow_ups else seq

    def _accepted(self, found: Difference, command: cmd.Command) -> None:
        if isinstance(command, cmd.Adopt) and command.replaces is not None:
            # The very command that would follow if this one had not helped.
            self._corrected[found.id] = replace(command, replaces=command.replaces + 1)

    def _refused(self, found: Difference, refusal: Refusal) -> None:
        self._retries.add(_key(found))
        if refusal.code not in OVERTAKEN:
            self._note(found, refusal.detail)

    def _ask_refused(self, found: Difference, command: cmd.RecordAsk, refusal: Refusal) -> list[Difference]:
        """The ledger may have released the pod, or ended its application. Either is put right when it gets a node."""
        if _says_released(refusal):
            self._note(found, refusal.detail)
        elif command.ask.application and any(reason.code == ApplicationEnded.code for reason in refusal.reasons):
            return [replace(found, commands=(replace(command, ask=replace(command.ask, application=None)),))]
        else:
            self._refused(found, refusal)
        return []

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


def _key(found: Difference) -> Subject:
    if found.kind in ("node", "device"):
        return "node", found.name
    return ("workload", found.id) if found.kind in get_args(Kind) else LIMITS


def _parts(ids: list[str]) -> Iterator[list[str]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
