"""Whatever a request holds, it is read as it was meant or refused. GPULEDGER_FUZZ_EXAMPLES makes the run longer."""

import json
import os
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from urllib.parse import urljoin, urlsplit

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from api.access import browsers
from api.access.gate import session_secret
from api.access.sessions import destination
from api.http import parameters, parsing
from api.http.answers import encode
from gpuledger import local_token
from gpuledger.cli.commands.tokens import expiry
from gpuledger.errors import BadInput
from ledger.core.model import limits
from ledger.core.model.commands import Command, RecordAsk
from ledger.core.model.refusals import Forbidden, Invalid, Refusal, TooLarge
from ledger.core.model.values import Amount, Ask
from projections.read_models.reading import Paging

fuzz = settings(max_examples=int(os.environ.get("GPULEDGER_FUZZ_EXAMPLES", 100)), deadline=None, database=None)

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=20)
ids = st.text("aZ09._:-", max_size=20).map("a".__add__)
asks = st.builds(Ask, name=texts, labels=st.dictionaries(texts, texts, max_size=3))

BATCH = json.dumps({
    "commands": [
        {"type": "declare_node", "id": "n", "labels": {"k": "v"}, "devices": [{"id": "g", "memory_mib": 1}]},
        {"type": "allocate", "id": "a", "ask": {"name": "x", "gpus": {"models": ["L4"]}}, "ttl_seconds": 1.5},
        {"type": "release", "id": "a", "ended_at": "2026-01-01T00:00:00Z", "time": "2026-01-01T00:00:00Z"},
    ]
}).encode()  # fmt: skip
PATCHES = [
    b"\\u0000",
    b"\\ud800",
    b"\xff",
    b"\xed\xa0\x80",
    b"9" * 30,
    b"1e999",
    b"NaN",
    b"-",
    b"[",
    b"{",
    b'"',
    b"null",
]


@st.composite
def damaged(draw):
    data = BATCH
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(st.sampled_from(PATCHES) | st.binary(max_size=3)) + data[at + draw(st.integers(0, 4)) :]
    return data


@fuzz
@given(ids, asks, st.booleans())
def test_a_command_arrives_as_it_was_sent_by_either_route(id, ask, ascii):
    fields = {"ask": msgspec.to_builtins(ask)}
    alone = json.dumps(fields, ensure_ascii=ascii).encode()
    batch = json.dumps({"commands": [{"type": "ask", "id": id, **fields}]}, ensure_ascii=ascii).encode()

    assert parsing.FORMS[RecordAsk].parse(id, alone, {}) == RecordAsk(id, ask)
    assert parsing.parse_batch(batch) == ([RecordAsk(id, ask)], False)


@fuzz
@given(st.lists(st.sampled_from(["\ud83d", "\ude42", "🙂", "\\", "ud83d", "a"]), max_size=5).map("".join))
def test_half_a_surrogate_pair_fails_its_own_command_and_no_other(name):
    body = json.dumps({"commands": [{"type": "ask", "id": "a", "ask": {"name": one}} for one in (name, "\\🙂")]})
    meant = json.loads(json.dumps(name))

    (first, second), _ = parsing.parse_batch(body.encode())

    assert second.ask.name == "\\🙂"
    assert isinstance(first, Invalid) if re.search("[\ud800-\udfff]", meant) else first.ask.name == meant


@fuzz
@given(damaged() | st.binary())
def test_a_damaged_batch_gives_only_what_postgres_can_store_and_refusals_that_can_be_sent(body):
    try:
        commands, _ = parsing.parse_batch(body)
    except Invalid as refusal:
        commands = [refusal]
    for command in commands:
        if isinstance(command, Command):
            assert not re.search(rb"(?<!\\)(\\\\)*\\u0000", encode(command))
        else:
            assert json.loads(encode(command.problem()))["code"] == "invalid"


@fuzz
@given(st.sampled_from(list(parsing.FORMS.values())), st.text(), damaged() | st.just(b"{}"))
def test_any_path_and_body_give_that_routes_command_or_a_refusal(form, subject, body):
    with suppress(Refusal):
        assert getattr(form.parse(subject, body, {}), form.subject) == subject


