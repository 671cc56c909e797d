"""One consistent look at a cluster: its head, and the rows that were committed with it."""

import base64
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from itertools import islice
from typing import Any, ClassVar, TypeVar, cast

import msgspec
from msgspec import Struct

from ledger.core.model.limits import QUERY_SECONDS
from ledger.core.model.refusals import Invalid, NoLeader
from ledger.core.model.values import Amount
from ledger.core.model.views import Page
from ledger.log import bounded, heads, read
from ledger.log.bounded import Found
from ledger.log.chain import FORMAT
from ledger.log.database import Connection, Database, Row
from ledger.log.heads import Head
from ledger.log.projection import Projection
from ledger.log.where import Where

T = TypeVar("T")
R = TypeVar("R")

_KEYS: dict[str, tuple[Any, Any]] = {"id": (str, ""), "seq": (Amount, 0)}
_NOT_RAISED = "That begins when a replica of this release leads the cluster."


class Paging(Struct, frozen=True):
    limit: int = 100
    cursor: str | None = None
    prefix: str | None = None
    """In a list by id, only the ids that start so."""

    def narrow(self, where: Where) -> None:
        """A range, which the key serves. No id has a character as late as the tilde."""
        where.add("id >= %(prefix)s AND id < %(prefix)s || '~'", prefix=self.prefix)

    def after(self, kind: Any, start: T) -> T:
        """The key that the cursor stands for."""
        if self.cursor is None:
            return start
        try:
            text = base64.urlsafe_b64decode(self.cursor + "==")
            if b"\\u0000" in text:
                raise ValueError
            return cast(T, msgspec.json.decode(text, type=kind))
        except (ValueError, RecursionError, msgspec.DecodeError):
            raise Invalid("`cursor` must be the `next` of an earlier page of the same list.") from None

    def first(self, ids: Collection[str], only: str | None, keep: Callable[[str], bool] = lambda id: True) -> list[str]:
        """The ids for `page`, out of a state in memory: the one asked for, or those after the cursor."""
        after = self.after(str, "")
        rest = (id for id in ids if id > after and id.startswith(self.prefix or ""))
        candidates = sorted(rest) if only is None else [only] if only in ids else []
        return list(islice(filter(keep, candidates), self.limit + 1))

    def page(
        self, found: Sequence[R], seq: int, key: Callable[[R], object], item: Callable[[R], T], cut: bool = False
    ) -> Page[T]:
        """Where there is a next page, `found` holds one more than `limit`, or was `cut`."""
        shown, next = found[: self.limit], None
        if len(found) > self.limit or cut:
            next = base64.urlsafe_b64encode(msgspec.json.encode(key(shown[-1]))).decode().rstrip("=")
        return Page([item(one) for one in shown], next, seq)

    def bounded_page(self, views: Iterable[T], seq: int, key: Callable[[T], object], cut: bool = False) -> Page[T]:
        """The same for views that are made in memory. It ends early once they are large."""
        shown: list[T] = []
        size = 0
        for view in views:
            if len(shown) == self.limit or size >= bounded.READ_BYTES:
                cut = True
                break
            shown.append(view)
            size += len(msgspec.json.encode(view))
        return self.page(shown, seq, key, lambda view: view, cut)


class Total(Struct, frozen=True):
    """The length of a list. With `at_least`, it may be longer."""

    MOST: ClassVar[int] = 100_000
    """Counting stops here, so that its cost does not grow with the log."""

    count: int
    at_least: bool = False

    def __add__(self, other: "Total") -> "Total":
        return Total(self.count + other.count, self.at_least or other.at_least)


class Reading:
    def __init__(
        self, connection: Connection, head: Head, generations: dict[str, tuple[int, int]], now: datetime
    ) -> None:
        self.connection, self.head, self.now = connection, head, now
        self._generations = generations

    def generation(self, projection: Projection, at_least: int = 1) -> int:
        """The one that serves. A question that its version cannot answer says which one can, and waits for that."""
        generation, version = self._generations.get(projection.name, (0, 0))
        if version < at_least:
            raise NoLeader(
                f"This question needs the {projection.name} of cluster {self.head.name} to be built first. "
                + ("`gpuledger status` shows how far that is." if self.head.format >= FORMAT else _NOT_RAISED)
            )
        return generation

    def version(self, projection: Projection) -> int:
        return self._generations.get(projection.name, (0, 0))[1]

    def where(self, projection: Projection, at_least: int = 1) -> Where:
        where = Where()
        where.add("generation = %(generation)s", generation=self.generation(projection, at_least))
        return where

    async def rows(self, query: str, where: Where, paging: Paging) -> list[Row]:
        """One more than a page holds."""
        return await self.connection.rows(f"{query} LIMIT {paging.limit + 1}", where.values)

    async def bounded_rows(self, columns: str, query: str, where: Where, paging: Paging, size: str) -> Found[Row]:
        """The same, or fewer if they are large. `size` is SQL for the bytes of one."""
        return await bounded.rows(self.connection, columns, f"{query} LIMIT {paging.limit + 1}", where.values, size)

    async def total(self, table: str, where: Where) -> Total:
        query = f"SELECT count(*) FROM (SELECT FROM gpuledger.{table} WHERE {where} LIMIT {Total.MOST}) AS found"
        found = await self.connection.value(query, where.values)
        return Total(found, found == Total.MOST)

    async def views(self, table: str, where: Where, paging: Paging, view: type[T], key: str = "id") -> Page[T]:
        """A page of a table that stores its views."""
        where.add(f"{key} > %(after)s", after=paging.after(*_KEYS[key]))
        paging.narrow(where)
        query = f"SELECT {key}, view FROM gpuledger.{table} WHERE {where} ORDER BY {key}"
        rows = await self.bounded_rows(f"{key}, view", query, where, paging, bounded.size_of("view"))
        decode = msgspec.json.Decoder(view).decode
        return paging.page(rows, self.head.seq, lambda row: row[0], lambda row: decode(row[1]), rows.cut)

    async def position(self, at: datetime | None, seq: int | None) -> int | None:
        """The position that a query about the past means, or None where that is the head."""
        if at is not None and seq is not None:
            raise Invalid("Give `at` or `seq`, not both.")
        if seq is not None and seq > self.head.seq:
            raise Invalid(f"`seq` is beyond the log, which ends at {self.head.seq}.")
        if at is not None:
            seq = await read.seq_at(self.connection, self.head.id, at)
        return None if seq == self.head.seq else seq


@asynccontextmanager
async def reading(database: Database, cluster: str, seconds: float = QUERY_SECONDS) -> AsyncIterator[Reading]:
    """Projections commit with their events, so this sees every command that was acknowledged before it began."""
    async with database.reader(seconds + 5) as connection:
        try:
            await connection.execute(
                "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; "
                f"SET LOCAL statement_timeout = {int(seconds * 1000)}; SET LOCAL jit = off; SET LOCAL timezone = 'UTC'"
            )
            head = await heads.find_head(connection, cluster)
            generations = await heads.serving_generations(connection, head.id)
            yield Reading(connection, head, generations, await connection.value("SELECT clock_timestamp()"))
        finally:
            if connection.idle_in_transaction:
                await connection.execute("ROLLBACK")


async def count(connection: Connection, table: str, generation: int, condition: str = "true") -> int:
    query = f"SELECT count(*) FROM gpuledger.{table} WHERE generation = %s AND {condition}"
    return int(await connection.value(query, [generation]))
