"""The console's URLs. Each carries the moment on show, so that a visitor stays in the past while moving about."""

from datetime import datetime
from urllib.parse import quote, urlencode

from msgspec import Struct

from ledger.core.model.values import rfc3339


def with_query(path: str, parameters: dict[str, object]) -> str:
    given = {
        name: rfc3339(value) if isinstance(value, datetime) else value
        for name, value in parameters.items()
        if value not in (None, "")
    }
    return f"{path}?{urlencode(given, safe=':,')}" if given else path


class Links(Struct, frozen=True):
    cluster: str
    moment: dict[str, object] = {}

    def __call__(self, page: str, id: str | None = None, **parameters: object) -> str:
        path = f"/console/clusters/{self.cluster}/{page}" + (f"/{quote(id, safe=':')}" if id else "")
        pinned = "seq" in parameters or "at" in parameters
        return with_query(path, parameters if pinned else parameters | self.moment)
