"""The `gpuledger` program: its command line, its sources, and the wiring of a replica.

This distribution's other packages have everyday names. A folder on `sys.path` with an `api/` or a `migrations/` of its
own must not stand in for them, so they are looked up beside this package first.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class _OwnPackages:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in ("api", "ledger", "migrations", "projections"):
            return PathFinder.find_spec(name, [str(Path(__file__).parents[1])])
        return None


sys.meta_path.insert(0, _OwnPackages)


def main() -> None:
    from gpuledger.cli.main import main as run

    run()
