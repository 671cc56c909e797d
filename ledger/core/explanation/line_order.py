"""The order in which pending asks deserve a grant. It is a function of a state and of recent use, and of nothing else.

Each queue orders its own asks, and then ranks them, as one more queue, among its children. So a queue's whole subtree
stands together, except where queues tie.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import chain, groupby
from operator import itemgetter
from typing import Final, NamedTuple

from ledger.core.model.runs import USER
from ledger.core.model.values import GPU_MILLI, GPU_MILLI_OF, ROOT, lineage
from ledger.core.state.records import Allocation, Queue
from ledger.core.state.state import State

Spender = tuple[str, str, str | None]
"""A queue, the name of a token that asked in it, and the `user` label of the ask."""

Rank = tuple[int, int, int, datetime, int, str, Allocation]
"""Within a queue the least goes first: minus the priority, the asker's use, the user's, and three for age."""

PRIORITY: Final = 0
ASKER: Final = 1
OF_USER: Final = 2
AGE: Final = 3
ASK: Final = -1
"""Places in a `Rank`, which is a plain tuple because one is made for every ask at every question."""

Section = str | list[list["Section"]]
"""A part of the line that can be sorted alone: the asks of one queue itself, or the sections of queues that tie."""

CARD = 1000


class RecentUse:
    """Decayed physical GPU time as whole numbers, so that a sum never depends on its order. `unit` is one's seconds.

    `adopted` is the rest of the use: what a token adopted under a `user` label. No `user` token may adopt, so that
    label is believed, and the use also counts for the token of that name, and for that label under any token.
    """

    def __init__(self, spent: Mapping[Spender, int], unit: float, adopted: Mapping[Spender, int] | None = None) -> None:
        adopted = adopted or {}
        self.unit, self.spent, self.adopted = unit, spent, adopted
        self._of_login: dict[tuple[str, str | None], int] = defaultdict(int)
        self.of_asker: dict[tuple[str, str], int] = defaultdict(int)
        self.in_queue: Counter[str] = Counter()
        self.in_subtree: Counter[str] = Counter()
        for (queue, asker, _), amount in chain(spent.items(), adopted.items()):
            self.of_asker[queue, asker] += amount
        for (queue, _), amount in self.of_asker.items():
            self.in_queue[queue] += amount
        for queue, amount in self.in_queue.items():
            for path in lineage(queue):
                self.in_subtree[path] += amount
        for (queue, asker, user), amount in adopted.items():
            self._of_login[queue, user] += amount
            if user is not None and user != asker:
                self.of_asker[queue, user] += amount

    def of_user(self, queue: str, asker: str, user: str | None) -> int:
        return self.spent.get((queue, asker, user), 0) + self._of_login.get((queue, user), 0)


class Claim(NamedTuple):
    """A queue's case against its siblings. `guaranteed` and `weight` are thousandths of a card."""

    used: int
    guaranteed: float
    weight: float

    @property
    def share(self) -> float:
        return self.used / self.weight


