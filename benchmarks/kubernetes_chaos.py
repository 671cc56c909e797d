"""500 pods come and go while a fifth of binds fail, and the extender and the ledger's leader are killed at random."""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

from gpuledger.postgres import embedded
from tests.sources.kubernetes.live import chaos
from tests.sources.kubernetes.live.control_plane import ControlPlane
from tests.support.replicas import free_port


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pods", type=int, default=500)
    parser.add_argument("--seed", type=int, default=random.randrange(10_000))
    parser.add_argument("--kill-every", type=float, default=3, metavar="SECONDS")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, ControlPlane() as plane:
        Path(folder).chmod(0o755)
        port, began = free_port(), time.monotonic()
        plane.start_scheduler(port, leaderElection={"leaderElect": False})
        with embedded(Path(folder)) as database_url:
            outcome = chaos.run(plane, database_url, port, options.pods, options.seed, options.kill_every)

    print(f"seed {options.seed}: {outcome.pods_bound} pods came and went in {time.monotonic() - began:.0f} s")
    print(f"Bindings: {dict(outcome.binds)}; kills: {dict(outcome.kills)}")
    for fault in ("leaked", "doubled", "mismatched", "conflicts", "differences", "crashes"):
        print(f"{fault}: {getattr(outcome, fault) or 'none'}")
    sys.exit(not outcome.clean)


if __name__ == "__main__":
    main()
