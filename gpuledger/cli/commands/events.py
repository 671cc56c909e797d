"""`gpuledger events`: the log, a line an event."""

import sys
import time
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import msgspec
from typer import Option

from gpuledger.cli.connection import connected
from gpuledger.cli.filters import Wanted, filtered
from gpuledger.cli.names import Names
from gpuledger.cli.options import Limit
from gpuledger.cli.windows import Window, shown, windowed
from gpuledger.errors import BadInput
from gpuledger.output import note, print_json, say
from ledger.client import Client
from ledger.client.errors import Unreachable
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import NoLeader, Overloaded
from ledger.core.model.views import EventView

PAUSE_SECONDS = 1


@connected
@windowed
@filtered(EventFilter, but=["types"])
def events(
    client: Client,
    window: Window,
    wanted: Wanted,
    follow: Annotated[bool, Option("--follow", "-f", help="Go on with each event as it is written.")] = False,
    after: Annotated[int | None, Option(metavar="SEQ", min=0, help="Start after this event.")] = None,
    new: Annotated[bool, Option("--new", help="Follow from the present end of the log.")] = False,
    type: Annotated[
        list[str] | None, Option("--type", metavar="TYPE", help="As allocation.evicted, or just node. May repeat.")
    ] = None,
    limit: Limit = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, a line an event.")] = False,
) -> None:
    """Print the log. With --follow it outlasts restarts and changes of leader, and misses and repeats nothing.

    \b
    Examples:
      gpuledger events --device GPU-7f3a --from '2h ago'
      gpuledger events --follow --new --type allocation.evicted --json
    """
    bounds = window.bounds()
    if new and after is not None:
        raise BadInput("give --new or --after, not both")
    if (follow or new) and bounds["until"] is not None:
        raise BadInput("following has no end: leave out --to and --during")
    # What a follower waits for may not be there yet, so its id is no prefix.
    wanted = Names(client, prefixes=not (follow or new), moments=window.ends()).filters(wanted)
    wanted |= {"type": ",".join(type) if type else None, **bounds}
    head = client.status().seq
    start = head if new else after or 0
    if start > head:
        raise BadInput(f"--after is {start}, but the log ends at {head}")
    found = _followed(client, start, wanted) if follow or new else client.events(start, **wanted)
    for event in islice(found, limit):
        if as_json:
            print_json(event, indent=0)
        else:
            say(_line(event, window.tz))
        if follow or new:
            sys.stdout.flush()


def _followed(client: Client, after: int, wanted: Wanted) -> Iterator[EventView]:
    told, last = None, None
    while True:
        try:
            for event in client.follow(last or after, **wanted):
                after, last = event.seq, event
                yield event
        except (Unreachable, NoLeader, Overloaded) as error:
            if told != after:
                note(f"{error} Trying on, to resume after event {after}.")
            told = after
            time.sleep(PAUSE_SECONDS)


def _line(event: EventView, tz: str) -> str:
    facts = {name: value for name, value in event.data.items() if name != "id" and value not in (None, [], {})}
    data = " ".join(f"{name}={msgspec.json.encode(value).decode()}" for name, value in facts.items())
    return f"{event.seq} {shown(event.time, tz)} {event.actor} {event.type} {event.data['id']} {data}".rstrip()
