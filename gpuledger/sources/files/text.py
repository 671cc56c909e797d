"""A user's file as text."""

import gzip
import io
import json
import sys
import zlib
from contextlib import nullcontext
from pathlib import Path

from gpuledger.errors import BadInput

LARGEST_BYTES = 256 * 1024 * 1024


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or UTF-32, gzipped or not, with `\\n` for every line ending. `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            return to_text(file.read(LARGEST_BYTES + 1), str(path))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def to_text(data: bytes, name: str) -> str:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise BadInput(f"{name}: a damaged gzip file: {error}") from None
    if len(data) > LARGEST_BYTES:
        raise BadInput(f"{name}: larger than {LARGEST_BYTES >> 20} MiB")
    if data.startswith(b"PK\x03\x04"):
        raise BadInput(f"{name}: a workbook or a zip archive, not text. Save the sheet as CSV, or unpack it")
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{name}, line {line}: not {error.encoding.upper()} text. Save the file as UTF-8") from None
