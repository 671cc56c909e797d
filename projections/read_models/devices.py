"""Devices, and Postgres's own check that none is granted beyond its capacity.

The sums change by deltas that come from the grants, not from the state's sums, so a leader whose memory is wrong
cannot commit an over-grant either.
"""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.filters import DeviceFilter
from ledger.core.model.views import DeviceView, Page
from ledger.core.state import to_views
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import sql
from projections.read_models.reading import Paging, Reading

devices = sql.table(
    "devices",
    sa.Column("id", Name, primary_key=True),
    sa.Column("node", Name, nullable=False),
    sa.Column("model", sa.Text),
    sa.Column("free", sa.Boolean, nullable=False),
    sa.Column("milli", sa.Integer, nullable=False),
    sa.Column("memory_mib", sa.BigInteger, nullable=False),
    sa.Column("slots", sa.Integer, nullable=False),
    sa.Column("used_milli", sa.Integer, nullable=False),
    sa.Column("used_memory_mib", sa.BigInteger, nullable=False),
    sa.Column("used_slots", sa.Integer, nullable=False),
    sa.Column("largest_milli", sa.Integer, nullable=False),
    sa.Column("view", pg.JSON, nullable=False),
    sa.CheckConstraint(
        "used_milli BETWEEN 0 AND milli AND used_memory_mib BETWEEN 0 AND memory_mib "
        "AND used_slots BETWEEN 0 AND slots AND (largest_milli < milli OR used_slots = 1)",
        name="device_not_over_granted",
    ),
    # Without the generation: a writer's plan, made while the table is small, could take it for the key.
    sa.Index("devices_node", "node"),
)

PUT, DROP = sql.put(devices), sql.drop(devices)
CHANGE = sql.change(devices, deltas=("used_milli", "used_memory_mib", "used_slots"))
NO_DELTA = (0, 0, 0)


class Devices:
    name = "devices"
    version = 2
    tables: tuple[sa.Table, ...] = (devices,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        deltas: dict[str, tuple[int, int, int]] = {}
        for grant, sign in changes.moves:
            counted = 0 if grant.conflicted else sign
            for share in grant.shares:
                milli, memory, slots = deltas.get(share.device, NO_DELTA)
                deltas[share.device] = (
                    milli + counted * share.milli,
                    memory + counted * share.memory_mib,
                    slots + counted,
                )
        # Whether a device is free also depends on its node, and on the GPU that it is an instance of.
        touched = {*deltas, *changes.devices, *changes.reserved}
        touched.update([id for parent in touched if parent in state.devices for id in state.devices[parent].instances])
        touched.update([id for node in changes.nodes if node in state.nodes for id in state.nodes[node].devices])
        new, changed, gone = [], [], []
        for id in touched:
            if id not in state.devices:
                gone.append({"id": id})
            elif changes.devices.get(id, True):
                changed.append(_row(state, id, deltas.get(id, NO_DELTA)))
            else:
                new.append(_row(state, id, deltas.get(id, NO_DELTA)))
        return (PUT, new), (CHANGE, changed), (DROP, gone)

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        found = await connection.row(
            """SELECT count(*), coalesce(sum(milli), 0), coalesce(sum(used_milli), 0),
                      coalesce(sum(used_memory_mib), 0), coalesce(sum(used_slots), 0)
               FROM gpuledger.devices WHERE generation = %s""",
            [generation],
        )
        loads = state.device_loads.values()
        return found == (
            len(loads),
            sum(device.spec.milli for device in state.devices.values()),
            sum(load.milli for load in loads),
            sum(load.memory_mib for load in loads),
            sum(len(load.holders) for load in loads),
        )


def _row(state: State, id: str, delta: tuple[int, int, int]) -> dict[str, Any]:
    view, holders = to_views.device_view(state, id), state.device_loads[id].holders
    return {
        "id": id,
        "node": view.node,
        "model": view.model,
        "free": view.free,
        "milli": view.milli,
        "memory_mib": view.memory_mib or 0,
        "slots": view.slots,
        "used_milli": delta[0],
        "used_memory_mib": delta[1],
        "used_slots": delta[2],
        "largest_milli": max([share.milli for share in holders.values()]) if holders else 0,
        "view": view,
    }


DEVICES = Devices()


async def find(reading: Reading, wanted: DeviceFilter, paging: Paging) -> Page[DeviceView]:
    where = reading.where(DEVICES, at_least=1 if wanted.quarantined is None else 2)
    quarantined = "(view ->> 'quarantined')::boolean = %(quarantined)s"
    await where.match(reading.connection, reading.head.id, wanted, quarantined=quarantined)
    return await reading.views("devices", where, paging, DeviceView)


def find_in(state: State, wanted: DeviceFilter, paging: Paging) -> Page[DeviceView]:
    keeps = wanted.predicate()
    # A view takes long to make, so those of other nodes are passed over without one.
    near = [id for id, device in state.devices.items() if wanted.node in (None, device.node)]
    ids = paging.first(near, wanted.id, lambda id: keeps(to_views.device_view(state, id)))
    return paging.bounded_page((to_views.device_view(state, id) for id in ids), state.seq, lambda view: view.id)
