"""What commands print: data on stdout, remarks and progress on stderr. Users' text never acts on the terminal."""

import csv
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any

import msgspec

from ledger.core.explanation.cells import cell, csv_cell

ROWS_AT_ONCE = 1000

# Control characters, line separators, and the marks that reorder the text around them.
_ACTIVE = "\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_ACTIVE_IN_TEXT = re.compile(f"[\x00-\x1f{_ACTIVE}]")
_ACTIVE_IN_JSON = re.compile(f"[{_ACTIVE}]")


def safe(text: str) -> str:
    """`text` on one line, with whatever a terminal would act on spelled out."""
    return _ACTIVE_IN_TEXT.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(line: str) -> None:
    print(safe(line))


def note(line: str) -> None:
    with suppress(OSError):
        sys.stdout.flush()  # Where both go to one pipe, they stay in order.
    print(safe(line), file=sys.stderr, flush=True)


def bold(text: str) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty()
    return text if plain else f"\x1b[1m{text}\x1b[0m"


def print_json(value: object, *, indent: int = 2) -> None:
    """With `indent=0`, on one line."""
    encoded = msgspec.json.encode(value)
    _write_json((msgspec.json.format(encoded, indent=indent) if indent else encoded).decode() + "\n")


def print_json_list(values: Iterable[object]) -> None:
    """The same text as for a list of them, in constant memory."""
    values, opening = iter(values), "["
    while some := list(islice(values, ROWS_AT_ONCE)):
        _write_json(opening + msgspec.json.format(msgspec.json.encode(some)).decode()[1:].removesuffix("\n]"))
        opening = ","
    _write_json("[]\n" if opening == "[" else "\n]\n")


def _write_json(text: str) -> None:
    sys.stdout.flush()
    # JSON is UTF-8 whatever the locale says.
    sys.stdout.buffer.write(_ACTIVE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode())


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text if not unicodedata.combining(char))


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "   ".join(text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True)).rstrip()


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], *, empty: str = "Nothing found.") -> None:
    """Aligned columns with `-` for an empty cell, so that `awk` counts them right. `empty` goes to stderr."""
    cells = ([safe(cell(value)) or "-" for value in row] for row in rows)
    widest = [safe(header).upper() for header in headers]
    first = True
    # A long table is printed as it comes. Its columns can only widen.
    while body := list(islice(cells, ROWS_AT_ONCE)):
        header, *lines = _aligned([widest, *body])
        print("\n".join([bold(header), *lines] if first else lines))
        widest, first = [max(column, key=_width) for column in zip(widest, *body, strict=True)], False
    if first:
        note(empty)


def print_fields(fields: Mapping[str, Any] | msgspec.Struct) -> None:
    """One thing, a field a line."""
    named = msgspec.structs.asdict(fields) if isinstance(fields, msgspec.Struct) else fields
    for line in _aligned([(f"{safe(name)}:", safe(cell(value)) or "-") for name, value in named.items()]):
        print(line)


def print_csv(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    rows = iter(rows)
    rows = chain(list(islice(rows, 1)), rows)  # If the first page is refused, not even the header is printed.
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(safe(csv_cell(header)) for header in headers)
    writer.writerows([safe(csv_cell(value)) for value in row] for row in rows)


@contextmanager
def progress(description: str, total: int | None = None, done: int = 0) -> Iterator[Callable[[int], None]]:
    """A bar on stderr; call what it yields with each amount done. Off a terminal, only its last state is printed."""
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(safe(description), total=total, completed=done)
        yield lambda amount: bar.advance(task, amount)
