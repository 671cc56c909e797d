"""`gpuledger replay`"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Option

from gpuledger.cli.commands.audit.sources import File, events_of
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.inventory_tables import gpu_counts
from gpuledger.cli.options import Json, amounts
from gpuledger.cli.times import moment, zone
from gpuledger.cli.windows import Tz
from gpuledger.errors import BadInput
from gpuledger.output import note, print_fields, print_json, say
from gpuledger.sources.files.inventory import Inventory, read_inventory
from ledger.core.explanation.cells import cell
from ledger.core.model.commands import DeclareQueue
from ledger.core.model.events import Event
from ledger.core.model.values import rfc3339
from ledger.core.state import to_views
from ledger.log.replay import Replay
from projections.history.offline import effects, play, wind
from projections.history.whatif import WhatIf


@connected
def replay(
    connection: Connection,
    file: File = None,
    seq: Annotated[int | None, Option(min=0, help="Stop at this position.")] = None,
    at: Annotated[str | None, Option(metavar="TIME", help="Stop at this time.")] = None,
    tz: Tz = "UTC",
    step: Annotated[bool, Option("--step", help="Print what each event changed.")] = False,
    after: Annotated[int, Option(min=0, metavar="SEQ", help="With --step, print only later events.")] = 0,
    inventory: Annotated[
        Path | None, Option(metavar="FILE", help="What if these nodes and queues had stood, as `apply` takes them?")
    ] = None,
    quota: Annotated[
        list[str] | None, Option(metavar="QUEUE:NAME=AMOUNT", help="What if this had been the queue's whole `max`?")
    ] = None,
    without_node: Annotated[list[str] | None, Option(metavar="ID", help="What if this node had not been?")] = None,
    as_json: Json = False,
) -> None:
    """Apply a log on this machine, and print the state and its digest, each step, or what a change would have refused.

    \b
    Examples:
      gpuledger replay --file log.jsonl.gz --at 2026-03-01 --json
      gpuledger replay --step --after 1200 --seq 1210
      gpuledger replay --quota root.ml:gpu_milli=16000 --without-node n7
    """
    supposing = bool(inventory or quota or without_node)
    if seq is not None and at is not None:
        raise BadInput("Give --seq or --at, not both.")
    if (step and supposing) or (after and not step):
        raise BadInput("--after needs --step, which does not go with --inventory, --quota or --without-node.")
    what_if = _what_if(inventory, quota or [], without_node or []) if supposing else None
    end, replay = None if at is None else moment("--at", at, zone(tz)), Replay()
    with events_of(connection, file, None if step or supposing else "Replaying", seq=seq, at=end) as events:
        if what_if is not None:
            _print_refusals(replay, play(replay, events, seq, end), what_if, as_json)
            return
        if step:
            for event, _ in play(replay, events, seq, end):
                if event.seq > after:
                    _print_step(replay, event, as_json)
        else:
            wind(replay, events, seq, end)
    if not (step and as_json):
        _print_state(replay, as_json)


def _what_if(file: Path | None, quotas: list[str], without: list[str]) -> WhatIf:
    inventory = read_inventory(file) if file else Inventory()
    for remark in inventory.remarks:
        note(remark)
    limits: dict[str, list[str]] = {}
    for quota in quotas:
        left, equals, amount = quota.rpartition("=")
        path, _, name = left.rpartition(":")
        limits.setdefault(path, []).append(name + equals + amount)
    for path, given in limits.items():
        try:
            queue = msgspec.convert({"path": path, "max": amounts("--quota", given)}, DeclareQueue)
        except msgspec.ValidationError:
            raise BadInput("--quota takes QUEUE:NAME=AMOUNT, as in root.ml:gpu_milli=4000") from None
        inventory.claim("queue", path, "--quota")
        inventory.queues.append(queue)
    return WhatIf([node for node in inventory.nodes if node.id not in without], inventory.queues, without)


def _print_refusals(replay: Replay, played: Iterable[tuple[Event, bool]], what_if: WhatIf, as_json: bool) -> None:
    def end_command() -> None:
        for one in what_if.end_command(replay.state):
            if as_json:
                print_json(one, indent=0)
            else:
                say(f"{one.seq} {rfc3339(one.time)} {one.allocation} {one.queue} {one.code}: {one.detail}")

    for event, last in played:
        what_if.follow(replay.state, event)
        if last:
            end_command()
    end_command()
    for name in sorted(what_if.unseen):
        note(f"The log never declares {name}. Is that name right?")
    note(
        f"Of {what_if.grants:,} grants, {what_if.refused:,} would have been refused, "
        f"and {what_if.moved:,} placed elsewhere."
    )


def _print_step(replay: Replay, event: Event, as_json: bool) -> None:
    changes, data = effects(replay.state.journal or ()), event.data
    if as_json:
        about = {"seq": event.seq, "time": event.time, "actor": event.actor, "type": data.type, "id": data.id}
        print_json(about | {"changes": changes}, indent=0)
        return
    say(f"{event.seq} {rfc3339(event.time)} {data.type} {data.id} by {event.actor}")
    for change in changes:
        fields = [
            f"{name} {cell(new)}" if change.action == "added" else f"{name} {cell(old) or '-'} -> {cell(new) or '-'}"
            for name, (old, new) in change.fields.items()
        ]
        say(f"    {change.kind} {change.id} {change.action}{': ' * bool(fields)}{'; '.join(fields)}")


def _print_state(replay: Replay, as_json: bool) -> None:
    view = to_views.state_view(replay.state, replay.hash)
    if as_json:
        print_json(view)
        return
    print_fields(
        {
            "seq": view.seq,
            "time": replay.state.time if view.seq else None,
            "hash": view.hash,
            "digest": view.digest,
            "nodes": len(view.nodes),
            "gpus": gpu_counts(view),
            "devices": f"{len(view.devices)}, {sum(device.free for device in view.devices)} free",
            "queues": len(view.queues),
            "applications": len(view.applications),
            "allocations": Counter(allocation.state for allocation in view.allocations),
        }
    )