@pytest.mark.parametrize("padding", [0, parsing.LARGE_BYTES])
def test_a_batch_may_have_just_the_limit_of_commands_whatever_its_size(padding):
    def batch(count):
        return json.dumps({"commands": [{"type": "release", "id": "a"}] * count}).encode() + b" " * padding

    assert len(parsing.parse_batch(batch(limits.COMMANDS))[0]) == limits.COMMANDS
    with pytest.raises(TooLarge):
        parsing.parse_batch(batch(limits.COMMANDS + 1))


TIME = TypeAdapter(parameters.Time)
zones = st.integers(-1439, 1439).map(lambda minutes: timezone(timedelta(minutes=minutes)))


@fuzz
@given(st.datetimes(datetime(1971, 1, 1), datetime(9998, 1, 1), timezones=zones))  # noqa: DTZ001
def test_a_time_in_a_query_means_the_same_with_its_plus_sign_lost(time):
    assert TIME.validate_python(time.isoformat()) == TIME.validate_python(time.isoformat().replace("+", " ")) == time


@fuzz
@given(st.text() | st.from_regex(r"\d{4}-[01]\d-[0-3]\dT[0-2]\d:[0-6]\d:[0-6]\d(Z|[-+ ]\d\d:\d\d)", fullmatch=True))
@example("0001-01-01T00:00:00+23:59")
@example("9999-12-31T23:59:59-23:59")
def test_any_text_is_a_time_in_utc_or_is_refused(text):
    with suppress(ValidationError):
        assert TIME.validate_python(text).tzinfo == UTC


@fuzz
@given(ids | st.integers(0, limits.AMOUNT))
def test_a_cursor_stands_for_its_key(key):
    cursor = Paging(1).page([key, key], 0, lambda row: row, lambda row: row).next

    assert Paging(1, cursor).after(type(key), None) == key


@fuzz
@given(st.text() | st.from_regex(r"[A-Za-z0-9_-]{1,12}", fullmatch=True))
def test_any_cursor_is_a_key_or_is_refused(cursor):
    with suppress(Invalid):
        assert 0 <= Paging(1, cursor).after(Amount, 0) <= limits.AMOUNT


@fuzz
@given(st.text() | st.text("/\\@:.\t\nconsle").map("/console".__add__))
def test_signing_in_never_leads_to_another_site(wanted):
    assert urlsplit(urljoin("https://ledger/sign-in", destination(wanted))).netloc == "ledger"


@fuzz
@given(st.binary(), st.binary())
def test_any_cookie_gives_a_secret_that_was_in_it_or_none(host, cookie):
    assert session_secret({b"host": host, b"cookie": cookie.replace(b"gpuledger", b"")}) == b""
    assert session_secret({b"host": b"h:1", b"cookie": cookie + b"; gpuledger_1=abc"}) == b"abc"


@fuzz
@given(st.sampled_from(["localhost", "127.0.0.1", "[::1]", ""]), st.text("abc.:-[]01", max_size=8))
@example("[::1]", "")
def test_a_foreign_name_is_never_taken_for_this_machine(start, middle):
    name = f"{start}{middle.replace(':', '')}.example.org"

    with pytest.raises(Forbidden):
        browsers.require_local_host(f"{name}:8470".encode(), "127.0.0.1")


@fuzz
@given(st.text() | st.from_regex(r"\d{1,7}[smhdw]", fullmatch=True))
def test_any_expiry_is_a_time_or_is_refused(text):
    now = datetime(2026, 1, 1, tzinfo=UTC)

    assert expiry("36h", now) == now + timedelta(hours=36)
    with suppress(BadInput):
        assert expiry(text, now).tzinfo == UTC


def test_the_local_token_goes_only_to_its_own_port_of_loopback(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    secret = local_token.admin_token(tmp_path)

    with local_token.announced(tmp_path, 8470):
        assert local_token.find_token("http://127.0.0.1:8470") == local_token.find_token("localhost:8470/") == secret
        for url in ("http://127.0.0.1:8471", "http://example.org:8470", "127.0.0.1:8470,example.org:8470", "http://["):
            assert local_token.find_token(url) is None
    assert local_token.find_token("http://127.0.0.1:8470") is None
