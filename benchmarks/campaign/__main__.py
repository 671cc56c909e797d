"""Runs the fault campaign. Exits 1 if the checker finds anything."""

import argparse
import sys
from collections import Counter

from benchmarks.campaign.run import Report, campaign
from tests.support.servers import OnePostgres, Patroni


def show(report: Report) -> None:
    commands = [call for call in report.calls if call.type != "read"]
    outcomes = Counter(call.outcome for call in commands)
    rows = {
        "faults": f"{report.faults.total():,} ({listed(report.faults)})",
        "commands": f"{len(commands):,} ({listed(outcomes)})",
        "sendings": f"{sum(call.sendings for call in commands):,}",
        "once in doubt": f"{sum(call.in_doubt for call in commands):,}",
        "reads": f"{len(report.calls) - len(commands):,}",
        "events": f"{report.events:,} in {report.terms:,} terms",
        "seconds": f"{report.seconds:.0f}, before checking",
        "violations": listed(report.kinds()) or "none",
    }
    for name, value in rows.items():
        print(f"{name:<14}{value}")
    for violation in report.violations[:20]:
        print(f"  {violation.kind}: {violation.detail}")


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


def progress(faults: int, commands: int) -> None:
    if faults % 10 == 0:
        print(f"{faults} faults, {commands:,} commands", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.campaign", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="at least this many")
    parser.add_argument("--commands", type=int, default=1_000_000, help="at least this many, not counting resends")
    parser.add_argument("--tiny", action="store_true", help="each kind of fault once")
    parser.add_argument("--patroni", action="store_true", help="on three Patroni nodes in strict synchronous mode")
    options = parser.parse_args()
    faults, commands = (8, 0) if options.tiny else (options.faults, options.commands)
    with Patroni() if options.patroni else OnePostgres() as postgres:
        report = campaign(postgres, seed=options.seed, faults=faults, commands=commands, on_progress=progress)
    show(report)
    return 1 if report.violations else 0


if __name__ == "__main__":
    sys.exit(main())
