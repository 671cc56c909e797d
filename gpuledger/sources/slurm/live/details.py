"""What only `scontrol -d show job` tells of a running job: which cards it has, and when it was resized."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from gpuledger.sources.slurm.live.programs import SlurmFailed, ask
from gpuledger.sources.slurm.sacct.fields import Record

ONE_BY_ONE = 20
"""Of more jobs than this, the controller is asked for all at once."""

_HEAD = re.compile(r"^JobId=(\d+) ", re.MULTILINE)
_TIMES = re.compile(r"^   SubmitTime=(\d+) .*?^(?:   ResizeTime=(\d+)\n)?   StartTime=(\d+) ", re.MULTILINE | re.DOTALL)
_BLOCK = re.compile(r"^   Socks/Node=.*\n(?:   JOB_GRES=.*\n)?((?:     Nodes=.*\n)*)", re.MULTILINE)
_PLACES = re.compile(r"Nodes=(\S+) .* GRES=(\S*)")


class Detail(NamedTuple):
    indexes: str
    resized_at: int | None


async def details(jobs: Sequence[Record]) -> dict[str, Detail]:
    """By job. One that has ended or been requeued meanwhile is left out."""
    texts = _by_raw_id(await ask("scontrol", "-a", "-d", "show", "job")) if len(jobs) > ONE_BY_ONE else {}
    found = {}
    for job in jobs:
        text = None if "\n" in job.fields["jobname"] else texts.get(job.fields["jobidraw"])
        if text is None:
            with suppress(SlurmFailed):
                text = await ask("scontrol", "-a", "-d", "show", "job", job.fields["jobid"])
        if text and (detail := detail_of(job, text)):
            found[job.fields["jobid"]] = detail
    return found


def _by_raw_id(text: str) -> dict[str, str]:
    """A user's text may imitate the start of any job, so an id that is there twice is left out."""
    _, *parts = _HEAD.split(text)
    times = Counter(parts[::2])
    return {id: rest for id, rest in zip(parts[::2], parts[1::2], strict=True) if times[id] == 1}


def detail_of(job: Record, text: str) -> Detail | None:
    """The name comes before the lines that are wanted, and a user's other text after them."""
    text = text.partition(f"JobName={job.fields['jobname']}\n")[2]
    times, block = _TIMES.search(text), _BLOCK.search(text)
    if not times or not block or (times[1], times[3]) != (job.fields["submit"], job.fields["start"]):
        return None
    indexes = ";".join(f"{nodes}={cards}" for nodes, cards in _PLACES.findall(block[1]))
    return Detail(indexes, int(times[2]) if times[2] else None)
