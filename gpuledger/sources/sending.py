"""Sending a source's commands in batches. Each has a subject: whatever the source wants back with the answer."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ledger.client import AsyncClient, Client
from ledger.core.model.commands import Command
from ledger.core.model.refusals import Invalid, Refusal, TooLarge, from_problem
from ledger.core.model.views import BatchReceipt

BATCH = 500

T = TypeVar("T")


@dataclass(frozen=True)
class Sent(Generic[T]):
    """`seq` is the log's position after the command's batch, or None if even a batch of it alone was refused."""

    subject: T
    command: Command
    refusal: Refusal | None
    seq: int | None = None
    changed: bool = False
    result: Any = None


def send(client: Client, commands: Iterable[tuple[T, Command]]) -> list[Sent[T]]:
    """An outcome for each command, in order. One that is refused does not stop the others; an outage is raised."""
    batches = _Batches(commands)
    while batches.left:
        with batches.next() as batch:
            batches.answered(client.batch(batch))
    return batches.outcomes


async def send_async(client: AsyncClient, commands: Iterable[tuple[T, Command]]) -> list[Sent[T]]:
    batches = _Batches(commands)
    while batches.left:
        with batches.next() as batch:
            batches.answered(await client.batch(batch))
    return batches.outcomes


class _Batches(Generic[T]):
    """All of sending but the I/O."""

    def __init__(self, commands: Iterable[tuple[T, Command]]) -> None:
        pairs = list(commands)
        self.left = deque(pairs[start : start + BATCH] for start in range(0, len(pairs), BATCH))
        self.outcomes: list[Sent[T]] = []

    @contextmanager
    def next(self) -> Iterator[list[Command]]:
        try:
            yield [command for _, command in self.left[0]]
        except (Invalid, TooLarge) as error:
            # These refuse a whole batch, so it is halved until the command at fault stands alone.
            batch = self.left.popleft()
            if half := len(batch) // 2:
                self.left.extendleft([batch[half:], batch[:half]])
            else:
                self.outcomes.append(Sent(*batch[0], error))

    def answered(self, receipt: BatchReceipt) -> None:
        for (subject, command), one in zip(self.left.popleft(), receipt.results, strict=True):
            refusal = from_problem(one.problem) if one.problem else None
            self.outcomes.append(Sent(subject, command, refusal, receipt.seq, bool(one.changed), one.result))
