"""What was reported after it had happened: which grants those are, and how they change a past moment."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct

from ledger.core.model.filters import UsageFilter
from ledger.core.model.values import Share
from ledger.log import read
from projections.read_models.books import SPANS, in_class_since
from projections.read_models.grant_rows import GRANTS, LATE, LONGEST_SPAN, OPEN
from projections.read_models.reading import Reading
from projections.read_models.share_sets import GRANT_ROWS

PROMPT = timedelta(minutes=1)
"""A watcher reports everything a little after it happened. Only what took longer than this counts as late."""

Attempt = tuple[str, int]


class Revision(Struct, frozen=True):
    """An attempt that the log took to be held at a moment (`was_held`), or that is now known to have been (`held`).

    With both, it has since been moved to `shares`. `devices` are all that it was ever put on, with their cards.
    """

    shares: tuple[Share, ...]
    was_held: bool
    held: bool
    allocation: str
    name: str | None
    attempt: int
    queue: str
    labels: dict[str, str]
    node: str
    assumed: bool
    devices: list[str]


class Revisions(list[Revision]):
    left_out = 0


class Reported(Struct, frozen=True):
    """When an attempt's start and its end were reported, if that was late."""

    start: datetime | None
    end: datetime | None


def is_late(happened: datetime | None, reported: datetime) -> bool:
    return happened is not None and reported - happened > PROMPT


async def revisions(
    reading: Reading,
    wanted: UsageFilter,
    time: datetime,
    seq: int,
    allocation: str | None = None,
    most: int | None = None,
) -> Revisions:
    """Where the events after `seq` change who held what at a time, in the order in which the grants were recorded."""
    if seq == reading.head.seq or reading.version(GRANTS) < 2:
        return Revisions()
    where = reading.where(GRANTS)
    # A row's span reaches to when its end was reported, so this finds those that had really ended before, too.
    where.add(f"{in_class_since('%(start)s')} AND granted_at <= %(start)s", start=time)
    where.add("allocation = %(allocation)s", allocation=allocation)
    await where.match(reading.connection, reading.head.id, wanted)
    rows = await reading.connection.rows(
        f"""SELECT shares::json, was_held, held, allocation, name, attempt, queue, coalesce(labels, '{{}}'), node,
                   assumed, devices || ARRAY(SELECT jsonb_path_query(former, '$[*].devices[*]') #>> '{{}}'),
                   count(*) OVER ()
            FROM {SPANS}, LATERAL (
                SELECT *, seq <= %(seq)s AND coalesce(least(ended_seq, corrected_seq) > %(seq)s, true) AS was_held,
                       corrected_seq IS NULL AND coalesce(ended_at > %(start)s, true) AS held,
                       (former -> -1 -> 'until')::bigint > %(seq)s AS moved
                FROM {GRANT_ROWS} WHERE {where} OFFSET 0
            ) AS found WHERE held AND (seq > %(seq)s OR was_held AND moved) OR was_held AND NOT held
            ORDER BY seq LIMIT %(most)s""",
        where.values | {"seq": seq, "most": most},
    )
    found = Revisions(Revision(msgspec.json.decode(row[0], type=tuple[Share, ...]), *row[1:-1]) for row in rows)
    found.left_out = rows[0][-1] - len(rows) if rows else 0
    return found


async def reported(
    reading: Reading, grants: Iterable[tuple[str, int, str, datetime]], known: int | None = None
) -> dict[Attempt, Reported]:
    """The late ones among grants, each given by allocation, attempt, node and start. Only `known` events count."""
    columns = [list(column) for column in zip(*grants, strict=True)]
    if not columns or reading.version(GRANTS) < 2:
        return {}
    rows = await reading.connection.rows(
        f"""SELECT found.* FROM unnest(%s::text[], %s::int[], %s::text[], %s::timestamptz[]) AS one(id, n, home, since),
            LATERAL (
                SELECT allocation, attempt, granted_at, seq, ended_at, ended_seq FROM {GRANT_ROWS}
                WHERE node = home AND generation = %s AND span = ANY(%s::int[]) AND granted_at = since
                  AND allocation = id AND attempt = n OFFSET 0
            ) AS found""",
        [*columns, reading.generation(GRANTS), [*range(OPEN, LONGEST_SPAN + LATE + 1)]],
    )
    upto = reading.head.seq if known is None else known
    times = await times_of(reading, {seq for row in rows for seq in (row[3], row[5]) if seq and seq <= upto})

    def late(happened: datetime | None, seq: int | None) -> datetime | None:
        return times[seq] if seq in times and is_late(happened, times[seq]) else None

    found = {(row[0], row[1]): Reported(late(*row[2:4]), late(*row[4:6])) for row in rows}
    return {attempt: one for attempt, one in found.items() if one.start or one.end}


async def times_of(reading: Reading, seqs: Collection[int]) -> dict[int, datetime]:
    """When these events took effect. It needs no archive."""
    connection, cluster = reading.connection, reading.head.id
    query = "SELECT seq, time FROM gpuledger.events WHERE cluster = %s AND seq = ANY(%s::bigint[])"
    times: dict[int, datetime] = dict(await connection.rows(query, [cluster, [*seqs]]))
    return times | {seq: await read.time_at(connection, cluster, seq) for seq in sorted(seqs) if seq not in times}
