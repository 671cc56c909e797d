"""What a replica relies on, of Postgres and of the simulator's model alike."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

import pytest

import migrations
from ledger.core.model.refusals import NotFound
from ledger.core.rules import recall
from ledger.core.rules.decide import decide
from ledger.core.state import snapshot
from ledger.core.state.state import State
from ledger.log import append
from ledger.log.chain import PendingAppend, Position
from ledger.log.database import Database
from ledger.log.errors import BrokenLog, DatabaseError, Fenced, OutOfSpace
from ledger.log.lease import Candidate
from ledger.log.postgres import PostgresLog
from projections.upkeep.leading import Upkeep
from tests.simulation.log_model import ModelLog, Store
from tests.support.databases import fresh_database
from tests.support.ledgers import ACTOR, parse
from tests.support.servers import OnePostgres, query

NOW = datetime(2030, 1, 1, tzinfo=UTC)
LEASE = 60
LATER = NOW + timedelta(seconds=LEASE + 1)


class Direct:
    """A network on which nothing goes wrong."""

    async def call(self, link, arrive, seconds):
        arrive(self)
        if isinstance(self.value, Exception):
            raise self.value
        return self.value

    def reply(self, value):
        self.value = value

    def reset(self):
        self.value = DatabaseError()


class OnTheModel:
    async def open(self, stack):
        self.store = Store(lambda: datetime.now(UTC))
        return ModelLog(self.store, Direct())

    async def restart(self):
        self.store.crash()
        self.store.come_back()

    def fill_disk(self, when):
        self.store.full = True


class OnPostgres:
    def __init__(self, postgres):
        self.postgres = postgres

    async def open(self, stack):
        self.url = stack.enter_context(fresh_database(self.postgres.url))
        migrations.upgrade(self.url)
        self.database = await stack.enter_async_context(Database(self.url))
        await Upkeep(self.database).create_cluster("default")
        return PostgresLog(self.database, 60)

    async def restart(self):
        self.postgres.crash()
        await self.database.reconnect()

    def fill_disk(self, when):
        query(
            self.url,
            f"""CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
            CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON gpuledger.events INITIALLY {when}
            FOR EACH ROW EXECUTE FUNCTION no_room()""",
        )


@pytest.fixture(scope="module")
def own_postgres():
    with OnePostgres() as postgres:
        yield postgres


@pytest.fixture(params=["model", "postgres"])
def run(request):
    """Runs a test's coroutine, which takes the log and what is behind it."""
    behind = OnTheModel() if request.param == "model" else OnPostgres(request.getfixturevalue("own_postgres"))

    async def opened(test):
        async with AsyncExitStack() as stack:
            await test(await behind.open(stack), behind)

    return lambda test: asyncio.run(opened(test))


async def take(log, name="a", now=NOW):
    return await log.take(await log.head("default", now), Candidate(f"http://{name}", LEASE, ord(name)), now)


def asks(fenced, *ids, state=None, base=None):
    state, new = state or State(), PendingAppend(base or fenced.position, fenced.epoch, NOW)
    for id in ids:
        new.add(decide(state, parse({"type": "ask", "id": id, "ask": {}}), ACTOR, NOW).events)
    return new


async def write(log, fenced, new, pause=None, until=NOW + timedelta(seconds=LEASE)):
    await log.append(fenced, new, append.event_parts(fenced.id, new.rows), pause, until, 60)


def test_a_lease_is_taken_only_when_it_is_vacant_or_ones_own_and_each_taking_raises_the_epoch(run):
    async def test(log, _):
        seen = await log.head("default", NOW)
        assert (seen.vacant, seen.epoch, seen.position) == (True, 0, Position())
        first = await take(log)
        assert (first.epoch, first.leader, first.holder, first.vacant) == (1, "http://a", ord("a"), False)
        assert await take(log, "b") is None
        assert await log.take(seen, Candidate("http://a", LEASE, ord("a")), LATER) is None
        assert (await take(log)).epoch == 2
        assert (await take(log, "b", LATER)).epoch == 3
        with pytest.raises(NotFound):
            await log.head("other", NOW)

    run(test)


def test_an_append_or_an_extension_renews_the_lease_and_resigning_ends_it(run):
    async def test(log, _):
        fenced, far = await take(log), LATER + timedelta(seconds=LEASE)
        await write(log, fenced, asks(fenced), until=LATER)
        assert [(await log.head("default", now)).vacant for now in (LATER, far)] == [False, True]
        await log.extend(fenced, far, 60)
        await log.resign(Candidate("http://b", LEASE, ord("b")))
        assert not (await log.head("default", far)).vacant
        await log.resign(Candidate("http://a", LEASE, ord("a")))
        assert (await log.head("default", NOW)).vacant

    run(test)


