"""The projection of which cards each node had, when, and which of them could be granted.

A row lasts until its node's cards next differ. Only an event that changes a node or a device can write one.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum
from typing import Any, get_args

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.card_count import uncut_on
from ledger.core.model.reports.capacity import Cause
from ledger.core.state.changes import Changes
from ledger.core.state.records import DeviceRecord, Inventory, Node
from ledger.core.state.state import State
from ledger.log import tables
from ledger.log.database import Connection
from ledger.log.projection import Statement, Write
from ledger.log.tables import Name
from projections.read_models import sql
from projections.read_models.reading import count

inventories = sql.table(
    "inventories",
    sa.Column("node", Name, primary_key=True),
    sa.Column("seq", sa.BigInteger, primary_key=True),
    sa.Column("since", tables.Time, nullable=False),
    sa.Column("until", tables.Time),
    sa.Column("cards", pg.JSON, nullable=False),
    sa.PrimaryKeyConstraint("node", "generation", "seq"),
    sa.Index("inventories_time", "generation", "until", "since"),
)

PUT = sql.put(inventories)
# It does not see the rows that `PUT` adds in the same statement.
END = Statement("""
UPDATE gpuledger.inventories AS t SET until = r.until
FROM head, json_to_recordset({rows}) AS r(node text, until timestamptz), LATERAL (
    SELECT ctid FROM gpuledger.inventories WHERE node = r.node AND generation = {generation} ORDER BY seq DESC LIMIT 1
) AS found WHERE t.ctid = found.ctid
""")

CAUSES: tuple[Cause, ...] = get_args(Cause)
NOISE = 1e-9
"""Parts are floats, so those that fill a card can fall short of it by less than this."""


class Piece(Struct, frozen=True, array_like=True, gc=False):
    """So much of a card, and why it takes no grant."""

    model: str | None
    part: float
    cause: Cause | None


class Card(Struct, frozen=True, array_like=True, gc=False):
    """A GPU, or a slice of one that is not known. It has a piece for each of `devices`, and last for any rest."""

    id: str
    devices: tuple[str, ...]
    pieces: tuple[Piece, ...]


class Inventories:
    name = "inventories"
    version = 1
    tables: tuple[sa.Table, ...] = (inventories,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        rows: list[dict[str, Any]] = []
        ended: list[dict[str, Any]] = []
        latest: dict[str, dict[str, Any]] = {}
        for node, change in changes.inventories:
            before, after = cards_of(change.before), cards_of(change.after)
            if before == after:
                continue
            if node in latest:
                latest.pop(node)["until"] = change.time
            elif before:
                ended.append({"node": node, "until": change.time})
            if after:
                latest[node] = {"node": node, "seq": change.seq, "since": change.time, "cards": after}
                rows.append(latest[node])
        yield END, ended
        yield PUT, rows

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        with_cards = {device.node for device in state.devices.values() if device.present}
        return await count(connection, "inventories", generation, "until IS NULL") == len(with_cards)


INVENTORIES = Inventories()


def cards_of(inventory: Inventory | None) -> list[Card]:
    """An absent device is left out: what was declared in its place may be the same silicon."""
    if inventory is None:
        return []
    node, present = inventory.node, [device for device in inventory.devices if device.present]
    instances: dict[str | None, list[DeviceRecord]] = defaultdict(list)
    for device in present:
        instances[device.spec.parent].append(device)
    cards = [_card(node, card, instances[card.spec.id]) for card in instances[None]]
    uncut = uncut_on([device.spec for device in present], node.labels)
    rest = tuple(Piece(model, part, _cause(node) or "unsplit") for model, part in uncut.items() if part > NOISE)
    return [*cards, Card("", (), rest)] if rest else cards


def _card(node: Node, card: DeviceRecord, instances: list[DeviceRecord]) -> Card:
    devices = instances or [card]
    pieces = [Piece(one.spec.model, one.part, _cause(node, one, card)) for one in devices]
    if (rest := card.part - fsum(piece.part for piece in pieces)) > NOISE:
        pieces.append(Piece(card.spec.model, rest, _cause(node, card) or "unsplit"))
    return Card(card.spec.id, tuple(one.spec.id for one in devices), tuple(pieces))


def _cause(node: Node, *devices: DeviceRecord) -> Cause | None:
    """For a device, and then the card that it is on."""
    if node.missing:
        return "missing"
    if not all(device.healthy for device in devices):
        return "unhealthy"
    if node.cordoned:
        return "cordoned"
    return "quarantined" if devices and devices[0].quarantined else None
