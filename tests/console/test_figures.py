"""Each page against the API, over one history, in a zone other than UTC."""

import csv
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.console.history import BETWEEN, MARCH, SKIPPED, TEAM, TWICE, ZONE
from tests.console.reading import cells, conditions, labels, local, number, rows, words

NONE = "\N{EN DASH}"


def test_a_past_time_has_the_holders_that_who_names_and_says_that_they_were_reported_later(page, reader):
    who = reader.api("grants", at=BETWEEN)["items"]

    reader.open(page, "nodes/a1", at=BETWEEN)
    shown = [(row[0], row[-1]) for row in cells(page, "#holders")]
    assert shown == [(one["name"], local(one["granted_at"])) for one in who if one["node"] == "a1"]
    assert [row[3] for row in cells(page, ".tight")] == ["free", "free", "whole", "shared"]

    reader.open(page, "map", at=BETWEEN)
    taken = {id for id, condition in conditions(page).items() if condition != "free"}
    assert taken == {device for one in who for device in one["devices"]}
    assert labels(page.locator("#map .late")) == ["a1-gpu2 on a1, index 2: whole", "a10-gpu0 on a10, index 0: whole"]
    assert rows(page, ".figures b")[2] == str(len(who))

    assert "a1-gpu1 free Reported later: vision/gone had already left a1." in words(
        reader.get("devices/a1-gpu1", at=BETWEEN)
    )
    assert "a1-gpu2 whole Reported later: vision/late was running" in words(reader.get("devices/a1-gpu2", at=BETWEEN))
    for path in ("allocations", "allocations/job-gone", "queues"):
        assert "This page shows what the log knew then." in words(reader.get(path, at=BETWEEN)), path


def test_a_position_shows_what_the_log_knew_in_its_holders_and_its_timeline_alike(page, reader):
    seq = reader.api("position", at=BETWEEN)["seq"]

    reader.open(page, "nodes/a1", seq=seq)

    known = reader.api("grants", node="a1", seq=seq)["items"]
    assert [row[0] for row in cells(page, "#holders")] == [one["name"] for one in known if not one["ended_at"]]
    assert [label.split()[0] for label in labels(page.locator(".lane .grant"))] == [one["name"] for one in known]


def test_a_month_typed_in_a_zone_is_that_zones_month(page, reader):
    reader.open(page, "usage", tz="UTC")
    page.locator("#zone").fill(ZONE)
    page.keyboard.press("Enter")
    expect(page.locator("#page")).to_have_attribute("data-zone", ZONE)
    page.get_by_label("From").fill("2025-03-01T00:00")
    page.get_by_label("To", exact=True).fill("2025-04-01T00:00")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("h2").first).to_contain_text(f"2025-03-01 00:00:00 to 2025-04-01 00:00:00, {ZONE}")

    due = {
        one["key"]["queue"]: one["physical_gpu_seconds"] / 3600
        for one in reader.api("usage", by="queue", **MARCH)["items"]
    }
    assert {row[0]: number(row[1]) for row in cells(page, "#totals")} == pytest.approx(due, abs=0.005)
    assert due[TEAM] == 719
    page.goto(reader.url)
    assert page.url.endswith("?tz=America%2FLos_Angeles")


def test_last_month_and_its_csv_are_in_the_zone(reader):
    text = reader.get("usage", at="2025-04-10T00:00").text
    link = unescape(re.search(r'href="([^"]*)"[^>]*>Last month', text)[1])

    plain = reader.http.get(link.replace("/usage?", "/usage.csv?") + "&step=day&by=queue&queue=root.vision.lab")

    days = reader.api("usage", step="day", tz=ZONE, queue="root.vision.lab", **MARCH)["items"]
    found = [
        (row["start"], float(row["physical_gpu_hours"]), row["tz"]) for row in csv.DictReader(plain.text.splitlines())
    ]
    assert found == [(day["start"], day["physical_gpu_seconds"] / 3600, ZONE) for day in days]
    assert plain.content.startswith(b"start,")


@pytest.mark.parametrize(
    "path",
    [
        "overview",
        "capacity",
        "waits",
        "failures",
        "map",
        "nodes/a1",
        "allocations",
        "allocations/job-late",
        "line",
        "queues",
        "usage",
        "conflicts",
        "log",
    ],
)
def test_the_zone_travels_in_every_link_and_form_and_no_time_is_left_in_utc(reader, path):
    text = reader.get(path).text

    links = [link for link in re.findall(r'href="(/console/clusters[^"]*)"', text) if "tz=America" not in link]
    forms = [form for form in re.findall(r"<form(?![^>]*method).*?</form>", text, re.S) if 'name="tz"' not in form]
    assert (links, forms) == ([], [])
    shown = re.sub(r'<pre>.*?</pre>|(href|value)="[^"]*"', "", text, flags=re.S)
    assert not re.findall(r"\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z| UTC)", shown)