def test_a_lease_falls_vacant_when_its_holders_watch_closes(run):
    async def test(log, _):
        candidate = Candidate("http://a", LEASE)
        watch, other = await log.watch(candidate), await log.watch(Candidate("http://b", LEASE))
        fenced = await log.take(await log.head("default", NOW), candidate, NOW)
        look = await other.look(NOW)
        assert look.heads == [fenced] and abs(look.time - datetime.now(UTC)) < timedelta(minutes=1)
        await watch.close()
        async with asyncio.timeout(60):
            while not (await other.look(NOW)).heads[0].vacant:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await other.close()

    run(test)


@pytest.mark.parametrize("since", ["another term", "another append", "another history", "a pause", "a restart"])
def test_an_append_is_fenced_and_writes_nothing_after(run, since):
    async def test(log, behind):
        fenced, state = await take(log), State()
        await write(log, fenced, first := asks(fenced, "a", state=state))
        base = {"another append": Position(), "another history": Position(1, bytes(32))}.get(since, first.head)
        if since == "another term":
            await take(log, "b", LATER)
        elif since == "a pause":
            await log.pause_and_depose(fenced.id, "why", 7)
        elif since == "a restart":
            await behind.restart()
        before = await log.head("default", NOW)

        with pytest.raises(Fenced):
            await write(log, fenced, asks(fenced, "b", state=state, base=base), pause="no")
        if base == first.head:
            with pytest.raises(Fenced):
                await log.extend(fenced, LATER, 60)

        assert await log.head("default", NOW) == before and before.position == first.head
        assert (before.epoch, before.pause_reason) == (8, "why") or since != "a pause"

    run(test)


def test_what_was_appended_is_read_back_in_order_by_position_and_by_id(run):
    async def test(log, _):
        fenced = await take(log)
        await write(log, fenced, new := asks(fenced, "a", "b", "c"), pause="why")
        stored = [(bytes.fromhex(row.hash), bytes(row.body)) for row in new.rows]

        head = await log.head("default", NOW)
        assert (head.position, head.pause_reason) == (new.head, "why")
        assert [tuple(one) for one in await log.events(fenced.id, 1, 2)] == stored[1:2]
        assert [tuple(one) for one in await log.events(fenced.id, 0, 9)] == stored
        with pytest.raises(BrokenLog):
            await log.events(fenced.id, 3, 4)
        assert list(recall.allocations_from(await log.about(fenced.id, {"c", "b", "a", "x"}, 0, 2, 60))) == ["a", "b"]
        assert [event.seq for event in await log.about(fenced.id, {"a", "c"}, 1, 3, 60)] == [3]
        positions = [Position(), new.head, Position(2, new.head.hash), Position(4, new.head.hash)]
        assert [await log.contains(fenced.id, one) for one in positions] == [True, True, False, False]

    run(test)


def test_the_latest_snapshot_of_this_log_is_loaded(run):
    async def test(log, _):
        fenced, state = await take(log), State()
        await write(log, fenced, first := asks(fenced, "a", state=state))
        await log.save_snapshot(fenced.id, first.head, snapshot.capture(state))
        await write(log, fenced, asks(fenced, "b", state=state, base=first.head))
        await log.save_snapshot(fenced.id, Position(2, bytes(32)), snapshot.capture(state))

        loaded, position = await log.load_snapshot(fenced.id, 2)
        assert (list(loaded.allocations), position) == (["a"], first.head)
        assert (await log.load_snapshot(fenced.id, 0))[1] == Position()
        assert [await log.latest_snapshot(fenced.id, upto) for upto in (0, 1, 2)] == [0, 1, 2]

    run(test)


def test_a_restart_begins_an_incarnation_that_is_not_settled_until_someone_says_so(run):
    async def test(log, behind):
        first = (await take(log)).incarnation
        assert await log.is_settled(first)
        await behind.restart()
        second = (await log.head("default", NOW)).incarnation

        await log.settle(first)
        assert second != first and not await log.is_settled(second)
        await log.settle(second)
        assert [await log.is_settled(one) for one in (first, second)] == [False, True]

    run(test)


@pytest.mark.parametrize("when", ["IMMEDIATE", "DEFERRED"], ids=["in the statement", "at its commit"])
def test_an_append_to_a_full_disk_is_known_to_have_written_nothing(run, when):
    async def test(log, behind):
        fenced = await take(log)
        behind.fill_disk(when)

        with pytest.raises(OutOfSpace) as caught:
            await write(log, fenced, asks(fenced, "a"))

        assert caught.value.rolled_back and await log.head("default", NOW) == fenced

    run(test)
