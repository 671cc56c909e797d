"""The rows of `sacct -P` and `-p`. Slurm quotes nothing, so users' text may hold the delimiter and line ends."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from gpuledger.errors import BadInput
from gpuledger.sources.slurm.sacct.fields import (
    FREE_TEXT,
    NEVER_EMPTY,
    SHAPES,
    USED,
    Record,
    not_an_export,
    require_columns,
)

LINES_BEFORE_HEADER = 20
LINES_OF_A_ROW = 10_000

Lines = Iterator[tuple[int, str]]

_SPREADSHEETS = (",", ";", "\t")


class Layout:
    """The columns of a file, by their names in lower case. The last of `sacct -p` has no name."""

    def __init__(self, columns: Sequence[str], delimiter: str) -> None:
        self.columns, self.delimiter = list(columns), delimiter
        self._free = [place for place, name in enumerate(columns) if name in FREE_TEXT]
        self._used = [(place, name) for place, name in enumerate(columns) if name in USED]
        self._shapes = [(place, SHAPES[name][0]) for place, name in enumerate(columns) if name in SHAPES]
        self._anchors = self._shapes + [(place, bool) for place, name in enumerate(columns) if name in NEVER_EMPTY]

    def is_header(self, cells: list[str]) -> bool:
        first = cells[0].lstrip("\ufeff").lower()
        return first == self.columns[0] and [cell.lower() for cell in cells[1:]] == self.columns[1:]

    def fit(self, cells: list[str], where: str) -> dict[str, str] | None:
        """The fields that are used, if these cells are a whole row."""
        extra = len(cells) - len(self.columns)
        if extra == 0 and all(fits(cells[place]) for place, fits in self._shapes):
            return {name: cells[place] for place, name in self._used}
        if extra <= 0 or not self._free:
            return None
        late, early = self._rejoined(cells, late=True), self._rejoined(cells, late=False)
        if late is None or early is None:
            return None
        if "." not in early["jobid"] and any(late[name] != early[name] for name in late if name not in FREE_TEXT):
            raise BadInput(
                f"{where}: some text holds {self.delimiter!r}, and the row can be read in two ways. "
                "Export with another delimiter, such as: sacct --delimiter='|~|'"
            )
        # Between two columns of free text the border is not known, and a name is the likelier to hold anything.
        return max(early, late, key=lambda fields: len(fields.get("jobname", "")))

    def could_begin(self, cells: list[str]) -> bool:
        """Whether these may be a row up to a line end in its text, and not the rest of the row before."""
        known = min(self._free[0] if self._free else len(cells), len(cells) - 1)
        return len(cells) > 1 and all(fits(cells[place]) for place, fits in self._shapes if place < known)

    def fault(self, cells: list[str], where: str) -> BadInput:
        if len(cells) == len(self.columns):
            place = next(place for place, fits in self._shapes if not fits(cells[place]))
            name = self.columns[place]
            return Record(where, {name: cells[place]}).bad(name, SHAPES[name][1])
        hint = "Is the file cut short, or mixed with other output?"
        if self.delimiter == "," and len(cells) > len(self.columns):
            hint = "Slurm's values hold commas, so export with its own delimiter."
        found = self.delimiter.join(cells)[:60]
        return BadInput(f"{where}: {found!r} has {len(cells)} fields, and a row has {len(self.columns)}. {hint}")

    def _rejoined(self, cells: list[str], *, late: bool) -> dict[str, str] | None:
        """Give the surplus cells to the columns of free text, as early or as late as the columns between allow."""
        extra, edges = len(cells) - len(self.columns), [-1, *self._free, len(self.columns)]
        shifts = [0]
        for block in range(1, len(self._free)) if late else range(len(self._free) - 1, 0, -1):
            choices = range(shifts[-1], extra + 1)
            shapes = [shape for shape in self._anchors if edges[block] < shape[0] < edges[block + 1]]
            for choice in choices:
                if all(fits(cells[place + (choice if late else extra - choice)]) for place, fits in shapes):
                    shifts.append(choice)
                    break
            else:
                return None
        shifts = [*shifts, extra] if late else [0, *(extra - shift for shift in reversed(shifts))]
        row = list(cells)
        for block, place in enumerate(self._free):
            last = place + shifts[block + 1] - shifts[block] + 1
            row[place:last] = [self.delimiter.join(row[place:last])]
        return {name: row[place] for place, name in self._used} if all(f(row[p]) for p, f in self._shapes) else None


def records(text: Iterator[str], file: str, columns: Sequence[str] | None) -> Iterator[Record]:
    lines: Lines = ((number, line.removesuffix("\n")) for number, line in enumerate(text, 1))
    if columns is None:
        layout, quoted = _find_header(lines, file)
    else:
        first = next((line for line in lines if line[1].strip()), None)
        trailing = first is not None and first[1].endswith("|") and first[1].count("|") >= len(columns)
        layout, quoted = Layout([*columns, ""] if trailing else columns, "|"), False
        lines = chain([first] if first else [], lines)
    require_columns(file, layout.columns)
    return (_quoted_rows if quoted else _rows)(lines, layout, file)


def column_names(option: str) -> list[str]:
    """From what `sacct -o` was given, which may have widths: `JobID,JobName%30`."""
    return [name.partition("%")[0].lower() for name in re.split(r"[\s,|]+", option) if name]


def _find_header(lines: Lines, file: str) -> tuple[Layout, bool]:
    """Also whether cells may be in quotes, as a spreadsheet saves them."""
    empty = True
    for _, line in islice(lines, LINES_BEFORE_HEADER):
        empty = empty and not line.strip()
        plain = re.sub(r'[ _"]', "", line).lower()
        if "sacct" in plain:
            continue
        if len(USED.keys() & re.findall(r"\w+", plain)) > 1 and (match := re.match(r"\w+(\W+)\w", plain)):
            quoted = len(match[1]) == 1 and (match[1] in _SPREADSHEETS or '"' in line)
            return Layout(plain.split(match[1]), match[1]), quoted
        if len(USED.keys() & line.lower().split()) > 1:
            raise not_an_export(file, "its columns are padded with spaces, and sacct then cuts long values short")
    raise not_an_export(file, "it is empty" if empty else "it has no header. Name its columns with --columns")


def _quoted_rows(lines: Lines, layout: Layout, file: str) -> Iterator[Record]:
    if (first := next(lines, None)) is None:
        return
    reader = csv.reader((line + "\n" for _, line in chain([first], lines)), delimiter=layout.delimiter, strict=True)
    try:
        for cells in reader:
            cells, where = [cell.strip() for cell in cells], f"{file}, line {first[0] + reader.line_num - 1}"
            if any(cells) and not layout.is_header(cells):
                if (fields := layout.fit(cells, where)) is None:
                    raise layout.fault(cells, where)
                yield Record(where, fields)
    except csv.Error as error:
        raise BadInput(f"{file}, line {first[0] + reader.line_num - 1}: {error}") from None


def _rows(lines: Lines, layout: Layout, file: str) -> Iterator[Record]:
    """A row is given out once the next has begun, since its last column may go on in the following lines."""
    done: Record | None = None
    begun: list[str] = []
    first, start, where = [""], 0, ""
    last = layout.columns[-1]
    for number, line in lines:
        cells, here = line.split(layout.delimiter), f"{file}, line {number}"
        if not begun and (not line.strip(" \t" + layout.delimiter) or layout.is_header(cells)):
            continue
        fields = layout.fit(cells, here)
        if fields is None and not begun and (padded := [cell.strip() for cell in cells]) != cells:
            fields = layout.fit(padded, here)
        if begun:
            in_first_column = len(begun) == 1 and layout.columns[0] in FREE_TEXT
            if (fields and not in_first_column) or number - start > LINES_OF_A_ROW:
                raise layout.fault(first, where)
            begun[-1:] = [f"{begun[-1]}\n{cells[0]}", *cells[1:]]
            fields, here = layout.fit(begun, where), where
        elif fields is None and done and last in FREE_TEXT and _is_tail(layout, cells):
            done.fields.update({last: f"{done.fields[last]}\n{line}"} if last in USED else {})
        elif fields is None:
            begun, first, start, where = list(cells), cells, number, here
        if fields is not None:
            yield from [done] if done else []
            done, begun = Record(here, fields), []
    if begun:
        raise layout.fault(first, where)
    yield from [done] if done else []


def _is_tail(layout: Layout, cells: list[str]) -> bool:
    """Whether a line that is no row goes on from the row before. It may as well begin a name in the first column."""
    return layout.columns[0] != "jobname" and len(cells) < len(layout.columns) and not layout.could_begin(cells)
