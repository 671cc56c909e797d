"""The greedy caller: plain sockets in a process of its own, so that offering costs far less than serving."""

import asyncio
import itertools
import re
import time
from collections import Counter
from contextlib import suppress

import uvloop

CONNECTIONS = 3000
SPREAD_SECONDS = 20
"""A slow flood has a connection for each request of so long."""

WRITES_A_SECOND = 4000
STATUS = re.compile(rb"HTTP/1\.1 (\d\d\d) ")
OPENING_AT_ONCE = 500


class Line(asyncio.Protocol):
    """A connection that only counts its answers' statuses."""

    def __init__(self, statuses, on_idle=None):
        self.statuses, self.on_idle = statuses, on_idle
        self.owed = 0

    def connection_made(self, transport):
        self.transport = transport

    def send(self, requests):
        self.owed += len(requests)
        self.transport.write(b"".join(requests))

    def data_received(self, data):
        for status in STATUS.findall(data):
            self.statuses[int(status)] += 1
            self.owed -= 1
            if not self.owed and self.on_idle:
                self.on_idle(self)


async def connect(port, count, statuses, on_idle=None, first=None):
    """As many of them as can be had. Each sends the requests that `first` gives."""
    loop, lines = asyncio.get_running_loop(), []

    async def one():
        with suppress(OSError):
            _, line = await loop.create_connection(lambda: Line(statuses, on_idle), "127.0.0.1", port)
            lines.append(line)
            if first and not line.transport.is_closing():
                line.send(first())

    for start in range(0, count, OPENING_AT_ONCE):
        await asyncio.gather(*(one() for _ in range(min(OPENING_AT_ONCE, count - start))))
    return lines


async def closed_loop(port, requests, callers, seconds):
    """Requests served a second, to callers who each wait for their answer."""
    statuses, began, done = Counter(), time.perf_counter(), asyncio.Semaphore(0)

    def again(line):
        line.send(requests()) if time.perf_counter() < began + seconds else done.release()

    lines = await connect(port, callers, statuses, again, requests)
    for _ in lines:
        await done.acquire()
    for line in lines:
        line.transport.close()
    if set(statuses) != {200}:
        raise RuntimeError(f"The replica does not sustain even this: {statuses}")
    return statuses[200] / (time.perf_counter() - began)


async def _open_loop(port, requests, rate, statuses, pipe):
    """Requests leave on schedule whatever the answers, behind earlier ones where a connection still waits."""
    lines = await connect(port, min(CONNECTIONS, int(rate * SPREAD_SECONDS) + 1), statuses)
    pipe.send("ready")
    began, sent, size, turns = time.perf_counter(), 0, 0, itertools.cycle(lines)
    while not pipe.poll():
        due = rate * (time.perf_counter() - began)
        for line in itertools.islice(turns, len(lines)):
            if not line.transport.is_closing():
                some = [request for _ in range(1 + int(rate / WRITES_A_SECOND / 2)) for request in requests()]
                line.send(some)
                sent, size = sent + len(some), size + sum(map(len, some))
            if sent >= due:
                break
        await asyncio.sleep(max(0.005, began + sent / rate - time.perf_counter()))
    unsent = sum(line.transport.get_write_buffer_size() for line in lines)
    return sent * (1 - unsent / size) / (time.perf_counter() - began)


async def _hold(port, requests, count, statuses, pipe):
    lines = await connect(port, count, statuses, first=requests)
    pipe.send("ready")
    asyncio.get_running_loop().add_reader(pipe, (stop := asyncio.Event()).set)
    await stop.wait()
    return len(lines)


def flood(port, requests, amount, holds, pipe):
    """Offer `amount` requests a second or, if it `holds`, so many connections, until the pipe says to stop.

    Then it sends what it did offer, and got.
    """
    statuses = Counter()

    async def run():
        offered = await (_hold if holds else _open_loop)(port, requests, amount, statuses, pipe)
        pipe.send((offered, dict(statuses)))

    uvloop.run(run())
