"""The report of `nvidia-smi -q`, for what no CSV has: minor numbers, instances' memory, and the types of processes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

BANNER = re.compile(r"=+ ?NVSMI LOG ?=+")

_GPU = re.compile(r"GPU [0-9A-Fa-f]+:[0-9A-Fa-f:.]+")
_MIB = re.compile(r"(\d{1,9}) MiB", re.ASCII)
# The actions under which, by nvidia-smi's manual, no new work should start.
_RECOVERIES = ("reset", "reboot", "drain p2p", "drain and reset")


@dataclass
class LoggedInstance:
    """The compute instances of one `gpu_instance` share its memory, and each reports all of it."""

    gpu_instance: str | None = None
    memory_mib: int | None = None


@dataclass
class LoggedProcess:
    type: str = ""
    memory_mib: int | None = None


@dataclass
class LoggedGpu:
    """`instances` are by the number that `nvidia-smi -L` gives them, and `processes` by id."""

    uuid: str | None = None
    minor: int | None = None
    memory_mib: int | None = None
    mig_mode: bool | None = None
    recovery: str | None = None
    instances: dict[str, LoggedInstance] = field(default_factory=dict)
    processes: dict[str, LoggedProcess] = field(default_factory=dict)


def parse_log(text: str) -> list[LoggedGpu]:
    """Fields come and go between drivers, so whatever is not known here is passed over."""
    gpus: list[LoggedGpu] = []
    gpu, instance, process = LoggedGpu(), LoggedInstance(), LoggedProcess()
    for path, value in _fields(text):
        match path:
            case [heading] if _GPU.fullmatch(heading):
                gpus.append(gpu := LoggedGpu())
            case [_, "GPU UUID"]:
                gpu.uuid = value
            case [_, "Minor Number"] if value.isdecimal():
                gpu.minor = int(value)
            case [_, "FB Memory Usage", "Total"]:
                gpu.memory_mib = _mib(value)
            case [_, "MIG Mode", "Current"]:
                gpu.mig_mode = value == "Enabled"
            case [_, "GPU Recovery Action"] if value.casefold() in _RECOVERIES:
                gpu.recovery = value
            case [_, "MIG Device", "Index"]:
                instance = gpu.instances[value] = LoggedInstance()
            case [_, "MIG Device", "GPU Instance ID"]:
                instance.gpu_instance = value
            case [_, "MIG Device", "FB Memory Usage" | "Shared FB Memory Usage", "Total"]:
                instance.memory_mib = _mib(value)
            case [_, "Processes", "Process ID"]:
                process = gpu.processes[value] = LoggedProcess()
            case [_, "Processes", "Process ID", "Type"]:
                process.type = value
            case [_, "Processes", "Process ID", "Used GPU Memory"]:
                process.memory_mib = _mib(value)
    return gpus


def _fields(text: str) -> Iterator[tuple[list[str], str]]:
    """Each line's value, with its name and those of the lines that it is indented under."""
    above: dict[int, str] = {}
    for line in filter(str.strip, text.expandtabs(4).splitlines()):
        name, _, value = " ".join(line.split()).partition(" : ")
        indent = len(line) - len(line.lstrip())
        above = {at: heading for at, heading in above.items() if at < indent} | {indent: name}
        yield list(above.values()), value


def _mib(value: str) -> int | None:
    return int(match[1]) if (match := _MIB.fullmatch(value)) else None