def test_a_wall_time_that_came_twice_or_never_is_not_guessed(page, reader):
    assert f"skipped {SKIPPED.replace('T', ' ')}" in words(reader.get("usage", to=SKIPPED))
    assert reader.open(page, "devices/a1-gpu0", at=TWICE).status == 422

    page.get_by_role("link", name="01:30:00 PST").click()
    page.get_by_role("button", name="Go", exact=True).click()

    expect(page).to_have_url(re.compile("at=2025-11-02T01%3A30%3A00-08%3A00"))
    (holder,) = cells(page, "#holders")
    assert (holder[0], holder[-1]) == ("vision/second-half-past-one", "2025-11-02 01:30:00-08:00")


def test_a_timelines_ticks_follow_the_zones_clocks_through_a_change(reader):
    text = reader.get("nodes/a1", **{"from": "2025-11-01T23:30", "to": "2025-11-02T03:30"}).text

    assert re.findall(r'y="16">([^<]*)', text) == ["00:00", "01:00", "01:00", "02:00", "03:00"]
    year = reader.get("nodes/a1", **{"from": "2024-12-02", "to": "2025-12-02"}).text
    places = {text: float(x) for x, text in re.findall(r'x="([\d.]+)%" y="16">([^<]*)', year)}
    assert [*places] == ["Jan 2025", "Apr 2025", "Jul 2025", "Oct 2025"]
    assert places["Jan 2025"] == pytest.approx(100 * 30 / 365, abs=0.001)


@pytest.mark.parametrize("month", ["2025-02", "2025-03", "2025-11"])
def test_a_statement_has_the_apis_lines_and_total(page, reader, month):
    due = reader.api(f"statements/{month}")

    reader.open(page, f"statements/{month}", tz="Asia/Tokyo")

    for table, lines in (("#lines", due["lines"]), ("#adjustments", due["adjustments"])):
        shown = [row[-4:] for row in cells(page, table) if len(row) > 2]
        assert [(queue, model, number(hours.split()[0]), number(amount)) for queue, model, hours, amount in shown] == [
            (one["queue"], one["model"], round(one["physical_gpu_seconds"] / 3600, 3), float(one["amount"]))
            for one in lines
        ]
        assert ["assumed" in row[2] for row in shown] == [bool(one["assumed_seconds"]) for one in lines]
    assert rows(page, "#sum") == [f"{float(due['total']):,.2f} USD"]
    assert rows(page, "#period") == [f"{local(due['start'])} to {local(due['end'])}, {ZONE}"]
    page.emulate_media(media="print")
    expect(page.locator("nav")).to_be_hidden()


def test_the_line_is_the_apis_with_names_for_ids(page, reader):
    line = reader.api("line")["items"]

    reader.open(page, "line")

    shown = cells(page, "#line")
    assert [(int(row[0]), row[1].split()[0]) for row in shown] == [(one["place"], one["name"]) for one in line]
    assert [row[-1].split()[1].rstrip(":") for row in shown[1:]] == [one["name"] for one in line[:-1]]
    assert ["reserved" in row[1] for row in shown] == [one["reserved"] for one in line]


def test_an_ask_waits_for_its_gangs_reason_or_can_never_fit(reader):
    gang = reader.api("applications/gang/explain")
    member, never = words(reader.get("allocations/job-m1")), words(reader.get("allocations/job-never"))

    assert gang["summary"] in member and "Gang incomplete" not in member
    assert all(holder["name"] in member for holder in gang["in_the_way"])
    assert "vision/never can never fit: no node has more than 4 of the 6 devices" in never
    assert "In the way" not in never


def test_a_queue_borrows_only_beyond_what_it_is_guaranteed_in_any_way(page, reader):
    reader.open(page, f"queues/{TEAM}")

    shown = [(row[1], row[2], row[6] if len(row) > 6 else None) for row in cells(page, ".tree")]
    used, held = reader.api(f"queues/{TEAM}")["used"], reader.api("grants", queue=TEAM, open=True)["items"]
    assert [number(row[1]) for row in shown[:2]] == [used["gpu_milli"] / 1000, sum(g["physical_share"] for g in held)]
    assert ("A100 GPUs", "2.25", NONE) in shown
    # Its child is guaranteed one instance by model, and holds two.
    assert [row[2] for row in shown if row[2]] == [NONE] * (len(shown) - 4) + ["1", "1"]
    for when in ({}, {"seq": reader.api("status")["seq"] - 1}):
        beyond = [reader.api(f"queues/{path}", **when)["beyond_guarantee"] for path in (TEAM, f"{TEAM}.lab")]
        assert beyond == [{}, {"gpu_milli": 1000, "gpu_milli/1g.20gb": 1000}]


