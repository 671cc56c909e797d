"""How full best fit gets a cluster: the packing test of Weng et al., "Beware of Fragmentation", USENIX ATC 2023.

    uv run python -m benchmarks.packing --nodes NODES.csv --pods PODS.csv

The pods are shuffled, with random repeats until they ask for 130% of the GPUs, and placed in order with no releases.
"""

import argparse
import random
import statistics
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from gpuledger.sources.files.trace import read_trace
from ledger.core.model.commands import Allocate, DeclareNode
from ledger.core.model.refusals import NoCapacity
from ledger.core.model.values import GPU_MILLI, ROOT, Actor, Ask
from ledger.core.rules.decide import decide
from ledger.core.state.state import State

DEMAND = 1.3
SEEDS = 10


def milli(ask: Ask) -> int:
    return ask.gpus.count * ask.gpus.milli if ask.gpus else 0


def granted_share(nodes: list[DeclareNode], pods: list[Ask], seed: int) -> float:
    chance, state, actor, now = random.Random(seed), State(), Actor("benchmark"), datetime.now(UTC)
    for node in nodes:
        decide(state, node, actor, now)
    capacity = 1000 * len(state.devices)
    asks = chance.sample(pods, len(pods))
    asked = sum(map(milli, asks))
    while asked < DEMAND * capacity:
        asks.append(chance.choice(pods))
        asked += milli(asks[-1])
    for number, ask in enumerate(asks):
        with suppress(NoCapacity):
            decide(state, Allocate(f"pod-{number}", ask), actor, now)
    return state.queue_loads[ROOT].used[GPU_MILLI] / capacity


def granted_shares(nodes: Path, pods: Path, seeds: int) -> list[float]:
    trace = read_trace(nodes, pods)
    return [granted_share(trace.nodes, [pod.ask for pod in trace.pods], seed) for seed in range(seeds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nodes", type=Path, required=True)
    parser.add_argument("--pods", type=Path, required=True)
    parser.add_argument("--seeds", type=int, default=SEEDS)
    options = parser.parse_args()
    shares = granted_shares(options.nodes, options.pods, options.seeds)
    print(f"GPUs granted: {statistics.mean(shares):.2%} on average, {min(shares):.2%} to {max(shares):.2%}")


if __name__ == "__main__":
    main()
