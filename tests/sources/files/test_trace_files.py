"""A trace gives the same plan however it was saved, or one line that names file, row and cause."""

import csv
import gzip
import io
from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpuledger.errors import BadInput
from gpuledger.sources.files import numbers, text
from gpuledger.sources.files.plan import plan
from gpuledger.sources.files.sample import write_sample
from gpuledger.sources.files.trace import DEFAULT_START, read_trace
from ledger.core.model.values import Ask, Device, Gpus

NODES = "sn,cpu_milli,memory_mib,gpu,model\nn1,64000,262144,2,P100\nn2,32000,65536,0,\n"
HEADER = (
    "name,cpu_milli,memory_mib,num_gpu,gpu_milli,gpu_spec,qos,pod_phase,creation_time,deletion_time,scheduled_time\n"
)
PODS = HEADER + "a,12000,16384,1,460,P100|T4,LS,Succeeded,0,5000,10\nb,1000,0,0,0,,BE,Pending,20,,\n"
seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trace")

    def read(nodes=NODES, pods=PODS):
        for name, content in (("nodes.csv", nodes), ("pods.csv", pods)):
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_trace(folder / "nodes.csv", folder / "pods.csv", queue_from="qos")

    return read


def test_each_column_means_what_the_manual_says(read):
    trace = read()

    assert trace.nodes[0].resources == {"cpu_milli": 64000, "memory_mib": 262144}
    assert trace.nodes[0].devices == (Device("n1-gpu0", 0, "P100"), Device("n1-gpu1", 1, "P100"))
    a, b = trace.pods
    resources = {"cpu_milli": 12000, "memory_mib": 16384}
    assert a.ask == Ask("a", "root.LS", resources=resources, gpus=Gpus(1, 460, models=("P100", "T4")))
    assert [time - DEFAULT_START for time in (a.created, a.scheduled, a.deleted)] == [
        timedelta(seconds=seconds) for seconds in (0, 10, 5000)
    ]
    assert (a.reason, b.reason, b.ask.gpus, b.scheduled, b.deleted) == ("completed", "stopped", None, None, None)


@st.composite
def saved(draw, table):
    header, *rows = csv.reader(io.StringIO(table))
    case = draw(st.sampled_from([str.upper, str.lower, lambda name: name.replace("_", " ").title()]))
    empty = draw(st.sampled_from(["", "nan", "NaN", "NULL", " "]))
    number = draw(st.sampled_from(["{}", "{}.0", "{},00", " {} "]))
    rows = [[number.format(cell) if cell.isdigit() else cell or empty for cell in row] for row in rows]
    rows = [[*map(case, header), "Notes"], *([*row, 'a "b",\nc; é'] for row in draw(st.permutations(rows)))]
    order = draw(st.permutations(range(len(rows[0]))))
    rows = [[row[place] for place in order] for row in rows]
    for blank in draw(st.lists(st.sampled_from([[], [""] * len(order)]), max_size=3)):
        rows.insert(draw(st.integers(0, len(rows))), blank)
    out = io.StringIO()
    out.write(draw(st.sampled_from(["", "sep=;\n", 'Name: our "trace, 2023\n\n'])))
    csv.writer(
        out,
        delimiter=draw(st.sampled_from(",;\t|")),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
    ).writerows(rows)
    data = out.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])))
    return gzip.compress(data, mtime=0) if draw(st.booleans()) else data


