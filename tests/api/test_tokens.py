"""Who gets in, on two real replicas."""

import json
import os
import re
import socket
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from http.client import HTTPResponse
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psycopg
import pytest

from api.http import admission
from tests.support.databases import fresh_database
from tests.support.replicas import CHECKOUT, GPULEDGER, Replica, free_port, leader_of
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin, bearer, make_token, stranger
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def pair(postgres):
    with fresh_database(postgres) as url, Replica(url, **WITH_TOKENS) as one, Replica(url, **WITH_TOKENS) as other:
        leader = leader_of([as_admin(one), as_admin(other)])
        yield leader, other if leader is one else one


@pytest.fixture
def leader(pair):
    return pair[0]


@pytest.fixture
def standby(pair):
    return pair[1]


@pytest.fixture
def nobody(leader):
    with stranger(leader) as http:
        yield http


def gpuledger(*args, **env):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GPULEDGER_")}
    return subprocess.run([*GPULEDGER, *args], env=inherited | env, cwd=CHECKOUT, capture_output=True, text=True)


def operations(replica, cluster):
    """Every route, with a path that names things which do not exist."""
    for path, methods in replica.http.get("/openapi.json").json()["paths"].items():
        filled = re.sub(r"{\w+}", "x", path.replace("{cluster}", cluster).replace("{path}", "root.x"))
        for method, operation in methods.items():
            yield operation["operationId"], method.upper(), filled


def status(http, method, path, token):
    # The unknown parameter makes each route refuse whoever gets as far as the route, so nothing is changed.
    with http.stream(method, f"{path}?unknown=1", headers=bearer(token) if token else {}) as response:
        return response.status_code


def test_an_admin_of_one_cluster_gets_into_no_route_of_another(leader, nobody):
    mine, other = leader.new_cluster(), leader.new_cluster()
    token = make_token(leader, "local-admin", "admin", cluster=mine)["token"]

    def open_in(cluster):
        return {
            name for name, method, path in operations(leader, cluster) if status(nobody, method, path, token) != 403
        }

    assert open_in(other) == {"healthz", "readyz", "get_login_settings", "whoami", "list_clusters"}
    assert open_in(mine) >= {name for name, _, path in operations(leader, mine) if mine in path}
    assert len(nobody.get("/v1/clusters", headers=bearer(token)).json()["items"]) == 1
    for path in ("/metrics", f"/console/clusters/{other}", f"/v1/clusters/{mine}%2F..%2F{other}/status"):
        assert nobody.get(path, headers=bearer(token)).status_code in (403, 422)


def test_a_route_that_nobody_has_thought_of_is_closed(leader, nobody):
    token = make_token(leader, "a-scheduler", "scheduler")["token"]

    assert status(nobody, "GET", "/new", None) == 401
    assert status(nobody, "POST", "/v1/clusters/default/new", token) == 403
    assert status(nobody, "PATCH", "/v1/clusters/default/nodes/n1", token) == 403


def test_a_token_of_one_queue_reads_that_queue_and_the_shared_machines(leader):
    base = f"/v1/clusters/{leader.new_cluster()}"
    leader.http.put(f"{base}/nodes/n1", json={}).raise_for_status()
    for id, queue in (("mine", "root.ml.vision"), ("theirs", "root.mlops")):
        ask = {"queue": queue, "application": f"{id}-app"}
        leader.http.post(f"{base}/allocations/{id}/adopt", json={"node": "n1", "ask": ask}).raise_for_status()
    headers = bearer(make_token(leader, "ml", "reader", queue="root.ml")["token"])

    def get(path):
        return leader.http.get(base + path, headers=headers)

    for path in ("/allocations", "/grants", "/events", "/allocations?queue=root.ml.vision", "/allocations/mine"):
        assert "mine" in get(path).raise_for_status().text
        assert "theirs" not in get(path).text
    for path in ("/status", "/nodes/n1", "/devices", "/queues/root.ml", "/applications/mine-app", "/usage"):
        assert get(path).status_code == 200
    for path in (
        *("/allocations/theirs", "/allocations/theirs/explain", "/applications/theirs-app", "/queues/root"),
        *("/grants?queue=root", "/events?queue=root.ml&%71ueue=root.mlops", "/usage?queue="),
        *("/state", "/export", "/conflicts", "/queues", "/applications", "/reports/capacity"),
    ):
        assert get(path).status_code == 403, path
    assert get("/allocations/absent").status_code == 404
    assert get("/allocations/%00").status_code == 422


def test_the_name_is_the_actor_through_a_standby_and_in_a_batch(leader, standby):
    headers = bearer(make_token(leader, "ada@example.org", "user")["token"])
    before = leader.status()["seq"]

    standby.http.put("/v1/clusters/default/allocations/by-1", json={"ask": {}}, headers=headers).raise_for_status()
    batch = {
        "commands": [{"type": "ask", "id": "by-2", "ask": {}}, {"type": "ask", "id": "x", "ask": {}, "actor": "b"}]
    }
    standby.http.post("/v1/clusters/default/commands", json=batch, headers=headers).raise_for_status()

    events = leader.http.get(f"/v1/clusters/default/events?after={before}").json()["items"]
    assert [(event["data"]["id"], event["actor"]) for event in events] == [
        ("by-1", "ada@example.org"),
        ("by-2", "ada@example.org"),
    ]


