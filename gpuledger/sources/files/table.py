"""A table as people save it: any usual delimiter, columns in any order and case, a title above, blank rows between."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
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


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:60]}...")


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the line that the row starts on, as an editor or a spreadsheet counts."""

    file: str
    number: int
    cells: dict[str, str]

    def error(self, cause: str) -> BadInput:
        return BadInput(f"{self.file}, row {self.number}: {cause}")

    def bad(self, column: str, cause: str) -> BadInput:
        return self.error(f"`{column}` is {quoted(self.cells[column])}, {cause}")

    def text(self, column: str) -> str | None:
        text = self.cells.get(column, "")
        if "\0" in text or len(text) > limits.TEXT_LENGTH:
            raise self.bad(column, f"which has a NUL or more than {limits.TEXT_LENGTH} characters")
        return None if text.casefold() in EMPTY else text

    def required(self, column: str) -> str:
        if (text := self.text(column)) is None:
            raise self.error(f"`{column}` is empty")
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
    """The rows under the first line that names all the `required` columns. `absent` are the optional ones it lacks."""

    def __init__(self, text: str, file: str, required: Collection[str], optional: Collection[str] = ()) -> None:
        self._file = file
        self._lines = io.StringIO(text).readlines()
        self._header_row, self._delimiter, self._header = self._find_header(required)
        self._places = {}
        for column in (*required, *optional):
            if self._header.count(column) > 1:
                raise BadInput(f"{file}, row {self._header_row}: two columns are named `{column}`")
            if column in self._header:
                self._places[column] = self._header.index(column)
        self.absent = [column for column in optional if column not in self._header]

    def _find_header(self, required: Collection[str]) -> tuple[int, str, list[str]]:
        nearest_row, fewest_missing = 0, list(required)
        for number, line in enumerate(self._lines[:TITLE_LINES], 1):
            for delimiter in DELIMITERS:
                try:
                    header = [column_name(cell) for cell in next(_reader([line], delimiter), [])]
                except csv.Error:
                    continue
                missing = [column for column in required if column not in header]
                if not missing:
                    return number, delimiter, header
                if len(missing) < len(fewest_missing):
                    nearest_row, fewest_missing = number, missing
        names = ", ".join(f"`{column}`" for column in fewest_missing)
        if nearest_row:
            raise BadInput(f"{self._file}, row {nearest_row}: the header lacks {names}")
        raise BadInput(f"{self._file}, row 1: no header with the columns {names}")

    def __iter__(self) -> Iterator[Row]:
        width = max(place for place, column in enumerate(self._header) if column) + 1
        for number, cells in self._records():
            if not any(cells) or self._repeats_header(cells):
                continue
            row = Row(self._file, number, {name: cells[at] for name, at in self._places.items() if at < len(cells)})
            if len(cells) < width or any(cells[len(self._header) :]):
                raise row.error(f"{len(cells)} cells, but the header in row {self._header_row} has {width}")
            yield row

    def _repeats_header(self, cells: list[str]) -> bool:
        return all(at < len(cells) and column_name(cells[at]) == name for name, at in self._places.items())

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        reader = _reader(islice(self._lines, self._header_row, None), self._delimiter)
        number = self._header_row + 1
        try:
            for cells in reader:
                yield number, [cell.strip() for cell in cells]
                number = self._header_row + reader.line_num + 1
        except csv.Error as error:
            raise BadInput(f"{self._file}, row {number}: a quote is out of place or never closed ({error})") from None


def _reader(lines: Iterable[str], delimiter: str) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
