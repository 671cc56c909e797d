"""Physical GPU time, late facts and guesses, on the command line."""

import pytest

CARD = [{"id": "card", "index": 0}, *({"id": f"mig{n}", "parent": "card", "part": 0.25} for n in range(4))]
WHOLE = {"id": "whole", "index": 1, "memory_mib": 80_000}
MARCH = "--during", "2024-03"


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def ran(cli, id, start, end, *options, node="n1", exits=0):
    times = "--started-at", f"2024-03-01 {start:02}:00", "--ended-at", f"2024-03-01 {end:02}:00"
    return cli("adopt", id, "--gpus", 1, "--node", node, *times, *options, exits=exits)


@pytest.fixture
def client(client):
    client.declare_node("n1", devices=[*CARD, WHOLE])
    return client


def test_a_card_counts_once_however_it_is_split_or_shared(cli, client):
    client.declare_node("n2", devices=[{"id": "sliced", "milli": 4000}])
    client.declare_queue("root.ml")
    for n in range(3):
        client.allocate(f"a{n}", {"gpus": 1, "queue": "root.ml"}, devices=[f"mig{n}"])
    then = client.allocate("hoarder", {"gpus": {"milli": 0, "memory_mib": 80_000}}, devices=["whole"]).seq
    client.allocate("slice", {"gpus": 1}, devices=["sliced"])

    assert columns(cli.csv("get", "nodes"), "devices", "gpus", "gpus_used") == [("6", "2", "1.75"), ("1", "1", "0.25")]
    assert columns(cli.csv("get", "queues"), "gpus_used", "physical_gpus") == [("4", "2"), ("3", "0.75")]
    assert cli.csv("get", "queues", "--seq", then)[0]["physical_gpus"] == "1.75"
    assert cli.csv("get", "nodes", "--seq", then)[1]["gpus_used"] == "0"
    assert "all=3,used=2\n" in cli("state").stdout and "all=3,used=2\n" in cli("replay").stdout
    assert columns(cli.csv("who", "--node", "n1"), "gpus", "physical_share") == [("1", "0.25")] * 3 + [("0", "1")]


def test_a_count_of_cards_that_may_be_higher_is_marked(cli, client):
    client.declare_node("n2", devices=[{"id": f"i{n}", "model": "A100-MIG-3g.20gb", "part": 3 / 7} for n in range(3)])

    assert columns(cli.csv("get", "nodes"), "gpus") == [("2",), ("2+",)]
    assert "all=4+,used=0\n" in cli("state").stdout


def test_a_card_that_is_split_anew_under_a_holder_is_still_one(cli, client):
    client.allocate("a", {"gpus": 1}, devices=["mig0"])
    client.allocate("b", {"gpus": 1}, devices=["whole"])
    client.declare_node("n1", devices=[CARD[0], {"id": "all", "parent": "card"}])

    assert columns(cli.csv("get", "nodes"), "gpus", "gpus_used") == [("1", "1.25")]


def test_usage_shows_physical_time_and_as_known_then_never_changes(cli, client):
    ran(cli, "a", 0, 4, "--device", "mig0")
    seq = client.status().seq
    ran(cli, "b", 0, 4, "--device", "mig1")

    figures = "gpu_hours", "physical_gpu_hours", "physical_gpu_seconds"
    assert columns(cli.csv("usage", *MARCH), *figures) == [("8.000", "2.000", "7200.000")]
    assert columns(cli.csv("usage", *MARCH, "--seq", seq), *figures) == [("4.000", "1.000", "3600.000")]
    assert columns(cli.json("who", "n1:0", *MARCH, "--seq", seq), "allocation", "physical_share") == [("a", 0.25)]
    assert cli("usage", *MARCH, "--seq", seq).stderr == ""
    assert "No later time is counted" in cli("usage", "--to", "9000", "--seq", seq).stderr
    assert "beyond the log" in cli("usage", "--seq", seq + 2, exits=2).stderr


