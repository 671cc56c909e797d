"""A person with rules for several queues sees one at a time, and can tell which."""

import pytest
from playwright.sync_api import expect

from tests.console.reading import rows
from tests.console.story import send
from tests.support.databases import fresh_database
from tests.support.issuers import Issuer, trusting
from tests.support.replicas import Replica
from tests.support.tokens import WITH_TOKENS, as_admin


def ask(id, queue):
    return {"type": "ask", "id": id, "ask": {"queue": queue}}


@pytest.fixture(scope="module")
def site(postgres):
    with (
        Issuer() as issuer,
        fresh_database(postgres) as url,
        Replica(url, *trusting(issuer), **WITH_TOKENS) as replica,
    ):
        as_admin(replica)
        queues = [{"type": "declare_queue", "path": f"root.{name}"} for name in "abc"]
        send(replica.http, "default", *queues, *(ask(f"job-{name}", f"root.{name}") for name in "abc"))
        rules = [issuer.group(replica, "reader", cluster="default", queue=f"root.{name}") for name in "ab"]
        other = replica.new_cluster()
        rules.append(issuer.group(replica, "reader", cluster=other, queue="root.c"))
        yield replica, issuer.member(*rules), other


@pytest.fixture
def signed_in(site, page):
    replica, token, _ = site
    page.request.post(f"{replica.url}/sign-in", form={"token": token}, max_redirects=0)
    page.goto(replica.url)
    return page


def switch(page):
    return page.get_by_role("group", name="Your queues")


def test_the_chosen_queue_stays_chosen_from_page_to_page_and_is_followed_live(site, signed_in):
    page, refused = signed_in, []
    page.on("response", lambda response: response.status >= 400 and refused.append(response.url))
    assert rows(page, "#team b") == ["root.a"]

    switch(page).get_by_role("link", name="root.b").click()
    for name in ("Queues", "Usage", "Statements", "Log", "Line"):
        page.locator("nav").get_by_role("link", name=name).click()
        expect(page.locator("nav [aria-current]")).to_have_text(name)
        assert rows(page, "#team b") == switch(page).locator("[aria-current]").all_inner_texts() == ["root.b"], name
    with page.expect_response(lambda response: "/events?" in response.url) as followed:
        with page.expect_request(lambda request: "/events?" in request.url):
            page.reload()
        send(site[0].http, "default", ask("job-next", "root.b"))

    assert [event["data"]["id"] for event in followed.value.json()["items"]] == ["job-next"]
    expect(page.locator("#line td.name")).to_have_text(["job-b", "job-next"])
    assert refused == []


def test_a_download_and_a_search_are_of_the_queue_on_show(site, signed_in):
    page = signed_in
    page.locator("nav").get_by_role("link", name="Usage").click()
    page.goto(page.url.partition("?")[0])
    link = page.get_by_role("link", name="Download CSV").evaluate("link => link.href")
    assert "queue=root.a" in link and page.request.get(link).ok

    page.locator("#find").fill("job-b")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Nothing matches")
    switch(page).get_by_role("link", name="root.b").click()
    expect(page.locator("h1")).to_contain_text("job-b pending")

    page.goto(f"{site[0].url}/console/clusters/default/waits")
    switch(page).get_by_role("link", name="root.b").click()
    expect(page.locator("#team b")).to_have_text("root.b")
    page.locator("#find").fill("job-b")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("job-b pending")


def test_the_menu_has_the_clusters_of_every_rule(site, signed_in):
    assert set(signed_in.locator(".menu a").all_text_contents()) == {"default", site[2]}
