"""What it costs to load history as finished runs, against living it. Exits 1 if that is more than twice as much.

uv run python -m benchmarks.finished_runs [--runs N]
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import islice
from pathlib import Path

from gpuledger.postgres import embedded
from ledger import Ask, Client, Device, Gpus, commands
from tests.support.replicas import Replica
from tests.support.servers import query

NODES, GPUS_A_NODE, BATCH, ROUNDS, TARGET = 125, 8, 500, 10, 2.0
START, ASK = datetime(2024, 1, 1, tzinfo=UTC), Ask(gpus=Gpus())
Job = tuple[str, str, str, datetime, datetime]


def jobs(count: int) -> list[Job]:
    """One after another on each GPU, in random order. One in a thousand runs on into the next."""
    chance, made = random.Random(1), []
    for number in range(count):
        turn, gpu = divmod(number, NODES * GPUS_A_NODE)
        start, node = START + timedelta(days=3 * turn, hours=chance.uniform(0, 12)), f"n{gpu // GPUS_A_NODE}"
        hours = 100 if chance.random() < 0.001 else chance.uniform(0.1, 59)
        made.append((f"job-{chance.getrandbits(64):016x}", node, f"gpu{gpu}", start, start + timedelta(hours=hours)))
    chance.shuffle(made)
    return made


def lived(job: Job) -> list[commands.Command]:
    id, _, device, _, _ = job
    return [commands.Allocate(id, ASK, devices=(device,)), commands.Bind(id, attempt=1), commands.Release(id)]


def finished(job: Job) -> list[commands.Command]:
    id, node, device, start, end = job
    return [commands.Adopt(id, node, ask=ASK, devices=(device,), started_at=start, ended_at=end)]


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def send(client: Client, work: Iterable[commands.Command]) -> None:
    work = iter(work)
    while batch := list(islice(work, BATCH)):
        client.batch(batch, atomic=True)


def ask_questions(client: Client) -> None:
    month = {"since": START + timedelta(days=31), "until": START + timedelta(days=60)}
    seq, found = client.status().seq, len(list(client.conflicts()))
    questions = {
        "a month's usage": lambda: list(client.usage("node", **month)),
        "the same at a seq": lambda: list(client.usage("node", seq=seq - 1, **month)),
        "a month's conflicts": lambda: list(client.conflicts(**month)),
        "all conflicts": lambda: list(client.conflicts()),
        "a page of grants": lambda: list(client.grants(limit=100, **month)),
        "who held a GPU": lambda: list(client.grants(device="gpu7", **month)),
    }
    times = {name: min(seconds(question) for _ in range(3)) for name, question in questions.items()}
    for name, took in times.items():
        print(f"{name:22}{1000 * took:8.0f} ms{took / times[next(iter(times))]:8.2f}")
    report = client.request("GET", "/v1/clusters/finished/verify", query={"projections": False})
    print(f"{found} backdated conflicts; the audit counts {report['overlaps']}.")


def load_again(client: Client, work: list[Job]) -> None:
    """The mistake that makes the most conflicts: part of the history once more, under other ids."""
    before = seconds(lambda: list(client.conflicts(limit=100)))
    send(client, (command for id, *rest in work for command in finished((f"{id}-again", *rest))))
    after = seconds(lambda: list(client.conflicts(limit=100)))
    print(f"With {len(work):,} runs loaded twice, a page of conflicts takes {after / before:.2f} times as long.")


def measure(replica: Replica, runs: int) -> bool:
    ways, work = {"lived": lived, "finished": finished, "on_a_removed_node": finished}, jobs(runs)
    clients = {name: Client(replica.url, cluster=name, timeout=600) for name in ways}
    for client in clients.values():
        client.create_cluster()
        for node in range(NODES):
            ids = range(node * GPUS_A_NODE, (node + 1) * GPUS_A_NODE)
            client.declare_node(f"n{node}", devices=[Device(f"gpu{id}", memory_mib=81_920) for id in ids])
    send(clients["on_a_removed_node"], (commands.RemoveNode(f"n{node}") for node in range(NODES)))
    took = dict.fromkeys(clients, 0.0)
    for turn in range(ROUNDS):
        for name, way in ways.items():
            batch = [command for job in work[turn::ROUNDS] for command in way(job)]
            took[name] += seconds(partial(send, clients[name], batch))
    for name, total in took.items():
        print(f"{name.replace('_', ' '):22}{total:8.1f} s {total / took['lived']:8.2f}", flush=True)
    query(replica.database_url, "VACUUM ANALYZE")
    ask_questions(clients["finished"])
    load_again(clients["finished"], work[::10])
    return max(took.values()) <= TARGET * took["lived"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        with embedded(Path(name) / "data") as url, Replica(url) as replica:
            held = measure(replica, options.runs)
    sys.exit(not held)


if __name__ == "__main__":
    main()
