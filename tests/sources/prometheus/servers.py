"""A real Prometheus with a past, and small HTTP servers to put before and behind it. All listen on loopback."""

import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import yaml

from tests.support.needs import program
from tests.support.replicas import free_port
from tests.support.servers import running
from tests.support.waiting import eventually


def backfill(folder, lines):
    """Writes samples in OpenMetrics's text as the blocks of a Prometheus that will run in `folder`."""
    (folder / "past").write_text("".join(lines) + "# EOF\n", "utf-8")
    command = [program("promtool"), "tsdb", "create-blocks-from", "--max-block-duration=54h", "openmetrics"]
    subprocess.run([*command, folder / "past", folder / "data"], check=True, capture_output=True)


@contextmanager
def prometheus(folder, *flags, jobs=(), web=None, **access):
    """Yields its URL. `web` is its web configuration, and `access` what httpx then needs to get in."""
    address = f"127.0.0.1:{free_port()}"
    (folder / "config").write_text(yaml.safe_dump({"scrape_configs": list(jobs)}))
    (folder / "web").write_text(yaml.safe_dump(web or {}))
    command = [program("prometheus"), f"--web.listen-address={address}", *flags]
    command += [f"--config.file={folder}/config", f"--web.config.file={folder}/web"]
    command += [f"--storage.tsdb.path={folder}/data", "--storage.tsdb.retention.time=100y"]
    url = f"{'https' if web else 'http'}://{address}"
    with running(command, folder / "log") as process, httpx.Client(trust_env=False, **access) as http:

        def is_ready():
            if process.poll() is not None:
                raise RuntimeError((folder / "log").read_text())
            return http.get(f"{url}/-/ready").is_success

        eventually(is_ready, ignoring=(httpx.TransportError,))
        yield url


@contextmanager
def serving(answer):
    """Yields the URL of a server. `answer` takes a GET's path and headers, and gives a status, headers and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answer(self.path, self.headers)
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
