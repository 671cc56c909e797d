"""What `explain` says of the line. It names those ahead only by their ids, so that any token may read it."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from ledger.core.explanation import explain, turns
from ledger.core.explanation.trials import trial
from ledger.core.model import runs
from ledger.core.model.answers import Explanation, Placement
from ledger.core.model.line import Turn
from ledger.core.model.refusals import DeviceBusy, Reason
from ledger.core.state.records import Allocation, Node
from ledger.core.state.state import State

NAMED, LISTED = 5, 50


def explain_run(state: State, one: Allocation, node: Node, turn: Turn, paused: bool) -> Explanation:
    found = replace(_on_its_node(state, one, node, paused), place=len(turn.ahead) + 1)
    if turn.ahead:
        if found.fits:
            found = replace(found, summary=f"{one.id} waits for its turn, though there is room.")
        return _behind(found, [waiter.id for waiter in turn.ahead], f"in line for {node.id}")
    if not found.fits:
        return found
    placements = (Placement(one.id, node.id, turn.devices),) if turn.devices else found.placements
    return replace(found, summary=f"{one.id} fits now, on {node.id}, and it is its turn.", placements=placements)


def with_place(found: Explanation, line: Iterable[Allocation]) -> Explanation:
    """For an ask or a gang that a scheduler grants."""
    waiting = set(found.waiting)
    ahead = list(takewhile(lambda id: id not in waiting, (one.id for one in line)))
    return _behind(found, ahead, "in the line") if ahead else replace(found, place=1)


def _behind(found: Explanation, ahead: Sequence[str], where: str) -> Explanation:
    more = f" and {len(ahead) - NAMED} more" if len(ahead) > NAMED else ""
    summary = f"{found.summary} It is number {len(ahead) + 1} {where}, behind {', '.join(ahead[:NAMED])}{more}."
    return replace(found, summary=summary, place=len(ahead) + 1, ahead=tuple(ahead[:LISTED]))


def _on_its_node(state: State, one: Allocation, node: Node, paused: bool) -> Explanation:
    """Room on another node, or on devices that it did not name, is of no use to a run."""
    only_here, devices = {runs.NODE: node.id}, runs.named_devices(one.ask.labels)
    with trial(state):
        state.put_node(node.id, replace(node, labels=node.labels | only_here))
        ask = replace(one.ask, node_selector=one.ask.node_selector | only_here)
        state.put_allocation(one.id, replace(one, ask=ask))
        for id in set(node.devices).difference(devices or node.devices):
            if not state.devices[id].instances:
                state.put_device(id, replace(state.devices[id], present=False))
        found = explain.explain_ask(state, one.id, paused)
    if not devices or found.fits:
        return found
    # The nodes that were ruled out, and the reasons, would speak of devices that are absent only in the trial.
    reasons = tuple(map(_by_ids, turns.try_on(state, node, one)[1]))
    return replace(found, reasons=reasons or found.reasons, obstacles=())


def _by_ids(reason: Reason) -> Reason:
    """The rule's own words have the holders' names."""
    if reason.code != DeviceBusy.code or not reason.holders:
        return reason
    return replace(reason, detail=f"A device that it names has no room beside {', '.join(reason.holders[:NAMED])}.")