def test_a_forbidden_command_fails_no_other_and_a_released_id_stays_its_owners(leader):
    base = f"/v1/clusters/{leader.new_cluster()}"
    leader.http.post(f"{base}/allocations/old/release", json={"ask": {}}).raise_for_status()
    commands = [
        {"type": "declare_node", "id": "n1"},
        {"type": "release", "id": "old"},
        {"type": "ask", "id": "then", "ask": {}, "time": "2020-01-01T00:00:00Z"},
        {"type": "ask", "id": "new", "ask": {}},
    ]

    headers = bearer(make_token(leader, "u", "user")["token"])
    results = leader.http.post(f"{base}/commands", json={"commands": commands}, headers=headers).json()["results"]

    assert [one.get("problem", {}).get("code") for one in results] == ["forbidden"] * 3 + [None]


@pytest.mark.parametrize("path", ["/events?wait=300&after=999999", "/events/stream"])
def test_revoking_on_one_replica_ends_a_stream_on_another(leader, standby, path):
    made = make_token(leader, "follower", "reader")
    assert standby.http.get("/v1/whoami", headers=bearer(made["token"])).json()["name"] == "follower"

    def follow():
        try:
            return standby.http.get(f"/v1/clusters/default{path}", headers=bearer(made["token"])).status_code
        except (httpx.RemoteProtocolError, httpx.ReadError):
            return "cut"

    with ThreadPoolExecutor() as pool:
        following = pool.submit(follow)
        time.sleep(0.5)
        assert not following.done()
        leader.http.delete(f"/v1/tokens/{made['id']}").raise_for_status()

        assert leader.http.get("/v1/whoami", headers=bearer(made["token"])).status_code == 401
        assert following.result(30) in (401, "cut")
    assert standby.http.get("/v1/whoami", headers=bearer(made["token"])).status_code == 401


def headers_first(replica, line, length, headers=""):
    """A connection whose request has been let in, and whose body the replica waits for."""
    connection = socket.create_connection(("127.0.0.1", replica.port), timeout=60)
    head = f"{line} HTTP/1.1\r\nhost: localhost\r\nexpect: 100-continue\r\ncontent-length: {length}\r\n{headers}\r\n"
    connection.sendall(head.encode())
    assert connection.recv(100).startswith(b"HTTP/1.1 100")
    return connection


@pytest.mark.parametrize(
    ("line", "body"),
    [("POST /v1/tokens", b'{"name": "heir", "role": "admin"}'), ("PUT /v1/clusters/default/nodes/late", b"{}")],
)
def test_a_body_that_arrives_after_its_token_was_revoked_is_refused(leader, line, body):
    token = make_token(leader, "leaving", "admin")
    with headers_first(leader, line, len(body), f"authorization: Bearer {token['token']}\r\n") as connection:
        leader.http.delete(f"/v1/tokens/{token['id']}").raise_for_status()
        connection.sendall(body)
        response = HTTPResponse(connection)
        response.begin()

        assert (response.status, json.loads(response.read()).get("code")) == (401, "unauthenticated")


def test_callers_without_a_token_cannot_crowd_out_queries(leader, nobody):
    with ExitStack() as stack:
        for _ in range(admission.STRANGERS):
            stack.enter_context(headers_first(leader, "POST /sign-in", 10))

        assert leader.http.get("/v1/clusters/default/status").status_code == 200
        assert nobody.get("/sign-in").status_code == 429
    eventually(lambda: nobody.get("/sign-in").status_code == 200)


def test_a_token_ends_when_it_expires(leader):
    soon = (datetime.now(UTC) + timedelta(seconds=2)).isoformat()
    headers = bearer(make_token(leader, "brief", "reader", expires_at=soon)["token"])

    assert leader.http.get("/v1/clusters/default/events?wait=50&after=999999", headers=headers).status_code == 401
    assert datetime.now(UTC) >= datetime.fromisoformat(soon)


@pytest.mark.parametrize(
    "fields", [{"name": "gpuledger"}, {"name": "a\nb"}, {"role": "root"}, {"expires_at": "2001-01-01T00:00:00Z"}]
)
def test_a_token_cannot_pass_for_the_ledger_or_be_malformed(leader, fields):
    assert leader.http.post("/v1/tokens", json={"name": "a", "role": "reader"} | fields).status_code == 422


