"""A question that nobody waits for is stopped, unless it ends soon: that would cost the process and its states."""

import asyncio
import os

import pytest

from ledger.core.model.refusals import TooLarge
from projections.history import past
from projections.history.queries import Moment
from tests.support.locks import locked, waiting
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def url(ledger):
    ledger.submit("default", [{"type": "declare_node", "id": "n"}])
    return ledger.database.conninfo


def process_id(replay):
    return os.getpid()


@pytest.fixture
def ask(ledger, monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    return lambda: ledger.loop.create_task(ledger.queries.ask("default", Moment(seq=0), process_id))


def until(ledger, probe):
    return ledger.run(asyncio.to_thread(eventually, probe, 30))


def test_a_short_question_is_let_finish_and_one_that_waits_its_turn_is_dropped(ledger, url, ask, monkeypatch):
    monkeypatch.setattr(past, "GRACE_SECONDS", 600)
    process = ledger.run(ask())

    with locked(url, "snapshots"):
        running = ask()
        until(ledger, lambda: waiting(url))
        queued = ask()
        until(ledger, lambda: ledger.queries.past._waiting.total == 2)
        running.cancel()
        queued.cancel()
        until(ledger, queued.cancelled)

    assert ledger.run(ask()) == process
    assert running.cancelled()


def test_a_long_question_is_stopped_in_postgres_too(ledger, url, ask, monkeypatch):
    monkeypatch.setattr(past, "GRACE_SECONDS", 0)

    with locked(url, "snapshots"):
        running = ask()
        until(ledger, lambda: waiting(url))
        running.cancel()

        until(ledger, lambda: running.cancelled() and not waiting(url))
    assert ledger.run(ask())


def test_a_question_that_takes_too_long_is_refused(ledger, url, ask, monkeypatch):
    monkeypatch.setattr(past, "QUESTION_SECONDS", 0.01)

    with locked(url, "snapshots"), pytest.raises(TooLarge):
        ledger.run(ask())
