"""The files of one log's archive. Each is named by its hash, and checked against it whenever it is read."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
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
    def within(cls, place: Place, name: str) -> Self:
        """For a place that was typed, where the folder itself would pass for an archive with every file missing."""
        parent, _, last = place.url.rpartition("/")
        if last == name:
            raise Invalid(f"{place} is one cluster's folder. Give the place that holds it: {parent}")
        return cls(place, name)

    @classmethod
    def find(cls, place: Place, cluster: str) -> tuple[Self, str]:
        """With no database to ask: a cluster's folder, which may be the place itself, and its furthest manifest."""
        found: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for path in (paths := place.names()):
            folder, _, name = path.rpartition("/")
            if (match := manifests.NAME.fullmatch(name)) and folder.rpartition("-")[0] in (cluster[:200], folder):
                found[folder].append((int(match["last"]), int(match["first"]), name))
        if not found:
            raise Invalid(f"{place} holds no archive of cluster {cluster}.")
        if len(found) > 1:
            each = ", ".join(f"{place}/{folder}" for folder in sorted(found))
            raise Invalid(f"{place} holds several histories of cluster {cluster}. Give one of them: {each}.")
        ((folder, names),) = found.items()
        one, furthest = cls(place, folder), max(names)[2]
        one._require_one_history(furthest, paths)
        return one, furthest

    def _require_one_history(self, furthest: str, paths: list[str]) -> None:
        """A stopped run leaves a tip on the same chain. A database that went on from a backup leaves one off it."""
        tips = [tip for tip in self.tips(paths) if tip.name != furthest]
        segments, others = self.manifests_up_to(furthest) if tips else [], []
        for tip in tips:
            holder = next(one for one in segments if one.last_seq >= tip.last_seq)
            if self.events(holder)[tip.last_seq - holder.first_seq][0] != tip.end.hash:
                others.append(tip.name)
        if others:
            raise Invalid(
                f"{self} holds histories that diverge. They end with {', '.join([furthest, *others])}. "
                "Copy it without the manifests of those that were abandoned, and give that copy."
            )

    def __str__(self) -> str:
        return f"{self.place}/{self.name}".removesuffix("/")

    def paths(self) -> list[str]:
        return self.place.names(self.name)

    def tips(self, paths: Iterable[str]) -> list[Manifest]:
        """Of the sound manifests among some of the place's files, those from which no other goes on."""
        found = []
        for folder, _, name in sorted(path.rpartition("/") for path in paths):
            if folder == self.name and manifests.NAME.fullmatch(name):
                with suppress(BrokenArchive):
                    found.append(self.manifest(name))
        continued = {manifest.previous for manifest in found}
        return [manifest for manifest in found if manifest.name not in continued]

    def furthest_unlisted(self, last: str) -> int:
        """The last event of the sound segments that the manifests up to `last` do not name, or 0."""
        listed, furthest = {manifest.events for manifest in self.manifests_up_to(last)}, 0
        for folder, _, name in (path.rpartition("/") for path in self.paths()):
            if folder == self.name and name.endswith(".jsonl.zst") and name not in listed:
                with suppress(BrokenArchive, msgspec.DecodeError):
                    line = self.unpacked(name, 0).removesuffix(b"\n").rpartition(b"\n")[2]
                    furthest = max(furthest, chain.envelope_of(b"{" + line[_BODY:]).seq)
        return furthest

    def foreign(self, tip: Manifest, head: int) -> BrokenArchive:
        """For a tip through whose end a log does not pass."""
        if tip.last_seq > head:
            detail = f"{self} goes on to event {tip.last_seq}, in {tip.name}, so the database has lost events."
            return BrokenArchive(head + 1, detail)
        return BrokenArchive(tip.last_seq, f"{self} has another history up to here, which ends with {tip.name}.")

    def require_files(self, segments: Iterable[Manifest], paths: Iterable[str], read: bool) -> None:
        """That each is among the paths, and if it is to be `read`, that it has its hash."""
        there = set(paths)
        for manifest in segments:
            for name in manifest.files:
                if read or self._path(name) not in there:
                    self.read(name, manifest.first_seq)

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