def test_a_finished_run_leaves_the_holder_alone_and_overlap_is_a_backdated_conflict(cli, client):
    client.allocate("now", {"gpus": 1}, devices=["whole"])
    ran(cli, "a", 0, 4, "--device", "n1:1", "--reason", "completed", "--asked-at", "2024-02-29")
    seq = client.status().seq
    ran(cli, "b", 3, 5, "--device", "whole")

    assert "nothing was written" in ran(cli, "b", 3, 5, "--device", "whole").stderr
    assert (client.device("whole").holders, client.allocation("a").asked_at.day) == (("now",), 29)
    assert columns(cli.csv("conflicts"), "allocation", "holders", "opened", "closed", "marks") == [
        ("b", "a", "2024-03-01T03:00:00Z", "2024-03-01T04:00:00Z", "backdated")
    ]
    assert cli.json("conflicts", "--seq", seq) == []
    assert columns(cli.csv("who", "whole", *MARCH), "reason", "marks") == [("completed", ""), ("stopped", "conflicted")]
    assert "Backdated conflicts: 1." in cli("verify").stderr


def test_a_finished_run_may_describe_a_node_that_was_never_declared(cli, client, tmp_path):
    (file := tmp_path / "old.yaml").write_text("nodes: {old: {gpus: {count: 2, model: V100}}}")

    assert "`inventory`" in ran(cli, "a", 0, 1, node="old", exits=1).stderr
    assert "declares no node n1" in ran(cli, "a", 0, 1, "--inventory", file, exits=2).stderr
    ran(cli, "a", 0, 1, "--inventory", file, "--device", "old:1", node="old")

    assert columns(cli.csv("usage", "--node", "old", "--by", "device,model"), "device", "model") == [
        ("old-gpu1", "V100")
    ]
    assert [node.id for node in client.nodes()] == ["n1"]


@pytest.mark.parametrize("options", ["--reason failed", "--ended-at 2024", "--started-at 2025 --ended-at 2024"])
def test_half_a_finished_run_is_refused_in_the_words_of_its_options(cli, client, options):
    assert "--ended-at" in cli("adopt", "a", "--node", "n1", "--gpus", 1, *options.split(), exits=2).stderr


def test_a_guess_is_marked_until_it_is_corrected(cli, client):
    client.declare_node("n2", devices=[{"id": "g0", "index": 0}, {"id": "g1", "index": 1}])
    adopted = cli("adopt", "a", "--node", "n2", "--gpus", 1, "--started-at", "2024-03-01")

    assert "bound,assumed" in adopted.stdout
    assert columns(cli.csv("get", "devices", "--node", "n2"), "holders", "assumed") == [("a", "a"), ("", "")]
    assert "assumed to be on this device: a" in cli("get", "device", "g0").stderr
    assert columns(cli.csv("who", *MARCH), "devices", "marks") == [("g0", "assumed")]

    cli("adopt", "a", "--node", "n2", "--device", "n2:1", "--corrects")

    assert columns(cli.csv("who", *MARCH), "devices", "marks") == [("g1", "")]
    assert columns(cli.csv("get", "devices", "--node", "n2"), "holders", "assumed") == [("", ""), ("a", "")]
    assert "allocated,assumed" in cli("allocate", "b", "--gpus", 1, "--node", "n2", "--assumed").stdout


def test_an_ask_may_have_waited_before_it_was_recorded(cli, client):
    assert cli.json("ask", "a", "--asked-at", "2024-03-01")["result"]["asked_at"].startswith("2024-03-01T00:00:00")


def test_a_pause_and_its_end_are_in_the_log_with_their_reasons(cli, client):
    assert cli.json("pause", "--reason", "driver upgrade")["pause_reason"] == "driver upgrade"
    cli("resume", "--reason", "done")

    paused, resumed = cli("events", "--type", "cluster").stdout.splitlines()
    assert 'reason="driver upgrade"' in paused and 'reason="done"' in resumed
