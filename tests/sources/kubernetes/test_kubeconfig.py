"""What a kubeconfig asks for is done or refused, and its secrets stay out of messages."""

import asyncio

import pytest
import yaml
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.kubeconfig import BadKubeconfig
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

    monkeypatch.setattr("gpuledger.sources.kubernetes.apiserver.TOKEN_SECONDS", -1)
    asyncio.run(sent())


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
        ({"proxy-url": "socks5://me:hush@127.0.0.1:1"}, None, "SOCKS"),
        ({"server": "https://me:hush@127.0.0.1:1"}, None, "no user or password"),
        (None, {"token": "hush", "as": "viewer"}, "`as`"),
        (None, {"auth-provider": {"name": "oidc", "config": {"id-token": "hush"}}}, "`auth-provider`"),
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


def test_a_missing_credential_plugin_is_named(kubeconfig, tmp_path):
    plugin = {"apiVersion": "client.authentication.k8s.io/v1", "command": str(tmp_path / "absent")}

    with pytest.raises(ApiError, match="absent cannot be run"):
        asyncio.run(nodes(kubeconfig(user={"exec": plugin})))
