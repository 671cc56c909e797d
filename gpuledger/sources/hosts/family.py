"""A command and all its descendants: starting it, passing signals on, and knowing when the last is gone."""

import ctypes
import os
import signal
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta

import psutil

from gpuledger.sources.hosts.sweeping import Report

ENDING = frozenset({signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM})
PASSED_ON = ENDING | {signal.SIGUSR1, signal.SIGUSR2}

_PR_SET_CHILD_SUBREAPER = 36
_SI_KERNEL = 0x80
_LOOK_SECONDS = 0.2
_LINGER_SECONDS = 2


def heeded(signals: frozenset[signal.Signals]) -> set[signal.Signals]:
    """What was ignored when this process started, as under `nohup`, stays ignored."""
    return {number for number in signals if signal.getsignal(number) != signal.SIG_IGN}


class Family:
    """From here on, signals wait for `wait`. Make it before any thread, so that threads block them too."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._signals = heeded(PASSED_ON) | {signal.SIGCHLD}
        self._pid = 0
        self.timed_out = False
        # A shell hands its children down through `exec`, such as the `tee` of `> >(tee log)`, which waits for us.
        self._strangers = {child.pid for child in psutil.Process().children()}
        self._status: int | None = None
        self._ending: int | None = None
        self._told: set[int] = set()
        self._kill_at: float | None = None
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        self._mask = signal.pthread_sigmask(signal.SIG_BLOCK, self._signals)
        # Orphans become this process's children, so having no child means that every descendant is gone.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))

    def start(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        """It stays in this process group, and so keeps the terminal. Raises `OSError` if nothing was started."""
        # Python ignores these two for itself.
        restored = (signal.SIGPIPE, signal.SIGXFSZ)
        self._pid = os.posix_spawnp(command[0], [*command], environment, setsigmask=self._mask, setsigdef=restored)

    def tell(self, line: str) -> None:
        """From a thread, since the command may have filled a pipe that nobody reads, and must be ended all the same."""
        threading.Thread(target=self._report, args=[line], daemon=False).start()

    def stop(self, grace_seconds: float) -> None:
        """SIGTERM now and SIGKILL later. Any thread may call it."""
        if self._kill_at is None:
            self._kill_at = time.monotonic() + grace_seconds
            os.kill(os.getpid(), signal.SIGCHLD)

    def wait(self, limit: timedelta | None = None, grace_seconds: float = 0) -> int:
        """The command's exit status as a shell gives it, once its last descendant is gone. `limit` stops them all."""
        lingering_since, said, began = None, False, time.monotonic()
        while self._reap():
            if limit and self._kill_at is None and time.monotonic() - began >= limit.total_seconds():
                self.timed_out = True
                self.tell(f"Its time of {limit} is up: SIGTERM now, SIGKILL in {grace_seconds:g} s.")
                self.stop(grace_seconds)
            if self._status is not None:
                lingering_since = lingering_since or time.monotonic()
                if not said and time.monotonic() > lingering_since + _LINGER_SECONDS:
                    pids = ", ".join(map(str, sorted(self._children())))
                    self.tell(f"The command has ended. Its GPUs are held until these processes do too: {pids}.")
                    said = True
            received = signal.sigtimedwait(self._signals, _LOOK_SECONDS)
            # If this process was suspended past the timeout, Python returns uninitialised memory in place of None.
            if received is not None and received.si_signo in self._signals - {signal.SIGCHLD} and not received.si_errno:
                self._pass_on(received.si_signo, from_terminal=received.si_code == _SI_KERNEL)
            self._press()
        code = os.waitstatus_to_exitcode(self._status or 0)
        return code if code >= 0 else 128 - code

    def _children(self) -> set[int]:
        return {child.pid for child in psutil.Process().children()} - self._strangers

    def _reap(self) -> bool:
        """Whether any of the family is left."""
        try:
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                self._strangers.discard(ended[0])
                if ended[0] == self._pid and self._status is None:
                    self._status = ended[1]
        except ChildProcessError:
            return False
        # A child that ends during the look stays listed until it is reaped, so none of its own can be missed.
        return self._status is None or not self._strangers or bool(self._children())

    def _pass_on(self, number: int, from_terminal: bool) -> None:
        children = self._children()
        for pid in children:
            with suppress(ProcessLookupError, PermissionError):
                # Ctrl-C goes to the whole foreground group. A second one makes many programs skip their checkpoint.
                if not (from_terminal and number != signal.SIGHUP and os.getpgid(pid) == os.getpgrp()):
                    os.kill(pid, number)
        if number in (signal.SIGTERM, signal.SIGHUP):
            self._ending, self._told = number, children

    def _press(self) -> None:
        """A shell that is told to end dies and leaves its children. As they become ours, they are told too."""
        if self._kill_at is not None:
            if self._ending != signal.SIGTERM:
                self._ending, self._told = signal.SIGTERM, set()
            if time.monotonic() >= self._kill_at:
                self._ending, self._told = signal.SIGKILL, set()
        if self._ending is not None:
            for pid in self._children() - self._told:
                self._told.add(pid)
                with suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, self._ending)
