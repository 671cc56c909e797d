"""A database that was restored from a backup, beside an archive that had gone further."""

import shutil

import pytest

from ledger.core.model.refusals import Invalid, WrongState
from ledger.log.archive.files import Folder
from ledger.log.places import Place
from tests.support.archives import archived, copy_of, hour, in_postgres, jobs, verified
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.ledgers import InProcess


@pytest.fixture(scope="module")
def abandoned(postgres, thirty_jobs, tmp_path_factory):
    """The archive of the thirty jobs and of two more, up to event 97."""
    place = tmp_path_factory.mktemp("abandoned")
    with copy_of(postgres, thirty_jobs) as url:
        replica = InProcess(url)
        replica.submit("default", jobs(2, first=100))
        replica.close()
        archived(url, place)
    return place


def test_a_database_that_lost_events_or_went_another_way_is_reported_and_not_archived_there(
    url, abandoned, place, start_replica
):
    shutil.copytree(abandoned, place)
    server = start_replica(url=url)
    gpuledger, files = InProcessCommandLine(server.url, "default"), set(place.rglob("*"))

    for commands, seq, words in (([], 92, "goes on to event 97"), (jobs(3, first=500), 97, "has another history")):
        for command in commands:
            server.http.post("/v1/clusters/default/commands", json={"commands": [command]}).raise_for_status()
        finding = verified(url, place).finding
        assert finding.seq == seq and words in finding.detail
        assert finding.detail in gpuledger("verify", "--archive", place, exits=1).stdout
        with pytest.raises(WrongState, match=words):
            archived(url, place)

    assert in_postgres(url)[0] == 1 and set(place.rglob("*")) == files


def test_a_folder_whose_tips_diverge_is_refused_with_their_names(replica, url, abandoned, place):
    replica.submit("default", jobs(1, first=500))
    live = archived(url, place).archived.manifest
    shutil.copytree(abandoned, place, dirs_exist_ok=True)

    with pytest.raises(Invalid, match="diverge") as refusal:
        Folder.find(Place(str(place)), "default")

    assert live in str(refusal.value) and max(abandoned.glob("*/*.json")).name in str(refusal.value)


def test_one_history_that_was_cut_in_two_ways_is_no_fork(postgres, thirty_jobs, url, place):
    with copy_of(postgres, thirty_jobs) as earlier:
        archived(earlier, place, hour(20), segment_events=30)

    last = archived(url, place).archived.manifest

    assert Folder.find(Place(str(place)), "default")[1] == last and verified(url, place).ok
