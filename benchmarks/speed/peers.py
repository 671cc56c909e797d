"""The peers, in an environment of their own, on the same Postgres as the ledger."""

import asyncio
import json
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

from benchmarks.speed.wire import Wire
from benchmarks.speed.work import FULL, GPUS_PER_NODE, Run
from gpuledger.postgres import find_binaries
from tests.support.replicas import free_port
from tests.support.waiting import eventually

PACKAGES = ["openstack-placement==16.*", "eventsourcing==9.5.*", "psycopg[binary,pool]", "psycopg2-binary", "gunicorn"]
PLACEMENT_HEADERS = {"X-Auth-Token": "admin", "OpenStack-API-Version": "placement 1.39", "Accept": "application/json"}


def output(*command: object, **options) -> str:
    return subprocess.run([*map(str, command)], check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install(folder: Path) -> Path:
    output("uv", "venv", "--quiet", folder)
    output("uv", "pip", "install", "--quiet", "--python", folder, *PACKAGES)
    return folder / "bin"


def pgbench_inserts(url: str, seconds: float) -> float:
    binaries = find_binaries()
    table = "SET client_min_messages = error; CREATE TABLE IF NOT EXISTS lines (id bigserial PRIMARY KEY, body text)"
    output(
        binaries / "psql",
        "-qc",
        table,
        url,
    )
    script = "INSERT INTO lines (body) VALUES (repeat('x', 300));"
    flags = ["-n", "-M", "prepared", "-c", 32, "-j", 2, "-T", max(1, round(seconds)), "-f", "-"]
    return float(re.search(r"tps = ([\d.]+)", output(binaries / "pgbench", *flags, url, input=script))[1])


def eventsourcing(programs: Path, url: str, seconds: float) -> dict[str, float]:
    settings = {"port": "5432", "password": ""} | conninfo_to_dict(url)
    env = {f"POSTGRES_{name.upper()}": settings[name] for name in ("dbname", "host", "port", "user", "password")}
    env |= {"PERSISTENCE_MODULE": "eventsourcing.postgres", "POSTGRES_POOL_SIZE": "8"}
    script = Path(__file__).with_name("eventsourcing_peer.py")
    return json.loads(output(programs / "python", script, seconds, env=os.environ | env))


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
    with (folder / "placement.log").open("w") as log:
        output(programs / "placement-manage", "--config-file", folder / "placement.conf", "db", "sync", stderr=log)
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
    wire, providers = await Wire.open(url, PLACEMENT_HEADERS), [str(uuid.uuid4()) for _ in range(nodes)]
    inventories = {"PGPU": {"total": GPUS_PER_NODE}, "VCPU": {"total": 128}}
    for provider in providers:
        await wire.call("POST", "/resource_providers", {"name": provider, "uuid": provider})
        body = {"resource_provider_generation": 0, "inventories": inventories}
        await wire.call("PUT", f"/resource_providers/{provider}/inventories", body)
        await wire.call("PUT", f"/allocations/{uuid.uuid4()}", _claim(provider, int(GPUS_PER_NODE * FULL)))
    wire.close()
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
