"""Callers with an issuer's token, on two real replicas."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from api.access.oidc.protocol import Discovery, IssuerError
from gpuledger.logins import stored
from gpuledger.logins.renewing import LoginToken
from gpuledger.own_queue import own_queues, queue_to_ask_under
from ledger import Client
from tests.support.command_line import CommandLine
from tests.support.databases import fresh_database
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.issuers import Issuer, new_key, trusting
from tests.support.replicas import Replica, leader_of
from tests.support.servers import query
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin, bearer, stranger
from tests.support.waiting import eventually

BASE = "/v1/clusters/default"


@pytest.fixture(scope="module")
def issuer():
    with Issuer() as issuer:
        yield issuer


@pytest.fixture(scope="module")
def pair(postgres, issuer):
    with (
        fresh_database(postgres) as url,
        Replica(url, *trusting(issuer), **WITH_TOKENS) as one,
        Replica(url, *trusting(issuer), **WITH_TOKENS) as other,
    ):
        leader = leader_of([as_admin(one), as_admin(other)])
        leader.http.put(f"{BASE}/nodes/n1", json={}).raise_for_status()
        for queue in ("a", "b", "ml"):
            leader.http.put(f"{BASE}/queues/root.{queue}", json={}).raise_for_status()
        yield leader, other if leader is one else one


@pytest.fixture
def leader(pair):
    return pair[0]


@pytest.fixture
def standby(pair):
    return pair[1]


def allocate(id, queue):
    return {"type": "allocate", "id": id, "ask": {"queue": queue}}


def batch(replica, token, *commands, **options):
    """Each command's refusal, or None."""
    body = {"commands": commands, **options}
    answer = replica.http.post(f"{BASE}/commands", json=body, headers=bearer(token)).json()
    return answer.get("code") or [result.get("problem", {}).get("code") for result in answer["results"]]


def status(replica, token, path="/v1/whoami"):
    return replica.http.get(path, headers=bearer(token)).status_code


def revoke(replica, rule):
    replica.http.delete(f"/v1/tokens/{rule['id']}").raise_for_status()


def test_a_bad_token_gets_401_and_a_good_one_with_no_rule_403(leader, issuer):
    rule = issuer.group(leader, "reader")

    bad = leader.http.get("/v1/whoami", headers=bearer(issuer.member(rule, aud="other")))
    good = leader.http.get("/v1/whoami", headers=bearer(issuer.token()))

    assert (bad.status_code, good.status_code, status(leader, issuer.member(rule))) == (401, 403, 200)
    assert "WWW-Authenticate" in bad.headers and f"{issuer.url}#alice" in good.json()["detail"]
    assert "has the claims aud, exp, iss, sub." in good.json()["detail"]
    eventually(lambda: "401: The token's audience is not" in leader.log and "403: No rule gives http" in leader.log)


def test_the_person_is_the_actor_through_a_standby_and_owns_what_they_asked_for(leader, standby, issuer):
    rule = issuer.group(leader, "user")
    ann, bob = (issuer.member(rule, sub=sub) for sub in ('corp\\ann "é"', "bob"))
    name, release = f"{issuer.url}#corp%5Cann%20%22%C3%A9%22", {"type": "release", "id": "anns"}

    assert batch(standby, ann, allocate("anns", "root.ml")) == [None]
    assert batch(standby, bob, release) == ["forbidden"]
    assert batch(standby, ann, release) == [None]

    events = leader.http.get(f"{BASE}/events", params={"actor": name}).json()["items"]
    assert {(event["actor"], event["data"]["id"]) for event in events} == {(name, "anns")}
    assert InProcessCommandLine(leader.url, "default", ADMIN)("events", "--actor", name).stdout.count(name) == 3
    raw = leader.http.get(f"{BASE}/events", params={"actor": f'{issuer.url}#corp\\ann "é"'})
    assert raw.status_code == 422 and name in raw.json()["detail"]
    assert leader.http.post("/v1/tokens", json={"name": name, "role": "user"}).status_code == 422


