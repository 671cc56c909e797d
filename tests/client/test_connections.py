"""What the clients make of the ways in which a connection or an answer can end."""

import asyncio
import gzip
import os
import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import msgspec
import pytest

import ledger
from ledger import AsyncClient, Client
from tests.support.certificates import Authority


def answer(body, *headers, status=200, length=None):
    head = [f"HTTP/1.1 {status} -", f"Content-Length: {length or len(body)}", *headers, "", ""]
    return "\r\n".join(head).encode() + body


@pytest.fixture
def peer(monkeypatch):
    """Sends its `answer` as it is, without reading a body, and notes each request in `seen`."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            listener.seen.append(self)
            self.wfile.write(listener.answer)
            self.close_connection = listener.hangs_up

        do_POST = do_DELETE = do_CONNECT = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.url = f"http://127.0.0.1:{listener.server_port}"
        listener.seen, listener.answer, listener.hangs_up = [], answer(b"{}"), False
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        yield listener
        listener.shutdown()


def export_blocking(url):
    with Client(url, retry_seconds=0) as client:
        return b"".join(client.export())


def export_async(url):
    async def export():
        async with AsyncClient(url, retry_seconds=0) as client:
            return b"".join([chunk async for chunk in client.export()])

    return asyncio.run(export())


def test_a_connection_is_used_again_until_the_server_hangs_up(peer, monkeypatch):
    monkeypatch.setattr("ledger.client.transport.IDLE_SECONDS", 600)
    with Client(peer.url, retry_seconds=0) as client:
        client.request("GET", "/a")
        client.request("GET", "/b")
        peer.seen[0].connection.shutdown(socket.SHUT_RDWR)

        assert client.request("DELETE", "/c") == {}
    assert peer.seen[0] is peer.seen[1] is not peer.seen[2]


@pytest.mark.parametrize("export", [export_blocking, export_async])
@pytest.mark.parametrize(
    "cut", [answer(b"{}\n", length=6), b"HTTP/1.1 200 -\r\nTransfer-Encoding: chunked\r\n\r\n3\r\n{}\n\r\n"], ids=len
)
def test_an_export_that_is_cut_short_does_not_pass_for_whole(peer, export, cut):
    peer.answer, peer.hangs_up = cut, True

    with pytest.raises(ledger.Unreachable, match="broke off"):
        export(peer.url)


@pytest.mark.parametrize("export", [export_blocking, export_async])
def test_a_gzipped_answer_is_unpacked(peer, export):
    peer.answer = answer(gzip.compress(b"[1]\n"), "Content-Encoding: gzip")

    with Client(peer.url) as client:
        assert (export(peer.url), client.request("GET", "/")) == (b"[1]\n", [1])


def test_a_refusal_that_comes_before_the_body_is_sent_is_heard(peer):
    peer.answer, peer.hangs_up = answer(msgspec.json.encode(ledger.TooLarge("No.").problem()), status=413), True

    with Client(peer.url, retry_seconds=0) as client, pytest.raises(ledger.TooLarge):
        client.request("POST", "/commands", body={"filler": "x" * 20_000_000})


def test_a_command_that_is_not_answered_in_time_may_have_been_written(peer):
    peer.answer = b""

    with Client(peer.url, timeout=0.5, retry_seconds=0) as client, pytest.raises(ledger.OutcomeUnknown):
        client.remove_queue("root.a")


def test_the_proxy_of_the_environment_is_used_and_never_sees_a_token_meant_for_https(peer, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", peer.url.replace("//", "//me:p%40ss@"))
    with Client("http://127.0.0.1:1") as client:
        client.request("GET", "/v1/whoami")
    peer.answer = answer(b"", status=403)
    with Client("https://127.0.0.1:1", token="secret", retry_seconds=0) as client, pytest.raises(ledger.Unreachable):
        client.remove_queue("root.a")

    plain, tunnel = peer.seen
    assert (plain.path, tunnel.command, tunnel.path) == ("http://127.0.0.1:1/v1/whoami", "CONNECT", "127.0.0.1:1")
    assert plain.headers["Proxy-Authorization"] == tunnel.headers["Proxy-Authorization"] == "Basic bWU6cEBzcw=="
    assert "Authorization" not in tunnel.headers


def test_a_command_whose_tunnel_never_opened_was_not_sent(peer, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", peer.url)
    peer.answer, peer.hangs_up = b"", True

    with Client("https://127.0.0.1:1", retry_seconds=0) as client, pytest.raises(ledger.Unreachable):
        client.remove_queue("root.a")


def test_a_command_that_is_lost_inside_a_tunnel_may_have_been_written(peer, monkeypatch, tmp_path):
    serving = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority = Authority(tmp_path)
    serving.load_cert_chain(authority.issue("ledger"))
    received = []

    def tunnel(handler):
        handler.wfile.write(b"HTTP/1.1 200 -\r\n\r\n")
        with serving.wrap_socket(handler.connection.dup(), server_side=True) as inside:
            received.append(inside.recv(6))
        handler.close_connection = True

    monkeypatch.setattr(peer.RequestHandlerClass, "do_CONNECT", tunnel)
    monkeypatch.setenv("HTTPS_PROXY", peer.url)
    trust = ssl.create_default_context(cafile=authority.file)

    with Client("https://127.0.0.1:1", retry_seconds=0, tls=trust) as client, pytest.raises(ledger.OutcomeUnknown):
        client.remove_queue("root.a")
    assert received == [b"DELETE"]


def test_a_socks_proxy_is_refused_only_where_it_would_be_used(peer, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks5://127.0.0.1:1")
    with pytest.raises(ledger.Invalid, match="NO_PROXY"):
        Client(peer.url)

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Client(peer.url) as client:
        assert client.request("GET", "/") == {}


def test_a_path_is_sent_as_it_is_given(peer):
    with Client(peer.url) as client:
        client.request("DELETE", "/v1/a/../b")
    assert peer.seen[0].path == "/v1/a/../b"


def test_no_proxy_goes_round_the_proxy(peer, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", peer.url)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")

    with Client(f"{peer.url}/behind/") as client:
        client.request("GET", "/v1/a b", query={"name": "é&="})
    assert peer.seen[0].path == "/behind/v1/a%20b?name=%C3%A9%26%3D"


@pytest.mark.parametrize(
    "url", ["ledger:8470", "http://", "http://a b", "http://h:99999", "http://[::1", "http://h?x", "http://u:p@h"]
)
def test_what_is_not_a_replicas_url_is_refused_at_once(url):
    with pytest.raises(ledger.Invalid):
        Client(url)
