"""What `gpuledger import prometheus` makes of dcgm-exporter's series, from a real Prometheus into a real ledger."""

import json

import pytest

from ledger import Device
from tests.sources.prometheus.stories import DAY, HOUR, ODD, TRAIN


def test_a_pod_is_a_finished_run_on_its_card_under_the_watchers_names(load, client, runs):
    said = load("one")

    [grant] = client.grants()
    assert runs() == [TRAIN]
    assert (grant.queue, grant.node, grant.devices, grant.assumed) == ("root.ml", "n1", ("GPU-a",), False)
    assert (grant.grants[0].model, grant.labels["gpuledger.io/namespace"]) == ("NVIDIA-A100-SXM4-40GB", "ml")
    assert (grant.labels["gpuledger.io/start-error"], grant.labels["gpuledger.io/end-error"]) == ("15", "15")
    assert said.stdout.splitlines() == [
        "Read:      120 samples; 1 card; 1 run",
        f"Recorded:  1 new run, in cluster {client.cluster}",
        "Skipped:   nothing",
        "Guessed:   nothing",
        "GPU-hours: 0.3333",
    ]
    assert "2 are within 15 s as a rule and 15 s at worst" in said.stderr
    assert list(client.nodes()) == []


def test_a_window_that_starts_just_before_the_first_scrape_has_no_gap_to_speak_of(load):
    assert "no samples" not in load("one", window=(-892, HOUR)).stderr
    assert "no samples for 0.03 hours" in load("one", window=(-1005, HOUR)).stderr


def test_a_dry_run_needs_no_ledger_and_gives_the_same_total(load):
    dry = json.loads(load("busy", "--dry-run", "--json", "--url", "nowhere").stdout)
    real = json.loads(load("busy", "--json").stdout)

    assert (dry["dry_run"], dry["recorded"], dry["new_gpu_seconds"]) == (True, {}, 0)
    assert dry["gpu_seconds"] == real["gpu_seconds"] == real["new_gpu_seconds"] == 600 + 900 + 60 + 1800 + 3600


@pytest.mark.parametrize("story", ["exported", "honoured", "named exporter", "old names"])
def test_an_idle_gpu_is_not_charged_to_the_exporters_pod(load, runs, story):
    load(story)
    assert runs() == [TRAIN]


def test_it_says_when_nothing_tells_the_exporters_own_pod(load):
    assert "1 target has no `up` series" in load("one").stderr
    assert "`up`" not in load("honoured").stderr + load("exported").stderr


def test_it_says_when_no_series_names_a_pod(load, runs):
    assert "DCGM_EXPORTER_KUBERNETES" in load("idle").stderr
    assert runs() == []


@pytest.mark.parametrize("story", ["two metrics", "two replicas", "two jobs", "job without pods"])
def test_what_is_scraped_twice_counts_once(load, runs, story):
    assert json.loads(load(story, "--json").stdout)["guessed"] == {}
    assert runs() == [TRAIN]


def test_two_exporters_that_see_a_handover_apart_do_not_share_the_card(load, runs, client):
    load("lagging exporter")

    assert runs() == [("next", 1830, 2460), ("train", 600, 1830)]
    assert list(client.conflicts()) == []


@pytest.mark.parametrize(
    ("story", "bridged"), [("missed scrapes", 270), ("restart", 150), ("kubelet away", 90), ("upgrade", 0)]
)
def test_a_run_goes_on_across_missed_scrapes_and_new_labels(load, runs, story, bridged):
    assert json.loads(load(story, "--json").stdout)["bridged_device_seconds"] == bridged
    assert runs() == [TRAIN]


def test_a_long_outage_is_left_out_and_named_until_a_longer_gap_is_allowed(load, runs, client):
    said = load("outage").stderr

    assert runs() == [("train", 600, 885), ("train", 1515, 1800)]
    assert [grant.labels["gpuledger.io/end-error"] for grant in client.grants()] == ["unknown", "15"]
    assert "from 2024-03-01 09:14 UTC to 2024-03-01 09:25 UTC" in said
    assert "1 gap between scrapes of the same pod" in said

    load("outage", "--max-gap", 900)
    assert runs() == [("train", 600, 885), ("train", 885, 1515), ("train", 1515, 1800)]


def test_scrapes_further_apart_than_the_longest_gap_record_nothing_until_it_is_raised(load, runs):
    assert "Skipped:   2 runs seen in a single scrape" in load("slow scrapes").stdout
    load("slow scrapes", "--max-gap", 700)
    assert runs() == [TRAIN]


def test_a_name_that_comes_back_is_a_new_run(load, runs):
    load("name reused")
    assert runs() == [("db-0", 600, 900), ("db-0", 960, 1200), ("db-0", 1260, 1800), ("other", 1200, 1260)]


