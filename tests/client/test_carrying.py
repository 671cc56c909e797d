"""What becomes of calls that share a request when the network, or one of their callers, fails."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from ledger import AsyncClient, Client, OutcomeUnknown, Overloaded
from ledger.client.coalescing.threads import ThreadCoalescer
from tests.support.waiting import eventually

IDS = ["a", "b", "c"]
RECEIPT = {"seq": 1, "hash": "00", "changed": True, "result": {"order": "fair"}}
SHED = {"title": "", "status": 429, "code": "overloaded", "detail": "Later.", "reasons": []}


@pytest.fixture
def peer(monkeypatch):
    """It hangs on the order `hung`, and gives a bundle `for_bundles`: a status and a body, `hang` or `drop`."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    peer = SimpleNamespace(bundles=[], singles=[], for_bundles=None, thaw=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_PUT(self):
            order = self.read()["order"]
            peer.singles.append((order, self.headers["Ledger-Copy"]))
            if order == "hung":
                peer.thaw.wait(60)
            self.answer(200, RECEIPT)

        def do_POST(self):
            calls, action = self.read()["calls"], peer.for_bundles
            peer.bundles.append([(one["body"]["order"], one["copy"], self.headers["Authorization"]) for one in calls])
            if action == "hang":
                peer.thaw.wait(60)
            if isinstance(action, tuple):
                self.answer(*action)
            elif action != "drop":
                self.answer(200, {"answers": [{"status": 200, "body": RECEIPT}] * len(calls)})

        def read(self):
            return json.loads(self.rfile.read(int(self.headers["Content-Length"])))

        def answer(self, status, body):
            self.wfile.write(f"HTTP/1.0 {status} -\r\n\r\n{json.dumps(body)}".encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.handle_error = lambda *_: None  # Callers hang up on purpose.
        peer.url = f"http://127.0.0.1:{listener.server_port}"
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        yield peer
        peer.thaw.set()
        listener.shutdown()


def in_tasks(peer, work=None, **options):
    """Runs `work`, or a call for each of `IDS`, beside a call that hangs."""

    async def each(client):
        return await asyncio.gather(*map(client.set_line, IDS), return_exceptions=True)

    async def run():
        async with AsyncClient(peer.url, **options) as client:
            hung = asyncio.create_task(client.set_line("hung"))
            await until(lambda: peer.singles)
            try:
                return await (work or each)(client)
            finally:
                hung.cancel()
                await asyncio.gather(hung, return_exceptions=True)

    return asyncio.run(asyncio.wait_for(run(), 30))


async def until(condition):
    await asyncio.to_thread(eventually, condition)


def in_threads(peer, prepare=lambda client: None, gather=lambda: None, **options):
    """The same in threads, which are given the time to join one bundle."""

    def gather_all(_, bundle):
        patch.undo()
        eventually(lambda: len(bundle.members) == len(IDS))
        gather()

    with pytest.MonkeyPatch.context() as patch, Client(peer.url, **options) as client, ThreadPoolExecutor(4) as pool:
        patch.setattr(ThreadCoalescer, "_gather", gather_all)
        pool.submit(client.set_line, "hung")
        eventually(lambda: peer.singles)
        prepare(client)
        futures = [pool.submit(client.set_line, id) for id in IDS]
        try:
            return [future.exception(30) or future.result() for future in futures]
        finally:
            peer.thaw.set()


both = pytest.mark.parametrize("run", [in_tasks, in_threads])


def kinds(results):
    return sorted(type(result).__name__ for result in results)


def sent_alone(peer):
    return sorted((order, copy) for order, copy in peer.singles if order != "hung")


@both
def test_later_calls_do_not_wait_for_one_that_hangs_and_each_has_its_own_id(peer, run):
    assert kinds(run(peer, timeout=60)) == ["Receipt"] * 3

    (bundle,) = peer.bundles
    assert len({copy for _, copy, _ in bundle}) == 3 and not sent_alone(peer)


@both
@pytest.mark.parametrize("status", [301, 400, 401, 403, 404, 405, 413, 501])
def test_calls_go_alone_where_their_route_is_lacking_with_no_retry_used(peer, run, status):
    peer.for_bundles = status, "No such route."

    assert kinds(run(peer, retry_seconds=0)) == ["Receipt"] * 3
    assert sent_alone(peer) == sorted((order, copy) for order, copy, _ in peer.bundles[0])


@both
@pytest.mark.parametrize("lost", ["drop", (502, "Bad gateway."), (200, "Welcome!"), (200, {"answers": []})], ids=str)
def test_after_a_lost_answer_each_call_sends_its_next_copy_alone(peer, run, lost):
    peer.for_bundles = lost

    assert kinds(run(peer)) == ["Receipt"] * 3
    (bundle,) = peer.bundles
    assert sent_alone(peer) == sorted((order, copy.replace(" 1", " 2")) for order, copy, _ in bundle)


@both
@pytest.mark.parametrize(("answer", "raised"), [("drop", OutcomeUnknown), ((429, SHED), Overloaded)], ids=str)
def test_without_retries_each_call_raises_its_own_error(peer, run, answer, raised):
    peer.for_bundles = answer

    errors = run(peer, retry_seconds=0)

    assert {type(error) for error in errors} == {raised} and len(set(errors)) == 3 and not sent_alone(peer)


def test_an_address_that_lacks_the_route_is_not_asked_again_at_once(peer):
    peer.for_bundles = 404, "No such route."

    async def twice(client):
        for _ in range(2):
            await asyncio.gather(*map(client.set_line, IDS))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ledger.client.coalescing.bundles.FIRST_REST_SECONDS", 60)
        in_tasks(peer, twice)
    assert (len(peer.bundles), len(sent_alone(peer))) == (1, 6)


def interrupt(*_):
    raise KeyboardInterrupt


def test_the_others_go_alone_when_a_thread_is_interrupted_as_it_gathers(peer):
    assert kinds(in_threads(peer, gather=interrupt, retry_seconds=0)) == ["KeyboardInterrupt", "Receipt", "Receipt"]


def test_the_others_resend_when_the_thread_that_carries_them_is_interrupted(peer):
    def interrupt_the_carrier(client):
        send = client._coalescer._send

        def once(_):
            client._coalescer._send = send
            interrupt()

        client._coalescer._send = once

    results = in_threads(peer, interrupt_the_carrier, timeout=60)

    assert kinds(results) == ["KeyboardInterrupt", "Receipt", "Receipt"]


def test_the_main_thread_carries_for_nobody(peer, monkeypatch):
    monkeypatch.setattr(ThreadCoalescer, "_gather", interrupt)
    with Client(peer.url) as client, ThreadPoolExecutor(1) as pool:
        pool.submit(client.set_line, "hung")
        eventually(lambda: peer.singles)
        try:
            assert client.set_line("a").changed
        finally:
            peer.thaw.set()


def test_a_cancelled_task_is_left_out_if_it_can_be_and_strands_no_other(peer):
    peer.for_bundles = "hang"

    async def cancelling(client):
        early, late, *others = [asyncio.create_task(client.set_line(id)) for id in ["early", "late", *IDS]]
        await asyncio.sleep(0)
        early.cancel()
        await until(lambda: peer.bundles)
        late.cancel()
        await asyncio.wait([early, late])
        assert (await client.set_line("meanwhile")).changed
        peer.thaw.set()
        return await asyncio.gather(*others)

    assert kinds(in_tasks(peer, cancelling, retry_seconds=0)) == ["Receipt"] * 3
    assert [order for order, _, _ in peer.bundles[0]] == ["late", *IDS]


@pytest.mark.parametrize("end", ["cancel", "close"])
def test_no_task_is_left_once_all_callers_are_cancelled_or_the_client_is_closed(peer, end):
    peer.for_bundles = "hang"

    async def ending(client):
        before = asyncio.all_tasks()
        calls = asyncio.gather(*map(client.set_line, IDS), return_exceptions=True)
        await until(lambda: peer.bundles)
        started = asyncio.all_tasks() - before
        calls.cancel() if end == "cancel" else await client.aclose()
        await asyncio.wait([calls, *started])
        return len(started)

    assert in_tasks(peer, ending, timeout=60) == len(IDS) + 1


def test_calls_with_different_tokens_share_no_request(peer):
    token = ContextVar("token", default="nobody")

    async def as_its_own(client, name):
        token.set(name)
        await client.set_line(name)

    in_tasks(peer, lambda client: asyncio.gather(*(as_its_own(client, name) for name in "abab")), token=token.get)

    carried = [[(order, sent) for order, _, sent in bundle] for bundle in peer.bundles]
    assert sorted(carried) == [[("a", "Bearer a")] * 2, [("b", "Bearer b")] * 2]
