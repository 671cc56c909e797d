"""Positions kept elsewhere, as the audit commands take them: bare, or as signed checkpoints with their keys."""

import os
import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from typer import Option

from gpuledger.errors import BadInput, CheckFailed
from gpuledger.output import note
from gpuledger.sources.files.text import read_text
from ledger.log.chain import Position
from projections.audit.checkpoints import Checkpoint


@dataclass(frozen=True)
class Kept:
    head: Annotated[
        list[str] | None,
        Option("--head", metavar="SEQ:HASH", help="A position kept elsewhere, through which the log must pass."),
    ] = None
    checkpoint: Annotated[
        list[Path] | None, Option("--checkpoint", metavar="FILE", help="The same, as `gpuledger checkpoint` signs it.")
    ] = None
    public_key: Annotated[
        str | None,
        Option("--public-key", metavar="KEY", help="Who signed it: 64 hex digits or a PEM file. By default, you."),
    ] = None

    def positions(self, own_key: Path | None = None) -> list[Position]:
        if self.public_key and not self.checkpoint:
            raise BadInput("--public-key needs --checkpoint")
        signed = [self._signed(path, own_key) for path in self.checkpoint or ()]
        return [*map(position_of, self.head or ()), *signed]

    def _signed(self, path: Path, own_key: Path | None) -> Position:
        try:
            checkpoint = msgspec.json.decode(read_text(path), type=Checkpoint)
        except msgspec.DecodeError as error:
            raise BadInput(f"{path}: not a checkpoint: {error}") from None
        if self.public_key:
            key = _public_key(self.public_key)
        elif own_key or default_key().exists():
            key = private_key(own_key).public_key()
        else:
            raise BadInput("Give --public-key. The key inside a checkpoint proves nothing: a forger would replace it.")
        if not checkpoint.is_signed_by(key):
            raise CheckFailed(f"{path} was changed, or was not signed by the key {key.public_bytes_raw().hex()}.")
        return checkpoint.position


def position_of(text: str) -> Position:
    if not (match := re.fullmatch(r"([0-9]{1,16}):([0-9a-fA-F]{64})", text.strip())):
        raise BadInput(f"--head is {text!r}, but a head is a position, a colon and 64 hex digits")
    return Position(int(match[1]), bytes.fromhex(match[2]))


def spelled(positions: list[Position]) -> list[str]:
    return [f"{position.seq}:{position.hash.hex()}" for position in positions]


def default_key() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "gpu-ledger" / "checkpoint.key"


def private_key(given: Path | None) -> Ed25519PrivateKey:
    """Only the default key is made where it is missing, so a mistyped path cannot become a new signer."""
    path = given or default_key()
    if given is None and not path.exists():
        _make_key(path)
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        if isinstance(key := pem.load_pem_private_key(read_text(path).encode(), None), Ed25519PrivateKey):
            return key
    raise BadInput(f"{path}: not an Ed25519 private key in PEM without a password")


def _make_key(path: Path) -> None:
    text = Ed25519PrivateKey.generate().private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent) as file, suppress(FileExistsError):
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
            os.link(file.name, path)
            note(f"Made a signing key in {path}.")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Give a key with --key") from None


def _public_key(given: str) -> Ed25519PublicKey:
    if re.fullmatch(r"[0-9a-fA-F]{64}", given):
        return Ed25519PublicKey.from_public_bytes(bytes.fromhex(given))
    with suppress(ValueError, UnsupportedAlgorithm):
        if isinstance(key := pem.load_pem_public_key(read_text(Path(given)).encode()), Ed25519PublicKey):
            return key
    raise BadInput(f"{given}: not an Ed25519 public key in PEM")
