"""What an audit finds in an archived log, with the archive and without."""

import shutil

import msgspec
import pytest
import zstandard
from msgspec.structs import replace

from ledger.core.model.refusals import Archived
from ledger.log.archive import manifests
from ledger.log.archive.manifests import digest
from ledger.log.chain import Position
from projections.read_models.grant_rows import GRANTS
from projections.upkeep.rebuild import rebuild
from tests.support.archives import archived, hour, verified, with_archive, without_guards
from tests.support.servers import query


@pytest.fixture
def folder(url, place):
    """Events 1 to 21, 22 to 42 and 43 to 57 are archived, and the rest of 91 are not."""
    assert archived(url, place, hour(20)).archived.seq == 57
    return next(place.iterdir())


def manifest_files(folder):
    return sorted(folder.glob("*.json"))


def segment_files(folder, kind="events"):
    return [folder / msgspec.json.decode(path.read_bytes())[kind] for path in manifest_files(folder)]


def test_with_the_archive_it_checks_everything_and_without_it_says_from_where(url, place, folder):
    whole, part = verified(url, place), verified(url)

    assert (whole.ok, whole.from_seq, whole.seq, whole.overlaps) == (True, 1, 91, 0) and whole.rows > 60
    assert (part.ok, part.from_seq, part.hash, part.overlaps, part.rows) == (True, 58, whole.hash, None, None)


def test_a_second_process_can_go_on_from_the_base_state_or_read_the_archive(url, place, folder, monkeypatch):
    here = verified(url, place), verified(url)
    monkeypatch.setattr("projections.audit.stored_log.LONG_LOG_EVENTS", 1)

    assert (verified(url, place), verified(url)) == here


def edit(path):
    path.write_bytes(zstandard.compress(zstandard.decompress(path.read_bytes()).replace(b"train-9", b"train-0")))


def swap(first, second):
    held = first.read_bytes()
    first.write_bytes(second.read_bytes())
    second.write_bytes(held)


