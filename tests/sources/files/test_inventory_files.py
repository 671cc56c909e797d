"""An inventory means the same in YAML and JSON, however it was saved, or is refused by line and cause."""

import gzip
import json

import msgspec
import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gpuledger.errors import BadInput
from gpuledger.sources.files import document
from gpuledger.sources.files.inventory import parse_inventory, read_inventory
from ledger.core.model.commands import AnyCommand, DeclareNode, DeclareQueue
from ledger.core.model.values import Device

INVENTORY = """\
queues:
  - path: root.ml
    max: {gpu_milli: 8000}
nodes:
  - &first
    id: n1
    labels: {zone: no, driver: 1.10, rack: 010}
    gpus: {count: 1, model: H100}
  - <<: *first
    ID: n2
"""
seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_scalar_means_what_its_field_needs_however_the_file_was_saved(tmp_path, encoding, pack):
    written = INVENTORY.replace("\n", "\r\n").replace("8000", "8000.0")
    (tmp_path / "cluster.yaml").write_bytes(pack(written.encode(encoding)))

    inventory = read_inventory(tmp_path / "cluster.yaml")

    labels = {"zone": "no", "driver": "1.10", "rack": "010"}
    assert inventory.queues == [DeclareQueue(path="root.ml", max={"gpu_milli": 8000})]
    assert inventory.nodes == [
        DeclareNode(id=id, labels=labels, devices=(Device(f"{id}-gpu0", 0, "H100"),)) for id in ("n1", "n2")
    ]


def test_sections_may_be_maps_and_spread_over_documents():
    inventory = parse_inventory("queues:\n  root.ml:\n---\nnodes:\n  n1: {resources: {cpu_milli: 1e3}}\n---\n", "f")

    assert inventory.queues == [DeclareQueue(path="root.ml")]
    assert inventory.nodes == [DeclareNode(id="n1", resources={"cpu_milli": 1000})]


def test_null_and_nan_are_a_value_left_out():
    node = '{"id": "n1", "labels": {"a": null}, "resources": {"b": NaN}, "devices": [{"id": "d", "memory_mib": NaN}]}'

    assert parse_inventory(f'{{"nodes": [{node}]}}', "f").nodes == [DeclareNode(id="n1", devices=(Device("d"),))]


def read_part(text):
    return parse_inventory(f"nodes:\n- id: n\n  devices:\n  - id: d\n    part: {text}\n", "f").nodes[0].devices[0].part


@pytest.mark.parametrize(
    ("text", "part"),
    [("0.25", 0.25), ("0,125", 0.125), ("'.5'", 0.5), ("3/7", 3 / 7), ("1 / 4", 0.25), ("1.000", 1), (".nan", None)],
)
def test_a_part_is_a_decimal_or_a_fraction(text, part):
    assert read_part(text) == part


@pytest.mark.parametrize("text", ["0", "1.5", "250", "-0.5", "25%", "1/0", "8/7", "1/", "1e-7", "half"])
def test_what_is_no_part_of_a_card_is_refused_by_line(text):
    with pytest.raises(BadInput, match="f, line 5: `part` is"):
        read_part(text)


def test_a_table_of_nodes_is_an_inventory(tmp_path):
    (tmp_path / "nodes.CSV").write_text("SN;GPU;cpu_milli;memory_mib;model\nn1;1;0;0;T4\n")

    assert read_inventory(tmp_path / "nodes.CSV").nodes == [DeclareNode(id="n1", devices=(Device("n1-gpu0", 0, "T4"),))]


texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)
writers = [
    json.dumps,
    lambda value: json.dumps(value, indent="\t", ensure_ascii=False),
    lambda value: json.dumps(value, separators=(",", ":")),
    yaml.safe_dump,
]


