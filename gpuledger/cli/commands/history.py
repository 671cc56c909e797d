"""Questions about a stretch of time: who held what, what happened, what it came to, and what was used twice."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

import msgspec
from typer import Argument, Option

from gpuledger.cli import times
from gpuledger.cli.connection import connected
from gpuledger.cli.filters import Wanted, filtered
from gpuledger.cli.names import KINDS, Names
from gpuledger.cli.options import Csv, Json, Limit
from gpuledger.cli.reporting import EachStep, keys_of, step_name
from gpuledger.cli.tables import Columns, flags, in_cards, in_gpus, show_list
from gpuledger.cli.windows import KnownAt, Window, shown, windowed
from gpuledger.errors import BadInput
from gpuledger.output import note
from gpuledger.own_queue import own_queues
from ledger.client import Client
from ledger.core.model.answers import Kind, TimelineEntry
from ledger.core.model.filters import ConflictFilter, GrantFilter, UsageFilter
from ledger.core.model.refusals import Forbidden, NotFound
from ledger.core.model.views import ConflictView, GrantView, PositionView, UsageRow


@connected
@windowed
@filtered(GrantFilter, but=["device", "open"])
def who(
    client: Client,
    window: Window,
    wanted: Wanted,
    device: Annotated[
        str | None, Argument(help="A GPU, with its MIG instances. Also NODE:INDEX.", show_default=False)
    ] = None,
    at: Annotated[str | None, Option(metavar="TIME", help="At this instant.")] = None,
    seq: KnownAt = None,
    limit: Limit = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show who holds a device now, held it at an instant, or touched it in a window.

    \b
    Examples:
      gpuledger who GPU-7f3a --at '2h ago'
      gpuledger who GPU-7f3a --during tuesday --tz Europe/Berlin
      gpuledger who --node n1 --from '2026-03-01 09:00' --to '2026-03-01 12:00'
    """
    if at is not None and window.given:
        raise BadInput("give --at or a window, not both")
    instant = None if at is None else times.moment("--at", at, times.zone(window.tz))
    names = Names(client, prefixes=True, moments=[{"at": instant}] if instant else window.ends(seq))
    wanted = names.known_filters({"device": device, **wanted, **window.bounds()})
    columns: Columns[GrantView] = {
        "allocation": lambda g: g.allocation,
        "attempt": lambda g: g.attempt,
        "queue": lambda g: g.queue,
        "node": lambda g: g.node,
        "gpus": lambda g: in_gpus(sum(share.milli for share in g.grants)),
        "granted": lambda g: shown(g.granted_at, window.tz),
        "ended": lambda g: shown(g.ended_at, window.tz),
        "reason": lambda g: g.reason,
        "marks": lambda g: flags(assumed=g.assumed, conflicted=g.conflicted, unbound=g.bound_at is None),
        "name": lambda g: g.name,
        "devices": lambda g: g.devices,
        "physical_share": lambda g: in_cards(g.physical_share, 6 if as_csv else 3),
    }
    now = instant is None and not window.given
    show_list(client.grants(at=instant, open=now or None, seq=seq, limit=limit, **wanted), columns, as_json, as_csv)
    if wanted["queue"] is None and (own := own_queues(client)):
        note(f"Your token sees only queue {' and '.join(own)}. Grants of other queues are left out.")


def _subject(names: Names, words: list[str]) -> tuple[Kind, str]:
    """`KIND ID`, or an id or a name that only one kind of thing has."""
    if len(words) == 2 and (named := words[0].removesuffix("s")) in KINDS:
        return named, names.id(named, words[1])
    if len(words) != 1:
        raise BadInput(f"give an id, or one of {', '.join(KINDS)} and then an id")
    if (found := names.find(KINDS, words[0])) is None:
        raise NotFound(f"There never was an allocation, application, device, node or queue {words[0]}.")
    return found.kind, found.id


