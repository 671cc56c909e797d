"""Runs that are over when they are reported. They are never held, and change no node, device or queue."""

from collections.abc import Mapping
from datetime import datetime
from zlib import crc32

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model.cards import parts_of
from ledger.core.model.commands import Adopt
from ledger.core.model.refusals import AlreadyAllocated, Invalid, NoCapacity, UnknownReference
from ledger.core.model.stored import StoredAsk, StoredDeviceV2, store_shares
from ledger.core.model.values import Ask, Gpus, Portion
from ledger.core.placement import fit
from ledger.core.rules import checks
from ledger.core.rules.checks import Facts, require
from ledger.core.rules.conflicts import seen_share
from ledger.core.rules.endings import clamp, finish_application
from ledger.core.state.lifecycle import earliest_start
from ledger.core.state.records import Allocation, DeviceRecord
from ledger.core.state.state import State, removal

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
    if _is_recorded(old, command):
        return
    reasons = checks.released(old) + fit.check_count(ask, command.devices)
    if command.replaces is not None and command.replaces != old.attempt:
        reasons.append(checks.stale(old, command.replaces))
    require(reasons)

    start = clamp(command.started_at or now, earliest_start(old), now)
    used = _used(state, command, ask)
    yield ev.Ran(
        id=old.id,
        attempt=old.attempt + 1,
        ask=StoredAsk.of(ask),
        asked_at=old.asked_at if known else clamp(command.asked_at or start, earliest_start(old), start),
        node=command.node,
        grants=store_shares(seen_share(device.spec, use.milli, use.memory_mib) for device, use in used),
        devices=tuple(StoredDeviceV2.of(replace(device.spec, part=device.part)) for device, _ in used),
        assumed=bool(used) and (command.assumed or command.named is None),
        started_at=start,
        ended_at=clamp(command.ended_at or now, start, now),
        reason=command.reason or "stopped",
    )
    yield from finish_application(state, old.ask.application)


def _is_recorded(old: Allocation, command: Adopt) -> bool:
    """A time that was still to come has been moved to that of the event."""
    grant = old.grant
    if old.state != "released" or grant is None or grant.rolled_back:
        return False
    if not checks.is_at(grant, command.node, command.named):
        return False
    shares = {share.device: share.milli for share in grant.shares}
    if any(shares[portion.device] != portion.milli for portion in command.grants or ()):
        return False
    noted = grant.ended_noted_at or grant.granted_at
    sent = [min(time or noted, noted) for time in (command.started_at, command.ended_at)]
    return sent == [grant.granted_at, grant.ended_at]


def needs_the_past(state: State, command: Adopt) -> bool:
    """Whether the devices that have left its node must be recalled."""
    if command.named is not None:
        described = {device.id for device in command.inventory or ()}
        if any(id not in described and not _is_on(state, id, command.node) for id in command.named):
            return True
    node = state.nodes.get(command.node)
    return command.inventory is None and not (node and node.devices)


def _is_on(state: State, id: str, node: str) -> bool:
    return id in state.devices and state.devices[id].node == node


def _used(state: State, command: Adopt, ask: Ask) -> list[tuple[DeviceRecord, Portion]]:
    """A description wins over the node's inventory, and that over what it once had."""
    node, parts = state.nodes.get(command.node), parts_of(command.inventory or ())
    described = {spec.id: DeviceRecord(spec, command.node, part=parts[spec.id]) for spec in command.inventory or ()}
    live = {id: state.devices[id] for id in node.devices} if node else {}
    past = state.past_devices.get(command.node, {})
    if not (node or past or command.inventory is not None or removal("node", command.node) in state.removed):
        raise UnknownReference(f"There never was a node {command.node}. {_DESCRIBE}")
    portions = command.grants
    if portions is None and ask.gpus is not None:
        pool = described if command.inventory is not None else live or past
        ids = command.devices or _guess(command, ask.gpus, pool)
        portions = tuple(Portion(id, ask.gpus.milli, ask.gpus.memory_mib) for id in ids)
    used, named = [], {portion.device for portion in portions or ()}
    for portion in portions or ():
        device = described.get(portion.device) or live.get(portion.device) or past.get(portion.device)
        if device is None:
            raise UnknownReference(f"Node {command.node} never had a device {portion.device}. {_DESCRIBE}")
        if device.spec.parent in named:
            raise Invalid(f"`devices` names both {device.spec.parent} and its instance {portion.device}.")
        used.append((device, portion))
    return used


def _guess(command: Adopt, gpus: Gpus, devices: Mapping[str, DeviceRecord]) -> list[str]:
    """Nothing is known of what was free then, so the runs of a node are spread over it by their ids."""
    split = {device.spec.parent for device in devices.values()}
    of_model = [id for id in sorted(devices) if devices[id].spec.model in (gpus.models or ())]
    ids = of_model if len(of_model) >= gpus.count else [id for id in sorted(devices) if id not in split]
    if len(ids) < gpus.count:
        raise NoCapacity(f"Node {command.node} has fewer than {gpus.count} devices. {_DESCRIBE}")
    first = crc32(command.id.encode()) % len(ids)
    return sorted((ids[first:] + ids[:first])[: gpus.count])
