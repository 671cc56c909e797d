"""Reading an export, plain or gzipped, a line at a time."""

import codecs
import gzip
import io
import os
import re
import zlib
from binascii import unhexlify
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from ledger.core.model.refusals import Invalid
from ledger.log.errors import BrokenLog
from projections.progress import Progress, quietly

LONGEST_LINE = 64 * 1024 * 1024
_START = re.compile(rb'\{"hash":"([0-9a-f]{64})",')
_CR = ord("\r")
_REWRITTEN = (
    'its line does not start with {"hash":"<64 hex digits>", as an export\'s do. '
    "A tool that reformats JSON changes the bytes that were hashed."
)
_OTHER_FORMS = {
    codecs.BOM_UTF16_LE: "UTF-16 text",
    codecs.BOM_UTF16_BE: "UTF-16 text",
    b"PK\x03\x04": "a zip archive",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"\xfd7zXZ": "compressed with xz",
    b"BZh": "compressed with bzip2",
    b"PGDMP": "a pg_dump archive",
}


def read_file(path: Path, progress: Progress = quietly, may_be_empty: bool = False) -> Iterator[tuple[bytes, bytes]]:
    """Each event's hash and text. Progress is in KiB of the file."""
    try:
        with cast(io.BufferedReader, path.open("rb", buffering=1 << 17)) as file:
            size = os.fstat(file.fileno()).st_size if file.seekable() else 0
            for count, event in enumerate(read_stream(file, str(path), may_be_empty)):
                if size and count % 1000 == 0:
                    progress(file.tell() >> 10, size >> 10)
                yield event
            if size:
                progress(size >> 10, size >> 10)
    except OSError as error:
        raise Invalid(f"{path}: {error.strerror}") from None


def read_stream(file: io.BufferedReader, name: str, may_be_empty: bool = False) -> Iterator[tuple[bytes, bytes]]:
    """Line endings, empty lines and a byte order mark are no part of what was hashed, and are passed over."""
    start, seq = file.peek(8), 1
    for mark, form in _OTHER_FORMS.items():
        if start.startswith(mark):
            raise Invalid(f"{name} is {form}. An export is JSON Lines in UTF-8, plain or gzipped.")
    lines = gzip.GzipFile(fileobj=file) if start.startswith(b"\x1f\x8b") else file
    try:
        while line := lines.readline(LONGEST_LINE):
            if not (match := _START.match(line)):
                if not (line := line.removeprefix(codecs.BOM_UTF8).strip()):
                    continue
                if not (match := _START.match(line)):
                    raise BrokenLog(seq, _REWRITTEN)
            if _CR in line and b'\r{"hash":"' in line:
                raise Invalid(f"{name} ends its lines with CR alone. Save it with LF or CRLF.")
            yield unhexlify(match[1]), b"{" + line[match.end() :].rstrip()
            seq += 1
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise BrokenLog(seq, f"the gzip stream is damaged or cut short ({error}).") from None
    if seq == 1 and not may_be_empty:
        raise Invalid(f"{name} holds no events. If it came from an export, that may have failed.")
