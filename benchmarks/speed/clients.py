"""Callers that share today's Python client, against the same with the release's, which sends a request for each."""

from benchmarks.speed.bench import RELEASE, TODAY, TOKEN, Bench, Code, Ledger, ledger, medians, report

WAYS = ("threads", "tasks")


def _turn(side: str, code: Code, ours: Ledger, seconds: float, **options: object) -> dict[str, float]:
    pods, options = ours.cluster.pods, {"url": ours.leader.url, "token": TOKEN, **options}
    found = code.measured("shared_client", seed=pods.random.random(), held=pods.held, seconds=seconds, options=options)
    pods.held = found["held"]
    return {f"{side} {way}": found[way] for way in WAYS}


def measure(bench: Bench) -> None:
    seconds = bench.scale.seconds
    with ledger(bench, bench.scale.nodes // 10) as ours:
        found = medians(
            _turn("today", TODAY, ours, seconds) | _turn("release", bench.release, ours, seconds)
            for _ in range(bench.scale.few_rounds)
        )
        for way in WAYS:
            measure = f"commands/s of 64 {way} that share a client"
            report(f"{measure}; with that of {RELEASE}", found[f"today {way}"], found[f"release {way}"], at_least=3)
