"""One request for a page: who asks, its cluster, the zone and the moment that it shows, and its parameters."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

import msgspec
from fastapi import Depends, Request, Response
from pydantic import BaseModel, BeforeValidator, ValidationError, ValidationInfo

from api.console import zones
from api.console.answering import html
from api.console.entries import Entry, newest_first
from api.console.links import Links, with_query
from api.console.names import Names, Viewer
from api.http.clusters import status_of
from api.http.context import Context, Ledger
from api.http.parameters import PathId, Seq, Text
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import Forbidden, Invalid, NotFound
from ledger.core.model.values import ROOT, is_within, widest_queues
from ledger.core.model.views import Page, StatusView
from ledger.log import heads, read
from ledger.log.bounded import Found
from projections.history.queries import Moment
from projections.read_models import usage
from projections.read_models.reading import Reading, reading

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


def _time(text: Any, info: ValidationInfo) -> datetime:
    return zones.read(text, info.context or UTC)


Time = Annotated[datetime, BeforeValidator(_time)]


class InZone(BaseModel):
    tz: Text | None = None


class When(BaseModel):
    at: Time | None = None
    seq: Seq | None = None


@dataclass(frozen=True)
class Visit:
    """`seq` and `time` are the moment on show. Unless the page is `pinned` to it, that is the present."""

    request: Request
    ledger: Context
    status: StatusView
    clusters: list[str]
    moment: Moment
    seq: int
    time: datetime
    zone: ZoneInfo
    link: Links

    @property
    def cluster(self) -> str:
        return self.status.cluster

    @property
    def page(self) -> str:
        """The first part of the path, after the cluster."""
        return "".join(self.request.scope["path"].split("/")[4:5])

    @property
    def pinned(self) -> bool:
        return self.moment != Moment()

    @property
    def queue(self) -> str | None:
        """The one that the visitor is limited to."""
        return self.link.queue

    def within(self, queue: str | None = None) -> str | None:
        """The queue to filter by: the one asked for, or else all that the visitor may see."""
        if queue is not None and not is_within(queue, self.queue or ROOT):
            raise Forbidden(f"This shows more than queue {self.queue}, to which you are limited.")
        return queue or self.queue

    @property
    def given(self) -> dict[str, str]:
        """A form sends its empty fields too."""
        return {name: value.strip() for name, value in self.request.query_params.items() if value.strip()}

    def parameters(self, model: type[M]) -> M:
        try:
            return model.model_validate(self.given, context=self.zone)
        except ValidationError as error:
            first = error.errors()[0]
            mismatch = first["type"] == "string_pattern_mismatch"
            cause = "is not in a form that the ledger knows" if mismatch else first["msg"].removeprefix("Value error, ")
            raise Invalid(f"`{first['loc'][0]}`: {cause}.") from None

    def time_field(self, name: str | None = None) -> tuple[str, str]:
        """The type and value of the input for a parameter, or for the moment on show. Bad text stays as typed."""
        if name is not None and name not in self.given:
            return "datetime-local", ""
        try:
            return zones.field(zones.read(self.given[name], self.zone) if name else self.time, self.zone)
        except ValueError:
            return "text", self.given[name or ""]

    def choices(self) -> Iterator[tuple[str, datetime]]:
        """For each wall time given that is skipped or comes twice, the moments that may be meant."""
        for name in self.given.keys() & {"at", "from", "to"}:
            try:
                zones.read(self.given[name], self.zone)
            except zones.UnclearTime as unclear:
                yield from ((name, moment) for moment in unclear.readings)
            except ValueError:
                continue

    def here(self, **changes: object) -> str:
        """This page with other parameters, from its first rows."""
        return with_query(self.request.url.path, {**self.given, "cursor": None, "before": None, **changes})

    def reading(self) -> AbstractAsyncContextManager[Reading]:
        return reading(self.ledger.database, self.cluster)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.queue, self.zone)

    async def names(self, ids: Iterable[str | None]) -> Names:
        async with self.reading() as look:
            return await self.viewer.names(look, ids)

    async def latest(self, wanted: EventFilter, limit: int) -> Found[Entry]:
        """Newest first, and none after the moment on show."""
        async with self.reading() as look:
            return await newest_first(look, self.viewer, wanted, self.seq, limit)

    def only(self, page: Page[T], what: str) -> T:
        if not page.items:
            raise NotFound(f"There was no {what} at that moment." if self.pinned else f"There is no {what}.")
        return page.items[0]

    async def show(self, template: str, /, **values: object) -> Response:
        return await html(self.request, template, visit=self, link=self.link, **values)


def visible(request: Request, clusters: list[heads.Head]) -> list[heads.Head]:
    """A token for one cluster does not learn of the others."""
    return [head for head in clusters if any(rule.cluster in (None, head.name) for rule in request.scope["actors"])]


def _links(request: Request, cluster: str) -> Links:
    queues = widest_queues(request.scope["actors"], cluster)
    return Links(cluster, queue=request.scope["actor"].queue, queues=tuple(queues) if len(queues) > 1 else ())


async def time_of(look: Reading, seq: int) -> datetime:
    """When an event took effect. Position 0 stands at the log's first event."""
    return await read.time_at(look.connection, look.head.id, max(seq, 1)) if look.head.seq else look.now


async def _visit(request: Request, ledger: Ledger, cluster: PathId) -> Visit:
    """It is made in steps, so that the page about a bad zone or moment still has its frame and its form."""
    status, link = await status_of(ledger, cluster), _links(request, cluster)
    async with reading(ledger.database, cluster) as look:
        clusters = [head.name for head in visible(request, await heads.all_heads(look.connection))]
        now = look.now.astimezone(UTC)
        visit = Visit(request, ledger, status, clusters, Moment(), look.head.seq, now, ZoneInfo("UTC"), link)
        request.state.visit = visit
        request.state.visit = visit = _in_its_zone(visit)
        request.state.visit = visit = await _at_its_moment(visit, look)
    return visit


def _in_its_zone(visit: Visit) -> Visit:
    tz = visit.parameters(InZone).tz
    return replace(visit, zone=usage.zone(tz or "UTC"), link=msgspec.structs.replace(visit.link, tz=tz))


async def _at_its_moment(visit: Visit, look: Reading) -> Visit:
    when = visit.parameters(When)
    position = await look.position(when.at, when.seq)
    time = min(when.at or visit.time, visit.time) if when.seq is None else await time_of(look, when.seq)
    link = msgspec.structs.replace(visit.link, moment=when.model_dump(exclude_none=True))
    seq = visit.seq if position is None else position
    return replace(visit, moment=Moment(when.at, when.seq), seq=seq, time=time.astimezone(UTC), link=link)


Visiting = Annotated[Visit, Depends(_visit)]
