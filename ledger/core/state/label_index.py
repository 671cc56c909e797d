"""An index of nodes by label, so that an ask with a selector does not visit every node."""

from collections.abc import Collection, Mapping

from ledger.core.state.records import Node

REMEMBERED_KEYS = 16


class LabelIndex:
    """Nodes have many labels and asks select by few, so a key is indexed only once it is asked for."""

    def __init__(self, nodes: Mapping[str, Node]) -> None:
        self._nodes = nodes
        self._by_key: dict[str, dict[str, set[str]]] = {}

    def having(self, key: str, value: str) -> Collection[str]:
        if key not in self._by_key:
            if len(self._by_key) >= REMEMBERED_KEYS:
                del self._by_key[next(iter(self._by_key))]
            by_value = self._by_key[key] = {}
            for node in self._nodes.values():
                if key in node.labels:
                    by_value.setdefault(node.labels[key], set()).add(node.id)
        return self._by_key[key].get(value, ())

    def replace(self, before: Node | None, after: Node | None) -> None:
        for key, by_value in self._by_key.items():
            if before is not None and (value := before.labels.get(key)) is not None:
                by_value[value].remove(before.id)
                if not by_value[value]:
                    del by_value[value]
            if after is not None and key in after.labels:
                by_value.setdefault(after.labels[key], set()).add(after.id)
