"""What generators need of every schema, also of those that tests/languages does not use."""

import pytest

from api.http.portable_schemas import schemas_in, types_of
from ledger.core.model.events import FACTS


@pytest.fixture(scope="module")
def document(server):
    return server.http.get("/openapi.json").json()


def objects_in(value):
    """Wherever they are, so that a place that the product overlooks is found."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for one in value.values() if isinstance(value, dict) else value:
            yield from objects_in(one)


def test_every_number_says_that_it_needs_64_bits(document):
    for kind, format in (("integer", "int64"), ("number", "double")):
        found = [one for one in objects_in(document) if one.get("type") in (kind, [kind, "null"])]
        assert {one.get("format") for one in found} == {format}


def test_every_name_is_an_identifier_that_differs_from_the_others_in_any_language(document):
    schemas = document["components"]["schemas"]
    operations = [one["operationId"] for path in document["paths"].values() for one in path.values()]
    for names in (list(schemas), [schema["title"] for schema in schemas.values()], operations):
        assert [name for name in names if not name.isidentifier()] == []
        assert len({name.replace("_", "").lower() for name in names}) == len(names)


def test_every_choice_has_a_type_and_every_default_is_plain(document):
    schemas = list(schemas_in(document))
    assert [one for one in schemas if "enum" in one and not types_of(one)] == []
    assert [one for one in schemas if not isinstance(one.get("default", 0), str | int | float)] == []


def test_every_event_is_told_apart_by_its_type(document):
    assert set(document["components"]["schemas"]["AnyEvent"]["discriminator"]["mapping"]) == {f.type for f in FACTS}


def test_an_answer_may_gain_fields_and_a_request_has_only_its_own(document):
    schemas = document["components"]["schemas"]
    assert schemas["AllocationView"]["additionalProperties"] is True
    assert schemas["AllocateBody"]["additionalProperties"] is False
