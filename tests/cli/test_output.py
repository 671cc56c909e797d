"""Users' text stays text in a terminal and in a spreadsheet."""

import csv
import io
import json

import pytest

from gpuledger import output

HOSTILE = "a\x1b[2J\x9b31m\r\n\u202eb"


@pytest.mark.parametrize(
    "show",
    [
        output.say,
        lambda text: output.print_table([text], [[text]]),
        lambda text: output.print_fields({text: {text: [text]}}),
        lambda text: output.print_csv([text], [[text]]),
        output.print_json,
    ],
)
def test_nothing_printed_can_act_on_the_terminal(capsys, show):
    show(HOSTILE)

    printed = capsys.readouterr().out
    assert "31m" in printed
    assert all(line.isprintable() for line in printed.split("\n"))


def test_json_gives_back_the_very_text(capsys):
    output.print_json({"name": HOSTILE + "训练"})

    assert json.loads(capsys.readouterr().out) == {"name": HOSTILE + "训练"}


def test_a_csv_cell_never_starts_a_formula(capsys):
    output.print_csv(["x"], [["=1+1", "+1", "-1", "@A1", " =1", ["=1"], -1, "a=1"]])

    _, row = csv.reader(io.StringIO(capsys.readouterr().out))
    assert row == ["'=1+1", "'+1", "'-1", "'@A1", "' =1", "'=1", "-1", "a=1"]


def test_columns_line_up_under_wide_characters(capsys):
    output.print_table(["name", "n"], [["训练", 1], ["abcd", None]])

    assert capsys.readouterr().out == "NAME   N\n训练   1\nabcd   -\n"


def test_no_color_is_obeyed_on_a_terminal(monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert output.bold("ID") != "ID"

    monkeypatch.setenv("NO_COLOR", "1")
    assert output.bold("ID") == "ID"


@pytest.mark.parametrize("count", [0, 1, 1000, 2001])
def test_a_list_printed_in_parts_reads_as_one_printed_whole(capsys, count):
    values = [{"n": [n]} for n in range(count)]
    output.print_json(values)
    whole = capsys.readouterr().out

    output.print_json_list(iter(values))
    assert capsys.readouterr().out == whole
    output.print_table(["n", "m"], ([n, n] for n in range(count)))
    assert capsys.readouterr().out.split()[2::2] == [str(n) for n in range(count)]
