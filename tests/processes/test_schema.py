"""Schemathesis against every route. GPULEDGER_FUZZ_EXAMPLES and GPULEDGER_FUZZ_SEED make another, longer run."""

import os
import subprocess
import sys

from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Most requests address what exists, so that they get past `not_found`.
CONFIG = """
[dictionaries.ids]
values = ["x", "y", "new"]
[dictionaries.queues]
values = ["root", "root.x"]
[parameters]
"path.cluster" = "default"
"path.id" = { dictionary = "ids", probability = 0.8 }
"path.path" = { dictionary = "queues", probability = 0.8 }
"query.wait" = 0
"""


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(start_replica, tmp_path):
    replica = as_admin(start_replica(**WITH_TOKENS))
    commands = [
        {"type": "declare_node", "id": "x", "devices": [{"id": "x", "model": "L4", "memory_mib": 100}, {"id": "y"}]},
        {"type": "adopt", "id": "x", "node": "x", "ask": {"queue": "root.x", "application": "x", "gpus": {}}},
        {"type": "ask", "id": "y", "ask": {"gpus": {"count": 2}}},
    ]
    replica.http.post("/v1/clusters/default/commands", json={"commands": commands, "atomic": True}).raise_for_status()
    (tmp_path / "schemathesis.toml").write_text(CONFIG)

    result = subprocess.run(
        [
            *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
            *("run", f"{replica.url}/openapi.json", "--header", f"Authorization: Bearer {ADMIN}"),
            *("--checks", CHECKS, "--phases", "fuzzing", "--mode", "all", "--suppress-health-check", "all"),
            *("--max-examples", os.environ.get("GPULEDGER_FUZZ_EXAMPLES", "5")),
            *("--seed", os.environ.get("GPULEDGER_FUZZ_SEED", "1")),
            *("--exclude-path-regex", "/(events/stream|restore)$"),  # One never ends, and the other takes a file.
            *("--exclude-operation-id", "revoke_token"),  # It finds its own token in the list, and locks itself out.
        ],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, "\n".join(line[:300] for line in result.stdout.splitlines()) + result.stderr[-2000:]
    assert replica.status()["seq"] > 8, "some of its commands were carried out"
    assert "Traceback" not in replica.log
