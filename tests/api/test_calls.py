"""`POST /calls`: each call is judged, shed, decided and counted as it would be alone."""

import json
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from ledger.core.model import limits
from tests.support.databases import fresh_database
from tests.support.issuers import Issuer, trusting
from tests.support.locks import locked, waiting
from tests.support.replicas import Replica
from tests.support.tokens import WITH_TOKENS, as_admin, bearer, make_token
from tests.support.waiting import eventually

FEW = 12
WITH_LOW_LIMITS = f"""
import gpuledger
from api.http import open_commands, pacing
open_commands.OPEN_COMMANDS = {FEW}
pacing.REFUSALS_A_SECOND, pacing.AT_ONCE_SECONDS, pacing.LONGEST_SECONDS, pacing.SHARED_SECONDS = 0.001, 0, 600, 600
gpuledger.main()
"""


@pytest.fixture(scope="module")
def issuer():
    with Issuer() as issuer:
        yield issuer


@pytest.fixture(scope="module")
def replicas(postgres, issuer):
    """A leader and a standby. A refusal that either holds back is held for good."""
    launcher = sys.executable, "-c", WITH_LOW_LIMITS
    args = *trusting(issuer), "--log-format=json"
    options = {"lease_seconds": 120, "launcher": launcher, **WITH_TOKENS}
    with fresh_database(postgres) as url, Replica(url, *args, **options) as leader:
        declared = {"devices": [{"id": "g0"}]}
        as_admin(leader).http.put("/v1/clusters/default/nodes/n1", json=declared).raise_for_status()
        with Replica(url, *args, **options) as standby:
            yield leader, as_admin(standby)
            assert "Traceback" not in leader.log + standby.log


@pytest.fixture(params=[0, 1], ids=["at the leader", "through a standby"])
def replica(replicas, request):
    return replicas[request.param]


def call(path, body=None, method="POST", **fields):
    return {"method": method, "path": path, "body": body, **fields}


def ask(id, **fields):
    return call(f"/allocations/{id}", {"ask": fields}, "PUT")


def release(id):
    return call(f"/allocations/{id}/release", {"ask": {}})


def post(replica, calls, **headers):
    return replica.http.post("/v1/clusters/default/calls", content=json.dumps({"calls": calls}), headers=headers)


def together(replica, calls, **headers):
    return post(replica, calls, **headers).raise_for_status().json()["answers"]


def alone(replica, one, **headers):
    response = replica.http.request(
        one["method"], "/v1/clusters/default" + one["path"], json=one["body"], headers=headers
    )
    return {"status": response.status_code, "body": response.json()}


def statuses(answers):
    return [answer["status"] for answer in answers]


def ids(count):
    return [secrets.token_hex(6) for _ in range(count)]


def sample(replica, name, **labels):
    families = text_string_to_metric_families(replica.http.get("/metrics").text)
    samples = [one for family in families for one in family.samples if one.name == f"gpuledger_{name}"]
    return sum(one.value for one in samples if labels.items() <= one.labels.items())


def test_each_call_has_its_own_position(replica):
    names = ids(5)

    receipts = [answer["body"] for answer in together(replica, [ask(id) for id in names])]

    events = replica.http.get(f"/v1/clusters/default/events?after={receipts[0]['seq'] - 1}").json()["items"]
    assert [(one["seq"], one["hash"], one["result"]["id"]) for one in receipts] == [
        (event["seq"], event["hash"], event["data"]["id"]) for event in events
    ]


def test_a_refusal_is_the_one_that_its_own_route_gives_and_fails_no_other(replica):
    refused = [
        call("/allocations/a/allocate", {"ask": {"gpus": {"count": 9}}}),
        call("/allocations/unknown/bind", {"attempt": 1}),
        call("/allocations/a/bind", {"attempt": "first"}),
        call("/allocations/-/bind", {"attempt": 1}),
        call("/allocations/a/bind", {"attempt": 1, "surprise": True}),
        call("/nodes/n2", None, "PUT"),
        *(ask(id) for id in ("a%2Frelease", "a%2fb", "a%253Ab", "a%3Fb", "a%ff")),
    ]

    *answers, last = together(replica, [*refused, ask(*ids(1))])

    assert answers == [alone(replica, one) for one in refused]
    assert statuses([*answers, last]) == [409, 404, *[422] * 9, 200]


def test_what_is_not_a_command_is_refused_by_itself(replica):
    wrong = [7, {"path": "/pause"}, call("/pause"), call("/commands"), call("/../other/nodes/n", {}, "PUT")]
    wrong += [call("/nodes", method="GET"), ask("a", name="\ud800"), ask("a") | {"copy": "short 1"}]
    wrong += [call("/allocations/a/bind", {"attempt": 1}, "PUT"), call("/statements/2020-01/close")]

    *answers, last = together(replica, [*wrong, ask(*ids(1))])

    assert [(one["status"], one["body"]["code"]) for one in answers] == [(422, "invalid")] * len(wrong)
    assert last["status"] == 200 and not replica.status()["paused"]


def test_a_path_is_percent_decoded(replica):
    (id,) = ids(1)

    assert together(replica, [ask(f"{id}%3Ab")])[0]["body"]["result"]["id"] == f"{id}:b"


def test_force_goes_in_the_body_and_a_query_is_told_so(replica):
    node, id = ids(2)
    for one in call(f"/nodes/{node}", {}, "PUT"), call(f"/allocations/{id}/adopt", {"node": node, "ask": {}}):
        assert alone(replica, one)["status"] == 200
    assert alone(replica, call(f"/nodes/{node}/status", {"missing": True}))["status"] == 200
    unforced = [call(f"/nodes/{node}{query}", None, "DELETE") for query in ("?force=true", "")]

    queried, plain = (one["body"] for one in together(replica, unforced))

    assert (queried["code"], plain["code"]) == ("invalid", "in_use") and "no query" in queried["detail"]
    assert statuses(together(replica, [call(f"/nodes/{node}", {"force": True}, "DELETE")])) == [200]


