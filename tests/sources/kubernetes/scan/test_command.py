"""`gpuledger kubernetes scan` as a process, with no ledger anywhere."""

import json
import shlex
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.manual.pages import blocks
from tests.manual.reader import same_output
from tests.sources.kubernetes import manifests as make
from tests.support.command_line import CommandLine

gpuledger = CommandLine("", "")


def test_the_example_prints_what_the_manual_shows():
    ((command, shown),) = (one for block in blocks("docs/how-to/scan.md") for one in block.exchanges())

    done = gpuledger(*shlex.split(command)[1:], exits=1)

    assert same_output(shown, done.stdout + done.stderr), done.stdout


def test_files_and_standard_input_are_read_together(tmp_path):
    (tmp_path / "nodes").write_text(json.dumps(make.node("n1", gpus=2)))
    pod = json.dumps(make.pod("a\x1b[2J", 2, "n1"))

    printed = gpuledger("kubernetes", "scan", "-f", "-", "-f", tmp_path / "nodes", input=pod).stdout

    assert "2 cards on 1 node: 2 held, by 1 workload." in printed
    assert printed.endswith("Nothing is double-booked.\n")
    assert "default/a\\x1b[2J" in printed


def test_json_is_printed_also_on_a_double_booking():
    report = gpuledger.json("kubernetes", "scan", "--file", "examples/cluster.yaml", exits=1)

    assert report["double_booked"] == [
        {
            "node": "gpu-b",
            "device": "GPU-7f3a",
            "holders": ["speech/serve", "vision/notebook"],
            "assumed": False,
            "detail": "28000 of 24000 MiB",
        }
    ]


@pytest.mark.parametrize(
    ("options", "cause"), [(["--file=nowhere"], "nowhere: No such file"), (["--file=-", "--context=x"], "not both")]
)
def test_bad_input_is_never_status_1(options, cause):
    assert cause in gpuledger("kubernetes", "scan", *options, exits=2).stderr


@pytest.fixture
def scan_server(tmp_path):
    """Scans a server that gives each path the status and body that `answer` returns."""

    def scan(answer, exits):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                status, body = answer(self.path)
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body)

        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            config = {
                "clusters": [{"name": "c", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}],
                "contexts": [{"name": "x", "context": {"cluster": "c"}}],
                "current-context": "x",
            }
            (tmp_path / "config").write_text(json.dumps(config))
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            try:
                return gpuledger("kubernetes", "scan", "--kubeconfig", tmp_path / "config", exits=exits)
            finally:
                server.shutdown()

    return scan


@pytest.mark.parametrize(
    ("status", "exits", "cause"), [(200, 3, "is not a list of nodes"), (403, 2, "403"), (503, 3, "503")]
)
def test_a_cluster_that_cannot_be_read_is_never_status_1(scan_server, status, exits, cause):
    assert cause in scan_server(lambda _: (status, b"<html>Log in</html>"), exits).stderr


def test_an_optional_kind_that_fails_is_named_and_the_scan_goes_on(scan_server):
    done = scan_server(lambda path: (500, b"webhook") if "podgroups" in path else (200, b'{"metadata": {}}'), exits=0)

    assert "listing podgroups.scheduling.volcano.sh failed" in done.stdout
    assert done.stdout.endswith("Nothing that could be read is double-booked.\n")
