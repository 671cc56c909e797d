"""A token that is limited to a queue learns no more in the console than over the API."""

import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from api.console import teams
from tests.console.history import API, BETWEEN, CONSOLE, MARCH, RIVAL, TEAM
from tests.console.reading import rows
from tests.console.story import send
from tests.support.tokens import make_token
from tests.surface import rest

SEEDS = [
    *("allocations?state=any", "statements/2025-02", "statements/2025-03?by=label:project", "search?q=r-", "log?q=r-"),
    *(f"usage?from=2025-01-01&by={by}" for by in ("queue", "label:project", "application", "node,device")),
    *("usage.csv?from=2025-01-01&by=queue,label:project", "allocations?state=any&node=a1", "line?allocation=r-7"),
    *("allocations/nobody", "usage?by=nothing", "search?q=r-1", "search?q=v1", "search?q=gang", "search?q=root"),
    *(f"waits?from=2025-01-01&by=label:project&show={figure}" for figure in ("unknown", "waiting")),
    "failures?from=2025-01-01&by=queue,actor&show=count",
]


def crawl(caller, paths):
    """Every page that links lead to, by the first link to it."""
    seeds = [f"{CONSOLE}/{path}" for path in paths]
    waiting, seen = seeds[:], set()
    while waiting:
        url = waiting.pop(0)
        if url not in seen and (url in seeds or urlsplit(url).path not in seen):
            seen |= {url, urlsplit(url).path}
            response = caller.http.get(url, headers={"Accept": "text/html"}, follow_redirects=True)
            yield url, response
            links = map(unescape, re.findall(r'href="(/[^"]*)"', response.text))
            waiting += [link for link in links if "/static/" not in link and "/statements/" not in link]


def test_no_page_that_a_team_can_reach_shows_anything_of_another_team(team, reader):
    head = reader.api("status")["seq"]
    past = [f"{page}?{when}" for page in sorted(teams.LISTS) for when in (f"at={BETWEEN}", f"seq={head - 1}")]
    past += [f"allocations/job-waits?seq={head - 1}", f"applications/gang?at={BETWEEN}"]

    pages = dict(crawl(team, [*SEEDS, *past]))

    assert {urlsplit(url).path.split("/")[4] for url in pages if url.count("/") > 3} >= teams.LISTS | teams.SUBJECTS
    assert [url for url, page in pages.items() if "secret" in page.text.lower()] == []
    assert {url: page.status_code for url, page in pages.items() if page.status_code not in (200, 404, 422)} == {}
    # The same seeds do show the other team to somebody who may see it.
    assert sum("secret" in reader.http.get(f"{CONSOLE}/{path}").text for path in SEEDS[:12]) >= 11


@pytest.mark.parametrize("text", ["secret/one", "secret-gang", RIVAL, "SECRET"])
def test_a_search_does_not_confirm_another_teams_names(team, text):
    assert "Nothing matches" in team.get("search", q=text).text
    assert "No allocation matches" in team.get("allocations", name=text).text
    assert "No event matches" in team.get("log", q=text).text


def test_every_other_page_is_closed_to_a_team_and_says_so_as_a_page(team):
    routes = [fact.partition(":")[0].removeprefix("/console/clusters/{cluster}/") for fact in rest.console()]
    paths = [re.sub(r"\{\w+\}", "a1", one) for one in routes if one.split("/")[0] not in {"", *teams.LISTS}]
    paths = [*(set(paths) - {"applications/a1"}), "a-page-added-later", "allocations/r-1", "applications/secret-gang"]
    paths += ["allocations/r-1/more", "usage/more", "queues/root", f"queues/{RIVAL}"]
    answers = [team.get(path) for path in paths]
    answers += [team.get(page, queue=queue) for page in teams.LISTS for queue in ("root", RIVAL)]

    assert {"map", "nodes/a1", "conflicts"} <= set(paths)
    for answer in answers:
        assert answer.status_code == 403, answer.url
        assert "<h1>Not open to you</h1>" in answer.text and "content-security-policy" in answer.headers
    assert team.http.get(f"{CONSOLE}/map").json()["code"] == "forbidden"


def test_a_teams_figures_and_counts_are_those_of_the_api(page, team):
    team.open(page, "allocations", state="any")
    expect(page.locator("#total")).to_have_text(f"{len(team.api('allocations')['items'])} in any state")
    assert rows(page, "nav a") == ["Allocations", "Line", "Queues", "Usage", "Waits", "Failures", "Statements", "Log"]

    team.open(page, "usage", **MARCH)
    hours = team.api("usage", **MARCH)["items"][0]["physical_gpu_seconds"] / 3600
    assert float(rows(page, "h2")[0].split()[0].replace(",", "")) == pytest.approx(hours, abs=0.005)

    team.open(page, "statements/2025-03")
    assert rows(page, "#sum") == [f"{float(team.api('statements/2025-03')['total']):,.2f} USD"]

    team.open(page, "line")
    own = [entry for entry in team.api("line")["items"] if entry["queue"]]
    assert [row.split()[:2] for row in rows(page)] == [[str(one["place"]), one["name"]] for one in own]
    expect(page.locator("#total")).to_have_text("5 asks of 6 waiting")

    team.open(page, "log")
    assert rows(page, "td.n") == [str(event["seq"]) for event in reversed(team.api("events")["items"])]


def test_a_team_signs_in_to_its_own_page_which_follows_its_place_in_line(page, lived):
    cluster = lived.new_cluster()
    queues = [{"type": "declare_queue", "path": path} for path in (TEAM, RIVAL)]
    asks = [{"type": "ask", "id": id, "ask": {"queue": queue}} for id, queue in (("first", RIVAL), ("ours", TEAM))]
    send(lived.http, cluster, *queues, *asks)
    token = make_token(lived, "lead", "reader", cluster=cluster, queue=TEAM)["token"]
    fetched = []
    page.on("response", lambda response: "/v1/" in response.url and fetched.append(response.url.split("?")[0]))

    page.goto(f"{lived.url}/sign-in#{token}")
    expect(page).to_have_url(f"{lived.url}/console/clusters/{cluster}/allocations")
    page.get_by_role("link", name="Line").click()
    expect(page.locator("#line td b")).to_have_text("2")
    send(lived.http, cluster, {"type": "release", "id": "first"})

    expect(page.locator("#line td b")).to_have_text("1")
    api = lived.url + API.replace("default", cluster)
    assert set(fetched) <= {f"{api}/status", f"{api}/events"}