def test_a_request_beyond_the_limits_runs_nothing(replica):
    seq = replica.status()["seq"]

    assert post(replica, [ask("many")] * (limits.CALLS + 1)).status_code == 422
    assert post(replica, [ask(id, name="x" * 4000) for id in ids(5)]).status_code == 413
    assert replica.http.get("/v1/clusters/default/calls").headers["Allow"] == "POST"
    assert (together(replica, []), replica.status()["seq"]) == ([], seq)


def test_each_call_numbers_its_own_copies(replica):
    refused, other = (secrets.token_hex(8) for _ in range(2))
    bind = call("/allocations/unknown/bind", {"attempt": 1})
    first, unnumbered = together(replica, [bind | {"copy": f"{refused} 2"}, bind])
    term = first["term"]

    copies = f"{refused} 1 {term}", f"{other} 1 0.0.0", f"{other} 1 {term}", f"{refused} 3 {term}"
    answers = together(replica, [ask(id) | {"copy": copy} for id, copy in zip(ids(4), copies, strict=True)])

    assert [(one["status"], one["term"]) for one in answers] == [(412, term), (412, term), (200, term), (200, term)]
    assert "term" not in unnumbered


def test_each_call_runs_under_whichever_of_a_persons_rules_allows_it(replica, issuer):
    rules = [issuer.group(replica, "user", queue=queue) for queue in ("root.a", "root.b")]
    person = bearer(issuer.member(*rules, issuer.group(replica, "reader")))
    for queue in "abc":
        replica.http.put(f"/v1/clusters/default/queues/root.{queue}", json={}).raise_for_status()
    calls = [ask(id, queue=f"root.{queue}") for id, queue in zip(ids(3), "abc", strict=True)]
    calls.append(call("/nodes/n1/status", {"cordoned": "not even a boolean"}))

    answers = together(replica, calls, **person)

    assert statuses(answers) == [200, 200, 403, 403]
    assert answers[2:] == [alone(replica, one, **person) for one in calls[2:]]


def test_releases_are_shed_last_and_not_held_back_with_the_refusals_beside_them(replica):
    greedy = bearer(make_token(replica, *ids(1), "scheduler")["token"])
    asks, releases = [ask(id) for id in ids(2 * FEW)], [release(id) for id in ids(2 * FEW)]

    answers = together(replica, asks + releases, **greedy)

    assert statuses(answers) == ([200] * FEW + [429] * FEW) * 2
    assert {(one["body"]["code"], one["retry_after"]) for one in answers if one["status"] == 429} == {("overloaded", 1)}
    assert statuses(together(replica, asks[:FEW], **greedy)) == [200] * FEW


def test_calls_count_against_their_own_callers_share_only(replicas):
    leader = replicas[0]
    greedy, modest = (bearer(make_token(leader, name, "scheduler")["token"]) for name in ids(2))
    shed = sample(leader, "requests_total", kind="command", status="429")

    with ThreadPoolExecutor() as pool, locked(leader.database_url, "events"):
        flood = pool.submit(together, leader, [ask(id) for id in ids(FEW)], **greedy)
        eventually(lambda: waiting(leader.database_url))
        later = pool.submit(together, leader, [ask(*ids(1)), release(*ids(1))], **greedy)
        other = pool.submit(together, leader, [ask(id) for id in ids(2)], **modest)
        eventually(lambda: sample(leader, "backlog_requests") == 3)

    assert [statuses(one.result()) for one in (flood, later, other)] == [[200] * FEW, [429, 200], [200, 200]]
    assert sample(leader, "requests_total", kind="command", status="429") == shed + 1


def test_a_flood_of_calls_is_held_back_once_all_of_a_request_is_shed(replicas):
    leader = replicas[0]
    greedy = bearer(make_token(leader, *ids(1), "scheduler")["token"])

    with ThreadPoolExecutor() as pool, locked(leader.database_url, "events"):
        pool.submit(together, leader, [ask(id) for id in ids(FEW)], **greedy)
        eventually(lambda: waiting(leader.database_url))
        with pytest.raises(httpx.ReadTimeout):
            leader.http.post("/v1/clusters/default/calls", json={"calls": [ask("shed")]}, headers=greedy, timeout=0.5)
        assert sample(leader, "backlog_requests") == 0


def test_each_call_is_counted_and_logged_as_the_request_that_it_would_have_been(replicas):
    leader, standby = replicas
    user = bearer(make_token(leader, "someone", "user")["token"])

    def counts():
        return [
            sample(leader, "commands_total", type="ask", outcome="changed"),
            sample(leader, "commands_total", type="bind", outcome="not_found"),
            sample(standby, "commands_total"),
            *(sample(one, "requests_total", kind="command", status="200") for one in replicas),
            *(sample(one, "requests_total", kind="coalesced", status="200") for one in replicas),
        ]

    before = counts()
    calls = [*map(ask, ids(2)), call("/allocations/unknown/bind", {"attempt": 1}), call("/nodes/n1", None, "DELETE")]
    together(standby, calls, **user, **{"X-Request-Id": "bundle-7"})

    assert [now - then for then, now in zip(before, counts(), strict=True)] == [2, 1, 0, 2, 2, 1, 1]
    (line,) = [json.loads(line) for line in standby.log.splitlines() if "bundle-7" in line]
    assert (line["method"], line["status"], line["actor"]) == ("DELETE", 403, "someone")
    assert line["path"].endswith("/nodes/n1") and "role user" in line["reason"]
