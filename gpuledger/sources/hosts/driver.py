"""Running `nvidia-smi` on this host. One failed GPU makes it fail for all, so the others are then asked one by one.

They are asked by index, since looking up a UUID visits the failed one too.
"""

import re
import subprocess
from contextlib import suppress
from dataclasses import replace

from gpuledger.errors import BadInput
from gpuledger.sources.files.text import to_text
from gpuledger.sources.hosts import smi
from gpuledger.sources.hosts.smi_log import LoggedProcess, parse_log

TIMEOUT_SECONDS = 60

# Exit statuses, from nvidia-smi's manual.
_UNKNOWN_ARGUMENT, _CORRUPT_INFOROM = 2, 14
_OUT_OF_REACH = {
    6: "no device was found",
    8: "a GPU's power cables are not attached",
    9: "the driver is not loaded",
    10: "a GPU has an interrupt issue",
    15: "a GPU has fallen off the bus",
}
_LOST = re.compile(r"Unable to determine the device handle for.*|No devices were found|GPU is lost")
_PROCESSES = ("--query-compute-apps=gpu_uuid,pid", "--format=csv")


class SmiFailed(BadInput):
    """nvidia-smi ran, and exited with `status`."""

    status = 0


class GpuLost(SmiFailed):
    """Some GPU does not answer. `rest` is what was printed of the others."""

    cause = rest = ""


def survey() -> smi.Survey:
    lost = None
    try:
        listing = _ask(smi.LIST)
    except GpuLost as error:
        lost, listing = error.cause, error.rest
    gpus = smi.listed_gpus(listing)
    if lost and not gpus:
        return smi.Survey([], lost=lost)
    outputs, silent = [(f"nvidia-smi {smi.LIST}", listing)], {}
    try:
        outputs += _details()
    except GpuLost:
        for gpu, index in gpus.items():
            try:
                outputs += _details(*_only(index))
            except GpuLost as error:
                silent[gpu] = error.cause
    found = smi.parse_survey(outputs)
    # What the list said of the GPU that it lacks is no fault of one that it has.
    faults = found.faults | {gpu: cause for gpu, cause in silent.items() if cause != lost}
    return replace(found, faults=faults, checked=frozenset(gpus.keys() - silent), lost=lost)


def _details(*only: str) -> list[tuple[str, str]]:
    outputs = [(f"nvidia-smi {smi.QUERY}", _query(*only))]
    # Not every platform has this report, and a node can do without.
    with suppress(SmiFailed):
        if smi.is_log(text := _ask(smi.LOG, *only)):
            outputs.append((f"nvidia-smi {smi.LOG}", text))
    return outputs


def _query(*only: str) -> str:
    try:
        return _ask(smi.QUERY, "--format=csv", *only)
    except SmiFailed as error:
        if error.status != _UNKNOWN_ARGUMENT:
            raise
        return _ask(smi.QUERY_BEFORE_MIG, "--format=csv", *only)


def gpu_processes(index: int | None = None) -> list[smi.GpuProcess]:
    """The compute processes of all GPUs, or of the one named."""
    return smi.parse_processes(_ask(*_PROCESSES, *_only(index)))


def process_types(index: int | None) -> dict[str, LoggedProcess]:
    """By process id. Empty if nvidia-smi does not tell."""
    with suppress(SmiFailed):
        logged = parse_log(_ask(smi.LOG, "-d", "PIDS", *_only(index)))
        return {pid: process for one in logged for pid, process in one.processes.items()}
    return {}


def _only(index: int | None) -> tuple[str, ...]:
    return () if index is None else ("-i", str(index))


def _ask(*arguments: str) -> str:
    try:
        done = subprocess.run(
            ["nvidia-smi", *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS
        )
    except OSError as error:
        raise BadInput(f"nvidia-smi cannot be run: {error.strerror}. It comes with NVIDIA's driver.") from None
    except subprocess.TimeoutExpired:
        raise BadInput(f"nvidia-smi did not answer in {TIMEOUT_SECONDS} s.") from None
    said, status = (done.stderr + b"\n" + done.stdout).decode(errors="replace"), done.returncode
    message = f"nvidia-smi {arguments[0]} exited with {status}: {' '.join(said.split())[:500]}"
    # Some drivers report a lost GPU and exit with 0.
    if (line := _LOST.search(said)) or status in _OUT_OF_REACH:
        lost = GpuLost(message)
        lost.cause = " ".join(line[0].replace("\0", "").split())[:200] if line else _OUT_OF_REACH[status]
        lost.rest = smi.only_devices(done.stdout.decode(errors="replace"))
        raise lost
    if status not in (0, _CORRUPT_INFOROM):
        failed = SmiFailed(message)
        failed.status = status
        raise failed
    return to_text(done.stdout, "nvidia-smi")
