"""Whether a cluster may be deleted, and the transaction from which on it is."""

from typing import Literal

from msgspec import Struct

from api.access import store
from gpuledger.deletion import rows
from gpuledger.ownership import require_owner
from ledger.core.model.refusals import NotFound, WrongState
from ledger.log import deletions, heads
from ledger.log.archive import catalogue
from ledger.log.chain import Position
from ledger.log.database import Connection, Database
from ledger.log.deletions import Deletion
from ledger.log.durability import DURABLY, require_no_warning
from ledger.log.heads import Head
from projections.progress import Progress, quietly
from projections.upkeep.leading import create_cluster


class Deleted(Struct, frozen=True):
    """`finished` is for a deletion that an earlier run began, and `already_done` for one that it also ended."""

    outcome: Literal["deleted", "finished", "already_done"]
    deletion: Deletion


async def delete(
    database: Database, name: str, at: Position, system_user: str, progress: Progress = quietly
) -> Deleted:
    async with database.writer(60) as connection:
        await require_owner(connection, "delete a cluster")
        await _require_record(connection)
        connection.warning = None
        async with connection.transaction():
            done = await _take_out_of_service(connection, name, at, system_user)
        require_no_warning(connection)
    await rows.remove(database, done.deletion, quietly if done.outcome == "already_done" else progress)
    async with database.writer() as connection:
        return Deleted(done.outcome, await deletions.finish(connection, done.deletion.id))


async def listed(database: Database, progress: Progress = quietly) -> list[Deletion]:
    async with database.reader() as connection:
        await _require_record(connection)
        return await deletions.listed(connection)


async def _require_record(connection: Connection) -> None:
    if await connection.value("SELECT to_regclass('gpuledger.deletions') IS NULL"):
        await connection.execute("SELECT FROM gpuledger.clusters")  # Raises if this is no ledger at all.
        raise WrongState("This database has no record of deletions yet. Run `gpuledger migrate` as the tables' owner.")


async def _take_out_of_service(connection: Connection, name: str, at: Position, system_user: str) -> Deleted:
    """The head is locked from the check to the commit. An earlier write moves it, and a later one is fenced."""
    await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = '5s'; SELECT {DURABLY}")
    head = None
    if await connection.value("SELECT true FROM gpuledger.clusters WHERE name = %s FOR UPDATE", [name]):
        head = await heads.find_head(connection, name)
    of_name = [one for one in await deletions.listed(connection) if one.cluster == name]
    earlier = [one for one in of_name if one.head == _spelled(at)]
    # A run that repeats a stopped one means that cluster, and not a copy that was restored under its name since.
    if unfinished := [one for one in earlier if one.finished_at is None]:
        return Deleted("finished", unfinished[0])
    if earlier and (head is None or head.position != at or (head.seq == 0 and head.pause_reason is None)):
        return Deleted("already_done", earlier[-1])
    if head is None:
        once = f" One of that name was deleted at head {of_name[-1].head}." if of_name else ""
        raise NotFound(f"There is no cluster {name}.{once}")
    _require_deletable(head, at)

    format = await heads.format_in_use(connection)
    await connection.execute("DELETE FROM gpuledger.clusters WHERE id = %s", [head.id])
    await connection.execute("DELETE FROM gpuledger.generations WHERE cluster = %s", [head.id])
    tokens = await store.revoke_of_cluster(connection, name, "cluster delete")
    if name == "default":
        await create_cluster(connection, name, format)
    last = await catalogue.last(connection, head.id)
    archive = f"{last.place}/{last.folder}" if last else None
    return Deleted("deleted", await deletions.record(connection, head, tokens, system_user, archive))


def _require_deletable(head: Head, at: Position) -> None:
    head.require_known_format()
    if head.pause_reason is None:
        raise WrongState(
            f"Cluster {head.name} is not paused, so nothing was deleted. `gpuledger pause --cluster {head.name}` "
            "pauses it, and shows its head."
        )
    if head.position != at:
        raise WrongState(
            f"Cluster {head.name} is at head {_spelled(head.position)}, not at the one given, so nothing was deleted. "
            "A paused cluster still takes releases and adoptions: stop what writes to it."
        )


def _spelled(position: Position) -> str:
    return f"{position.seq}:{position.hash.hex()}"