DAMAGE = {
    "edited": (lambda folder: edit(segment_files(folder)[1]), "edited or swapped"),
    "missing": (lambda folder: segment_files(folder)[1].unlink(), "is missing"),
    "swapped": (lambda folder: swap(*segment_files(folder)[1:]), "edited or swapped"),
    "no manifest": (lambda folder: manifest_files(folder)[1].unlink(), "is missing"),
    "manifests swapped": (lambda folder: swap(*manifest_files(folder)[:2]), "edited or swapped"),
    "no topics": (lambda folder: segment_files(folder, "topics")[1].unlink(), "is missing"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_segment_that_is_edited_missing_or_swapped_is_found(url, place, folder, name):
    damage, words = DAMAGE[name]
    damage(folder)

    finding = verified(url, place).finding

    assert finding.seq == 22 and words in finding.detail


def test_a_state_in_the_archive_is_checked_too(url, place):
    archived(url, place, segment_events=40)
    next(place.glob("*/*.state.json.zst")).unlink()

    assert "is missing" in verified(url, place).finding.detail


def test_the_archive_of_another_history_does_not_pass(replica, url, place, folder):
    other = replica.new_cluster()
    replica.submit(other, [{"type": "declare_node", "id": "n1"}])
    theirs = place / archived(url, place, cluster=other).archived.folder
    shutil.rmtree(folder)
    theirs.rename(folder)

    assert not verified(url, place).ok


IN_POSTGRES = {
    "a gap after the archive": ("events", "DELETE FROM gpuledger.events WHERE seq < 61"),
    "a gap in the catalogue": ("segments", "DELETE FROM gpuledger.segments WHERE first_seq = 22"),
    "the catalogue's end lost": ("segments", "DELETE FROM gpuledger.segments WHERE last_seq = 57"),
    "no catalogue": ("segments", "DELETE FROM gpuledger.segments"),
    "the catalogue stretched": ("segments", "UPDATE gpuledger.segments SET last_seq = 60 WHERE last_seq = 57"),
    "other marks": ("segments", "UPDATE gpuledger.segments SET marks = substr(marks, 5) WHERE first_seq = 22"),
    "other keys": ("segments", "UPDATE gpuledger.segments SET keys = '{}' WHERE first_seq = 22"),
    "no base state": ("base_states", "DELETE FROM gpuledger.base_states"),
    "another base state": (
        "base_states",
        "UPDATE gpuledger.base_states SET body = (SELECT steps FROM gpuledger.segments LIMIT 1)",
    ),
    "records lost": ("id_records", "DELETE FROM gpuledger.id_records WHERE segment = 21"),
    "records hidden": ("id_records", "UPDATE gpuledger.id_records SET ids = ids[2:]"),
    "an event put back": (
        "events",
        """INSERT INTO gpuledger.events (cluster, seq, time, type, subject, hash, body)
           SELECT cluster, 5, time, type, subject, hash, body FROM gpuledger.events WHERE seq = 60""",
    ),
}


@pytest.mark.parametrize("name", IN_POSTGRES)
def test_what_postgres_keeps_is_checked_with_the_archive_and_without(url, place, folder, name):
    without_guards(url, *IN_POSTGRES[name])

    assert verified(url).finding.seq and verified(url, place).finding.seq


def test_a_base_state_that_is_forged_with_its_manifest_is_found_by_the_archives_events(url, place, folder):
    text = zstandard.decompress(query(url, "SELECT body FROM gpuledger.base_states"))
    forged = text.replace(b'"root":[19,', b'"root":[18,')
    real = manifests.decode(manifest_files(folder)[-1].read_bytes(), 0)
    manifest = replace(real, digests=replace(real.digests, base=digest(forged)))
    (folder / manifest.name).write_bytes(manifest.text)
    without_guards(url, "base_states", "UPDATE gpuledger.base_states SET body = %s", zstandard.compress(forged))
    without_guards(url, "segments", "UPDATE gpuledger.segments SET manifest = %s WHERE last_seq = 57", manifest.text)

    assert forged != text and "give other state" in verified(url, place).finding.detail


@pytest.mark.parametrize(
    ("statement", "table"),
    [
        ("UPDATE gpuledger.grant_shares SET devices = '{other}'", "grants"),
        ("DELETE FROM gpuledger.allocations WHERE id = 'job-0025'", "allocations"),
    ],
)
def test_rows_that_were_made_small_are_still_compared(url, place, folder, statement, table):
    without_guards(url, "grant_shares", statement)

    assert verified(url, place).finding.table == table


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM gpuledger.grant_shares",
        "UPDATE gpuledger.grant_shares SET shares = jsonb_set(shares, '{0,milli}', '1')",
    ],
)
def test_a_set_of_shares_that_is_lost_or_changed_is_found_without_the_archive_and_a_rebuild_mends_it(
    url, place, folder, statement
):
    without_guards(url, "grant_shares", statement)

    assert verified(url).finding.table == verified(url, place).finding.table == "grants"
    with_archive(url, place, rebuild, "default", [GRANTS])
    assert verified(url).ok and verified(url, place).ok


def test_without_the_archive_the_live_rows_are_compared(url, folder):
    query(url, "UPDATE gpuledger.allocations SET live = true WHERE id = 'job-0025'")

    assert verified(url).finding.table == "allocations"


def test_a_head_among_the_archived_events_is_checked_or_refused_and_never_passed_over(replica, url, place):
    hashes = [hash for hash, _ in replica.stored("default")]
    early, last, wrong = Position(10, hashes[9]), Position(57, hashes[56]), Position(10, hashes[10])
    archived(url, place, hour(20))

    assert verified(url, place, heads=[early]).ok and verified(url, heads=[last]).ok
    assert verified(url, place, heads=[wrong]).finding.seq == 10
    assert verified(url, heads=[replace(last, hash=early.hash)]).finding.seq == 57
    with pytest.raises(Archived, match="cannot be checked"):
        verified(url, heads=[early])


def test_a_manifest_is_named_by_its_stored_bytes_however_they_are_spelled(folder):
    stored = manifest_files(folder)[0].read_bytes()
    compact = msgspec.json.format(stored, indent=-1)

    assert compact != stored and digest(compact) in manifests.decode(compact, 1).name
