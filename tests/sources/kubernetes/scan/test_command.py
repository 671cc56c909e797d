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


@pytest.mark.parametrize(
    ("status", "exits", "cause"), [(200, 3, "is not a list of nodes"), (403, 2, "403"), (503, 3, "503")]
)
def test_a_cluster_that_cannot_be_read_is_never_status_1(tmp_path, status, exits, cause):
    class LoginPage(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(b"<html>Log in</html>")

    with HTTPServer(("127.0.0.1", 0), LoginPage) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        config = {
            "clusters": [{"name": "c", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}],
            "contexts": [{"name": "x", "context": {"cluster": "c"}}],
            "current-context": "x",
        }
        (tmp_path / "config").write_text(json.dumps(config))

        assert cause in gpuledger("kubernetes", "scan", "--kubeconfig", tmp_path / "config", exits=exits).stderr
