"""How the live state at one moment differs from that at another."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, get_args

import msgspec

from ledger.core.model.answers import Difference, Kind
from ledger.core.model.values import Amount
from ledger.core.model.views import Page
from ledger.core.state import to_views
from ledger.log.replay import Replay
from projections.history.queries import Moment, Queries
from projections.read_models.reading import Paging, reading

Json = dict[str, Any]


async def find(queries: Queries, cluster: str, start: Moment, end: Moment, paging: Paging) -> Page[Difference]:
    # Later pages keep the first one's present.
    seq, kind, id = paging.after(tuple[Amount | None, str, str], (None, "", ""))
    async with reading(queries.database, cluster) as look:
        seq = await look.position(end.at, end.seq) if seq is None else seq
    seq = look.head.seq if seq is None else seq
    before = await queries.state(cluster, start)
    found = await queries.ask(cluster, Moment(seq=seq), _since, before, (kind, id), paging.limit + 1)
    return paging.bounded_page(found, seq, lambda one: (seq, one.kind, one.id))


def _since(replay: Replay, before: bytes, after: tuple[str, str], limit: int) -> list[Difference]:
    now = msgspec.json.encode(to_views.state_view(replay.state, replay.hash))
    found = differences(msgspec.json.decode(before), msgspec.json.decode(now))
    return list(islice((one for one in found if (one.kind, one.id) > after), limit))


def differences(before: Json, after: Json) -> Iterator[Difference]:
    """Between two `/state` documents, by kind and then id."""
    for kind in get_args(Kind):
        key = "path" if kind == "queue" else "id"
        old, new = ({view[key]: view for view in state[kind + "s"]} for state in (before, after))
        for id in sorted(old.keys() | new.keys()):
            was, now = old.get(id), new.get(id)
            if was == now:
                continue
            marks = [any(view.get(mark) for view in (was, now) if view) for mark in ("assumed", "conflicted")]
            if was is None or now is None:
                yield Difference(kind, id, "added" if now else "removed", was, now, *marks)
            else:
                # A view leaves out a field that says nothing.
                fields = [field for field in now | was if was.get(field) != now.get(field)]
                was, now = ({field: view.get(field) for field in fields} for view in (was, now))
                yield Difference(kind, id, "changed", was, now, *marks)
