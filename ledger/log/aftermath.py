"""Finding the events in Postgres that follow an attempt's end by its node or device. They are filed under neither.

Each belongs where the last ending of its allocation does. If that is archived, the base state has the place.
"""

import asyncio

import msgspec
from msgspec import Struct

from ledger.core.model.filters import EventFilter
from ledger.core.model.stored import StoredShare, load_shares
from ledger.core.state.records import lineage_of
from ledger.core.state.topics import AFTERMATH, ENDINGS
from ledger.log.archive import catalogue, files
from ledger.log.archive.outlines import Filing
from ledger.log.database import Connection
from ledger.log.tables import BLOCK_BITS
from ledger.log.where import WhereInLog

SCANNED_EVENTS = 200_000
"""In a range up to so long they are found by their type, and in a longer one the place's endings lead to them."""

KEPT_BASES = 16


class _Grant(Struct):
    node: str
    shares: tuple[StoredShare, ...]


class _Allocation(Struct):
    id: str
    grant: _Grant | None = None
    undo: tuple[str, ...] = ()


class _Base(Struct):
    allocations: list[_Allocation]


_owed_at: dict[bytes, dict[str, Filing]] = {}
"""By the hash of the last archived event."""


async def positions(connection: Connection, cluster: int, wanted: EventFilter, after: int, upto: int) -> list[int]:
    """Those in (`after`, `upto`] at the filter's node and device. The rest of the filter is the caller's to apply."""
    place, here = EventFilter(node=wanted.node, device=wanted.device), WhereInLog()
    await here.match(connection, cluster, place)
    owing = [id for id, filing in (await _owed(connection, cluster)).items() if filing.matches(place)]
    events = "SELECT subject FROM gpuledger.events WHERE cluster = %(cluster)s AND seq <= %(upto)s"
    if wanted.allocation is not None:
        subjects = "SELECT %(allocation)s::text AS subject"
    elif upto - after <= SCANNED_EVENTS:
        blocks = f"seq >> {BLOCK_BITS} BETWEEN {after >> BLOCK_BITS} AND {upto >> BLOCK_BITS}"
        subjects = f"{events} AND seq > %(after)s AND {blocks} AND type = ANY(%(aftermath)s) GROUP BY subject"
    else:
        subjects = f"{events} AND {here} AND type = ANY(%(endings)s) UNION SELECT unnest(%(owing)s::text[])"
    # The needless operators pin the plan to the subject index.
    rows = await connection.rows(
        f"""SELECT own.seq FROM ({subjects}) AS one, LATERAL (
                SELECT seq, type, max(ARRAY[seq, coalesce({here}, false)::int]) FILTER (
                    WHERE type = ANY(%(endings)s) AND node IS NOT NULL
                ) OVER (ORDER BY seq + 0) AS ending
                FROM gpuledger.events WHERE cluster + 0 = %(cluster)s AND subject = one.subject AND seq + 0 <= %(upto)s
            ) AS own
            WHERE type = ANY(%(aftermath)s) AND seq > %(after)s
              AND coalesce(ending[2] = 1, one.subject = ANY(%(owing)s::text[]))""",
        here.values
        | {"cluster": cluster, "after": after, "upto": upto, "allocation": wanted.allocation, "owing": owing}
        | {"aftermath": [*AFTERMATH], "endings": [*ENDINGS]},
    )
    return [seq for (seq,) in rows]


async def _owed(connection: Connection, cluster: int) -> dict[str, Filing]:
    """Where the attempts were that still owed an undo after the last archived event."""
    if (segment := await catalogue.last(connection, cluster)) is None:
        return {}
    end = segment.manifest.end
    if (owed := _owed_at.get(end.hash)) is None:
        base = catalogue.BASE_SEQ.format(cluster="%(cluster)s")
        query = f"SELECT body FROM gpuledger.base_states WHERE cluster = %(cluster)s AND {base} = %(seq)s"
        if (body := await connection.value(query, {"cluster": cluster, "seq": end.seq})) is None:
            return {}  # More has been archived meanwhile, so the search starts again.
        owed = _owed_at[end.hash] = await asyncio.to_thread(_owed_in, body, end.seq)
        if len(_owed_at) > KEPT_BASES:
            del _owed_at[next(iter(_owed_at))]
    return owed


def _owed_in(body: bytes, seq: int) -> dict[str, Filing]:
    base = msgspec.json.decode(files.decompress(body, seq, "the base state in Postgres"), type=_Base)
    return {
        one.id: Filing(one.grant.node, tuple(lineage_of(load_shares(one.grant.shares))), None, None)
        for one in base.allocations
        if one.undo and one.grant
    }
