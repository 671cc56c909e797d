"""Reading `nvidia-smi`: `-L` for GPUs and MIG instances, `--query-gpu` for their state, `-q` for instances' memory."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from gpuledger.errors import BadInput
from gpuledger.sources.files import numbers
from gpuledger.sources.files.table import Row, Table, quoted
from gpuledger.sources.hosts.smi_log import BANNER, LoggedGpu, parse_log
from gpuledger.sources.mig import part_of
from ledger.core.model import limits
from ledger.core.model.values import Device

LIST, LOG = "-L", "-q"
QUERY_BEFORE_MIG = "--query-gpu=index,uuid,name,memory.total,pstate"
QUERY = f"{QUERY_BEFORE_MIG},mig.mode.current"
NO_INSTANCE = "MIG mode is on, and there is no instance"

_UUID = r"\(UUID: +(?P<id>{})\)"
_PREFIXED = "{}-[0-9A-Za-z/-]{{1,200}}"
# A Jetson prints its UUID with nothing in front.
_BARE = re.compile(r"[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}")
_GPU_UUID = _UUID.format(f"{_PREFIXED.format('GPU')}|{_BARE.pattern}")
_GPU = re.compile(rf"GPU (?P<index>\d{{1,6}}): (?P<name>[^\0]{{1,200}}?) {_GPU_UUID}", re.ASCII)
_MIG_UUID = _UUID.format(_PREFIXED.format("MIG"))
_MIG = re.compile(rf"MIG (?P<profile>[!-~]{{1,60}}) Device ?(?P<number>\d+): {_MIG_UUID}", re.ASCII)
_COMPUTE_SLICES = re.compile(r" MIG ([1-9])c\.")
_WARNING = re.compile(r"^WARNING: .*$", re.MULTILINE)
_FAULTS = ("[gpu is lost]", "[gpu requires reset]")
_PROMPT = re.compile(r"(.*[$#>%] ?)?(sudo )?nvidia-smi(\.exe)?( .*)?")
_UUID_COLUMN = re.compile(r"(^|[,;\t|])\W*(gpu_)?uuid\W*?($|[,;\t|])", re.IGNORECASE)
_MEMORY = ("memory.total_[mib]", "memory.total", "memory_total_[mib]", "memory_total")


@dataclass(frozen=True)
class GpuProcess:
    gpu: str
    pid: int


@dataclass(frozen=True)
class Survey:
    """A machine's devices. `faults` says why a GPU can run nothing, and those `checked` that have none are sound.

    `lost` is set if the driver knows of a GPU that it cannot list. `minors` has the GPU behind each /dev/nvidiaN.
    """

    devices: list[Device]
    faults: dict[str, str] = field(default_factory=dict)
    checked: frozenset[str] = frozenset()
    lost: str | None = None
    minors: dict[int, str] = field(default_factory=dict)


def ledger_id(uuid: str) -> str:
    """Drivers before 470 name a MIG instance MIG-GPU-<uuid>/1/0, and an id has no slash."""
    return uuid.replace("/", ":")


def cuda_name(id: str, index: int | None = None) -> str | None:
    """How `CUDA_VISIBLE_DEVICES` names a device, which is never by a bare UUID. None if the id is not a driver's."""
    if _BARE.fullmatch(id) and index is not None:
        return str(index)
    return (id.replace(":", "/") if id.startswith("MIG-GPU-") else id) if id.startswith(("GPU-", "MIG-")) else None


def is_log(text: str) -> bool:
    return BANNER.search(text) is not None


def only_devices(listing: str) -> str:
    """A list less the lines in which the driver complains."""
    lines = (" ".join(line.split()) for line in listing.splitlines())
    return "".join(f"{line}\n" for line in lines if _GPU.fullmatch(line) or _MIG.fullmatch(line))


def listed_gpus(listing: str) -> dict[str, int]:
    """The index of each, by its id."""
    return {
        match["id"]: int(match["index"]) for match in map(_GPU.fullmatch, only_devices(listing).split("\n")) if match
    }


