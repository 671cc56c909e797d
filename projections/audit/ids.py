"""That no id names a second workload, checked without keeping every id of the past in memory."""

import tempfile
from contextlib import ExitStack
from zlib import crc32

from ledger.log.errors import BrokenLog

BUCKETS = 64


class Ids:
    """Uses go to temporary files by their hash, and are compared one file at a time."""

    def __init__(self, stack: ExitStack) -> None:
        self._files = [stack.enter_context(tempfile.TemporaryFile()) for _ in range(BUCKETS)]  # noqa: SIM115
        self.from_the_start = True
        """Otherwise an id that comes back may have been used before the audit began."""

    def note(self, kind: str, id: str, seq: int, new: bool) -> None:
        """An id is used for the first time or, if not `new`, comes back after it had ended."""
        key = f"{kind} {id!r}".encode()
        self._files[crc32(key) % BUCKETS].write(b"%d %d %s\n" % (seq, new, key))

    def first_misuse(self) -> BrokenLog | None:
        found = []
        for file in self._files:
            file.seek(0)
            seen: set[bytes] = set()
            for line in file:
                seq, new, key = line.rstrip().split(b" ", 2)
                if (key in seen) == (new == b"1") and (key in seen or self.from_the_start):
                    why = "has ended, and its id is used again" if key in seen else "is revived, but never existed"
                    found.append(BrokenLog(int(seq), f"{key.decode()} {why}."))
                    break
                seen.add(key)
        return min(found, key=lambda error: error.seq, default=None)
