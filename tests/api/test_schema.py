"""Schemathesis against every route. GPULEDGER_FUZZ_EXAMPLES and GPULEDGER_FUZZ_SEED make another, longer run."""

import os
import subprocess
import sys

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.support.databases import fresh_database
from tests.support.replicas import Replica
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin

EXAMPLES, SEED = (
    int(os.environ.get(f"GPULEDGER_FUZZ_{name}", default)) for name, default in (("EXAMPLES", 5), ("SEED", 1))
)
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
STEERED = ("stream_events", "revoke_token", "restore_log")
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


@pytest.fixture(scope="module")
def guarded(postgres):
    with fresh_database(postgres) as url, Replica(url, **WITH_TOKENS) as replica:
        yield as_admin(replica)


@pytest.mark.slow
def test_no_request_gets_a_500_or_an_answer_outside_the_schema(guarded, tmp_path):
    replica = guarded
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
            *("--max-examples", str(EXAMPLES)),
            *("--seed", str(SEED)),
            # Left to itself it would read a stream for ever, revoke its own token, and restore only into `default`.
            *("--exclude-operation-id-regex", f"^({'|'.join(STEERED)})$"),
        ],
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, "\n".join(line[:300] for line in result.stdout.splitlines()) + result.stderr[-2000:]
    assert replica.status()["seq"] > 8, "some of its commands were carried out"
    assert "Traceback" not in replica.log


@pytest.mark.slow
@pytest.mark.parametrize("name", STEERED)
def test_nor_does_one_to_a_route_that_must_be_steered(guarded, name):
    schema = schemathesis.openapi.from_dict(guarded.http.get("/openapi.json").json())
    operation = schema.find_operation_by_id(name)
    spare = guarded.http.post("/v1/tokens", json={"name": "spare", "role": "reader"}).json()["id"]
    real = {"stream_events": {"cluster": "default"}, "revoke_token": {"id": spare}, "restore_log": {"cluster": "new"}}
    statuses = set()

    @seed(SEED)
    @settings(max_examples=2 * EXAMPLES, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode), st.integers(0, 3))
    def send(case, astray):
        if astray < 3:
            case.path_parameters = real[name]
        with requests.Session() as session:
            session.trust_env = False
            request = case.as_transport_kwargs(guarded.url, headers={"Authorization": f"Bearer {ADMIN}"})
            response = session.request(**request, stream=True, timeout=60)
            statuses.add(response.status_code)
            if response.headers["content-type"].startswith("text/event-stream"):
                assert (response.status_code, response.raw.read(6)) == (200, b"retry:")
            else:
                case.validate_response(
                    response, checks=[getattr(schemathesis.checks, one) for one in CHECKS.split(",")]
                )

    send()
    assert (422 if name == "restore_log" else 200) in statuses
    assert "Traceback" not in guarded.log
