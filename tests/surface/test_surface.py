"""A program written against one release keeps working in every later one. The pins are tests/surface/*.txt."""

import pytest

from tests.surface import pins, schemas
from tests.surface.parts import PARTS


@pytest.mark.parametrize("name", PARTS)
def test_what_was_released_stays_and_what_is_new_gets_pinned(name):
    pinned = pins.read(name)
    verdict = pins.compare(pinned, set(PARTS[name]()))

    assert pinned
    if verdict.breach:
        pytest.fail(verdict.breach, pytrace=False)
    if verdict.unpinned:
        advice = f"This is new, and will be kept for good. If it is as you want it, run `{pins.COMMAND}`:"
        pytest.fail("\n  ".join([advice, *verdict.unpinned]), pytrace=False)


PINNED = {"f: function", "f | a: text, required", "f | b: integer, optional, default 1", "f | b: must be at most 9"}


def judged(without, *added):
    return pins.compare(PINNED, {line for line in PINNED if not (without and without in line)} | set(added))


@pytest.mark.parametrize(
    "change",
    [
        ("f | a",),
        ("f | a", "f | a: integer, required"),
        ("default 1", "f | b: integer, optional, default 2"),
        ("default 1", "f | b: integer, required"),
        ("at most", "f | b: must be at most 8"),
        (None, "f | c: text, required"),
        (None, "f | a: must match x"),
        (None, "f | b: must be at least 1"),
    ],
)
def test_taking_away_changing_or_demanding_more_breaks_the_promise(change):
    assert pins.PROMISE in judged(*change).breach


@pytest.mark.parametrize(
    "change",
    [
        ("f | a", "f | a: text, optional"),
        ("at most", "f | b: must be at most 10"),
        (None, "f | c: text, optional", "f | c: must match x"),
        (None, "g: function", "g | a: text, required"),
    ],
)
def test_adding_or_demanding_less_only_needs_pinning(change):
    verdict = judged(*change)

    assert (verdict.breach, verdict.unpinned) == ("", sorted(change[1:]))


@pytest.mark.parametrize("value", [{"type": "string", "maxLength": 9}, {"type": "string", "enum": ["a"]}])
def test_a_list_of_types_says_what_a_union_does_only_if_it_admits_null_too(value):
    union, listed = {"anyOf": [value, {"type": "null"}]}, value | {"type": ["string", "null"]}

    same = set(schemas.taken("f", union, False)) == set(schemas.taken("f", listed, False))

    assert same == ("enum" not in value)
