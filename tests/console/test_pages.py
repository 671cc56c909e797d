"""What the console's pages show, in Chromium."""

import csv
import re
from html import unescape
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.console.reading import cells, conditions, labels, rows, words
from tests.console.story import FORMULA, MARKUP, PAGES, allocate, at, node, send, step


def test_the_map_shows_each_device_in_its_condition_and_a_split_gpu_by_its_instances(page, console):
    page.goto(f"{console}/map")

    assert conditions(page) == {
        "n1-gpu0": "whole",
        "n1-gpu1": "shared",
        "n1-gpu2": "free",
        "n1-gpu3": "conflict",
        "n1-gpu4": "unhealthy",
        "n2-gpu0": "unavailable",
        "mig0": "whole",
        "mig1": "free",
    }


def test_the_map_holds_six_thousand_devices_and_a_filter_has_a_url(page, server, cluster):
    send(server.http, cluster, *(node(f"n{index}", 8) for index in range(750)), allocate("a", "n749-gpu7"))
    page.goto(f"{server.url}/console/clusters/{cluster}/map")
    expect(page.locator("#map .cell")).to_have_count(6000)

    page.get_by_role("link", name="Whole 1").click()

    expect(page.locator("#map .name")).to_have_text(["n749"])
    assert page.url.endswith("/map?state=whole")


def test_a_timeline_shows_who_held_what_and_marks_what_went_wrong(page, console):
    page.goto(f"{console}/nodes/n1?from={at(0)}&to={at(10)}")

    assert labels(page.locator(".lane .grant")) == ["ml/train-0", f"{MARKUP} · 50%", "flaky", "batch", "serve", "stray"]
    marks = {kind: labels(page.locator(f".lane .mark.{kind}")) for kind in ("rolled_back", "evicted", "conflicted")}
    assert marks == {"rolled_back": ["flaky"], "evicted": ["batch"], "conflicted": ["stray"]}
    bar = page.locator(".grant[aria-label^=batch] svg")
    assert (bar.get_attribute("x"), bar.get_attribute("width")) == ("30.000%", "20.000%")


def test_a_timeline_of_the_past_knows_nothing_of_what_came_later(page, console):
    page.goto(f"{console}/devices/n1-gpu2?at={at(3)}")

    assert "still held" in page.locator(".grant[aria-label^=batch]").get_attribute("aria-label")
    assert page.locator(".lane .mark.evicted").count() == 0


def test_dragging_across_a_timeline_zooms_in(page, console):
    page.goto(f"{console}/devices/n1-gpu2?from={at(0)}&to={at(10)}")
    box = page.locator(".lane").bounding_box()

    page.mouse.move(box["x"] + 0.32 * box["width"], box["y"] + 12)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.48 * box["width"], box["y"] + 12, steps=3)
    page.mouse.up()

    expect(page.locator(".lane .grant")).to_have_text(["batch"])
    assert "/devices/n1-gpu2?from=2026-03-01T03" in page.url


def test_an_allocation_tells_its_story_and_why_it_waits(page, console):
    page.goto(f"{console}/allocations/flaky")
    assert [row.split()[0] for row in rows(page, ".story li")] == ["Asked", "Granted", "Began", "Rolled", "Undid"]

    page.goto(f"{console}/allocations/greedy")
    expect(page.locator("#why")).to_contain_text("Quota exceeded")

    page.goto(f"{console}/allocations/train")
    assert page.locator("#why").count() == 0


def test_the_queue_tree_keeps_children_under_their_parent_and_shows_limits(page, console):
    page.goto(f"{console}/queues")

    assert rows(page, ".tree b") == ["root", "ml", "vision", "ml-ops"]
    assert rows(page, "tbody tr:first-child")[1] == "ml GPUs 1.5 2 1 0.5 1 2 0"


