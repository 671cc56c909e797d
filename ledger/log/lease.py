"""Taking and giving up the lead. Taking the lease raises the epoch, which fences every earlier leader."""

import logging
import secrets
from datetime import UTC, datetime

from msgspec import Struct, field

from ledger.core.model.views import TermView
from ledger.log import incarnations
from ledger.log.chain import FORMAT
from ledger.log.database import Connection, translated
from ledger.log.durability import DURABLY, require_no_warning
from ledger.log.errors import Fenced, LockTimeout
from ledger.log.heads import COLUMNS, VACANT, Head
from ledger.log.where import Where

log = logging.getLogger(__name__)


def patience(lease_seconds: float) -> float:
    """How long a short statement may take: a replica that waits on a dead connection can neither lead nor object."""
    return max(lease_seconds, 2)


class Candidate(Struct):
    """A replica, as the lease knows it. It is `hinted` while it keeps an advisory lock on its `key`."""

    url: str
    lease_seconds: float
    key: int = field(default_factory=lambda: secrets.randbits(62) + 2**62)
    hinted: bool = False


# One statement, so that a candidate that freezes half way holds no lock, and so that whoever sees the new epoch also
# sees the new format: an older replica then exits before it can meet an event or a projection that it does not know.
_TAKE = f"""
WITH taken AS (
    UPDATE gpuledger.clusters
    SET epoch = epoch + 1, format = {FORMAT}, leader = %(url)s, holder = %(key)s, hinted = %(hinted)s,
        lease_until = %(now)s + make_interval(secs => %(seconds)s)
    WHERE id = %(cluster)s AND epoch = %(epoch)s AND format <= {FORMAT} AND (holder = %(key)s OR {VACANT})
      AND set_config('lock_timeout', '300ms', true) IS NOT NULL AND {DURABLY}
    RETURNING {COLUMNS}
), term AS (
    INSERT INTO gpuledger.terms SELECT id, epoch, leader, %(now)s, seq FROM taken
)
SELECT *, false FROM taken
"""

_END_BLOCKER = """
SELECT count(pg_terminate_backend(backend.pid))
FROM gpuledger.clusters head JOIN pg_stat_activity backend ON backend.backend_xid = head.xmax
WHERE head.id = %s AND head.lease_until < %s AND backend.usename = current_user
"""


async def announce(connection: Connection, candidate: Candidate) -> None:
    """Show that this replica lives, for as long as the connection does. Behind a pooler, only the lease can."""
    candidate.hinted = False
    if not connection.pooled:
        candidate.hinted = await connection.value("SELECT pg_try_advisory_lock(%s)", [candidate.key])


async def take(connection: Connection, seen: Head, candidate: Candidate, now: datetime) -> Head | None:
    """The head as this candidate has fenced it, or None if another came first."""
    values = {
        "cluster": seen.id,
        "epoch": seen.epoch,
        "url": candidate.url,
        "key": candidate.key,
        "hinted": candidate.hinted,
        "now": now,
        "seconds": candidate.lease_seconds,
    }
    connection.warning = None
    try:
        with translated():
            row = await connection.row(_TAKE, values)
    except LockTimeout:
        if await connection.value(_END_BLOCKER, [seen.id, now]):
            log.warning("Cluster %s: ended a connection that held the head past its lease.", seen.name)
        return None
    require_no_warning(connection)
    return None if row is None else Head(*row)


async def extend(connection: Connection, fenced: Head, until: datetime) -> None:
    """For a leader whose next append, which would renew the lease by itself, is still some way off."""
    extended = await connection.row(
        f"""UPDATE gpuledger.clusters SET lease_until = %s
            WHERE id = %s AND epoch = %s AND {incarnations.CURRENT} = %s RETURNING 1""",
        [until, fenced.id, fenced.epoch, fenced.incarnation],
    )
    if extended is None:
        raise Fenced(f"Epoch {fenced.epoch} is over.")


async def resign(connection: Connection, candidate: Candidate) -> None:
    """Give up every lease of this replica."""
    await connection.execute(
        "UPDATE gpuledger.clusters SET holder = NULL, leader = NULL WHERE holder = %s", [candidate.key]
    )


async def terms(connection: Connection, cluster: int, after: int, limit: int) -> list[TermView]:
    rows = await connection.rows(
        """SELECT epoch, leader, started_at, seq FROM gpuledger.terms
           WHERE cluster = %s AND epoch > %s ORDER BY epoch LIMIT %s""",
        [cluster, after, limit],
    )
    return [TermView(epoch, leader, started_at.astimezone(UTC), seq) for epoch, leader, started_at, seq in rows]


async def epoch_by(connection: Connection, cluster: int, time: datetime | None, seq: int | None) -> int:
    """That of the last term that had begun by a time, or before an event was written. With neither, the latest."""
    where = Where()
    where.add("cluster = %(cluster)s", cluster=cluster)
    where.add("started_at <= %(time)s", time=time)
    where.add("seq < %(seq)s", seq=seq)
    return int(
        await connection.value(f"SELECT coalesce(max(epoch), 0) FROM gpuledger.terms WHERE {where}", where.values)
    )
