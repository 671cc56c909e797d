"""Every filter that a list declares can be given over REST, to the client and on the command line."""

import inspect
import re
from typing import get_args

import msgspec
import pytest

from gpuledger.cli.root import load
from ledger import Client
from ledger.core.model import filters
from ledger.core.model.filters import offered

LISTS = {
    filters.AllocationFilter: ("allocations", "get allocations"),
    filters.DeviceFilter: ("devices", "get devices"),
    filters.UsageFilter: ("usage", "usage"),
    filters.GrantFilter: ("grants", "who"),
    filters.ConflictFilter: ("conflicts", "conflicts"),
    filters.EventFilter: ("events", "events"),
}
KEYWORDS = {"start": "since", "end": "until", "types": "type"}
EXAMPLES = {"state": "held", "queue": "root", "labels": {"a": "b"}, "types": "node"}
EXAMPLES |= dict.fromkeys(["start", "end"], "2026-01-01T00:00:00Z")


def keywords(method):
    *named, rest = inspect.signature(method).parameters.values()
    return {one.name for one in named} | get_args(rest.annotation)[0].__optional_keys__


def test_every_list_is_checked_here():
    declared = {one for one in vars(filters).values() if inspect.isclass(one) and issubclass(one, filters.Filter)}

    assert declared == {filters.Filter, *LISTS}


@pytest.mark.parametrize("filter", LISTS)
def test_the_client_names_each_filter_and_the_server_takes_it(server, cluster, filter):
    with Client(server.url, cluster=cluster) as client:
        method = getattr(client, LISTS[filter][0])
        for one, kind, _ in offered(filter):
            keyword = KEYWORDS.get(one.name, one.name)

            assert keyword in keywords(method), "add it to ledger/client/reads.py"
            list(method(**{keyword: True if kind == bool | None else EXAMPLES.get(one.name, "x")}))


@pytest.mark.parametrize("filter", LISTS)
def test_a_query_parameter_has_the_limits_that_its_filter_declares(server, filter):
    route = server.http.get("/openapi.json").json()["paths"][f"/v1/clusters/{{cluster}}/{LISTS[filter][0]}"]["get"]
    served = {one["name"]: one["schema"] for one in route["parameters"]}

    for one, kind, description in offered(filter):
        assert served[one.encode_name]["description"] == description
        for choice in msgspec.json.schema(kind).get("anyOf", []):
            if "pattern" in choice:
                choice["pattern"] = choice["pattern"].replace(r"\Z", "$")
            if "enum" not in choice and (plain := choice.pop("type")) != "null":
                assert (choice | {"type": [plain, "null"]}).items() <= served[one.encode_name].items()


@pytest.mark.parametrize("filter", LISTS)
def test_the_command_line_has_each_filter(filter):
    name, *inner = LISTS[filter][1].split()
    command = load(name).commands[inner[0]] if inner else load(name)
    given = {flag.removeprefix("--").replace("-", "_") for one in command.params for flag in one.opts}
    implied = {"open"} if name == "who" else set()  # It shows the open grants unless it is given a time.

    assert {one.encode_name for one, _, _ in offered(filter)} - given == implied


@pytest.mark.parametrize(("filter", "page"), [(filters.AllocationFilter, "allocations"), (filters.EventFilter, "log")])
def test_the_consoles_form_has_a_field_for_each_filter(server, cluster, filter, page):
    html = server.http.get(f"/console/clusters/{cluster}/{page}").raise_for_status().text

    assert {one.encode_name for one, _, _ in offered(filter)} <= set(
        re.findall(r'<(?:input|select)[^>]* name="(\w+)"', html)
    )


@pytest.mark.parametrize("path", ["allocations?labels=a=b", "events?types=node", "devices?id=g0", "usage?open=true"])
def test_a_field_is_taken_only_where_it_is_offered_and_under_its_name_in_a_url(server, cluster, path):
    response = server.http.get(f"/v1/clusters/{cluster}/{path}")

    assert response.status_code == 422
    assert "has no query parameter" in response.json()["detail"]
