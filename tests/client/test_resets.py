import asyncio
import socket

import pytest
import uvloop

from ledger import AsyncClient, Unreachable


@pytest.mark.parametrize("turns", range(1, 12))
def test_a_replica_that_goes_just_as_the_connection_is_made_is_unreachable(turns):
    async def ask():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            async with AsyncClient(f"http://127.0.0.1:{listener.getsockname()[1]}", retry_seconds=0) as client:
                asking = asyncio.ensure_future(client.status())
                for _ in range(turns):
                    await asyncio.sleep(0)
                listener.close()
                await asking

    with pytest.raises(Unreachable):
        uvloop.run(ask())
