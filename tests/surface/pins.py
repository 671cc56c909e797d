"""Comparing the product's facts with the pinned ones.

A line is `SUBJECT: FACT`, and the subject `A | B` is a part of `A`. Two kinds of fact make a demand of the caller, so
they may be eased but never added to what exists: one that ends in `, required`, and one that starts with `must`.
"""

import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
COMMAND = "uv run python -m tests.surface"
PROMISE = (
    "A program written against one release must keep working in every later one. Keep the old name, type and default "
    "beside the new, and give whatever is new a default. Do not edit the pins."
)
REQUIRED = ", required"
_BOUND = re.compile(r"(.*: must .* at (most|least)) (\S+)")


def presence(required, default=None):
    return REQUIRED if required else ", optional" + (f", default {default}" if default is not None else "")


@dataclass(frozen=True)
class Verdict:
    gone: list[str]
    demanded: list[str]
    unpinned: list[str]

    @property
    def breach(self):
        lines = [f"  gone or changed: {line}" for line in self.gone]
        lines += [f"  old callers do not meet: {line}" for line in self.demanded]
        return "\n".join([PROMISE, *lines]) if lines else ""


def compare(pinned, current):
    subjects = {whole for line in pinned for whole in _wholes(_subject(line))}
    gone = [line for line in pinned - current if not _is_eased(line, current)]
    new = current - pinned
    demanded = {line for line in new if _is_new_demand(line, subjects, pinned)}
    return Verdict(sorted(gone), sorted(demanded), sorted(new - demanded))


def _subject(line):
    return line.partition(": ")[0]


def _wholes(subject):
    parts = subject.split(" | ")
    return [" | ".join(parts[: length + 1]) for length in range(len(parts))]


def _is_eased(line, current):
    if line.endswith(REQUIRED):
        return any(other.startswith(line.removesuffix(REQUIRED) + ", optional") for other in current)
    if bound := _BOUND.fullmatch(line):
        return all(_is_looser(other, bound) for other in _like(bound, current))
    return ": must " in line


def _is_new_demand(line, subjects, pinned):
    if line.endswith(REQUIRED):
        return _subject(line).rpartition(" | ")[0] in subjects
    if (bound := _BOUND.fullmatch(line)) and (earlier := _like(bound, pinned)):
        return not all(_is_looser(bound, other) for other in earlier)
    return ": must " in line and _subject(line) in subjects


def _like(bound, lines):
    return [_BOUND.fullmatch(line) for line in lines if line.startswith(bound[1])]


def _is_looser(new, old):
    return float(new[3]) >= float(old[3]) if new[2] == "most" else float(new[3]) <= float(old[3])


def read(name):
    path = FOLDER / f"{name}.txt"
    return set(path.read_text("utf-8").splitlines()) if path.exists() else set()


def write(name, lines):
    (FOLDER / f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