def test_two_rules_allow_either_queue_and_no_batch_that_needs_both(leader, standby, issuer):
    token = issuer.member(*(issuer.group(leader, "user", queue=queue) for queue in ("root.a", "root.b")))
    both = allocate("a2", "root.a"), allocate("b2", "root.b")

    for id, queue, code in (("a1", "root.a", 200), ("b1", "root.b", 200), ("c1", "root.c", 403)):
        body = {"ask": {"queue": queue}}
        assert (
            standby.http.post(f"{BASE}/allocations/{id}/allocate", json=body, headers=bearer(token)).status_code == code
        )
    before = leader.status()["seq"]
    assert batch(standby, token, *both) == ["forbidden", "forbidden"]
    assert batch(standby, token, *both, atomic=True) == "forbidden"
    assert batch(standby, token, {"type": "release", "id": "a1"}, {"type": "release", "id": "b1"}) == ["forbidden"] * 2
    assert leader.status()["seq"] == before
    assert batch(standby, token, both[1], {"type": "bind", "id": "b2", "attempt": 1}) == [None, None]
    assert batch(standby, token, allocate("c3", "root.c"), allocate("b3", "root.b")) == ["forbidden", None]
    assert leader.http.get(f"{BASE}/verify").json()["ok"]

    def listed(path):
        return [one["id"] for one in standby.http.get(BASE + path, headers=bearer(token)).json()["items"]]

    assert (listed("/allocations?queue=root.a"), listed("/allocations?queue=root.b")) == (["a1"], ["b1", "b2", "b3"])
    assert [status(standby, token, BASE + path) for path in ("/allocations/b1", "/line?queue=root.b")] == [200, 200]
    assert status(standby, token, f"{BASE}/events?queue=root.a&queue=root.b") == 403


@pytest.fixture(scope="module")
def two_teams(pair, issuer):
    """A cluster with an allocation in each of two queues, and the token of someone who is a user in both."""
    leader, cluster = pair[0], pair[0].new_cluster()
    with Client(leader.url, token=ADMIN, cluster=cluster) as client:
        client.declare_node("n1", devices=[{"id": "GPU-1", "index": 0}])
        for team in "ab":
            client.declare_queue(f"root.{team}")
            client.declare_application(team, queue=f"root.{team}")
            client.allocate(f"{team}-id", {"queue": f"root.{team}", "name": f"{team}/job", "application": team})
    rules = [issuer.group(leader, "user", cluster=cluster, queue=queue) for queue in ("root.a", "root.b")]
    return cluster, rules, issuer.member(*rules)


@pytest.mark.parametrize(
    "path", ["allocations", "grants", "usage", "events", "reports/waits", "reports/failures", "statements/2025-01"]
)
def test_with_rules_for_two_queues_a_list_or_a_sum_must_name_one(leader, two_teams, path):
    cluster, _, token = two_teams
    url = f"/v1/clusters/{cluster}/{path}"

    answer = leader.http.get(url, headers=bearer(token))

    assert answer.status_code == 422 and "root.a or root.b" in answer.json()["detail"]
    assert status(leader, token, f"{url}?queue=root.b") == 200


def test_a_queue_need_not_be_named_where_one_rule_sees_all_that_the_others_do(leader, issuer, two_teams):
    cluster, (a, b), token = two_teams
    above, elsewhere = (
        issuer.group(leader, "reader", queue="root"),
        issuer.group(leader, "user", cluster="default", queue="root.a"),
    )

    def ids(token, path):
        found = leader.http.get(f"/v1/clusters/{cluster}/{path}", headers=bearer(token)).raise_for_status().json()
        return {one.get("id") or one["data"]["id"] for one in found["items"]}

    assert ids(issuer.member(a, b, above), "allocations") == {"a-id", "b-id"}
    assert ids(issuer.member(elsewhere, b), "allocations") == {"b-id"}
    assert ids(token, "events?allocation=b-id") == ids(token, "allocations?application=b") == {"b-id"}
    assert status(leader, token, f"/v1/clusters/{cluster}/events?allocation=not-yet") == 422


def test_a_page_says_which_queue_it_shows_and_a_spreadsheet_which_cannot_must_name_it(leader, two_teams):
    cluster, _, token = two_teams
    usage = f"/console/clusters/{cluster}/usage"

    assert "<b>root.a</b>" in leader.http.get(usage, headers=bearer(token)).text
    assert [status(leader, token, f"{usage}.csv{query}") for query in ("", "?queue=", "?queue=root.b")] == [
        422,
        422,
        200,
    ]


def test_the_clusters_listed_are_those_of_every_rule(leader, issuer, two_teams):
    cluster, (a, _), _ = two_teams
    leader.new_cluster()
    token = issuer.member(a, issuer.group(leader, "reader", cluster="default"))

    listed = leader.http.get("/v1/clusters", headers=bearer(token)).json()["items"]

    assert {one["id"] for one in listed} == {cluster, "default"}


