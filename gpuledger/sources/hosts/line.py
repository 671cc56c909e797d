"""Waiting for a node's GPUs. The ledger says who is ahead, so all users see one line, whatever their tokens."""

from collections.abc import Sequence
from functools import partial
from time import sleep

import msgspec

from gpuledger.errors import BadInput, CheckFailed
from gpuledger.sources.excerpt import Excerpt
from gpuledger.sources.hosts import memory_shares
from gpuledger.sources.hosts.rivals import Rivals
from gpuledger.sources.hosts.sweeping import Report, waiting_on
from ledger.client import Client
from ledger.client.errors import Unreachable
from ledger.core.model.line import Waiter
from ledger.core.model.refusals import (
    DeviceBusy,
    DeviceUnavailable,
    NoCapacity,
    NodeUnavailable,
    NoLeader,
    OutcomeUnknown,
    Overloaded,
    Paused,
    QuotaExceeded,
)
from ledger.core.model.runs import named_devices, who
from ledger.core.model.values import Ask, Gpus
from ledger.core.model.views import AllocationView, DeviceView

TTL_SECONDS = 60
LOOK_SECONDS = 1.0
NAMED = 3
PATIENT_LOOKS = 3
"""Runs that start together are in line for a moment. One that does not wait gives up once the line stands still."""
OUTAGE = (Unreachable, NoLeader, OutcomeUnknown, Overloaded)


class NotYourTurn(CheckFailed):
    """Others are ahead in line."""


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


def chosen(gpus: Gpus, node: str, devices: Sequence[DeviceView], texts: Sequence[str]) -> list[DeviceView]:
    """The devices that these ids, indexes or NODE:INDEX name, if they could ever serve the ask."""
    names = {
        f"{at}{one.index}": one
        for one in devices
        if one.index is not None and not one.parent
        for at in ("", f"{node}:")
    }
    names |= {one.id: one for one in devices}
    for text in texts:
        if text not in names:
            raise BadInput(f"{node} has no device {text}. `gpuledger get devices --node {node}` lists them.")
        if names[text] not in _usable(msgspec.structs.replace(gpus, count=1), devices):
            split = any(one.parent == names[text].id for one in devices)
            why = "is split: name a MIG instance" if split else "lacks the model or the memory asked for"
            raise BadInput(f"Device {text} {why}.")
    if len({names[text].id for text in texts}) < len(texts):
        raise BadInput("--device names one device twice.")
    return [names[text] for text in texts]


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
    client: Client,
    id: str,
    node: str,
    wait: bool,
    report: Report,
    by_memory: Ask | None = None,
    within: str | None = None,
) -> AllocationView:
    """Grant a pending ask once nobody is ahead of it. With `wait`, for as long as that takes, outages included.

    `by_memory` is the ask, if its `milli` is to follow from the memory of the devices that it gets.
    `within` is the queue to which its caller is limited.
    """
    said, looks, rivals = None, 0, Rivals(client, id, report)
    while True:
        try:
            grant = _try(client, id, node, rivals, by_memory, within)
            if wait and said:
                report(f"Its turn has come: starting on {', '.join(grant.devices) or node}.")
            return grant
        except NOT_NOW + OUTAGE as error:
            if not isinstance(error, NotYourTurn):
                rivals.no_shows.start_over()
            looks = looks + 1 if str(error) == said and (wait or not rivals.no_shows.due) else 1
            if not wait and (looks >= PATIENT_LOOKS or not isinstance(error, NotYourTurn)):
                raise
            if wait and looks == 1:
                is_first = isinstance(error, NoCapacity | DeviceBusy)
                report(f"Waiting{', first in line' if is_first else ''}. {error}")
            said = str(error)
        sleep(LOOK_SECONDS)


def _try(
    client: Client, id: str, node: str, rivals: Rivals, by_memory: Ask | None, within: str | None
) -> AllocationView:
    waiters, ledger = waiting_on(client, node, within), Excerpt(client, node, within)
    turn = rivals.look([one for one in (*waiters, *ledger.held) if one.id != id])
    own = next((waiter for waiter in waiters if waiter.id == id), None) or client.allocation(id)
    if own.state == "allocated":
        return own  # The answer to an earlier try was lost.
    if own.state != "pending":
        raise CheckFailed(f"Someone ended {id} while it waited ({own.state}, {own.reason}).")
    if ahead := turn.ahead:
        names = ", ".join(map(_describe, ahead[:NAMED])) + (f" and {len(ahead) - NAMED} more" if ahead[NAMED:] else "")
        raise NotYourTurn(f"This is number {len(ahead) + 1}, with {len(ahead)} ahead in line for {node}: {names}.")
    # Only an ask that has never been granted can be restated.
    return _allocate(ledger, own, named_devices(own.labels) or turn.devices, None if own.attempt else by_memory)


def _describe(waiter: Waiter) -> str:
    about = ", ".join(filter(None, (waiter.name, waiter.asked_by and who(waiter.asked_by, waiter.user))))
    return f"{waiter.id} ({about})" if about else waiter.id


def _allocate(ledger: Excerpt, own: AllocationView, only: Sequence[str], by_memory: Ask | None) -> AllocationView:
    allocate = partial(ledger.client.allocate, attempt=own.attempt + 1, node=ledger.node, ttl_seconds=TTL_SECONDS)
    refusal = None
    if by_memory and (gpus := by_memory.gpus) and gpus.memory_mib:
        named = [ledger.devices[id] for id in only if id in ledger.devices]
        usable = _usable(gpus, list(ledger.devices.values()))
        choices = [(memory_shares.share_of(gpus, named), list(only))] if named else memory_shares.choices(gpus, usable)
        for share, devices in choices:
            ask = msgspec.structs.replace(by_memory, gpus=share)
            try:
                return allocate(own.id, ask, devices=devices, restates=True).result
            except (DeviceBusy, DeviceUnavailable, QuotaExceeded) as error:
                refusal = refusal or error
    if refusal:
        raise refusal
    return allocate(own.id, devices=only or None).result
