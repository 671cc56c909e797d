"""The audit's tally in a process of its own, while the first reads a long log and checks its chain."""

import fcntl
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import MAXYEAR, datetime
from typing import IO, Any, Self, cast

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from ledger.core.model.events import FACT_CLASSES, AnyFact, Asked
from ledger.core.model.refusals import Internal
from ledger.core.model.stored import StoredGpus
from ledger.core.model.values import ROOT
from ledger.log.chain import Position
from ledger.log.errors import BrokenLog
from projections.audit.ids import Ids
from projections.audit.overlaps import Overlaps
from projections.audit.report import Report, Violation, report_of
from projections.audit.tally import Tally

Passed = tuple[bytes, datetime, int, bool, bytes]
"""An event that is chained and readable: its hash, its time, its kind, whether it ends its command, and its `data`."""

KINDS = {key: number for number, key in enumerate(FACT_CLASSES)}

PIPE_BYTES = 1024 * 1024

_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(list[Passed]).decode


class TallyProcess:
    """The first process's side. Only it, through private pipes, can speak to the other, which ends with it."""

    def __enter__(self) -> Self:
        code, pipe = "import gpuledger, projections.audit.tally_process as tally; tally.serve()", subprocess.PIPE
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", code], stdin=pipe, stdout=pipe, start_new_session=True
        )
        self._requests, self._answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        with suppress(AttributeError, OSError):  # With room for many batches, neither has to wait for the other.
            fcntl.fcntl(self._requests, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.communicate()

    def take(self, events: list[Passed]) -> bool:
        """False once it has found a fault."""
        if events and events[-1][1].year == MAXYEAR:  # As a timestamp, which is in UTC, it may be beyond the calendar.
            return self._send(_encode([(hash, time.isoformat(), *rest) for hash, time, *rest in events]))
        return self._send(_encode(events))

    def report(self, error: BrokenLog | None = None) -> Report:
        """Call it once, at the end or with what stopped the audit."""
        self._send(error)
        try:
            return cast(Report, pickle.load(self._answers))
        except (EOFError, pickle.UnpicklingError):
            raise Internal("The process that tallied the log has failed.") from None

    def _send(self, message: bytes | BrokenLog | None) -> bool:
        try:
            self._requests.write(pickle.dumps(message))
            self._requests.flush()
        except BrokenPipeError:
            return False
        return True


class _Ask(Struct, frozen=True, gc=False):
    """All that the tally reads of one. The first process has checked the rest."""

    queue: str = ROOT
    application: str | None = None
    gpus: StoredGpus | None = None


def _reader(fact: type[AnyFact]) -> Callable[[bytes], Any]:
    if not issubclass(fact, Asked):
        return msgspec.json.Decoder(fact).decode
    skim = msgspec.json.Decoder(msgspec.defstruct(fact.__name__, [("ask", _Ask)], bases=(fact,), frozen=True)).decode
    return lambda data: fact(*astuple(skim(data)))


def serve() -> None:
    """The other process's side."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    with ExitStack() as stack, suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        report = _tallied(Tally(Ids(stack), Overlaps(stack)), lambda: pickle.load(sys.stdin.buffer))
        os.close(sys.stdin.fileno())  # Or each could wait for the other to read.
        sys.stdout.buffer.write(pickle.dumps(report))
        sys.stdout.buffer.flush()


def _tallied(tally: Tally, receive: Callable[[], bytes | BrokenLog | None]) -> Report:
    readers = [_reader(fact) for fact in FACT_CLASSES.values()]
    seq, hash = 0, Position().hash
    while isinstance(message := receive(), bytes):
        for next_hash, time, kind, last, data in _decode(message):
            try:
                tally.count(seq + 1, time, readers[kind](data))
                if last:
                    tally.end_command()
            except Violation as error:
                return report_of(Position(seq, hash), [tally.ids.first_misuse(), BrokenLog(seq + 1, str(error))])
            seq, hash = seq + 1, next_hash
    overlaps = tally.count_overlaps() if message is None else None
    return report_of(Position(seq, hash), [tally.ids.first_misuse(), message], overlaps)
