"""Waiting for something to come true, with no fixed sleeps."""

import time


def eventually(probe, timeout=60, interval=0.05, ignoring=()):
    """Calls `probe` until it returns something true, and returns that. A failed assertion in it means "not yet"."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            if found := probe():
                return found
            failure = None
        except (AssertionError, *ignoring) as error:
            failure = error
        if time.monotonic() > deadline:
            raise AssertionError(f"{getattr(probe, '__qualname__', probe)} not true within {timeout} s") from failure
        time.sleep(interval)
