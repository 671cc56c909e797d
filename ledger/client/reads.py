"""Every query of the API. Lists are iterators that fetch a page at a time; `limit` caps how many items they give.

The filters are those of `ledger.core.model.filters`, spelled out so that a type checker can check a call.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, TypedDict, Unpack

from ledger.client.addressing import Addressed, segment
from ledger.client.calling import Chunk, listing, operation
from ledger.client.exchange import Call, Plan
from ledger.client.writes import encode
from ledger.core.model import limits
from ledger.core.model.answers import Difference, Explanation, Kind, TimelineEntry
from ledger.core.model.line import LineEntry, Turn
from ledger.core.model.refusals import Invalid
from ledger.core.model.values import Phase
from ledger.core.model.views import (
    AllocationView,
    ApplicationView,
    ClusterView,
    ConflictView,
    DeviceView,
    EventPage,
    EventView,
    GrantView,
    NodeView,
    Page,
    QueueView,
    SchedulerView,
    StateView,
    StatusView,
    TermView,
    UsageRow,
)

POLL_SECONDS = 20
_LONG_QUERIES = ("/usage", "/grants", "/conflicts", "/history", "/diff")


class AsOf(TypedDict, total=False):
    """As it stood at a time, or at a position of the log."""

    at: datetime | str | None
    seq: int | None


class Listed(AsOf, total=False):
    limit: int | None


class ById(Listed, total=False):
    """`prefix` keeps those whose id starts so."""

    prefix: str | None


class AllocationFilter(ById, total=False):
    state: Phase | Literal["held"] | None
    queue: str | None
    node: str | None
    device: str | None
    application: str | None
    name: str | None
    labels: Mapping[str, str] | None
    owes_undo: bool | None


class DeviceFilter(ById, total=False):
    quarantined: bool | None


class Span(TypedDict, total=False):
    """From `since` up to, but not including, `until`."""

    since: datetime | str | None
    until: datetime | str | None


class Window(Span, total=False):
    limit: int | None


class Subject(Window, total=False):
    device: str | None
    node: str | None
    queue: str | None
    application: str | None


class GrantFilter(Subject, total=False):
    labels: Mapping[str, str] | None


class EventFilter(Subject, total=False):
    type: str | None
    allocation: str | None
    actor: str | None


def joined(keys: str | Sequence[str]) -> str:
    return keys if isinstance(keys, str) else ",".join(keys)


def _query(filters: Mapping[str, Any]) -> dict[str, Any]:
    renamed = {"since": "from", "until": "to"}
    query = {renamed.get(name, name): value for name, value in filters.items()}
    if labels := query.pop("labels", None):
        query["label"] = [f"{key}={value}" for key, value in labels.items()]
    return query


class Reads(Addressed):
    def _get(self, path: str, shape: Any, filters: Mapping[str, Any]) -> Plan[Any]:
        query = _query(filters)
        # Giving up on a long query before the server does would only start it again.
        long = path.endswith(_LONG_QUERIES) or path.startswith("/reports/")
        wait = limits.QUERY_SECONDS if long else float(query.get("wait") or 0)
        return self._call(Call("GET", self._path(path), query, wait=wait), shape)

    def _list(self, path: str, view: Any, filters: Mapping[str, Any]) -> Plan[Chunk[Any]]:
        wanted = filters.get("limit")
        size = limits.PAGE_ROWS if wanted is None else min(wanted, limits.PAGE_ROWS)
        page: Page[Any] = yield from self._get(path, Page[view], {**filters, "limit": size})
        left = None if wanted is None else wanted - len(page.items)
        if page.next is None or left == 0:
            return Chunk(page.items, None)
        return Chunk(page.items, self._list(path, view, {**filters, "after": None, "cursor": page.next, "limit": left}))

    @operation
    def request(
        self, method: str, path: str, *, query: Mapping[str, Any] | None = None, body: Mapping[str, Any] | None = None
    ) -> Plan[Any]:
        """Any route, as plain JSON. `path` is under this cluster unless it starts with `/v1/`."""
        return self._call(Call(method, self._path(path), query or {}, None if body is None else encode(body)), Any)

    @operation
    def status(self) -> Plan[StatusView]:
        """The head of the log, the leader, and the role of the replica that answers."""
        return self._get("/status", StatusView, {})

    @operation
    def state(self, **when: Unpack[AsOf]) -> Plan[StateView]:
        """Everything live. Load it, then `follow(state.seq)`."""
        return self._get("/state", StateView, when)

    @operation
    def allocation(self, id: str, **when: Unpack[AsOf]) -> Plan[AllocationView]:
        return self._get(f"/allocations/{segment(id)}", AllocationView, when)

    @operation
    def node(self, id: str, **when: Unpack[AsOf]) -> Plan[NodeView]:
        return self._get(f"/nodes/{segment(id)}", NodeView, when)

    @operation
    def device(self, id: str, **when: Unpack[AsOf]) -> Plan[DeviceView]:
        return self._get(f"/devices/{segment(id)}", DeviceView, when)

    @operation
    def queue(self, path: str, **when: Unpack[AsOf]) -> Plan[QueueView]:
        return self._get(f"/queues/{segment(path)}", QueueView, when)

    @operation
    def application(self, id: str, **when: Unpack[AsOf]) -> Plan[ApplicationView]:
        return self._get(f"/applications/{segment(id)}", ApplicationView, when)

    @listing
    def schedulers(self, **when: Unpack[Listed]) -> Plan[Chunk[SchedulerView]]:
        """The latest term of each scheduler that has had one."""
        return self._list("/schedulers", SchedulerView, when)

    @operation
    def scheduler(self, name: str, **when: Unpack[AsOf]) -> Plan[SchedulerView]:
        return self._get(f"/schedulers/{segment(name)}", SchedulerView, when)

    @operation
    def explain(self, id: str, **when: Unpack[AsOf]) -> Plan[Explanation]:
        """Why a pending ask does not fit, who is in the way, and the fewest evictions that would let it in."""
        return self._get(f"/allocations/{segment(id)}/explain", Explanation, when)

    @operation
    def explain_gang(self, id: str, **when: Unpack[AsOf]) -> Plan[Explanation]:
        """The same for the pending members that an application needs."""
        return self._get(f"/applications/{segment(id)}/explain", Explanation, when)

    @listing
    def line(
        self, *, queue: str | None = None, allocation: str | None = None, **filters: Unpack[Listed]
    ) -> Plan[Chunk[LineEntry]]:
        """The pending asks in the order in which they deserve a grant. All pages are of one moment."""
        return self._list("/line", LineEntry, {"queue": queue, "allocation": allocation, **filters})

    @operation
    def turn(self, id: str, *, passing: Sequence[str] = ()) -> Plan[Turn]:
        """Whom a waiting `gpuledger run` lets go first, apart from those that it is `passing`."""
        return self._get(f"/allocations/{segment(id)}/turn", Turn, {"passing": list(passing)})

    @listing
    def history(
        self, kind: Kind, id: str, *, newest_first: bool = False, **window: Unpack[Window]
    ) -> Plan[Chunk[TimelineEntry]]:
        """What happened to an allocation, application, device, node or queue, in words."""
        order = "desc" if newest_first else None
        return self._list(f"/{segment(kind)}s/{segment(id)}/history", TimelineEntry, {"order": order, **window})

    @listing
    def diff(self, since: datetime | str | int, until: datetime | str | int | None = None) -> Plan[Chunk[Difference]]:
        """How the state differs between two times or positions of the log. The second is now by default."""
        moments = {"from": since, "to": until}
        query = {f"{name}_seq" if isinstance(moment, int) else name: moment for name, moment in moments.items()}
        return self._list("/diff", Difference, query)

    @listing
    def clusters(self, *, limit: int | None = None) -> Plan[Chunk[ClusterView]]:
        return self._list("/v1/clusters", ClusterView, {"limit": limit})

    @listing
    def terms(self, *, limit: int | None = None) -> Plan[Chunk[TermView]]:
        """Who led this cluster, and from when."""
        return self._list("/terms", TermView, {"limit": limit})

    @listing
    def allocations(self, **filters: Unpack[AllocationFilter]) -> Plan[Chunk[AllocationView]]:
        return self._list("/allocations", AllocationView, filters)

    @listing
    def nodes(self, **filters: Unpack[ById]) -> Plan[Chunk[NodeView]]:
        return self._list("/nodes", NodeView, filters)

    @listing
    def devices(
        self,
        *,
        node: str | None = None,
        model: str | None = None,
        free: bool | None = None,
        **filters: Unpack[DeviceFilter],
    ) -> Plan[Chunk[DeviceView]]:
        return self._list("/devices", DeviceView, {"node": node, "model": model, "free": free, **filters})

    @listing
    def queues(self, **filters: Unpack[Listed]) -> Plan[Chunk[QueueView]]:
        return self._list("/queues", QueueView, filters)

    @listing
    def applications(self, **filters: Unpack[ById]) -> Plan[Chunk[ApplicationView]]:
        return self._list("/applications", ApplicationView, filters)

    @listing
    def grants(
        self,
        *,
        at: datetime | str | None = None,
        open: bool | None = None,
        seq: int | None = None,
        **filters: Unpack[GrantFilter],
    ) -> Plan[Chunk[GrantView]]:
        """Who held what, when, oldest first: in a window, `at` an instant, or those still `open`.

        With `seq`, the answer is from that many events alone, and so never changes.
        """
        return self._list("/grants", GrantView, {"at": at, "open": open, "seq": seq, **filters})

    @listing
    def conflicts(
        self, *, device: str | None = None, open: bool | None = None, seq: int | None = None, **window: Unpack[Window]
    ) -> Plan[Chunk[ConflictView]]:
        """Double uses, in the order in which they were recorded. With `seq`, as known after that many events."""
        return self._list("/conflicts", ConflictView, {"device": device, "open": open, "seq": seq, **window})

    @listing
    def usage(
        self,
        by: str | Sequence[str] = (),
        *,
        step: str | None = None,
        tz: str | None = None,
        seq: int | None = None,
        **filters: Unpack[GrantFilter],
    ) -> Plan[Chunk[UsageRow]]:
        """GPU-seconds by `queue`, `node`, `device`, `model`, `application` or `label:KEY`, and by `step` in `tz`.

        With `seq`, the answer is from that many events alone, and so never changes.
        """
        keys = joined(by)
        return self._list("/usage", UsageRow, {"by": keys or None, "step": step, "tz": tz, "seq": seq, **filters})

    @listing
    def events(self, after: int = 0, **filters: Unpack[EventFilter]) -> Plan[Chunk[EventView]]:
        """The log after that `seq`, up to its present end."""
        return self._list("/events", EventView, {"after": after, **filters})

    @operation
    def poll(
        self, after: int, wait: float = POLL_SECONDS, *, head: str | None = None, **filters: Unpack[EventFilter]
    ) -> Plan[EventPage[EventView]]:
        """One page of the events after that `seq`. While there are none, waits up to `wait` seconds.

        Raises `Invalid` unless the log passes through `head`, a `SEQ:HASH` such as that of the last page.
        """
        query = {"after": after, "wait": wait or None, "head": head, **filters}
        return self._get("/events", EventPage[EventView], query)

    @listing
    def follow(self, after: int | EventView = 0, **filters: Unpack[EventFilter]) -> Plan[Chunk[EventView]]:
        """The log after that `seq` or event, and then each event as it is written: none twice and none missed.

        Raises `Invalid` on finding that the log has lost what was followed, as after a restore from an older backup.
        """
        seq, head = (after.seq, f"{after.seq}:{after.hash}") if isinstance(after, EventView) else (after, None)
        return self._follow(seq, head, filters, wait=None)

    def _follow(
        self, after: int, head: str | None, filters: Mapping[str, Any], wait: float | None = POLL_SECONDS
    ) -> Plan[Chunk[EventView]]:
        wanted = filters.get("limit")
        size = limits.PAGE_ROWS if wanted is None else min(wanted, limits.PAGE_ROWS)
        query = {**filters, "after": after, "head": head, "wait": wait, "limit": size}
        page: EventPage[EventView] = yield from self._get("/events", EventPage[EventView], query)
        if page.seq < after:
            raise Invalid(f"The log ends at {page.seq}, before {after}. If it was restored, load the state again.")
        left = None if wanted is None else wanted - len(page.items)
        # What a filter passed over need not be searched again.
        seen = page.items[-1] if page.next else page
        rest = self._follow(seen.seq, f"{seen.seq}:{seen.hash}", {**filters, "limit": left})
        return Chunk(page.items, None if left == 0 else rest)
