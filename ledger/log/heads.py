"""Each cluster's head row: where its log ends, who leads it, and which generations of its projections serve."""

from datetime import datetime

from msgspec import Struct

from ledger.core.model.refusals import NotFound
from ledger.log import incarnations
from ledger.log.chain import FORMAT, GENESIS, Position
from ledger.log.database import Connection
from ledger.log.durability import DURABLY, require_no_warning
from ledger.log.errors import NewerLog


class Head(Struct, frozen=True):
    """`vacant` says that nobody holds the lease, that it ran out, or that its holder's connection is gone."""

    id: int
    name: str
    epoch: int
    seq: int
    hash: bytes
    format: int
    pause_reason: str | None
    leader: str | None
    holder: int | None
    incarnation: str
    """See `ledger.log.incarnations`."""

    vacant: bool

    @property
    def position(self) -> Position:
        return Position(self.seq, self.hash)

    def ends_term_of(self, fenced: "Head") -> bool:
        """A lower epoch does not: that head was read before the term began."""
        return self.epoch > fenced.epoch or (self.id, self.incarnation) != (fenced.id, fenced.incarnation)

    def require_known_format(self) -> None:
        if self.format > FORMAT:
            raise NewerLog(f"Cluster {self.name} is in format {self.format}, which needs a newer gpu-ledger.")


# The advisory lock is only a hint, which makes takeover after a crash immediate. Safety rests on the epoch.
VACANT = """(holder IS NULL OR lease_until < coalesce(%(now)s, clock_timestamp())
    OR (hinted AND pg_try_advisory_xact_lock_shared(holder)))"""
COLUMNS = f"id, name, epoch, seq, hash, format, pause_reason, leader, holder, {incarnations.CURRENT}"


async def heads_and_time(connection: Connection, now: datetime | None = None) -> tuple[list[Head], datetime]:
    """Leases are judged at `now`, or by the database's clock. The time returned is that clock's."""
    rows = await connection.rows(
        f"""SELECT clock_timestamp(), {COLUMNS}, {VACANT}
            FROM (SELECT) AS even_with_none LEFT JOIN gpuledger.clusters ON true ORDER BY name""",
        {"now": now},
    )
    return [Head(*row[1:]) for row in rows if row[1] is not None], rows[0][0]


async def all_heads(connection: Connection) -> list[Head]:
    return (await heads_and_time(connection))[0]


async def find_head(connection: Connection, name: str, now: datetime | None = None) -> Head:
    query = f"SELECT {COLUMNS}, {VACANT} FROM gpuledger.clusters WHERE name = %(name)s"
    row = await connection.row(query, {"name": name, "now": now})
    if row is None:
        raise NotFound(
            f"There is no cluster {name}. `gpuledger cluster create {name}`, or PUT /v1/clusters/{name}, creates it."
        )
    return Head(*row)


async def format_in_use(connection: Connection) -> int:
    """The format for a new cluster. A newer one than the others have would stop the replicas that run."""
    return int(await connection.value("SELECT least(max(format), %s) FROM gpuledger.clusters", [FORMAT]))


async def insert_cluster(connection: Connection, name: str, format: int) -> int | None:
    """The new cluster's id, or None if it exists."""
    id: int | None = await connection.value(
        """INSERT INTO gpuledger.clusters (name, epoch, seq, hash, format)
           SELECT %(name)s, 0, 0, %(hash)s, %(format)s
           WHERE NOT EXISTS (SELECT FROM gpuledger.clusters WHERE name = %(name)s)
           ON CONFLICT (name) DO NOTHING RETURNING id""",
        {"name": name, "hash": GENESIS, "format": format},
    )
    return id


async def pause_and_depose(connection: Connection, cluster: int, reason: str, above_epoch: int) -> None:
    """Stop grants from outside the writer. The epoch ends up above any that was used before a rewind."""
    connection.warning = None
    paused = await connection.execute(
        f"UPDATE gpuledger.clusters SET pause_reason = %s, epoch = greatest(epoch, %s) + 1 WHERE id = %s AND {DURABLY}",
        [reason, above_epoch, cluster],
    )
    require_no_warning(connection)
    if not paused.rowcount:
        raise NotFound("The cluster is no longer in the database.")


async def serving_generations(connection: Connection, cluster: int) -> dict[str, tuple[int, int]]:
    """For each projection's name, its generation and the version that made it."""
    rows = await connection.rows(
        "SELECT projection, id, version FROM gpuledger.generations WHERE cluster = %s AND serving", [cluster]
    )
    return {name: (generation, version) for name, generation, version in rows}
