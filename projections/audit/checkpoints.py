"""A head of the log, signed with Ed25519, to keep where those who run the database cannot change it."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta, Struct
from msgspec.structs import replace

from ledger.core.model.values import Amount, Id, Time, rfc3339
from ledger.log.chain import Position

Hex32 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Checkpoint(Struct, frozen=True):
    """`public_key` only says which key to look for: a forger would put in their own."""

    cluster: Id
    seq: Amount
    hash: Hex32
    time: Time
    public_key: Hex32
    signature: str = ""

    @property
    def position(self) -> Position:
        return Position(self.seq, bytes.fromhex(self.hash))

    @property
    def message(self) -> bytes:
        return f"gpu-ledger checkpoint v1\n{self.cluster}\n{self.seq}\n{self.hash}\n{rfc3339(self.time)}\n".encode()

    def is_signed_by(self, key: Ed25519PublicKey) -> bool:
        with suppress(InvalidSignature, ValueError):
            key.verify(bytes.fromhex(self.signature), self.message)
            return True
        return False


def sign(cluster: str, seq: int, hash: str, time: datetime, key: Ed25519PrivateKey) -> Checkpoint:
    unsigned = Checkpoint(cluster, seq, hash, time, key.public_key().public_bytes_raw().hex())
    return replace(unsigned, signature=key.sign(unsigned.message).hex())
