"""Signing in at a real provider: a browser to the console, and `gpuledger login` by the device flow."""

import json
import re
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from gpuledger.logins import issuer, stored
from gpuledger.logins.renewing import LoginToken
from ledger import Client, Unauthenticated
from tests.support.command_line import CommandLine
from tests.support.databases import fresh_database
from tests.support.needs import CHECKOUT, missing, program
from tests.support.replicas import Replica, free_port
from tests.support.servers import running
from tests.support.tokens import WITH_TOKENS, as_admin, make_token
from tests.support.waiting import eventually

SECRET = "a secret: with+signs"
DEVICE = ["urn:ietf:params:oauth:grant-type:device_code", "refresh_token"]


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    """The provider is on `localhost`, which to a browser is another site than the ledger's 127.0.0.1."""
    if not (CHECKOUT / "tests" / "node_modules" / "oidc-provider").exists():
        missing("oidc-provider is not installed: run `npm ci --prefix tests`")
    port = free_port()
    provider = f"http://localhost:{port}"
    options = f"--oidc-issuer={provider}", "--oidc-audience=terminal", "--oidc-client-id=ledger"
    env = WITH_TOKENS["env"] | {"GPULEDGER_OIDC_CLIENT_SECRET": SECRET}
    with fresh_database(postgres) as url:
        replica = Replica(url, *options, auth=True, env=env)
        console = {"client_secret": SECRET, "redirect_uris": [f"{replica.url}/sign-in/callback"]}
        terminal = {"token_endpoint_auth_method": "none", "response_types": [], "redirect_uris": []}
        clients = [
            {"client_id": "ledger", "grant_types": ["authorization_code", *DEVICE], **console},
            {"client_id": "terminal", "grant_types": DEVICE, **terminal},
        ]
        settings = json.dumps({"port": port, "clients": clients, "seconds": {"ledger": 3600, "terminal": 6}})
        command = [program("node"), CHECKOUT / "tests" / "support" / "provider.mjs", settings]
        with running(command, tmp_path_factory.mktemp("provider") / "log"), as_admin(replica):
            eventually(lambda: httpx.get(f"{provider}/jwks", trust_env=False), ignoring=(httpx.TransportError,))
            make_token(replica, "ops", "scheduler", oidc_issuer=provider, oidc_claims={"groups": "ops"})
            yield SimpleNamespace(ledger=replica, provider=provider)


@pytest.fixture
def run(site, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    return CommandLine(site.ledger.url, "default")


def agree(page, name):
    page.fill("[name=login]", name)
    page.fill("[name=password]", "any")
    page.get_by_role("button", name="Sign-in").click()
    page.get_by_role("button", name="Continue").click()


def log_in(run, page, name, *options, exits=0):
    with run.start("login", *options) as process:
        try:
            said = process.stderr.readline() + process.stderr.readline()
            url, code = re.search(r"open (\S+) and confirm the code (\S+)", said).groups()
            page.goto(url)
            expect(page.locator("code")).to_have_text(code)
            page.get_by_role("button", name="Continue" if name else "Abort").click()
            if name:
                agree(page, name)
            printed = "".join(process.communicate(timeout=60))
        finally:
            process.kill()
    assert process.returncode == exits, printed
    return printed


def test_a_browser_signs_in_and_lands_on_the_page_that_it_wanted(site, page):
    wanted = f"{site.ledger.url}/console/clusters/default/allocations?state=bound"
    page.goto(wanted)

    page.get_by_role("link", name="Single sign-on").click()
    agree(page, "ann+ops")

    expect(page).to_have_url(wanted)
    assert page.evaluate("fetch('/v1/whoami').then(answer => answer.json())")["name"] == f"{site.provider}#ann+ops"
    (cookie,) = page.context.cookies(site.ledger.url)
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Strict")
    assert SECRET not in site.ledger.log


def test_a_browser_of_someone_with_no_rule_is_told_so(site, page):
    page.goto(f"{site.ledger.url}/sign-in")

    page.get_by_role("link", name="Single sign-on").click()
    agree(page, "bob+sales")

    expect(page.get_by_role("alert")).to_contain_text(f"No rule gives {site.provider}#bob+sales a role")
    assert page.context.cookies(site.ledger.url) == []


def test_a_login_is_private_renews_itself_and_goes_to_no_other_ledger(site, run, page, tmp_path):
    name, url = f"{site.provider}#cy+ops", site.ledger.url

    assert f"Logged in as {name}." in log_in(run, page, "cy+ops", "--oidc-client-id=terminal")

    (file,) = tmp_path.rglob("*.json")
    assert [stat.S_IMODE(one.stat().st_mode) for one in (file, file.parent)] == [0o600, 0o700]
    other = url.replace("127.0.0.1", "localhost")
    assert [LoginToken.find(urls) for urls in (other, f"{url},{other}", f"{url}/other")] == [None] * 3
    (first,) = stored.naming_any_of([url])
    eventually(lambda: time.time() > first.ends)
    # The provider ends a login whose refresh token is used twice.
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(lambda token: token(), [LoginToken(first) for _ in range(4)]))) == 1
    run("node", "declare", "n1", "--gpus", 1)
    assert site.ledger.http.get("/v1/clusters/default/events?node=n1").json()["items"][0]["actor"] == name

    (last,) = stored.naming_any_of([url])
    assert run("logout").stdout == "Logged out.\n"
    assert not file.exists()
    with pytest.raises(Unauthenticated, match="invalid_grant"):
        issuer.renew(last)
    with Client(url, token=LoginToken(first)) as client, pytest.raises(Unauthenticated, match="logged out"):
        client.status()


def test_a_client_with_a_secret_needs_it_and_a_person_may_say_no(run, page, tmp_path):
    assert "set GPULEDGER_OIDC_CLIENT_SECRET" in run("login", exits=1).stderr
    run.env["GPULEDGER_OIDC_CLIENT_SECRET"] = SECRET

    assert "access_denied" in log_in(run, page, None, exits=1)

    assert not list(tmp_path.rglob("*.json"))
