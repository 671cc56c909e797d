"""Sending commands in batches, and comparing declarations, against a real server."""

import asyncio

import pytest

from gpuledger.sources import sending
from gpuledger.sources.declarations import Declaration, declared
from gpuledger.sources.excerpt import Excerpt
from ledger import AsyncClient, Device
from ledger.core.model import limits
from ledger.core.model.commands import DeclareNode, RemoveNode
from ledger.core.state.from_views import state_of


@pytest.fixture(params=["sync", "async"])
def send(request, server, client):
    async def send_async(commands):
        async with AsyncClient(server.url, cluster=client.cluster) as other:
            return await sending.send_async(other, commands)

    if request.param == "sync":
        return lambda commands: sending.send(client, commands)
    return lambda commands: asyncio.run(send_async(commands))


def test_a_command_that_is_refused_or_too_large_does_not_stop_the_others(client, send, monkeypatch):
    monkeypatch.setattr(sending, "BATCH", 4)
    too_large = DeclareNode("c", labels={"key": "x" * limits.BODY_BYTES})
    commands = [DeclareNode("a"), too_large, RemoveNode("none"), DeclareNode("b"), DeclareNode("a")]

    outcomes = send(enumerate(commands))

    assert [(one.subject, one.refusal and one.refusal.code, one.changed, one.seq) for one in outcomes] == [
        (0, None, True, 1),
        (1, "too_large", False, None),
        (2, "not_found", False, 2),
        (3, None, True, 2),
        (4, None, False, 2),
    ]
    assert [node.id for node in client.nodes()] == ["a", "b"]


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ({"resources": {"cpu_milli": 1, "memory_mib": 0}}, []),
        ({"devices": (Device("y"), Device("x"))}, []),
        ({"devices": (Device("x"), Device("y", slots=2))}, ["devices"]),
        ({"devices": (Device("x"), Device("y"), Device("absent"))}, ["devices"]),
        ({"resources": {}, "labels": {}}, ["resources", "labels"]),
    ],
)
def test_a_declaration_differs_from_any_copy_just_when_the_ledger_would_write_it(client, change, fields):
    old = Declaration({"cpu_milli": 1}, {"room": "4"}, (Device("x"), Device("y")))
    client.declare_node("n1", devices=[Device("absent")])
    client.allocate("holder", {"gpus": 1})
    client.declare_node("n1", **old._asdict())
    new = old._replace(**change)

    for copy in (Excerpt(client), Excerpt(client, "n1"), state_of(client.state())):
        assert declared(copy, "n1").changed_by(new) == fields
        assert declared(copy, "n2") is None
    assert client.declare_node("n1", **new._asdict()).changed == bool(fields)


def test_an_excerpt_of_one_node_has_nothing_of_the_others(client):
    for node in ("n1", "n2"):
        client.declare_node(node, devices=[Device(f"{node}-gpu")])
        client.allocate(f"on-{node}", {"gpus": 1}, node=node)

    excerpt = Excerpt(client, "n1")

    assert [*excerpt.nodes, *excerpt.devices, *(one.id for one in excerpt.held)] == ["n1", "n1-gpu", "on-n1"]
    assert Excerpt(client, "n3").nodes == {}
