"""Saved output of Slurm's commands as text, read as it is needed."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TextIO

from gpuledger.errors import BadInput


@contextmanager
def opened(path: Path) -> Iterator[TextIO]:
    """UTF-8, UTF-16 or UTF-32, gzipped or not. `-` is standard input. Slurm passes on any bytes that users give it."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            source: Any = file
            data: Any = io.BufferedReader(source)
            if data.peek(2).startswith(b"\x1f\x8b"):
                data = gzip.GzipFile(fileobj=data)
            if data.peek(4).startswith(b"PK\x03\x04"):
                raise BadInput(f"{path}: a workbook or a zip archive, not text. Give the output as Slurm printed it")
            yield io.TextIOWrapper(data, json.detect_encoding(data.peek(4)[:4]), errors="replace")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise BadInput(f"{path}: a damaged gzip file: {error}") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
