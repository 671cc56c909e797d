"""What a kubeconfig asks for is done or refused, and its secrets stay out of messages."""

import asyncio
import base64
import json
import ssl
import sys

import pytest
import yaml
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.kubeconfig import BadKubeconfig, find_route
from tests.sources.kubernetes.certificates import Issued
from tests.support.replicas import free_port


@pytest.fixture
def kubeconfig(tmp_path):
    def write(cluster=None, user=None):
        config = {
            "clusters": [{"name": "c", "cluster": {"server": f"http://127.0.0.1:{free_port()}"} | (cluster or {})}],
            "users": [{"name": "u", "user": user or {"token": "t"}}],
            "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
            "current-context": "x",
        }
        (tmp_path / "config").write_text(yaml.safe_dump(config))
        return tmp_path / "config"

    return write


async def nodes(path):
    async with ApiServer(path) as api:
        return await api.get("/api/v1/nodes")


async def through_proxy(kubeconfig, server, status):
    async def answer(request):
        return web.Response(text=f"{request.raw_path} {request.headers['Proxy-Authorization']}", status=status)

    async with RawTestServer(answer, host="127.0.0.1") as proxy:
        return await nodes(kubeconfig({"server": server, "proxy-url": f"http://me:hush@127.0.0.1:{proxy.port}"}))


def test_a_token_file_is_read_again_before_its_token_is_refused(kubeconfig, tmp_path, monkeypatch):
    async def answer(request):
        return web.Response(text=request.headers["Authorization"])

    async def sent():
        async with RawTestServer(answer, host="127.0.0.1") as server:
            path = kubeconfig({"server": f"http://127.0.0.1:{server.port}"}, {"tokenFile": str(tmp_path / "token")})
            async with ApiServer(path) as api:
                for token in ("old", "new"):
                    (tmp_path / "token").write_text(token)
                    assert await api.get("/api/v1/nodes") == f"Bearer {token}".encode()

    monkeypatch.setattr("gpuledger.sources.kubernetes.credentials.FILE_SECONDS", -1)
    asyncio.run(sent())


def test_no_secret_goes_in_the_clear_to_a_server_without_a_scheme(kubeconfig):
    async def answer(request):
        return web.Response(text=request.headers.get("Authorization", "nothing"))

    async def sent():
        async with RawTestServer(answer, host="127.0.0.1") as server:
            return await nodes(kubeconfig({"server": f"127.0.0.1:{server.port}"}, {"token": "hush"}))

    assert asyncio.run(sent()) == b"nothing"


def test_requests_go_through_the_proxy_that_the_cluster_names(kubeconfig):
    server = f"http://127.0.0.1:{free_port()}"

    seen = asyncio.run(through_proxy(kubeconfig, server, 200))

    assert seen.decode() == f"{server}/api/v1/nodes Basic bWU6aHVzaA=="


