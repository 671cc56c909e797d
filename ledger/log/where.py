"""The WHERE clause of a query, and what a filter means in SQL."""

from typing import Any

from ledger.core.model.filters import Filter
from ledger.log import packing
from ledger.log.database import Connection


class Where:
    """The conditions of a query, with their parameters."""

    def __init__(self, **values: Any) -> None:
        self.conditions: list[str] = []
        self.values = values

    def add(self, condition: str, **values: Any) -> None:
        """It is left out if any of its values is None."""
        if None not in values.values():
            self.conditions.append(condition)
            self.values |= values

    async def match(self, connection: Connection, cluster: int, wanted: Filter, /, **unusual: str | None) -> None:
        """Add a condition for each field that is given.

        `unusual` has the conditions that are this table's own, by field, and None for a field that the caller handles.
        """
        for name, value in wanted.given().items():
            if name in unusual:
                if condition := unusual[name]:
                    self.add(condition, **{name: list(value) if isinstance(value, tuple) else value})
            elif name == "queue":
                self.add("(queue = %(queue)s OR starts_with(queue, %(queue)s || '.'))", queue=value)
            elif name == "labels":
                for n, (key, text) in enumerate(value):
                    self.add(f"labels ->> %(key{n})s::text = %(text{n})s", **{f"key{n}": key, f"text{n}": text})
            elif name == "device":
                # Naming the node lets its index do the work.
                nodes = await nodes_of_device(connection, cluster, value)
                at_home = "node = (%(nodes)s::text[])[1]" if len(nodes) == 1 else "node = ANY(%(nodes)s)"
                self.add(at_home, nodes=nodes)
                self._require_device(value)
            else:
                self.add(f"{name} = %({name})s", **{name: value})

    def _require_device(self, device: str) -> None:
        self.add("%(device)s = ANY(devices)", device=device)

    def __str__(self) -> str:
        return " AND ".join(self.conditions) or "true"


class WhereInLog(Where):
    """For the table of events."""

    def _require_device(self, device: str) -> None:
        either = "(%(device)s = ANY(devices) OR position(%(device_key)s IN device_keys) > 0)"
        self.add(either, device=device, device_key=packing.device_key(device))


async def nodes_of_device(connection: Connection, cluster: int, device: str) -> list[str]:
    """Every node that ever had a device. Indexes by node then serve look-ups by device.

    One that only a finished run described is in no declaration, so the projection of grants is asked too.
    """
    rows = await connection.rows(
        """WITH declared AS MATERIALIZED (
               SELECT cluster, node FROM gpuledger.events
               WHERE type = 'node.declared' AND devices @> ARRAY[%(id)s::text]
           ) SELECT node FROM declared WHERE cluster = %(cluster)s
           UNION SELECT node FROM gpuledger.device_homes WHERE device = %(id)s AND generation + 0 IN (
               SELECT id FROM gpuledger.generations WHERE cluster = %(cluster)s AND serving
           )""",
        {"id": device, "cluster": cluster},
    )
    return [node for (node,) in rows]
