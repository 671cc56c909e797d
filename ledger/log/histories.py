"""Whether an archive's folder holds a database's history and no other, as it may not after a restore."""

import asyncio

from ledger.log import heads, read
from ledger.log.archive import catalogue, files
from ledger.log.archive.files import Folder
from ledger.log.database import Connection
from ledger.log.errors import BrokenArchive
from ledger.log.heads import Head
from ledger.log.places import Place


async def folder_of(connection: Connection, head: Head, place: Place) -> Folder:
    """The one that has the cluster's segments, or would get them."""
    if last := await catalogue.last(connection, head.id):
        return Folder.within(place, last.folder)
    first = await read.hash_at(connection, head.id, min(head.seq, 1)) or b""
    return Folder.within(place, files.folder_name(head.name, first))


async def foreign(connection: Connection, head: Head, folder: Folder, paths: list[str]) -> BrokenArchive | None:
    """What to say of the first manifest among the paths whose events are not all this log's."""
    for tip in await asyncio.to_thread(folder.tips, paths):
        if not await read.contains(connection, head.id, tip.end):
            return folder.foreign(tip, (await heads.find_head(connection, head.name)).seq)
    return None
