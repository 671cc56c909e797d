"""Every route, tried by every kind of caller."""

import json
import re
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPSConnection

import pytest
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from api.app import ROUTERS
from ledger.core.model.values import Actor
from tests.support.certificates import Authority
from tests.support.databases import fresh_database
from tests.support.issuers import Issuer, trusting
from tests.support.replicas import Replica
from tests.support.tokens import WITH_TOKENS, as_admin, bearer, make_token

ROLES = ["reader", "user", "scheduler", "admin"]
QUEUE = "root.ml"
SCOPES = [{}, {"cluster": "default"}, {"cluster": "other"}, {"queue": QUEUE}, {"queue": "root.web"}]
SCOPES += [{"cluster": "default", "queue": QUEUE}]

# What a rule's scope must be, where the path names the cluster `default` and things in `QUEUE`.
REACH = {
    "any": lambda rule: True,
    "cluster": lambda rule: rule.cluster in (None, "default"),
    "queue": lambda rule: REACH["cluster"](rule) and rule.queue in (None, QUEUE),
    "whole cluster": lambda rule: REACH["cluster"](rule) and rule.queue is None,
    "everything": lambda rule: rule.cluster is None and rule.queue is None,
}
PUBLIC = None
# The least role and the reach that each route needs. `~` is a cluster in the API, and `@` one in the console.
# The queue of a command is in its body or in the state, so that is judged later, by the writer.
NEEDS = {
    PUBLIC: """GET /healthz /readyz /v1/login /sign-in /sign-in/oidc /sign-in/callback /console/static/{name}
        POST /sign-in /sign-out""",
    ("reader", "any"): "GET / /console /console/ /openapi.json /v1/whoami /v1/clusters",
    ("reader", "cluster"): """GET ~/status ~/position ~/rates ~/line ~/declared-devices
        ~/nodes ~/nodes/{id} ~/devices ~/devices/{id}
        ~/allocations ~/grants ~/usage ~/events ~/events/stream ~/reports/waits ~/reports/failures ~/statements/{month}
        @ @/allocations @/queues @/usage @/usage.csv @/log @/search @/line @/statements @/statements/{month}
        @/waits @/failures""",
    ("reader", "queue"): """GET ~/queues/{path} ~/queues/{path}/history
        ~/allocations/{id} ~/allocations/{id}/explain ~/allocations/{id}/history ~/allocations/{id}/turn
        ~/applications/{id} ~/applications/{id}/explain ~/applications/{id}/history
        @/allocations/{id} @/applications/{id} @/queues/{path}""",
    ("reader", "whole cluster"): """GET ~/state ~/diff ~/export ~/verify ~/terms ~/conflicts ~/reports/capacity
        ~/queues ~/applications ~/schedulers ~/schedulers/{name} ~/nodes/{id}/history ~/devices/{id}/history
        @/overview @/capacity @/map @/nodes/{id} @/devices/{id} @/applications @/conflicts @/leaders""",
    ("reader", "everything"): "GET /metrics /console/{rest:path}",
    ("user", "cluster"): """PUT ~/allocations/{id} ~/applications/{id}
        POST ~/commands ~/calls ~/applications/{id}/allocate ~/applications/{id}/end
        ~/allocations/{id}/allocate ~/allocations/{id}/prebind ~/allocations/{id}/bind ~/allocations/{id}/rollback
        ~/allocations/{id}/undo ~/allocations/{id}/evict ~/allocations/{id}/release""",
    (
        "scheduler",
        "cluster",
    ): "PUT ~/queues/{path} DELETE ~/queues/{path} POST ~/queues/{path}/status ~/allocations/{id}/adopt",
    ("scheduler", "whole cluster"): """PUT ~/nodes/{id} DELETE ~/nodes/{id}
        POST ~/nodes/{id}/status ~/devices/{id}/health ~/schedulers/{name}/lead
        ~/allocations/{id}/preempt ~/applications/{id}/preempt""",
    ("admin", "whole cluster"): """PUT ~ ~/rates ~/line
        POST ~/pause ~/resume ~/rebuild ~/restore ~/statements/{month}/close""",
    ("admin", "everything"): "GET /v1/tokens POST /v1/tokens DELETE /v1/tokens/{id}",
}


def needs():
    for need, words in NEEDS.items():
        for word in words.split():
            if word.isupper():
                method = word
            else:
                path = word.replace("~", "/v1/clusters/{cluster}").replace("@", "/console/clusters/{cluster}")
                yield (method, path), need


class Caller:
    """`rules` is None for one that the ledger does not know."""

    def __init__(self, send, rules, name=None, only_reads=False):
        self.send, self.rules, self.name, self.only_reads = send, rules, name, only_reads

    def expected(self, method, need):
        if need is PUBLIC:
            return "in"
        if self.rules is None:
            return 401
        if self.only_reads and method not in ("GET", "HEAD"):
            return 403
        least, reach = need
        rules = [Actor("", **rule) for rule in self.rules]
        return "in" if any(ROLES.index(one.role) >= ROLES.index(least) and REACH[reach](one) for one in rules) else 403


@pytest.fixture(scope="module")
def world(postgres, tmp_path_factory):
    authority = Authority(tmp_path_factory.mktemp("authority"))
    with fresh_database(postgres) as url, Issuer() as people, Issuer() as pods:
        tls = "--tls-cert", authority.issue("replica"), "--client-ca", authority.file
        replica = as_admin(Replica(url, *tls, *trusting(people, pods), **WITH_TOKENS))
        replica.url = replica.http.base_url = replica.url.replace("http:", "https:")
        with replica, ExitStack() as stack:
            base, ask = "/v1/clusters/default", {"queue": QUEUE, "application": "x"}
            replica.http.put(f"{base}/queues/{QUEUE}", json={}).raise_for_status()
            replica.http.put(f"{base}/nodes/x", json={"devices": [{"id": "x"}]}).raise_for_status()
            replica.http.post(f"{base}/allocations/x/adopt", json={"node": "x", "ask": ask}).raise_for_status()
            yield replica, dict(callers(replica, stack, authority, people, pods))


