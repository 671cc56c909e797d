"""A report as a table, the same in the API's CSV and on the command line."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from msgspec import Struct, structs

from ledger.core.model.reports.report import R, Report, ReportRow


def columns_of(report: Report[R], row: type[R]) -> dict[str, Callable[[R], object]]:
    """The step's `start`, the keys, and then the figures. One inside another is named for both, as `outer_inner`."""
    columns: dict[str, Callable[[R], object]] = {"start": attrgetter("start")} if report.step else {}
    columns |= {key: _key(key) for key in report.by}
    figures = (path for path in _paths(row) if path not in ReportRow.__struct_fields__)
    return columns | {path.replace(".", "_"): attrgetter(path) for path in figures}


def _key(key: str) -> Callable[[ReportRow], object]:
    return lambda row: row.key[key]


def _paths(struct: Any) -> Iterator[str]:
    for field in structs.fields(struct):
        if isinstance(field.type, type) and issubclass(field.type, Struct):
            yield from (f"{field.name}.{path}" for path in _paths(field.type))
        else:
            yield field.name
