"""Nodes and their devices."""

from datetime import datetime

from ledger.core.model import events as ev
from ledger.core.model.commands import DeclareNode, RemoveNode, SetDeviceHealth, SetNodeStatus
from ledger.core.model.refusals import InUse, NotFound, Reason, UnknownReference
from ledger.core.model.stored import StoredDevice, StoredDeviceV2
from ledger.core.model.values import Device, nonzero
from ledger.core.rules.checks import Facts, require
from ledger.core.rules.conflicts import resolve
from ledger.core.rules.endings import let_go
from ledger.core.rules.reserving import unreserved
from ledger.core.state.records import Node
from ledger.core.state.state import State, removal


def declare_node(state: State, command: DeclareNode, now: datetime) -> Facts:
    node = state.nodes.get(command.id)
    if node is not None and _is_declared(state, node, command):
        return
    listed = {device.id for device in command.devices}
    reasons = []
    for device in command.devices:
        if device.parent is not None and device.parent not in listed:
            detail = f"The parent {device.parent} of {device.id} must be among the node's `devices` too."
            reasons.append(UnknownReference.reason(detail))
        reasons += _in_use(state, command.id, device)
    require(reasons)
    unhealthy = {one.id: state.left_unhealthy[one.id] for one in command.devices if one.id in state.left_unhealthy}
    yield _declared(command)
    for id, reason in unhealthy.items():
        yield ev.DeviceHealthChanged(id, False, reason or None)
    yield from resolve(state, command.id)


def _declared(node: DeclareNode) -> ev.NodeDeclared:
    if any(device.part for device in node.devices):
        return ev.NodeDeclaredV2(node.id, node.resources, node.labels, tuple(map(StoredDeviceV2.of, node.devices)))
    return ev.NodeDeclared(node.id, node.resources, node.labels, tuple(map(StoredDevice.of, node.devices)))


def _is_declared(state: State, node: Node, command: DeclareNode) -> bool:
    present = {id: state.devices[id].spec for id in node.devices if state.devices[id].present}
    return (
        present == {device.id: device for device in command.devices}
        and node.labels == command.labels
        and nonzero(node.resources) == nonzero(command.resources)
    )


def _in_use(state: State, node: str, new: Device) -> list[Reason]:
    known = state.devices.get(new.id)
    if known is None:
        return []
    if known.node != node:
        return [InUse.reason(f"Device {new.id} belongs to node {known.node}. Declare that node without it first.")]
    load = state.device_loads[new.id]
    if not load.occupied:
        return []
    if new.milli != known.spec.milli:
        why = f"its `milli` must stay {known.spec.milli}"
    elif new.parent != known.spec.parent:
        why = "its `parent` cannot change"
    elif (new.memory_mib or 0) < load.memory_mib:
        why = f"its `memory_mib` cannot go below the {load.memory_mib} granted"
    elif new.slots < len(load.holders):
        why = f"its `slots` cannot go below the {len(load.holders)} taken"
    else:
        return []
    return [InUse.reason(f"Device {new.id} is held, so {why}.", state.oldest_first([*load.holders, *load.contenders]))]


def _find_node(state: State, id: str) -> Node:
    if id not in state.nodes:
        raise NotFound(f"There is no node {id}.")
    return state.nodes[id]


def set_node_status(state: State, command: SetNodeStatus, now: datetime) -> Facts:
    node = _find_node(state, command.id)
    cordoned = node.cordoned if command.cordoned is None else command.cordoned
    missing = node.missing if command.missing is None else command.missing
    reason = command.reason
    if reason is None and (cordoned or missing or not (node.cordoned or node.missing)):
        reason = node.reason
    if (cordoned, missing, reason) != (node.cordoned, node.missing, node.reason):
        yield ev.NodeStatusChanged(node.id, cordoned, missing, reason)


def set_device_health(state: State, command: SetDeviceHealth, now: datetime) -> Facts:
    device = state.devices.get(command.id)
    if device is None:
        raise NotFound(f"There is no device {command.id}.")
    if command.healthy != device.healthy or command.reason not in (None, device.reason):
        yield ev.DeviceHealthChanged(command.id, command.healthy, command.reason)


def remove_node(state: State, command: RemoveNode, now: datetime) -> Facts:
    if command.id not in state.nodes and removal("node", command.id) in state.removed:
        return
    node = _find_node(state, command.id)
    holders = state.oldest_first(state.node_loads[node.id].held)
    if holders and not (node.missing and command.force):
        detail = (
            f"Node {node.id} is held by {len(holders)} allocation{'s' * (len(holders) > 1)}. Release them or, "
            "if the machine is off for good, mark it `missing` and remove it with `force`."
        )
        require([InUse.reason(detail, holders)])
    # Conflicted ones go first, so that none is counted in on a machine that is gone.
    for id in sorted(holders, key=lambda id: not state.grant(id).conflicted):
        yield from let_go(state, state.allocations[id], "node_removed")
    yield from unreserved(state, list(state.reserved.on_node.get(node.id, ())), "node_removed")
    yield ev.NodeRemoved(node.id)