def test_the_csv_holds_what_the_chart_shows_and_no_formula(page, console):
    page.goto(f"{console}/usage?by=label:team&queue=root.ml&from={at(0)}&to={at(3)}")
    assert rows(page, "#totals tbody tr") == ["(none) 2 66.7% 2 80", f"{FORMULA} 1 33.3% 1 40"]
    assert page.locator(".columns rect").count() == 4

    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()

    hour = [[f"'{FORMULA}", "1800.000", "73728000.000", "1800.000"], ["", "3600.000", "147456000.000", "3600.000"]]
    sums = ["gpu_seconds", "gpu_memory_mib_seconds", "physical_gpu_seconds", "gpu_hours", "physical_gpu_hours"]
    hours = [["0.500000"] * 2, ["1.000000"] * 2]
    assert list(csv.reader(download.value.path().read_text().splitlines())) == [
        ["\N{BYTE ORDER MARK}start", "label:team", *sums, "tz"],
        *([at(start), *row, *more, "UTC"] for start in (1, 2) for row, more in zip(hour, hours, strict=True)),
    ]


@pytest.fixture(scope="module")
def books(server):
    """A card cut in four and all held, a card that is oversubscribed, a guess, a late report and a pause."""
    cluster = server.new_cluster()
    instances = [{"id": f"mig{index}", "parent": "split", "part": 0.25} for index in range(4)]
    devices = [{"id": "split"}, *instances, {"id": "sliced", "milli": 4000}]
    start = [
        {"type": "declare_node", "id": "n", "devices": devices},
        node("other", 2),
        {"type": "declare_queue", "path": "root.ml", "max_devices": 4, "source": "kueue"},
        *(allocate(f"a{index}", f"mig{index}", queue="root.ml") for index in range(4)),
        allocate("known", "other-gpu0"),
        {"type": "adopt", "id": "guess", "ask": {"gpus": {}}, "node": "other"},
    ]
    late = {"type": "adopt", "id": "late", "ask": {"gpus": {}}, "node": "other", "devices": ["other-gpu0"]}
    waits = {"type": "ask", "id": "waits", "ask": {"gpus": {"count": 2, "models": ["A100"]}}}
    send(server.http, cluster, *(command | {"time": at(0)} for command in start))
    send(server.http, cluster, late | {"started_at": at(4), "ended_at": at(6)}, waits)
    server.http.post(f"/v1/clusters/{cluster}/pause", json={"reason": "driver upgrade"}).raise_for_status()
    server.http.post(f"/v1/clusters/{cluster}/resume").raise_for_status()
    return f"{server.url}/console/clusters/{cluster}"


def test_totals_count_a_card_once(page, books):
    page.goto(f"{books}/map")
    assert rows(page, ".figures b")[0] == "3 of 4"
    page.goto(f"{books}/nodes/n")
    assert rows(page, "h2")[0] == "Devices 1 of 2 physical GPUs in use"
    page.goto(f"{books}/usage?from={at(0)}&to={at(2)}")
    assert rows(page, "#totals tbody tr") == ["root 4 66.7% 4 160", "root.ml 2 33.3% 8 0"]
    assert rows(page, "h2")[0].startswith("6 physical GPU-hours")


def test_a_guess_is_marked_wherever_its_grant_shows(page, books):
    page.goto(f"{books}/map")
    expect(page.locator("#map .assumed")).to_have_attribute("aria-label", "other-gpu1 on other: whole\nguess (assumed)")
    page.goto(f"{books}/nodes/other?from={at(0)}&to={at(2)}")
    assert labels(page.locator(".lane .grant")) == ["known", "(assumed) guess"]
    for path in ("allocations", "allocations/waits", "log"):
        page.goto(f"{books}/{path}")
        assert [" guess " in f" {row}" for row in rows(page, "tr:has(.assumed)")] == [True], path


def test_a_backdated_conflict_is_marked_and_leads_to_its_stretch_of_the_timeline(page, books):
    page.goto(f"{books}/conflicts")
    assert rows(page) == ["closed backdated late other-gpu0 known 2026-03-01 04:00:00 2h"]

    page.get_by_role("link", name="2026-03-01 04:00:00").click()

    expect(page.locator(".lane .grant.conflict")).to_have_text(["late"])


