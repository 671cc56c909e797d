"""The projections' tables, as the statements of a series of commits leave them."""

import json
from fractions import Fraction

from ledger.log import append
from ledger.log.replay import Replay
from projections.read_models import day_sums, devices, generations, grant_rows, inventories, sql
from projections.read_models.catalogue import PROJECTIONS

SERVING = [(projection, 1) for projection in PROJECTIONS]
_TABLES = [table for projection in PROJECTIONS for table in projection.tables]
_MEANINGS = {make(table): (make.__name__, table) for table in _TABLES for make in (sql.put, sql.drop)}
_MEANINGS[grant_rows.ADD_SET] = "put", grant_rows.sets
_MEANINGS[devices.CHANGE] = "change", devices.devices
_MEANINGS[grant_rows.CORRECT] = "change", grant_rows.grants
_MEANINGS[day_sums.ADD] = "add", day_sums.sums
_DELTAS = {"used_milli", "used_memory_mib", "used_slots"}


def tables_after(parts):
    rows = {}
    for statement, _, text in [*generations.first_parts(SERVING), *parts]:
        if statement is append.EVENTS:
            continue
        if statement is inventories.END:
            ends = {("inventories", row["node"], row["kind"], row["device"]): row["until"] for row in json.loads(text)}
            for key, row in rows.items():
                if key[:4] in ends:
                    row.setdefault("until", ends[key[:4]])
            continue
        action, table = _MEANINGS[statement]
        names = [column.name for column in table.primary_key.columns if column.name != "generation"]
        for row in json.loads(text):
            key = table.name, *(row[name] for name in names)
            if action == "drop":
                rows.pop(key, None)
            elif action == "put":
                rows[key] = row
            elif action == "add":
                old = rows.get(key, {})
                rows[key] = row | {name: old.get(name, 0) + Fraction(row[name]) for name in row.keys() & day_sums.SUMS}
            else:
                rows[key] |= row | {name: rows[key][name] + row[name] for name in _DELTAS & row.keys()}
    return {key: {name: value for name, value in row.items() if value is not None} for key, row in rows.items()}


def rebuilt(stored):
    replay = Replay()
    buffer = generations.ProjectionBuffer(replay.state, SERVING)
    replay.feed(stored)
    return tables_after(buffer.end())


class Projections:
    """`ledger.replica.cluster_replica.Projections`. It compares no rows with the state, which would hide a fault."""

    async def create_cluster(self, name):
        pass

    async def inspect(self, head, state):
        return SERVING, []

    async def build(self, name):
        pass
