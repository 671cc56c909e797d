"""Installs programs from conda-forge: `conda_forge.py FOLDER SPEC...` links them into FOLDER/bin."""

import asyncio
import sys
from pathlib import Path

import rattler


async def install(folder: Path, specs: list[str]) -> None:
    prefix = folder / "conda-forge"
    records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)
    # Only these go on PATH: their dependencies must not stand in for the machine's own programs.
    (folder / "bin").mkdir(exist_ok=True)
    for pattern in ("actionlint", "docker-compose", "etcd*", "helm", "kube*", "minio", "prom*"):
        for program in (prefix / "bin").glob(pattern):
            link = folder / "bin" / program.name
            link.unlink(missing_ok=True)
            link.symlink_to(program)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]).resolve(), sys.argv[2:]))
