"""Virtual time, and an asyncio event loop for each simulated process, so that one can freeze or die alone."""

import asyncio
import contextvars
from heapq import heappop, heappush
from itertools import count


class Callback:
    __slots__ = ("args", "context", "function", "process")

    def __init__(self, process, function, args, context):
        self.process, self.function, self.args, self.context = process, function, args, context

    def cancel(self):
        self.function = self.args = None


class Scheduler:
    """Runs callbacks in order of time, and of creation at the same time. `errors` are those that nothing handled."""

    def __init__(self):
        self.now, self.errors, self.processes = 0.0, [], []
        self._queue, self._order = [], count()

    def add(self, when, callback):
        heappush(self._queue, (when, next(self._order), callback))
        return callback

    def run(self, until):
        """`until` is a future."""
        queue = self._queue
        try:
            while queue and not until.done():
                when, _, callback = heappop(queue)
                process = callback.process
                if callback.function is None:
                    continue
                self.now = max(self.now, when)
                if process.frozen:
                    process.held.append(callback)
                    continue
                asyncio._set_running_loop(process)
                callback.context.run(callback.function, *callback.args)
        finally:
            asyncio._set_running_loop(None)

    def close(self):
        """End every task, so that none is left to the garbage collector, which would run its `finally` blocks."""
        for process in self.processes:
            process.revive()
        while tasks := [task for process in self.processes for task in process.tasks]:
            for task in tasks:
                task.cancel()
            end = self.processes[0].create_future()
            self.processes[0].call_later(0.001, end.set_result, None)
            self.run(end)


class Process(asyncio.AbstractEventLoop):
    def __init__(self, scheduler):
        self.scheduler, self.frozen, self.killed, self.held, self.tasks = scheduler, False, False, [], {}
        scheduler.processes.append(self)

    def kill(self):
        """It stays frozen for good. Its callbacks are kept, for `revive`."""
        self.frozen = self.killed = True

    def freeze(self):
        self.frozen = True

    def thaw(self):
        if not self.killed:
            self.revive()

    def revive(self):
        self.frozen, held, self.held = False, self.held, []
        for callback in held:
            self.scheduler.add(self.scheduler.now, callback)

    def time(self):
        return self.scheduler.now

    def call_at(self, when, callback, *args, context=None):
        return self.scheduler.add(when, Callback(self, callback, args, context or contextvars.copy_context()))

    def call_later(self, delay, callback, *args, context=None):
        return self.call_at(self.scheduler.now + max(delay, 1e-6), callback, *args, context=context)

    def call_soon(self, callback, *args, context=None):
        return self.call_at(self.scheduler.now, callback, *args, context=context)

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        task = asyncio.Task(coro, loop=self, **options)
        self.tasks[task] = None
        task.add_done_callback(self.tasks.pop)
        return task

    async def run_in_executor(self, executor, function, *args):
        await asyncio.sleep(0.002)
        return function(*args)

    def get_debug(self):
        return False

    def is_closed(self):
        return False

    def call_exception_handler(self, context):
        self.scheduler.errors.append(context)