def test_a_queue_shows_its_limit_on_devices_and_where_it_came_from(page, books):
    page.goto(f"{books}/queues/root.ml")

    assert rows(page)[0].startswith("ml limits from kueue Devices, as limits count 4")
    assert rows(page)[1] == "Physical GPUs charged 1"
    assert rows(page)[-1].startswith("Device grants full 4 4 ")


def test_the_log_tells_of_a_pause_and_of_a_finished_run(page, books):
    page.goto(f"{books}/log")

    told = rows(page, "summary")
    assert "Cluster paused (driver upgrade)" in told
    assert any(line.startswith("Reported as finished (stopped): ran on other") for line in told)


def test_the_log_is_searched_by_text_and_by_subject(page, console):
    page.goto(f"{console}/log")
    page.get_by_label("Text", exact=True).fill('</A>"')
    page.get_by_label("Allocation", exact=True).fill("flaky")
    page.keyboard.press("Enter")

    expect(page.locator(".events .badge")).to_have_text(["allocation.rolled_back"])


def test_the_pages_of_the_log_leave_nothing_out(page, server, cluster):
    send(server.http, cluster, *(node(f"n{index}", 0) for index in range(130)))
    page.goto(f"{server.url}/console/clusters/{cluster}/log")
    first = rows(page, "td.n")

    page.get_by_role("link", name="Older").click()

    expect(page.get_by_role("link", name="Newest")).to_be_visible()
    assert first + rows(page, "td.n") == [str(seq) for seq in range(130, 0, -1)]


def test_a_conflict_is_shown_as_it_stood(page, server, cluster):
    stray = {"type": "adopt", "id": "stray", "ask": {"gpus": {}}, "node": "n", "devices": ["n-gpu0"], "time": at(2)}
    before = [command | {"time": at(1)} for command in (node("n", 1), allocate("a", "n-gpu0"))]
    send(server.http, cluster, *before, stray, step("release", "a", time=at(4)))

    def shown(query):
        page.goto(f"{server.url}/console/clusters/{cluster}/conflicts?{query}")
        return rows(page, "td .badge")

    assert [shown(f"at={at(hour)}") for hour in (1, 3, 5)] == [[], ["open"], ["closed"]]
    assert [shown(f"open=true&at={at(hour)}") for hour in (1, 3, 5)] == [[], ["open"], []]


def test_every_page_keeps_text_as_text_fits_a_phone_and_loads_only_from_the_ledger(page, console, server):
    page.set_viewport_size({"width": 360, "height": 700})
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))

    for path in (*PAGES, f"search?q={quote(MARKUP)}", f"log?q={quote(MARKUP)}"):
        assert page.goto(f"{console}/{path}").status == 200, path
        assert page.locator("main img").count() == 0, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path

    page.goto(f"{console}/allocations/notebook")
    expect(page.locator("h1 bdi")).to_have_text(MARKUP)
    assert all(url.startswith(server.url) for url in fetched)


@pytest.mark.parametrize("moment", ["seq=0", f"at={at(3)}", "at=1970-01-01", "at=9000-01-01"])
def test_every_page_can_be_shown_at_any_moment(server, console, moment):
    for path in PAGES:
        response = server.http.get(f"{console}/{path}{'&' if '?' in path else '?'}{moment}")
        assert "As it was" in response.text, path
        assert response.status_code == 200 or "at that moment" in response.text, path