def test_a_proxys_refusal_does_not_show_its_password(kubeconfig):
    with pytest.raises(ApiError, match="proxy answered 407") as refusal:
        asyncio.run(through_proxy(kubeconfig, f"https://127.0.0.1:{free_port()}", 407))

    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("cluster", "user", "named"),
    [
        ({"proxy-url": "ftp://me:hush@127.0.0.1:1"}, None, "`proxy-url` must be"),
        ({"proxy-url": "socks5://me:hush@127.0.0.1:1", "tls-server-name": "other"}, None, "SOCKS"),
        ({"server": "https://127.0.0.1:hush"}, None, "`server` must be"),
        ({"certificate-authority-data": "aHVzaA=="}, None, "no PEM certificate"),
        ({"certificate-authority": "absent.crt"}, None, "absent.crt cannot be read"),
        (None, {"client-certificate-data": "aHVzaA==", "client-key-data": "aHVzaA=="}, "cannot be loaded"),
        (None, {"token": ["hush"]}, "in user u"),
        ({"server": "https://me:hush@127.0.0.1:1"}, None, "no user or password"),
        (None, {"token": "hush", "as-groups": ["viewers"]}, "need `as`"),
        (None, {"auth-provider": {"name": "gcp", "config": {"access-token": "hush"}}}, "`auth-provider`"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(kubeconfig, cluster, user, named):
    with pytest.raises(BadKubeconfig, match=named) as refusal:
        ApiServer(kubeconfig(cluster, user))

    assert "hush" not in str(refusal.value)


def test_a_syntax_error_is_placed_and_not_quoted(tmp_path):
    (tmp_path / "config").write_text("users:\n- user:\n    token: hush: x\n")

    with pytest.raises(BadKubeconfig, match="line 3") as refusal:
        ApiServer(tmp_path / "config")

    assert "hush" not in str(refusal.value)


def heard(kubeconfig, cluster=None, user=None, serving=None, times=1, scheme=True):
    """What a server learns of each of some simultaneous requests: its headers, and the name in its certificate."""

    async def answer(request):
        peer = request.transport.get_extra_info("peercert")
        headers = {name: ", ".join(request.headers.getall(name)) for name in request.headers}
        return web.json_response(headers | {"path": request.path, "peer": peer and peer["subject"][0][0][1]})

    async def ask():
        server = RawTestServer(answer, host="127.0.0.1")
        await server.start_server(ssl=serving)
        try:
            url = f"{server.scheme}://" * scheme + f"127.0.0.1:{server.port}/clusters/7/"
            async with ApiServer(kubeconfig({"server": url} | (cluster or {}), user)) as api:
                return await asyncio.gather(*(api.get("/version") for _ in range(times)))
        finally:
            await server.close()

    return json.loads(asyncio.run(ask())[-1])


def encoded(pem):
    return base64.encodebytes(pem).decode()


@pytest.mark.parametrize("trusted", ["root", "intermediate", "server"])
def test_any_certificate_of_the_chain_may_be_the_authority_even_without_key_identifiers(kubeconfig, tmp_path, trusted):
    chain = {"root": Issued("root", authority=True)}
    chain["intermediate"] = Issued("intermediate", chain["root"], authority=True)
    chain["server"] = Issued("server", chain["intermediate"])
    (tmp_path / "ca.crt").write_bytes("# Zertifikat f\u00fcr den Cluster\n".encode() + chain[trusted].certificate)

    seen = heard(
        kubeconfig, {"certificate-authority": "ca.crt"}, serving=chain["server"].serving(tmp_path), scheme=False
    )

    assert (seen["path"], seen["Authorization"]) == ("/clusters/7/version", "Bearer t")


def test_a_server_of_another_authority_is_refused(kubeconfig, tmp_path):
    cluster = {"certificate-authority-data": encoded(Issued("root", authority=True).certificate)}

    with pytest.raises(ApiError, match="CERTIFICATE_VERIFY_FAILED"):
        heard(kubeconfig, cluster, serving=Issued("server", Issued("root", authority=True)).serving(tmp_path))


@pytest.fixture
def plugin(tmp_path):
    """A plugin beside the kubeconfig, which notes in `told` what each of its runs is told."""

    def write(status, ending="", **settings):
        answer = json.dumps({"kind": "ExecCredential", "status": status})
        script = f"#!/bin/sh\nprintenv KUBERNETES_EXEC_INFO >> {tmp_path}/told\ncat <<END\n{answer}\nEND\n{ending}"
        (tmp_path / "login").write_text(script)
        (tmp_path / "login").chmod(0o755)
        common = {"apiVersion": "client.authentication.k8s.io/v1", "command": "./login", "args": None, "env": None}
        return {"exec": common | settings}

    return write


def told(tmp_path):
    return [json.loads(line)["spec"] for line in (tmp_path / "told").read_text().splitlines()]


@pytest.mark.parametrize("source", ["data", "files", "plugin"])
def test_a_client_certificate_is_shown_wherever_it_comes_from(kubeconfig, tmp_path, plugin, source):
    root = Issued("root", authority=True)
    own, serving = Issued("ada", root), Issued("server", root).serving(tmp_path)
    serving.load_verify_locations(cadata=root.certificate.decode())
    serving.verify_mode = ssl.CERT_REQUIRED
    (tmp_path / "own.crt").write_bytes(own.certificate.strip())
    (tmp_path / "own.key").write_bytes(own.key)
    users = {
        "data": {"client-certificate-data": encoded(own.certificate), "client-key-data": encoded(own.key)},
        "files": {"client-certificate": "own.crt", "client-key": "own.key"},
        "plugin": plugin({"clientCertificateData": own.certificate.decode(), "clientKeyData": own.key.decode()}),
    }

    seen = heard(kubeconfig, {"certificate-authority-data": encoded(root.certificate)}, users[source], serving)

    assert seen["peer"] == "ada" and "Authorization" not in seen


def test_a_plugin_is_found_beside_the_kubeconfig_and_run_once_for_many_requests(kubeconfig, tmp_path, plugin):
    seen = heard(kubeconfig, user=plugin({"token": "issued"}), times=6)

    assert seen["Authorization"] == "Bearer issued"
    assert told(tmp_path) == [{"interactive": False}]


def test_a_plugin_is_run_again_once_its_token_has_expired(kubeconfig, tmp_path, plugin):
    heard(kubeconfig, user=plugin({"token": "t", "expirationTimestamp": "2001-01-01T00:00:00Z"}), times=2)

    assert len(told(tmp_path)) == 2


def test_a_plugin_that_asks_is_told_of_the_cluster(kubeconfig, tmp_path, plugin):
    (tmp_path / "ca.crt").write_bytes(authority := Issued("root", authority=True).certificate)
    extension = {"name": "client.authentication.k8s.io/exec", "extension": {"audience": "lab", "zone": None}}
    cluster = {"certificate-authority": "ca.crt", "extensions": [{"name": "other", "extension": 1}, extension]}

    heard(kubeconfig, cluster, plugin({"token": "t"}, provideClusterInfo=True))

    ((_, described),) = (spec.values() for spec in told(tmp_path))
    assert described.pop("server").startswith("http://127.0.0.1:")
    assert base64.b64decode(described.pop("certificate-authority-data")) == authority
    assert described == {"config": {"audience": "lab", "zone": None}}


@pytest.mark.parametrize(
    ("status", "settings", "said"),
    [
        ({}, {"command": "./absent", "installHint": "Install it\nfirst."}, "absent cannot be run: .* Install it first"),
        ({"token": "hush"}, {"ending": "exit 7"}, "exit status 7"),
        ({"token": None}, {}, "gave no token"),
        ({"token": ["hush"]}, {}, "gave no token"),
        ({"token": "hush\nhush"}, {}, "line break"),
        ({"token": "hush"}, {"interactiveMode": "Always"}, "needs a terminal"),
    ],
)
def test_a_plugin_that_fails_says_how(kubeconfig, plugin, monkeypatch, status, settings, said):
    monkeypatch.setattr(sys, "stdin", None)

    with pytest.raises(ApiError, match=said) as refusal:
        asyncio.run(nodes(kubeconfig(user=plugin(status, **settings))))

    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    ("user", "headers"),
    [
        ({"token": "t", "exec": {"apiVersion": "v", "command": "./absent"}}, {"Authorization": "Bearer t"}),
        ({"token": "t", "tokenFile": "absent"}, {"Authorization": "Bearer t"}),
        ({"username": "me", "password": "hush"}, {"Authorization": "Basic bWU6aHVzaA=="}),
        ({"auth-provider": {"name": "oidc", "config": {"id-token": "id"}}}, {"Authorization": "Bearer id"}),
        (
            {"as": "ada", "as-uid": "7", "as-groups": ["a", "b"], "as-user-extra": {"x.org/team": ["ml"]}},
            {
                "Impersonate-User": "ada",
                "Impersonate-Uid": "7",
                "Impersonate-Group": "a, b",
                "Impersonate-Extra-x.org%2Fteam": "ml",
            },
        ),
    ],
)
def test_a_user_is_sent_as_kubectl_sends_it(kubeconfig, user, headers):
    assert headers.items() <= heard(kubeconfig, user=user).items()


def test_of_several_files_the_first_with_a_name_wins_and_paths_start_at_their_own_file(tmp_path, monkeypatch):
    texts = {
        "empty": "",
        "first": "current-context: 2024-01-01\nclusters: null\nusers:\n- {name: u, user: {tokenFile: token}}",
        "second": """
            current-context: other
            contexts: [{name: 2024-01-01, context: {cluster: c, user: u}}]
            clusters: [{name: c, cluster: {server: "https://127.0.0.1:1", certificate-authority: ../ca.crt}}]
            users: [{name: u, user: {token: loses}}, {name: unused, user: {exec: 7}}]
        """,
    }
    for name, text in texts.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "config").write_text(text)
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
    monkeypatch.setenv("KUBECONFIG", ":".join(str(tmp_path / name / "config") for name in ("absent", *texts)) + ":")

    route = find_route(None, None)

    assert (route.user.token, route.user.token_file) == ("", str(tmp_path / "first" / "token"))
    assert route.cluster.certificate_authority == str(tmp_path / "ca.crt")
    with pytest.raises(BadKubeconfig, match=r"no context absent\. Choose one with --context: 2024-01-01"):
        find_route(None, "absent")


