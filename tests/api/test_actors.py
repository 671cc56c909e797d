"""Finding events by who caused them."""

import json

import pytest

from ledger import Client
from tests.support.databases import fresh_database
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.replicas import Replica
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin, make_token


@pytest.fixture(scope="module")
def replica(postgres):
    with fresh_database(postgres) as url, Replica(url, **WITH_TOKENS) as replica:
        yield as_admin(replica)


@pytest.fixture(scope="module", autouse=True)
def two_callers(replica):
    """One's name is the start of the other's, and each mentions the other in what it sends."""
    for name, other in (("ci", "ci-2"), ("ci-2", "ci")):
        with Client(replica.url, token=make_token(replica, name, "scheduler")["token"]) as client:
            for queue in ("ml", "web"):
                client.declare_queue(f"root.{queue}")
                client.ask(f"{queue}-{name}", {"queue": f"root.{queue}", "labels": {"actor": other}})


def asks_seen_with(replica, token, **filters):
    with Client(replica.url, token=token) as client:
        return [event.data["id"] for event in client.events(type="allocation", **filters)]


def test_only_the_whole_name_of_the_sender_matches(replica):
    assert asks_seen_with(replica, ADMIN, actor="ci") == ["ml-ci", "web-ci"]
    assert asks_seen_with(replica, ADMIN, actor="ci-2") == ["ml-ci-2", "web-ci-2"]
    assert asks_seen_with(replica, ADMIN, actor="c") == []


def test_a_token_limited_to_a_queue_sees_only_what_an_actor_did_there(replica):
    token = make_token(replica, "team", "reader", cluster="default", queue="root.ml")["token"]

    assert asks_seen_with(replica, token, actor="ci") == ["ml-ci"]


def test_the_stream_and_the_command_line_take_an_actor(replica):
    printed = InProcessCommandLine(replica.url, "default", ADMIN)("events", "--actor", "ci-2", "--json").stdout
    with replica.http.stream("GET", "/v1/clusters/default/events/stream?actor=ci-2") as stream:
        frames = (json.loads(line.removeprefix("data: ")) for line in stream.iter_lines() if line.startswith("data: "))
        streamed = [next(frames), next(frames)]

    assert [event["data"]["id"] for event in streamed] == ["ml-ci-2", "web-ci-2"]
    assert [json.loads(line)["seq"] for line in printed.splitlines()] == [event["seq"] for event in streamed]


def test_what_is_no_name_is_invalid(replica):
    response = replica.http.get("/v1/clusters/default/events", params={"actor": "a' OR true"})

    assert (response.status_code, "actor" in response.json()["detail"]) == (422, True)


def test_any_name_that_a_token_may_have_is_an_actor(replica):
    with Client(replica.url, token=make_token(replica, "a+b@example.org", "user")["token"]) as client:
        client.ask("mailed", {})

    assert asks_seen_with(replica, ADMIN, actor="a+b@example.org") == ["mailed"]
