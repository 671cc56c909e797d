"""What tests read off a page in the browser, or off its HTML."""

import re
from datetime import datetime
from html import unescape
from zoneinfo import ZoneInfo

from tests.console.history import ZONE


def number(text):
    return float(text.replace(",", ""))


def local(time):
    return f"{datetime.fromisoformat(time).astimezone(ZoneInfo(ZONE)):%Y-%m-%d %H:%M:%S}"


def conditions(page):
    cells = page.locator("#map .cell").evaluate_all("all => all.map(one => [one.pathname, one.classList[1]])")
    return {path.rpartition("/")[2]: condition for path, condition in cells}


def labels(locator):
    return locator.evaluate_all("all => all.map(one => one.getAttribute('aria-label').split('\\n')[0])")


def rows(page, selector="tbody tr"):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def cells(page, table):
    found = page.locator(f"{table} tbody tr").evaluate_all(
        "all => all.map(row => [...row.cells].map(c => c.innerText))"
    )
    return [[" ".join(text.split()) for text in row] for row in found]


def words(response):
    main = response.text.partition("<main")[2].partition("</main>")[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", main)).split())