@connected
@windowed
def history(
    client: Client,
    window: Window,
    subject: Annotated[
        list[str], Argument(metavar="[KIND] ID", help="An allocation, application, device, node or queue.")
    ],
    last: Annotated[int | None, Option(metavar="N", min=1, help="Only the latest N.")] = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Tell what happened, oldest first. A rollback names the grant that it undoes, an eviction whom it served.

    \b
    Examples:
      gpuledger history train-0
      gpuledger history device GPU-7f3a --from '3 days ago'
      gpuledger history queue root.ml --last 20
    """
    bounds = window.bounds()
    kind, id = _subject(Names(client, prefixes=True, moments=window.ends()), subject)
    entries = client.history(kind, id, newest_first=last is not None, limit=last, **bounds)
    columns: Columns[TimelineEntry] = {
        "seq": lambda e: e.seq,
        "time": lambda e: shown(e.time, window.tz),
        "actor": lambda e: e.actor,
        "id": lambda e: e.id,
        "marks": lambda e: flags(assumed=e.assumed, conflicted=e.conflicted),
        "what": lambda e: e.summary,
    }
    show_list(entries if last is None else reversed(list(entries)), columns, as_json, as_csv)


def _key_column(key: str) -> tuple[str, Callable[[UsageRow], object]]:
    return key, lambda row: row.key[key]


@connected
@windowed
@filtered(UsageFilter)
def usage(
    client: Client,
    window: Window,
    wanted: Wanted,
    by: Annotated[
        list[str] | None,
        Option(
            metavar="KEYS",
            help="With commas: queue (the default), node, device, model, application, label:KEY, assumed, conflicted. "
            "Empty for the total.",
        ),
    ] = None,
    step: EachStep = None,
    seq: KnownAt = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Sum GPU time, from grant to end. Half a GPU for two hours is one GPU-hour.

    Physical GPU time counts cards: a MIG instance is its part of one, and a share is the larger of its compute and its
    memory. That is the figure to charge by.

    \b
    Examples:
      gpuledger usage --by queue,model --step month --tz America/New_York
      gpuledger usage --by label:team --during 'last month' --csv
      gpuledger usage --during 2026-03 --seq 48210
    """
    keys = keys_of(by or ["queue"])
    wanted = Names(client, prefixes=True, moments=window.ends(seq)).known_filters(wanted | window.bounds())
    columns = dict(map(_key_column, keys))
    if step is not None:
        columns = {step.value: lambda row: step_name(row.start, step, window.tz), **columns}
    columns["gpu_hours"] = lambda row: row.gpu_seconds / 3600
    columns["gpu_seconds"] = lambda row: row.gpu_seconds
    columns["gpu_memory_mib_seconds"] = lambda row: row.gpu_memory_mib_seconds
    columns["physical_gpu_hours"] = lambda row: row.physical_gpu_seconds and row.physical_gpu_seconds / 3600
    columns["physical_gpu_seconds"] = lambda row: row.physical_gpu_seconds
    rows = client.usage(keys, step=step.value if step else None, tz=str(times.zone(window.tz)), seq=seq, **wanted)
    show_list(rows, columns, as_json, as_csv)
    if seq and wanted["until"]:
        _tell_if_cut_short(client, seq, wanted["until"], window.tz)


def _tell_if_cut_short(client: Client, seq: int, until: datetime, tz: str) -> None:
    """On a quiet cluster, the latest event may be days before the end of the month that is being closed."""
    try:
        time = msgspec.convert(client.request("GET", "/position", query={"seq": seq}), PositionView).time
    except (Forbidden, NotFound):  # A server of an older release.
        time = next((event.time for event in client.events(seq - 1, limit=1) if event.seq == seq), None)
    if time and time < until:
        note(f"Event {seq} is from {shown(time, tz)}, before the window ends. No later time is counted.")


@connected
@windowed
@filtered(ConflictFilter, but=["open"])
def conflicts(
    client: Client,
    window: Window,
    wanted: Wanted,
    open: Annotated[bool | None, Option("--open/--closed", help="Only those that go on, or that are over.")] = None,
    seq: KnownAt = None,
    limit: Limit = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List double uses: workloads that were seen on devices with no room for them.

    One that is marked `backdated` was already past when it was reported.

    \b
    Example:
      gpuledger conflicts --open
    """
    wanted = Names(client, prefixes=True, moments=window.ends(seq)).known_filters(wanted | window.bounds())
    found = client.conflicts(**wanted, open=open, seq=seq, limit=limit)
    columns: Columns[ConflictView] = {
        "seq": lambda c: c.seq,
        "allocation": lambda c: c.allocation,
        "node": lambda c: c.node,
        "devices": lambda c: c.devices,
        "holders": lambda c: c.holders,
        "opened": lambda c: shown(c.opened_at, window.tz),
        "closed": lambda c: shown(c.closed_at, window.tz),
        "marks": lambda c: flags(assumed=c.assumed, backdated=c.backdated),
        "assumed_holders": lambda c: c.assumed_holders or None,
        "began": lambda c: shown(c.began_at, window.tz),
    }
    show_list(found, columns, as_json, as_csv)
