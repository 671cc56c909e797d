"""An export of `sacct`, read to its end and checked: the runs that had a GPU, and a count of all else."""

import io
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from itertools import chain
from math import inf
from pathlib import Path
from sys import intern
from typing import TextIO, TypeVar

from gpuledger.sources.import_summary import ImportSummary
from gpuledger.sources.slurm import gres, hostlists, times
from gpuledger.sources.slurm.runs import Owner, Run, Runs
from gpuledger.sources.slurm.sacct import from_json, parsable
from gpuledger.sources.slurm.sacct.fields import Record
from gpuledger.sources.slurm.streams import opened
from gpuledger.sources.slurm.times import DAY, HOUR, Clock, Span

HEAD_CHARACTERS = 64 * 1024
NAME_CHARACTERS = 256
CLOCK_SKEW = 300
ROWS_A_STEP = 1_000
STALE_DAYS = 30

NO_GPU = "jobs with no GPU"
_JSON_AFTER_REMARKS = re.compile(r'(?:[^{|\n]*\n){0,20}?[ \t]*(?=\{\s*["}])')
_GOING_ON = ("RUNNING", "SUSPENDED")
_REASONS = {
    "COMPLETED": "completed",
    "CANCELLED": "cancelled",
    "PREEMPTED": "preempted",
    "REQUEUED": "requeued",
    "RESIZING": "resized",
    "TIMEOUT": "timeout",
    "DEADLINE": "timeout",
    "FAILED": "failed",
    "OUT_OF_MEMORY": "out_of_memory",
    "NODE_FAIL": "node_failed",
    "BOOT_FAIL": "node_failed",
}
ENDINGS = frozenset(_REASONS.values())
"""The reasons that say that Slurm itself reported a run's end."""

T = TypeVar("T")


@dataclass
class Export:
    runs: Runs = field(default_factory=Runs)
    summary: ImportSummary = field(default_factory=ImportSummary)
    remarks: list[str] = field(default_factory=list)


def read_export(
    path: Path,
    zone: tzinfo | None = None,
    columns: Sequence[str] | None = None,
    advance: Callable[[int], None] = lambda rows: None,
) -> Export:
    reader, rows = Reader(Clock(zone or UTC)), 0
    with opened(path) as text:
        for rows, record in enumerate(_records(text, str(path), columns), 1):
            reader.take(record)
            if not rows % ROWS_A_STEP:
                advance(ROWS_A_STEP)
    advance(rows % ROWS_A_STEP)
    export = reader.export
    export.summary.read = {"rows": rows, "runs with GPUs": len(export.runs)}
    if zone is None and reader.clock.was_needed:
        export.remarks.append("The file's times name no zone and there is no --tz, so they are taken as UTC.")
    if reader.an_hour_off:
        export.remarks.append(
            f"The Elapsed of {reader.an_hour_off:,} runs is an hour off their Start and End in {reader.clock.zone}, "
            "as if the clocks had changed. Is that the zone of sacct?"
        )
    if reader.truncated:
        export.remarks.append("Running jobs have an End, as from `sacct --truncate`, which also cuts starts short.")
    if export.summary.skipped[NO_GPU] and not export.runs:
        export.remarks.append("No job has a GPU. Slurm accounts for them only if AccountingStorageTRES has gres/gpu.")
    return export


def _records(text: TextIO, file: str, columns: Sequence[str] | None) -> Iterator[Record]:
    head = text.read(HEAD_CHARACTERS)
    if json := _JSON_AFTER_REMARKS.match(head):
        return from_json.records(head[json.end() :], text, file)
    return parsable.records(chain(io.StringIO(head + text.readline()), text), file, columns)


