"""The overview and the reports' charts against the API, over one history, in a zone other than UTC."""

import re
from collections import Counter
from datetime import datetime, timedelta
from html import unescape

import psycopg
import pytest
from playwright.sync_api import expect

from tests.console.history import BETWEEN, MARCH, ZONE
from tests.console.reading import cells, labels, local, number, rows, words
from tests.console.story import node, send

YEAR = {"from": "2025-02-15T00:00:00Z", "to": "2025-11-20T00:00:00Z"}
FIGURES = {
    "capacity": ("model", 3600, ["held", "idle", "unavailable", "overlap", "capacity", "assumed", "undeclared"]),
    "waits": ("queue,size", 1, ["count", "unknown", "gave_up", "waiting"]),
    "failures": ("kind,reason", 1, ["count", "rollbacks", "evictions", "failed", "conflicts", "assumed"]),
}


@pytest.fixture(scope="module")
def troubled(server):
    """A cluster with waits and failures of every kind, over the night on which the clocks went forward."""
    cluster, gpu = server.new_cluster(), {"gpus": {}}
    nodes = [
        {
            "type": "declare_node",
            "id": f"n{n}",
            "devices": [{"id": f"g{n}", "model": "L4"}, {"id": f"h{n}", "model": "L4"}],
        }
        for n in range(4)
    ]
    runs = [
        {"type": "adopt", "id": f"run{n}", "node": "n0", "devices": ["g0"], "ask": gpu, "reason": "out_of_memory"}
        | {"asked_at": f"2025-03-09T06:{n % 60:02}:00Z", "started_at": start, "ended_at": start.replace(":00Z", ":30Z")}
        for n in range(105)
        for start in [f"2025-03-09T{9 + n // 60:02}:{n % 60:02}:00Z"]
    ]
    times = {
        "2025-03-08T12:00:00Z": [*nodes, *({"type": "ask", "id": id, "ask": gpu} for id in ("quits", "stays"))],
        "2025-03-09T12:00:00Z": [
            {"type": "release", "id": "quits"},
            {"type": "allocate", "id": "stuck", "ask": gpu, "node": "n1"},
            {"type": "allocate", "id": "undone", "ask": gpu, "node": "n2"},
            {"type": "prebind", "id": "undone", "attempt": 1, "steps": ["volumes"]},
            {"type": "rollback", "id": "undone", "attempt": 1, "reason": "bind_failed"},
            {"type": "set_node_status", "id": "n3", "cordoned": True},
            *runs,
        ],
    }
    send(server.http, cluster, *(one | {"time": time} for time, commands in times.items() for one in commands))
    return f"{server.url}/console/clusters/{cluster}"


@pytest.mark.parametrize("when", [{}, {"at": BETWEEN}])
def test_the_overview_divides_the_cards_as_the_capacity_report_does(page, reader, when):
    reader.open(page, "overview", **when)

    # Nothing changed in the day after either moment.
    time = datetime.fromisoformat(BETWEEN if when else reader.api("events")["items"][-1]["time"])
    window = {"from": time.isoformat(), "to": (time + timedelta(days=1)).isoformat()}
    report, due = reader.api("reports/capacity", by="model", **window), Counter()
    seconds = (datetime.fromisoformat(report["to"]) - time).total_seconds()
    for row in report["items"]:
        model = row["key"]["model"].replace("1g.20gb", "H100")
        for place, amount in enumerate(
            [row["capacity"], row["held"] - row["overlap"], row["idle"], row["unavailable"]]
        ):
            due[model, place] += amount / seconds
    table = cells(page, "#models")
    shown = {(row[0], place): number(row[1 + place].split()[0]) for row in table for place in range(4)}
    assert shown == pytest.approx(dict(due), abs=0.005)
    waiting = reader.api("allocations", state="pending", **when)["items"]
    assert sorted(row[0].split()[0] for row in cells(page, "#waiting")) == sorted(one["name"] for one in waiting)
    if not when:
        assert rows(page, "#models .badge") == ["1 reserved", "1 assumed"]
        assert rows(page, "#attention a") == ["1 open conflict", f"{len(waiting)} asks waiting for over an hour"]