def test_an_allocation_shows_what_it_holds(reader):
    assert "Holds25% of a GPU (A100), 10 GiB Asked for2 GPUs" in words(reader.get("allocations/job-less"))
    assert "25% of a GPU (A100)" in words(reader.get("allocations", name="less"))


def test_the_maps_counts_by_model_add_up_to_the_cluster_and_follow_the_filter(page, reader):
    devices = reader.api("devices")["items"]
    reader.open(page, "map")
    cards = {
        model: int(count) for model, count in re.findall(r"(\S+) \S+ of (\d+) GPU", " ".join(rows(page, "#map h2")))
    }
    assert cards == {model: [one["model"] for one in devices].count(model) for model in ("A100", "H100", "L4", "V100")}
    assert rows(page, ".figures b")[0].endswith(f" of {sum(cards.values())}")
    assert conditions(page)["a10-gpu0"] == "reserved"
    assert "Reserved for vision/kept" in page.locator(".cell.kept").get_attribute("aria-label")

    reader.open(page, "map", model="A100", state="free")
    assert [*conditions(page)] == [one["id"] for one in devices if one["model"] == "A100" and one["free"]]
    assert rows(page, "#legend a")[:4] == ["Free 1", "Shared 1", "Whole 1", "Reserved 1"]


@pytest.mark.parametrize(
    ("wanted", "devices"),
    [
        ({"q": "a1"}, "a1-gpu0 a1-gpu1 a1-gpu2 a1-gpu3"),
        ({"q": "a1*", "state": "whole"}, "a1-gpu2 a10-gpu1"),
        ({"q": "L4", "state": "free"}, ""),
        ({"model": "H100", "state": "free"}, "m1-mig2 m1-mig3"),
        ({"queue": "root.vision.lab"}, "m1-mig0 m1-mig1"),
        ({"label": "rack=r2"}, "a10-gpu0 a10-gpu1"),
        ({"label": "project=secret-plan", "model": "V100"}, "v1-gpu0 v1-gpu1"),
    ],
)
def test_every_filter_of_the_map_holds_of_one_and_the_same_device(reader, wanted, devices):
    assert re.findall(r'class="cell [^>]*/devices/([^?]*)', reader.get("map", **wanted).text) == devices.split()


def test_conflicts_come_newest_first_and_by_name(page, reader):
    names = {one["id"]: one["name"] for one in reader.api("allocations")["items"]}

    reader.open(page, "conflicts")

    assert [(row[1], row[3], row[4]) for row in cells(page, "main")] == [
        (names[one["allocation"]], names[one["holders"][0]], local(one["began_at"]))
        for one in reversed(reader.api("conflicts")["items"])
    ]


def test_a_late_fact_and_a_reservation_are_marked_wherever_the_grant_is_drawn(reader):
    for path in ("allocations", "allocations/job-late", "nodes/a1", "devices/a1-gpu2", "search?q=vision/la"):
        page, _, query = path.partition("?q=")
        assert "start reported late" in words(reader.get(page, q=query)), path
    assert "end reported late" in words(reader.get("allocations/job-gone"))
    assert "reported late" not in words(reader.get("allocations/job-long"))
    timeline = reader.get("nodes/a1", **MARCH).text
    assert re.findall(r'class="grant \w+ (late-\w+)"', timeline) == ["late-end", "late-start"]
    for path in ("allocations/job-kept", "nodes/a10", "line"):
        assert 'class="badge reserved"' in reader.get(path).text, path
    assert 'class="mark reserved"' in reader.get("nodes/a10").text


def test_a_part_of_a_name_finds_allocations_in_any_state_now_and_in_the_past(reader):
    for when in ({}, {"at": "2025-11-03T00:00:00Z"}):
        for found in (reader.get("allocations", name="HALF-past", **when), reader.get("search", q="half-past", **when)):
            assert re.findall(r"vision/(\w+)-half-past-one", found.text) == ["first", "second"]


def test_the_log_is_searched_in_the_words_shown_and_not_in_the_names_of_fields(reader):
    def found(**wanted):
        return re.findall(r'id="event-(\d+)"', reader.get("log", **wanted).text)

    assert len(found(q="to make room for vision/kept")) == 2
    assert len(found(q="gone since 2025-03-17 17:00")) == 1
    assert found(q="recorded_at") == found(q="node_selector") == []
    assert found(actor="secret-bot") == [str(e["seq"]) for e in reader.api("events", actor="secret-bot")["items"][::-1]]


