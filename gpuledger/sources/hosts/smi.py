"""What `nvidia-smi` says, live or saved: `-L` for GPUs and MIG instances, and `--query-gpu` as CSV for memory."""

import io
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from gpuledger.errors import BadInput
from gpuledger.sources.files import numbers
from gpuledger.sources.files.table import Row, Table, quoted
from gpuledger.sources.files.text import to_text
from gpuledger.sources.mig import part_of
from ledger.core.model import limits
from ledger.core.model.values import Device

TIMEOUT_SECONDS = 60
LIST = "-L"
QUERY = "--query-gpu=index,uuid,name,memory.total"

_UUID = r"\(UUID: +(?P<id>{}-[0-9A-Za-z/-]{{1,200}})\)"
_GPU = re.compile(rf"GPU (?P<index>\d{{1,6}}): (?P<name>[^\0]{{1,200}}?) {_UUID.format('GPU')}", re.ASCII)
_MIG = re.compile(rf"MIG (?P<profile>[!-~]{{1,60}}) Device ?\d+: {_UUID.format('MIG')}", re.ASCII)
_PROFILE = re.compile(r"\d+g\.(\d{1,4})gb([+-].*)?")
_PROMPT = re.compile(r"(.*[$#>%] ?)?(sudo )?nvidia-smi(\.exe)?( .*)?")
_UUID_COLUMN = re.compile(r"(^|[,;\t|])\W*(gpu_)?uuid\W*?($|[,;\t|])", re.IGNORECASE)
_MEMORY = ("memory.total_[mib]", "memory.total", "memory_total_[mib]", "memory_total")


@dataclass(frozen=True)
class GpuProcess:
    gpu: str
    pid: int


def ledger_id(uuid: str) -> str:
    """Drivers before 470 name a MIG instance MIG-GPU-<uuid>/1/0, and an id has no slash."""
    return uuid.replace("/", ":")


def cuda_name(id: str) -> str:
    return id.replace(":", "/") if id.startswith("MIG-GPU-") else id


def parse_inventory(outputs: Sequence[tuple[str, str]]) -> list[Device]:
    """The devices in one machine's outputs, each a name and a text. A text is a list, a CSV, or both in that order."""
    listed: dict[str, Device] = {}
    queried: dict[str, tuple[Device, Row]] = {}
    for name, text in outputs:
        lines = io.StringIO(text).readlines()
        header = next((at for at, line in enumerate(lines) if _UUID_COLUMN.search(line.strip())), len(lines))
        for number, device in _listed(name, lines[:header]):
            if listed.setdefault(device.id, device) is not device:
                raise BadInput(f"{name}, line {number}: {device.id} is listed twice. Give the output of one machine.")
        # Blank lines in place of the list keep the row numbers true.
        for device, row in _queried(name, "\n" * header + "".join(lines[header:])) if lines[header:] else ():
            if queried.setdefault(device.id, (device, row))[0] != device:
                raise row.error(f"{device.id} is there twice, and differs. Give the output of one machine")
    devices = _joined(listed, queried)
    names = " and ".join(name for name, _ in outputs)
    if not devices:
        raise BadInput(f"{names}: no GPU. Give the output of `nvidia-smi {LIST}` or `nvidia-smi {QUERY} --format=csv`.")
    indexes = [device.index for device in devices if device.index is not None]
    if len(set(indexes)) < len(indexes):
        raise BadInput(f"{names}: two GPUs have the same index. Give the output of one machine.")
    return devices


def _listed(name: str, lines: Sequence[str]) -> Iterator[tuple[int, Device]]:
    gpu = None
    for number, line in enumerate((" ".join(line.split()) for line in lines), 1):
        if match := _GPU.fullmatch(line):
            gpu = Device(ledger_id(match["id"]), int(match["index"]), match["name"])
            yield number, gpu
        elif gpu is not None and (match := _MIG.fullmatch(line)):
            # A profile's name gives its memory, rounded. The slices of one instance (1c.3g.40gb) share theirs.
            size = _PROFILE.fullmatch(match["profile"])
            model, memory = f"{gpu.model} MIG {match['profile']}", int(size[1]) * 1024 if size else None
            part = part_of(gpu.model, match["profile"])
            yield number, Device(ledger_id(match["id"]), None, model, memory, parent=gpu.id, part=part)
        elif line and not _PROMPT.fullmatch(line):
            # Skipping it could drop a GPU from the node: one that has failed is reported in just such a line.
            raise BadInput(
                f"{name}, line {number}: {quoted(line)} is neither a GPU of `nvidia-smi {LIST}`, a MIG instance "
                "under one, nor a CSV header with `uuid`."
            )


def _queried(name: str, text: str) -> Iterator[tuple[Device, Row]]:
    uuid = "gpu_uuid" if "gpu_uuid" in text.casefold() else "uuid"
    optional = ("index", "name", "gpu_name", *_MEMORY, "mig.mode.current")
    for row in Table(text, name, (uuid,), optional):
        if not (id := row.id(uuid)).startswith("GPU-"):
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
        if not listed and (row.text("mig.mode.current") or "").casefold() == "enabled":
            raise row.error(f"{id} is in MIG mode, and only `nvidia-smi {LIST}` lists its instances. Give that too")
    if not listed:
        return [device for device, _ in queried.values()]
    return [replace(one, memory_mib=queried[id][0].memory_mib) if id in queried else one for id, one in listed.items()]


def parse_processes(text: str) -> list[GpuProcess]:
    rows = Table(text, "nvidia-smi", ("gpu_uuid", "pid"))
    return [GpuProcess(row.required("gpu_uuid"), row.whole("pid", limits.COUNTER)) for row in rows]


def inventory() -> list[Device]:
    return parse_inventory([(f"nvidia-smi {LIST}", _ask(LIST)), (f"nvidia-smi {QUERY}", _ask(QUERY, "--format=csv"))])


def gpu_processes() -> list[GpuProcess]:
    """Compute processes only, so a desktop holds no GPU."""
    return parse_processes(_ask("--query-compute-apps=gpu_uuid,pid", "--format=csv"))


def _ask(*arguments: str) -> str:
    try:
        done = subprocess.run(
            ["nvidia-smi", *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS
        )
    except OSError as error:
        raise BadInput(f"nvidia-smi cannot be run: {error.strerror}. It comes with NVIDIA's driver.") from None
    except subprocess.TimeoutExpired:
        raise BadInput(f"nvidia-smi did not answer in {TIMEOUT_SECONDS} s.") from None
    if done.returncode:
        said = " ".join((done.stderr + done.stdout).decode(errors="replace").split())
        raise BadInput(f"nvidia-smi {arguments[0]} exited with {done.returncode}: {said[:500]}")
    return to_text(done.stdout, "nvidia-smi")
