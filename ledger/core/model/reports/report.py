"""The shape of every report."""

from datetime import datetime
from typing import Generic, TypeVar

from msgspec import Struct


class ReportRow(Struct, frozen=True):
    """`key` has a value for each of the report's `by`, and `start` is that of its step. The figures follow."""

    key: dict[str, str | None]
    start: datetime | None


R = TypeVar("R", bound=ReportRow)


class Report(Struct, Generic[R], frozen=True, rename={"since": "from", "until": "to"}):
    """All rows at once, from the log up to `seq`. `to` is where the window ended, which is never after now."""

    items: list[R]
    seq: int
    since: datetime | None
    until: datetime
    by: list[str]
    step: str | None
    tz: str
