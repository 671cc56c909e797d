"""What a cluster of ten times the nodes costs."""

import uvloop

from benchmarks.speed.bench import Bench, ledger, medians, report


def measure(bench: Bench) -> None:
    with ledger(bench, bench.scale.nodes) as large, ledger(bench, bench.scale.nodes // 10) as small:
        found = medians(
            {"large": large.microseconds(bench.scale.seconds), "small": small.microseconds(bench.scale.seconds)}
            for _ in range(bench.scale.rounds)
        )
        report(f"µs a command on {bench.scale.nodes:,} nodes; on a tenth", found["large"], found["small"], at_most=1.5)
        uvloop.run(large.cluster.call("GET", "/state"))
        report("MB of that replica, after a `/state`; 500", large.megabytes(), 500, at_most=1)