def test_a_browser_that_signs_in_can_read_and_never_write(leader, standby, nobody):
    token = make_token(leader, "operator", "admin")["token"]
    page = nobody.get("/console/clusters/default?x=1", headers={"Accept": "text/html"}, follow_redirects=True)
    assert 'name="next" value="/console/clusters/default?x=1"' in page.text
    assert nobody.post("/sign-in", data={"token": "wrong"}).status_code == 401
    assert nobody.post("/sign-in", data={"token": token}, headers={"Origin": "https://example.org"}).status_code == 403

    response = nobody.post("/sign-in", data={"token": token, "next": "//example.org"})

    assert response.headers["location"] == "/"
    assert {"HttpOnly", "SameSite=strict"} <= set(response.headers["set-cookie"].split("; "))
    ((name, secret),) = nobody.cookies.items()
    assert token not in secret
    assert nobody.get("/v1/clusters/default/status").status_code == 200
    assert nobody.get("/v1/clusters/default/status", headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert nobody.post("/v1/clusters/default/resume").status_code == 403
    assert nobody.post("/v1/clusters/default/resume", headers=bearer(secret)).status_code == 401
    nobody.post("/sign-out")
    assert nobody.get("/v1/whoami", headers={"Cookie": f"{name}={secret}"}).status_code == 401


def test_revoking_a_token_ends_its_sessions(leader, nobody):
    made = make_token(leader, "viewer", "reader")
    nobody.post("/sign-in", data={"token": made["token"]})
    assert nobody.get("/v1/whoami").status_code == 200

    leader.http.delete(f"/v1/tokens/{made['id']}")

    assert nobody.get("/v1/whoami").status_code == 401


def test_no_secret_is_stored_logged_measured_or_repeated(leader, standby):
    made = make_token(leader, "quiet", "scheduler")
    said = [
        standby.http.put(f"/v1/clusters/default/nodes/{node}", json={}, headers={"Authorization": header}).text
        for node in ("n1", "not an id")
        for header in (f"Bearer {made['token']}", f"Bearer {made['token']}x", made["token"], f"Basic {made['token']}")
    ]
    with psycopg.connect(leader.database_url) as database:
        said += [str(database.execute("SELECT *, encode(hash, 'escape') FROM gpuledger.tokens").fetchall())]
    for replica in (leader, standby):
        said += [replica.log, replica.http.get("/metrics").text, replica.http.get("/v1/tokens").text]

    assert "quiet" in "".join(said)
    assert not [text for text in said if made["token"] in text or ADMIN in text]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ledger:{0}@127.0.0.1:{1}/ledger",
        "postgresql://ledger:{0}%zz@127.0.0.1:{1}/ledger",
        "postgresql://127.0.0.1:{1}/ledger?password={0}&sslmode=never",
    ],
)
def test_a_database_password_is_in_no_error(url):
    result = gpuledger("serve", "--port", "0", "--database-url", url.format("hunter2", free_port()))

    assert result.returncode != 0
    assert "error:" in result.stderr
    assert "hunter2" not in result.stdout + result.stderr


def test_the_command_line_makes_lists_and_revokes_tokens(leader):
    admin = {"GPULEDGER_URL": leader.url, "GPULEDGER_TOKEN": ADMIN}
    first = gpuledger("token", "create", "ci", "--role", "user", "--cluster", "default", "--expires", "90d", **admin)
    second = gpuledger("token", "create", "ci", "--database-url", leader.database_url)
    callers = [bearer(result.stdout.strip()) for result in (first, second)]

    assert [leader.http.get("/v1/whoami", headers=headers).json() for headers in callers] == [
        {"name": "ci", "role": "user", "cluster": "default", "queue": None},
        {"name": "ci", "role": "reader", "cluster": None, "queue": None},
    ]
    assert gpuledger("token", "list", **admin).stdout.count(" ci ") == 2
    assert gpuledger("token", "revoke", "ci", **admin).returncode == 0
    assert [leader.http.get("/v1/whoami", headers=headers).status_code for headers in callers] == [401, 401]
    assert gpuledger("token", "revoke", "nobody-at-all", **admin).returncode == 1


def test_the_first_embedded_start_makes_a_token_that_the_command_line_finds(tmp_path):
    home = {"XDG_STATE_HOME": str(tmp_path)}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        folder.chmod(0o755)
        replica = stack.enter_context(Replica(None, "--data-dir", folder, auth=True, env=home))
        stack.callback(replica.stop)
        secret = (folder / "admin.token").read_text().strip()

        assert stat.S_IMODE((folder / "admin.token").stat().st_mode) == 0o600
        assert secret not in replica.log
        assert replica.http.get("/v1/clusters").status_code == 401
        assert (
            json.loads(gpuledger("token", "whoami", "--json", "--url", replica.url, **home).stdout)["role"] == "admin"
        )

        made = replica.http.get("/v1/tokens", headers=bearer(secret)).json()["items"]
        replica.http.delete(f"/v1/tokens/{made[0]['id']}", headers=bearer(secret)).raise_for_status()
        replica.stop()
        replica.start()
        eventually(lambda: "has been revoked" in replica.log)
        assert replica.http.get("/v1/clusters", headers=bearer(secret)).status_code == 401


def test_without_tokens_the_ledger_stays_on_loopback():
    result = gpuledger("serve", "--no-auth", "--host", "0.0.0.0", "--port", "0")

    assert result.returncode == 2
    assert "loopback only" in result.stderr