@seeded
@given(nodes=saved(NODES), pods=saved(PODS))
def test_how_a_trace_was_saved_changes_nothing(read, nodes, pods):
    assert plan(read(nodes, pods)) == plan(read())


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,1,1,1,1000,,LS,Running,0,99,10", "`name` is 'a', as in row 2"),
        ("nan,1,1,1,1000,,LS,Running,0,9,1", "`name` is empty"),
        ("c,1,1,1,1.000,,LS,Running,0,9,1", "could mean 1000 or 1"),
        ("c,1,1,1,1001,,LS,Running,0,9,1", "above 1000"),
        ("c,1,1,0.5,1000,,LS,Running,0,9,1", "not a whole number"),
        ("c,-1,1,1,1000,,LS,Running,0,9,1", "below 0"),
        ("c,1,1,1,,,LS,Running,0,9,1", "`gpu_milli` is empty"),
        ("c,1,1,0,500,,LS,Running,0,9,1", "asks for no GPU"),
        ("c,1,1,1,1000,,LS,Running,5,9,1", "before its `creation_time`"),
        ("c,1,1,1,1000,,LS,Running,0,1,5", "before its `scheduled_time`"),
        ("c,1,1,1,1000,,LS,Running,0,1.25E+07,5", "may have rounded"),
        ("c,1,1,1,1000,,LS,Running,0,99999999999,5", "in the future"),
        ("c,1,1,1,1000,,LS,Running,1 Jan,,", "Times are seconds"),
        ("c,1,1,1,1000,,LS,Running,0,9", "10 cells"),
        ("c,1,000,1,1,1000,,LS,Running,0,9,1", "12 cells"),
        ('c,1,1,1,1000,"T4,LS,Running,0,9,1', "never closed"),
        ("c,1,1,1,1000,T\x004,LS,Running,0,9,1", "NUL"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(read, row, cause):
    with pytest.raises(BadInput, match=r"pods\.csv, row 5: ") as refused:
        read(pods=f"{PODS}\n{row}\n")
    assert cause in str(refused.value)


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        (NODES.replace("gpu,", "gpus,"), "row 1: the header lacks `gpu`"),
        (NODES.replace("model", "GPU"), "row 1: two columns are named `gpu`"),
        (NODES.replace("2,P100", ",P100"), "row 2: `gpu` is empty"),
        (NODES.replace("P100", "Pé").encode("cp1252"), "line 2: not UTF-8"),
        (NODES + "Total,96000,327680,2,\n", "row 4: `sn` is 'Total', which looks like a spreadsheet's sum"),
        (NODES + "n1,1,1,0,\n", "row 4: `sn` is 'n1', as in row 2"),
        (NODES.splitlines()[0], "no rows"),
        ("", "no header"),
        (gzip.compress(NODES.encode(), mtime=0)[:-9], "damaged gzip"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(read, nodes, cause):
    with pytest.raises(BadInput, match=rf"nodes\.csv.*{cause}"):
        read(nodes)


def test_seconds_that_look_like_dates_are_still_taken_in_the_first_releases_format_with_a_warning(read):
    trace = read(pods=HEADER + "a,1,1,1,1000,,LS,,20240301,20240302,20240301")

    assert (trace.pods[0].deleted - trace.pods[0].scheduled).total_seconds() == 1
    assert "--time-format %Y%m%d" in trace.remarks[0]
    assert trace.guessed == {"jobs' times taken as seconds, though they look like dates": 1}


def test_a_small_gzip_file_cannot_fill_the_memory(read, monkeypatch):
    monkeypatch.setattr(text, "LARGEST_BYTES", 1 << 20)
    with pytest.raises(BadInput, match="larger than 1 MiB"):
        read(gzip.compress(b"\n" * (2 << 20)))


def test_a_missing_optional_column_and_an_unknown_phase_are_remarked_on(read):
    assert "row 2: `pod_phase` is 'Odd'" in read(pods=PODS.replace("Succeeded", "Odd")).remarks[0]
    assert "no column `gpu_spec`" in read(pods=PODS.replace("gpu_spec", "gpu_specs")).remarks[0]


@settings(seeded, max_examples=400)
@given(st.data())
def test_a_damaged_trace_is_read_or_refused_and_never_crashes(read, data):
    damaged = bytearray(PODS.encode())
    junk = st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"e999", b"9" * 5000, "²٣".encode(), b"inf"])
    for _ in range(data.draw(st.integers(1, 3))):
        place = data.draw(st.integers(len(HEADER) - 20, len(damaged)))
        damaged[place : place + data.draw(st.integers(0, 3))] = data.draw(junk)
    try:
        steps = plan(read(pods=bytes(damaged))).pods
    except BadInput as error:
        assert "pods.csv" in str(error) and "\n" not in str(error)
    else:
        assert [step.time for step in steps] == sorted(step.time for step in steps)


@seeded
@given(st.integers(0, 2**53 - 1), st.sampled_from(["{}", "{}.0", "{},0", "{:,}.00", "{:_}", "{:,}", "+{}"]))
def test_a_whole_number_is_never_misread(value, form):
    written = form.format(value)
    if form == "{:,}" and 1000 <= value < 1_000_000:
        with pytest.raises(ValueError, match="could mean"):
            numbers.whole(written, 2**53)
    else:
        assert numbers.whole(written, 2**53) == value


@seeded
@given(st.text("0123456789.,eE+-_ ²", max_size=12))
def test_any_text_is_a_number_of_zero_or_more_or_is_refused(written):
    with suppress(ValueError):
        assert numbers.number(written) >= 0


def test_within_a_second_asks_come_first_then_releases_then_grants(read):
    rows = ["brief,1,1,0,0,,LS,,5,5,5", "old,1,1,0,0,,LS,,0,5,0", "waited,1,1,0,0,,LS,,1,,5"]

    steps = plan(read(pods=HEADER + "\n".join(rows))).pods

    assert [(step.id, step.writes[0][0].removeprefix("allocation.")) for step in steps[3:]] == [
        ("brief", "asked"),
        ("old", "released"),
        ("waited", "allocated"),
        ("brief", "allocated"),
        ("brief", "released"),
    ]


def test_a_sample_depends_on_its_seed_alone_and_overwrites_nothing(tmp_path):
    first, again, other = (
        read_trace(*write_sample(tmp_path / name, seed=seed)) for name, seed in (("a", 1), ("b", 1), ("c", 2))
    )

    assert first == again != other
    assert (len(first.nodes), len(first.pods), first.remarks) == (16, 400, [])
    with pytest.raises(BadInput, match="exists"):
        write_sample(tmp_path / "a")
