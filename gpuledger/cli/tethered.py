"""Runs a command until its standard input closes, which the kernel sees to even if its parent gets SIGKILL."""

import os
import signal
import threading

from gpuledger.cli.main import main


def _end_with_parent() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    main()
