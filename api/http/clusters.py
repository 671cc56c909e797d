"""Clusters, their leaders, and pausing them."""

from contextlib import suppress
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct

from api.http.answers import answer
from api.http.bodies import read_small
from api.http.context import Context, Ledger
from api.http.openapi import returns
from api.http.parameters import Nothing, Paged, PathId
from ledger.core.model.refusals import OutcomeUnknown, TooLarge
from ledger.core.model.values import Amount, Text
from ledger.core.model.views import ClusterView, Page, StatusView, TermView
from ledger.log import heads, lease
from ledger.log.archive import catalogue
from ledger.log.errors import DatabaseError
from ledger.log.heads import Head
from ledger.replica import submissions
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep import background, stalls

router = APIRouter(prefix="/v1/clusters", tags=["clusters"])


def _leader(head: Head) -> str | None:
    return None if head.vacant else head.leader


def _view(head: Head) -> ClusterView:
    return ClusterView(head.name, head.seq, head.hash.hex(), head.epoch, head.pause_reason is not None, _leader(head))


async def _head(ledger: Context, cluster: str) -> Head:
    async with ledger.database.reader(10) as connection:
        return await heads.find_head(connection, cluster)


async def status_of(ledger: Context, cluster: str) -> StatusView:
    async with ledger.database.reader(10) as connection:
        head = await heads.find_head(connection, cluster)
        building = await background.progress_of(connection, head, PROJECTIONS)
        archived, stalled = await catalogue.view(connection, head.id), await stalls.reason(connection, head.id)
    cluster_replica = ledger.replica.clusters.get(cluster)
    leads = (
        cluster_replica is not None
        and cluster_replica.writer is not None
        and cluster_replica.writer.epoch == head.epoch
    )
    return StatusView(
        cluster=cluster,
        seq=head.seq,
        hash=head.hash.hex(),
        epoch=head.epoch,
        format=head.format,
        paused=head.pause_reason is not None,
        pause_reason=head.pause_reason,
        leader=head.leader if leads else _leader(head),
        role="leader" if leads else "standby",
        building=building,
        archived=archived,
        stalled=stalled,
    )


@router.get("", **returns(Page[ClusterView]))
async def list_clusters(ledger: Ledger, query: Annotated[Paged, Query()], request: Request) -> Response:
    """Each cluster has its own log, so the page's own `seq` is 0."""
    async with ledger.database.reader(10) as connection:
        found = await heads.all_heads(connection)
    after, own = query.paging.after(str, ""), {actor.cluster for actor in request.scope["actors"]}
    shown = [head for head in found if head.name > after and (None in own or head.name in own)]
    return answer(query.paging.page(shown, 0, lambda head: head.name, _view))


@router.put("/{cluster}", **returns(ClusterView))
async def create_cluster(ledger: Ledger, cluster: PathId, query: Nothing) -> Response:
    """Create a cluster, unless it exists."""
    await ledger.replica.projections.create_cluster(cluster)
    cluster_replica = await ledger.replica.cluster(cluster)
    for _ in range(20):
        if not cluster_replica.settled:
            await cluster_replica.changed(0.1)
    return answer(_view(await _head(ledger, cluster)))


@router.get("/{cluster}/status", **returns(StatusView))
async def get_status(ledger: Ledger, cluster: PathId, query: Nothing) -> Response:
    return answer(await status_of(ledger, cluster))


@router.get("/{cluster}/terms", **returns(Page[TermView]))
async def list_terms(ledger: Ledger, cluster: PathId, query: Annotated[Paged, Query()]) -> Response:
    """Every leader that the cluster has had, oldest first."""
    head = await _head(ledger, cluster)
    async with ledger.database.reader() as connection:
        terms = await lease.terms(connection, head.id, query.paging.after(Amount, 0), query.limit + 1)
    return answer(query.paging.page(terms, head.seq, lambda term: term.epoch, lambda term: term))


class Why(Struct):
    """`reason` goes into the log."""

    reason: Text | None = None


@router.post("/{cluster}/pause", **returns(StatusView, may_take=Why))
async def pause(ledger: Ledger, cluster: PathId, query: Nothing, request: Request) -> Response:
    """Refuse `allocate` and `allocate_gang` until `resume`, across restarts and leaders."""
    return await _set_pause(ledger, cluster, request, stop=True)


@router.post("/{cluster}/resume", **returns(StatusView, may_take=Why))
async def resume(ledger: Ledger, cluster: PathId, query: Nothing, request: Request) -> Response:
    """Grant again."""
    return await _set_pause(ledger, cluster, request, stop=False)


async def _set_pause(ledger: Context, cluster: str, http: Request, stop: bool) -> Response:
    why, actor = Why(), http.scope["actor"]
    # No body stands in the way of a pause: these routes have always taken any.
    with suppress(TooLarge, msgspec.DecodeError, UnicodeError, RecursionError):
        why = msgspec.json.decode(await read_small(http.receive), type=Why)
    reason = why.reason or f"{'Paused' if stop else 'Resumed'} by {actor.name}."
    request = submissions.Submission(actor, pause=submissions.Pause(cluster, stop, reason))
    outcome = await ledger.dispatcher.send(cluster, request, http.scope, msgspec.json.encode(why))
    if isinstance(outcome, Response):
        return outcome
    try:
        return answer(await status_of(ledger, cluster))
    except DatabaseError:  # As `no_leader`, it would say that nothing was written.
        raise OutcomeUnknown(
            "The cluster's status could not be read from Postgres afterwards. Send it again."
        ) from None
