"""A packed event comes back as the very bytes that were hashed, and is found as one that is not packed is."""

from hashlib import sha256
from types import SimpleNamespace

import pytest
import zstandard

import migrations
from ledger.core.model.filters import EventFilter
from ledger.log import chain, packing, read
from projections.audit.database import verify
from projections.upkeep.restore import restore
from tests.support.databases import fresh_database, on
from tests.support.servers import query
from tests.support.tampering import export_of, random_log, unguarded

TEXTS = [b'{"seq":1}', '{"name":"訓練"}'.encode(), b'{"a":"%s"}' % (b"x" * 2_000)]


def test_the_dictionary_never_changes():
    assert (
        sha256(packing.DICTIONARY.read_bytes()).hexdigest()
        == "9acfab8e93adbfdd772434ab212a990aa01f27ac37d32f1d088e6a68391d65f1"
    )


def test_a_packed_text_is_a_plain_zstd_frame():
    plain = zstandard.ZstdDecompressor(dict_data=zstandard.ZstdCompressionDict(packing.DICTIONARY.read_bytes()))

    assert [plain.decompress(frame) for frame in packing.packed(TEXTS)] == TEXTS


def test_a_damaged_frame_costs_only_its_own_text():
    first, second, third = packing.packed(TEXTS)
    huge = zstandard.FRAME_HEADER + b"\xe0" + (2**62).to_bytes(8, "little")
    of_nothing, of_too_much = zstandard.compress(b""), zstandard.compress(b"x" * (packing.MOST_BYTES + 1))

    for damaged in (second[:-3], second[:4], huge, of_too_much, of_nothing, b""):
        assert packing.unpacked([first, damaged, b"{}", third]) == [TEXTS[0], packing.UNREADABLE, b"{}", TEXTS[2]]
        assert packing.unpacked([damaged]) == [packing.UNREADABLE]


def test_a_zstandard_without_its_experimental_calls_will_do(monkeypatch):
    frames, codec = packing.packed(TEXTS), packing._codec
    monkeypatch.setattr(zstandard, "backend_features", set())
    monkeypatch.setattr(codec, "compressor", SimpleNamespace(compress=codec.compressor.compress))
    monkeypatch.setattr(codec, "decompressor", SimpleNamespace(decompress=codec.decompressor.decompress))

    assert packing.packed(TEXTS) == frames
    assert packing.unpacked([*frames, frames[1][:-3]]) == [*TEXTS, packing.UNREADABLE]


@pytest.fixture(scope="module")
def twins(postgres, tmp_path_factory):
    """One log as the cluster 1 of a database in each format."""
    log, file = random_log(2, format=1), tmp_path_factory.mktemp("export") / "log.jsonl"
    file.write_bytes(export_of(log.stored))
    with fresh_database(postgres) as plain, fresh_database(postgres) as packed:
        for format, url in enumerate((plain, packed), 1):
            migrations.upgrade(url)
            query(url, "INSERT INTO gpuledger.clusters VALUES (9, 'other', 0, 0, '', %s)", format)
            on(url, restore, "default", file)
        yield log, plain, packed


def test_only_a_cluster_of_format_2_has_packed_events(twins):
    log, plain, packed = twins
    counted = "SELECT count(*) FROM gpuledger.events WHERE body IS NULL"
    of_allocations = sum(event.data.type.startswith("allocation.") for event in log.events)

    assert (query(plain, counted), query(packed, counted)) == (0, of_allocations)


def test_every_read_gives_the_same_of_both(twins):
    log, plain, packed = twins
    head, ids = len(log.stored), sorted({event.data.id for event in log.events})
    devices = query(plain, "SELECT array_agg(DISTINCT one) FROM gpuledger.events, unnest(devices) AS one")
    filters = [EventFilter(device=device) for device in devices]
    filters += [EventFilter(actor=actor) for actor in sorted({"nobody", *(event.actor for event in log.events)})]

    async def reads(database):
        async with database.reader() as connection:
            assert await read.between(connection, 1, 0, head) == log.stored
            for seq, (hash, text) in enumerate(log.stored[-20:], head - 19):
                assert await read.slice_of(connection, 1, chain.Position(seq, hash), 5, 40) == text[5:45]
            found = [await read.search(connection, 1, wanted, 0, head, head) for wanted in filters]
            lives = [chunk async for chunk in read.leading_to(connection, 1, [(id, head) for id in ids])]
            return found, lives, await read.about(connection, 1, ids, head)

    due = on(plain, reads)
    assert all(due) and on(packed, reads) == due


def test_a_read_ends_at_its_bytes_however_well_the_events_compress(database_url):
    migrations.upgrade(database_url)
    insert = """INSERT INTO gpuledger.events (cluster, seq, time, type, subject, hash, packed)
                SELECT %s, seq, now(), 'allocation.asked', 'a', '', %s FROM generate_series(1, 50) AS seq"""

    async def found(database, cluster, most):
        async with database.reader() as connection:
            return await read.search(connection, cluster, EventFilter(), 0, 50, 50, most_bytes=most)

    for cluster, text in enumerate(b"x" * size for size in (255, 256, packing.MOST_BYTES)):
        query(database_url, insert, cluster, *packing.packed([text]))
        rows = on(database_url, found, cluster, 5 * len(text))
        assert rows.cut and [body for _, _, body in rows] == [text] * 5


def test_verify_finds_a_packed_event_that_only_sql_would_miss(postgres, tmp_path):
    """A node's declarations are read from `body` and `devices`."""
    log, file = random_log(2), tmp_path / "log.jsonl"
    file.write_bytes(export_of(log.stored))
    event = next(event for event in log.events if event.data.type == "node.declared")
    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        on(url, restore, "default", file)
        devices = query(url, "SELECT devices FROM gpuledger.events WHERE seq = %s", event.seq)
        with unguarded(url) as connection:
            connection.execute(
                """UPDATE gpuledger.events SET body = NULL, devices = NULL, packed = %s, actor = %s, device_keys = %s
                   WHERE seq = %s""",
                [*packing.packed([log.stored[event.seq - 1][1]]), event.actor, packing.device_keys(devices), event.seq],
            )

        report = on(url, verify, "default", ())

    assert not report.ok and report.finding.seq == event.seq
