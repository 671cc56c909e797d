"""The options that say which moment or stretch of time a question is about, and in which zone."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated

from typer import Option

from gpuledger.cli import times
from gpuledger.cli.options import gathered
from gpuledger.errors import BadInput
from ledger.client import reads
from ledger.core.model.values import EARLIEST

Tz = Annotated[
    str, Option("--tz", envvar="GPULEDGER_TZ", metavar="ZONE", help="In which times are read and tables show them.")
]

KnownAt = Annotated[
    int | None, Option("--seq", metavar="N", min=0, help="As known after this event. The answer then never changes.")
]


def shown(time: datetime | None, tz: str) -> str | None:
    """To the second, with its offset, so that it can be pasted back."""
    if time is None:
        return None
    return time.astimezone(times.zone(tz)).isoformat(timespec="seconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Window:
    since: Annotated[
        str | None, Option("--from", "--since", metavar="TIME", help="As `2h ago` or `2026-03-01 09:00`.")
    ] = None
    until: Annotated[str | None, Option("--to", "--until", metavar="TIME", help="Up to, but not including.")] = None
    during: Annotated[
        str | None, Option(metavar="PERIOD", help="A day or a month, as `tuesday`, `2026-03` or `last month`.")
    ] = None
    tz: Tz = "UTC"

    @property
    def given(self) -> bool:
        return (self.since, self.until, self.during) != (None, None, None)

    def bounds(self) -> reads.Span:
        since, until = self.times()
        return {"since": since, "until": until}

    def times(self) -> tuple[datetime | None, datetime | None]:
        tz = times.zone(self.tz)
        if self.during is not None:
            if (self.since, self.until) != (None, None):
                raise BadInput("give --during, or --from and --to, not both")
            return times.period("--during", self.during, tz)
        since = None if self.since is None else times.moment("--from", self.since, tz)
        until = None if self.until is None else times.moment("--to", self.until, tz)
        if since and until and since >= until:
            raise BadInput(f"--from, {shown(since, self.tz)}, must be before --to, {shown(until, self.tz)}")
        return since, until

    def ends(self, seq: int | None = None) -> list[reads.AsOf]:
        """The moments at which a name is looked up. A window with no end runs to event `seq`, or to the present."""
        since, until = self.times()
        last: reads.AsOf = {"at": max(until - timedelta(microseconds=1), EARLIEST)} if until else {"seq": seq}
        return [last] if since is None else [{"at": since}, last]


@dataclass(frozen=True)
class Moment:
    at: Annotated[str | None, Option(metavar="TIME", help="As it stood at this time.")] = None
    seq: Annotated[int | None, Option(metavar="N", min=0, help="As it stood after this event.")] = None
    tz: Tz = "UTC"

    def as_of(self) -> reads.AsOf:
        return {"at": None if self.at is None else times.moment("--at", self.at, times.zone(self.tz)), "seq": self.seq}


windowed = gathered("window", Window)
at_a_moment = gathered("when", Moment)
