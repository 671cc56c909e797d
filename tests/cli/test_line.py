"""`gpuledger line`, and the options that go with it."""

from datetime import timedelta

import pytest

from gpuledger.cli.times import duration
from gpuledger.errors import BadInput


def test_it_lists_the_asks_in_order_with_why(cli):
    cli("ask", "modest", "--gpus", "1", "--priority", "-1", "--name", "ml/sweep")
    cli("ask", "urgent", "--gpus", "2", "--priority", "3")

    rows = cli.csv("line")

    assert [(row["place"], row["id"], row["gpus"]) for row in rows] == [("1", "urgent", "2"), ("2", "modest", "1")]
    assert rows[1]["why"] == "Behind urgent: its priority is -1, against 3."
    assert [one["place"] for one in cli.json("line", "ml/sweep")] == [2]


def test_an_ask_that_is_not_in_the_line_is_told_from_one_that_never_was(cli):
    cli("release", "gone", "--gpus", "1")

    assert "gone is not pending" in cli("line", "gone").stderr
    assert "never was" in cli("line", "typo", exits=1).stderr


def test_it_says_that_runs_ignore_the_line_until_the_cluster_opts_in(cli):
    cli("ask", "a", "--gpus", "1")
    assert "first come, first served" in cli("line").stderr
    cli("line", "--set-order", "fair", "--queue", "root", exits=2)

    assert "now serves" in cli("line", "--set-order", "fair").stderr

    assert "already serves" in cli("line", "--set-order", "fair").stderr
    assert cli("line").stderr == ""


@pytest.mark.parametrize(
    ("text", "seconds"), [("90", 90), ("0.5", 0.5), ("1h30m", 5400), ("2 days", 172_800), ("1-02:00:03", 93_603)]
)
def test_durations(text, seconds):
    assert duration("--time", text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", ["", "0", "-5", "1:30", "1h30", "2 years", "nan", "9" * 30])
def test_what_is_no_duration_is_refused(text):
    with pytest.raises(BadInput):
        duration("--time", text)
