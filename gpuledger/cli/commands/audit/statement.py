"""`gpuledger verify --statement`"""

import json
import re
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec
from typer import Exit

from gpuledger.cli.commands.audit.sources import events_of
from gpuledger.cli.connection import Connection
from gpuledger.cli.exits import REFUSED
from gpuledger.errors import BadInput
from gpuledger.output import note, print_json, say
from gpuledger.sources.files.text import read_text
from ledger.core.model.statements import MONTH_PATTERN, Statement
from ledger.core.model.values import rfc3339
from ledger.core.model.views import Receipt
from ledger.log.chain import Position
from projections.audit.log import verify_events
from projections.statements.from_export import Recomputation


def verify_statement(
    connection: Connection, path: Path, file: Path | None, archive: str | None, heads: list[Position], as_json: bool
) -> None:
    if str(path) == str(file) == "-":
        raise BadInput("only one of the two files can be standard input")
    claimed = _read(path)
    with ExitStack() as stack:
        recomputation = Recomputation(claimed, stack)
        with events_of(connection, file, "Verifying", archive) as events:
            report = verify_events(recomputation.reading(events), heads)
        differences = recomputation.differences() if report.ok else []
    if as_json:
        print_json(msgspec.to_builtins(report) | {"ok": report.ok and not differences, "differences": differences})
    elif report.finding is not None or differences:
        for line in differences or [str(report.finding)]:
            say(line)
    else:
        state = "closed" if claimed.closed else f"open, up to {rfc3339(claimed.until)}"
        say(
            f"OK: every figure of {claimed.month} ({state}) for {claimed.queue or 'all queues'} follows from "
            f"the log's first {claimed.seq:,} events. Total: {claimed.total} {claimed.currency or ''}".rstrip()
        )
    if (later := recomputation.closed_later) is not None:
        note(f"This is a draft. The log has since closed {later.month}, with a total of {later.total} for all queues.")
    if differences or not report.ok:
        raise Exit(REFUSED)


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A person would read the first of two, and a program the last."""
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same field twice")
    return fields


def _read(path: Path) -> Statement:
    """The receipt of a closing will do too."""
    try:
        fields = msgspec.convert(json.loads(read_text(path), object_pairs_hook=_each_once), dict)
        fields = fields["result"] if "result" in fields and fields.keys() <= set(Receipt.__struct_fields__) else fields
        statement = msgspec.convert(fields, Statement)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise BadInput(f"{path}: {error}. Give what `gpuledger statement MONTH --json` printed") from None
    if not re.match(MONTH_PATTERN, statement.month) or not all(t.tzinfo for t in (statement.end, statement.until)):
        raise BadInput(f"{path}: `month` must be as 2026-03, and its times must have an offset")
    known = msgspec.to_builtins(statement)
    rows = (
        (row, known[name][at]) for name in ("lines", "adjustments", "unpriced") for at, row in enumerate(fields[name])
    )
    for given, read in ((fields, known), *rows):
        if unknown := given.keys() - read.keys():
            raise BadInput(f"{path}: a statement has no field {min(unknown)!r}, so that cannot be checked")
    return statement