def test_a_removed_node_keeps_its_page(reader):
    assert "/nodes/old?" in reader.get("log", type="node.removed").text
    for path in ("nodes/old", "devices/old-gpu0", "search"):
        text = words(reader.get(path, q="old"))
        assert "is not in the inventory" in text and "vision/old" in text, path


def test_leaders_of_a_past_moment_are_those_up_to_then(reader):
    (term,) = reader.api("terms")["items"]

    assert term["leader"] in words(reader.get("leaders", seq=1))
    assert term["leader"] not in words(reader.get("leaders", at=BETWEEN))


def test_a_zoomed_timeline_keeps_its_length_when_an_earlier_time_is_chosen(reader):
    text = words(
        reader.get("nodes/a1", at="2025-03-02T00:00", **{"from": "2025-03-20T00:00", "to": "2025-03-21T00:00"})
    )

    assert "2025-03-01 00:00:00 to 2025-03-02 00:00:00" in text


@pytest.mark.parametrize("bad", [{"by": "colour"}, {"to": "2025-01-01T00:00"}, {"to": "soon"}, {"tz": "Mars"}])
def test_bad_input_keeps_the_form_as_it_was_filled_in(reader, bad):
    given = {"label": "project=eyes", "from": "2025-03-01T00:00:00"} | bad

    response = reader.get("usage", **given)

    assert response.status_code == 422
    for name, value in given.items():
        assert re.search(f'<input(?! type="hidden")[^>]* name="{name}"[^>]* value="{value}', response.text), name


@pytest.mark.parametrize("when", [{}, {"at": BETWEEN}])
def test_the_lists_of_allocations_and_applications_are_the_apis(page, reader, when):
    allocations, applications = (reader.api(name, **when)["items"] for name in ("allocations", "applications"))

    def due(those):
        return [
            (a["name"], a["state"], a["queue"], a["node"] or NONE, str(a["attempt"] or NONE), local(a["asked_at"]))
            for a in those
        ]

    reader.open(page, "allocations", state="any", **when)
    assert _allocations(page) == due(allocations)
    reader.open(page, "search", q="vision/", **when)
    assert _allocations(page) == due(one for one in allocations if "vision/" in one["name"])
    reader.open(page, "applications/secret-gang", **when)
    assert _allocations(page) == due(one for one in allocations if one["application"] == "secret-gang")
    reader.open(page, "applications", **when)
    assert cells(page, "main") == [
        [str(one[name]) for name in ("id", "state", "queue", "held", "min_members")] for one in applications
    ]


def _allocations(page):
    return [(row[0], row[1].split()[0], *row[3:6], row[6][:19]) for row in cells(page, "table:not(.events)")]


def test_a_device_and_its_allocation_have_the_apis_figures(page, reader):
    device, held = reader.api("devices/a1-gpu3"), reader.api("allocations/job-less")

    reader.open(page, "devices/a1-gpu3")
    model, index, granted, memory, holders = (text.split()[0].rstrip("%") for text in rows(page, ".figures b"))
    assert (model, int(index), int(holders)) == (device["model"], device["index"], len(device["holders"]))
    assert (number(granted), number(memory)) == (
        device["used"]["milli"] / 10,
        round(device["used"]["memory_mib"] / 1024, 1),
    )

    page.locator("#holders").get_by_role("link", name=held["name"]).click()
    expect(page.locator("h1")).to_contain_text(f"{held['name']} {held['state']}")
    facts = dict(zip(rows(page, "main dt"), rows(page, "main dd"), strict=True))
    assert (facts["Queue"], facts["Node"]) == (held["queue"], held["node"])
    assert facts["Holds"].startswith(f"{held['grants'][0]['milli'] // 10}% of a GPU")


def test_a_device_that_is_used_twice_counts_all_that_it_lists(page, reader):
    reader.open(page, "devices/a1-gpu0")

    assert rows(page, ".figures b")[-1] == "1 and 1 in conflict" and len(cells(page, "#holders")) == 2


def test_the_log_and_the_leaders_are_the_apis(page, reader):
    events, status, (term,) = (
        reader.api("events", node="a1")["items"],
        reader.api("status"),
        reader.api("terms")["items"],
    )

    reader.open(page, "log", node="a1")
    assert [(int(row[0]), row[1][:19], row[2].split()[0], row[5]) for row in cells(page, ".events")] == [
        (one["seq"], local(one["time"]), one["type"], one["actor"]) for one in reversed(events)
    ]

    reader.open(page, "leaders")
    assert cells(page, "main") == [[str(term["epoch"]), term["leader"], local(term["started_at"]), str(term["seq"])]]
    assert rows(page, "#head") == [f"{status['seq']}:{status['hash']}"]