def test_the_command_line_finds_a_name_or_a_prefix_in_any_of_a_persons_queues(leader, two_teams):
    run = InProcessCommandLine(leader.url, two_teams[0], two_teams[2])

    assert [run.json("get", "allocation", text)["id"] for text in ("a/job", "b/job", "b-")] == ["a-id", "b-id", "b-id"]
    assert "root.a or root.b" in run("usage", exits=2).stderr
    assert "root.a or root.b" in run("who", "n1:0", exits=2).stderr


def test_a_refusal_names_every_rule_of_the_person(leader, two_teams):
    cluster, _, token = two_teams
    requests = [
        ("GET", "state", None),
        ("PUT", "nodes/n2", {}),
        ("POST", "allocations/c/allocate", {"ask": {"queue": "root.c"}}),
    ]
    for method, path, body in requests:
        answer = leader.http.request(method, f"/v1/clusters/{cluster}/{path}", json=body, headers=bearer(token))

        assert answer.status_code == 403
        assert f"queue root.a; user in cluster {cluster}, queue root.b" in answer.json()["detail"]


def test_a_run_is_charged_to_the_queue_that_it_names_and_never_to_a_guess(leader, two_teams):
    cluster, _, token = two_teams
    run, job = CommandLine(leader.url, cluster), ("run", "--node=n1", "--name=mine")
    run.env["GPULEDGER_TOKEN"] = token

    assert "root.a or root.b" in run(*job, "true", exits=125).stderr
    run(*job, "--queue=root.b", "true")

    (made,) = leader.http.get(f"/v1/clusters/{cluster}/allocations?name=mine").json()["items"]
    assert (made["queue"], made["reason"]) == ("root.b", "completed")


def test_one_rules_role_is_never_joined_to_anothers_scope(leader, issuer):
    rules = [issuer.group(leader, "reader"), issuer.group(leader, "scheduler", queue="root.ml")]
    rules += [issuer.group(leader, "admin", cluster="other"), issuer.group(leader, "user", queue="root.ml.vision")]
    token = issuer.member(*rules)

    assert batch(leader, token, allocate("in", "root.ml"), allocate("out", "root.web")) == [None, "forbidden"]
    assert batch(leader, token, {"type": "declare_node", "id": "n2"}) == ["forbidden"]
    assert leader.http.post(f"{BASE}/pause", headers=bearer(token)).status_code == 403
    assert (status(leader, token, "/v1/tokens"), status(leader, token, f"{BASE}/state")) == (403, 200)
    printed = InProcessCommandLine(leader.url, "default", token)("token", "whoami").stdout
    assert "admin in cluster other; scheduler in every cluster, queue root.ml\n" in printed
    with Client(leader.url, token=token) as client:
        assert (own_queues(client), queue_to_ask_under(client, None)) == ([], "root.ml")


def test_a_stream_ends_with_its_token_or_its_rule_whatever_other_rules_remain(leader, standby, issuer):
    wide, narrow = issuer.group(leader, "reader"), issuer.group(leader, "reader", queue="root.ml")

    def follow(token):
        with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
            standby.http.get(f"{BASE}/events/stream", headers=bearer(token)).raise_for_status()

    assert status(standby, issuer.member(narrow)) == 200
    with ThreadPoolExecutor() as pool:
        revoked = pool.submit(follow, issuer.member(wide, narrow))
        follow(issuer.member(narrow, exp=time.time() + 3))
        assert not revoked.done()
        revoke(leader, wide)
        revoked.result(30)


def test_a_follower_goes_on_with_the_token_that_replaces_an_expired_one(leader, issuer, tmp_path):
    rule, file, ends = issuer.group(leader, "reader"), tmp_path / "token", time.time() + 3
    file.write_text(issuer.member(rule, exp=ends))
    refusals = leader.log.count("/events' 401")
    with Client(leader.url, token_file=file) as client, ThreadPoolExecutor() as pool:
        following = pool.submit(next, client.follow(leader.status()["seq"]))
        time.sleep(1)
        file.write_text(issuer.member(rule))
        eventually(lambda: leader.log.count("/events' 401") > refusals)

        leader.http.put(f"{BASE}/nodes/late", json={}).raise_for_status()

        assert following.result(30).data["id"] == "late"


def begin(replica, browser, next="/"):
    """What the browser would take to the issuer."""
    leaving = browser.get(f"{replica.url}/sign-in/oidc", params={"next": next})
    return dict(parse_qsl(urlsplit(leaving.headers["location"]).query))


