"""The reference leaves out nothing that the product has."""

import re

from api.http.commands import ROUTES
from api.http.parsing import FORMS
from gpuledger.cli.root import load
from gpuledger.cli.table import COMMANDS
from gpuledger.sources.kubernetes.metrics import PREFIX, REGISTRY
from ledger.core.model.commands import Command
from ledger.core.model.events import FACTS
from ledger.core.model.refusals import REFUSALS
from tests.manual.pages import PAGES, code_spans, text_of
from tests.support.needs import CHECKOUT

REFERENCE = "docs/reference/api.md"
SETTINGS = "docs/reference/settings.md"


def options(name):
    command = load(name)
    return [option for each in getattr(command, "commands", {name: command}).values() for option in each.params]


def rows(page, start):
    """The groups of `start` in each table row that begins with it."""
    return re.findall(rf"^\| {start} \|", text_of(page), re.MULTILINE)


def test_it_lists_the_routes_of_the_openapi_document_and_no_others(server):
    def short(path):
        return re.sub(r"^/v1/clusters/\{cluster\}(?=/)", "", path)

    paths = server.http.get("/openapi.json").json()["paths"]
    served = {f"{method.upper()} {short(path)}" for path, methods in paths.items() for method in methods}
    listed = {span.partition("?")[0] for span in code_spans(REFERENCE) if re.match(r"(GET|PUT|POST|DELETE) /", span)}
    assert listed == served | {"GET /openapi.json"}


def test_it_lists_each_command_with_its_fields():
    listed = dict(rows(REFERENCE, r"`(\w+)` \| `(?:PUT|POST|DELETE) ([^|]*\|[^|]*?)"))
    for route in ROUTES:
        fields = set(FORMS[route.command].body.__struct_fields__) - set(Command.__struct_fields__)
        assert fields <= set(re.findall(r"\w+", listed[route.command.__struct_config__.tag]))


def test_it_lists_each_event_with_its_fields():
    listed = {name: re.findall(r"`(\w+)`", fields) for name, fields in rows(REFERENCE, r"`(\w+\.\w+)` \|([^|]*)")}
    assert listed == {fact.type: list(fact.__struct_fields__[1:]) for fact in FACTS}


def test_it_lists_each_refusal_in_order_with_its_status_and_a_remedy():
    ranked = sorted(REFUSALS.items(), key=lambda item: item[1].rank)
    assert rows(REFERENCE, r"(\d{3}) \| `(\w+)` \| \S.*") == [(str(kind.status), code) for code, kind in ranked]


def test_it_lists_every_metric(server, cluster):
    served = re.findall(r"^# TYPE gpuledger_(\w+)", server.http.get("/metrics").text, re.MULTILINE)
    assert len(served) > 20
    assert set(served) <= set(code_spans("docs/reference/metrics.md"))


def test_it_lists_every_metric_of_the_kubernetes_daemons():
    families = [family for family in REGISTRY.collect() if family.name.startswith(PREFIX)]
    served = {each.name.removeprefix(f"{PREFIX}_") + "_total" * (each.type == "counter") for each in families}
    assert served
    assert served <= {span.partition("{")[0] for span in code_spans("docs/reference/kubernetes.md")}


def test_it_lists_the_variables_that_the_product_reads_and_no_others():
    sources = [
        path for folder in ("api", "gpuledger", "ledger", "projections") for path in (CHECKOUT / folder).rglob("*.py")
    ]
    read = {name for path in sources for name in re.findall(r'"(GPULEDGER_[A-Z_]+)"', path.read_text("utf-8"))}
    read |= {option.envvar for name in COMMANDS for option in options(name) if option.envvar}
    assert set(re.findall(r"GPULEDGER_[A-Z_]+", text_of(SETTINGS))) == read


def test_it_lists_every_flag_of_the_servers_and_of_a_connection():
    flags = {option.opts[0] for name in ("serve", "kubernetes", "slurm", "agent") for option in options(name)}
    assert flags - {"--json"} <= set(code_spans(SETTINGS))


def test_it_lists_every_command():
    assert set(COMMANDS) <= {span.split()[0] for span in code_spans("docs/reference/cli.md")}


def test_no_page_names_a_flag_that_no_command_has():
    flags = {flag for name in COMMANDS for option in options(name) for flag in (*option.opts, *option.secondary_opts)}
    flags |= {"--help", "--install-completion", "--show-completion"}
    for_users = set(PAGES) - {
        f"docs/{name}.md" for name in ("architecture", "benchmarks", "contributing", "faults", "how-to/fleet")
    }
    named = {span.split()[0] for page in for_users for span in code_spans(page) if re.match(r"--[a-z]", span)}
    assert named - flags == set()
