"""The projection of which cards each node had, when, and which of them could be granted.

A row is a stretch of time in which one thing was so. Its `kind` is `cards`, with the node's cards as its `items`, or
a cause, with the devices that it fell on, or none for the whole node. Causes are kept apart from the cards so that an
event writes no more than it says: only a declaration begins a row that lists more than one device.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import fsum
from typing import Any, get_args

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.card_count import uncut_on
from ledger.core.model.reports.capacity import Cause
from ledger.core.state.changes import Changes
from ledger.core.state.records import DeviceRecord, Inventory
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
    sa.Column("kind", Name, primary_key=True),
    sa.Column("device", Name, primary_key=True),  # Empty, unless the kind is `unhealthy`.
    sa.Column("seq", sa.BigInteger, primary_key=True),
    sa.Column("since", tables.Time, nullable=False),
    sa.Column("until", tables.Time),
    sa.Column("items", pg.JSON, nullable=False),
    sa.PrimaryKeyConstraint("node", "kind", "device", "generation", "seq"),
    sa.Index("inventories_time", "generation", "until", "since"),
)

PUT = sql.put(inventories)
# It does not see the rows that `PUT` adds in the same statement.
END = Statement(
    """
UPDATE gpuledger.inventories AS t SET until = r.until
FROM {rows}, LATERAL (
    SELECT ctid FROM gpuledger.inventories
    WHERE node = r.node AND kind = r.kind AND device = r.device AND generation = {generation} ORDER BY seq DESC LIMIT 1
) AS found WHERE t.ctid = found.ctid
""",
    (("node", "text"), ("kind", "text"), ("device", "text"), ("until", "timestamptz")),
)

CAUSES: tuple[Cause, ...] = get_args(Cause)
NOISE = 1e-9
"""Parts are floats, so those that fill a card can fall short of it by less than this."""


class Piece(Struct, frozen=True, array_like=True, gc=False):
    """So much of a card, and why it takes no grant. The only cause that is stored with it is `unsplit`."""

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
        latest: dict[tuple[str, str, str], dict[str, Any]] = {}
        for node, change in changes.inventories:
            for kind, device, before, after in _differences(change.before, change.after):
                key, names = (node, kind, device), {"node": node, "kind": kind, "device": device}
                if key in latest:
                    latest.pop(key)["until"] = change.time
                elif before is not None:
                    ended.append(names | {"until": change.time})
                if after is not None:
                    latest[key] = names | {"seq": change.seq, "since": change.time, "items": after}
                    rows.append(latest[key])
        yield END, ended
        yield PUT, rows

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        with_cards = {device.node for device in state.devices.values() if device.present}
        return await count(connection, "inventories", generation, "until IS NULL AND kind = 'cards'") == len(with_cards)


INVENTORIES = Inventories()


def _differences(before: Inventory | None, after: Inventory | None) -> Iterator[tuple[str, str, object, object]]:
    """The kind and device of each row that ends or begins, with its items before and after, or None for no row."""
    old, new = _causes(before), _causes(after)
    if _declared(before) != _declared(after):
        old["cards", ""], new["cards", ""] = _cards(before) or None, _cards(after) or None
    for key in old | new:
        if old.get(key) != new.get(key):
            yield *key, old.get(key), new.get(key)


def _causes(inventory: Inventory | None) -> dict[tuple[str, str], object]:
    if inventory is None:
        return {}
    node, devices = inventory.node, inventory.devices
    found: dict[tuple[str, str], object] = {
        ("unhealthy", device.spec.id): [device.spec.id] for device in devices if not device.healthy
    }
    found |= {(cause, ""): [] for cause, is_so in (("missing", node.missing), ("cordoned", node.cordoned)) if is_so}
    if inventory.is_whole and (waiting := [one.spec.id for one in devices if one.quarantined and one.present]):
        found["quarantined", ""] = waiting
    return found


def _declared(inventory: Inventory | None) -> object:
    """What the cards follow from, which is quicker to compare than they are to make."""
    if inventory is None or not inventory.is_whole:
        return None
    return inventory.node.labels, [device.spec for device in inventory.devices if device.present]


def _cards(inventory: Inventory | None) -> list[Card]:
    """An absent device is left out: what was declared in its place may be the same silicon."""
    if inventory is None:
        return []
    present = [device for device in inventory.devices if device.present]
    instances: dict[str | None, list[DeviceRecord]] = defaultdict(list)
    for device in present:
        instances[device.spec.parent].append(device)
    cards = [_card(card, instances[card.spec.id]) for card in instances[None]]
    uncut = uncut_on([device.spec for device in present], inventory.node.labels)
    rest = tuple(Piece(model, part, "unsplit") for model, part in uncut.items() if part > NOISE)
    return [*cards, Card("", (), rest)] if rest else cards


def _card(card: DeviceRecord, instances: list[DeviceRecord]) -> Card:
    devices = instances or [card]
    pieces = [Piece(one.spec.model, one.part, None) for one in devices]
    if (rest := card.part - fsum(piece.part for piece in pieces)) > NOISE:
        pieces.append(Piece(card.spec.model, rest, "unsplit"))
    return Card(card.spec.id, tuple(one.spec.id for one in devices), tuple(pieces))
