"""What can be checked of the manual without running it: its links, and the commands, files and code that it names."""

import ast
import json
import re
import shlex
import subprocess
from functools import cache
from itertools import takewhile
from urllib.parse import urlsplit

import pytest
import yaml

from gpuledger.cli.root import load
from gpuledger.cli.table import COMMANDS
from tests.manual.pages import PAGES, anchors, blocks, code_spans, links, text_of
from tests.support.needs import CHECKOUT

every_page = pytest.mark.parametrize("page", PAGES)
command_named = cache(load)


def calls(script):
    """The arguments of each `gpuledger` in some lines of shell."""
    for line in script.replace("\\\n", " ").splitlines():
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words = list(lexer)
        for at, word in enumerate(words):
            if word == "gpuledger":
                yield list(takewhile(lambda word: word != "--" and word[:1] not in "|&;<>()", words[at + 1 :]))


def unknown_words(arguments):
    if not arguments or arguments[0] in ("--help", "--version", "--install-completion", "COMMAND"):
        return []
    if arguments[0] not in COMMANDS:
        return arguments[:1]
    command, rest = command_named(arguments[0]), arguments[1:]
    if hasattr(command, "commands") and rest and rest[0] != "--help":
        if rest[0] not in command.commands:
            return rest[:1]
        command = command.commands[rest[0]]
    flags = {"--help", *(flag for each in command.params for flag in (*each.opts, *each.secondary_opts))}
    return [word for word in rest if re.match(r"--?[a-zA-Z]", word) and word.partition("=")[0] not in flags]


def scripts(page):
    for block in blocks(page):
        if block.language == "sh":
            yield block.text
        elif block.language == "console":
            yield from (command for command, _ in block.exchanges())


@every_page
def test_every_command_and_flag_that_a_page_names_exists(page):
    named = [*scripts(page), *(span for span in code_spans(page) if span.startswith("gpuledger "))]
    assert [(call, words) for script in named for call in calls(script) if (words := unknown_words(call))] == []


def test_a_command_or_flag_that_does_not_exist_is_noticed():
    script = "x=$(gpuledger nope) | gpuledger node nope\ngpuledger run \\\n --gpus 1 --nope=2 -- ls --all"
    assert [unknown_words(call) for call in calls(script)] == [["nope"], ["nope"], ["--nope=2"]]


@every_page
def test_examples_parse_even_where_they_cannot_run(page):
    parsers = {"python": ast.parse, "json": json.loads, "yaml": yaml.safe_load}
    for block in blocks(page):
        assert block.language in (*parsers, "sh", "console", "ini", "sql", "text", "mermaid", ""), block.place
        parsers.get(block.language, str)(block.text)
    subprocess.run(["bash", "-n"], input="\n".join(scripts(page)), text=True, check=True)


@every_page
def test_every_benchmark_that_a_page_names_exists(page):
    names = re.findall(r"-m benchmarks\.([a-z_]+)", text_of(page))
    assert set(names) <= {path.stem for path in (CHECKOUT / "benchmarks").iterdir()}


@every_page
def test_every_file_of_the_project_that_a_page_names_exists(page):
    ours = re.compile(
        r"(api|benchmarks|deploy|docs|examples|gpuledger|ledger|migrations|projections|tests|\.ci)/[\w./-]*"
    )
    made = {block.file for block in blocks(page)}
    named = [span for span in code_spans(page) if ours.fullmatch(span) and span not in made]
    assert [path for path in named if not (CHECKOUT / path).exists()] == []


@every_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    def leads_somewhere(link):
        target = ((CHECKOUT / page).parent / link.path).resolve() if link.path else CHECKOUT / page
        return target.exists() and (not link.fragment or link.fragment in anchors(target.relative_to(CHECKOUT)))

    assert [link.geturl() for link in map(urlsplit, links(page)) if not link.scheme and not leads_somewhere(link)] == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= set(links("README.md"))
