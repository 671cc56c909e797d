"""Runs that are over when they are reported. They are never held, and change no node, device or queue."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from zlib import crc32

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model.cards import parts_of
from ledger.core.model.commands import Adopt
from ledger.core.model.refusals import AlreadyAllocated, Invalid, NoCapacity, TimeOutOfOrder, UnknownReference
from ledger.core.model.stored import StoredAsk, StoredDeviceV2, store_shares
from ledger.core.model.values import Ask, Device, Gpus, Portion, Share, rfc3339
from ledger.core.placement import fit
from ledger.core.rules import checks
from ledger.core.rules.checks import Facts, require
from ledger.core.rules.conflicts import seen_share
from ledger.core.rules.endings import clamp, finish_application
from ledger.core.state.lifecycle import earliest_start
from ledger.core.state.rating import rating_of
from ledger.core.state.records import Allocation, DeviceRecord
from ledger.core.state.state import State

CLOCK_SKEW = timedelta(minutes=10)
_DESCRIBE = "Describe what it had in `inventory`."


def record_run(state: State, command: Adopt, now: datetime) -> Facts:
    known = state.allocation(command.id)
    restated = known is None or (command.replaces is not None and known.state == "pending")
    ask = checks.in_its_queue(state, command.ask) if command.ask and restated else known.ask if known else None
    if ask is None:
        raise checks.no_allocation(command.id)
    old = known or checks.unasked(command.id, ask, now)
    if old.held:
        detail = f"Allocation {old.id} is held on {checks.where(old.held)}. End it by `release`, with `ended_at`."
        raise AlreadyAllocated(detail)
    require([] if restated else checks.mismatch(old, command.ask))
    if _is_recorded(state, old, command):
        return
    reasons = checks.released(old) + fit.check_count(ask, command.devices)
    if command.replaces is not None and command.replaces != old.attempt:
        reasons.append(checks.stale(old, command.replaces))
    require(reasons)
    if command.ended_at and command.ended_at > now + CLOCK_SKEW:
        raise TimeOutOfOrder(f"`ended_at` {rfc3339(command.ended_at)} is in the future, so the run is not over.")
    if command.started_at and old.ran_until and command.started_at < old.ran_until:
        raise TimeOutOfOrder(f"`started_at` is before {rfc3339(old.ran_until)}, until when an earlier attempt ran.")

    start = clamp(command.started_at or now, earliest_start(old), now)
    used = _used(state, command, ask, start)
    yield ev.Ran(
        id=old.id,
        attempt=old.attempt + 1,
        ask=StoredAsk.of(ask),
        asked_at=old.asked_at if known else command.asked_at and clamp(command.asked_at, earliest_start(old), start),
        node=command.node,
        grants=store_shares(share for _, share in used),
        devices=tuple(StoredDeviceV2.of(replace(device.spec, part=device.part)) for device, _ in used),
        assumed=bool(used) and (command.assumed or command.named is None),
        started_at=start,
        ended_at=clamp(command.ended_at or now, start, now),
        reason=command.reason or "stopped",
    )
    yield from finish_application(state, old.ask.application)


def _is_recorded(state: State, old: Allocation, command: Adopt) -> bool:
    """A time that was still to come has been moved to that of the event."""
    grant = old.grant
    if old.state != "released" or grant is None or grant.rolled_back or command.reason not in (None, old.reason):
        return False
    noted = grant.ended_noted_at or grant.granted_at
    sent = [min(time or noted, noted) for time in (command.started_at, command.ended_at)]
    if sent != [grant.granted_at, grant.ended_at] or not checks.is_at(grant, command.node, command.named):
        return False
    if grant.assumed and command.named is not None and not command.assumed:
        return False
    if grant.ended_seq != grant.seq:  # It was held, and so never described.
        shares = {share.device: share.milli for share in grant.shares}
        return all(shares[portion.device] == portion.milli for portion in command.grants or ())
    if command.inventory is None and command.grants is None:
        return True
    used = _used(state, command, old.ask, grant.granted_at)
    rated = {(share, rating_of(share, device.spec, device.part)) for device, share in used}
    return rated == set(zip(grant.shares, grant.ratings, strict=True))


def needs_declarations(command: Adopt) -> bool:
    """Whether what its node had must be recalled."""
    return command.inventory is None or not set(command.named or ()) <= {device.id for device in command.inventory}


def _declared(state: State, node: str, start: datetime) -> list[Mapping[str, DeviceRecord]]:
    """What a node had at that time, or when it was first declared. Then what it had later, and then earlier."""
    found = [one for one in state.declarations.get(node, ()) if one.devices]
    then = max(0, bisect_right(found, start, key=lambda one: one.since) - 1)
    return [one.devices for one in (*found[then:], *reversed(found[:then]))]


def _used(state: State, command: Adopt, ask: Ask, start: datetime) -> list[tuple[DeviceRecord, Share]]:
    node, inventories = command.node, _declared(state, command.node, start)
    if command.inventory is not None:
        parts = parts_of(command.inventory)
        inventories.insert(0, {spec.id: DeviceRecord(spec, node, part=parts[spec.id]) for spec in command.inventory})
    elif node not in state.declarations:
        raise UnknownReference(f"There never was a node {node}. {_DESCRIBE}")
    portions = command.grants or ()
    if command.grants is None and ask.gpus is not None:
        ids = command.devices or _guess(command, ask.gpus, inventories[0] if inventories else {})
        portions = tuple(Portion(id, ask.gpus.milli, ask.gpus.memory_mib) for id in ids)
    used, named = [], {portion.device for portion in portions}
    for portion in portions:
        device = next((devices[portion.device] for devices in inventories if portion.device in devices), None)
        if device is None:
            raise UnknownReference(f"Node {node} never had a device with the id {portion.device}. {_DESCRIBE}")
        if device.spec.parent in named:
            raise Invalid(f"`devices` names both {device.spec.parent} and its instance {portion.device}.")
        used.append((device, seen_share(device.spec, portion.milli, portion.memory_mib)))
    return used


def _guess(command: Adopt, gpus: Gpus, devices: Mapping[str, DeviceRecord]) -> list[str]:
    """Nothing is known of what was free then, so runs are spread by their ids over the likeliest devices."""
    specs = [devices[id].spec for id in sorted(devices)]
    split = {spec.parent for spec in specs}
    wishes: list[Callable[[Device], bool]] = [
        lambda spec: spec.model in (gpus.models or ()),
        lambda spec: spec.id not in split,
        lambda spec: (spec.memory_mib or 0) >= (gpus.memory_mib or 0),
        lambda spec: spec.parent is None,
    ]
    for wish in wishes:
        if len(fitting := list(filter(wish, specs))) >= gpus.count:
            specs = fitting
    cards = {spec.id for spec in specs}
    ids = [spec.id for spec in specs if spec.parent not in cards]
    if len(ids) < gpus.count:
        raise NoCapacity(f"Node {command.node} had fewer than {gpus.count} devices. {_DESCRIBE}")
    first = crc32(command.id.encode()) % len(ids)
    return sorted((ids[first:] + ids[:first])[: gpus.count])
