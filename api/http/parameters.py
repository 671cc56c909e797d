"""Path and query parameters. An unknown one is refused, since a mistyped filter would otherwise match everything."""

import re
from datetime import datetime
from typing import Annotated, Any

import msgspec
from fastapi import Path
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from ledger.core import limits, values
from projections.queries import Moment
from projections.reading import Paging


def _pattern(python: str) -> str:
    return python.replace(r"\Z", "$")


def _time(text: Any) -> datetime:
    try:
        # An offset's plus sign that was not escaped arrives as a space.
        time: datetime = msgspec.convert(re.sub(r" (\d\d:\d\d)$", r"+\1", text), values.Time)
    except msgspec.ValidationError:
        raise ValueError("must be an RFC 3339 time with an offset, such as 2026-03-01T09:00:00Z") from None
    return min(max(time, values.EARLIEST), values.LATEST).astimezone(values.EARLIEST.tzinfo)


Id = Annotated[str, StringConstraints(pattern=_pattern(values.ID_PATTERN), max_length=limits.ID_LENGTH)]
QueuePath = Annotated[str, StringConstraints(pattern=_pattern(values.QUEUE_PATTERN))]
Text = Annotated[str, StringConstraints(pattern=_pattern(values.TEXT_PATTERN), max_length=limits.TEXT_LENGTH)]
Label = Annotated[str, StringConstraints(pattern=r"^[^\x00=]*=[^\x00]*$", max_length=2 * limits.TEXT_LENGTH + 1)]
Labels = Annotated[
    list[Label], Field(max_length=limits.LABELS, description="`key=value`. Repeat it to require several.")
]
Time = Annotated[datetime, BeforeValidator(_time)]
Seq = Annotated[int, Field(ge=0, le=limits.AMOUNT)]

PathId = Annotated[str, Path(pattern=_pattern(values.ID_PATTERN), max_length=limits.ID_LENGTH)]
PathQueue = Annotated[str, Path(pattern=_pattern(values.QUEUE_PATTERN))]


def pairs(labels: list[str]) -> tuple[tuple[str, str], ...]:
    return tuple((key, value) for key, _, value in (label.partition("=") for label in labels))


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Paged(Parameters):
    limit: int = Field(100, ge=1, le=limits.PAGE_ROWS)
    cursor: str | None = Field(None, max_length=2 * limits.TEXT_LENGTH, description="The `next` of the page before.")

    @property
    def paging(self) -> Paging:
        return Paging(self.limit, self.cursor)


class AsOf(Parameters):
    at: Time | None = Field(None, description="As it stood at this time.")
    seq: Seq | None = Field(None, description="As it stood with this many events applied.")

    @property
    def moment(self) -> Moment:
        return Moment(self.at, self.seq)


class Listing(Paged, AsOf):
    pass


class Window(Paged):
    start: Time | None = Field(None, alias="from", description="The window's start, inclusive.")
    end: Time | None = Field(None, alias="to", description="The window's end, exclusive.")
