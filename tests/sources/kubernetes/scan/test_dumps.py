"""However a dump was saved, it gives the same objects or a message that names the cause."""

import gzip
import json

import pytest
import yaml

from gpuledger.errors import BadInput
from gpuledger.sources.kubernetes.scan import dumps, yaml_stream
from tests.sources.kubernetes import manifests as make

NODE = make.node("n1", gpus=2, annotations={"note": "Zoë\n---\n- two: lines\n"})
POD = make.pod("a", 1, "n1", priority=-5, hostNetwork=False)


def listed(*items):
    return {"apiVersion": "v1", "items": list(items), "kind": "List", "metadata": {"resourceVersion": ""}}


JSON, YAML = json.dumps(listed(NODE, POD), indent=4, ensure_ascii=False), yaml.safe_dump(listed(NODE, POD))


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "dump").write_bytes(data if isinstance(data, bytes) else data.encode())
        return list(dumps.objects_in(tmp_path / "dump"))

    return read


def values(objects):
    return [json.loads(bytes(one.json)) for one in objects]


FORMS = {
    "json": JSON,
    "yaml, with aliases": YAML,
    "json appended": json.dumps(listed(NODE), indent=4) + "\n" + json.dumps(listed(POD), indent=4),
    "yaml appended": yaml.safe_dump(listed(NODE)) + yaml.safe_dump(listed(POD)),
    "yaml objects appended": yaml.safe_dump(NODE) + yaml.safe_dump(POD),
    "yaml documents": "# saved today\n---\n" + yaml.safe_dump_all([NODE, None, listed(POD)]) + "---\n",
    "flow yaml": "---\n" + yaml.safe_dump(listed(NODE, POD), default_flow_style=True),
    "json lines": f"{json.dumps(NODE)}\n{json.dumps(POD)}\n",
    "json array": "\n\n" + json.dumps([NODE, POD]),
    "yaml array": yaml.safe_dump([NODE, POD]),
    "only items": json.dumps({"items": [NODE, POD]}),
    "lists in a list": json.dumps(listed(listed(NODE), listed(), listed(POD))),
    "json from PowerShell": JSON.replace("\n", "\r\n").encode("utf-16"),
    "yaml from PowerShell": YAML.replace("\n", "\r\n").encode("utf-16"),
    "byte order mark": JSON.encode("utf-8-sig"),
    "gzipped": gzip.compress(YAML.encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_objects(read, form, monkeypatch):
    monkeypatch.setattr(dumps, "CHUNK", 7)
    assert values(read(FORMS[form])) == [NODE, POD]


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
def test_the_items_of_the_apis_own_list_have_its_kind(read, dump):
    (pod,) = read(dump({"apiVersion": "v1", "items": [{"metadata": {"name": "a"}}], "kind": "PodList"}))
    assert (pod.api_version, pod.kind, pod.names.name) == ("v1", "Pod", "a")


def test_text_in_yaml_stays_text(read):
    text = """
    kind: Pod
    metadata:
      labels: {count: 8, mps: true, version: 1.10}
      annotations:
    spec: {commit: 12e45678, country: no, zip: 010, day: 2025-03-04, quoted: "7", minor: 7, cpu: 0.5, sure: true}
    """
    (pod,) = values(read(text))
    assert pod["metadata"] == {"labels": {"count": "8", "mps": "true", "version": "1.10"}}
    assert list(pod["spec"].values()) == ["12e45678", "no", "010", "2025-03-04", "7", 7, 0.5, True]


def test_a_merge_key_yields_to_the_maps_own_keys(read):
    (pod,) = values(read("kind: Pod\nbase: &base {a: 1, b: 2}\nspec: {b: 3, <<: *base}"))
    assert pod["spec"] == {"a": 1, "b": 3}


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
REFUSED = {
    "it is empty": " \n",
    "the JSON is cut short": JSON[:-40],
    "is a list with no `kind`, so it is cut short": YAML[: YAML.index("- apiVersion: v1\n  kind: Pod")],
    "not JSON at line 2": '{"kind": "List",\n}',
    "line 2: not YAML or JSON": "kind: Pod\n\tspec: {}",
    "line 1: plain text": "NAME   READY   STATUS\ntrain  1/1     Running\n",
    "item 2 of document 1 has no `kind`": json.dumps(listed(NODE, {"metadata": {}})),
    "item 1 of document 1 is not a Kubernetes object": json.dumps(listed(7)),
    "the `items` of document 1 are not a list": '{"kind": "List", "items": 7}',
    "only one page": json.dumps(listed(NODE) | {"metadata": {"continue": "abc"}}),
    "line 4: `name` is given twice": "kind: Pod\nmetadata:\n  name: a\n  name: b",
    "nothing before it is named &x": "kind: *x",
    "its aliases stand for more than": BOMB,
    "line 1: nested too deeply": "- " * 100_000,
    "dump: nested too deeply": "[" * 100_000,
    "a control character": YAML.replace("Node", "No\0de"),
    "not UTF-8": JSON.encode("latin-1"),
    "a damaged gzip file": gzip.compress(JSON.encode())[:-20],
    "GiB of JSON": " " * 300_000 + JSON,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(read, cause, monkeypatch):
    monkeypatch.setattr(yaml_stream, "ALIASED_BYTES", 10_000)
    monkeypatch.setattr(dumps, "LARGEST_JSON_BYTES", 200_000)
    with pytest.raises(BadInput, match=cause):
        read(REFUSED[cause])
