"""Reading a long time in pages that fit both Prometheus's limits and our memory.

A page is an instant query of a range selector, which gives the samples as they were scraped. `query_range` would repeat
a series' last sample for up to five minutes, miss what lies between its steps, and stop at 11,000 of them.
"""

from collections.abc import Callable

from gpuledger.sources.prometheus.queries import TooMuch

FIRST_SECONDS = 600
# An empty page says nothing of the next, so even the longest must be one that a large cluster's server can bear.
LONGEST_SECONDS = 3 * 3600
SAMPLES = 400_000


def in_pages(start: int, end: int, read: Callable[[int, int], int]) -> None:
    """Calls `read` with the bounds of each page in turn. That returns how many samples it got, or raises `TooMuch`."""
    length, longest = FIRST_SECONDS, LONGEST_SECONDS
    while start < end:
        length = min(length, longest, end - start)
        try:
            samples = read(start, start + length)
        except TooMuch as error:
            if length == 1:
                raise TooMuch(f"{error}, even for one second of samples. Try a narrower --select") from None
            longest = length // 2
            continue
        start += length
        length = max(1, min(4 * length, length * SAMPLES // max(1, samples)))
        # The limit that was met may have been a bad moment's, so it is tried again, slowly.
        longest = min(LONGEST_SECONDS, longest + longest // 50 + 1)
