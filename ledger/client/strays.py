"""A workload that started though the ledger had given its grant back. It is adopted, so that a double use shows."""

from typing import Any

from msgspec.structs import replace

from ledger.client.calling import Chunk
from ledger.client.exchange import Plan
from ledger.client.reads import Reads
from ledger.client.writes import Writes
from ledger.core.model import limits
from ledger.core.model.refusals import AlreadyAllocated, AlreadyReleased, StaleAttempt, StaleTerm
from ledger.core.model.values import Ask, Gpus, Portion
from ledger.core.model.views import AllocationView, EventView


def record(client: Any, granted: AllocationView) -> Plan[AllocationView]:
    """The allocation that stands for it: its own if that holds nothing now, or else a new one, `ID.attempt-N`."""
    id, node = granted.id, str(granted.node)
    now = yield from Reads.allocation.plan(client, id)
    if (yield from _was_seen(client, granted)):
        return now
    portions = [Portion(share.device, share.milli, share.memory_mib) for share in granted.grants]
    place: dict[str, Any] = {"node": node, "grants": portions, "assumed": granted.assumed}
    if now.state in ("pending", "released"):
        try:
            revival: dict[str, Any] = {"replaces": now.attempt, "revive": True} if now.state == "released" else {}
            return (yield from Writes.adopt.plan(client, id, **place, **revival)).result
        except (AlreadyAllocated, AlreadyReleased, StaleAttempt, StaleTerm):
            pass  # It has moved on since.
    suffix, gpus = f".attempt-{granted.attempt}", granted.gpus
    ask = Ask(granted.name, granted.queue, None, granted.labels, {}, granted.resources)
    if gpus is not None:
        ask = replace(ask, gpus=Gpus(gpus.count, gpus.milli, gpus.memory_mib, gpus.models))
    return (yield from Writes.adopt.plan(client, id[: limits.ID_LENGTH - len(suffix)] + suffix, ask, **place)).result


def _was_seen(client: Any, granted: AllocationView) -> Plan[bool]:
    """Whether someone else has recorded this very workload, which may have ended since."""
    kinds = ",".join(f"allocation.{kind}" for kind in ("bound", "superseded", "adopted", "conflicted"))
    plan: Plan[Chunk[EventView]] | None = Reads.events.plan(
        client, allocation=granted.id, type=kinds, since=granted.granted_at
    )
    while plan:
        chunk = yield from plan
        for data in (event.data for event in chunk.items):
            if data["attempt"] == granted.attempt or (
                data["attempt"] > granted.attempt and data.get("node") == granted.node
            ):
                return True
        plan = chunk.rest
    return False
