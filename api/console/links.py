"""The console's URLs. Each carries the zone and the moment on show, so that a visitor keeps both while moving about."""

from datetime import datetime
from urllib.parse import quote, urlencode

from msgspec import Struct

from api.console import teams
from ledger.core.model.values import is_within, rfc3339


def with_query(path: str, parameters: dict[str, object]) -> str:
    given = {
        name: rfc3339(value) if isinstance(value, datetime) else value
        for name, value in parameters.items()
        if value not in (None, "")
    }
    return f"{path}?{urlencode(given, safe=':,')}" if given else path


class Links(Struct, frozen=True):
    """`queue` is the one that the visitor is limited to. With a choice of `queues`, lists carry it too."""

    cluster: str
    moment: dict[str, object] = {}
    tz: str | None = None
    queue: str | None = None
    queues: tuple[str, ...] = ()

    def __call__(self, page: str, id: str | None = None, **parameters: object) -> str:
        path = f"/console/clusters/{self.cluster}/{page}" + (f"/{quote(id, safe=':')}" if id else "")
        if self.queues and teams.is_listed([page, id] if id else [page]):
            parameters["queue"] = parameters.get("queue") or self.queue
        pinned = "seq" in parameters or "at" in parameters
        return with_query(path, parameters | ({} if pinned else self.moment) | {"tz": self.tz})

    @property
    def home(self) -> str:
        return self("allocations" if self.queue else "overview")

    def opens(self, page: str, id: str | None = None) -> bool:
        """Whether a link is worth drawing. The gate decides who gets in, and knows whose an allocation is."""
        if self.queue is None:
            return True
        if id is None:
            return page in teams.LISTS
        return is_within(id, self.queue) if page == "queues" else page in teams.SUBJECTS
