"""An index of nodes by the room on their devices, so that placing an ask does not visit every node."""

from bisect import bisect_left, insort
from collections.abc import Collection, Hashable, Iterator

FreeRoom = tuple[int, int, str]
"""Free milli of a device; how many devices of its node are idle (0 if it is itself shared); its model."""

FULL: FreeRoom = (-1, 0, "")
"""The room of a node with no device to offer, which can still take an ask for none."""

REMEMBERED_SHAPES = 64


class FreeRoomIndex:
    """Kept lazily: the state only marks nodes as stale, so a replay pays nothing for it."""

    def __init__(self) -> None:
        self.stale: set[str] = set()
        self._order: list[FreeRoom] = []
        self._nodes: dict[FreeRoom, list[str]] = {}
        self._of_node: dict[str, set[FreeRoom]] = {}
        self._misses: dict[Hashable, set[str]] = {}

    def gained(self, node: str) -> None:
        """A node may have more room than it had."""
        self.stale.add(node)
        for nodes in self._misses.values():
            nodes.discard(node)

    def misses(self, shape: Hashable) -> set[str]:
        """The nodes on which asks of one shape were found not to fit, for the caller to skip and add to."""
        if shape not in self._misses and len(self._misses) >= REMEMBERED_SHAPES:
            del self._misses[next(iter(self._misses))]
        return self._misses.setdefault(shape, set())

    def update(self, node: str, rooms: set[FreeRoom]) -> None:
        before = self._of_node.pop(node, set())
        if rooms:
            self._of_node[node] = rooms
        for room in before - rooms:
            nodes = self._nodes[room]
            del nodes[bisect_left(nodes, node)]
            if not nodes:
                del self._nodes[room], self._order[bisect_left(self._order, room)]
        for room in rooms - before:
            if room not in self._nodes:
                self._nodes[room] = []
                insort(self._order, room)
            insort(self._nodes[room], node)

    def at_least(self, milli: int) -> Iterator[tuple[FreeRoom, list[str]]]:
        """Rooms of that much or more with their nodes, tightest first. The order depends on the state alone."""
        for position in range(bisect_left(self._order, (milli, 0, "")), len(self._order)):
            room = self._order[position]
            yield room, self._nodes[room]

    def among(self, nodes: Collection[str], milli: int) -> list[tuple[FreeRoom, list[str]]]:
        """As `at_least`, of these nodes only."""
        found = [(room, [node]) for node in nodes for room in self._of_node.get(node, ()) if room[0] >= milli]
        return sorted(found)
