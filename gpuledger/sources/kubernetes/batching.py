"""Sends the commands of binds that run side by side in one request, which costs little more than one of them."""

import asyncio

from ledger.client import AsyncClient
from ledger.core.model.commands import Command
from ledger.core.model.refusals import LedgerError
from ledger.core.model.views import BatchResult

MOST = 500
# The least time between two requests. A lone bind does not wait; a burst fills each request.
SPACING_SECONDS = 0.02

Answer = tuple[int, list[BatchResult]]


class Batcher:
    def __init__(self, client: AsyncClient) -> None:
        self._client = client
        self._waiting: asyncio.Queue[tuple[tuple[Command, ...], asyncio.Future[Answer]]] = asyncio.Queue()

    async def send(self, *commands: Command) -> Answer:
        """The log's position afterwards, and a result for each command. They run in order, in one commit."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.put_nowait((commands, answer))
        return await asyncio.shield(answer)

    async def run(self) -> None:
        while True:
            entries = [await self._waiting.get()]
            while not self._waiting.empty() and len(entries) < MOST:
                entries.append(self._waiting.get_nowait())
            try:
                receipt = await self._client.batch([command for commands, _ in entries for command in commands])
            except LedgerError as error:
                for _, answer in entries:
                    answer.set_exception(error)
            else:
                results = iter(receipt.results)
                for commands, answer in entries:
                    answer.set_result((receipt.seq, [next(results) for _ in commands]))
            await asyncio.sleep(SPACING_SECONDS)
