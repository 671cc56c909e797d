"""The kubelet's PodResources API: gRPC on a Unix socket, which can be polled but not watched.

Only five text fields of its messages matter, so they are read straight from the protobuf wire format.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from grpclib.client import Channel, UnaryUnaryMethod
from grpclib.const import Status
from grpclib.encoding.base import CodecBase
from grpclib.exceptions import GRPCError, ProtocolError, StreamTerminatedError

from ledger.core.model.refusals import LedgerError

TIMEOUT_SECONDS = 10
VARINT, DELIMITED = 0, 2
FIXED_BYTES = {1: 8, 5: 4}

Ids = dict[str, frozenset[str]]
"""A device plugin's ids, by resource name."""


class Reading(NamedTuple):
    """`allocatable` has the healthy devices, held or not. `pods` is by `namespace/name`: the kubelet gives no UID."""

    allocatable: Ids
    pods: dict[str, Ids]


class NoReading(LedgerError):
    """The kubelet did not answer, or not as a kubelet does."""


class Undecoded(CodecBase):
    """Leaves messages as the bytes that they are."""

    __content_subtype__ = "proto"

    def encode(self, message: bytes, message_type: Any) -> bytes:
        return message

    def decode(self, data: bytes, message_type: Any) -> bytes:
        return data


async def read(socket: Path) -> Reading:
    """Connects anew each time, since a kubelet that restarts makes a new socket."""
    channel = Channel(path=str(socket), codec=Undecoded())
    try:
        pods = await _call(channel, "List")
        try:
            allocatable = await _call(channel, "GetAllocatableResources")
        except GRPCError as error:
            if error.status != Status.UNIMPLEMENTED:
                raise
            allocatable = b""
        return decode(allocatable, pods)
    except GRPCError as error:
        raise NoReading(f"{socket} answered {error.status.name}: {error.message}") from error
    except (OSError, ProtocolError, StreamTerminatedError) as error:
        why = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise NoReading(f"no answer from the kubelet at {socket}: {why}") from error
    finally:
        channel.close()


async def _call(channel: Channel, name: str) -> bytes:
    method = UnaryUnaryMethod(channel, f"/v1.PodResourcesLister/{name}", bytes, bytes)
    return await method(b"", timeout=TIMEOUT_SECONDS)


def decode(allocatable: bytes, listed: bytes) -> Reading:
    """A name that two pods with devices share is left out, as nothing tells which is which."""
    pods: dict[str, list[Ids]] = {}
    try:
        for pod in fields(listed, 1):
            if ids := _ids(devices for container in fields(pod, 3) for devices in fields(container, 2)):
                pods.setdefault(f"{_text(pod, 2)}/{_text(pod, 1)}", []).append(ids)
        return Reading(_ids(fields(allocatable, 1)), {path: all[0] for path, all in pods.items() if len(all) == 1})
    except (ValueError, IndexError) as error:
        raise NoReading("the kubelet's answer is no PodResources message") from error


def _ids(entries: Iterable[bytes]) -> Ids:
    """One resource comes as several entries, in any order."""
    found: dict[str, set[str]] = {}
    for entry in entries:
        found.setdefault(_text(entry, 1), set()).update(id.decode() for id in fields(entry, 2))
    return {resource: frozenset(ids) for resource, ids in found.items() if ids}


def _text(message: bytes, number: int) -> str:
    return next(fields(message, number), b"").decode()


def fields(message: bytes, number: int) -> Iterator[bytes]:
    """Each text or nested message that has this field number."""
    at = 0
    while at < len(message):
        key, at = _varint(message, at)
        kind = key & 7
        if kind in (VARINT, DELIMITED):
            value, at = _varint(message, at)
            size = value if kind == DELIMITED else 0
        elif kind in FIXED_BYTES:
            size = FIXED_BYTES[kind]
        else:
            raise ValueError(f"unknown wire type {kind}")
        if at + size > len(message):
            raise ValueError("a field is cut short")
        if (key >> 3, kind) == (number, DELIMITED):
            yield message[at : at + size]
        at += size


def _varint(message: bytes, at: int) -> tuple[int, int]:
    """The number that starts there, and where it ends."""
    value = 0
    for length in range(10):
        byte = message[at + length]
        value |= (byte & 0x7F) << 7 * length
        if byte < 0x80:
            return value, at + length + 1
    raise ValueError("a number has no end")
