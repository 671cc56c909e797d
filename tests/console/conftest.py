import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.console import history
from tests.console.story import STORY, send
from tests.support.databases import fresh_database
from tests.support.needs import program
from tests.support.replicas import Replica
from tests.support.tokens import WITH_TOKENS, as_admin

expect.set_options(timeout=60_000)


# Playwright keeps an event loop running in this thread, so it must be gone before other folders' tests start theirs.
@pytest.fixture(scope="package")
def window():
    """One for all tests: Chromium spends more on a new window than most tests do on their pages."""
    path = shutil.which("chromium") or shutil.which("google-chrome") or program("chromium")
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=path).new_context()
        context.set_default_timeout(60_000)
        yield context


@pytest.fixture
def page(window):
    """A page in which no script may fail and nothing may break the content security policy."""
    page, faults = window.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    yield page
    page.evaluate("origin === 'null' || localStorage.clear()")
    page.close()
    window.clear_cookies()
    assert faults == []


@pytest.fixture(scope="session")
def console(server):
    """The console's URL for a cluster that has lived through `STORY`, and that no test changes."""
    cluster = server.new_cluster()
    send(server.http, cluster, *STORY)
    return f"{server.url}/console/clusters/{cluster}"


@pytest.fixture(scope="package")
def lived(postgres):
    """A replica with tokens whose `default` has lived through `history`, and that no test changes."""
    with fresh_database(postgres) as url, Replica(url, **WITH_TOKENS) as replica:
        history.play(as_admin(replica))
        yield replica


@pytest.fixture(scope="package")
def reader(lived):
    with history.Caller(lived, "reader") as caller:
        yield caller


@pytest.fixture(scope="package")
def team(lived):
    with history.Caller(lived, "vision", queue=history.TEAM) as caller:
        yield caller
