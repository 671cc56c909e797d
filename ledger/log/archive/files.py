"""The files of one log's archive. Each is named by its hash, and checked against it whenever it is read."""

from collections import defaultdict
from typing import Self

import msgspec
import zstandard
from msgspec import Struct

from ledger.core.model.refusals import Invalid
from ledger.core.state import base
from ledger.core.state.state import State
from ledger.log import chain
from ledger.log.archive import manifests
from ledger.log.archive.manifests import Manifest, digest
from ledger.log.errors import BrokenArchive, StoreError
from ledger.log.places import Place

_BODY = len(chain.export_line(chain.GENESIS, b"{"))


def compress(data: bytes) -> bytes:
    # Most of the bytes are hashes and UUIDs, in which a short match costs more than it saves.
    settings = zstandard.ZstdCompressionParameters.from_level(
        16, source_size=len(data), min_match=7, search_log=3, write_checksum=True
    )
    return zstandard.ZstdCompressor(compression_params=settings).compress(data)


def decompress(data: bytes, seq: int, what: str) -> bytes:
    try:
        return zstandard.ZstdDecompressor().decompress(data, allow_extra_data=False)
    except zstandard.ZstdError as error:
        raise BrokenArchive(seq, f"{what} is damaged ({error}).") from None


def open_state(body: bytes, manifest: Manifest, what: str) -> State:
    """The state at a segment's end, from the archive or from Postgres."""
    text = decompress(body, manifest.last_seq, what)
    if digest(text) != manifest.digests.base:
        raise BrokenArchive(manifest.last_seq, f"{what} is not the one that its manifest describes.")
    try:
        return base.decode(text)
    except (msgspec.DecodeError, KeyError) as error:
        raise BrokenArchive(manifest.last_seq, f"{what} cannot be read ({error}).") from None


def folder_name(cluster: str, first_hash: bytes) -> str:
    """A name can have several histories, as after a deletion. Their first events tell them apart."""
    return f"{cluster[:200]}-{first_hash.hex()[:12]}"


class Folder(Struct, frozen=True):
    place: Place
    name: str

    @classmethod
    def find(cls, place: Place, cluster: str) -> tuple[Self, str]:
        """With no database to ask: a cluster's folder, which may be the place itself, and its furthest manifest."""
        found: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for path in place.names():
            folder, _, name = path.rpartition("/")
            if (match := manifests.NAME.fullmatch(name)) and folder.rpartition("-")[0] in (cluster[:200], folder):
                found[folder].append((int(match["last"]), int(match["first"]), name))
        if not found:
            raise Invalid(f"{place} holds no archive of cluster {cluster}.")
        if len(found) > 1:
            paths = ", ".join(f"{place}/{folder}" for folder in sorted(found))
            raise Invalid(f"{place} holds several histories of cluster {cluster}. Give one of them: {paths}.")
        ((folder, names),) = found.items()
        return cls(place, folder), max(names)[2]

    def _path(self, name: str) -> str:
        return f"{self.name}/{name}" if self.name else name

    def write(self, name: str, data: bytes) -> int:
        """Returns how many bytes that added, once it has been read back.

        Other bytes under this name can only be damage, and are replaced.
        """
        path = self._path(name)
        if self.place.get(path) == data:
            self.place.flush(path)
            return 0
        self.place.put(path, data)
        if self.place.get(path) != data:
            raise StoreError(f"{self.place} gave back other bytes for {path} than were written.")
        return len(data)

    def read(self, name: str, seq: int) -> bytes:
        """`seq` is the first event that depends on it."""
        data, where = self.place.get(self._path(name)), f"{self.place}/{self._path(name)}"
        if data is None:
            raise BrokenArchive(seq, f"{where} is missing.")
        if digest(data) not in name.split("."):
            raise BrokenArchive(seq, f"{where} does not have the hash in its name: it was edited or swapped.")
        return data

    def manifest(self, name: str) -> Manifest:
        seq = int(name.partition("-")[0])
        manifest = manifests.decode(self.read(name, seq), seq)
        if manifest.name != name:
            raise BrokenArchive(seq, f"the manifest {name} is of other events than its name says.")
        return manifest

    def manifests_up_to(self, last: str) -> list[Manifest]:
        """In order, from the log's first event. Files that no manifest of these names are left over, and ignored."""
        found = [self.manifest(last)]
        while found[-1].previous is not None:
            found.append(self.manifest(found[-1].previous))
        found.reverse()
        for previous, manifest in zip([None, *found], found, strict=False):
            manifests.require_follows(manifest, previous)
        return found

    def unpacked(self, name: str, seq: int) -> bytes:
        return decompress(self.read(name, seq), seq, f"the file {name}")

    def events(self, manifest: Manifest) -> list[tuple[bytes, bytes]]:
        """Each one's hash and text. They are a chain from the manifest's start to its end."""
        events, hash = [], manifest.start.hash
        lines = self.unpacked(manifest.events, manifest.first_seq).removesuffix(b"\n").split(b"\n")
        for seq, line in enumerate(lines, manifest.first_seq):
            body = b"{" + line[_BODY:]
            hash = chain.link(hash, body)
            if not line.startswith(chain.export_line(hash, b"{")):
                raise BrokenArchive(seq, f"in {manifest.events}, its hash does not follow from the event before.")
            events.append((hash, body))
        if chain.Position(manifest.start.seq + len(events), hash) != manifest.end:
            raise BrokenArchive(manifest.first_seq, f"{manifest.events} does not end where its manifest says.")
        return events

    def state(self, manifest: Manifest) -> State | None:
        if manifest.state is None:
            return None
        return open_state(self.read(manifest.state, manifest.last_seq), manifest, f"the state in {manifest.state}")
