"""An HTTP server between a program and the API server, which can fail, lose or hold back Bindings."""

import asyncio
import ssl
import threading

import aiohttp
from aiohttp import web

from tests.support.replicas import free_port


class GoBetween:
    """`fate` is called for each Binding, and gives one of:

    pass: nothing happens to it. refuse: a 403, and nothing is forwarded. drop: a 500, and nothing is forwarded.
    mute: it is forwarded, and the answer is a 500. hold: no answer; it is kept in `held`, for the test to deliver.
    """

    def __init__(self, plane, fate=lambda: "pass"):
        self._plane, self._port = plane, free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        self.fate = fate
        self.held = []

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._loop.run_until_complete(self._open())
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _open(self):
        connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=self._plane.ca), limit=0)
        self._session = aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout())
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()

    async def _close(self):
        await self._runner.cleanup()
        await self._session.close()

    async def _handle(self, request):
        body = await request.read()
        fate = self.fate() if request.path.endswith("/binding") else "pass"
        if fate == "hold":
            self.held.append((request.path, body))
            await asyncio.Event().wait()
        if fate in ("refuse", "drop"):
            return web.json_response({"message": f"{fate} on purpose"}, status=403 if fate == "refuse" else 500)
        headers = {name: request.headers[name] for name in ("Authorization", "Content-Type")}
        url = self._plane.url + request.raw_path
        async with self._session.request(request.method, url, data=body or None, headers=headers) as answer:
            if fate == "mute":
                return web.json_response({"message": "muted on purpose"}, status=500)
            response = web.StreamResponse(status=answer.status)
            await response.prepare(request)
            async for chunk in answer.content.iter_any():
                await response.write(chunk)
            return response
