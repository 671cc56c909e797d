"""Dropping the rows that archived history can do without, in short transactions. No answer changes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ledger.log import heads
from ledger.log.archive import catalogue
from ledger.log.database import Database
from projections.progress import Progress, quietly
from projections.read_models.allocations import ALLOCATIONS, HAS_A_RECORD

REST = 2
"""Seconds of rest for each second of work, which includes the wait for its own commit."""

BATCH_EVENTS = 500
BATCH_SECONDS = 120

_DROP_ALLOCATIONS = f"""
DELETE FROM gpuledger.allocations WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM gpuledger.allocations
    WHERE generation = %(allocations)s AND seq > %(after)s AND seq <= %(upto)s AND {HAS_A_RECORD} FOR UPDATE SKIP LOCKED
))
"""


@asynccontextmanager
async def resting() -> AsyncIterator[None]:
    """Afterwards it rests for longer than it worked, which leaves the processor and the disk to commands."""
    began = time.monotonic()
    yield
    await asyncio.sleep(REST * (time.monotonic() - began))


async def slim(database: Database, cluster: int, progress: Progress = quietly) -> None:
    """Drop the rows of allocations that a record stands for."""
    async with database.writer() as connection:
        base = await catalogue.base_seq(connection, cluster)
        serving = await heads.serving_generations(connection, cluster)
    values = {"allocations": serving.get(ALLOCATIONS.name, (0,))[0]}
    for after in range(0, base, BATCH_EVENTS):
        values |= {"after": after, "upto": min(after + BATCH_EVENTS, base)}
        async with resting(), database.writer(BATCH_SECONDS) as connection, connection.transaction():
            await connection.execute(
                "SET LOCAL idle_in_transaction_session_timeout = '5s'; SET LOCAL backend_flush_after = '256kB'; "
                + catalogue.TAKE_TURNS
            )
            if not await connection.value("SELECT true FROM gpuledger.clusters WHERE id = %s", [cluster]):
                return
            await connection.execute(_DROP_ALLOCATIONS, values)
        progress(values["upto"], base)