@pytest.mark.parametrize(
    ("path", "status", "advice"),
    [
        ("nodes/nowhere", 404, "Search the log for it"),
        ("nodes/%00", 404, "cannot be an id"),
        ("nothing", 404, "has no page"),
        ("map?at=yesterday", 422, "must be a time such as"),
        ("map?at=0001-01-01T00:00%2B05:00", 422, "must lie between"),
        ("map?seq=999999", 422, "beyond the log"),
        ("log?node=%00", 422, "Clear the filters"),
        ("log?type=nothing", 422, "must be one of"),
        ("allocations?cursor=x", 422, "Clear the filters"),
        ("usage?by=colour", 422, "takes queue"),
        ("usage?tz=Mars", 422, "IANA time zone"),
        (f"usage?from={at(2)}&to={at(1)}", 422, "must be before"),
        (f"usage?step=hour&from={at(0)}&to=2026-05-01", 200, "too many steps to draw"),
        ("nodes/n1?from=1970-01-01&to=9000-01-01", 200, "Who held it"),
        ("allocations?name=nobody", 200, "Show every allocation"),
        ("map?seq=0", 200, "gpuledger node register"),
    ],
)
def test_an_empty_page_or_a_bad_address_says_what_to_do(server, console, path, status, advice):
    response = server.http.get(f"{console}/{path}")

    assert response.status_code == status
    assert advice in response.text
    assert "default-src 'none'" in response.headers["content-security-policy"]


def test_a_reserved_device_says_whom_it_is_kept_for(page, server, cluster):
    evict = {"type": "evict", "id": "a", "attempt": 1, "reason": "preempted", "by": "big", "reserve_seconds": 600}
    send(server.http, cluster, node("n1", 1), allocate("a", "n1-gpu0"))
    send(server.http, cluster, {"type": "ask", "id": "big", "ask": {"gpus": {}}}, evict, {"type": "release", "id": "a"})

    page.goto(f"{server.url}/console/clusters/{cluster}/devices/n1-gpu0")

    expect(page.locator("p.notice")).to_contain_text(["reserved room on it for big"])


def test_a_map_too_large_to_draw_is_summarised_and_its_parts_hold_every_device(server, cluster):
    send(server.http, cluster, *(node(f"n{index:03}", 64, ["A", None][index % 2]) for index in range(160)))

    summary = server.http.get(f"/console/clusters/{cluster}/map").text

    parts = [unescape(link) for link in re.findall(r'class="part"[^>]* href="([^"]*)"', summary)]
    assert len(summary) < 30_000 and "0 of 5,120 GPUs in use" in summary
    devices = [id for link in parts for id in re.findall(r'/devices/([^"]*)"', server.http.get(link).text)]
    assert len(devices) == len(set(devices)) == 160 * 64


def test_a_list_of_several_pages_has_its_total_and_leaves_nothing_out(server, cluster):
    def stray(n, **times):
        return {"type": "adopt", "id": f"s{n}", "ask": {"gpus": {}}, "node": "n", "devices": ["n-gpu0"], **times}

    start = [command | {"time": at(0)} for command in (node("n", 1), allocate("a", "n-gpu0"))]
    strays = [stray(n, started_at=at(1), ended_at=at(2)) if n % 2 else stray(n) for n in range(110)]
    asks = [{"type": "ask", "id": f"w{n}", "ask": {}} for n in range(105)]
    send(server.http, cluster, *start, *strays, *asks)
    before = server.status(cluster)["seq"] - 1

    def pages(path):
        text = server.http.get(path).text
        following = re.search(r'rel="next" href="([^"]*)"', text)
        return [text, *(pages(unescape(following[1])) if following else ())]

    def total(path):
        return {re.search(r'id="total">(\d+)', text)[1] for text in pages(f"/console/clusters/{cluster}/{path}")}

    conflicts = "".join(pages(f"/console/clusters/{cluster}/conflicts"))
    assert re.findall(r'<td class="name">\s*<a[^>]* title="(\w+)"', conflicts) == [f"s{n}" for n in range(109, -1, -1)]
    assert total("conflicts") == {"110"}
    assert total("line") == total("line?queue=root") == {"105"}
    assert (total("allocations?state=any"), total(f"allocations?state=any&seq={before}")) == ({"216"}, {"215"})


def test_the_maps_first_screen_on_a_phone_has_gpus(page, console):
    page.set_viewport_size({"width": 375, "height": 667})

    page.goto(f"{console}/map")

    expect(page.locator("#map .cell").first).to_be_in_viewport()


