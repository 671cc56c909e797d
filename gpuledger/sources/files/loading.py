"""Loading a trace into a cluster. A batch commits whole or not at all, so the log is always a beginning of the plan."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import msgspec

from gpuledger.errors import CheckFailed
from gpuledger.sources.files.plan import TRACE_LABEL, Step, plan
from gpuledger.sources.files.trace import Trace
from ledger.client import Client
from ledger.core.model import limits
from ledger.core.model.commands import DeclareQueue
from ledger.core.model.events import Adopted, Conflicted, NodeDeclared, Resolved
from ledger.core.model.refusals import (
    NoCapacity,
    OutcomeUnknown,
    Paused,
    Problem,
    QueueClosed,
    QuotaExceeded,
    Refusal,
    from_problem,
)
from ledger.core.model.values import lineage, rfc3339
from ledger.core.model.views import EventView

BATCH_STEPS = 1_000
RETRIES = 3
# A grant refused for one of these is part of the history. Any other refusal stops the import.
_DOES_NOT_FIT = (NoCapacity.code, QuotaExceeded.code, QueueClosed.code)


@dataclass(frozen=True)
class Unplaced:
    """A pod that was not granted when the trace says so. `code` is null if an earlier run found that out."""

    pod: str
    code: str | None
    detail: str


class Load:
    """One run of an import. It has written nothing until `run`.

    `trace` is the one given, unless the first release began this import, and read the files otherwise.
    """

    def __init__(self, client: Client, trace: Trace) -> None:
        self._client, status = client, client.status()
        try:
            self._begin(trace)
        except CheckFailed as refusal:
            if (earlier := trace.as_first_released()) == trace:
                raise
            try:
                self._begin(earlier)
            except CheckFailed:
                raise refusal from None
        if status.paused and self.done < len(self.steps):
            raise Paused(f"Cluster {client.cluster} is paused and would grant nothing. Run `gpuledger resume` first.")
        if status.seq and not self.done:
            self._require_new_ids()

    def _begin(self, trace: Trace) -> None:
        self.trace, self._plan = trace, plan(trace)
        self.steps = [*self._plan.nodes, *self._plan.pods]
        self.unplaced: dict[str, Unplaced] = {}
        self.done = self._locate()

    def run(self, advance: Callable[[int], None]) -> None:
        self._declare_queues()
        failures = 0
        while self.done < len(self.steps):
            before = self.done
            try:
                self._send(self._next_batch())
            except Refusal as error:
                # The answer was lost, or a killed run's last batch arrived after we had looked. The log knows.
                self.done = self._locate()
                failures = failures + 1 if self.done == before else 0
                if failures > (RETRIES if isinstance(error, OutcomeUnknown) else 0):
                    raise
            advance(self.done - before)

    def _declare_queues(self) -> None:
        """One that exists keeps its limits."""
        wanted = {path for pod in self.trace.pods for path in lineage(pod.ask.queue)}
        missing = iter(sorted(wanted - {queue.path for queue in self._client.queues()}))
        while paths := list(islice(missing, limits.COMMANDS)):
            self._client.batch([DeclareQueue(path=path, time=self.trace.start) for path in paths], atomic=True)

    def _next_batch(self) -> list[Step]:
        nodes = len(self._plan.nodes)
        batch = self.steps[self.done : min(self.done + BATCH_STEPS, nodes if self.done < nodes else len(self.steps))]
        while len(batch) > 1 and _is_too_large(batch):
            batch = batch[: len(batch) // 2]
        return batch

    def _send(self, batch: Sequence[Step]) -> None:
        commands = [command for step in batch for command in step.commands]
        results = iter(self._client.batch(commands, atomic=self.done < len(self._plan.nodes), resend=False).results)
        for step in batch:
            problems: list[Problem] = [r.problem for r in islice(results, len(step.commands)) if r.problem]
            if problems and not (step.is_grant and problems[0].code in _DOES_NOT_FIT):
                raise from_problem(problems[0])
            if problems:
                self.unplaced[step.id] = Unplaced(step.id, problems[0].code, problems[0].detail)
        self.done += len(batch)

    def _locate(self) -> int:
        """How many steps the log already has. Refuses a log that has anything else since the trace's start."""
        # A release may let in a job that was adopted with no room, which no step foretells.
        events = (event for event in self._events_since_first_node() if event.type != Resolved.type)
        done = 0
        for event in events:
            while done < len(self.steps) and (step := self.steps[done]).is_grant and not _wrote(step, 0, event):
                self.unplaced.setdefault(step.id, Unplaced(step.id, None, "It did not fit, as an earlier run found."))
                done += 1
            if done == len(self.steps):
                raise self._foreign(event)
            step = self.steps[done]
            written = [event, *islice(events, len(step.writes) - 1)]
            if len(written) < len(step.writes) or not all(_wrote(step, *pair) for pair in enumerate(written)):
                raise self._foreign(event)
            done += 1
        return done

    def _events_since_first_node(self) -> Iterator[EventView]:
        events = self._client.events(since=self.trace.start)
        for event in events:
            digest = event.data["labels"].get(TRACE_LABEL) if event.type == NodeDeclared.type else None
            if digest == self._plan.digest:
                return chain([event], events)
            if digest or event.time > self.trace.start:
                raise self._foreign(event)
        return iter(())

    def _foreign(self, event: EventView) -> CheckFailed:
        return CheckFailed(
            f"cluster {self._client.cluster} has events since {rfc3339(self.trace.start)} that these files and options"
            f" did not write, from event {event.seq} on ({event.type} {event.data['id']} at {rfc3339(event.time)})."
            " Import into another --cluster, with a later --start, or only the pods that are over, with --finished."
        )

    def _require_new_ids(self) -> None:
        taken = {("allocation", member.id) for pod in self.trace.pods for member in pod.allocations}
        taken |= {("application", pod.id) for pod in self.trace.pods if pod.is_application}
        known = chain(
            (("allocation", one.id) for one in self._client.allocations()),
            (("application", one.id) for one in self._client.applications()),
        )
        for kind, id in known:
            if (kind, id) in taken:
                raise CheckFailed(
                    f"cluster {self._client.cluster} already has an {kind} {id}, and an id never names"
                    " a second workload. Import into another --cluster."
                )


def _is_too_large(batch: Sequence[Step]) -> bool:
    commands = [command for step in batch for command in step.commands]
    return len(commands) > limits.COMMANDS or len(msgspec.json.encode(commands)) > limits.BODY_BYTES // 2


def _wrote(step: Step, place: int, event: EventView) -> bool:
    type = Adopted.type if event.type == Conflicted.type else event.type
    return (type, event.data["id"], event.time) == (*step.writes[place], step.time)
