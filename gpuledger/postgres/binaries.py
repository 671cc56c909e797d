"""Finds Postgres's programs on this machine, or installs conda-forge's build of them."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from gpuledger.postgres.account import EmbeddedPostgresError, as_owner, cache_dir
from gpuledger.postgres.locks import locked

OLDEST = 15
DOWNLOADED = 18
CHANNEL = "https://conda.anaconda.org/conda-forge"
PINS = Path(__file__).with_name("pins.json")
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def find_binaries(major: int | None = None) -> Path:
    """The folder with `initdb` and `postgres`, of that major version if existing data calls for one.

    `GPULEDGER_POSTGRES` names such a folder, or is `download` to pass over whatever the machine has.
    """
    chosen = os.environ.get("GPULEDGER_POSTGRES")
    if chosen and chosen != "download":
        if not _suits(Path(chosen).resolve(), major):
            wanted = major or f"{OLDEST} or later"
            raise EmbeddedPostgresError(f"GPULEDGER_POSTGRES: {chosen} has no initdb and postgres of version {wanted}.")
        return Path(chosen).resolve()
    for folder in () if chosen else _candidates():
        if _suits(folder, major):
            return folder
    return _downloaded(major or DOWNLOADED)


def _candidates() -> Iterator[Path]:
    if initdb := shutil.which("initdb"):
        yield Path(initdb).resolve().parent
    if pg_config := shutil.which("pg_config"):
        yield Path(subprocess.run([pg_config, "--bindir"], capture_output=True, text=True).stdout.strip() or "/")
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _suits(folder: Path, major: int | None) -> bool:
    # It is run as Postgres will be, which rules out a copy under a closed home.
    try:
        said = subprocess.run([folder / "postgres", "--version"], capture_output=True, text=True, **as_owner()).stdout
    except OSError:
        return False
    found = re.search(r"\(PostgreSQL\) (\d+)", said)
    if not found or not (folder / "initdb").exists():
        return False
    return int(found[1]) == major if major else int(found[1]) >= OLDEST


def _downloaded(major: int) -> Path:
    prefix = cache_dir() / f"postgres-{major}"
    complete = prefix / "complete"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with locked(prefix.parent / "install.lock"):
        if not complete.exists():
            print(f"Installing conda-forge's build of Postgres {major} into {prefix}, once.", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            umask = os.umask(0o022)  # root's stand-in must be able to run it
            try:
                asyncio.run(_install(major, prefix))
            except Exception as error:  # rattler's errors share no base class
                raise EmbeddedPostgresError(
                    f"Could not install Postgres {major} from {CHANNEL}: {' '.join(str(error).split())}. "
                    "Install it with your package manager, or pass --database-url."
                ) from error
            finally:
                os.umask(umask)
            complete.touch()
    if not _suits(prefix / "bin", major):
        raise EmbeddedPostgresError(
            f"The Postgres in {prefix} does not run. Set GPULEDGER_CACHE_DIR to an open folder."
        )
    return prefix / "bin"


async def _install(major: int, prefix: Path) -> None:
    import rattler

    subdir = str(rattler.Subdir.current())
    packages = prefix.parent / "packages"
    pins = json.loads(PINS.read_bytes()).get(f"{subdir}/{major}")
    if pins:
        records = []
        for path, sha256 in pins.items():
            folder, file = path.split("/")
            name, version, build = file.removesuffix(".conda").removesuffix(".tar.bz2").rsplit("-", 2)
            package = rattler.PackageRecord(
                name, version, rattler.BuildString(build), 0, folder, sha256=bytes.fromhex(sha256)
            )
            records.append(rattler.RepoDataRecord(package, file, f"{CHANNEL}/{path}", CHANNEL))
    else:
        # With no pins for this platform and version, downloads are checked against the hashes in the channel's index.
        gateway = rattler.Gateway(cache_dir=packages)
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], [f"postgresql={major}"], gateway, virtual_packages=system)
    await rattler.install(records, prefix, cache_dir=packages, show_progress=True)
