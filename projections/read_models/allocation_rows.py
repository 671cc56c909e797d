"""An allocation as a row. Its `view` has only what the other columns lack, and leaves out every default.

Those fields have the names that the API gives them, so SQL reads them alike from a row of version 1, which has all.
"""

from datetime import datetime
from itertools import cycle
from typing import Any

import msgspec
from msgspec import UNSET, Struct

from ledger.core.model.values import Share
from ledger.core.model.views import AllocationView, GpusView, ReservationView
from ledger.core.state import to_views
from ledger.core.state.records import Allocation
from ledger.log.database import Row

SHORT_NAME = 200
NAME = f"CASE WHEN length(short_name) < {SHORT_NAME} THEN short_name ELSE view ->> 'name' END"
COLUMNS = "id, short_name, queue, application, labels, state, node, devices, view"


class _Gpus(Struct, gc=False, omit_defaults=True):
    count: int
    milli: int
    memory_mib: int | None = None
    models: tuple[str, ...] | None = None


class _Rest(Struct, gc=False, omit_defaults=True):
    """`shares` has each device's model, milli, MiB and parent, or those of the first if all are alike.

    `devices` is given where the column also has parents.
    """

    asked_at: datetime
    asked_by: str
    attempt: int
    name: str | None = None
    node_selector: dict[str, str] = {}
    resources: dict[str, int] = {}
    gpus: _Gpus | None = None
    owner: str | None = None
    devices: tuple[str, ...] | None = None
    shares: list[tuple[str | None, int, int, str | None]] = []
    granted_at: datetime | None = None
    bound_at: datetime | None = None
    assumed: bool = False
    conflicted: bool = False
    steps: tuple[str, ...] = ()
    undo: tuple[str, ...] = ()
    reason: str | None = None
    errors: tuple[str, ...] = ()
    by: str | None = None
    expires_at: datetime | None = None
    priority: int = 0
    scheduler: str | None = None
    term: int | None = None
    reservation: ReservationView | None = None
    ran_until: datetime | None = None


_decode = msgspec.json.Decoder(_Rest).decode


def row_of(allocation: Allocation) -> dict[str, Any]:
    view = to_views.allocation_view(allocation)
    name, gpus = view.name, view.gpus
    lineage = allocation.grant.lineage if allocation.grant and view.devices else None
    shares = [(share.model, share.milli, share.memory_mib, share.parent or None) for share in view.grants]
    rest = _Rest(
        view.asked_at,
        view.asked_by,
        view.attempt,
        name if name and len(name) >= SHORT_NAME else None,
        view.node_selector,
        view.resources,
        _Gpus(gpus.count, gpus.milli, gpus.memory_mib, gpus.models) if gpus else None,
        view.owner,
        view.devices if lineage and len(lineage) > len(view.devices) else None,
        shares[:1] if len(shares) > 1 and len(set(shares)) == 1 else shares,
        view.granted_at,
        view.bound_at,
        view.assumed,
        view.conflicted,
        view.steps,
        view.undo,
        view.reason,
        view.errors,
        view.by,
        view.expires_at,
        view.priority,
        view.scheduler,
        view.term,
        view.reservation,
        view.ran_until,
    )
    live = allocation.live
    return {
        "id": view.id,
        # It is indexed. Where no query needs it, it stands still, so that a bind adds no entry to any index.
        "seq": 0 if live and not allocation.revived else allocation.seq,
        "live": live,
        "owes_undo": bool(view.undo),
        "revived": allocation.revived,
        "state": view.state,
        "queue": view.queue,
        "node": view.node,
        "devices": lineage,
        "application": view.application,
        "short_name": name and name[:SHORT_NAME],
        "labels": view.labels or None,
        "view": rest,
    }


def as_from_a_row(view: AllocationView) -> AllocationView:
    """With its labels in the order that `jsonb` gives them, so that an answer stays the same when the row goes."""
    keys = sorted(view.labels, key=lambda key: (len(key.encode()), key.encode()))
    return msgspec.structs.replace(view, labels={key: view.labels[key] for key in keys})


def view_of(row: Row) -> AllocationView:
    """From the `COLUMNS`."""
    id, short_name, queue, application, labels, state, node, lineage, stored = row
    rest = msgspec.structs.asdict(_decode(stored))
    devices, gpus = tuple(rest["devices"] or lineage or ()), rest["gpus"]
    rest["grants"] = tuple(
        Share(device, model, milli, memory_mib, parent or UNSET)
        for device, (model, milli, memory_mib, parent) in zip(devices, cycle(rest.pop("shares")))
    )
    rest["gpus"] = gpus and GpusView(gpus.count, gpus.milli, gpus.memory_mib, gpus.models)
    rest["name"], rest["devices"] = rest["name"] or short_name, devices
    return AllocationView(
        id=id, queue=queue, application=application, labels=labels or {}, state=state, node=node, **rest
    )
