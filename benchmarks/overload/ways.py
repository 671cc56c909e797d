"""The ways in which one token can use up a replica."""

import json
import random
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from api.http.admission import STREAMS_PER_NAME
from api.http.connections import ALL_CONNECTIONS

BASE = "/v1/clusters/default"
ASK = {"ask": {"gpus": {"milli": 10}}}
BATCH_COMMANDS = 1000
_JOB = "f" * 16
"""Stands for an id that is new in each request."""


def request(token, path, body=None):
    method, content = ("GET", "") if body is None else ("POST", json.dumps(body))
    head = f"{method} {BASE}/{path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {token}\r\n"
    return f"{head}content-type: application/json\r\ncontent-length: {len(content)}\r\n\r\n{content}".encode()


def jobs(prefix, count):
    pairs = (
        ({"type": "allocate", "id": f"{prefix}-{n}", **ASK}, {"type": "release", "id": f"{prefix}-{n}"})
        for n in range(count)
    )
    return {"commands": [command for pair in pairs for command in pair]}


def _with_new_ids(*templates):
    def requests():
        id = secrets.token_hex(len(_JOB) // 2).encode()
        return [template.replace(_JOB.encode(), id) for template in templates]

    return requests


def singles(token, side):
    return _with_new_ids(*(request(token, f"allocations/{_JOB}/{verb}", ASK) for verb in ("allocate", "release")))


def batches(token, side):
    return _with_new_ids(request(token, "commands", jobs(_JOB, BATCH_COMMANDS // 2)))


def reads(path):
    return lambda token, side: lambda: [request(token, path)]


def pasts(token, side):
    return lambda: [request(token, f"nodes?limit=10&at={random.choice(side.moments)}")]


def streams(token, side):
    seq = side.leader.status()["seq"]
    return lambda: [request(token, f"events/stream?after={seq}")]


@dataclass(frozen=True)
class Way:
    """`flood` and `read` take a token and a side, and return a function that makes the next requests."""

    name: str
    flood: Callable
    read: Callable
    """What the modest caller reads, beside its commands."""

    callers: int = 4
    """How many at a time show what the replica sustains."""

    holds: int = 0
    """Connections to keep open, in place of a rate."""

    through_standby: bool = False


_NODE, _USAGE, _CAPACITY = reads("nodes/n0"), reads("usage?by=queue,node"), reads("reports/capacity")
# Reads come first, while both sides have the same history.
WAYS = (
    Way("usage", _USAGE, _USAGE),
    Way("reports", _CAPACITY, _CAPACITY, callers=2),
    Way("states", reads("state"), reads("state"), callers=2),
    Way("past", pasts, pasts, callers=2),
    Way("streams", streams, reads("events?limit=1&wait=1"), holds=10 * STREAMS_PER_NAME),
    Way("connections", reads("status"), _NODE, holds=ALL_CONNECTIONS + 1000),
    Way("commands", singles, _NODE, callers=64),
    Way("batches", batches, _NODE, callers=3),
    Way("forwarded", singles, _NODE, callers=64, through_standby=True),
)
