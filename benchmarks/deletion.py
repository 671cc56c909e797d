"""One cluster's commands while another's year is deleted. Exits 1 if one fails, is lost or waits a second.

uv run python -m benchmarks.deletion [--events N] [--clients N]
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import migrations
from benchmarks.background_build import QUIET_SECONDS, STALL_SECONDS, summary
from benchmarks.year import write_year
from gpuledger.postgres import embedded
from tests.support.deleting import deleting, paused
from tests.support.replicas import CHECKOUT, GPULEDGER, Replica
from tests.support.servers import query
from tests.support.write_load import writing

_MEGABYTES = """SELECT ARRAY[sum(pg_table_size(oid)) / 1e6, sum(pg_indexes_size(oid)) / 1e6] FROM pg_class
                WHERE relnamespace = 'gpuledger'::regnamespace AND relkind = 'r'"""


def measure(replica: Replica, clients: int) -> bool:
    url, head = replica.database_url, paused(replica, "year")
    with writing(replica.url, "default", clients) as load:
        quiet = time.monotonic()
        time.sleep(QUIET_SECONDS)
        full, began = query(url, _MEGABYTES), time.monotonic()
        subprocess.run([*GPULEDGER, *deleting(url, "year", head)], cwd=CHECKOUT, check=True)
        ended, left = time.monotonic(), query(url, _MEGABYTES)
    before, during = summary(load.waits, quiet, began), summary(load.waits, began, ended)
    print(f"Deleted in {ended - began:.0f} s.")
    for name, was, now in zip(("Tables", "Indexes"), full, left, strict=True):
        print(f"{name} took {was:.0f} MB, and now take {now:.0f}.")
    print(f"{'':14}{'commands/s':>12}{'median ms':>12}{'p99 ms':>12}{'longest ms':>12}")
    for name, (rate, *waits) in {"before": before, "during": during}.items():
        print(f"{name:14}{rate:12.0f}" + "".join(f"{1000 * wait:12.1f}" for wait in waits))
    print(f"{'ratio':14}" + "".join(f"{now / was:12.2f}" for was, now in zip(before, during, strict=True)))
    report = replica.http.get("/v1/clusters/default/verify", timeout=None).json()
    print(f"Lost {len(load.lost)} of {len(load.acknowledged):,} jobs. Verify: {report.get('finding') or 'ok'}.")
    return report["ok"] and not load.lost and during[3] < STALL_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--clients", type=int, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        with embedded(folder / "data") as url:
            migrations.upgrade(url)
            asyncio.run(write_year(url, "year", options.events))
            for statement in ("VACUUM ANALYZE", "CHECKPOINT"):  # Or Postgres would do both during the measurement.
                query(url, statement)
            with Replica(url) as replica:
                held = measure(replica, options.clients)
    sys.exit(not held)


if __name__ == "__main__":
    main()
