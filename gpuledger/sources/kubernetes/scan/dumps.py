"""The objects in a file that kubectl printed, as JSON or YAML."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

import msgspec
import yaml
from msgspec import Raw, Struct, field

from gpuledger.errors import BadInput
from gpuledger.sources.kubernetes.scan.yaml_stream import Unusable, YamlStream

SAVE_IT = "Save the output of `kubectl get nodes,pods -A -o json`"
# JSON is held whole while it is read. kubectl prints about 600 MB for 40,000 pods.
LARGEST_JSON_BYTES = 4 * 2**30
CHUNK = 2**20


class Names(Struct, rename="camel", frozen=True, gc=False):
    name: str = ""
    namespace: str = ""
    uid: str = ""
    resource_version: str = ""
    next_page: str = field(default="", name="continue")


class Dumped(NamedTuple):
    api_version: str
    kind: str
    names: Names
    json: Raw


class _Header(Struct, rename="camel", gc=False):
    api_version: str = ""
    kind: str = ""
    metadata: Names | None = None
    items: Raw = Raw()


_header = msgspec.json.Decoder(_Header).decode
_list = msgspec.json.Decoder(list[Raw] | None).decode
_is_array = re.compile(rb"\s*\[").match


def objects_in(path: Path) -> Iterator[Dumped]:
    """`-` is standard input. The file may be gzipped, in UTF-16, and have any number of lists and objects."""
    name = "standard input" if str(path) == "-" else str(path)
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else path.open("rb") as file:
            documents = 0
            for document in _documents(_as_text(file)):
                documents += 1
                yield from _objects(document, _Header(), f"document {documents}")
            if not documents:
                raise ValueError(f"it is empty. {SAVE_IT}")
    except UnicodeError:
        raise BadInput(f"{name}: not UTF-8 or UTF-16 text. {SAVE_IT}") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise BadInput(f"{name}: a damaged gzip file: {error}") from None
    except OSError as error:
        raise BadInput(f"{name}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        # The parser's own message quotes the line, and a pod's may hold a secret.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BadInput(f"{name}, line {line}: not YAML or JSON: {error.problem}") from None
    except yaml.YAMLError:
        raise BadInput(f"{name}: not YAML or JSON: it has a control character. {SAVE_IT}") from None
    except RecursionError:
        raise BadInput(f"{name}: nested too deeply") from None
    except Unusable as error:
        raise BadInput(f"{name}, {error}. {SAVE_IT}") from None
    except ValueError as error:
        raise BadInput(f"{name}: {error}") from None


class _Text(io.TextIOBase):
    """A text whose `start`, up to something that is not blank, has been looked at. A pipe cannot be read twice."""

    def __init__(self, text: TextIO) -> None:
        self._text, self.start = text, ""
        while not self.start.strip() and (more := text.read(CHUNK)):
            self.start += more

    def read(self, size: int | None = -1, /) -> str:
        start, self.start = self.start, ""
        return start or self._text.read(CHUNK)


def _as_text(file: io.BufferedReader) -> _Text:
    source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    return _Text(io.TextIOWrapper(source, json.detect_encoding(source.peek(4)[:4])))


def _documents(text: _Text) -> Iterator[Raw]:
    if not text.start.lstrip().startswith(("{", "[")):
        return (Raw(msgspec.json.encode(document)) for document in YamlStream(text).documents())
    data = bytearray()
    while chunk := text.read():
        data += chunk.encode()
        if len(data) > LARGEST_JSON_BYTES:
            raise ValueError(f"more than {LARGEST_JSON_BYTES >> 30} GiB of JSON. Give several files")
    try:
        return iter(msgspec.json.Decoder(Raw).decode_lines(data))
    except msgspec.DecodeError as error:
        cause, _, at = str(error).removeprefix("JSON is malformed: ").removesuffix(")").partition(" (byte ")
        if not at.isdecimal():
            raise ValueError("the JSON is cut short. Save it again") from None
        line = data.count(b"\n", 0, int(at)) + 1
        raise ValueError(f"not JSON at line {line}: {cause}") from None


def _objects(document: Raw, within: _Header, place: str) -> Iterator[Dumped]:
    """In a list as the API server sends it, such as a PodList, the items do not repeat their kind."""
    if _is_array(document):
        header = _Header(kind="List", items=document)
    else:
        try:
            header = _header(document)
        except msgspec.ValidationError as error:
            raise ValueError(f"{place} is not a Kubernetes object ({error}). {SAVE_IT}") from None
    kind, names = header.kind or within.kind.removesuffix("List"), header.metadata or Names()
    if header.items and header.api_version and not kind:
        # kubectl prints `kind` after the items, and what is left of YAML that was cut is still YAML.
        raise ValueError(f"{place} is a list with no `kind`, so it is cut short. Save it again")
    if header.items and (kind.endswith("List") or not kind):
        if names.next_page:
            raise ValueError(f"{place} is only one page of a list. {SAVE_IT}")
        for number, item in enumerate(_items(header.items, place), 1):
            yield from _objects(item, header, f"item {number} of {place}")
    elif kind:
        yield Dumped(header.api_version or within.api_version, kind, names, document)
    else:
        raise ValueError(f"{place} has no `kind`, so it is not a Kubernetes object. {SAVE_IT}")


def _items(items: Raw, place: str) -> list[Raw]:
    try:
        return _list(items) or []
    except msgspec.ValidationError:
        raise ValueError(f"the `items` of {place} are not a list") from None
