"""Path and query parameters. An unknown one is refused, since a mistyped filter would otherwise match everything."""

import re
from collections import Counter
from datetime import datetime
from typing import Annotated, Any, get_origin

import msgspec
from fastapi import Path, Query, Request
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from api.http.parsing import PLAIN_WORDS
from api.people import person
from ledger.core.model import limits, values
from ledger.core.model.refusals import Invalid
from ledger.core.model.statements import MONTH_PATTERN
from ledger.log.chain import Position
from projections.history.queries import Moment
from projections.read_models.reading import Paging


def _pattern(python: str) -> str:
    return python.replace(r"\Z", "$")


def _time(text: Any) -> datetime:
    try:
        # An offset's plus sign that was not escaped arrives as a space.
        time: datetime = msgspec.convert(re.sub(r" (\d\d:\d\d)$", r"+\1", text), values.Time)
    except msgspec.ValidationError:
        raise ValueError("must be an RFC 3339 time with an offset, such as 2026-03-01T09:00:00Z") from None
    return min(max(time, values.EARLIEST), values.LATEST).astimezone(values.EARLIEST.tzinfo)


def _actor(name: str) -> str:
    if not re.match(values.ACTOR_PATTERN, name):
        issuer, sub = name.split("#", 1) if re.match("https?://[!-~]+#", name) else ("ISSUER", name)
        raise ValueError(
            f"Expected {PLAIN_WORDS[values.NAME_PATTERN]}, or a person's ISSUER#SUB with the SUB percent-encoded, "
            f"as in {person(issuer, sub)}"
        )
    return name


_POSITION = r"^[0-9]{1,16}:[0-9a-fA-F]{64}$"
_LABEL = r"^[^\x00=]*=[^\x00]*$"
PATTERN_WORDS = {_pattern(pattern): words for pattern, words in PLAIN_WORDS.items()} | {
    _LABEL: "a key and its value, such as team=vision",
    _POSITION: "a position, SEQ:HASH, with the hash's 64 hex digits",
}

Id = Annotated[str, StringConstraints(pattern=_pattern(values.ID_PATTERN), max_length=limits.ID_LENGTH)]
ActorName = Annotated[str, StringConstraints(max_length=limits.ACTOR_LENGTH), AfterValidator(_actor)]
QueuePath = Annotated[str, StringConstraints(pattern=_pattern(values.QUEUE_PATTERN))]
Text = Annotated[str, StringConstraints(pattern=_pattern(values.TEXT_PATTERN), max_length=limits.TEXT_LENGTH)]
Label = Annotated[str, StringConstraints(pattern=_LABEL, max_length=2 * limits.TEXT_LENGTH + 1)]
Time = Annotated[datetime, BeforeValidator(_time)]
Seq = Annotated[int, Field(ge=0, le=limits.AMOUNT)]
Heads = Annotated[
    list[Annotated[str, StringConstraints(pattern=_POSITION)]],
    Field(max_length=100, description="`SEQ:HASH`, a position kept elsewhere, through which the log must pass."),
]

PathId = Annotated[str, Path(pattern=_pattern(values.ID_PATTERN), max_length=limits.ID_LENGTH)]
PathMonth = Annotated[str, Path(pattern=_pattern(MONTH_PATTERN))]
PathQueue = Annotated[str, Path(pattern=_pattern(values.QUEUE_PATTERN))]


def positions(heads: list[str]) -> list[Position]:
    return [Position(int(seq), bytes.fromhex(hash)) for seq, _, hash in (head.partition(":") for head in heads)]


def keys_in(by: str) -> list[str]:
    return [key.strip() for key in by.split(",")] if by else []


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")


Nothing = Annotated[Parameters, Query()]


async def refuse_repeats(request: Request) -> None:
    """FastAPI would keep the last value, and answer another question than the one asked."""
    times = Counter(name for name, _ in request.query_params.multi_items())
    for declared in request.scope["route"].dependant.query_params:
        model = declared.field_info.annotation
        for name, field in getattr(model, "model_fields", {}).items():
            if times[given := field.alias or name] > 1 and get_origin(field.annotation) is not list:
                hint = " Join its keys with commas." if given == "by" else ""
                raise Invalid(f"`{given}` may be given only once.{hint}")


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
