"""What people get wrong with curl is refused in plain words, and changes nothing."""

import pytest

from api.http.parameters import PATTERN_WORDS


@pytest.fixture
def base(cluster):
    return f"/v1/clusters/{cluster}"


def invalid(response):
    assert (response.status_code, response.json().get("code")) == (422, "invalid")
    return response.json()["detail"]


@pytest.mark.parametrize(
    ("route", "name"),
    [
        ("GET allocations?state=bound&state=pending", "state"),
        ("GET usage?by=node&by=queue", "by"),
        ("GET events?from=2026-01-01T00:00:00Z&from=2026-01-02T00:00:00Z", "from"),
        ("DELETE nodes/n1?force=false&force=true", "force"),
    ],
)
def test_a_parameter_that_takes_one_value_is_not_given_twice(server, base, route, name):
    method, path = route.split()

    assert f"`{name}` may be given only once" in invalid(server.http.request(method, f"{base}/{path}"))


@pytest.mark.parametrize("path", ["allocations?label=a=1&label=b=2", "events?type=node&type=queue", "usage?by=label:a"])
def test_a_list_may_be_repeated_and_a_label_grouped_by(server, base, path):
    assert server.http.get(f"{base}/{path}").status_code == 200


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("nodes/n1", {"devices": [{"id": "g1"}]}),
        ("queues/root.ml", {"max": {"gpu_milli": 1000}}),
        ("applications/job", {"min_members": 4}),
    ],
)
def test_a_declaration_without_a_body_wipes_nothing(server, base, path, fields):
    declared = server.http.put(f"{base}/{path}", json=fields).raise_for_status().json()["result"]

    assert "empty" in invalid(server.http.put(f"{base}/{path}"))
    assert server.http.get(f"{base}/{path}").json() == declared
    assert server.http.put(f"{base}/{path}", json={}).json()["changed"]


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("allocations?label=team", "`label`: Expected a key and its value, such as team=vision"),
        ("allocations?queue=ml", "`queue`: Expected a queue path such as root.ml.vision"),
        ("nodes/-n", "`id`: Expected an id"),
        ("usage?by=label:", "label:KEY"),
    ],
)
def test_a_malformed_parameter_is_explained_in_words(server, base, path, words):
    assert words in invalid(server.http.get(f"{base}/{path}"))


def test_every_pattern_of_a_parameter_has_words(server):
    def patterns(schema):
        inner = [*schema.get("anyOf", []), *filter(None, [schema.get("items")])]
        return {*filter(None, [schema.get("pattern")])}.union(*map(patterns, inner))

    operations = [one for path in server.http.get("/openapi.json").json()["paths"].values() for one in path.values()]
    found = set().union(*(patterns(given["schema"]) for one in operations for given in one.get("parameters", [])))

    assert found
    assert found <= PATTERN_WORDS.keys()


def test_an_unknown_type_of_command_lists_the_types(server, base):
    receipt = server.http.post(f"{base}/commands", json={"commands": [{"type": "alocate", "id": "a"}]}).json()

    detail = receipt["results"][0]["problem"]["detail"]
    assert "'alocate'" in detail
    assert "adopt, allocate, allocate_gang, ask" in detail


def test_a_body_sent_as_a_form_is_told_which_header_to_send(server, base):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    response = server.http.put(f"{base}/nodes/n1", content=b"{}", headers=form)

    assert response.status_code == 403
    assert "`Content-Type: application/json`" in response.json()["detail"]
