"""Runs the Python example on standard input, with the parts of a scheduler that the manual leaves to its reader."""

import os
import sys
import uuid
from types import SimpleNamespace

from ledger import Client


def succeed(*arguments):
    """Whatever a scheduler does to a machine."""


if __name__ == "__main__":
    url, token, cluster = (os.environ[f"GPULEDGER_{name}"] for name in ("URL", "TOKEN", "CLUSTER"))
    pod, *pods = (SimpleNamespace(uid=str(uuid.uuid4())) for _ in range(3))
    names = dict.fromkeys(("attach_volumes", "detach_volumes", "bind_pod", "stop_pod"), succeed)
    names["refuse_unless_started"] = lambda id, attempt: False
    with Client(url, token=token, cluster=cluster) as client:
        exec(sys.stdin.read(), names | {"client": client, "token": token, "pod": pod, "pods": pods})