@seeded
@given(st.dictionaries(texts, texts, max_size=4), texts, st.integers(0, 2**53 - 1), st.sampled_from(writers))
@example({"a": "NaN", "null": "~", "<<": ""}, "NaN", 0, yaml.safe_dump)
def test_text_in_any_script_arrives_as_written(labels, model, amount, write):
    node = {"id": "n1", "labels": labels, "resources": {"x": amount}, "devices": [{"id": "d", "model": model}]}

    assert parse_inventory(write({"nodes": [node]}), "f").nodes == [msgspec.convert(node, DeclareNode)]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("nodes:\n- id: n1\n  lables: {}", "line 3: a node has no field 'lables'. Did you mean `labels`"),
        ("nodes:\n- id: n1\n  id: n2", "line 3: 'id' is given twice"),
        ("nodes:\n- id: n1\n- id: n1", "line 3: node n1 is declared twice; the other is in f, line 2"),
        ("nodes:\n  a: {devices: [id: d]}\n  b: {devices: [id: d]}", "line 3: device d is declared twice"),
        ("nodes:\n- labels: {}", "line 2: a node needs `id`"),
        ("nodes:\n- id: n/1", "line 2: `id` is 'n/1', but an id is"),
        ("nodes:\n- id: n1\n  gpus: 8", "line 3: `gpus` must be a map"),
        ("nodes:\n- id: n1\n  gpus: {count: 257}", "line 3: `count` is '257', which is above 256"),
        ("nodes:\n- id: n1\n  gpus: {count: 1}\n  devices: [id: d]", "line 2: give `gpus` or `devices`"),
        ("nodes:\n- id: n1\n  resources: {gpu_milli: 1}", "line 2: `resources` may not name `gpu_milli`"),
        ("nodes:\n- id: n1\n  resources: {memory_mib: 64Gi}", "line 3: 'memory_mib' is '64Gi', which is not a number"),
        ("queues:\n- path: ml", "line 2: `path` is 'ml', but a queue's path"),
        ("queues:\n- path: root\n  max: {gpu_milli: 8,000}", "line 3: '000' is '', which is not a number"),
        ("queues:\n- path: root\n  closed: perhaps", "line 3: `closed` is 'perhaps', which is neither"),
        ('{"nodes": [\n{"id": "n1"', "line 2: not YAML or JSON"),
        ('nodes: [{id: n1, labels: {a: "\\ud800"}}]', "half of a surrogate pair"),
        ("nodes: &a {<<: *a}", "nested too deeply"),
        pytest.param("[" * 1500, "nested too deeply", id="nesting"),
        ("# nothing yet", "declares no `nodes` and no `queues`"),
    ],
)
def test_a_bad_inventory_is_refused_by_line_and_cause(written, message):
    with pytest.raises(BadInput) as refused:
        parse_inventory(written, "f")
    assert message in str(refused.value)


def test_aliases_cannot_make_a_small_file_enormous(monkeypatch):
    monkeypatch.setattr(document, "MOST_VALUES", 1000)
    doubling = "".join(f"- &m{n + 1} {{<<: [*m{n}, *m{n}], id: n{n + 1}}}\n" for n in range(30))

    with pytest.raises(BadInput, match="more than 1000 values"):
        parse_inventory(f"nodes:\n- &m0 {{id: n0}}\n{doubling}", "f")


def test_aliases_cannot_multiply_a_long_text(monkeypatch):
    monkeypatch.setattr(document, "MOST_VALUES", 1000)

    def inventory(text):
        copies = "".join(f"- {{id: n{n}, labels: {{a: *text}}}}\n" for n in range(30))
        return f"nodes:\n- {{id: first, labels: {{a: &text {text}}}}}\n{copies}"

    assert len(parse_inventory(inventory("x"), "f").nodes) == 31
    with pytest.raises(BadInput, match="more than 1000 values"):
        parse_inventory(inventory("x" * 4096), "f")


@settings(seeded, max_examples=400)
@given(st.data())
def test_a_damaged_inventory_gives_valid_commands_or_is_refused(data):
    damaged = INVENTORY
    junk = st.text(max_size=3) | st.sampled_from([*"\n\t:-[]{}&*!|>'\"#%?,", "<<: ", "!!binary ", '"\\U99999999"'])
    for _ in range(data.draw(st.integers(1, 3))):
        place = data.draw(st.integers(0, len(damaged)))
        damaged = damaged[:place] + data.draw(junk) + damaged[place + data.draw(st.integers(0, 4)) :]
    try:
        inventory = parse_inventory(damaged, "f")
    except BadInput as error:
        assert str(error).startswith(("f, line ", "f: "))
    else:
        commands = [*inventory.nodes, *inventory.queues]
        assert msgspec.json.decode(msgspec.json.encode(commands), type=list[AnyCommand]) == commands
