"""The API's views as tables: the columns of each kind, and printing a list, one view or a receipt."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any, TypeVar

from gpuledger.errors import BadInput
from gpuledger.output import note, print_csv, print_fields, print_json, print_json_list, print_table
from ledger.core.model.values import GPU_MILLI
from ledger.core.model.views import AllocationView, ApplicationView, GpusView, QueueView, Receipt

T = TypeVar("T")
Columns = Mapping[str, Callable[[T], object]]


def in_cards(cards: float | None, places: int = 3) -> str | None:
    return None if cards is None else f"{cards:.{places}f}".rstrip("0").removesuffix(".")


def in_gpus(milli: int | None) -> str | None:
    return None if milli is None else in_cards(milli / 1000)


def asked_gpus(gpus: GpusView | None) -> str | None:
    if gpus is None:
        return None
    return str(gpus.count) if gpus.milli == 1000 else f"{gpus.count}x{in_gpus(gpus.milli)}"


def flags(**flags: object) -> list[str]:
    return [name for name, raised in flags.items() if raised]


ALLOCATIONS: Columns[AllocationView] = {
    "id": lambda a: a.id,
    "state": lambda a: [
        a.state,
        *flags(conflicted=a.conflicted, assumed=a.assumed, owes_undo=a.undo, reserved=a.reservation),
    ],
    "attempt": lambda a: a.attempt,
    "queue": lambda a: a.queue,
    "gpus": lambda a: asked_gpus(a.gpus),
    "node": lambda a: a.node,
    "devices": lambda a: a.devices,
    "reason": lambda a: a.reason,
    "name": lambda a: a.name,
}
QUEUES: Columns[QueueView] = {
    "path": lambda q: q.path,
    "status": lambda q: "closed" if q.closed else "open",
    "gpus_used": lambda q: in_gpus(q.used.get(GPU_MILLI, 0)),
    "gpus_pending": lambda q: in_gpus(q.pending.get(GPU_MILLI, 0)),
    "guaranteed": lambda q: q.guaranteed,
    "max": lambda q: q.max,
    "devices_used": lambda q: q.used_devices,
    "max_devices": lambda q: q.max_devices,
    "source": lambda q: q.source,
}
APPLICATIONS: Columns[ApplicationView] = {
    "id": lambda a: a.id,
    "state": lambda a: a.state,
    "queue": lambda a: a.queue,
    "held": lambda a: a.held,
    "min_members": lambda a: a.min_members,
}


def fields(*names: str) -> Columns[Any]:
    return {name: attrgetter(name) for name in names}


def show_list(views: Iterable[T], columns: Columns[T], as_json: bool = False, as_csv: bool = False) -> None:
    if as_json and as_csv:
        raise BadInput("give --json or --csv, not both")
    if as_json:
        print_json_list(views)
    else:
        (print_csv if as_csv else print_table)(list(columns), ([of(view) for of in columns.values()] for view in views))


def show_one(view: Any, as_json: bool, as_csv: bool = False) -> None:
    if as_csv:
        show_list([view], fields(*view.__struct_fields__), as_json, as_csv)
    else:
        (print_json if as_json else print_fields)(view)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        note(f"warning: {warning}")


def show_receipt(receipt: Receipt[Any], columns: Columns[Any], as_json: bool) -> None:
    if as_json:
        print_json(receipt)
    elif receipt.result is not None:
        show_list(getattr(receipt.result, "members", [receipt.result]), columns)
    elif receipt.changed:
        note("Removed.")
    if not (receipt.changed or as_json):
        note("It was already so: nothing was written.")
    warn(receipt.warnings)