def callers(replica, stack, authority, people, pods):
    def client(token=None, certificate=None, cookie=None):
        """Not one of httpx, which would take most of the time of these thousands of requests."""
        trust = ssl.create_default_context(cafile=authority.file)
        if certificate:
            trust.load_cert_chain(authority.issue(certificate))
        connection = stack.enter_context(closing(HTTPSConnection("127.0.0.1", replica.port, timeout=60, context=trust)))

        def send(method, path, body=None):
            headers = bearer(token) if token else {}
            # Signing out would end the session.
            connection.request(
                method, path, body, headers | ({"Cookie": cookie} if cookie and "sign-out" not in path else {})
            )
            response = connection.getresponse()
            return response.status, response.read()

        return send

    def browser(token):
        cookie = replica.http.post("/sign-in", data={"token": token}).headers["Set-Cookie"]
        return client(cookie=cookie.partition(";")[0])

    def person(sub, *rules):
        return people.member(*(people.group(replica, **rule) for rule in rules), sub=sub)

    yield "nobody", Caller(client(), None)
    yield "an unknown token", Caller(client("gpl_unknown"), None)
    yield "an unknown certificate", Caller(client(certificate="unknown"), None)
    yield "an expired person", Caller(client(people.member(people.group(replica, "admin"), exp=1)), None)
    yield "a person with no rule", Caller(client(person("none")), [])
    for index, rule in enumerate({"role": role} | scope for role in ROLES for scope in SCOPES):
        yield (
            f"a token for {rule}",
            Caller(client(make_token(replica, f"t{index}", **rule)["token"]), [rule], f"t{index}"),
        )
    rule = {"role": "scheduler", "cluster": "default"}
    make_token(replica, "certified", certificate=True, **rule)
    yield "a certificate", Caller(client(certificate="certified"), [rule], "certified")
    account = "system:serviceaccount:gpus:watcher"
    make_token(replica, "watcher", oidc_issuer=pods.url, oidc_claims={"sub": account}, **rule)
    yield "a service account", Caller(client(pods.token(account)), [rule], f"{pods.url}#{account}")
    yield "a person named like it", Caller(client(people.token(account)), [])
    for rule in ({"role": "admin"}, {"role": "user", "queue": QUEUE}):
        yield (
            f"a browser of {rule}",
            Caller(browser(make_token(replica, "b", **rule)["token"]), [rule], only_reads=True),
        )
    for index, rules in enumerate(
        [
            [{"role": "admin"}],
            [{"role": "user", "queue": QUEUE}],
            [{"role": "user", "queue": "root.web"}, {"role": "scheduler", "queue": QUEUE}],
            [{"role": "reader"}, {"role": "admin", "queue": QUEUE}],
            [{"role": "admin", "cluster": "other"}, {"role": "reader", "queue": "root.web"}],
        ]
    ):
        token = person(f"p{index}", *rules)
        yield f"a person with {rules}", Caller(client(token), rules, f"{people.url}#p{index}")
        if len(rules) > 1:
            yield f"a browser of a person with {rules}", Caller(browser(token), rules, only_reads=True)


def routes(replica):
    app = FastAPI(docs_url=None, redoc_url=None)
    for router in ROUTERS:
        app.include_router(router)
    routed = {(method, route.path) for route in iter_route_contexts(app.routes) for method in route.methods - {"HEAD"}}
    documented = replica.http.get("/openapi.json").json()["paths"]
    return routed | {(method.upper(), path) for path, methods in documented.items() for method in methods}


def outcome(send, method, route):
    path = re.sub(r"{[\w:]+}", "x", route.replace("{cluster}", "default").replace("{path}", QUEUE))
    # The unknown parameter makes a route refuse whoever gets as far as the route, so nothing is changed.
    code, body = send(method, f"{path}?unknown=1")
    is_sign_in_form = path.startswith("/sign-in") and b"<form" in body
    return code if (code in (401, 403) and not is_sign_in_form) or code >= 500 else "in"


def test_every_route_says_here_whom_it_lets_in(world):
    named = [route for route, _ in needs()]

    assert set(named) == routes(world[0]) and len(named) == len(set(named))


def test_every_route_lets_in_exactly_those_callers(world):
    def wrong(who, caller):
        return [
            f"{method} {route} by {who}: {found}"
            for (method, route), need in needs()
            if (found := outcome(caller.send, method, route)) != caller.expected(method, need)
        ]

    # Each request of an unknown caller waits for a look at the database, which those that come together share.
    with ThreadPoolExecutor(6) as pool:
        found = [line for lines in pool.map(wrong, world[1], world[1].values()) for line in lines]

    assert not found, "\n".join(found)


def test_the_writer_keeps_each_caller_to_its_queue_and_logs_its_name(world):
    for index, (who, caller) in enumerate(world[1].items()):
        path = f"/v1/clusters/default/allocations/a{index}"

        code, _ = caller.send("PUT", path, json.dumps({"ask": {"queue": QUEUE}}))

        assert ("in" if code == 200 else code) == caller.expected("PUT", ("user", "queue")), who
        assert world[0].http.get(path).json().get("asked_by") == (caller.name if code == 200 else None), who
