"""The line of runs that wait for one node. It is the ledger's pending asks, oldest first, so all users see one line."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from time import sleep

import msgspec

from gpuledger.errors import BadInput, CheckFailed
from gpuledger.sources.excerpt import Excerpt
from gpuledger.sources.hosts import memory_shares
from gpuledger.sources.hosts.marks import Census
from gpuledger.sources.hosts.no_shows import NoShows
from gpuledger.sources.hosts.sweeping import Report, Sweeper, describe, waiting_on
from ledger.client import Client
from ledger.client.errors import Unreachable
from ledger.core.model.refusals import (
    DeviceBusy,
    DeviceUnavailable,
    Forbidden,
    NoCapacity,
    NodeUnavailable,
    NoLeader,
    NotFound,
    OutcomeUnknown,
    Overloaded,
    Paused,
    QuotaExceeded,
)
from ledger.core.model.values import Ask, Gpus, lineage
from ledger.core.model.views import AllocationView, DeviceView, QueueView
from ledger.core.state.loads import demand_of

TTL_SECONDS = 60
LOOK_SECONDS = 1.0
PATIENT_LOOKS = 3
"""Runs that start together are in line for a moment. One that does not wait gives up once the line stands still."""
OUTAGE = (Unreachable, NoLeader, OutcomeUnknown, Overloaded)


class NotYourTurn(CheckFailed):
    """Others asked first."""


NOT_NOW = (NotYourTurn, NoCapacity, DeviceBusy, DeviceUnavailable, NodeUnavailable, QuotaExceeded, Paused)


def fitted(gpus: Gpus, node: str, devices: Sequence[DeviceView], by_memory: bool = False) -> Gpus:
    """Refuses what the node could never grant, which would hold up the line for ever.

    `by_memory`: the ask takes as much of a device as of its memory.
    """
    split = {device.parent for device in devices}
    if gpus.count > 1 and not gpus.models and any(one.parent for one in devices if one.id not in split):
        # Two MIG instances are not two GPUs to CUDA, so they are granted together only if their model is named.
        whole = {one.model for one in devices if one.model and not one.parent and one.id not in split}
        gpus = msgspec.structs.replace(gpus, models=tuple(sorted(whole)) or None)
    usable = _usable(gpus, devices)
    if len(usable) < gpus.count:
        models = ", ".join(sorted({device.model or "unknown" for device in devices})) or "none"
        unknown = gpus.memory_mib and any(one.memory_mib is None and one.id not in split for one in devices)
        raise BadInput(
            f"This needs {gpus.count}, and {len(usable)} of {node}'s devices would do. Its models: {models}."
            + (" The memory of some is not known." if unknown else "")
        )
    return memory_shares.share_of(gpus, usable) if by_memory and gpus.memory_mib else gpus


def _usable(gpus: Gpus, devices: Sequence[DeviceView]) -> list[DeviceView]:
    split = {device.parent for device in devices}
    return [
        device
        for device in devices
        if device.id not in split
        and (device.model in gpus.models if gpus.models else gpus.count == 1 or not device.parent)
        and (device.memory_mib or 0) >= (gpus.memory_mib or 0)
    ]


def take_turn(
    client: Client, id: str, node: str, wait: bool, report: Report, by_memory: Ask | None = None
) -> AllocationView:
    """Grant a pending ask once nobody is ahead of it. With `wait`, for as long as that takes, outages included.

    `by_memory` is the ask, if its `milli` is to follow from the memory of the devices that it gets.
    """
    said, looks, sweeper, no_shows = None, 0, Sweeper(client, report), NoShows(client, node, report)
    while True:
        try:
            return _try(client, id, node, sweeper, no_shows, by_memory)
        except NOT_NOW + OUTAGE as error:
            if not isinstance(error, NotYourTurn):
                no_shows.start_over()
            looks = looks + 1 if str(error) == said and (wait or not no_shows.due) else 1
            if not wait and (looks >= PATIENT_LOOKS or not isinstance(error, NotYourTurn)):
                raise
            if wait and looks == 1:
                report(f"Waiting. {error}")
            said = str(error)
        sleep(LOOK_SECONDS)


def _try(
    client: Client, id: str, node: str, sweeper: Sweeper, no_shows: NoShows, by_memory: Ask | None
) -> AllocationView:
    waiters, ledger = waiting_on(client, node), Excerpt(client, node)
    others = [one for one in (*waiters, *ledger.held) if one.id != id]
    living, processes = sweeper.sweep(others)
    own = next((waiter for waiter in waiters if waiter.id == id), None) or client.allocation(id)
    if own.state == "allocated":
        return own  # The answer to an earlier try was lost.
    if own.state != "pending":
        raise CheckFailed(f"Someone ended {id} while it waited ({own.state}, {own.reason}).")
    earlier = [one for one in living if one.state == "pending" and (one.asked_at, one.id) < (own.asked_at, id)]
    queues = _queues_of(client, earlier)
    working = [device for device in ledger.devices.values() if device.healthy and device.present] if earlier else []
    earlier = [one for one in earlier if not (_awaits_repair(one, working) or _stands_aside(one, processes, queues))]
    earlier = [one for one in earlier if one.id not in no_shows.passed]
    first = [one for place, one in enumerate(earlier) if not any(_competes(one, other) for other in earlier[:place])]
    no_shows.look([one for one in first if one.id not in processes.runs], working)
    if ahead := [one for one in earlier if _competes(one, own)]:
        raise NotYourTurn(f"{len(ahead)} ahead in line for {node}, the first {describe(ahead[0])}.")
    # Only an ask that has never been granted can be restated.
    return _allocate(ledger, own, None if own.attempt else by_memory)


def _allocate(ledger: Excerpt, own: AllocationView, by_memory: Ask | None) -> AllocationView:
    allocate = partial(ledger.client.allocate, attempt=own.attempt + 1, node=ledger.node, ttl_seconds=TTL_SECONDS)
    refusal = None
    if by_memory and (gpus := by_memory.gpus) and gpus.memory_mib:
        for share, devices in memory_shares.choices(gpus, _usable(gpus, list(ledger.devices.values()))):
            ask = msgspec.structs.replace(by_memory, gpus=share)
            try:
                return allocate(own.id, ask, devices=devices, restates=True).result
            except (DeviceBusy, DeviceUnavailable, QuotaExceeded) as error:
                refusal = refusal or error
    if refusal:
        raise refusal
    return allocate(own.id).result


def _queues_of(client: Client, waiters: Sequence[AllocationView]) -> dict[str, QueueView]:
    queues = {}
    for path in {path for waiter in waiters for path in lineage(waiter.queue)}:
        with suppress(Forbidden, NotFound):  # A token that is limited to a queue cannot read those above it.
            queues[path] = client.queue(path)
    return queues


def _competes(one: AllocationView, other: AllocationView) -> bool:
    if one.gpus is None or other.gpus is None:
        return False
    return not (one.gpus.models and other.gpus.models and set(one.gpus.models).isdisjoint(other.gpus.models))


def _awaits_repair(waiter: AllocationView, working: Sequence[DeviceView]) -> bool:
    """One that needs a broken GPU would keep all the others idle until that is mended."""
    if (gpus := waiter.gpus) is None:
        return False
    return sum(not gpus.models or device.model in gpus.models for device in working) < gpus.count


def _stands_aside(waiter: AllocationView, processes: Census, queues: Mapping[str, QueueView]) -> bool:
    """One that is suspended, or held back by its own queue, keeps its place without keeping GPUs idle."""
    if (own := processes.runs.get(waiter.id)) and all(process.stopped for process in own):
        return True
    demand = demand_of(msgspec.convert({"resources": waiter.resources, "gpus": msgspec.to_builtins(waiter.gpus)}, Ask))
    return any(
        queue.closed
        or any(demand.get(name) and queue.used.get(name, 0) + demand[name] > most for name, most in queue.max.items())
        for queue in (queues[path] for path in lineage(waiter.queue) if path in queues)
    )
