"""A table as people save it: any usual delimiter, columns in any order and case, a title above, blank rows between."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from gpuledger.errors import BadInput
from gpuledger.sources.files import numbers
from ledger.core.model import limits
from ledger.core.model.values import ID_PATTERN

if TYPE_CHECKING:
    from _csv import Reader

DELIMITERS = ",;\t|"
TITLE_LINES = 100
EMPTY = frozenset({"", "-", "nan", "na", "n/a", "#n/a", "<na>", "null", "none", "\\n"})

_ID = re.compile(ID_PATTERN)


class MissingColumns(BadInput):
    """No line of a file names all the columns that are required."""


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:60]}...")


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the line that the row starts on, as an editor or a spreadsheet counts."""

    file: str
    number: int
    cells: dict[str, str]
    headings: Mapping[str, str]

    def heading(self, column: str) -> str:
        return self.headings.get(column) or column

    def error(self, cause: str) -> BadInput:
        return BadInput(f"{self.file}, row {self.number}: {cause}")

    def bad(self, column: str, cause: str) -> BadInput:
        return self.error(f"`{self.heading(column)}` is {quoted(self.cells[column])}, {cause}")

    def text(self, column: str) -> str | None:
        text = self.cells.get(column, "")
        if "\0" in text or len(text) > limits.TEXT_LENGTH:
            raise self.bad(column, f"which has a NUL or more than {limits.TEXT_LENGTH} characters")
        return None if text.casefold() in EMPTY else text

    def required(self, column: str) -> str:
        if (text := self.text(column)) is None:
            raise self.error(f"`{self.heading(column)}` is empty")
        return text

    def id(self, column: str, longest: int = limits.ID_LENGTH) -> str:
        if not _ID.match(text := self.required(column)) or len(text) > longest:
            raise self.bad(column, f"but an id is up to {longest} letters, digits and `._:-`, with none of those first")
        return text

    def whole(self, column: str, most: int = limits.AMOUNT, *, default: int | None = None) -> int:
        if default is not None and self.text(column) is None:
            return default
        try:
            return numbers.whole(self.required(column), most)
        except ValueError as error:
            raise self.bad(column, str(error)) from None


def column_name(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().lstrip("#\ufeff").strip().casefold())


class Table:
    """The rows under the first line that names all the `required` columns. `absent` are the optional ones it lacks.

    `headings` has the file's own name for a column, which is empty for one that is not to be read.
    """

    def __init__(
        self,
        text: str,
        file: str,
        required: Collection[str],
        optional: Collection[str] = (),
        headings: Mapping[str, str] | None = None,
    ) -> None:
        self.file, self._headings = file, dict(headings or {})
        self._lines = io.StringIO(text).readlines()
        self._find_header(required)
        claimed = {self._name(column) for column in (*required, *optional) if column in self._headings}
        self._places = {}
        for column in (*required, *optional):
            name = self._name(column)
            if name and name not in self._header:
                # Of two files that are read with the same headings, one may have the column under our name.
                self._headings.pop(name := column, None)
            if not name or (name in claimed and column not in (*required, *self._headings)):
                continue
            if self._header.count(name) > 1:
                raise BadInput(f"{file}, row {self._header_row}: two columns are named `{name}`")
            if name in self._header:
                self._places[column] = self._header.index(name)
        self.absent = [column for column in optional if column not in self._places]

    def _name(self, column: str) -> str:
        return column_name(self._headings.get(column, column))

    def _find_header(self, required: Collection[str]) -> None:
        """Or the line that comes nearest, to say what it lacks."""
        nearest: tuple[int, int] = (len(required), -1)
        self._header_row, self._delimiter, self._header, lacking = 0, "", list[str](), list(required)
        for number, line in enumerate(self._lines[:TITLE_LINES], 1):
            for delimiter in DELIMITERS:
                try:
                    header = [column_name(cell) for cell in next(_reader([line], delimiter), [])]
                except csv.Error:
                    continue
                missing = [column for column in required if self._name(column) not in filter(None, header)]
                if not missing or (len(missing), -len(header)) < nearest:
                    self._header_row, self._delimiter, self._header, lacking = number, delimiter, header, missing
                    nearest = len(missing), -len(header)
                if not missing:
                    return
        raise MissingColumns(self.lacks(lacking))

    def lacks(self, columns: Iterable[str]) -> str:
        names = ", ".join(f"`{self._headings.get(column) or column}`" for column in columns)
        if not self._header_row:
            return f"{self.file}, row 1: no header with the columns {names}"
        has = ", ".join(filter(None, self._header))
        return f"{self.file}, row {self._header_row}: the header lacks {names}, and has {has[:300]!r}"

    def __iter__(self) -> Iterator[Row]:
        width = max(place for place, column in enumerate(self._header) if column) + 1
        for number, cells in self._records():
            if not any(cells) or self._repeats_header(cells):
                continue
            named = {name: cells[at] for name, at in self._places.items() if at < len(cells)}
            row = Row(self.file, number, named, self._headings)
            if len(cells) < width or any(cells[len(self._header) :]):
                raise row.error(f"{len(cells)} cells, but the header in row {self._header_row} has {width}")
            yield row

    def _repeats_header(self, cells: list[str]) -> bool:
        return all(at < len(cells) and column_name(cells[at]) == self._header[at] for at in self._places.values())

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        reader = _reader(islice(self._lines, self._header_row, None), self._delimiter)
        number = self._header_row + 1
        try:
            for cells in reader:
                yield number, [cell.strip() for cell in cells]
                number = self._header_row + reader.line_num + 1
        except csv.Error as error:
            raise BadInput(f"{self.file}, row {number}: a quote is out of place or never closed ({error})") from None


def _reader(lines: Iterable[str], delimiter: str) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
