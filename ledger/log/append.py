"""The one statement that writes: it moves the head if the fence holds, and only then adds events and rows."""

from binascii import hexlify
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import lru_cache
from itertools import count

import msgspec
from msgspec import Raw, Struct
from psycopg.pq.abc import PGresult

from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log import incarnations, packing, parameters
from ledger.log.chain import FORMAT, EventRow, PendingAppend, Position
from ledger.log.database import Connection
from ledger.log.durability import DURABLY, require_no_warning
from ledger.log.errors import Fenced
from ledger.log.heads import Head
from ledger.log.parameters import Values
from ledger.log.projection import Serving, Statement

FENCED_HEAD = f"""
UPDATE gpuledger.clusters SET seq = $5, hash = $6, pause_reason = $7, lease_until = $8
WHERE id = $1 AND epoch = $2 AND seq = $3 AND hash = $4 AND {incarnations.CURRENT} = $9 AND {DURABLY}
RETURNING 1
"""

FEW_EVENTS = 2
"""A commit of so few is that of one command, as a rule. Its values are spelt out: see `parameters`."""

EVENTS = Statement(
    """INSERT INTO gpuledger.events (cluster, seq, time, type, subject, node, queue, application, devices, body, actor,
                                     hash, packed, device_keys)
       SELECT {generation}, seq, time, type, subject, node, queue, application, devices, body, actor,
              decode(hash, 'hex'), decode(packed, 'base64'), decode(keys, 'base64')
       FROM {rows}""",
    (
        ("seq", "bigint"),
        ("time", "timestamptz"),
        *((name, "text") for name in ("type", "subject", "hash", "node", "queue", "application")),
        *((name, "text") for name in ("packed", "actor", "keys")),
        ("devices", "text[]"),
        ("body", "json"),
    ),
)

Part = tuple[Statement, int, bytes]
"""A statement, the generation or cluster that it writes to, and its rows as JSON."""


class _Columns(Struct, gc=False, omit_defaults=True):
    seq: int
    time: datetime
    type: str
    subject: str
    hash: str
    node: str | None = None
    queue: str | None = None
    application: str | None = None
    packed: bytes | None = None
    actor: str | None = None
    keys: bytes | None = None
    devices: list[str] | None = None
    body: Raw | None = None


_encode = msgspec.json.Encoder().encode


def event_parts(cluster: int, rows: list[EventRow], format: int = FORMAT) -> list[Part]:
    """`format` is the cluster's."""
    suited = [row for row in rows if packing.suits(row.type, row.body)] if format >= packing.FORMAT else []
    frames = dict(zip([row.seq for row in suited], packing.packed([row.body for row in suited]), strict=True))
    return [(EVENTS, cluster, _encode([_columns(row, frames.get(row.seq)) for row in rows]))] if rows else []


def _columns(row: EventRow, packed: bytes | None) -> _Columns:
    columns = _Columns(row.seq, row.time, row.type, row.subject, row.hash, row.node, row.queue, row.application)
    if packed is None:
        columns.devices, columns.body = row.devices, Raw(row.body)
    else:
        columns.packed, columns.actor, columns.keys = packed, row.actor, packing.device_keys(row.devices)
    return columns


def projection_parts(projections: Serving, state: State, changes: Changes) -> list[Part]:
    return [
        (statement, generation, _encode(rows))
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
    result = await _execute(connection, FENCED_HEAD, [*head, *rest], parts, is_small=len(new.rows) <= FEW_EVENTS)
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


async def _execute(
    connection: Connection, head: str, values: Values, parts: list[Part], is_small: bool = False
) -> PGresult:
    # Spelling out makes many more statements, and pays only for those whose plan is kept.
    if is_small and connection.keeps_plans:
        sql, spelt_out = _statement(head, values, parts, parameters.add_spelt_out)
        if connection.can_spare_a_plan(sql):
            return await connection.run(sql, spelt_out)
    return await connection.run(*_statement(head, values, parts, parameters.add_whole))


def _statement(
    head: str, of_head: Values, parts: list[Part], add: Callable[[Values, Statement, bytes], int]
) -> tuple[bytes, Values]:
    values, shape = [*of_head], []
    for statement, generation, rows in parts:
        values.append(b"%d" % generation)
        shape.append((statement, add(values, statement, rows)))
    return _sql(head, len(of_head), tuple(shape)), values


@lru_cache(maxsize=1024)
def _sql(head: str, taken: int, shape: tuple[tuple[Statement, int], ...]) -> bytes:
    parts, results = [f"head AS ({head})"], ["1"]
    numbered = (f"${number}" for number in count(taken + 1))
    for number, (statement, spelt_out) in enumerate(shape):
        generation, (rows, length) = f"{next(numbered)}::int", parameters.sql(statement, spelt_out, numbered)
        sql = statement.sql.format(generation=generation, rows=f"head, {rows}")
        parts.append(f"part{number} AS ({sql}{' RETURNING 1' * statement.exact})")
        if statement.exact:
            results.append(f"gpuledger.require_rows((SELECT count(*) FROM part{number}), {length})")
    # One small row: a frozen client that leaves a large result unread would keep its locks.
    return f"WITH {', '.join(parts)} SELECT {', '.join(results)} FROM head".encode()
