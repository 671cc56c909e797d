"""The jobs of `sacct --json`, in the shapes of Slurm 21.08 and later, as the fields that `sacct -P` would print."""

from collections.abc import Iterator
from typing import Any, TextIO

import ijson  # type: ignore[import-untyped]

from gpuledger.errors import BadInput
from gpuledger.sources.slurm import gres
from gpuledger.sources.slurm.sacct.fields import Record, not_an_export

NO_VALUE = 0xFFFFFFFE
"""Slurm's unset 32-bit number. One more is its infinity."""


class _Utf8:
    """The parser takes only valid UTF-8. `head` is what has been read of the text already."""

    def __init__(self, head: str, text: TextIO) -> None:
        self._head, self._text = head, text

    def read(self, size: int) -> bytes:
        if not size:
            return b""
        head, self._head = self._head, ""
        return (head or self._text.read(size)).encode()


def records(head: str, text: TextIO, file: str) -> Iterator[Record]:
    if '"jobs"' not in head:
        raise not_an_export(file, "it is JSON, but has no `jobs`")
    number = 0
    try:
        for number, job in enumerate(ijson.items(_Utf8(head, text), "jobs.item", multiple_values=True), 1):
            try:
                yield _record(job, f"{file}, entry {number} of `jobs`")
            except (KeyError, TypeError, AttributeError, ValueError) as error:
                fault = f"has no `{error.args[0]}`" if isinstance(error, KeyError) else f"cannot be read ({error})"
                raise not_an_export(file, f"entry {number} of `jobs` {fault}, so it is not from sacct") from None
    except (ijson.JSONError, UnicodeDecodeError) as error:
        fault = str(error).partition("\n")[0]
        raise BadInput(f"{file}: the JSON is damaged or cut short after {number:,} jobs: {fault}") from None


def _record(job: dict[str, Any], where: str) -> Record:
    time, state = job["time"], job["state"]["current"]
    fields = {
        "jobid": _id(job),
        "account": job["account"],
        "nodelist": job["nodes"],
        "jobname": job.get("name"),
        "admincomment": (job.get("comment") or {}).get("administrator"),
        "state": " ".join(state) if isinstance(state, list) else state,
        "submit": _number(time["submission"]) or None,
        "start": _number(time["start"]) or None,
        "end": _number(time["end"]) or None,
        "timelimitraw": _number(time.get("limit")),
        **{name: job.get(name) for name in ("user", "partition", "qos", "cluster")},
    }
    counts = [(f"{one['type']}/{one.get('name')}", _number(one["count"])) for one in job["tres"]["allocated"] or ()]
    had = gres.of_counts((name, str(count)) for name, count in counts if count)
    return Record(where, {name: "" if value is None else str(value) for name, value in fields.items()}, had)


def _id(job: dict[str, Any]) -> str:
    for group, key, joint in (("array", "task_id", "_"), ("het", "job_offset", "+")):
        part = job.get(group) or {}
        leader, place = _number(part.get("job_id")), _number(part.get(key))
        if leader and place is not None:
            return f"{leader}{joint}{place}"
    return str(int(job["job_id"]))


def _number(value: Any) -> int | None:
    """Since 23.02, some numbers are objects that say whether they are set."""
    if isinstance(value, dict):
        value = value["number"] if value.get("set") and not value.get("infinite") else None
    return int(value) if value is not None and 0 <= int(value) < NO_VALUE else None
