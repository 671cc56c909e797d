"""Amounts and times as people read them."""

import json
from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal

from ledger.core.explanation import narration
from ledger.core.model.values import GPU_MEMORY, GPU_MILLI, GPU_MILLI_OF, Share
from ledger.core.model.views import GpusView


def number(value: float | Decimal, places: int = 2) -> str:
    text = f"{value:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def count(amount: float, noun: str) -> str:
    return f"{number(amount, 3)} {noun}{'' if amount == 1 else 's'}"


def money(amount: str | Decimal) -> str:
    return f"{Decimal(amount):,}"


def hours(seconds: float | Decimal) -> str:
    return number(float(seconds) / 3600, 3)


def shortened(text: str, most: int = 120) -> str:
    """Names mostly differ at their end, so the middle goes."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 2 - 1) :]}"


def key(value: str | None) -> str:
    """A group's value. One that could pass for none, or for several joined by slashes, is quoted."""
    if value is None:
        return "(none)"
    is_unclear = value in ("", "(none)") or value.startswith('"') or " / " in f" {value} "
    return json.dumps(value, ensure_ascii=False) if is_unclear else value


def duration(length: timedelta) -> str:
    """Parts of a second are noise in all but the shortest."""
    whole = length if length < timedelta(seconds=10) else timedelta(length.days, length.seconds)
    return narration.duration(max(whole, timedelta()))


def lasted(seconds: float) -> str:
    return duration(timedelta(seconds=seconds))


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


def gpus(asked: GpusView | None) -> str:
    if asked is None:
        return "no GPU"
    text = count(asked.count, "GPU")
    if asked.milli < 1000:
        text = f"{number(asked.milli / 10)}% of {'a GPU' if asked.count == 1 else text}"
    if asked.memory_mib is not None:
        text += f", {amount(asked.memory_mib, GPU_MEMORY)}"
    return f"{text} ({' or '.join(asked.models)})" if asked.models else text


def held(shares: Iterable[Share]) -> str:
    """What a grant takes, which for an adopted workload need not be what it asked for."""
    parts = []
    for (milli, model, is_instance), devices in Counter((s.milli, s.model, bool(s.parent)) for s in shares).items():
        noun = "MIG instance" if is_instance else "GPU"
        text = count(devices, noun)
        if milli != 1000:
            text = f"{number(milli / 10)}% of {f'a {noun}' if devices == 1 else text}"
        parts.append(f"{text} ({model})" if model else text)
    return " and ".join(parts) or "no GPU"
