"""Following the log, travelling in time, the keyboard, and signing in."""

import re

from playwright.sync_api import expect

from tests.console.story import allocate, node, send
from tests.support.waiting import eventually

ADMIN = "an-admin-token-for-the-console"


def test_a_page_follows_the_log_without_disturbing_what_is_being_typed(page, server, cluster):
    page.goto(f"{server.url}/console/clusters/{cluster}/map")
    expect(page.get_by_text("No nodes yet")).to_be_visible()
    send(server.http, cluster, node("n1", 2))
    page.get_by_label("Filter by node").press_sequentially("half-ty")

    send(server.http, cluster, allocate("a", "n1-gpu1"))

    expect(page.locator("#map .cell")).to_have_class(["cell free", "cell whole"])
    expect(page.locator("#status")).to_contain_text("Head 3")
    expect(page.get_by_label("Filter by node")).to_be_focused()
    expect(page.get_by_label("Filter by node")).to_have_value("half-ty")


def test_an_opened_event_stays_open_as_newer_ones_arrive(page, server, cluster):
    send(server.http, cluster, node("n1", 1))
    page.goto(f"{server.url}/console/clusters/{cluster}/log")
    page.locator("#event-1 summary").click()

    send(server.http, cluster, node("n2", 1), node("n3", 1))

    expect(page.locator("td.n")).to_have_text(["3", "2", "1"])
    expect(page.locator("pre:visible")).to_contain_text('"id": "n1"')


def test_the_chosen_moment_goes_along_from_page_to_page(page, console):
    page.goto(f"{console}/map")
    page.locator("#at").fill("2026-03-01T03:30")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.locator("#mode")).to_have_text("As it was")

    page.locator(".cell[aria-label^=n1-gpu2]").click()
    expect(page.locator("h1")).to_have_text("n1-gpu2 whole")
    page.get_by_role("link", name="Back to live").click()
    expect(page.locator("h1")).to_have_text("n1-gpu2 free")
    page.go_back()
    expect(page.locator("h1")).to_have_text("n1-gpu2 whole")


def test_the_slider_and_the_brackets_step_through_the_log(page, console):
    page.goto(f"{console}/map")
    page.locator("#scrub").fill("1")
    expect(page.locator("#map .name")).to_have_text(["n1"])

    page.keyboard.press("]")

    expect(page.locator("#map .name")).to_have_count(2)
    assert page.url.endswith("/map?seq=2")


def test_the_keyboard_reaches_devices_pages_and_names(page, console):
    page.goto(f"{console}/map?q=n1")
    page.locator("#map").focus()
    for key in ("ArrowRight", "ArrowDown", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#tip")).to_contain_text("ml/train-0")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("n1-gpu0 whole")

    page.wait_for_load_state()
    page.keyboard.type("gq")
    expect(page.locator("h1")).to_have_text("Queues 4 queues")

    page.wait_for_load_state()
    page.keyboard.type("/ml/train-0\n")
    expect(page).to_have_url(f"{console}/allocations/train")


def test_the_theme_is_the_systems_until_another_is_chosen(page, console):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{console}/queues")
    expect(page.locator("nav")).to_have_css("background-color", "rgb(23, 28, 37)")

    page.locator("#theme").click()
    page.reload()

    expect(page.locator("nav")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_token_opens_only_its_cluster_and_the_page_outlasts_a_restart(page, start_replica):
    replica = start_replica(auth=True, env={"GPULEDGER_ADMIN_TOKEN": ADMIN})
    replica.http.headers["Authorization"] = f"Bearer {ADMIN}"
    mine, other = replica.new_cluster(), replica.new_cluster()
    send(replica.http, other, node("secret", 1))
    token = replica.http.post("/v1/tokens", json={"name": "viewer", "role": "reader", "cluster": mine}).json()["token"]

    page.goto(replica.url)
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{replica.url}/console/clusters/{mine}/overview")
    assert other not in page.content()
    assert page.request.get(f"{replica.url}/console/clusters/{other}/map").status == 403

    replica.kill()
    expect(page.locator("#offline")).to_be_visible()
    replica.start()
    expect(page.locator("#status")).to_contain_text("Epoch 2")
    expect(page.locator("#offline")).to_be_hidden()
    send(replica.http, mine, node("n1", 1))
    expect(page.locator("#total")).to_have_text("1 physical GPU on 1 node")

    page.get_by_role("button", name="Sign out").click()
    expect(page).to_have_url(re.compile("/sign-in"))
    page.goto(f"{replica.url}/console/clusters/{mine}/map")
    expect(page.get_by_label("Token")).to_be_visible()


def test_a_page_that_is_behind_says_so_and_its_tooltip_follows_it(page, server, cluster):
    send(server.http, cluster, node("n1", 1))
    page.goto(f"{server.url}/console/clusters/{cluster}/map")
    page.locator("#map .cell").hover()
    expect(page.locator("#tip")).to_contain_text("free")
    held_up = []
    page.route("**/map", lambda route: held_up.append(route))

    send(server.http, cluster, allocate("a", "n1-gpu0"))
    expect(page.locator("#mode")).to_have_text("Behind")
    expect(page.locator("#age")).to_contain_text(" s ago")
    eventually(lambda: page.evaluate("true") and held_up)
    held_up[0].continue_()

    expect(page.locator("#tip")).to_contain_text("whole")
    expect(page.locator("#mode")).to_have_text("Live")


def test_a_page_of_the_past_goes_when_its_browser_signs_out(page, reader):
    reader.open(page, "allocations", seq=20)
    expect(page.get_by_text("secret/one")).to_be_visible()

    page.request.post(f"{reader.url}/sign-out", max_redirects=0)

    expect(page.get_by_label("Token")).to_be_visible()