def test_each_count_of_devices_on_the_overview_leads_to_just_those(reader):
    found = re.findall(r'href="([^"]*)"><i class="cell[^>]*></i>(\d+)', reader.get("overview").text)

    assert len(found) > 5
    for link, count in found:
        assert reader.http.get(unescape(link)).text.count('<a class="cell') == int(count), link


def test_the_overview_names_what_needs_attention_and_counts_nodes_that_are_alike(page, troubled):
    page.goto(f"{troubled}/overview")

    assert [row[:5] for row in cells(page, "#models")] == [["L4", "8", "1", "5", "2"]]
    assert [re.sub(r" \(.*", "", item) for item in rows(page, "#attention li")] == [
        "1 cordoned node: n3",
        "1 allocation with undos owed",
        "1 grant not bound after five minutes: stuck",
        "2 asks waiting for over an hour",
    ]
    page.get_by_role("link", name="undos owed").click()
    expect(page.locator("tbody td:first-child")).to_have_text(["undone"])
    page.goto(f"{troubled}/overview?at=2025-03-08T12:30:00Z")
    expect(page.locator("#attention")).to_have_text("Nothing that the ledger knows of.")


def test_the_overview_follows_a_pause_and_does_not_put_it_in_the_past(page, server, cluster):
    address = f"{server.url}/console/clusters/{cluster}/overview"
    page.goto(address)

    server.http.post(f"/v1/clusters/{cluster}/pause", json={"reason": "firmware"}).raise_for_status()

    expect(page.locator("#attention")).to_have_text("New grants are paused firmware")
    expect(page.locator(".notices")).to_contain_text("paused: “firmware”. gpuledger resume")
    assert "firmware" not in words(server.http.get(f"{address}?seq=0"))


def test_the_overview_tells_of_no_leader_and_of_builds_until_they_are_over(page, server, cluster):
    send(server.http, cluster, node("n", 1))
    address = f"{server.url}/console/clusters/{cluster}/overview"
    with psycopg.connect(server.database_url, autocommit=True) as database:
        # The lease goes to nobody, so nobody builds the projection that goes out of date.
        (key,) = database.execute(
            """UPDATE gpuledger.clusters SET epoch = epoch + 1, leader = NULL, holder = 1, hinted = false,
               lease_until = now() + interval '1 hour' WHERE name = %s RETURNING id""",
            [cluster],
        ).fetchone()
        try:
            database.execute(
                "UPDATE gpuledger.generations SET version = 0 WHERE cluster = %s AND projection = 'waits'", [key]
            )
            page.goto(address)
            assert rows(page, "#attention li > :first-child") == ["No leader", "Projections are being built"]
            assert "No leader" not in words(server.http.get(f"{address}?seq=1"))
        finally:
            database.execute("UPDATE gpuledger.clusters SET holder = NULL WHERE id = %s", [key])

    expect(page.locator("#attention")).to_have_text("Nothing that the ledger knows of.")


@pytest.mark.parametrize(("product", "total"), [("NVIDIA-A100", "4"), ("A100-MIG-1g.10gb", "at least 2")])
def test_every_page_counts_a_node_of_cards_and_loose_instances_alike(server, cluster, product, total):
    labels = {"nvidia.com/gpu.count": "4", "nvidia.com/gpu.product": product}
    mixed = node("n", 1, "NVIDIA-A100", labels=labels)
    mixed["devices"] += [{"id": f"m{n}", "model": "MIG-1g.10gb", "part": 0.1429} for n in range(3)]
    send(server.http, cluster, mixed)

    overview, map, own = (
        words(server.http.get(f"/console/clusters/{cluster}/{path}")) for path in ("overview", "map", "nodes/n")
    )

    assert f"Overview {total} physical GPUs" in overview and f"0 of {total} physical GPUs" in own
    assert f"in use0 of {total} " in map
    assert f"Unknown model 0 of {'3 GPUs' if total == '4' else 'at least 1 GPU'}" in map
    assert ("at most 0% of all" in overview) == (total != "4")


