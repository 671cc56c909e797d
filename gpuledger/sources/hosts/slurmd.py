"""What the agent does for a node whose Slurm jobs are recorded: tell which card each of Slurm's indexes is."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

import psutil

from gpuledger.sources.slurm import labels

TIMEOUT_SECONDS = 60
ASK_AGAIN_SECONDS = 600

STEP_DAEMON = "slurmstepd"
"""Every process of a job descends from one of this name."""

_gpus = re.compile(r"\bGres Name=gpu Type=\S* Count=(\d+) .*?\bFile=(\S+)").findall
_minor = re.compile(r"[^,]*/nvidia(\d+)").fullmatch


def with_order(old: Mapping[str, str], node: str, minors: Mapping[int, str]) -> dict[str, str]:
    """A node's labels, with its cards in Slurm's order if that can be told. `minors` has each card's id.

    `slurmd -G` lists the device files in that order, and a file's number is the driver's minor number, not its index.
    """
    new = {key: value for key, value in old.items() if key not in (labels.ORDER, labels.ORDER_SINCE)}
    files = _device_files(node, int(time.time() // ASK_AGAIN_SECONDS)) if labels.GRES in old and minors else ()
    ids = [minors.get(int(match[1]), "") if (match := _minor(file)) else "" for file in files]
    if not any(ids):
        return new
    order = ",".join(ids)
    if order == old.get(labels.ORDER) and labels.ORDER_SINCE in old:
        return dict(old)
    # Minor numbers are given out at boot.
    since = time.time() if labels.ORDER in old else psutil.boot_time()
    return new | {labels.ORDER: order, labels.ORDER_SINCE: str(int(since))}


@lru_cache(maxsize=1)
def _device_files(node: str, period: int) -> tuple[str, ...]:
    """Empty if slurmd does not tell. A MIG instance has several, with commas."""
    if program := shutil.which("slurmd", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])):
        with suppress(OSError, subprocess.SubprocessError):
            command = [program, "-G", "-N", node]
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS, check=True
            )
            found = _gpus((done.stderr + done.stdout).decode(errors="replace"))
            if all(count == "1" for count, _ in found):
                return tuple(dict.fromkeys(file for _, file in found))
    return ()
