"""Logs to archive, the archiver in this process, and a real S3 server on loopback."""

import asyncio
import os
import random
import tempfile
import uuid
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import psycopg
from psycopg.conninfo import conninfo_to_dict

from gpuledger.archiving.archiving import archive
from ledger.core.model.refusals import Refusal
from ledger.log.database import Database
from ledger.log.incarnations import CURRENT
from ledger.log.places import Place
from projections.audit.database import verify
from tests.support.command_generator import KINDS, CommandGenerator, opening
from tests.support.databases import on, with_database
from tests.support.ledgers import Core, lines
from tests.support.needs import program
from tests.support.recount import Recount
from tests.support.replicas import free_port
from tests.support.servers import query, running
from tests.support.waiting import eventually

START, FOR_EVER = datetime(2026, 1, 1, tzinfo=UTC), datetime(2999, 1, 1, tzinfo=UTC)


def hour(number):
    return (START - timedelta(days=365) + timedelta(hours=number)).isoformat()


def jobs(count, first=0):
    """A node, and jobs that each hold one of its GPUs for an hour. Job N is granted in hour N + 1."""
    devices = [{"id": "g0", "model": "L4"}, {"id": "g1", "model": "L4"}]
    commands = [] if first else [{"type": "declare_node", "id": "n1", "devices": devices, "time": hour(0)}]
    for n in range(first, first + count):
        ask = {"name": f"train-{n}", "labels": {"team": "ab"[n % 2]}, "gpus": {}}
        commands += [
            {"type": "allocate", "id": f"job-{n:04}", "ask": ask, "time": hour(n + 1)},
            {"type": "release", "id": f"job-{n:04}", "reason": "completed", "time": hour(n + 2)},
        ]
    return commands


def _timeless(value):
    if isinstance(value, dict):
        return {name: _timeless(one) for name, one in value.items() if not name.endswith("_seconds")}
    return [*map(_timeless, value)] if isinstance(value, list) else value


def random_history(seed, count, timed=False):
    """Commands, refused ones too, and their events. If `timed`, they are an hour apart and leave nothing to expire."""
    chance, core, recount = random.Random(seed), Core(), Recount()
    generator, commands, events = CommandGenerator(chance, recount), [], []
    for command in (*opening(chance), *[None] * count):
        command = command or generator.command(chance.choice(KINDS))
        if timed and command["type"] in ("preempt", "preempt_gang"):
            continue
        if timed:
            command = _timeless(command) | {"time": hour(len(commands))}
        commands.append(command)
        with suppress(Refusal):
            core.send(command)
        events += lines(core.stored[len(events) :])
        recount.read(events)
    return commands, core.stored


@contextmanager
def copy_of(postgres, url):
    """Of a database that nobody is connected to. Its first leader need not wait a lease."""
    name = f"copy_{uuid.uuid4().hex[:12]}"
    query(postgres, f"CREATE DATABASE {name} TEMPLATE {conninfo_to_dict(url)['dbname']}")
    try:
        query(copy := with_database(postgres, name), f"INSERT INTO gpuledger.incarnations SELECT {CURRENT}")
        yield copy
    finally:
        query(postgres, f"DROP DATABASE {name} WITH (FORCE)")


def archived(url, place, before=FOR_EVER, cluster="default", segment_events=20):
    before = datetime.fromisoformat(before) if isinstance(before, str) else before
    return on(url, archive, cluster, before, Place(str(place)), segment_events)


def with_archive(url, place, work, *args):
    async def run():
        async with Database(url, archive=place and Place(str(place))) as database:
            return await work(database, *args)

    return asyncio.run(run())


def verified(url, place=None, cluster="default", heads=()):
    return with_archive(url, place, verify, cluster, heads)


def in_postgres(url, cluster="default"):
    """The positions of the events that the log's table has."""
    found = """SELECT array_agg(events.seq ORDER BY events.seq) FROM gpuledger.events
               JOIN gpuledger.clusters ON id = cluster WHERE name = %s"""
    return query(url, found, cluster) or []


def without_guards(url, table, statement, *values):
    """What only the tables' owner can do."""
    with psycopg.connect(url) as connection:
        names = "SELECT tgname FROM pg_trigger WHERE tgrelid = %s::regclass"
        triggers = [name for (name,) in connection.execute(names, [f"gpuledger.{table}"])]
        connection.execute(f"ALTER TABLE gpuledger.{table} DISABLE TRIGGER USER")
        assert connection.execute(statement, values or None).rowcount
        for name in triggers:
            connection.execute(f"ALTER TABLE gpuledger.{table} ENABLE ALWAYS TRIGGER {name}")


def s3_settings(endpoint, secret):
    """With these the storage library tries no other host, and looks for no other keys."""
    return {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "ledger-test",
        "AWS_SECRET_ACCESS_KEY": secret,
        "AWS_REGION": "us-east-1",
        "AWS_ALLOW_HTTP": "true",
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }


@contextmanager
def minio(bucket):
    """Yields the variables by which to reach it, and its process."""
    address, secret = f"127.0.0.1:{free_port()}", uuid.uuid4().hex
    settings = {"MINIO_ROOT_USER": "ledger-test", "MINIO_ROOT_PASSWORD": secret}
    settings |= {"MINIO_BROWSER": "off", "MINIO_UPDATE": "off", "MINIO_CALLHOME_ENABLE": "off"}
    with tempfile.TemporaryDirectory(prefix="gpu-ledger-test-") as name:
        (Path(name) / "data" / bucket).mkdir(parents=True)
        command = [program("minio"), "server", "--quiet", "--address", address, Path(name) / "data"]
        with running(command, Path(name) / "log", env=settings | {"HOME": name, "PATH": os.defpath}) as process:
            ready = f"http://{address}/minio/health/cluster"
            eventually(lambda: httpx.get(ready, trust_env=False).is_success, ignoring=(httpx.HTTPError,))
            yield s3_settings(f"http://{address}", secret), process
