"""TLS, client certificates, web pages, and the database role of the manual."""

import re
import ssl
import uuid

import httpx
import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from tests.support.certificates import Authority
from tests.support.command_line import CommandLine
from tests.support.databases import fresh_database
from tests.support.replicas import CHECKOUT, Replica, leader_of
from tests.support.tokens import WITH_TOKENS, as_admin, bearer, make_token, stranger
from tests.support.waiting import eventually

BASE = "/v1/clusters/default"


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def pair(postgres, authority):
    def secure(url):
        options = "--tls-cert", authority.issue("replica"), "--client-ca", authority.file, "--peer-ca", authority.file
        replica = Replica(url, *options, **WITH_TOKENS)
        replica.url = replica.http.base_url = replica.url.replace("http:", "https:")
        return as_admin(replica)

    with fresh_database(postgres) as url, secure(url) as one, secure(url) as other:
        leader = leader_of([one, other])
        yield leader, other if leader is one else one


def showing(replica, authority, certificate):
    context = ssl.create_default_context(cafile=authority.file)
    context.load_cert_chain(certificate)
    return stranger(replica, verify=context)


def test_a_certificate_is_the_actor_through_a_standby_until_it_is_revoked(pair, authority):
    leader, standby = pair
    with showing(standby, authority, authority.issue("kube-1")) as http:
        assert http.put(f"{BASE}/nodes/n1", json={}).status_code == 401
        made = make_token(leader, "kube-1", "scheduler", certificate=True)

        http.put(f"{BASE}/nodes/n1", json={}).raise_for_status()

        assert made["token"] is None
        assert [event["actor"] for event in http.get(f"{BASE}/events?node=n1").json()["items"]] == ["kube-1"]
        assert http.post(f"{BASE}/pause").status_code == 403
        assert http.put(f"{BASE}/nodes/n2", json={}, headers={"Origin": "https://example.org"}).status_code == 403
        leader.http.delete(f"/v1/tokens/{made['id']}").raise_for_status()
        assert http.put(f"{BASE}/nodes/n2", json={}).status_code == 401


def test_only_a_certificate_of_the_authority_stands_for_a_name(pair, authority, tmp_path):
    leader, _ = pair
    make_token(leader, "kube-2", "scheduler", certificate=True)

    with showing(leader, authority, Authority(tmp_path).issue("kube-2")) as http, pytest.raises(httpx.TransportError):
        http.get("/v1/whoami")
    with showing(leader, authority, authority.issue("admin")) as http:
        assert http.get("/v1/whoami").status_code == 401, "that name belongs to a secret"
    with stranger(leader) as http:
        assert http.get("/v1/whoami", headers=bearer("kube-2") | {"gpuledger-forwarded": "1"}).status_code == 401
    options = "--ca-cert", authority.file, "--client-cert", authority.issue("kube-2")
    assert CommandLine(leader.url, "default").json("token", "whoami", *options)["name"] == "kube-2"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example.org"},
        {"Host": "rebound.example.org", "Origin": "http://rebound.example.org", "Sec-Fetch-Site": "same-origin"},
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_no_web_page_reaches_a_server_without_tokens(server, cluster, headers):
    assert server.http.get(f"/v1/clusters/{cluster}/state", headers=headers).status_code == 403
    assert server.http.post(f"/v1/clusters/{cluster}/pause", headers=headers).status_code == 403
    assert not server.status(cluster)["paused"]


@pytest.mark.parametrize("kind", ["text/plain", "Text/Plain; x=application/json", "application/x-www-form-urlencoded"])
def test_a_form_cannot_send_a_command_to_a_server_without_tokens(server, cluster, kind):
    path = f"/v1/clusters/{cluster}/allocations/a/release"

    assert server.http.post(path, content='{"ask":{}}', headers={"Content-Type": kind}).status_code == 403
    assert server.http.post(path, json={"ask": {}}, headers={"Origin": server.url}).json()["changed"]


def test_replicas_run_on_the_manuals_role_which_cannot_alter_events(database_url, start_replica):
    role = f"replica_{uuid.uuid4().hex[:8]}"
    grants = re.search(r"```sql\n(.*?)```", (CHECKOUT / "docs/how-to/security.md").read_text(), re.DOTALL)[1]
    gpuledger = CommandLine("", "default")
    gpuledger("migrate", "--database-url", database_url)
    with psycopg.connect(database_url, autocommit=True) as owner:
        owner.execute(f"CREATE ROLE {role} LOGIN; {grants.replace('ledger_replica', role)}")
    url = make_conninfo(database_url, user=role)

    first = as_admin(start_replica(url=url, **WITH_TOKENS))
    first.http.put(f"{BASE}/nodes/n1", json={"devices": [{"id": "g0"}]}).raise_for_status()
    first.http.post(f"{BASE}/allocations/a/allocate", json={"ask": {"gpus": {}}}).raise_for_status()
    first.kill()
    second = as_admin(start_replica(url=url, **WITH_TOKENS))
    eventually(lambda: second.http.post(f"{BASE}/allocations/a/release").is_success)
    made = make_token(second, "viewer", "reader")
    assert second.http.post("/sign-in", data={"token": made["token"]}).status_code == 303
    second.http.delete(f"/v1/tokens/{made['id']}").raise_for_status()
    gpuledger("rebuild", "--database-url", url)
    gpuledger("verify", "--database-url", url)

    assert second.http.get(f"{BASE}/allocations/a").json()["state"] == "released"
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in (
            "UPDATE gpuledger.events SET body = '{}'",
            "DELETE FROM gpuledger.events",
            "TRUNCATE gpuledger.events",
            "ALTER TABLE gpuledger.events DISABLE TRIGGER events_are_append_only",
            "DROP TABLE gpuledger.events",
            "DROP FUNCTION gpuledger.refuse_change CASCADE",
        ):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                connection.execute(statement)
