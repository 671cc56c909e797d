"""Events, as the console lists them."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from api.console import words
from api.console.visit import Visit
from ledger.core.events import Event
from ledger.log import chain, read

PAGES = {kind: f"{kind}s" for kind in ("allocation", "application", "device", "node", "queue")}


class Entry(Struct, frozen=True):
    event: Event
    stored: bytes

    @property
    def sentence(self) -> str:
        return words.sentence(self.event.data)

    @property
    def verb(self) -> str:
        return self.event.data.type.partition(".")[2]

    @property
    def page(self) -> str:
        """The family of pages that shows its subject."""
        return PAGES[self.event.data.type.partition(".")[0]]

    @property
    def json(self) -> str:
        return msgspec.json.format(self.stored).decode()


def entries(rows: Iterable[tuple[int, bytes, bytes]]) -> list[Entry]:
    return [Entry(chain.decode(body), chain.export_line(hash, body)) for _, hash, body in rows]


async def latest(visit: Visit, wanted: read.EventFilter, limit: int) -> list[Entry]:
    """Newest first, and none after the moment on show."""
    async with visit.reading() as look:
        return entries(await read.search(look.connection, look.head.id, wanted, 0, visit.seq, limit, backwards=True))
