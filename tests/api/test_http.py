"""What any HTTP client may expect: HEAD, 405 with Allow, a challenge with each 401, and problem documents."""

import httpx
import pytest

from tests.support.tokens import WITH_TOKENS


def code(response):
    """Of a problem document with no `type`, whose title is therefore the status's."""
    problem = response.json()
    assert response.headers["content-type"] == "application/problem+json"
    assert (problem["status"], problem["title"]) == (response.status_code, response.reason_phrase)
    return problem["code"]


@pytest.mark.parametrize(
    "path",
    ["/healthz", "/readyz", "/v1/clusters/{}/state", "/v1/clusters/{}/nodes/none", "/v1/clusters/{}/export"],
)
def test_head_gives_the_status_and_headers_of_get(server, cluster, path):
    head, get = (server.http.request(method, path.format(cluster)) for method in ("HEAD", "GET"))

    assert (head.status_code, head.content) == (get.status_code, b"")
    for name in ("content-type", "content-length", "ledger-head"):
        assert head.headers.get(name) == get.headers.get(name)


def test_head_of_a_stream_ends_and_leaves_its_connection_usable(server, cluster):
    with httpx.Client(base_url=server.url, trust_env=False, limits=httpx.Limits(max_connections=1)) as http:
        assert http.head(f"/v1/clusters/{cluster}/events/stream").headers["content-type"].startswith("text/event-")
        assert http.get("/healthz").json() == {"ok": True}
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("route", "allowed"),
    [
        ("POST clusters/default/nodes/n1", "DELETE, GET, HEAD, PUT"),
        ("GET clusters/default/allocations/a/bind", "POST"),
        ("GET clusters/default/commands", "POST"),
        ("PATCH clusters/default/allocations/a", "GET, HEAD, PUT"),
        ("GET clusters/default/pause", "POST"),
        ("PUT tokens", "GET, HEAD, POST"),
    ],
)
def test_a_wrong_method_is_told_every_method_that_the_path_takes(server, route, allowed):
    method, path = route.split()
    response = server.http.request(method, f"/v1/{path}")

    assert (response.status_code, response.headers["allow"], code(response)) == (405, allowed, "invalid")


@pytest.mark.parametrize(
    "route", ["GET /nothing", "POST /v1/clusters/default/allocations/a/bound", "GET /v1/clusters/"]
)
def test_a_path_that_no_method_takes_is_not_found(server, route):
    assert code(server.http.request(*route.split())) == "not_found"


def test_every_401_has_a_challenge(start_replica):
    http = start_replica(**WITH_TOKENS).http
    refused = http.get("/v1/whoami", headers={"Authorization": "Bearer wrong"})

    assert code(refused) == "unauthenticated"
    for response in (refused, http.head("/v1/whoami"), http.post("/sign-in", data={"token": "wrong"})):
        assert (response.status_code, response.headers["www-authenticate"]) == (401, 'Bearer realm="gpu-ledger"')