def test_in_a_pod_its_service_account_is_used_unless_a_context_is_named(kubeconfig, tmp_path, monkeypatch):
    (tmp_path / "token").write_text("t")
    monkeypatch.setattr("gpuledger.sources.kubernetes.kubeconfig.SERVICE_ACCOUNT", tmp_path)
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "::1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", "443")
    monkeypatch.setenv("KUBECONFIG", str(kubeconfig({"server": "https://127.0.0.1:1"})))

    assert [find_route(None, context).url for context in (None, "x")] == ["https://[::1]:443", "https://127.0.0.1:1"]


@pytest.mark.parametrize(
    ("host", "exempt", "proxied"),
    [
        ("api.lab.invalid", "", True),
        ("api.lab.invalid", "other.invalid, .lab.invalid", False),
        ("api.lab.invalid", "lab.invalid:6443", False),
        ("api.lab.invalid", "lab.invalid:443,ab.invalid", True),
        ("192.0.2.7", "192.0.2.0/24", False),
        ("192.0.2.7", "192.0.2.128/25", True),
        ("192.0.2.7", "*", False),
        ("127.0.0.1", "", False),
    ],
)
def test_the_environments_proxy_is_chosen_unless_the_server_is_exempt(kubeconfig, monkeypatch, host, exempt, proxied):
    monkeypatch.setenv("HTTPS_PROXY", "127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", exempt)
    monkeypatch.delenv("no_proxy", raising=False)

    route = find_route(kubeconfig({"server": f"https://{host}:6443"}), None)

    assert route.proxy == ("http://127.0.0.1:3128" if proxied else None)


def test_a_socks_proxy_carries_requests_and_its_absence_is_no_answer(kubeconfig):
    async def socks(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        target = await reader.readexactly(10)
        writer.write(b"\5\0\0" + target[3:])
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n" + target[-2:])
        writer.close()

    async def ask(port):
        async with await asyncio.start_server(socks, "127.0.0.1") as proxy:
            url = f"socks5://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
            return await nodes(kubeconfig({"server": f"http://127.0.0.1:{port}", "proxy-url": url}))

    assert int.from_bytes(asyncio.run(ask(port := free_port()))) == port
    with pytest.raises(ApiError, match="no answer"):
        asyncio.run(nodes(kubeconfig({"proxy-url": f"socks5://127.0.0.1:{free_port()}"})))
