"""What is accepted, but will not do what it seems to."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, islice

from ledger.core.model import limits
from ledger.core.model.commands import DeclareQueue, Evict, SetRates
from ledger.core.model.rates import ANY_MODEL
from ledger.core.model.values import GPU_MEMORY, GPU_MILLI, GPU_MILLI_OF, ROOT, lineage
from ledger.core.rules.queues import yields
from ledger.core.rules.reserving import waiting_as
from ledger.core.state.state import State

COMPARED_NAMES = 100
COMPARED_CHARACTERS = 64
NAMED_MODELS = 10

_OF_GPUS = re.compile(r"gpu|/mig-", re.IGNORECASE)
_OF_MEMORY = re.compile(r"mem|ram", re.IGNORECASE)


def about_queue(state: State, command: DeclareQueue) -> tuple[str, ...]:
    """Call it once the command has been applied. A resend gets the same warnings."""
    path = command.path
    if yields(command, state.queues[path]):
        return (f"The limits of {path} were set in the ledger, so those of {command.source} are not taken.",)
    idle = (
        f"`{name}` in the `{field}` of {path} counts nothing: {why}"
        for field, amounts in (("max", command.max), ("guaranteed", command.guaranteed))
        for name in amounts
        if (why := _why_idle(state, name))
    )
    promised = chain.from_iterable(_overpromised(state, parent) for parent in lineage(path)[-2:])
    return tuple(islice(chain(idle, promised), limits.WARNINGS))


def about_rates(state: State, command: SetRates) -> tuple[str, ...]:
    """Finished runs may have had models that no device has now, so neither of these is refused."""
    prices, found = command.per_gpu_hour, []
    unknown = sorted(prices.keys() - state.models.keys() - {ANY_MODEL}) if state.devices else []
    for model in unknown[:NAMED_MODELS]:
        likely = _likely(model, state.models.keys() - prices.keys())
        found.append(f"No device is of the model {model!r}." + f" Did you mean {likely!r}?" * bool(likely))
    if others := sorted(state.models.keys() - prices.keys()):
        named = ", ".join(others[:NAMED_MODELS]) + ", and more" * (len(others) > NAMED_MODELS)
        found.append(f"These models {'take the rate of `*`' if ANY_MODEL in prices else 'are unpriced'}: {named}.")
    return tuple(found)


def about_eviction(state: State, command: Evict) -> tuple[str, ...]:
    victim = state.releasing.get(command.id)
    if victim is None or command.by is None or not command.reserve_seconds:
        return ()
    _, waiting = waiting_as(state, command.by)
    if not waiting or any(one.reservation and one.reservation.node in (victim.node, None) for one in waiting):
        return ()
    why = "it needs none of that, has its room elsewhere, or the eviction had been ordered before"
    return (f"Nothing that {command.id} frees on {victim.node} is reserved for {command.by}: {why}.",)


def _why_idle(state: State, name: str) -> str | None:
    """An empty inventory says nothing against a name, since queues are often declared first."""
    if name == GPU_MILLI or name in state.queue_loads[ROOT].used:
        return None
    if name == GPU_MEMORY:
        return "no device's memory is declared." if state.devices and not state.memories else None
    if name.startswith(GPU_MILLI_OF):
        model = name.removeprefix(GPU_MILLI_OF)
        if model in state.models or not state.devices:
            return None
        if likely := _likely(model, state.models):
            return f"no device is of that model. Did you mean `{GPU_MILLI_OF}{likely}`?"
        known = ", ".join(sorted(state.models)[:NAMED_MODELS]) or "none"
        return f"no device is of that model. The cluster's models: {known}."
    if name in state.pending(ROOT):
        return None
    if name == "max_devices":
        return "it is a field of its own, beside `max`."
    if _OF_GPUS.search(name):
        return f"an ask's `gpus` are not counted under that name. Did you mean {_gpu_key(state, name)}?"
    if name in state.offered or not state.nodes:
        return None
    if likely := _likely(name, state.models, nearly=False):
        return f"no node has that resource. Did you mean `{GPU_MILLI_OF}{likely}`, in thousandths of a GPU?"
    likely = _likely(name, state.offered)
    return "no node has that resource." + (f" Did you mean `{likely}`?" if likely else "")


def _gpu_key(state: State, name: str) -> str:
    if _OF_MEMORY.search(name):
        return f"`{GPU_MEMORY}`"
    last = re.split(r"[/:]", name)[-1]
    model = None if re.search("gpu", last, re.IGNORECASE) else _likely(last.removeprefix("mig-"), state.models)
    return f"`{GPU_MILLI_OF + model if model else GPU_MILLI}`, in thousandths of a GPU"


def _likely(name: str, known: Iterable[str], nearly: bool = True) -> str | None:
    """In another case, else as a part of a longer name, else misspelt."""
    name = name[:COMPARED_CHARACTERS].casefold()
    folded = {one[:COMPARED_CHARACTERS].casefold(): one for one in sorted(known)[:COMPARED_NAMES]}
    found = [name] if name in folded else []
    if nearly and name:
        found = found or sorted((one for one in folded if name in one or one in name), key=len)
        found = found or get_close_matches(name, folded, n=1, cutoff=0.75)
    return folded[found[0]] if found else None


def _overpromised(state: State, path: str) -> Iterator[str]:
    parent = state.queues[path]
    if not (parent.guaranteed or parent.max):
        return
    promised: Counter[str] = Counter()
    for queue in state.queues.values():
        if queue.guaranteed and queue.path.rpartition(".")[0] == path:
            promised.update(queue.guaranteed)
    for name, amount in sorted(promised.items()):
        field, own = ("guaranteed", parent.guaranteed) if name in parent.guaranteed else ("max", parent.max)
        if amount > own.get(name, amount):
            yield f"The children of {path} are guaranteed {amount} `{name}` in all, above its `{field}` of {own[name]}."
