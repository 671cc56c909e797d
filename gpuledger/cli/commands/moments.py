"""Questions about a moment: how things stood, how two moments differ, and why an ask waits."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Annotated

from typer import Argument, Option

from gpuledger.cli import times
from gpuledger.cli.connection import connected
from gpuledger.cli.inventory_tables import gpu_counts
from gpuledger.cli.names import Names, is_id
from gpuledger.cli.options import Csv, Json
from gpuledger.cli.tables import ALLOCATIONS, QUEUES, Columns, flags, in_gpus, show_list
from gpuledger.cli.windows import Moment, Tz, at_a_moment
from gpuledger.output import print_fields, print_json, print_table, say
from ledger.client import Client
from ledger.client.reads import AsOf
from ledger.core.explanation.cells import cell
from ledger.core.model.answers import Difference, EvictionPlan, Explanation, Holder, Kind, Placement
from ledger.core.model.refusals import NotFound

HOLDERS: Columns[Holder] = {
    "allocation": lambda h: h.allocation,
    "attempt": lambda h: h.attempt,
    "state": lambda h: [h.state, *flags(assumed=h.assumed, conflicted=h.conflicted)],
    "queue": lambda h: h.queue,
    "borrowing": lambda h: h.borrowing,
    "gpus": lambda h: in_gpus(h.gpu_milli),
    "node": lambda h: h.node,
    "devices": lambda h: h.devices,
    "name": lambda h: h.name,
}


@connected
@at_a_moment
def state(client: Client, when: Moment, as_json: Json = False) -> None:
    """Show everything live, now or as it stood, with its digest.

    \b
    Examples:
      gpuledger state --at 'yesterday 18:00'
      gpuledger state --seq 1200 --json
    """
    found = client.state(**when.as_of())
    if as_json:
        return print_json(found)
    devices = {"all": len(found.devices), "free": sum(device.free for device in found.devices)}
    counts = {"nodes": len(found.nodes), "gpus": gpu_counts(found), "devices": devices}
    counts["applications"] = len(found.applications)
    phases = Counter(allocation.state for allocation in found.allocations)
    print_fields({"seq": found.seq, "hash": found.hash, "digest": found.digest, **counts, "allocations": phases})
    print()
    show_list(found.queues, QUEUES)
    if found.allocations:
        print()
        show_list(found.allocations, ALLOCATIONS)
    return None


def _what(difference: Difference) -> str:
    before, after = difference.before, difference.after
    if before is None or after is None:
        view = before or after or {}
        telling = ("state", "queue", "node", "devices", "model", "part", "guaranteed", "max", "max_devices")
        return " ".join(f"{field}={cell(view[field])}" for field in telling if view.get(field))
    return "; ".join(f"{field}: {cell(before[field]) or '-'} -> {cell(after[field]) or '-'}" for field in after)


DIFFERENCES: Columns[Difference] = {
    "kind": lambda d: d.kind,
    "id": lambda d: d.id,
    "change": lambda d: d.change,
    "marks": lambda d: flags(assumed=d.assumed, conflicted=d.conflicted),
    "what": _what,
}


@connected
def diff(
    client: Client,
    start: Annotated[str, Argument(metavar="FROM", help="A time, or a number for a position of the log.")],
    end: Annotated[str | None, Argument(metavar="[TO]", help="Likewise; now if absent.", show_default=False)] = None,
    tz: Tz = "UTC",
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show how the live state differs between two moments. For what came and went between them, see `who`.

    \b
    Examples:
      gpuledger diff '2h ago'
      gpuledger diff '2026-03-01 09:00' '2026-03-01 12:00'
      gpuledger diff 1200 1250
    """

    def read(name: str, text: str) -> datetime | int:
        return int(text) if re.fullmatch(r"[0-9]{1,16}", text) else times.moment(name, text, times.zone(tz))

    show_list(client.diff(read("FROM", start), None if end is None else read("TO", end)), DIFFERENCES, as_json, as_csv)


@connected
@at_a_moment
def explain(
    client: Client,
    when: Moment,
    id: Annotated[str, Argument(help="A pending allocation, or an application for its gang.")],
    gang: Annotated[bool, Option("--gang", help="The application, where an allocation has the same id.")] = False,
    as_json: Json = False,
) -> None:
    """Say why an ask or a gang waits, and the fewest evictions from borrowing queues that would let it in.

    It changes nothing.

    \b
    Examples:
      gpuledger explain train-0
      gpuledger explain llm-run --at '20m ago'
    """
    kinds: list[Kind] = ["application"] if gang else ["allocation", "application"]
    (print_json if as_json else _tell)(_explanation(client, kinds, id, when.as_of()))


def _explanation(client: Client, kinds: Sequence[Kind], text: str, when: AsOf) -> Explanation:
    def of(kind: Kind, id: str) -> Explanation:
        return (client.explain if kind == "allocation" else client.explain_gang)(id, **when)

    for kind in kinds if is_id(text) else ():
        with suppress(NotFound):
            return of(kind, text)
    found = Names(client, prefixes=True, moments=[when]).find(kinds, text)
    return of(found.kind, found.id) if found else of(kinds[0], text)


def _tell(found: Explanation) -> None:
    say(found.summary)
    for reason in found.reasons:
        say(f"  {reason.detail} ({reason.code})")
    _places("It would go to:", found.placements)
    if found.obstacles:
        print("\nNodes that are ruled out:")
        rows = [(one.count, one.cause, [*one.nodes, "..."][: one.count]) for one in found.obstacles]
        print_table(("count", "cause", "nodes"), rows)
    if found.plan is None:
        _holders("In the way:", found.in_the_way)
    else:
        _tell_plan(found.plan)


def _tell_plan(plan: EvictionPlan) -> None:
    _holders(
        "The fewest to evict:" if plan.fewest else "To evict (the search was cut short; fewer may do):", plan.evict
    )
    _holders("To wait for, evicted already:", plan.wait_for)
    _places("It would then go to:", plan.placements)
    if plan.evict and not plan.within_guarantee:
        print("\nNo guarantee of its own queue covers it, so it would be borrowing too.")


def _holders(title: str, holders: Sequence[Holder]) -> None:
    if holders:
        print(f"\n{title}")
        show_list(holders, HOLDERS)


def _places(title: str, places: Sequence[Placement]) -> None:
    if places:
        print(f"\n{title}")
        print_table(("allocation", "node", "devices"), [(one.allocation, one.node, one.devices) for one in places])
