"""The entries of a line as one caller may see them, each with why it stands behind the one before it."""

from ledger.core.explanation.line_order import AGE, ASK, ASKER, CARD, OF_USER, PRIORITY, Claim, Line
from ledger.core.model.line import Cause, LineEntry, Standing
from ledger.core.model.runs import SCOPE, USER, awaited_node, who
from ledger.core.model.values import ROOT, is_within, lineage
from ledger.core.model.views import GpusView
from ledger.core.state.records import Allocation

HOUR = 3600


def _weighed(claim: Claim) -> str:
    return f"a weight of {claim.weight / CARD:g} ({_guarantee(claim)})"


def _guarantee(claim: Claim) -> str:
    cards = claim.guaranteed / CARD
    return f"{cards:g} GPU{'s' * (cards != 1)} guaranteed" if cards else "no guarantee"


class Entries:
    """`scope` is the queue that the caller is limited to. Of what is outside it, only ids and places are told."""

    def __init__(self, line: Line, scope: str | None) -> None:
        self._line, self._scope = line, scope or ROOT
        self._standings: dict[str, tuple[Standing, ...]] = {}

    def at(self, index: int) -> LineEntry:
        line, one = self._line, self._line[index]
        ask, gpus, user = one.ask, one.ask.gpus, one.ask.labels.get(USER)
        if not is_within(ask.queue, self._scope):
            return LineEntry(index + 1, one.id)
        cause, why = self._behind(line[index - 1], one) if index else (None, self._first(one))
        return LineEntry(
            index + 1,
            one.id,
            ask.name,
            ask.queue,
            ask.application,
            GpusView(gpus.count, gpus.milli, gpus.memory_mib, gpus.models) if gpus else None,
            one.priority,
            one.asked_at,
            one.asked_by,
            user,
            self._seconds(line.use.of_asker.get((ask.queue, one.asked_by), 0)),
            None if user is None else self._seconds(line.use.of_user(ask.queue, one.asked_by, user)),
            self._standings_of(ask.queue),
            one.reservation is not None,
            cause,
            self._caveat(one) + why,
        )

    def _caveat(self, one: Allocation) -> str:
        labels = one.ask.labels
        if awaited_node(labels) is None or (self._line.order == "fair" and SCOPE in labels):
            return ""
        return "This order is not in force for this run, which waits first come, first served. If it were: "

    def _seconds(self, used: int) -> float:
        return round(used * self._line.use.unit, 6)

    def _times(self, *used: int) -> list[str]:
        """All in one unit, so that they compare as they read."""
        seconds = [one * self._line.use.unit for one in used]
        size, unit = (HOUR, "GPU-hours") if max(seconds) >= HOUR else (1, "GPU-seconds")
        amounts = (one / size for one in seconds)
        return [f"{'0' if not n else 'under 0.01' if n < 0.005 else f'{n:,.2f}'} {unit}" for n in amounts]

    def _standings_of(self, queue: str) -> tuple[Standing, ...]:
        if queue not in self._standings:
            paths = [path for path in lineage(queue)[1:] if is_within(path, self._scope)]
            self._standings[queue] = tuple(self._standing(path, self._line.claims[path]) for path in paths)
        return self._standings[queue]

    def _standing(self, path: str, claim: Claim) -> Standing:
        known = claim.guaranteed or path != self._scope
        return Standing(
            path, self._seconds(claim.used), claim.guaranteed / CARD, claim.weight / CARD if known else None
        )

    def _own_figures(self, one: Allocation) -> str:
        line, queue = self._line, one.ask.queue
        claim = line.own_claims[queue] if queue == ROOT else line.claims[queue]
        whole, asker = self._times(claim.used, line.use.of_asker.get((queue, one.asked_by), 0))
        name = f"Queue {queue} ({'without its children' if queue == ROOT else _guarantee(claim)})"
        return f"{name} recently used {whole}, of which {asker} are counted for {one.asked_by}."

    def _first(self, one: Allocation) -> str:
        return f"Nobody has a better claim. {self._own_figures(one)}"

    def _behind(self, before: Allocation, one: Allocation) -> tuple[Cause, str]:
        if not is_within(before.ask.queue, self._scope):
            return "queue", f"Behind {before.id}, of another queue. {self._own_figures(one)}"
        cause, why = (self._in_queue if before.ask.queue == one.ask.queue else self._among_queues)(before, one)
        return cause, f"Behind {before.id}: {why}."

    def _among_queues(self, before: Allocation, one: Allocation) -> tuple[Cause, str]:
        """They are told apart where their paths part."""
        paths = lineage(one.ask.queue), lineage(before.ask.queue)
        depth = sum(a == b for a, b in zip(*paths, strict=False))
        (name, ours), (other, theirs) = (
            (path[depth], self._line.claims[path[depth]])
            if depth < len(path)
            else (f"{path[-1]} (without its children)", self._line.own_claims[path[-1]])
            for path in paths
        )
        used, rivals = self._times(ours.used, theirs.used)
        figures = f"{used} for {_weighed(ours)}, against {rivals} for {_weighed(theirs)}"
        if ours.share == theirs.share:
            return "turns", f"queue {name} takes turns with {other}, having used as much for its weight: {figures}"
        return "queue", f"queue {name} recently used more for its weight than {other}: {figures}"

    def _in_queue(self, before: Allocation, one: Allocation) -> tuple[Cause, str]:
        ours, theirs = self._line.rank(one), self._line.rank(before)
        first, other = ours[ASK], theirs[ASK]
        if first is other:
            return "gang", f"the members of {one.ask.application} stand together"
        if ours[PRIORITY] != theirs[PRIORITY]:
            return "priority", f"its priority is {-ours[PRIORITY]}, against {-theirs[PRIORITY]}"
        if ours[ASKER] != theirs[ASKER]:
            return "asker", self._askers(first.asked_by, ours[ASKER], other.asked_by, theirs[ASKER])
        if ours[OF_USER] != theirs[OF_USER]:
            name, rival = (who(ask.asked_by, ask.ask.labels.get(USER)) for ask in (first, other))
            return "asker", self._askers(name, ours[OF_USER], rival, theirs[OF_USER])
        later = (ours[AGE] - theirs[AGE]).total_seconds()
        same = "with the same priority, and as much recent use counted for its asker in this queue"
        return "age", f"{same}, it asked {f'{later:,.3f} s ' if later else ''}later"

    def _askers(self, name: str, ours: int, rival: str, theirs: int) -> str:
        used, rivals = self._times(ours, theirs)
        return f"in this queue more recent use is counted for {name} than for {rival}: {used}, against {rivals}"
