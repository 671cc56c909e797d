"""The templates, which escape whatever they are given. It is light enough for the process that reads the past."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from api.console import words, zones


@cache
def assets() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (files("api.console") / "static").iterdir() if file.is_file()}


@cache
def asset_url(name: str) -> str:
    """It changes with the content, so a browser may keep what it fetched."""
    return f"/console/static/{name}?v={sha256(assets()[name]).hexdigest()[:12]}"


def percent(part: float, whole: float = 1) -> str:
    """A length in a chart. Lengths in percent let a chart fit its page while its text keeps its size."""
    return f"{100 * min(1, max(0, part / whole)) if whole else 0:.3f}%"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("api.console"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    amounts = words.number, words.duration, words.resource, words.amount, words.money, words.hours, percent
    texts = words.lasted, words.gpus, words.held, words.shortened, words.key
    for function in (*amounts, *texts, zones.clock, zones.localised):
        environment.filters[function.__name__] = function
    environment.filters["counted"] = words.count
    environment.globals["asset_url"] = asset_url
    return environment


def draw(template: str, /, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)