def test_a_member_that_can_never_fit_is_not_told_that_its_gang_fits(server):
    cluster = server.new_cluster()
    gpus = {"m-1": {}, "m-2": {}, "m-huge": {"count": 9}}
    node = {"type": "declare_node", "id": "n1", "devices": [{"id": "g0"}, {"id": "g1"}]}
    asks = [{"type": "ask", "id": id, "ask": {"application": "gang", "gpus": one}} for id, one in gpus.items()]
    send(server.http, cluster, node, {"type": "declare_application", "id": "gang", "min_members": 2}, *asks)

    assert "m-huge can never fit" in server.http.get(f"/console/clusters/{cluster}/allocations/m-huge").text


def test_an_ask_that_is_now_known_to_have_been_running_is_not_also_counted_as_waiting(server):
    cluster, ids = server.new_cluster(), [f"job-{n}" for n in range(7)]
    asks = [{"type": "ask", "id": id, "ask": {"gpus": {}}, "time": at(1)} for id in (*ids, "waits")]
    runs = [{"type": "adopt", "id": id, "node": "n1", "started_at": at(2), "time": at(4)} for id in ids]
    send(server.http, cluster, node("n1", 8) | {"time": at(1)}, *asks, *runs)

    def shown(path):
        return words(server.http.get(f"/console/clusters/{cluster}/{path}", params={"at": at(3)}))

    assert re.search(r"Allocations held(\d+).* Waiting(\d+)", shown("map")).groups() == ("7", "1")
    assert "job-4 was running on n1; and 2 more." in shown("map")
    assert "job-4 was running on n1; and 2 more." in shown("nodes/n1")
    assert "8 asks waiting Reported later: job-0 was running" in shown("line")
    assert "Reported later: job-6 was running on n1. This" in shown("allocations/job-6")


def run(id, start, end, **ask):
    where = {"node": "n", "devices": ["n-gpu0"], "started_at": start, "ended_at": end}
    return {"type": "adopt", "id": id, "ask": {"gpus": {}, **ask}, **where}


def test_usage_keeps_groups_apart_whose_names_would_be_the_same(page, server, cluster):
    sets = [{}, {"a": "(none)"}, {"a": "x /", "b": "y"}, {"a": "x", "b": "/ y"}]
    runs = (run(f"r{n}", at(5 * n), at(6 * n + 1), labels=labels) for n, labels in enumerate(sets))
    send(server.http, cluster, node("n", 1) | {"time": at(0)}, *runs)

    page.goto(f"{server.url}/console/clusters/{cluster}/usage?by=label:a,label:b&from={at(0)}&to={at(23)}&step=day")

    names = ['x / "/ y"', '"x /" / y', '"(none)" / (none)', "(none) / (none)"]
    assert [row[:2] for row in cells(page, "#totals")] == [[name, str(4 - n)] for n, name in enumerate(names)]
    assert labels(page.locator(".columns rect")) == names


def test_a_timeline_opens_on_the_latest_work_whenever_it_was_reported(server, cluster):
    old = run("old", "2025-01-01T00:00:00Z", "2025-01-02T00:00:00Z")
    send(server.http, cluster, node("n", 1) | {"time": at(0)}, run("b", at(8), at(16)), run("a", at(1), at(2)), old)

    text = words(server.http.get(f"/console/clusters/{cluster}/nodes/n"))

    assert "Who held it 2026-03-01 00:30:00 to 2026-03-01 16:30:00" in text


def test_a_part_of_its_id_finds_an_application_once_whether_or_not_it_has_ended(server, cluster):
    declared = ({"type": "declare_application", "id": id} for id in ("Train-a", "Train-b", "other"))
    ended = ({"type": "end_application", "id": id, "outcome": "completed"} for id in ("Train-a", "other"))
    send(server.http, cluster, *declared, *ended)

    for moment, due in (("", "ab"), ("&seq=1", "a"), ("&seq=3", "ab")):
        text = words(server.http.get(f"/console/clusters/{cluster}/search?q=train{moment}"))
        assert sorted(re.findall(r"application (Train-.|other)", text)) == [f"Train-{letter}" for letter in due]
