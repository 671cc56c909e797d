"""axe-core finds nothing serious on any page, in either theme, on a laptop or a phone."""

import pytest

from tests.console.history import BETWEEN
from tests.support.needs import CHECKOUT, missing
from tests.surface import rest

AXE = CHECKOUT / "tests" / "node_modules" / "axe-core" / "axe.min.js"
YEAR = {"from": "2025-02-01", "to": "2025-12-01"}
PAGES = {
    "overview": {},
    "map": {"at": BETWEEN},
    "nodes/a1": YEAR,
    "devices/a1-gpu0": {},
    "allocations": {"state": "any", "node": "a10"},
    "allocations/job-waits": {},
    "applications": {},
    "applications/gang": {},
    "line": {},
    "queues": {},
    "queues/root.vision": {},
    "usage": YEAR,
    "capacity": YEAR | {"show": "held"},
    "waits": YEAR | {"show": "waiting"},
    "failures": YEAR | {"show": "count"},
    "statements/2025-03": {},
    "conflicts": {},
    "log": {"allocation": "r-6"},
    "leaders": {},
    "search": {"q": "half"},
    "nodes/old": {},
    "nodes/never": {},
}
SERIOUS = """async (only) => {
    const options = { resultTypes: ["violations"], preload: false, ...(only && { runOnly: only }) };
    const { violations } = await axe.run(options);
    return violations.filter((one) => ["serious", "critical"].includes(one.impact))
        .flatMap((one) => one.nodes.slice(0, 3).map((node) => `${one.id}: ${node.html} ${node.failureSummary}`));
}"""


@pytest.fixture(scope="module")
def axe():
    return AXE.read_text() if AXE.exists() else missing("axe-core is not installed: npm ci --prefix tests")


def faults(page, axe):
    """A theme changes only colours, and a phone's width only what scrolls and what is hidden."""
    page.evaluate(axe)
    found = page.evaluate(SERIOUS)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 375, "height": 720})
    found += page.evaluate(
        SERIOUS, ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "link-name"]
    )
    return found + ["The page is wider than a phone."] * page.evaluate("document.documentElement.scrollWidth > 375")


@pytest.mark.parametrize("path", PAGES)
def test_a_page_has_no_serious_fault(page, reader, axe, path):
    assert reader.open(page, path, **PAGES[path]).status == (404 if "never" in path else 200)

    assert faults(page, axe) == []


def test_signing_in_has_no_serious_fault(page, lived, axe):
    page.goto(f"{lived.url}/sign-in")

    assert faults(page, axe) == []


def test_every_page_is_checked():
    prefix = "/console/clusters/{cluster}/"
    routes = [fact.partition(":")[0].removeprefix(prefix) for fact in rest.console() if fact.startswith(prefix)]

    def shape(path):
        return path.split("/")[0], path.count("/")

    assert {*map(shape, routes)} - {*map(shape, PAGES)} == {("statements", 0), ("usage.csv", 0)}
