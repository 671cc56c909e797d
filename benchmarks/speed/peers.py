"""The peers, in an environment of their own, on the same Postgres as the ledger."""

import asyncio
import os
import re
import subprocess
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
from psycopg.conninfo import conninfo_to_dict

from benchmarks.speed.bench import output
from benchmarks.speed.pods import FULL, GPUS_PER_NODE
from benchmarks.speed.wire import Wire
from benchmarks.speed.work import Run
from gpuledger.postgres import find_binaries
from tests.support.replicas import CHECKOUT, free_port
from tests.support.waiting import eventually

PLACEMENT = ["openstack-placement==16.*", "psycopg2-binary", "gunicorn"]
EVENTSOURCING = ["eventsourcing==9.5.*", "psycopg[binary,pool]"]
PLACEMENT_HEADERS = {"X-Auth-Token": "admin", "OpenStack-API-Version": "placement 1.39", "Accept": "application/json"}


def install(folder: Path, packages: list[str]) -> Path:
    output("uv", "venv", "--quiet", folder)
    output("uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", folder, *packages)
    return folder / "bin"


def pgbench_inserts(url: str, seconds: float) -> float:
    binaries = find_binaries()
    table = "SET client_min_messages = error; CREATE TABLE IF NOT EXISTS lines (id bigserial PRIMARY KEY, body text)"
    output(binaries / "psql", "-qc", table, url)
    script = "INSERT INTO lines (body) VALUES (repeat('x', 300));"
    flags = ["-n", "-M", "prepared", "-c", 32, "-j", 2, "-T", max(1, round(seconds)), "-f", "-"]
    return float(re.search(r"tps = ([\d.]+)", output(binaries / "pgbench", *flags, url, input=script))[1])


def eventsourcing(programs: Path, url: str, measure: str, amount: float) -> dict[str, float]:
    settings = {"port": "5432", "password": ""} | conninfo_to_dict(url)
    env = {f"POSTGRES_{name.upper()}": settings[name] for name in ("dbname", "host", "port", "user", "password")}
    env |= {"PERSISTENCE_MODULE": "eventsourcing.postgres", "POSTGRES_POOL_SIZE": "8"}
    command = [programs / "python", "-m", "benchmarks.speed.eventsourcing_peer", measure, amount]
    return {measure: float(output(*command, env=os.environ | env, cwd=CHECKOUT))}


@contextmanager
def placement(programs: Path, url: str, folder: Path) -> Iterator[str]:
    """OpenStack Placement under gunicorn, a worker a core, without Keystone."""
    connection = url.replace("postgresql://", "postgresql+psycopg2://")
    (folder / "placement.conf").write_text(
        f"[DEFAULT]\ndefault_log_levels = placement=WARN\n[api]\nauth_strategy = noauth2\n"
        f"[placement_database]\nconnection = {connection}\n"
    )
    address, cores = f"127.0.0.1:{free_port()}", str(os.cpu_count())
    flags = ["--bind", address, "--workers", cores, "--threads", "4", "--keep-alive", "600"]
    env = os.environ | {"OS_PLACEMENT_CONFIG_DIR": str(folder)}
    output(programs / "placement-manage", "--config-file", folder / "placement.conf", "db", "sync")
    with (folder / "placement.log").open("w") as log:
        process = subprocess.Popen(
            [programs / "gunicorn", *flags, "placement.wsgi.api:application"], env=env, stdout=log, stderr=log
        )

    def answers() -> bool:
        try:
            return httpx.get(f"http://{address}/", trust_env=False, timeout=30).is_success
        except httpx.TransportError:
            return False

    try:
        eventually(answers, 120)
        yield f"http://{address}"
    finally:
        process.terminate()
        process.wait()


def _claim(provider: str, gpus: int) -> dict:
    owner = {"project_id": "ml", "user_id": "scheduler", "consumer_type": "INSTANCE", "consumer_generation": None}
    return {"allocations": {provider: {"resources": {"PGPU": gpus, "VCPU": 4 * gpus}}}, **owner}


async def fill_placement(url: str, nodes: int) -> list[str]:
    providers = [str(uuid.uuid4()) for _ in range(nodes)]
    inventories = {"PGPU": {"total": GPUS_PER_NODE}, "VCPU": {"total": 128}}

    async def fill(wire: Wire, some: list[str]) -> None:
        for provider in some:
            await wire.call("POST", "/resource_providers", {"name": provider, "uuid": provider})
            body = {"resource_provider_generation": 0, "inventories": inventories}
            await wire.call("PUT", f"/resource_providers/{provider}/inventories", body)
            await wire.call("PUT", f"/allocations/{uuid.uuid4()}", _claim(provider, int(GPUS_PER_NODE * FULL)))

    async with Wire.several(4, url, PLACEMENT_HEADERS) as wires:
        await fill(wires[0], providers[:1])  # The first claim makes the project and the user, which the others share.
        await asyncio.gather(*(fill(wire, providers[1 + number :: 4]) for number, wire in enumerate(wires)))
    return providers


async def placement_writes(url: str, providers: list[str], clients: int, going: Callable[[], bool]) -> Run:
    """Each client claims and frees on a node of its own, so Placement never has to place or to retry."""
    latencies, start = [], time.perf_counter()

    async def client(wire: Wire, provider: str) -> None:
        while going():
            path = f"/allocations/{uuid.uuid4()}"
            for method, body in (("PUT", _claim(provider, 1)), ("DELETE", None)):
                sent = time.perf_counter()
                await wire.call(method, path, body)
                latencies.append(time.perf_counter() - sent)
        wire.close()

    await asyncio.gather(
        *[client(await Wire.open(url, PLACEMENT_HEADERS), provider) for provider in providers[:clients]]
    )
    return Run(len(latencies), time.perf_counter() - start, latencies)
