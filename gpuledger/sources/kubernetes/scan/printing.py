"""A scan's report for people. The long table comes first, so that a terminal is left showing what is wrong."""

from collections.abc import Iterator, Sequence

from gpuledger.output import bold, print_table, say
from gpuledger.sources.kubernetes.scan.report import Holder, Report, ScannedDevice


def print_report(report: Report) -> None:
    parents = {device.parent for device in report.devices}
    listed = (device for device in report.devices if device.holders or device.id not in parents)
    doubled = {found.device for found in report.double_booked}
    rows = (row for device in listed for row in _rows(device, device.id in doubled))
    print_table(("node", "device", "model", "holder", "milli", "memory_mib", "notes"), rows, empty="No GPUs found.")
    _section(
        "Double-booked",
        ("node", "device", "holders", "detail"),
        [
            (one.node, one.device, one.holders, one.detail + " (who collides is a guess)" * one.assumed)
            for one in report.double_booked
        ],
    )
    _section("Could not read", ("kind", "name", "detail"), [(one.kind, one.name, one.detail) for one in report.unread])
    print()
    for line in _summary(report):
        say(line)


def _rows(device: ScannedDevice, doubled: bool) -> Iterator[Sequence[object]]:
    place = device.node, device.id, device.model
    notes = ["double-booked"] * doubled + ["unhealthy"] * (not device.healthy)
    for holder in device.holders:
        memory = device.memory_mib and f"{holder.memory_mib}/{device.memory_mib}"
        yield *place, _name(holder), f"{holder.milli}/{device.milli}", memory, notes + ["assumed"] * holder.assumed
    if not device.holders:
        yield *place, None, f"0/{device.milli}", device.memory_mib and f"0/{device.memory_mib}", notes


def _name(holder: Holder) -> str:
    if holder.kind == "pod":
        return holder.name
    return f"{holder.kind}:{holder.name}" + (f"({','.join(holder.pods)})" if holder.pods else "")


def _section(title: str, headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        print(f"\n{bold(title)}")
        print_table(headers, rows)


def _summary(report: Report) -> Iterator[str]:
    cards, nodes = counted(report.cards, "card"), counted(report.nodes, "node")
    cards, held = "At least " * report.cards_at_least + cards, "at least " * report.cards_held_at_least
    yield f"{cards} on {nodes}: {held}{report.cards_held} held, by {counted(report.workloads, 'workload')}."
    if report.assumed:
        yield f"{report.assumed} assumed: the cluster names the node, and the card is a guess."
    if report.absent_kinds:
        yield f"Kinds not found: {', '.join(name.partition('.')[0] for name in report.absent_kinds)}."
    if not report.devices and any(name.startswith("resourceslices.") for name in report.absent_kinds):
        yield "If the cluster uses DRA, scan `kubectl get resourceslices,resourceclaims -A -o json` too."
    if report.skipped_kinds:
        yield f"Skipped: {', '.join(f'{count} {kind}' for kind, count in report.skipped_kinds.items())}."
    if not report.double_booked:
        yield f"Nothing{' that could be read' * bool(report.unread)} is double-booked."


def counted(number: float, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