class Reader:
    """Makes runs of records. `export` has those that were taken."""

    def __init__(self, clock: Clock) -> None:
        self.export, self.clock = Export(), clock
        self.an_hour_off, self.truncated = 0, False
        self._cluster = ""
        self._owners: dict[Owner, Owner] = {}
        self._gres: dict[tuple[gres.Gres, ...], tuple[gres.Gres, ...]] = {}

    def take(self, record: Record) -> None:
        run = self.run(record)
        if isinstance(run, str):
            self.export.summary.skipped[run] += 1
            return
        for before in (one for one in self.export.runs.of_job(run.job) if one.reason == "resized"):
            if "submit" not in record.fields and before.start <= run.start < (before.end or 0) < (run.end or inf):
                run.submit = run.start = before.end or 0
            run.knows_submit &= run.start != before.end
        if not self.export.runs.add(run):
            self.export.summary.skipped["rows that repeat a run"] += 1

    def run(self, record: Record) -> Run | str:
        """Or a phrase for why it is none."""
        fields = record.fields
        if "." in fields["jobid"] and "..." not in fields["jobid"]:
            return "steps"
        self._require_one_cluster(record)
        starts = _read(record, "start", self.clock.readings)
        states = fields.get("state", "").upper().split()
        if not starts or fields["nodelist"] in ("", "None assigned") or states == ["PENDING"] or "[" in fields["jobid"]:
            return "jobs that had not started"
        had = _read(record, "alloctres", gres.of_job) if record.gres is None else record.gres
        if not had:
            return NO_GPU
        _read(record, "nodelist", hostlists.expand)
        span = self._span(record, starts, going_on=bool(states) and states[0] in _GOING_ON)
        reason = next((_REASONS[state] for state in reversed(states) if state in _REASONS), "stopped")
        if span.end is None and reason != "stopped":
            return "jobs that are over but have no End"
        if span.end is None and (why := _why_not_running(record, span.start, suspended=states[:1] == ["SUSPENDED"])):
            return why
        # A row after a resize may keep the job's first start, and has the time of the resize as its Submit.
        start = span.submit if span.start < span.submit <= (span.end or inf) else span.start
        owner = owner_of(record)
        indexes = gres.indexes_in(fields.get("admincomment", ""), span.submit if fields.get("submit") else None)
        return Run(
            job=fields["jobid"],
            submit=span.submit,
            start=start,
            end=span.end,
            nodes=intern(fields["nodelist"]),
            gres=self._gres.setdefault(had, had),
            owner=self._owners.setdefault(owner, owner),
            name=intern(name_of(record)),
            reason=reason,
            indexes=intern(indexes),
            knows_submit=start == span.start and bool(_read(record, "submit", self.clock.readings)),
        )

    def _require_one_cluster(self, record: Record) -> None:
        cluster = record.fields.get("cluster", "")
        self._cluster = self._cluster or cluster
        if cluster and cluster != self._cluster:
            fault = f"but earlier jobs are of {self._cluster!r}. Export each Slurm cluster by itself, with sacct -M"
            raise record.bad("cluster", fault)

    def _span(self, record: Record, starts: tuple[int, ...], *, going_on: bool) -> Span:
        """A suspended job keeps its GPUs while `Elapsed` stands still, so that alone is only a lower bound."""
        submits, ends = (_read(record, name, self.clock.readings) or () for name in ("submit", "end"))
        if going_on and ends:
            self.truncated, ends = True, ()
        elapsed, suspended = _elapsed(record), _seconds(record, "suspended")
        seconds = None if elapsed is None else elapsed + (suspended or 0)
        span = times.settle(submits, starts, ends, seconds)
        if not span.certain:
            self.export.summary.guessed["runs' times in the repeated hour of autumn"] += 1
        if span.end is not None and seconds is not None:
            off = span.end - span.start - seconds
            self.an_hour_off += off == -HOUR or (off == HOUR and suspended is not None)
        if span.end is not None and span.end < span.start:
            raise record.bad("end", f"before its Start in {self.clock.zone}. Give the zone of sacct as --tz")
        if (span.end or span.start) > time.time() + CLOCK_SKEW:
            fault = f"which is still to come in {self.clock.zone}. Give the zone of sacct as --tz"
            raise record.bad("end" if span.end else "start", fault)
        return span


def owner_of(record: Record) -> Owner:
    return Owner(*(_text(record.fields.get(name, "")) for name in Owner._fields))


def name_of(record: Record) -> str:
    return _text(record.fields.get("jobname", ""))


def _read(record: Record, field: str, parse: Callable[[str], T]) -> T | None:
    try:
        return parse(record.fields[field]) if field in record.fields else None
    except ValueError as error:
        raise record.bad(field, error) from None


def _seconds(record: Record, field: str, unit: int | None = None) -> int | None:
    """A duration, or a plain number of `unit` seconds. Slurm has words for one that is not set."""
    text = record.fields.get(field, "").removesuffix(".0")
    if not text[:1].isdigit():
        return None
    return int(text[:12]) * unit if unit and text.isdigit() else _read(record, field, times.duration)


def _why_not_running(record: Record, start: int, *, suspended: bool) -> str | None:
    """For a job with no end, which would be charged up to the present. A suspended one's clocks stand still."""
    if suspended:
        return None
    ran = time.time() - start - (_seconds(record, "suspended") or 0)
    if (limit := _limit(record)) and ran > limit + DAY:
        return "jobs that have no End a day past their time limit"
    if (elapsed := _elapsed(record)) is not None and ran > elapsed + STALE_DAYS * DAY:
        return f"jobs that were running in an export that is over {STALE_DAYS} days old"
    return None


def _elapsed(record: Record) -> int | None:
    return _seconds(record, "elapsedraw", 1) if "elapsedraw" in record.fields else _seconds(record, "elapsed")


def _limit(record: Record) -> int | None:
    return _seconds(record, "timelimitraw", 60) or _seconds(record, "timelimit")


def _text(text: str) -> str:
    return text[:NAME_CHARACTERS].replace("\0", "\ufffd")
