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
            adopted = (yield from Writes.adopt.plan(client, id, **place, **revival)).result
            return _remembered(client, granted, adopted, revived=bool(revival))
        except (AlreadyAllocated, AlreadyReleased, StaleAttempt, StaleTerm):
            pass  # It has moved on since.
    suffix, gpus = f".attempt-{granted.attempt}", granted.gpus
    ask = Ask(granted.name, granted.queue, None, granted.labels, {}, granted.resources)
    if gpus is not None:
        ask = replace(ask, gpus=Gpus(gpus.count, gpus.milli, gpus.memory_mib, gpus.models))
    receipt = yield from Writes.adopt.plan(client, id[: limits.ID_LENGTH - len(suffix)] + suffix, ask, **place)
    return _remembered(client, granted, receipt.result)


def _remembered(client: Any, granted: AllocationView, adopted: AllocationView, revived: bool = False) -> AllocationView:
    """A caller that stops the workload and releases the grant that it knows must not leave this one held."""
    for attempt in (granted.attempt, None) if revived else (granted.attempt,):
        client._strays[granted.id, attempt] = adopted.id, adopted.attempt
    return adopted


def _was_seen(client: Any, granted: AllocationView) -> Plan[bool]:
    """Whether someone else has recorded this very workload, which may have ended since."""
    kinds = ",".join(f"allocation.{kind}" for kind in ("bound", "superseded", "adopted", "conflicted"))
    plan: Plan[Chunk[EventView]] | None = Reads.events.plan(
        client, allocation=granted.id, type=kinds, since=granted.granted_at
    )
    while plan:
        chunk = yield from plan
        if any(_is_of(event.data, granted) for event in chunk.items):
            return True
        plan = chunk.rest
    return False


def _is_of(seen: dict[str, Any], granted: AllocationView) -> bool:
    if seen["attempt"] <= granted.attempt or seen.get("node") != granted.node:
        return bool(seen["attempt"] == granted.attempt)
    return seen["assumed"] or granted.assumed or {share["device"] for share in seen["grants"]} == set(granted.devices)