def sign_in(replica, browser, issuer, *rules, next="/", back=None, **claims):
    asked = begin(replica, browser, next)
    issuer.id_token = issuer.member(*rules, **{"nonce": asked["nonce"]} | claims)
    return browser.get("/sign-in/callback", params={"code": "c", "state": asked["state"]} | (back or {}))


def test_a_session_shrinks_as_its_rules_go_and_ends_with_the_last(leader, standby, issuer):
    soon = (datetime.now(UTC) + timedelta(seconds=5)).isoformat()
    wide, narrow = issuer.group(leader, "admin"), issuer.group(leader, "user", queue="root.ml", expires_at=soon)
    with stranger(standby, headers={"Host": "ledger.test"}) as browser:
        assert sign_in(leader, browser, issuer, wide, narrow).status_code == 200
        assert browser.get("/v1/whoami").json()["name"] == f"{issuer.url}#alice"
        assert browser.get(f"{BASE}/state").status_code == 200
        assert browser.put(f"{BASE}/nodes/n9", json={}).status_code == 403
        longest = "SELECT max(expires_at) - now() FROM gpuledger.passes WHERE rules IS NOT NULL"
        assert timedelta(hours=11) < query(leader.database_url, longest) <= timedelta(hours=12)

        revoke(standby, wide)

        assert [browser.get(BASE + path).status_code for path in ("/state", "/allocations")] == [403, 200]
        eventually(lambda: browser.get("/v1/whoami").status_code == 401)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"back": {"state": "another"}}, 401),
        ({"back": {"iss": "https://other.test"}}, 401),
        ({"back": {"code": "", "error": "<script>"}}, 401),
        ({"nonce": "another"}, 401),
        ({"nonce": None}, 401),
        ({"azp": "another-client"}, 401),
        ({"exp": 1}, 401),
        ({"sub": "<b>"}, 403),
    ],
)
def test_a_sign_in_that_is_not_this_browsers_own_or_has_no_rule_gives_no_session(leader, issuer, changes, code):
    rules = [issuer.group(leader, "reader")] if code == 401 else []
    with stranger(leader) as browser:
        page = sign_in(leader, browser, issuer, *rules, **changes)

        assert (page.status_code, browser.get("/v1/whoami").status_code) == (code, 401)
        assert page.text.count("<script>") == 1 and "<b>" not in page.text


def test_a_link_that_someone_else_began_signs_nobody_in(leader, issuer):
    with stranger(leader) as mallory, stranger(leader) as victim:
        asked = begin(leader, mallory)
        issuer.id_token = issuer.member(issuer.group(leader, "reader"), nonce=asked["nonce"])
        begin(leader, victim)

        assert victim.get("/sign-in/callback", params={"code": "c", "state": asked["state"]}).status_code == 401


@pytest.mark.parametrize("next", ["//other.test", "https://other.test", "/\\other.test", "/console/" + "x" * 5000])
def test_a_sign_in_leads_only_into_the_console(leader, issuer, next):
    with stranger(leader) as browser:
        assert 'content="0; url=/"' in sign_in(leader, browser, issuer, issuer.group(leader, "reader"), next=next).text


def test_behind_a_proxy_the_way_back_is_the_public_url_and_cookies_are_secure(issuer, start_replica):
    public = "https://ledger.test"
    replica = start_replica(*trusting(issuer), f"--public-url={public}/", **WITH_TOKENS)
    assert f'href="{public}/sign-in/oidc?' in replica.http.get("/sign-in").text

    leaving = replica.http.get("/sign-in/oidc")
    asked, attempt = dict(parse_qsl(urlsplit(leaving.headers["location"]).query)), leaving.headers["set-cookie"]
    issuer.id_token = issuer.member(issuer.group(replica, "reader"), nonce=asked["nonce"])
    back = {"code": "c", "state": asked["state"]}
    page = replica.http.get("/sign-in/callback", params=back, headers={"Cookie": attempt.partition(";")[0]})

    assert (asked["redirect_uri"], page.status_code) == (f"{public}/sign-in/callback", 200)
    assert attempt.startswith("__Host-")
    assert ["; Secure" in cookie for cookie in (attempt, *page.headers.get_list("set-cookie"))] == [True] * 3


