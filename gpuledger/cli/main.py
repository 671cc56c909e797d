"""Starts the command line."""

import gc
import sys
from importlib import import_module

from gpuledger.cli.table import COMMANDS


def main() -> None:
    # What imports create lives as long as the process. Searching it for garbage, now and at exit, would take a
    # quarter of a short command's time.
    gc.disable()
    from gpuledger.cli.root import app

    if sys.argv[1:] and sys.argv[1] in COMMANDS:
        import_module(COMMANDS[sys.argv[1]][0].partition(":")[0])
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)  # A replayed log is many long-lived objects, too.
    gc.enable()
    app(prog_name="gpuledger")
