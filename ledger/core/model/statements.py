"""A month's statement, and how far a cluster has closed its months."""

from datetime import UTC, datetime, tzinfo

from msgspec import Struct

from ledger.core.model.commands import Command
from ledger.core.model.events import StatementClosed
from ledger.core.model.stored import Charge

MONTH_PATTERN = r"^(19[7-9][0-9]|[2-8][0-9]{3})-(0[1-9]|1[0-2])\Z"


class Line(Struct, frozen=True):
    """A queue's priced time on one model. `assumed_seconds` and `conflicted_seconds` are parts of it.

    `label` is the value by which it is split, if it is.
    """

    queue: str
    model: str | None
    physical_gpu_seconds: float
    amount: str
    assumed_seconds: float
    conflicted_seconds: float
    label: str | None = None


class Adjustment(Struct, frozen=True):
    """A line of a closed month as it is now, less all that was billed for it."""

    month: str
    queue: str
    model: str | None
    physical_gpu_seconds: float
    amount: str
    assumed_seconds: float
    conflicted_seconds: float


class Unpriced(Struct, frozen=True):
    """Time that no rate covers. It is in no line and no total."""

    month: str
    queue: str
    model: str | None
    physical_gpu_seconds: float


class Statement(Struct, frozen=True):
    """A month, from `start` to `end`, by the first `seq` events. Time counts up to `until`.

    It is not `billable` if it is before the first closed month. `queue` and `by` are as it was asked for.
    """

    month: str
    tz: str
    closed: bool
    seq: int
    hash: str
    currency: str | None
    total: str
    lines: tuple[Line, ...]
    adjustments: tuple[Adjustment, ...]
    unpriced: tuple[Unpriced, ...]
    start: datetime
    end: datetime
    until: datetime
    billable: bool = True
    queue: str | None = None
    by: str | None = None


class Closings(Struct, frozen=True):
    """The months from `first` to `last` are closed, the last by the event `seq`."""

    first: str
    last: str
    tz: str
    seq: int


class CloseStatement(Command, frozen=True, tag="close_statement"):
    """Only a replica makes one, from the books. No route takes it, since no rule can check its figures."""

    statement: Statement


def following(month: str) -> str:
    year, number = divmod(int(month[:4]) * 12 + int(month[5:]), 12)
    return f"{year}-{number + 1:02}"


def month_start(month: str, zone: tzinfo) -> datetime:
    return datetime(int(month[:4]), int(month[5:]), 1, tzinfo=zone).astimezone(UTC)


def store_statement(statement: Statement) -> StatementClosed:
    def charge(month: str, one: Line | Adjustment) -> Charge:
        marked = one.assumed_seconds, one.conflicted_seconds
        return Charge(month, one.queue, one.model, one.physical_gpu_seconds, one.amount, *marked)

    return StatementClosed(
        id=statement.month,
        tz=statement.tz,
        start=statement.start,
        end=statement.end,
        as_of_seq=statement.seq,
        as_of_hash=statement.hash,
        currency=statement.currency,
        total=statement.total,
        lines=tuple(charge(statement.month, line) for line in statement.lines),
        adjustments=tuple(charge(one.month, one) for one in statement.adjustments),
    )


def load_statement(closed: StatementClosed) -> Statement:
    def figures(one: Charge) -> tuple[str, str | None, float, str, float, float]:
        return one.queue, one.model, one.physical_gpu_seconds, one.amount, one.assumed_seconds, one.conflicted_seconds

    return Statement(
        month=closed.id,
        tz=closed.tz,
        closed=True,
        seq=closed.as_of_seq,
        hash=closed.as_of_hash,
        currency=closed.currency,
        total=closed.total,
        lines=tuple(Line(*figures(one)) for one in closed.lines),
        adjustments=tuple(Adjustment(one.month, *figures(one)) for one in closed.adjustments),
        unpriced=(),
        start=closed.start,
        end=closed.end,
        until=closed.end,
    )
