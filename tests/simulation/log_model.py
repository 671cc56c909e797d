"""A model of the log of one cluster. `test_log_contract.py` holds it and Postgres to the same behaviour."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import msgspec

from ledger.core.model.refusals import NotFound
from ledger.core.state import snapshot
from ledger.core.state.state import State
from ledger.log import chain
from ledger.log.bounded import Found
from ledger.log.chain import FORMAT, GENESIS, Position
from ledger.log.errors import BrokenLog, DatabaseUnreachable, Fenced, NoConnection, OutOfSpace
from ledger.log.heads import Head
from ledger.log.keys import index_key
from ledger.log.lease import patience
from ledger.log.operations import Look
from tests.simulation.network import Silence

CLUSTER, NAME = 1, "default"
CHUNK_EVENTS = 7
WRITER_SECONDS, READER_SECONDS = 2, 10


@dataclass(frozen=True)
class Row:
    """All that a backup has to keep: the lists of a `Store` only grow, so their lengths say what it had."""

    epoch: int = 0
    seq: int = 0
    hash: bytes = GENESIS
    pause_reason: str | None = None
    leader: str | None = None
    holder: int | None = None
    hinted: bool = False
    lease_until: datetime | None = None
    settled: str = "1"
    parts: int = 0
    snapshots: int = 0


class Store:
    """What Postgres keeps, and its statements. `history` has the row after each commit."""

    def __init__(self, time):
        self.time, self.history, self.incarnation = time, [Row()], "1"
        self.stored, self.subjects, self.parts, self.snapshots = [], [], [], []
        self.locks, self.up, self.full = set(), True, False
        self.on_append = lambda new: None

    @property
    def row(self):
        return self.history[-1]

    def _commit(self, **changes):
        self.history.append(replace(self.row, **changes))

    def crash(self):
        self.up = False
        self.locks.clear()

    def come_back(self, losing=0):
        """Without its last commits, as after an asynchronous failover."""
        del self.history[max(1, len(self.history) - losing) :]
        row = self.row
        del self.stored[row.seq :], self.subjects[row.seq :], self.parts[row.parts :], self.snapshots[row.snapshots :]
        self.up, self.incarnation = True, str(int(self.incarnation) + 1)

    def head(self, now):
        row, now = self.row, now or self.time()
        vacant = row.holder is None or row.lease_until < now or (row.hinted and row.holder not in self.locks)
        known = row.epoch, row.seq, row.hash, FORMAT, row.pause_reason, row.leader, row.holder
        return Head(CLUSTER, NAME, *known, self.incarnation, vacant)

    def take(self, seen, url, key, hinted, seconds, now):
        if self.row.epoch != seen.epoch or not (self.row.holder == key or self.head(now).vacant):
            return None
        until = now + timedelta(seconds=seconds)
        self._commit(epoch=seen.epoch + 1, leader=url, holder=key, hinted=hinted, lease_until=until)
        return msgspec.structs.replace(self.head(now), vacant=False)

    def holds(self, fenced):
        return (self.row.epoch, self.incarnation) == (fenced.epoch, fenced.incarnation)

    def extend(self, fenced, until):
        if not self.holds(fenced):
            raise Fenced
        self._commit(lease_until=until)

    def resign(self, key):
        if self.row.holder == key:
            self._commit(holder=None, leader=None)

    def append(self, fenced, new, parts, pause, until):
        if not self.holds(fenced) or (self.row.seq, self.row.hash) != (new.base.seq, new.base.hash):
            raise Fenced
        if self.full and new.rows:
            error = OutOfSpace()
            error.rolled_back = True
            raise error
        self.on_append(new)
        self.stored += [(bytes.fromhex(row.hash), bytes(row.body)) for row in new.rows]
        self.subjects += [row.subject for row in new.rows]
        self.parts += parts
        head = {"seq": len(self.stored), "hash": new.head.hash}
        self._commit(**head, pause_reason=pause, lease_until=until, parts=len(self.parts))

    def events(self, after, upto):
        if not (found := self.stored[after : min(upto, after + CHUNK_EVENTS)]):
            raise BrokenLog(after + 1, "it is missing.")
        return found

    def about(self, ids, after, upto):
        keys = set(map(index_key, ids))
        places = [at for at, key in enumerate(self.subjects[:upto]) if at >= after and key in keys]
        return Found([chain.decode(self.stored[at][1]) for at in places[:CHUNK_EVENTS]], len(places) > CHUNK_EVENTS)

    def contains(self, position):
        hashes = [hash for hash, _ in self.stored[position.seq - 1 : position.seq]] if position.seq else [GENESIS]
        return hashes == [position.hash]

    def pause_and_depose(self, reason, above_epoch):
        self._commit(pause_reason=reason, epoch=max(self.row.epoch, above_epoch) + 1)

    def settle(self, incarnation):
        if incarnation == self.incarnation:
            self._commit(settled=incarnation)

    def load_snapshot(self, upto):
        sound = [one for one in self.snapshots if one[0].seq <= upto and self.contains(one[0])]
        position, body = max(sound, key=lambda one: one[0].seq, default=(Position(), None))
        return (snapshot.decode(body) if body else State()), position

    def save_snapshot(self, position, body):
        self.snapshots.append((position, body))
        self._commit(snapshots=len(self.snapshots))


class ModelLog:
    """A replica's way to the store: `ledger.log.operations.Log`. Behind a pooler there is no hint of a crash."""

    def __init__(self, store, network, pooled=False):
        self.store, self._network, self._pooled = store, network, pooled
        self.shown = Position()
        """The furthest position of which this replica was told, since it last paused the cluster."""

    def show(self, head):
        if head is not None and head.seq > self.shown.seq:
            self.shown = Position(head.seq, head.hash)
        return head

    async def ask(self, seconds, statement, *args, incarnation=None):
        store = self.store
        if not store.up:
            raise NoConnection
        incarnation = incarnation or store.incarnation

        def arrive(connection):
            if not store.up or store.incarnation != incarnation:
                return connection.reset()
            try:
                return connection.reply(statement(*args))
            except (Fenced, BrokenLog, OutOfSpace) as error:
                return connection.reply(error)

        try:
            return await self._network.call("database", arrive, seconds)
        except Silence:
            raise DatabaseUnreachable from None

    async def watch(self, candidate):
        candidate.hinted, incarnation = False, self.store.incarnation
        await self.ask(candidate.lease_seconds, lambda: None)
        if not self._pooled and self.store.up and incarnation == self.store.incarnation:
            self.store.locks.add(candidate.key)
            candidate.hinted = True
        return ModelWatch(self, candidate, incarnation)

    async def head(self, name, now):
        if name != NAME:
            raise NotFound(name)
        return await self.ask(WRITER_SECONDS, self.store.head, now)

    async def take(self, seen, candidate, now):
        who = candidate.url, candidate.key, candidate.hinted, candidate.lease_seconds
        return self.show(await self.ask(candidate.lease_seconds, self.store.take, seen, *who, now))

    async def extend(self, fenced, until, seconds):
        await self.ask(seconds, self.store.extend, fenced, until)

    async def resign(self, candidate):
        await self.ask(3, self.store.resign, candidate.key)

    async def append(self, fenced, new, parts, pause, until, seconds):
        await self.ask(seconds, self.store.append, fenced, new, parts, pause, until)
        self.show(new.head)

    async def events(self, cluster, after, upto):
        return await self.ask(READER_SECONDS, self.store.events, after, upto)

    async def about(self, cluster, ids, after, upto, seconds):
        return await self.ask(seconds, self.store.about, ids, after, upto)

    async def contains(self, cluster, position):
        return await self.ask(WRITER_SECONDS, self.store.contains, position)

    async def pause_and_depose(self, cluster, reason, above_epoch):
        await self.ask(WRITER_SECONDS, self.store.pause_and_depose, reason, above_epoch)
        self.shown = Position()

    async def is_settled(self, incarnation):
        return await self.ask(WRITER_SECONDS, lambda: self.store.row.settled == incarnation)

    async def settle(self, incarnation):
        await self.ask(WRITER_SECONDS, self.store.settle, incarnation)

    async def load_snapshot(self, cluster, upto):
        return await self.ask(READER_SECONDS, self.store.load_snapshot, upto)

    async def latest_snapshot(self, cluster, upto):
        def latest():
            return max((position.seq for position, _ in self.store.snapshots if position.seq <= upto), default=0)

        return await self.ask(WRITER_SECONDS, latest)

    async def save_snapshot(self, cluster, position, image):
        await self.ask(READER_SECONDS, self.store.save_snapshot, position, b"".join(snapshot.encode(image)))


class ModelWatch:
    def __init__(self, log, candidate, incarnation):
        self._log, self._candidate, self._incarnation = log, candidate, incarnation

    async def look(self, now):
        store, seconds = self._log.store, patience(self._candidate.lease_seconds)
        look = await self._log.ask(
            seconds, lambda: Look([store.head(now)], store.time()), incarnation=self._incarnation
        )
        self._log.show(look.heads[0])
        return look

    async def was_deleted(self, head):
        return False

    async def close(self):
        self._log.store.locks.discard(self._candidate.key)
