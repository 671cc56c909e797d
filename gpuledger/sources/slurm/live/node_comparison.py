"""How the ledger's nodes differ from Slurm's. A status that someone else has set is left as it is."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gpuledger.sources.declarations import declared
from gpuledger.sources.slurm import gres, labels
from gpuledger.sources.slurm.cards import NodeCards
from gpuledger.sources.slurm.live.controller import Look
from gpuledger.sources.slurm.live.difference import Code, Difference
from gpuledger.sources.slurm.nodes import SlurmNode
from ledger.core.model.commands import Command, DeclareNode, SetNodeStatus
from ledger.core.state.state import State

OWN_MARK = "slurm: "
"""Starts the reason of each status that was set here."""

REASON_CHARACTERS = 500

_CORDONED = {"DRAIN", "FAIL", "MAINTENANCE", "MAINT", "INVALID_REG", "INVAL"}
_MISSING = {"DOWN", "NOT_RESPONDING", "*", "FUTURE"}
_GONE = "Slurm has no such node with GPUs"


def node_differences(look: Look, state: State) -> Iterator[Difference]:
    seen: dict[str, dict[int, str]] = defaultdict(dict)
    for run in look.running:
        for name, cards in gres.indexes(run.indexes).items():
            seen[name] |= {card.number: card.gres.type for card in cards if card.gres.type}
    listed = look.listed
    for name, offered in listed.items():
        node, old = look.nodes[name], declared(state, name)
        new = NodeCards(name, offered, old, seen[name]).declaration()
        if old is None:
            yield _about(name, "undeclared", f"Slurm has it with {offered}", new)
        elif changed := old.changed_by(new):
            yield _about(name, "inventory", f"its {' and '.join(changed)} do not agree with {offered}", new)
        yield from _status(state, _status_of(name, node), "status", f"it is {node.state} in Slurm")
        if kinds := node.untracked():
            lacking = ", ".join(f"gres/{kind}" for kind in kinds)
            yield _about(name, "untracked", f"jobs with {lacking} are not seen here. Add that to AccountingStorageTRES")
    for name in sorted(state.nodes.keys() - listed.keys()):
        if labels.GRES in state.nodes[name].labels and name not in look.unreadable:
            yield from _gone(state, name)


def _gone(state: State, name: str) -> Iterator[Difference]:
    """A machine that has left Slurm may go on under its agent."""
    old = declared(state, name)
    if old and NodeCards(name, None, old).foreign:
        yield from _status(state, SetNodeStatus(name, False, False), "deleted", _GONE)
        rest = {key: value for key, value in old.labels.items() if key != labels.GRES}
        yield _about(name, "deleted", _GONE, DeclareNode(name, old.resources, rest, old.devices))
    else:
        yield from _status(state, SetNodeStatus(name, False, True, OWN_MARK + "removed"), "deleted", _GONE)


def _status_of(name: str, node: SlurmNode) -> SetNodeStatus:
    words = set(re.findall(r"\w+|\*", node.state))
    cordoned, missing = words & _CORDONED, words & _MISSING
    why = node.reason[:REASON_CHARACTERS] or "+".join(sorted(cordoned | missing))
    return SetNodeStatus(name, bool(cordoned), bool(missing), OWN_MARK + why if cordoned or missing else None)


def _status(state: State, wanted: SetNodeStatus, code: Code, detail: str) -> Iterator[Difference]:
    node = state.nodes.get(wanted.id)
    stopped = node is not None and (node.cordoned or node.missing)
    had = (node.cordoned, node.missing, node.reason or "") if node and stopped else (False, False, None)
    if had != (wanted.cordoned, wanted.missing, wanted.reason) and (had[2] is None or had[2].startswith(OWN_MARK)):
        yield _about(wanted.id, code, detail, wanted)


def _about(name: str, code: Code, detail: str, *commands: Command) -> Difference:
    return Difference("node", name, name, code, detail, commands)