def parse_survey(outputs: Sequence[tuple[str, str]]) -> Survey:
    """One machine's outputs, each a name and a text. A text is a list, a CSV, a report, or several in that order."""
    listed: dict[str, Device] = {}
    numbered: dict[tuple[str, str], str] = {}
    queried: dict[str, tuple[Device, Row]] = {}
    logged: dict[str, LoggedGpu] = {}
    for name, whole in outputs:
        text, *reports = BANNER.split(_WARNING.sub("", whole))
        lines = io.StringIO(text).readlines()
        header = next((at for at, line in enumerate(lines) if _UUID_COLUMN.search(line.strip())), len(lines))
        for line, device, number in _listed(name, lines[:header]):
            if listed.setdefault(device.id, device) is not device:
                raise BadInput(f"{name}, line {line}: {device.id} is listed twice. Give the output of one machine.")
            numbered[device.parent or "", number] = device.id
        # Blank lines in place of the list keep the row numbers true.
        for device, row in _queried(name, "\n" * header + "".join(lines[header:])) if lines[header:] else ():
            if queried.setdefault(device.id, (device, row))[0] != device:
                raise row.error(f"{device.id} is there twice, and differs. Give the output of one machine")
        logged |= {gpu.uuid: gpu for report in reports for gpu in parse_log(report) if _is_uuid(gpu.uuid) and gpu.uuid}
    devices = _joined(listed, queried)
    names = " and ".join(name for name, _ in outputs)
    if not devices:
        raise BadInput(f"{names}: no GPU. Give the output of `nvidia-smi {LIST}` or `nvidia-smi {QUERY} --format=csv`.")
    indexes = [device.index for device in devices if device.index is not None]
    if len(set(indexes)) < len(indexes):
        raise BadInput(f"{names}: two GPUs have the same index. Give the output of one machine.")
    if other := logged.keys() - {device.id for device in devices}:
        raise BadInput(f"{names}: only the report of `{LOG}` has {min(other)}. Give the output of one machine.")
    if not listed and any(gpu.mig_mode for gpu in logged.values()):
        raise BadInput(f"{names}: only `nvidia-smi {LIST}` lists MIG instances. Give that too.")
    return _judged(_with_memory(devices, numbered, logged), {id: row for id, (_, row) in queried.items()}, logged)


def _is_uuid(text: str | None) -> bool:
    return text is not None and bool(text.startswith("GPU-") or _BARE.fullmatch(text))


def _with_memory(
    devices: list[Device], numbered: dict[tuple[str, str], str], logged: dict[str, LoggedGpu]
) -> list[Device]:
    """A profile's name is no measure: a 1g.18gb may have 16 GiB. Memory that instances share is divided among them."""
    slices = {one.id: int(found[1]) if (found := _COMPUTE_SLICES.search(one.model or "")) else 1 for one in devices}
    memory = {id: gpu.memory_mib for id, gpu in logged.items()}
    for id, gpu in logged.items():
        instances = {numbered[id, number]: one for number, one in gpu.instances.items() if (id, number) in numbered}
        for own, instance in instances.items():
            if instance.memory_mib and instance.gpu_instance:
                sharers = (other for other, one in instances.items() if one.gpu_instance == instance.gpu_instance)
                memory[own] = instance.memory_mib * slices[own] // sum(slices[other] for other in sharers)
    return [replace(device, memory_mib=device.memory_mib or memory.get(device.id)) for device in devices]


def _judged(devices: list[Device], rows: dict[str, Row], logged: dict[str, LoggedGpu]) -> Survey:
    split = {device.parent for device in devices}
    modes = {id: gpu.mig_mode for id, gpu in logged.items() if gpu.mig_mode is not None}
    modes |= {id: _in_mig_mode(row) for id, row in rows.items() if "mig.mode.current" in row.cells}
    faults = {id: NO_INSTANCE for id, enabled in modes.items() if enabled and id not in split}
    faults |= {id: f"the recovery action is {gpu.recovery}" for id, gpu in logged.items() if gpu.recovery}
    faults |= {id: cell[1:-1] for id, row in rows.items() for cell in row.cells.values() if cell.casefold() in _FAULTS}
    checked = frozenset(one.id for one in devices if one.id in modes or one.id in split)
    return Survey(
        devices, faults, checked, minors={gpu.minor: id for id, gpu in logged.items() if gpu.minor is not None}
    )