def test_a_pasted_token_gives_a_session_that_ends_with_it(leader, issuer):
    token = issuer.member(issuer.group(leader, "reader"), sub="paster", exp=time.time() + 600)
    with stranger(leader) as browser:
        assert browser.post("/sign-in", data={"token": token}).status_code == 303
        assert browser.get("/v1/whoami").json()["name"] == f"{issuer.url}#paster"

    left = query(leader.database_url, "SELECT expires_at - now() FROM gpuledger.passes WHERE token LIKE '%#paster'")
    assert left < timedelta(seconds=660)
    assert token not in leader.log


def test_the_command_line_makes_lists_and_revokes_rules(leader, issuer, tmp_path):
    run, file = InProcessCommandLine(leader.url, "default", ADMIN), tmp_path / "token"
    file.write_text(issuer.token(team="a=b", level=3))
    rule = "token", "create", "cli", "--role", "user", "--oidc-issuer", issuer.url

    assert "--oidc-claim" in run(*rule, exits=2).stderr
    assert "not both" in run(*rule, "--oidc-claim=a=b", "--certificate", exits=2).stderr
    assert "https" in run(*rule[:-1], "http://login.test", "--oidc-claim=a=b", exits=2).stderr
    assert run(*rule, "--oidc-claim=team=a=b", "--oidc-claim=level=3").stdout == ""
    assert f"{issuer.url} with team=a=b and level=3" in run("token", "list").stdout
    assert run.json("token", "whoami", "--token-file", file)["cluster"] == "default"
    run("token", "revoke", "cli")
    assert "No rule" in run("token", "whoami", "--token-file", file, exits=1).stderr
    assert run("token", "revoke", "cli").stdout == "cli was already revoked.\n"


def test_a_rule_that_is_unlikely_to_work_is_made_with_a_warning(leader, issuer):
    run = InProcessCommandLine(leader.url, "default", ADMIN)

    def notes(url, groups, queue):
        rule = f"--oidc-issuer={url}", f"--oidc-claim=groups={groups}", f"--queue={queue}"
        return run("token", "create", "slip", *rule).stderr.splitlines()[:-1]

    assert notes(issuer.url, "slip", "root.ml") == []
    queue, comma, slash = notes(f"{issuer.url}/", "a,b", "root.lm")
    assert "no queue root.lm" in queue and "a rule for each" in comma and f"trusts {issuer.url}," in slash


def test_a_replica_says_when_it_cannot_fetch_an_issuers_keys(leader, issuer):
    def failing():
        status(leader, issuer.token(key=new_key()))  # An unknown key brings about a fetch.
        return "gpuledger_issuers_failing 1.0" in leader.http.get("/metrics").text

    assert not failing()
    issuer.is_down = True
    try:
        assert failing()
    finally:
        issuer.is_down = False
    assert not failing()


def test_deleting_a_cluster_revokes_its_rules(leader, issuer):
    cluster = leader.new_cluster()
    token, run = (
        issuer.member(issuer.group(leader, "admin", cluster=cluster)),
        InProcessCommandLine(leader.url, cluster),
    )
    leader.http.post(f"/v1/clusters/{cluster}/pause", headers=bearer(token)).raise_for_status()
    head = leader.status(cluster)

    run("cluster", "delete", cluster, "--head", f"{head['seq']}:{head['hash']}", "--database-url", leader.database_url)

    eventually(lambda: status(leader, token) == 403)


def test_a_replica_that_trusts_no_issuer_says_so_to_a_jwt(issuer, start_replica):
    answer = start_replica(**WITH_TOKENS).http.get("/v1/whoami", headers=bearer(issuer.token()))

    assert answer.status_code == 401 and "no --oidc-issuer" in answer.json()["detail"]


def test_a_login_that_cannot_be_used_says_why(leader, standby, issuer, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    described = Discovery(issuer.url, f"{issuer.url}/keys", token_endpoint=f"{issuer.url}/token")
    client, ended = stored.IssuerClient("c", None, (), ()), issuer.token(exp=1)
    with stored.locked():
        for replica in (leader, standby):
            stored.save(stored.Login((replica.url,), described, client, ended, "refresh", 0))
    monkeypatch.setattr(issuer, "is_down", True)

    def refusal(url):
        return InProcessCommandLine(url, "default")("token", "whoami", exits=1).stderr

    assert f"login --url {leader.url},{standby.url}" in refusal(f"{leader.url},{standby.url}")
    with pytest.raises(IssuerError, match="Your login has run out"):
        LoginToken.find(leader.url)()