class Line:
    """It keeps only immutable records, so it stays true while the state moves on. Only what is read gets sorted."""

    def __init__(self, state: State, use: RecentUse, time: datetime) -> None:
        self.seq, self.time, self.use, self.order = state.seq, time, use, state.line_order
        self.claims: dict[str, Claim] = {}
        """Of each queue that has a pending ask in it or below it."""

        self.own_claims: dict[str, Claim] = {}
        """Of the asks that are in a queue itself, beside its children."""

        self._gangs: dict[str, list[Allocation]] = defaultdict(list)
        self._own = self._by_queue(state)
        self._children: dict[str, set[str]] = defaultdict(set)
        for queue in self._own:
            for parent, child in zip(lineage(queue), lineage(queue)[1:], strict=False):
                self._children[parent].add(child)
        self._weigh(state)
        self._sorted: list[Allocation] = []
        self._unsorted = deque(self._sections(ROOT))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Allocation:
        while index >= len(self._sorted) and self._unsorted:
            firsts = [rank[ASK] for rank in self._ranked(self._unsorted.popleft())]
            self._sorted += [member for first in firsts for member in self.gang_of(first) or (first,)]
        return self._sorted[index]

    def __iter__(self) -> Iterator[Allocation]:
        return map(self.__getitem__, range(len(self)))

    def gang_of(self, ask: Allocation) -> list[Allocation] | None:
        """The pending members, oldest first, if it is of a gang."""
        return self._gangs.get(ask.ask.application) if ask.ask.application else None

    def rank(self, ask: Allocation) -> Rank:
        """A gang stands as its oldest member would with the highest priority that any has."""
        if members := self.gang_of(ask):
            return self._gang_ranks[members[0].id]
        return self._rank(ask, ask.priority)

    def _rank(self, one: Allocation, priority: int) -> Rank:
        queue, asker, use = one.ask.queue, one.asked_by, self.use
        of_asker = use.of_asker.get((queue, asker), 0)
        of_user = use.of_user(queue, asker, one.ask.labels.get(USER)) if of_asker or use.adopted else 0
        # The asks of one batch have one time. One that had a grant and lost it has a later `seq`, but was there first.
        return -priority, of_asker, of_user, one.asked_at, 0 if one.attempt else one.seq, one.id, one

    def _by_queue(self, state: State) -> dict[str, list[Allocation]]:
        """A gang is there by its oldest member."""
        own: dict[str, list[Allocation]] = defaultdict(list)
        gangs = {id for id, application in state.applications.items() if application.min_members > 1}
        pending = [one for one in state.allocations.values() if one.state == "pending"]
        for one in pending:
            if (ask := one.ask).application in gangs:
                self._gangs[ask.application or ""].append(one)
            else:
                own[ask.queue].append(one)
        self._length = len(pending)
        self._gang_ranks: dict[str, Rank] = {}
        for members in self._gangs.values():
            members.sort(key=lambda member: self._rank(member, 0)[AGE:])
            self._gang_ranks[members[0].id] = self._rank(members[0], max(one.priority for one in members))
            own[members[0].ask.queue].append(members[0])
        return own

    def _weigh(self, state: State) -> None:
        """A queue with no guarantee weighs one card, or as the least of its siblings: a guarantee is never a loss."""
        guarantees = _guarantees(state)
        least: dict[str, float] = defaultdict(lambda: CARD)
        for path, milli in guarantees.items():
            parent = path.rpartition(".")[0]
            least[parent] = min(least[parent], milli)
        for parent, children in self._children.items():
            for path in children:
                milli = guarantees.get(path, 0)
                self.claims[path] = Claim(self.use.in_subtree[path], milli, milli or least[parent])
        for path in self._own:
            self.own_claims[path] = Claim(self.use.in_queue[path], 0, least[path])

    def _sections(self, queue: str) -> list[Section]:
        parts = [(self.claims[child].share, self._sections(child)) for child in self._children.get(queue, ())]
        if queue in self._own:
            parts.append((self.own_claims[queue].share, [queue]))
        sections: list[Section] = []
        for _, group in groupby(sorted(parts, key=itemgetter(0)), itemgetter(0)):
            tied = [part for _, part in group]
            sections += tied[0] if len(tied) == 1 else [tied]
        return sections

    def _ranked(self, section: Section) -> list[Rank]:
        if isinstance(section, str):
            return sorted([self._gang_ranks.get(one.id) or self._rank(one, one.priority) for one in self._own[section]])
        return _in_turns([[rank for part in queue for rank in self._ranked(part)] for queue in section])


def _in_turns(queues: list[list[Rank]]) -> list[Rank]:
    """Queues that tie, as all do before any use, have one ask each in every round, the oldest first."""
    rounds: list[list[Rank]] = [[] for _ in range(max(map(len, queues)))]
    for ranks in queues:
        for round, rank in zip(rounds, ranks, strict=False):
            round.append(rank)
    by_age = itemgetter(slice(AGE, None))
    return [rank for round in rounds for rank in sorted(round, key=by_age)]


def _guarantees(state: State) -> dict[str, float]:
    """Thousandths of a card, for each queue that is guaranteed any."""
    by_model = [queue for queue in state.queues.values() if not queue.guaranteed.get(GPU_MILLI) and _models_of(queue)]
    parts: dict[str | None, float] = {}
    for device in state.devices.values() if by_model else ():
        if device.part < parts.get(device.spec.model, 1):
            parts[device.spec.model] = device.part
    found: dict[str, float] = {
        queue.path: sum(milli * parts.get(model, 1) for model, milli in _models_of(queue)) for queue in by_model
    }
    return found | {path: milli for path, queue in state.queues.items() if (milli := queue.guaranteed.get(GPU_MILLI))}


def _models_of(queue: Queue) -> list[tuple[str, int]]:
    return sorted(
        (name.removeprefix(GPU_MILLI_OF), milli)
        for name, milli in queue.guaranteed.items()
        if milli and name.startswith(GPU_MILLI_OF)
    )
