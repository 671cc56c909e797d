"""Running Slurm's commands. Their text is the one interface that every version has and keeps."""

import asyncio
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress

from gpuledger.sources.slurm.sacct.fields import Record
from ledger.client.errors import Unreachable

TIMEOUT_SECONDS = 300

# A site's profile may set these, and they filter or reshape what is printed.
_DEFAULTS = ("SQUEUE_", "SACCT_", "SACCTMGR_", "SCONTROL_", "SLURM_CLUSTERS", "SLURM_JSON", "SLURM_YAML")


class SlurmFailed(Unreachable):
    """A command of Slurm's failed, as when its daemon is down."""


async def ask(program: str, *arguments: str) -> str:
    """Times are printed in seconds since 1970, and read in UTC."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(_DEFAULTS)}
    try:
        process = await asyncio.create_subprocess_exec(
            program,
            *arguments,
            env=environment | {"SLURM_TIME_FORMAT": "%s", "TZ": "UTC"},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
    except OSError as error:
        raise SlurmFailed(f"{program} cannot be run: {error.strerror}.") from None
    try:
        output, errors = await asyncio.wait_for(process.communicate(), TIMEOUT_SECONDS)
    except TimeoutError:
        raise SlurmFailed(f"{program} did not answer in {TIMEOUT_SECONDS} s.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    if process.returncode:
        said = " ".join((errors or output).decode(errors="replace").split())[:300]
        raise SlurmFailed(f"{program} exited with {process.returncode}: {said}")
    return output.decode(errors="replace")


def delimiter() -> str:
    """Slurm quotes nothing, so only one that no user can guess keeps a job's name from passing for other fields."""
    return f"|{secrets.token_hex(6)}|"


def records(text: str, after_each: str, columns: Mapping[str, str], program: str) -> list[Record]:
    """`columns` has the names of the fields, in their order, as keys."""
    *cells, rest = text.split(after_each)
    if rest.strip() or len(cells) % len(columns):
        raise SlurmFailed(f"{program} did not print the fields that it was asked for: {text[-200:]!r}")
    found = []
    for start in range(0, len(cells), len(columns)):
        job, *others = cells[start : start + len(columns)]
        job = job.rpartition("\n")[2]
        found.append(Record(f"{program}, job {job}", dict(zip(columns, (job, *others), strict=True))))
    return found
