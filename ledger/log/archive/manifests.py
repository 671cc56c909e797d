"""The manifest of a segment, which is a stored format. Each names the one before by its hash."""

import re
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ledger.core.model.base_state import VERSION
from ledger.log.chain import Position
from ledger.log.errors import BrokenArchive, NewerLog

NAME = re.compile(r"(?P<first>[0-9]{12,})-(?P<last>[0-9]{12,})\.(?P<hash>[0-9a-f]{64})\.json")

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
FileName = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}(\.[a-z]+)+\Z")]
"""The SHA-256 of the file's bytes, and what kind of file it is."""


class Digests(Struct, frozen=True):
    """The SHA-256 of what a segment's events give, before compression. All but `topics` stay in Postgres."""

    base: Hash
    records: Hash
    outline: Hash
    topics: Hash


class Manifest(Struct, frozen=True, dict=True):
    """`events`, `topics` and `state` are files beside it. Only some segments come with the `state` at their end."""

    version: int
    previous: Annotated[str, Meta(pattern=r"^[0-9]+-[0-9]+\.[0-9a-f]{64}\.json\Z")] | None
    first_seq: int
    last_seq: int
    first_time: datetime
    last_time: datetime
    previous_hash: Hash
    last_hash: Hash
    events: FileName
    topics: FileName
    state: FileName | None
    digests: Digests

    @property
    def start(self) -> Position:
        """Where the log stood before its first event."""
        return Position(self.first_seq - 1, bytes.fromhex(self.previous_hash))

    @property
    def end(self) -> Position:
        return Position(self.last_seq, bytes.fromhex(self.last_hash))

    @property
    def files(self) -> list[str]:
        return [self.events, self.topics, *filter(None, [self.state])]

    @cached_property
    def text(self) -> bytes:
        """Of one that was decoded, the bytes as they were stored: another version may spell them otherwise."""
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"

    @property
    def name(self) -> str:
        return f"{self.first_seq:012}-{self.last_seq:012}.{digest(self.text)}.json"


class _Versioned(Struct):
    version: int


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def decode(text: bytes, seq: int) -> Manifest:
    """`seq` is the event to blame if it is no manifest."""
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            raise NewerLog(f"The archive is of version {version}, which needs a newer gpu-ledger.")
        manifest = msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BrokenArchive(seq, f"the manifest of its segment cannot be read ({error}).") from None
    vars(manifest)["text"] = bytes(text)
    return manifest


def require_follows(manifest: Manifest, previous: Manifest | None) -> None:
    name, end = (previous.name, previous.end) if previous else (None, Position())
    if (manifest.previous, manifest.start) != (name, end):
        detail = f"the next segment, {manifest.name}, does not go on from here: one was removed or swapped."
        raise BrokenArchive(end.seq + 1, detail)