def test_a_uid_tells_two_pods_of_one_name_apart(load, runs, client):
    load("name reused at once")

    assert runs() == [("db-0", 600, 900), ("db-0", 900, 1800)]
    assert [grant.labels["gpuledger.io/pod-uid"] for grant in client.grants()] == ["u1", "u2"]


def test_a_pod_with_two_containers_and_two_cards_is_one_run(load, client):
    assert json.loads(load("two cards", "--json").stdout)["gpu_seconds"] == 2400
    assert [grant.devices for grant in client.grants()] == [("GPU-a", "GPU-b")]


def test_a_mig_instance_is_its_part_of_its_card(load, client):
    load("mig")

    found = {one.name: (one.grants[0].model, one.physical_share) for one in client.grants(device="GPU-a")}
    assert found == {
        "ml/train": ("NVIDIA-A100-SXM4-40GB-MIG-3g.20gb", pytest.approx(3 / 7)),
        "ml/small": ("NVIDIA-A100-SXM4-40GB-MIG-1g.5gb", pytest.approx(1 / 7)),
    }
    assert list(client.conflicts()) == []


def test_a_mig_instance_has_its_own_uuid_where_the_exporter_gives_it(load, client):
    load("claim")
    assert [(one.devices, one.grants[0].parent) for one in client.grants()] == [(("MIG-1",), "GPU-a")]


def test_what_cannot_be_read_is_skipped_and_counted(load, runs):
    assert json.loads(load("unreadable", "--json").stdout)["skipped"] == {
        "samples with no UUID": 120,
        "runs on MIG instances whose profile cannot be read": 1,
        "runs with no namespace that can name a queue": 1,
    }
    assert runs() == []


def test_shares_of_a_card_wait_until_their_size_is_given(load, runs, client):
    assert "Skipped:   2 runs on shared GPUs" in load("sliced").stdout
    assert "--replicas is 2, but" in load("sliced", "--replicas", 2, exits=2).stderr
    assert runs() == []

    load("sliced", "--replicas", 4)
    load("sliced", "--replicas", 4)
    assert runs() == [("small", 900, 2400), TRAIN]
    assert {grant.name: grant.physical_share for grant in client.grants()} == {"ml/train": 0.5, "ml/small": 0.25}
    assert list(client.conflicts()) == []


def test_pods_that_the_exporter_names_in_turns_share_their_card(load, runs):
    assert "Skipped:   2 runs on shared GPUs" in load("taking turns").stdout
    load("taking turns", "--replicas", 2)
    assert runs() == [("a", 600, 1770), ("b", 630, 1800)]


@pytest.mark.parametrize(
    ("story", "options", "node"),
    [
        ("new hostname", (), "n1"),
        ("node label", (), "n1"),
        ("no node", ("--node-label", "machine"), "n7"),
        ("no node", (), "unknown-gpu-metrics-x7k2p"),
    ],
)
def test_the_exporters_pod_is_not_taken_for_the_node(load, client, story, options, node):
    assert ("run's nodes" in load(story, *options).stdout) == node.startswith("unknown")
    assert [grant.node for grant in client.grants()] == [node]


def test_a_declared_card_lends_its_node_and_model_and_stays_as_it_is(load, client):
    client.declare_node("n2", devices=[Device("GPU-a", model="A100", memory_mib=40_960)])
    before = list(client.nodes()), list(client.devices())

    assert "Guessed:   1 run's nodes" in load("no node").stdout
    [grant] = client.grants()
    assert (grant.node, grant.grants[0].model, grant.grants[0].memory_mib) == ("n2", "A100", 40_960)
    assert (list(client.nodes()), list(client.devices())) == before


def test_several_clusters_are_refused_until_one_is_selected(load, runs):
    assert "--select cluster=east" in load("two clusters", exits=2).stderr
    assert runs() == []
    load("two clusters", "--select", "cluster!=west")
    assert runs() == [TRAIN]


def test_another_metric_can_stand_in(load, runs):
    assert "has no samples of" in load("other metric", exits=2).stderr
    assert "has no samples of" in load("other metric", "--metric", "DCGM.*", exits=2).stderr
    load("other metric", "--metric", "DCGM_FI_DEV_GPU_TEMP")
    assert runs() == [TRAIN]


def test_a_selected_value_is_only_text(load, runs):
    load(ODD)
    assert runs() == [("odd", 600, 1800)]


def test_a_run_of_more_points_than_a_range_query_gives_is_whole(load, runs):
    assert json.loads(load("long", "--json", window=(0, DAY)).stdout)["read"]["samples"] == DAY / 6 > 11_000
    assert runs() == [("long", 0, DAY)]
