"""Loading a history into a cluster: whatever of each hold lies in the window and is not there yet."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from gpuledger.errors import BadInput
from gpuledger.sources import mig, sending
from gpuledger.sources.kubernetes.facts import Malformed, queue_named
from gpuledger.sources.prometheus import to_commands
from gpuledger.sources.prometheus.holds import Edge, Hold
from gpuledger.sources.prometheus.reading import History, Request
from gpuledger.sources.prometheus.recorded import Piece, Recorded
from gpuledger.sources.prometheus.report import NO_LENGTH, SHARED, Report
from ledger.client import Client
from ledger.core.model.commands import Adopt
from ledger.core.model.refusals import Refusal

NEW, THERE, CONTINUED = "new runs", "runs that were there already", "runs that add to earlier imports"
REFUSED = "runs that were refused"
OTHERS, PARTS = "runs that the watcher or another source has", "parts of runs that the watcher or another source has"


class Load:
    """One import. Until `compare`, it takes the cluster to be empty. `replicas` is how many a shared GPU had."""

    def __init__(self, request: Request, history: History, replicas: int | None) -> None:
        self._request, self._history, self._replicas = request, history, replicas
        self._recorded = Recorded()
        self._declared: to_commands.Declared = {}
        self._batch: list[tuple[tuple[str, float], Adopt]] = []
        start, end = request.window
        every = (hold for holds in history.holds.values() for hold in holds)
        self.holds = sorted((one for one in every if one.end.time > start and one.start.time < end), key=_run_of)
        self.report = Report(request, history)
        self.refused: dict[str, Refusal] = {}
        if replicas and replicas < history.fewest_replicas:
            raise BadInput(f"--replicas is {replicas}, but a GPU had at least {history.fewest_replicas}")

    def compare(self, client: Client) -> None:
        self._recorded.read(client, self._request, self._history)
        self._declared = {device.id: device for device in client.devices()}

    def still_running(self) -> list[str]:
        """The pods with time to record that run even now, and that a watcher would record again from their starts."""
        running = self._history.running
        live = (hold for hold in self.holds if (key := (hold.gpu, hold.pod)) in running and hold.may_be(running[key]))
        unwatched = (hold for hold in live if not self._recorded.is_watched(hold) and not self._why_not(hold))
        return sorted({hold.pod.path for hold in unwatched if self._left(hold, after_imports=True)})

    def run(self, client: Client | None, advance: Callable[[int], None]) -> None:
        for _, group in groupby(self.holds, _run_of):
            holds = list(group)
            self._batch += self._adoptions(holds, comparing=client is not None)
            if len(self._batch) >= sending.BATCH:
                self._flush(client)
            advance(len(holds))
        self._flush(client)

    def _adoptions(self, holds: list[Hold], comparing: bool) -> Iterator[tuple[tuple[str, float], Adopt]]:
        """For the GPUs that one pod had over the same time, which are one run. Counts that run too."""
        summary = self.report.summary
        self.report.runs += 1
        summary.skipped.update({why for hold in holds if (why := self._why_not(hold))})
        if not (holds := [hold for hold in holds if not self._why_not(hold)]):
            return
        ours = [(hold, piece) for hold in holds for piece in self._left(hold, after_imports=False)]
        if not ours:
            summary.skipped[OTHERS] += 1
            return
        summary.skipped[PARTS] += ours != [(hold, self._clipped((hold.start, hold.end))) for hold in holds]
        summary.gpu_seconds += sum(self._gpu_seconds(hold, piece) for hold, piece in ours)
        self.report.count(ours)
        new = [(hold, piece) for hold in holds for piece in self._left(hold, after_imports=True)]
        summary.recorded[THERE] += comparing and not new
        of_piece: dict[Piece, list[Hold]] = defaultdict(list)
        for hold, piece in new:
            of_piece[piece].append(hold)
        for piece, on in of_piece.items():
            subject = NEW if new == ours else CONTINUED, sum(self._gpu_seconds(hold, piece) for hold in on)
            yield subject, to_commands.adoption(on, *piece, self._replicas, self._declared)

    def _why_not(self, hold: Hold) -> str | None:
        if hold.start.time == hold.end.time:
            return NO_LENGTH
        if hold.replicas and not self._replicas:
            return SHARED if self._left(hold, after_imports=False) else OTHERS
        if hold.gpu.instance and mig.likely_part(hold.place.model, hold.gpu.profile) is None:
            return "runs on MIG instances whose profile cannot be read"
        try:
            queue_named("namespace", hold.pod.namespace)
        except Malformed:
            return "runs with no namespace that can name a queue"
        return None

    def _left(self, hold: Hold, *, after_imports: bool) -> list[Piece]:
        clipped = map(self._clipped, self._recorded.left_of(hold, after_imports=after_imports))
        return [(start, end) for start, end in clipped if start.time < end.time]

    def _clipped(self, piece: Piece) -> Piece:
        (start, end), (since, until) = piece, self._request.window
        return Edge(since, cut=True) if start.time < since else start, Edge(
            until, cut=True
        ) if end.time > until else end

    def _gpu_seconds(self, hold: Hold, piece: Piece) -> float:
        return to_commands.milli_of(hold, self._replicas) * (piece[1].time - piece[0].time) / 1e6

    def _flush(self, client: Client | None) -> None:
        batch, self._batch, summary = self._batch, [], self.report.summary
        for sent in sending.send(client, batch) if client else ():
            phrase, gpu_seconds = sent.subject
            if sent.refusal:
                self.refused[getattr(sent.command, "id", "")] = sent.refusal
                summary.skipped[REFUSED] += 1
                summary.gpu_seconds -= gpu_seconds
            else:
                summary.recorded[phrase if sent.changed else THERE] += 1
                self.report.new_gpu_seconds += gpu_seconds * sent.changed


def _run_of(hold: Hold) -> tuple[object, ...]:
    return hold.start.time, hold.end.time, hold.pod, hold.uid, hold.place.node
