"""The README and the pages under docs/, as Markdown sees them."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt

from tests.support.needs import CHECKOUT

PAGES = ["README.md", *sorted(path.relative_to(CHECKOUT).as_posix() for path in (CHECKOUT / "docs").rglob("*.md"))]
MEASUREMENTS = ("docs/benchmarks.md", "docs/how-to/fleet.md")  # Their examples are benchmarks, which take minutes.
MARK = re.compile(r"<!-- (not run|file): (\S.*?) -->\s*")


@dataclass(frozen=True)
class Block:
    """A fenced example. `<!-- not run: WHY -->` before it excuses it, and `<!-- file: NAME -->` saves it instead."""

    place: str
    language: str
    text: str
    excuse: str | None = None
    file: str | None = None

    @property
    def runs(self):
        return self.language in ("sh", "console", "python") and not (self.excuse or self.file)

    def exchanges(self):
        """Of a `console` block: each command after a `$ `, with the output that is shown for it."""
        return re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", self.text, re.MULTILINE)


def text_of(page):
    return (CHECKOUT / page).read_text(encoding="utf-8")


@cache
def _tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(text_of(page))


def blocks(page):
    tokens = _tokens(page)
    for before, token in pairwise(tokens):
        if token.type == "fence":
            mark = before.type == "html_block" and MARK.fullmatch(before.content)
            marks = dict([mark.groups()]) if mark else {}
            excuse = "a benchmark" if page in MEASUREMENTS else marks.get("not run")
            yield Block(f"{page}:{token.map[0] + 1}", token.info, token.content, excuse, marks.get("file"))


def _inline(page):
    return [child for token in _tokens(page) for child in token.children or ()]


def code_spans(page):
    return [token.content for token in _inline(page) if token.type == "code_inline"]


def links(page):
    found = (token.attrs.get("href") or token.attrs.get("src") for token in _inline(page))
    return [link for link in found if link]


def anchors(page):
    """The headings, named as GitHub names them."""
    tokens = _tokens(page)
    titles = [title for before, title in pairwise(tokens) if before.type == "heading_open"]
    words = ("".join(child.content for child in title.children).lower() for title in titles)
    return {re.sub(r"[^\w\- ]", "", each).replace(" ", "-") for each in words}
