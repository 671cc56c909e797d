"""The same pods in etcd, as a scheduler would keep them: one guarded transaction for each command.

The client places, and remembers each key's revision, so etcd never has to read, to search or to refuse.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import httpx
import msgspec

from benchmarks.speed.bench import output
from benchmarks.speed.grpc_wire import GrpcWire
from benchmarks.speed.pods import GPUS_PER_NODE, Pods, device_id, node_name
from benchmarks.speed.wire import Wire
from benchmarks.speed.work import Going, Run, drive
from tests.support.replicas import CHECKOUT, free_port
from tests.support.servers import running
from tests.support.waiting import eventually

Changes = dict[bytes, bytes | None]
"""Values by key. None deletes."""

NOT_APPLIED = "etcd did not apply a transaction."


def newest() -> tuple[list[int], str]:
    """The version and path of the newest etcd on PATH, or among the programs that `.ci/run` installs."""
    found = filter(None, (shutil.which("etcd", path=one) for one in [*os.get_exec_path(), CHECKOUT / ".tools/bin"]))
    versions = [([*map(int, re.findall(r"\d+", output(path, "--version"))[:3])], path) for path in set(found)]
    if not versions:
        raise SystemExit("etcd is not installed. Debian has it as etcd-server, and conda-forge as etcd.")
    return max(versions)


@contextmanager
def etcd(folder: Path) -> Iterator[str]:
    """One member, which syncs its log before it answers."""
    client, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    command = [newest()[1], f"--data-dir={folder}/etcd", f"--initial-cluster=default={peer}"]
    command += [f"--{flag}={client}" for flag in ("listen-client-urls", "advertise-client-urls")]
    command += [f"--{flag}={peer}" for flag in ("listen-peer-urls", "initial-advertise-peer-urls")]
    command += ["--logger=zap", "--log-level=error"]
    env = {"GOGC": "400"}  # Fewer collections make it quicker. Nothing is inherited: an ETCD_ variable is a setting.
    with running(command, folder / "etcd.log", env=env):
        eventually(lambda: httpx.get(f"{client}/health", trust_env=False).is_success, ignoring=(httpx.TransportError,))
        yield client


async def by_gateway(wire: Wire, guard: bytes, revision: int, changes: Changes) -> int:
    """Makes the changes if the key `guard` is at that revision, and returns their revision."""
    steps = [
        {"request_put": {"key": key, "value": value}} if value else {"request_delete_range": {"key": key}}
        for key, value in changes.items()
    ]
    body = {"compare": [{"target": "MOD", "key": guard, "mod_revision": revision}], "success": steps}
    answer = msgspec.json.decode(await wire.call("POST", "/v3/kv/txn", body))
    if not answer.get("succeeded"):
        raise RuntimeError(NOT_APPLIED)
    return int(answer["header"]["revision"])


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number: int, value: bytes) -> bytes:
    return bytes([number << 3 | 2]) + _varint(len(value)) + value


_VARINT = rb"[\x80-\xff]*[\0-\x7f]"
_SUCCEEDED = re.compile(rb"\x0a.\x08%s\x10%s\x18(%s)\x20%s\x10\x01" % ((_VARINT,) * 4), re.DOTALL)
"""A TxnResponse: its header's cluster, member, revision and term, and then `succeeded`."""


async def by_grpc(wire: GrpcWire, guard: bytes, revision: int, changes: Changes) -> int:
    """The same, as a TxnRequest of etcd's rpc.proto."""
    request = _field(1, b"\x10\x02" + _field(3, guard) + b"\x30" + _varint(revision))
    for key, value in changes.items():
        request += _field(2, _field(2, _field(1, key) + _field(2, value)) if value else _field(3, _field(1, key)))
    if not (answer := _SUCCEEDED.match(await wire.call(request))):
        raise RuntimeError(NOT_APPLIED)
    return sum((byte & 127) << 7 * place for place, byte in enumerate(answer[1]))


class Scheduler:
    """It keeps a key for each device, and one for each allocation that is live."""

    def __init__(self, url: str, nodes: int) -> None:
        self.url, self.nodes, self.pods = url, nodes, Pods("etcd")
        self.free = [(node_name(node), device_id(node, gpu)) for node in range(nodes) for gpu in range(GPUS_PER_NODE)]
        self.allocations: dict[str, dict] = {}
        self.revisions: dict[bytes, int] = {}

    async def _send(self, transact, command: dict) -> None:
        kind, id = command["type"], command["id"]
        if kind == "allocate":
            self.allocations[id] = {"id": id, "ask": command["ask"], "attempt": 1, "place": self.free.pop()}
        allocation, key = self.allocations[id], f"/allocations/{id}".encode()
        allocation |= {"state": kind, "time": datetime.now(UTC)}
        freed = allocation.pop("place", None) if kind in ("rollback", "release") else None
        guard, changes = key, {key: None if kind == "release" else msgspec.json.encode(allocation)}
        if place := allocation["place"] if kind == "allocate" else freed:
            guard = "/devices/{}/{}".format(*place).encode()
            changes[guard] = msgspec.json.encode({"holder": None if freed else id})
        self.revisions |= dict.fromkeys(changes, await transact(guard, self.revisions.get(guard, 0), changes))
        if freed:
            self.free.append(freed)
        if kind == "release":
            del self.allocations[id], self.revisions[key]

    async def _grpc(self) -> closing[GrpcWire]:
        return closing(await GrpcWire.open(self.url, "/etcdserverpb.KV/Txn"))

    async def set_up(self) -> None:
        with await self._grpc() as wire:
            for command in self.pods.filling(self.nodes):
                await self._send(partial(by_grpc, wire), command)

    async def through_gateway(self, clients: int, going: Going) -> Run:
        async with Wire.several(clients, self.url, {}) as wires:
            return await drive(self.pods, [partial(self._send, partial(by_gateway, wire)) for wire in wires], going)

    async def through_grpc(self, clients: int, going: Going) -> Run:
        """They share a connection, as the callers of etcd's own client do."""
        with await self._grpc() as wire:
            return await drive(self.pods, [partial(self._send, partial(by_grpc, wire))] * clients, going)
