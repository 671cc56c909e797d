"""Amounts, times and events as people read them."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

from ledger.core import events as ev
from ledger.core.values import GPU_MEMORY, GPU_MILLI, GPU_MILLI_OF, Gpus, Share
from ledger.core.views import GpusView

_UNITS = ((86_400, "d"), (3_600, "h"), (60, "min"), (1, "s"))


def number(value: float | Decimal, places: int = 2) -> str:
    text = f"{value:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def count(amount: float, noun: str) -> str:
    return f"{number(amount, 3)} {noun}{'' if amount == 1 else 's'}"


def clock(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def duration(length: timedelta) -> str:
    """Its two largest units."""
    seconds = max(0, length.total_seconds())
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms"
    parts = []
    for size, unit in [one for one in _UNITS if one[0] <= seconds][:2]:
        amount, seconds = divmod(seconds, size)
        parts += [f"{amount:.0f} {unit}"] if amount else []
    return " ".join(parts)


def resource(name: str) -> str:
    if name.startswith(GPU_MILLI_OF):
        return f"{name.removeprefix(GPU_MILLI_OF)} GPUs"
    return {GPU_MILLI: "GPUs", GPU_MEMORY: "GPU memory", "cpu_milli": "CPU cores", "memory_mib": "Memory"}.get(
        name, name
    )


def amount(value: int, name: str) -> str:
    """In the unit that `resource` names."""
    if name in (GPU_MILLI, "cpu_milli") or name.startswith(GPU_MILLI_OF):
        return number(Decimal(value) / 1000, 3)
    if name in (GPU_MEMORY, "memory_mib"):
        return f"{value:,} MiB" if value < 1024 else f"{number(value / 1024, 1)} GiB"
    return f"{value:,}"


def gpus(asked: Gpus | GpusView | None) -> str:
    if asked is None:
        return "no GPU"
    text = count(asked.count, "GPU")
    if asked.milli < 1000:
        text = f"{number(asked.milli / 10)}% of {'a GPU' if asked.count == 1 else text}"
    if asked.memory_mib is not None:
        text += f", {amount(asked.memory_mib, GPU_MEMORY)}"
    return f"{text} ({' or '.join(asked.models)})" if asked.models else text


def _place(node: str, shares: tuple[Share, ...]) -> str:
    return f"{count(sum(share.milli for share in shares) / 1000, 'GPU') if shares else 'no GPU'} on {node}"


def _because(reason: str | None) -> str:
    return f": {reason}" if reason else ""


def sentence(fact: ev.Fact) -> str:
    """What an event did to its subject."""
    match fact:
        case ev.NodeDeclared():
            return f"Declared with {count(len(fact.devices), 'device')}"
        case ev.NodeStatusChanged():
            flags = ["cordoned"] * fact.cordoned + ["missing"] * fact.missing
            return (" and ".join(flags) or "back in service").capitalize() + _because(fact.reason)
        case ev.DeviceHealthChanged():
            return ("Healthy" if fact.healthy else "Unhealthy") + _because(fact.reason)
        case ev.QueueDeclared():
            limits = ", ".join(f"{resource(name)} {amount(most, name)}" for name, most in fact.max.items())
            return f"Declared{' closed' * fact.closed}, " + (f"limited to {limits}" if limits else "with no limit")
        case ev.ApplicationDeclared():
            return f"Declared in {fact.queue}, needing {count(fact.min_members, 'member')}"
        case ev.ApplicationEnding():
            return f"Ending as {fact.outcome}"
        case ev.ApplicationEnded():
            return f"Ended as {fact.outcome}"
        case _:
            return _step(fact)


def _step(fact: ev.Fact) -> str:
    match fact:
        case ev.Asked():
            return f"Asked for {gpus(fact.ask.gpus)} in {fact.ask.queue}"
        case ev.Allocated():
            return f"Granted {_place(fact.node, fact.grants)}"
        case ev.Prebound():
            return "Began to bind" + _because(", ".join(fact.steps))
        case ev.RolledBack():
            return f"Rolled back: {fact.reason}"
        case ev.Undone():
            return f"Undid the step {fact.step}"
        case ev.Evicted():
            return f"Evicted: {fact.reason}" + (f", to make room for {fact.by}" if fact.by else "")
        case ev.Released():
            return f"Released: {fact.reason}"
        case ev.Adopted():
            return f"Seen running with {_place(fact.node, fact.grants)}"
        case ev.Conflicted():
            return f"Seen running with {_place(fact.node, fact.grants)}, in conflict with {', '.join(fact.holders)}"
        case ev.Resolved():
            return f"Conflict over: holds {_place(fact.node, fact.grants)}"
        case _:
            return fact.type.partition(".")[2].capitalize()
