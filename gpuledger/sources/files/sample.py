"""A made-up trace to try the ledger on: the same seed gives the same files."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

from gpuledger.errors import BadInput

_DAY = 24 * 3600
# GPU model, GPUs, cores, GiB of memory
_MACHINES = (("A100", 8, 96, 768), ("H100", 8, 128, 1024), ("L4", 4, 48, 192), ("T4", 2, 32, 128))
# (GPUs, milli of each): weight
_SIZES = {(0, 0): 8, (1, 250): 14, (1, 500): 18, (1, 1000): 40, (2, 1000): 10, (4, 1000): 7, (8, 1000): 3}
_POD_HEADER = "name cpu_milli memory_mib num_gpu gpu_milli gpu_spec qos pod_phase team".split()  # noqa: SIM905
_TIMES = ("creation_time", "deletion_time", "scheduled_time")


def write_sample(folder: Path, *, nodes: int = 16, pods: int = 400, days: int = 7, seed: int = 1) -> tuple[Path, Path]:
    """Writes `nodes.csv` and `pods.csv`, neither of which may exist, and returns their paths."""
    tables = {folder / "nodes.csv": _nodes(nodes), folder / "pods.csv": _pods(random.Random(seed), nodes, pods, days)}
    try:
        for path in tables:
            if path.exists():
                raise BadInput(f"{path} exists. Name another folder")
        folder.mkdir(parents=True, exist_ok=True)
        for path, rows in tables.items():
            with path.open("x", newline="") as file:
                csv.writer(file, lineterminator="\n").writerows(rows)
    except OSError as error:
        raise BadInput(f"{error.filename or folder}: {error.strerror}") from None
    return folder / "nodes.csv", folder / "pods.csv"


def _nodes(count: int) -> Iterator[tuple[object, ...]]:
    yield "sn", "cpu_milli", "memory_mib", "gpu", "model"
    for index in range(count):
        model, gpus, cores, memory_gib = _MACHINES[index % len(_MACHINES)]
        yield f"node-{index:04}", cores * 1000, memory_gib * 1024, gpus, model


def _pods(chance: random.Random, nodes: int, count: int, days: int) -> Iterator[tuple[object, ...]]:
    yield (*_POD_HEADER, *_TIMES)
    end = days * _DAY
    for index, created in enumerate(sorted(chance.randrange(end) for _ in range(count))):
        gpus, milli = chance.choices(list(_SIZES), list(_SIZES.values()))[0]
        models = [model for model, has, _, _ in _MACHINES[:nodes] if has >= gpus]
        spec = "|".join(models[:2]) if gpus and chance.random() < 0.2 else ""
        waited = created + int(chance.expovariate(1 / 60))
        scheduled = waited if waited < end and chance.random() < 0.93 else None
        # Most jobs run for about an hour, and a few for days.
        ended = waited + int(chance.lognormvariate(8.5, 1.4))
        deleted = ended if ended < end else None
        outcome = chance.choices(("Succeeded", "Failed"), (5, 1))[0] if deleted else "Running"
        cores = max(1, gpus * milli // 250)
        yield (
            *(f"pod-{index:05}", cores * 1000, cores * 4096, gpus, milli, spec),
            *(chance.choice(("LS", "BE", "Burstable")), "Pending" if scheduled is None else outcome),
            *(chance.choice(("vision", "speech", "search")), created, deleted, scheduled),
        )
