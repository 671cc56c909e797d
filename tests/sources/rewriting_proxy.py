"""An HTTP proxy that makes a real replica answer as a later release might."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import msgspec

from ledger import Client

# Any key is data in these, so a new one would be no new field.
MAPS = {"labels", "node_selector", "resources", "used", "pending", "borrowed", "max", "guaranteed", "data"}
MAPS |= {"unhealthy", "beyond_guarantee"}
MAPS_OF_VIEWS = {"applications", "allocations"}


class RewritingProxy(ThreadingHTTPServer):
    """Every view gains a field. `rewrite` is called for each event, and `loads` counts the requests for the state."""

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replica = httpx.Client(base_url=url, timeout=60, trust_env=False)
        self.rewrite = lambda event: event
        self.event_delay = 0
        self.loads = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.replica.close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        proxy, route = self.server, self.path.partition("?")[0].rpartition("/")[2]
        proxy.loads += route == "state"
        headers = {name: self.headers[name] for name in ("Authorization", "Content-Type") if name in self.headers}
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # A long poll may outlast its caller, and the test.
        with suppress(OSError, httpx.TransportError):
            answer = proxy.replica.request(self.command, self.path, content=sent, headers=headers)
            body = answer.json()
            if answer.is_success and route == "events":
                body["items"] = [proxy.rewrite(event) for event in body["items"]]
                time.sleep(proxy.event_delay)
            content = msgspec.json.encode(_grown(body))
            self.send_response(answer.status_code)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def _grown(value, name=None):
    if isinstance(value, list):
        return [_grown(item) for item in value]
    if isinstance(value, dict) and name in MAPS_OF_VIEWS:
        return {id: _grown(view) for id, view in value.items()}
    if isinstance(value, dict):
        grown = {key: item if key in MAPS else _grown(item, key) for key, item in value.items()}
        return grown | {"novelty": {"a": [1]}}
    return value


@contextmanager
def endless_events(client: Client):
    """Keeps the log growing."""
    stop = threading.Event()

    def write():
        for number in itertools.count():
            client.declare_queue("root.noise", max={"gpu_milli": number})
            if stop.wait(0.01):
                return

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        try:
            yield
        finally:
            stop.set()
        writing.result()
