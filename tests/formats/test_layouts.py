"""The exact layout of what is stored. Unlike an answer of the API, it may not even gain a field."""

from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec import inspect

from api.http import openapi
from ledger.core.model import base_state, commands, events, stored, values, views
from ledger.core.model.values import Value
from ledger.core.state import snapshot
from ledger.core.state.to_views import state_view
from ledger.log import chain
from ledger.log.archive.manifests import Manifest
from ledger.log.archive.outlines import Outline, SegmentTopics
from ledger.log.archive.records import IdRecord
from ledger.log.replay import Replay
from projections.audit import exports

FOLDER = Path(__file__).parent
STORED = {f"{fact.type} version {fact.version}": fact for fact in events.FACTS} | {
    "envelope": chain.Envelope[msgspec.Raw],
    f"snapshot version {snapshot.VERSION}": snapshot.Image,
    f"base state version {base_state.VERSION}": base_state.BaseState,
    f"id record version {base_state.VERSION}": IdRecord,
    f"manifest version {base_state.VERSION}": Manifest,
    f"outline version {base_state.VERSION}": Outline,
    f"segment topics version {base_state.VERSION}": SegmentTopics,
}


def layout(kind):
    match kind:
        case inspect.StructType():
            fields = ", ".join(f"{field.encode_name}: {layout(field.type)}" for field in kind.fields)
            return f"[{fields}]" if kind.array_like else f"{{{fields}}}"
        case inspect.UnionType():
            return " or ".join(sorted(map(layout, kind.types)))
        case inspect.CollectionType():
            return f"list of ({layout(kind.item_type)})"
        case inspect.DictType():
            return f"map of ({layout(kind.value_type)})"
        case inspect.LiteralType():
            return "/".join(sorted(kind.values))
    return type(kind).__name__.removesuffix("Type").lower()


def structs_in(kind):
    inner = [field.type for field in getattr(kind, "fields", ())] + [
        *getattr(kind, "types", ()),
        *getattr(kind, "item_types", ()),
    ]
    inner += [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
    return {kind.cls for kind in [kind] if isinstance(kind, inspect.StructType)}.union(*map(structs_in, inner))


@pytest.mark.parametrize("name", STORED)
def test_what_is_stored_keeps_its_layout_or_takes_a_new_version(name):
    pinned = dict(line.split(" = ") for line in (FOLDER / "layouts.txt").read_text().splitlines())
    found = layout(inspect.type_info(STORED[name]))

    assert pinned.get(name) == found, f"A new version adds this line to layouts.txt, and edits none:\n{name} = {found}"


def test_no_event_holds_a_type_of_a_request_or_an_answer():
    in_events = structs_in(inspect.type_info(tuple[*events.FACTS, base_state.BaseState]))
    public = structs_in(inspect.type_info(tuple[views.StateView, *get_args(commands.AnyCommand)]))

    assert any(issubclass(one, Value) for one in public) and len(in_events) > len(events.FACTS)
    assert not in_events & public


def test_no_name_that_a_stored_ask_may_use_as_a_resource_becomes_a_derived_one():
    assert (values.DERIVED, values.DERIVED_PREFIXES) == (("gpu_milli", "gpu_memory_mib"), ("gpu_milli/",))


@pytest.mark.parametrize("name", [name for name in openapi._PUBLISHED_AS if name.startswith("Stored")])
def test_a_stored_type_shares_a_schema_of_the_api_only_while_that_adds_nothing_but_nulls(name):
    own = getattr(stored, name).__struct_fields__
    public = msgspec.structs.fields(getattr(values, openapi._PUBLISHED_AS[name]))

    assert own == tuple(field.name for field in public[: len(own)]), "Give it a schema of its own."
    assert all(field.default is None for field in public[len(own) :]), "Give it a schema of its own."


def test_every_class_with_a_type_is_an_event_of_a_format_that_exists():
    declared = {one for one in vars(events).values() if isinstance(one, type) and "type" in vars(one)}

    assert declared == set(events.FACTS) == set(events.FACT_CLASSES.values())
    assert all(fact.format <= chain.FORMAT for fact in declared)


def test_every_position_of_the_first_format_keeps_its_hash_and_its_digest():
    """The lines of format1_digests.txt were printed by a2fff74."""
    replay, found = Replay(), []
    for event in exports.read_file(FOLDER / "format1" / "export.jsonl", lambda done, total: None):
        replay.feed([event])
        view = state_view(replay.state, replay.hash)
        found.append(f"{view.seq} {view.hash} {view.digest}")

    assert found == (FOLDER / "format1_digests.txt").read_text().splitlines()


def test_an_event_of_the_first_format_is_written_again_byte_for_byte():
    for _, body in exports.read_file(FOLDER / "format1" / "export.jsonl", lambda done, total: None):
        again = msgspec.structs.replace(chain.envelope_of(body), data=chain.decode(body).data)
        assert msgspec.json.encode(again) == body
