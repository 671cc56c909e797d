"""A run as the commands that record it and end it."""

import re
from functools import lru_cache

from msgspec.structs import replace

from gpuledger.sources.slurm.placing import WHOLE, Placement, Use
from gpuledger.sources.slurm.runs import Owner, Run, member_id
from gpuledger.sources.slurm.times import instant
from ledger.core.model import limits
from ledger.core.model.commands import Adopt, EndApplication, Release
from ledger.core.model.values import ROOT, Ask, Device, Gpus, Portion
from ledger.core.model.views import GrantView


def adoptions(run: Run, id: str, placement: Placement) -> list[Adopt]:
    """One for each node on which it had a GPU. It takes the place of a pending ask with its id."""
    queue, labels = queue_and_labels(run.owner)
    application = id if len(placement.uses) > 1 else None
    submit, start, end = instant(min(run.submit, run.start)), instant(run.start), instant(run.end) if run.end else None
    return [
        Adopt(
            id=member_id(id, node) if application else id,
            node=node,
            ask=Ask(run.name or None, queue, application, labels, gpus=_gpus(uses)),
            grants=tuple(Portion(use.card.device.id, granted_milli(use)) for use in uses),
            assumed=node not in placement.known,
            replaces=0,
            asked_at=submit if run.knows_submit else None,
            started_at=start,
            ended_at=end,
            reason=run.reason if end else None,
            inventory=_described(uses) if end else None,
        )
        for node, uses in placement.uses.items()
    ]


def granted_milli(use: Use) -> int:
    """Slurm gives a card whole, also one that the ledger oversubscribes."""
    return use.milli * use.card.device.milli // WHOLE


def release(run: Run, end: int, held: GrantView) -> Release:
    # The release of an earlier member may move this one's guess, which starts another attempt.
    return Release(
        held.allocation, attempt=None if held.assumed else held.attempt, reason=run.reason, ended_at=instant(end)
    )


def ending(id: str, reason: str | None) -> EndApplication:
    return EndApplication(id, "completed" if reason == "completed" else "failed", if_empty=True)


@lru_cache(maxsize=4_096)
def queue_and_labels(owner: Owner) -> tuple[str, dict[str, str]]:
    """An account that cannot be a queue's name as it is keeps its spelling in a label."""
    name = re.sub(r"[^A-Za-z0-9_:-]", "_", owner.account).lstrip("_:-")[: limits.ID_LENGTH]
    labels = {key: value for key, value in owner._asdict().items() if value and (key != "account" or value != name)}
    return f"{ROOT}.{name}" if name else ROOT, labels


def _gpus(uses: list[Use]) -> Gpus:
    return Gpus(len(uses), uses[0].milli)


def _described(uses: list[Use]) -> tuple[Device, ...] | None:
    """The cards that the ledger may not have, and those whose model only Slurm knows."""
    devices = []
    for card, type, _ in uses:
        if card.device.parent is None and card.device.model is None and (type or card.type):
            devices.append(replace(card.device, model=type or card.type))
        elif card.made_up:
            devices.append(card.device)
    return tuple(devices) or None
