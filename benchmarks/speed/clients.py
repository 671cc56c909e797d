"""Callers that share today's Python client, against the same with a request for each command."""

from benchmarks.speed.bench import RELEASE, TODAY, TOKEN, Bench, Code, Ledger, ledger, medians, report, state

WAYS = ("threads", "tasks")


def _turn(side: str, code: Code, ours: Ledger, seconds: float, **options: object) -> dict[str, float]:
    pods, options = ours.cluster.pods, {"url": ours.leader.url, "token": TOKEN, **options}
    found = code.measured("shared_client", seed=pods.random.random(), held=pods.held, seconds=seconds, options=options)
    pods.held = found["held"]
    return {f"{side} {way}": found[way] for way in WAYS}


def measure(bench: Bench) -> None:
    """The target is against the quicker of the two clients that send a request for each."""
    seconds = bench.scale.seconds
    with ledger(bench, bench.scale.nodes // 10) as ours:
        found = medians(
            _turn("shared", TODAY, ours, seconds)
            | _turn("off", TODAY, ours, seconds, coalesce=False)
            | _turn("release", bench.release, ours, seconds)
            for _ in range(bench.scale.few_rounds)
        )
        for way in WAYS:
            each = [found[f"{side} {way}"] for side in ("off", "release")]
            measure = f"commands/s of 64 {way} that share a client; with a request each"
            report(measure, found[f"shared {way}"], max(each), at_least=3)
            state(f"commands/s of those {way} with `coalesce=False`, and with the client of {RELEASE}", *each)
