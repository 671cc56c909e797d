"""Replays a cluster from its first event, with whichever ledger is on the path."""

import asyncio
import json
import sys
import time

import ledger
from ledger.log import heads
from ledger.log.database import Database
from ledger.log.replay import Replay


async def main(url: str) -> dict:
    async with Database(url) as database:
        async with database.reader() as connection:
            head = await heads.find_head(connection, "default")
        start = time.perf_counter()
        await Replay().advance(database, head.id, head.position)
        return {"code": ledger.__file__, "rate": head.seq / (time.perf_counter() - start)}


if __name__ == "__main__":
    print(json.dumps(asyncio.run(main(**json.load(sys.stdin)))))
