"""Which devices the map shows. Every condition is on one and the same device."""

from collections.abc import Iterator

from msgspec import Struct

from api.console.conditions import Condition
from ledger.core.model.values import is_within
from ledger.core.model.views import DeviceView
from ledger.core.state.records import Node
from ledger.core.state.state import State

UNKNOWN_MODEL = "Unknown model"


class MapFilter(Struct, frozen=True):
    """`first` and `last` are nodes, and open one part of a summary."""

    text: str = ""
    model: str | None = None
    queue: str | None = None
    label: str | None = None
    condition: Condition | None = None
    first: str | None = None
    last: str | None = None
    names: bool | None = None


class Matcher:
    """All of a filter but its `condition`, by which the legend counts.

    Text that is the whole of an id or a model finds only that, unless it ends in a star.
    """

    def __init__(self, state: State, wanted: MapFilter) -> None:
        self._state, self._wanted, self._text = state, wanted, wanted.text.casefold().removesuffix("*")
        known = (one.casefold() for ids in (state.nodes, state.devices, state.models) for one in ids)
        self._exact = bool(wanted.text) and wanted.text.casefold() in known

    def keeps_node(self, node: Node) -> bool:
        return (self._wanted.first or node.id) <= node.id <= (self._wanted.last or node.id)

    def keeps(self, node: Node, device: DeviceView | None, card_model: str | None) -> bool:
        """With no device, for a node that has none."""
        wanted = self._wanted
        if not (wanted.text or wanted.model or wanted.queue or wanted.label):
            return True
        asks = [self._state.allocations[id].ask for id in (device.holders + device.contenders if device else ())]
        if wanted.queue and not (asks := [ask for ask in asks if is_within(ask.queue, wanted.queue)]):
            return False
        key, _, value = (wanted.label or "").partition("=")
        if wanted.label and value not in [node.labels.get(key), *(ask.labels.get(key) for ask in asks)]:
            return False
        if wanted.model and not (device and wanted.model in (card_model or UNKNOWN_MODEL, device.model)):
            return False
        known = (one.casefold() for one in _words(node, device, card_model) if one)
        return self._text in known if self._exact else any(self._text in one for one in known)


def _words(node: Node, device: DeviceView | None, card_model: str | None) -> Iterator[str | None]:
    yield from (node.id, card_model)
    yield from (device.id, device.parent, device.model) if device else ()
    yield from (f"{key}={value}" for key, value in node.labels.items())
