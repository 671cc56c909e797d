"""The one statement that writes: it moves the head if the fence holds, and only then adds events and rows."""

from binascii import hexlify
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

import msgspec
from psycopg.pq.abc import PGresult

from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log import incarnations
from ledger.log.chain import EventRow, PendingAppend, Position
from ledger.log.database import Connection
from ledger.log.durability import DURABLY, require_no_warning
from ledger.log.errors import Fenced
from ledger.log.heads import Head
from ledger.log.projection import Serving, Statement

FENCED_HEAD = f"""
UPDATE gpuledger.clusters SET seq = $5, hash = $6, pause_reason = $7, lease_until = $8
WHERE id = $1 AND epoch = $2 AND seq = $3 AND hash = $4 AND {incarnations.CURRENT} = $9 AND {DURABLY}
RETURNING 1
"""

EVENTS = Statement("""
INSERT INTO gpuledger.events (cluster, seq, time, type, subject, node, devices, queue, application, hash, body)
SELECT {generation}, seq, time, type, subject, node, devices, queue, application, decode(hash, 'hex'), body
FROM head, json_to_recordset({rows}) AS r(
    seq bigint, time timestamptz, type text, subject text, node text, devices text[], queue text, application text,
    hash text, body json
)
""")

Part = tuple[Statement, int, bytes]
"""A statement, the generation or cluster that it writes to, and its rows as JSON."""


def event_parts(cluster: int, rows: list[EventRow]) -> list[Part]:
    return [(EVENTS, cluster, msgspec.json.encode(rows))] if rows else []


def projection_parts(projections: Serving, state: State, changes: Changes) -> list[Part]:
    return [
        (statement, generation, msgspec.json.encode(rows))
        for projection, generation in projections
        for statement, rows in projection.writes(state, changes)
        if rows
    ]


async def append(
    connection: Connection, fenced: Head, new: PendingAppend, parts: list[Part], pause: str | None, until: datetime
) -> None:
    """Commit the `parts` of the new events and of their projections, and renew the lease.

    With no events it is still a write, which is what proves that this writer leads and has missed nothing.
    """
    head = [b"%d" % fenced.id, b"%d" % new.epoch, *_position(new.base), *_position(new.head)]
    rest = [None if pause is None else pause.encode(), until.isoformat().encode(), fenced.incarnation.encode()]
    connection.warning = None
    result = await _execute(connection, FENCED_HEAD, [*head, *rest], parts)
    require_no_warning(connection)
    if not result.ntuples:
        raise Fenced(f"Epoch {new.epoch} is over.")


def _position(position: Position) -> tuple[bytes, bytes]:
    return b"%d" % position.seq, rb"\x" + hexlify(position.hash)


async def write_unfenced(connection: Connection, parts: list[Part]) -> None:
    """For a generation that no leader writes to, or inside a transaction that holds the head."""
    if parts:
        await _execute(connection, "SELECT 1", [], parts)


async def write_if(connection: Connection, condition: str, values: Iterable[int], parts: list[Part]) -> bool:
    """Write the parts, in one statement with `condition`, if that returns a row."""
    return bool((await _execute(connection, condition, [b"%d" % value for value in values], parts)).ntuples)


async def _execute(connection: Connection, head: str, values: list[bytes | None], parts: list[Part]) -> PGresult:
    sql = _sql(head, len(values), tuple([statement for statement, _, _ in parts]))
    for _, generation, rows in parts:
        values += (b"%d" % generation, rows)
    return await connection.run(sql, values)


@lru_cache(maxsize=1024)
def _sql(head: str, taken: int, statements: tuple[Statement, ...]) -> bytes:
    parts, results = [f"head AS ({head})"], ["1"]
    for number, statement in enumerate(statements):
        generation, rows = f"${taken + 2 * number + 1}::int", f"${taken + 2 * number + 2}::json"
        sql = statement.sql.format(generation=generation, rows=rows)
        parts.append(f"part{number} AS ({sql}{' RETURNING 1' * statement.exact})")
        if statement.exact:
            results.append(f"gpuledger.require_rows((SELECT count(*) FROM part{number}), json_array_length({rows}))")
    # One small row: a frozen client that leaves a large result unread would keep its locks.
    return f"WITH {', '.join(parts)} SELECT {', '.join(results)} FROM head".encode()
