"""The facts that dashboards, charts, manifests and scripts rely on."""

import ast
import asyncio
import json
import re
from types import SimpleNamespace

import yaml
from prometheus_client.metrics import MetricWrapperBase
from prometheus_client.parser import text_string_to_metric_families

from api.metrics import scraping
from gpuledger.sources.kubernetes import metrics as daemons
from gpuledger.sources.slurm.live import metrics as slurm
from ledger.core.explanation import focus
from migrations.sql_views import SCHEMA, VIEWS
from tests.support.replicas import CHECKOUT
from tests.surface import schemas


def metrics():
    """A family with no series yet has its labels only in its definition."""
    scraper = scraping.Scraper(SimpleNamespace(replica=SimpleNamespace(clusters={}, connected=False)))
    defined = [*scraping._families({}), *scraper.counts.families()]
    labels = {family.name: family._labelnames for family in defined if hasattr(family, "_labelnames")}
    labels |= {one._name: one._labelnames for one in vars(daemons).values() if isinstance(one, MetricWrapperBase)}
    labels |= {one._name: one._labelnames for one in vars(slurm).values() if isinstance(one, MetricWrapperBase)}
    for family in (
        *slurm.REGISTRY.collect(),
        *text_string_to_metric_families(asyncio.run(scraper.scrape()).decode()),
        *daemons.REGISTRY.collect(),
    ):
        if family.name.startswith("gpuledger_"):
            name = family.name + "_total" * (family.type == "counter")
            found = labels[family.name] if family.name in labels else family.samples[0].labels.keys() - {"le"}
            yield f"{name}: {family.type} by ({', '.join(sorted(found))})"


def focus_columns():
    return (f"FOCUS | {name}: column" for name in focus.COLUMNS)


def sql_views():
    for name, view in VIEWS.items():
        for number, column in enumerate(view.columns, 1):
            yield f"{SCHEMA}.{name} | {column.name}: {column.type}, column {number}"


def helm_values():
    chart = CHECKOUT / "deploy" / "helm"
    yield "values: map"
    yield from _values("values", yaml.safe_load((chart / "values.yaml").read_bytes()))
    yield from _checked("values", json.loads((chart / "values.schema.json").read_bytes()))


def _values(subject, values):
    for name, value in values.items():
        if isinstance(value, dict) and value:
            yield from _values(f"{subject} | {name}", value)
        else:
            yield f"{subject} | {name}: default {json.dumps(value)}"


def _checked(subject, schema):
    for name, member in schema.get("properties", {}).items():
        yield from schemas.taken(f"{subject} | {name}", member, name in schema.get("required", ()))
        yield from _checked(f"{subject} | {name}", member)


def names():
    """What no table lists, so it is found in the source: variables, labels, and the routes outside the REST API."""
    for path in (path for package in ("api", "gpuledger", "ledger") for path in (CHECKOUT / package).rglob("*.py")):
        text = path.read_text("utf-8")
        for node in ast.walk(ast.parse(text)) if re.search('"GPULEDGER_|"gpuledger[./]', text) else ():
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                if re.fullmatch(r"GPULEDGER_[A-Z_]+", node.value):
                    yield f"environment | {node.value}: variable"
                elif re.fullmatch(r"gpuledger(\.io)?/[a-z-]+", node.value):
                    yield f"label, annotation or resource | {node.value}: key"
        if {"kubernetes", "monitoring.py"} & set(path.relative_to(CHECKOUT).parts):
            for method, route in re.findall(r'(?:add_|web\.)(get|post)\("(/[a-z]+)"', text):
                yield f"kubernetes daemon | {route}: {method.upper()}"