@pytest.mark.parametrize(
    ("who", "name"), [*(("reader", name) for name in FIGURES), ("team", "waits"), ("team", "failures")]
)
def test_a_reports_tables_are_the_apis(page, request, who, name):
    caller, (by, unit, figures) = request.getfixturevalue(who), FIGURES[name]
    window = MARCH if name == "capacity" else {"from": YEAR["from"], "to": "2025-11-05T00:00:00Z"}

    caller.open(page, name, step="day", **window)
    page.get_by_text("The chart's figures").click()

    for table, asked in (("#steps", {"by": "", "step": "day"}), ("#totals", {"by": by})):
        due = caller.api(f"reports/{name}", tz=ZONE, **asked, **window)["items"]
        keys = [[*row["key"].values()] or [local(row["start"])[:10]] for row in due]
        shown = cells(page, table)
        assert due and [row[: len(keys[0])] for row in shown] == keys
        assert [[*map(number, row[len(keys[0]) :][: len(figures)])] for row in shown] == [
            [round(row[figure] / unit, 3) for figure in figures] for row in due
        ]


def test_a_report_shows_its_doubts(reader):
    (capacity,), (waits,) = (reader.api(f"reports/{name}", by="", **YEAR)["items"] for name in ("capacity", "waits"))

    text = words(reader.get("capacity", **YEAR))

    for figure in ("assumed", "overlap"):
        assert number(re.search(rf"{figure} ([\d,.]+) of the held", text)[1]) == round(capacity[figure] / 3600, 3)
    assert sum(map(float, re.findall(r"([\d.]+)% of", text))) == pytest.approx(100, abs=0.15)
    text = words(reader.get("waits", **YEAR))
    assert f"since when {waits['unknown']} started workloads" in text
    assert f"Started{waits['count']} and {waits['unknown']} with an unknown wait" in text
    assert "as it is now known" in words(reader.get("failures", seq=20))


def behind(http, link):
    """The rows that a link leads to, through all their pages."""
    text = http.get(unescape(link)).text.partition('id="rows"')[2].partition("</section>")[0]
    found = [re.findall(r"<td[^>]*>(.*?)</td>", row, re.S) for row in text.split("<tr>")[2:]]
    following = re.search(r'rel="next" href="([^"]*)"', text)
    return found + (behind(http, following[1]) if following else [])


@pytest.mark.parametrize("name", FIGURES)
def test_every_bar_leads_to_exactly_the_rows_that_it_counts(reader, server, troubled, name):
    night = f"{troubled}/{name}?tz={ZONE}&from=2025-03-08T06:00&to=2025-03-10T06:00&step=day"
    autumn = reader.address(name, **{"from": "2025-10-20", "to": "2025-11-20", "step": "month"})

    for http, address in ((server.http, night), (reader.http, autumn)):
        bars = re.findall(r'tabindex="-1" href="([^"]*)" aria-label="(\w+)[^"]*: ([\d,.]+)"', http.get(address).text)
        assert bars
        for link, series, amount in bars:
            found = behind(http, link)
            if name == "capacity":
                column = 2 + ["Held", "Idle", "Unavailable"].index(series)
                assert sum(number(row[column]) for row in found) == pytest.approx(number(amount), abs=0.005), link
            elif series != "Hours":
                assert len({tuple(row) for row in found}) == len(found) == number(amount), link


def test_the_keyboard_reaches_a_bar_and_its_rows(page, troubled):
    page.goto(f"{troubled}/failures?tz={ZONE}&from=2025-03-09&to=2025-03-10")
    assert labels(page.locator(".bars a")) == [
        "Failed jobs, 2025-03-09 01:00:00: 60",
        "Failed jobs, 2025-03-09 03:00:00: 45",
        "Rollbacks, 2025-03-09 05:00:00: 1",
    ]

    page.locator(".bars").focus()
    for key in ("ArrowRight", "End", "Enter"):
        page.keyboard.press(key)

    expect(page.locator("#rows")).to_be_in_viewport()
    assert [row[:4] for row in cells(page, "#rows")] == [["undone", "rollback", "bind_failed", "2025-03-09 05:00:00"]]


@pytest.mark.parametrize("name", FIGURES)
def test_bad_input_to_a_report_keeps_its_form(reader, name):
    for bad in ({"by": "colour"}, {"show": "colour"}, {"step": "hour", **YEAR}):
        response = reader.get(name, **bad)
        assert response.status_code in (413, 422) and 'list="keys-by"' in response.text
