"""An import adds only the time that the cluster lacks, whoever recorded the rest."""

import json
from collections import Counter

import pytest

from gpuledger.sources import sending
from ledger import Client, Device
from ledger.client.errors import Unreachable
from ledger.core.model.commands import Adopt
from ledger.core.model.values import Ask, Gpus
from tests.sources.prometheus.stories import HOUR, TRAIN, at
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.tokens import WITH_TOKENS, make_token

BUSY_SECONDS = {"a": 600, "b": 900, "c": 60, "d": 1800, "wide": HOUR}


@pytest.fixture
def watch(client):
    """Records a pod as the watcher does: by its UID and its name, on guessed devices unless some are given."""
    client.declare_node("n1", devices=[Device("GPU-a"), Device("GPU-b")])

    def watch(name, start, end=None, device=None, id="uid", milli=1000):
        ask = Ask(f"ml/{name}", "root.team", labels={"gpuledger.io/kind": "pod"}, gpus=Gpus(1, milli))
        times = {"started_at": at(start), "ended_at": end and at(end)}
        command = Adopt(id, "n1", ask, (device or "GPU-b",), assumed=not device, **times)
        assert sending.send(client, [(None, command)])[0].changed

    return watch


def seconds(runs):
    total = Counter()
    for name, start, end in runs:
        total[name] += end - start
    return total


def test_the_same_window_again_writes_nothing(load, client):
    load("busy")
    head = client.status().seq

    again = json.loads(load("busy", "--json").stdout)
    assert (again["recorded"], again["new_gpu_seconds"]) == ({"runs that were there already": 5}, 0)
    assert client.status().seq == head


@pytest.mark.parametrize(
    "windows",
    [
        pytest.param([(0, 1000), (1000, HOUR)], id="adjacent in missed scrapes"),
        pytest.param([(0, 599), (599, 601), (601, 1619), (1619, HOUR)], id="adjacent beside edges"),
        pytest.param([(1801, HOUR), (600, 1801), (0, 600)], id="backwards"),
        pytest.param([(0, 2000), (700, HOUR)], id="overlapping"),
        pytest.param([(700, 800), (1570, 1580), (0, HOUR)], id="around earlier ones"),
    ],
)
def test_any_windows_add_up_to_the_whole(load, runs, client, windows):
    added = [json.loads(load("busy", "--json", window=window).stdout)["new_gpu_seconds"] for window in windows]

    assert seconds(runs()) == BUSY_SECONDS
    assert sum(added) == sum(row.gpu_seconds for row in client.usage()) == sum(BUSY_SECONDS.values())
    assert list(client.conflicts()) == []


def test_a_run_says_that_the_window_cut_it(load, client, runs):
    load("one", window=(0, 1000))

    assert runs() == [("train", 600, 1000)]
    assert [(one.reason, one.labels["gpuledger.io/end-error"]) for one in client.grants()] == [("cut", "cut")]


def test_another_replica_that_scraped_at_other_moments_adds_nothing(load, runs):
    load("busy")
    load("busy elsewhere")
    assert len(runs()) == len(BUSY_SECONDS)


def test_an_import_that_was_cut_off_goes_on(load, runs, monkeypatch):
    send = Client.batch

    def send_and_fail(client, commands):
        send(client, commands)
        raise Unreachable("The ledger is gone.")

    with monkeypatch.context() as patch:
        patch.setattr(sending, "BATCH", 2)
        patch.setattr(Client, "batch", send_and_fail)
        load("busy", exits=3)
    assert len(runs()) == 2

    load("busy")
    assert seconds(runs()) == BUSY_SECONDS


@pytest.mark.parametrize("device", [None, "GPU-a"], ids=["guessed", "known"])
@pytest.mark.parametrize("end", [1761.5, None], ids=["ended", "held"])
def test_a_pod_that_the_watcher_has_is_left_out_with_its_blurred_edges(load, runs, watch, device, end):
    watch("train", 633.25, end, device)

    said = json.loads(load("one", "--json").stdout)
    assert (said["skipped"], said["gpu_seconds"]) == ({"runs that the watcher or another source has": 1}, 0)
    assert runs() == []


@pytest.mark.parametrize("windows", [[(0, HOUR)], [(0, 1180), (1180, HOUR)]])
def test_what_the_watcher_lacks_of_a_pod_is_added(load, runs, watch, windows):
    watch("train", 1200)
    for window in windows:
        load("one", window=window)

    assert seconds(runs()) == {"train": 600}
    assert runs()[-1][2] == 1200


def test_an_earlier_pod_of_a_name_that_the_watcher_has_is_added(load, runs, watch):
    watch("db-0", 1255)
    load("name reused")
    assert runs() == [("db-0", 600, 900), ("db-0", 960, 1200), ("other", 1200, 1260)]


def test_a_pod_whose_claim_the_watcher_has_is_left_out(load, runs, watch):
    watch("gpu", 590, 1810)
    load("claim")
    assert runs() == []


@pytest.mark.parametrize(("story", "milli"), [("one", 1000), ("one", 250), ("mig", 1000)])
def test_a_card_that_is_recorded_under_another_name_is_not_charged_again(load, runs, watch, story, milli):
    watch("fraction", 610, 1790, "GPU-a", milli=milli)
    load(story)
    assert runs() == []


def test_another_pod_that_was_only_guessed_to_be_on_the_card_takes_nothing_away(load, runs, watch):
    watch("other", 0)
    load("two cards")
    assert runs() == [TRAIN]


def test_a_run_ends_where_the_next_pod_is_known_to_have_begun(load, runs, watch, client):
    watch("next", 1790.0005, device="GPU-a")
    load("one")

    assert runs() == [("train", 600, 1790)]
    assert list(client.conflicts()) == []


def test_a_token_that_cannot_see_every_queue_is_refused(load, start_replica):
    replica = start_replica(**WITH_TOKENS)
    limited, whole = (
        InProcessCommandLine(replica.url, "default", make_token(replica, name, "scheduler", **limit)["token"])
        for name, limit in {"limited": {"queue": "root.ml"}, "whole": {}}.items()
    )

    assert "limited to root.ml" in load("one", cli=limited, exits=2).stderr
    assert "1 new run," in load("one", cli=whole).stdout
