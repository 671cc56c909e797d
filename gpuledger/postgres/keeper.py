"""Stops Postgres once the last process that uses it has gone, even by `kill -9`.

Every user holds a shared lock on one file. This runs as a script in a session of its own, and waits for that lock
outright. It imports only the standard library, since it idles for as long as the server runs.
"""

import fcntl
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

STOP_SECONDS = 30


def stop(pid_file: Path) -> None:
    """A fast shutdown, then an immediate one. Neither loses a commit."""
    for how in (signal.SIGINT, signal.SIGQUIT):
        with suppress(FileNotFoundError, ProcessLookupError, ValueError, IndexError):
            pid = int(pid_file.read_bytes().split()[0])
            os.kill(pid, how)
            deadline = time.monotonic() + STOP_SECONDS
            while pid_file.exists() and time.monotonic() < deadline:
                os.kill(pid, 0)
                time.sleep(0.02)


if __name__ == "__main__":
    with Path(sys.argv[1]).open("a") as users:
        fcntl.flock(users, fcntl.LOCK_EX)
        stop(Path(sys.argv[2]))
