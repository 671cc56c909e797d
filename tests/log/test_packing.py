"""A packed event comes back as the very bytes that were hashed, and is found as one that is not packed is."""

from hashlib import sha256

import pytest
import zstandard

import migrations
from ledger.core.model.filters import EventFilter
from ledger.log import chain, packing, read
from projections.upkeep.restore import restore
from tests.support.databases import fresh_database, on
from tests.support.servers import query
from tests.support.tampering import export_of, random_log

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

    for damaged in (second[:-3], second[:4], huge, b""):
        assert packing.unpacked([first, damaged, b"{}", third]) == [TEXTS[0], packing.UNREADABLE, b"{}", TEXTS[2]]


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
