"""One request for a page: its cluster, the moment that it shows, and its parameters."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request, Response
from pydantic import BaseModel, BeforeValidator, ValidationError

from api.console.answering import html
from api.console.links import Links, with_query
from api.http.clusters import status_of
from api.http.context import Context, Ledger
from api.http.parameters import PathId, Seq
from ledger.core.model.refusals import Invalid, NotFound
from ledger.core.model.values import in_utc
from ledger.core.model.views import Page, StatusView
from ledger.log import heads, read
from projections.history.queries import Moment
from projections.read_models.reading import Reading, reading

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


def _time(text: Any) -> datetime:
    """The console speaks UTC, and a browser's date field sends no offset."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("must be a time such as 2026-03-01T09:00:00Z") from None
    return in_utc(time if time.tzinfo else time.replace(tzinfo=UTC), "time")


Time = Annotated[datetime, BeforeValidator(_time)]


class When(BaseModel):
    at: Time | None = None
    seq: Seq | None = None


def _given(request: Request) -> dict[str, str]:
    """A form sends its empty fields too."""
    return {name: value.strip() for name, value in request.query_params.items() if value.strip()}


def _parse(request: Request, model: type[M]) -> M:
    try:
        return model.model_validate(_given(request))
    except ValidationError as error:
        first = error.errors()[0]
        mismatch = first["type"] == "string_pattern_mismatch"
        cause = "is not in a form that the ledger knows" if mismatch else first["msg"].removeprefix("Value error, ")
        raise Invalid(f"`{first['loc'][0]}`: {cause}.") from None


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
    link: Links

    @property
    def cluster(self) -> str:
        return self.status.cluster

    @property
    def pinned(self) -> bool:
        return self.moment != Moment()

    @property
    def given(self) -> dict[str, str]:
        return _given(self.request)

    def parameters(self, model: type[M]) -> M:
        return _parse(self.request, model)

    def here(self, **changes: object) -> str:
        """This page with other parameters, from its first rows."""
        return with_query(self.request.url.path, {**self.given, "cursor": None, "before": None, **changes})

    def reading(self) -> AbstractAsyncContextManager[Reading]:
        return reading(self.ledger.database, self.cluster)

    def only(self, page: Page[T], what: str) -> T:
        if not page.items:
            raise NotFound(f"There was no {what} at that moment." if self.pinned else f"There is no {what}.")
        return page.items[0]

    async def show(self, template: str, /, **values: object) -> Response:
        return await html(self.request, template, visit=self, link=self.link, **values)


def visible(request: Request, clusters: list[heads.Head]) -> list[heads.Head]:
    """A token for one cluster does not learn of the others."""
    own = getattr(request.scope.get("actor"), "cluster", None)
    return [head for head in clusters if own in (None, head.name)]


async def time_of(look: Reading, seq: int) -> datetime:
    """When an event took effect. Position 0 stands at the log's first event."""
    return await read.time_at(look.connection, look.head.id, max(seq, 1)) if look.head.seq else look.now


async def _visit(request: Request, ledger: Ledger, cluster: PathId) -> Visit:
    when, status = _parse(request, When), await status_of(ledger, cluster)
    async with reading(ledger.database, cluster) as look:
        position = await look.position(when.at, when.seq)
        time = min(when.at or look.now, look.now) if when.seq is None else await time_of(look, when.seq)
        clusters = [head.name for head in visible(request, await heads.all_heads(look.connection))]
    seq = look.head.seq if position is None else position
    link = Links(cluster, when.model_dump(exclude_none=True))
    visit = Visit(request, ledger, status, clusters, Moment(when.at, when.seq), seq, time.astimezone(UTC), link)
    request.state.visit = visit
    return visit


Visiting = Annotated[Visit, Depends(_visit)]
