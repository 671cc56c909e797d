"""The `gpuledger` command, also run as `python -m gpuledger`.

This distribution's packages have everyday names. A folder on `sys.path` with an `api/` or a `migrations/` of its own
must not stand in for them, so they are looked up beside this file first.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class _OwnPackages:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in ("api", "ledger", "migrations", "projections"):
            return PathFinder.find_spec(name, [str(Path(__file__).parent)])
        return None


sys.meta_path.insert(0, _OwnPackages)


def main() -> None:
    from api.cli import main as run

    run()


if __name__ == "__main__":
    main()