def _in_mig_mode(row: Row) -> bool:
    return (row.text("mig.mode.current") or "").casefold() == "enabled"


def _listed(name: str, lines: Sequence[str]) -> Iterator[tuple[int, Device, str]]:
    """Each with its line, and the number that it has there."""
    gpu = None
    for number, line in enumerate((" ".join(line.split()) for line in lines), 1):
        if match := _GPU.fullmatch(line):
            gpu = Device(ledger_id(match["id"]), int(match["index"]), match["name"])
            yield number, gpu, match["index"]
        elif gpu is not None and (match := _MIG.fullmatch(line)):
            model, part = f"{gpu.model} MIG {match['profile']}", part_of(gpu.model, match["profile"])
            yield number, Device(ledger_id(match["id"]), None, model, parent=gpu.id, part=part), match["number"]
        elif line and not _PROMPT.fullmatch(line):
            # Skipping it could drop a GPU from the node: one that has failed is reported in just such a line.
            raise BadInput(
                f"{name}, line {number}: {quoted(line)} is neither a GPU of `nvidia-smi {LIST}`, a MIG instance "
                "under one, nor a CSV header with `uuid`."
            )


def _queried(name: str, text: str) -> Iterator[tuple[Device, Row]]:
    uuid = "gpu_uuid" if "gpu_uuid" in text.casefold() else "uuid"
    optional = ("index", "name", "gpu_name", *_MEMORY, "pstate", "mig.mode.current")
    for row in Table(text, name, (uuid,), optional):
        if not _is_uuid(id := row.id(uuid)):
            raise row.bad(uuid, "but a GPU's UUID starts with GPU-")
        index = row.whole("index", limits.COUNTER) if _known(row, "index") else None
        yield Device(id, index, _known(row, "name") or _known(row, "gpu_name"), _memory(row)), row


def _known(row: Row, column: str) -> str | None:
    """nvidia-smi puts what it cannot tell in brackets: [N/A], [Insufficient Permissions]."""
    text = row.text(column)
    return None if text is None or text.startswith("[") else " ".join(text.split())


def _memory(row: Row) -> int | None:
    for column in _MEMORY:
        if text := _known(row, column):
            try:
                return numbers.whole(re.sub(r"(?i)\s*mib$", "", text), limits.AMOUNT)
            except ValueError as error:
                raise row.bad(column, f"{error} of MiB" if "number" in str(error) else str(error)) from None
    return None


def _joined(listed: dict[str, Device], queried: dict[str, tuple[Device, Row]]) -> list[Device]:
    for id, (device, row) in queried.items():
        if listed and (id not in listed or device.model not in (None, listed[id].model)):
            raise row.error(f"the list has no {device.model or 'GPU'} {id}. Give both outputs of one machine")
        if not listed and _in_mig_mode(row):
            raise row.error(f"{id} is in MIG mode, and only `nvidia-smi {LIST}` lists its instances. Give that too")
    if not listed:
        return [device for device, _ in queried.values()]
    return [replace(one, memory_mib=queried[id][0].memory_mib) if id in queried else one for id, one in listed.items()]


def parse_processes(text: str) -> list[GpuProcess]:
    """A platform that does not know its processes, as a Jetson, prints a row of [N/A]."""
    rows = Table(_WARNING.sub("", text), "nvidia-smi", ("gpu_uuid", "pid"))
    known = (row for row in rows if _known(row, "gpu_uuid") and _known(row, "pid"))
    return [GpuProcess(row.required("gpu_uuid"), row.whole("pid", limits.COUNTER)) for row in known]
