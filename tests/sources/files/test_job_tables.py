"""Reading a table of jobs as people have it: their own columns, dates, nodes named or not."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpuledger.errors import BadInput
from gpuledger.sources.files.finished_runs import place
from gpuledger.sources.files.trace import read_trace
from gpuledger.sources.files.trace_summary import summarize
from ledger.core.model.values import Gpus

HEADER = "name,num_gpu,scheduled_time,deletion_time"
NINE = datetime(2024, 3, 1, 9, tzinfo=UTC)
BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")

    def read(*lines, nodes=None, **options):
        (folder / "jobs.csv").write_text("\n".join(lines))
        (folder / "nodes.csv").write_text(nodes or "")
        return read_trace(nodes and folder / "nodes.csv", folder / "jobs.csv", **options)

    return read


def test_columns_are_read_under_their_own_names_in_both_files(read):
    columns = {"name": "Job ID", "num_gpu": "GPUs", "scheduled_time": "Start", "deletion_time": "End", "sn": "Host"}
    theirs = read("job id;gpus;start;end", "a;2;10;20", nodes="Host,gpu\nn1,4", columns=columns)
    ours = read(HEADER, "a,2,10,20", nodes="sn,gpu\nn1,4")

    assert (theirs.pods, theirs.nodes) == (ours.pods, ours.nodes)
    assert ours.pods[0].ask.gpus == Gpus(2, 1000) and ours.guessed == {"jobs taken to hold whole GPUs": 1}
    with pytest.raises(BadInput, match="row 2: `End` is '5', which is before its `Start`, 10"):
        read("job id;gpus;start;end", "a;2;10;5", columns=columns)


@pytest.mark.parametrize("columns", [{"node": ""}, {"num_nodes": "node"}])
def test_a_column_called_node_can_be_something_else(read, columns):
    assert not read(f"{HEADER},node", "a,2,10,20,2", columns=columns).pods[0].names_nodes


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ("2024-03-01 09:00", {}),
        ("2024-03-01T10:00:00.000+01:00", {"zone": ZoneInfo("Asia/Tokyo")}),
        ("2024-03-01 09:00:00 UTC", {"zone": BERLIN}),
        ("2024/3/1 9:00", {}),
        ("01.03.2024 10:00:00", {"zone": BERLIN}),
        ("03/01/2024 09:00 AM", {"time_format": "%m/%d/%Y %I:%M %p"}),
        ("202403010900", {"time_format": "%Y%m%d%H%M"}),
        ("1709283600", {}),
        ("1709283600000", {}),
        ("32400", {"start": NINE.replace(hour=0)}),
    ],
)
def test_a_time_is_the_same_however_it_is_written(read, written, options):
    trace = read(HEADER, f"a,1,{written},Unknown", **options)
    assert (trace.pods[0].scheduled, trace.pods[0].deleted, trace.start) == (NINE, None, options.get("start", NINE))


@pytest.mark.parametrize("written", ["95400", "26:30:00", "1-02:30:00", "1 days 02:30:00", "26.5h", "1590 min"])
def test_a_duration_stands_in_for_the_end(read, written):
    (pod,) = read("name,num_gpu,scheduled_time,duration", f"a,0.25,2024-03-01 09:00,{written}").pods
    assert (pod.deleted, pod.ask.gpus) == (NINE + timedelta(hours=26.5), Gpus(1, 250))


@pytest.mark.parametrize(
    ("heading", "unit", "seconds", "guess"),
    [
        ("hours", None, 9000, "durations taken as hours, by their heading"),
        ("Runtime (min)", None, 150, "durations taken as minutes, by their heading"),
        ("ElapsedDays", None, 216_000, "durations taken as days, by their heading"),
        ("runtime", None, 2.5, "durations with no unit taken as seconds (give --duration-unit)"),
        ("runtime", "hours", 9000, None),
        ("gpu_hours", "hours", 9000, None),
    ],
)
def test_a_durations_unit_is_given_or_is_counted_as_a_guess(read, heading, unit, seconds, guess):
    trace = read(
        f"name,num_gpu,scheduled_time,{heading}", "a,0,0,2.5", columns={"duration": heading}, duration_unit=unit
    )

    assert trace.last - trace.start == timedelta(seconds=seconds)
    assert trace.guessed == ({guess: 1} if guess else {})


@pytest.mark.parametrize(("time_format", "seconds"), [("%Y%m%d", 768 * 3600), ("seconds", 32)])
def test_a_format_says_whether_eight_digits_are_a_date(read, time_format, seconds):
    assert summarize(read(HEADER, "a,32,20240301,20240302.0", time_format=time_format), ()).gpu_seconds == seconds


def test_a_second_that_looks_like_a_date_by_chance_is_a_second(read):
    assert summarize(read(HEADER, "a,1,20240290,20240301"), ()).gpu_seconds == 11


def test_any_name_is_kept_and_gives_an_id_of_its_own_whatever_the_other_rows(read):
    names = "my job (v2)", "my job [v2]", "my_job_v2", "訓練", "推論", "x" * 300

    trace = read(HEADER, *(f"{name},1,0,1" for name in names))

    ids = {pod.ask.name: pod.id for pod in trace.pods}
    assert ids == {name: read(HEADER, f"{name},1,5,9").pods[0].id for name in names}
    assert ids["my job (v2)"] == "my_job_v2-3942553747" and ids["my_job_v2"] == "my_job_v2"
    assert len(set(ids.values())) == 6 and trace.guessed["jobs' ids, respelled"] == 5


def test_jobs_of_one_name_are_told_apart_by_their_starts_as_written(read):
    rows = "train,1,2024-03-01 09:00,", "train,1,2024-03-02 10:00,"

    for trace in (read(HEADER, *rows), read(HEADER, *reversed(rows), zone=BERLIN)):
        assert [pod.id for pod in trace.pods] == ["train-20240301T090000", "train-20240302T100000"]
        assert trace.guessed["jobs' ids, made from name and start"] == 2


def test_a_name_is_the_same_however_its_accents_are_saved(read):
    assert read(HEADER, "\u00e9,1,0,1", "e\u0301,1,5,6").pods == read(HEADER, "\u00e9,1,0,1", "\u00e9,1,5,6").pods


def test_a_team_that_cannot_name_a_queue_gets_one_of_its_own_and_keeps_its_spelling(read):
    teams = "Computer Vision", "ml.vision", "C++", "C##", "视觉", "语音"

    trace = read(f"{HEADER},Team", *(f"j{at},1,0,1,{team}" for at, team in enumerate(teams)), queue_from="Team")

    asks = [(pod.ask.queue, pod.ask.labels) for pod in trace.pods]
    assert asks[:2] == [("root.Computer_Vision", {"team": "Computer Vision"}), ("root.ml.vision", {})]
    assert len({queue for queue, _ in asks}) == 6 and trace.guessed["teams' queues, respelled"] == 5


def test_a_lost_model_and_a_job_that_never_started_are_summed_up_as_what_they_are(read):
    summary = summarize(read(f"{HEADER},node,gpu_spec", "a,1,0,9,n1,T4", "b,1,0,9,n1,L4", "c,1,,9,,"), ())

    assert summary.guessed["nodes' models, left unknown since the jobs name several"] == 1
    assert summary.skipped == {"jobs that never ran and have no creation_time": 1}


def test_dates_that_a_spreadsheet_turned_into_numbers_are_remarked_on(read):
    assert "a spreadsheet's days" in read(HEADER, "a,1,45352.375,45352.5").remarks[-1]


def test_a_missing_zone_and_the_repeated_hour_of_autumn_are_counted_as_guesses(read):
    row = "a,0,2024-10-27 02:50,2024-10-27 02:10"
    trace = read(HEADER, row, zone=BERLIN)

    assert trace.pods[0].deleted - trace.pods[0].scheduled == timedelta(minutes=20)
    assert trace.guessed == {"times in the hour that autumn repeats": 2}
    assert read(HEADER, "a,0,2024-10-27 02:50,").guessed == {"times with no zone taken as UTC (give --tz)": 1}


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        (["Job,GPUs,Start", "a,1,0"], {}, "row 1: the header lacks `name`.*has 'job, gpus, start'.*--column"),
        (["name,num_gpu,scheduled_time", "a,1,0"], {}, "lacks `deletion_time`.*`duration`"),
        ([HEADER, "a,1,0,1"], {"columns": {"node": "Host"}}, "lacks `Host`"),
        ([HEADER, "a,1,03/01/2024 09:00,"], {}, "row 2.*--time-format"),
        ([HEADER, "a,1,2024-02-30,"], {}, "row 2.*or dates"),
        ([HEADER, "a,1,1709283600,0"], {}, "row 2.*row 2 has a date"),
        ([HEADER, "a,1,1970-01-01 00:00,"], {}, "an unset time"),
        ([HEADER, "a,1,9999-12-31,"], {}, "in the future"),
        ([HEADER, "a,1,2024-03-31 02:30,"], {"zone": BERLIN}, "clocks in Europe/Berlin skipped"),
        ([f"{HEADER},node", "a,1,0,1,n[1-"], {}, "--column node="),
        ([f"{HEADER},node", "a,9,0,1,n1"], {"nodes": "sn,gpu\nn1,8"}, "has 8 GPUs at most"),
        ([HEADER, "a:1,1,0,1", "a,16,0,1"], {}, "would be a:1, as in row 2"),
        ([HEADER, "a,32,20240301,20240302"], {}, "row 2.*looks like a date.*--time-format %Y%m%d"),
        ([HEADER, "a,32,01032024,02032024"], {}, "row 2.*--time-format %d%m%Y or %m%d%Y"),
        ([HEADER, "a,1,20240301090000,"], {}, "row 2.*--time-format %Y%m%d%H%M%S$"),
        (["name,num_gpu,start_h,duration", "a,1,2,3h"], {"columns": {"scheduled_time": "start_h"}}, "is in hours"),
        (["name,num_gpu,scheduled_time,GPU hours", "a,2,0,3"], {"columns": {"duration": "GPU hours"}}, "multiplied"),
        ([HEADER, "a,1,0,1", "a,2,0,5"], {}, "row 3.*as in row 2.*--column name="),
        ([f"{HEADER},team", "a,1,0,1,x y", "b,1,0,1,x_y"], {"queue_from": "team"}, "like 'x y' in row 2.*rename one"),
        ([HEADER, "a,1,,"], {}, "no job ever started"),
    ],
)
def test_a_table_that_could_be_misread_is_refused_with_its_cause(read, lines, options, cause):
    with pytest.raises(BadInput, match=cause):
        read(*lines, **options)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("8,,", [(None, 8)]),
        ("13,,", [(None, 7), (None, 6)]),
        ("18,,", [(None, 7), (None, 7), (None, 4)]),
        ("4,2,", [(None, 2), (None, 2)]),
        ("12,,s1;b1", [("s1", 4), ("b1", 8)]),
        ('3,,"b[1,2]"', [("b1", 2), ("b2", 1)]),
        ("1,,\"['b1', 'new']\"", [("b1", 1), ("new", 0)]),
    ],
)
def test_a_job_is_spread_as_evenly_as_its_nodes_allow(read, row, expected):
    nodes = "sn,gpu,cpu_milli\nb1,8,9000\nb2,8,9000\ns1,4,9000"
    (pod,) = read(
        "name,scheduled_time,deletion_time,cpu_milli,num_gpu,num_nodes,node", f"a,0,1,1000,{row}", nodes=nodes
    ).pods

    assert [(one.node, one.ask.gpus.count if one.ask.gpus else 0) for one in pod.allocations] == expected
    assert sum(one.ask.resources["cpu_milli"] for one in pod.allocations) == 1000


def test_an_inferred_node_has_the_gpus_that_it_had_in_use_at_once(read):
    rows = "a,2,0,10,n1,A100", "b,1,5,20,n1,", "c,2,10,20,n1,", "d,0.5,0,9,n2,T4", "e,0.5,0,9,n2,L4", "f,1,0,9,,T4"

    nodes = read(f"{HEADER},node,gpu_spec", *rows).nodes

    models = {node.id: [device.model for device in node.devices] for node in nodes}
    assert models == {"n1": ["A100"] * 3, "n2": [None], "assumed-1": ["T4"]}


jobs = st.tuples(st.sampled_from([0, 0.25, 0.5, 1, 3, 8, 20]), st.integers(0, 5), st.integers(0, 5), st.booleans())


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(jobs, min_size=1, max_size=12))
def test_with_no_nodes_file_every_job_is_placed_whole_and_no_gpu_is_overbooked(read, jobs):
    rows = (f"j{at},{gpus},{start},{start + ran},{'n1' * named}" for at, (gpus, start, ran, named) in enumerate(jobs))
    trace = read(f"{HEADER},node", *rows)

    placed = place(trace, lambda pods: None)

    for second in range(11):
        time = trace.start + timedelta(seconds=second)
        held = [
            (id, run.ask.gpus.milli)
            for run in placed.runs
            if run.started_at <= time < run.ended_at
            for id in run.devices or ()
        ]
        assert sum(milli for _, milli in held) == sum(
            1000 * gpus for gpus, start, ran, _ in jobs if start <= second < start + ran
        )
        assert all(sum(milli for id, milli in held if id == device) <= 1000 for device, _ in held)
