"""Reading what `sacct` prints."""

import csv
import gzip
import io
import json
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import astuple

from gpuledger.errors import BadInput
from gpuledger.sources.slurm.sacct.export import read_export
from gpuledger.sources.slurm.sacct.loading import Load
from gpuledger.sources.slurm.sacct.parsable import column_names
from tests.sources.slurm.exports import T0, USUAL, job, table
from tests.support.needs import shared_data

JOBS = (job(1), job("8_0", 5, 50, "n[1,3]", "gpu:a100=4 gpu=4", State="CANCELLED by 0"), job("9+1", 7, None))
NAME_LAST = USUAL.replace("JobName|", "") + "|JobName"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "jobs").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_export(tmp_path / "jobs", **options)

    return read


def runs(export):
    return list(map(astuple, export.runs))


def from_a_spreadsheet(text, **dialect):
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(line.split("|") for line in text.splitlines())
    return saved.getvalue()


def test_a_row_is_a_run(read):
    run = read(table(*JOBS)).runs.of_job("8_0")[0]

    assert (run.id, run.start, run.end, run.reason) == (f"slurm-8_0-{T0 + 5}", T0 + 5, T0 + 50, "cancelled")
    assert (run.nodes, run.gres, run.name) == ("n[1,3]", (("gpu", "a100", 4),), "train")
    assert run.owner == ("vision", "u1", "gpu", "normal")


FORMS = {
    "-p": table(*JOBS, ending="|\n"),
    "another order": table(*JOBS, columns="|".join(["Priority", *reversed(USUAL.split("|"))])),
    "--delimiter": table(*JOBS, delimiter="|#"),
    "tabs": table(*JOBS, delimiter="\t"),
    "Windows": table(*JOBS, ending="\r\n").encode("utf-16"),
    "a byte order mark": table(*JOBS).encode("utf-8-sig"),
    "gzip": gzip.compress(table(*JOBS).encode()),
    "a prompt and empty lines": "$ sacct -P -o JobID,Start,End\n\n" + table(*JOBS, ending="\n\n"),
    "two exports in one": table(job(1, end=None)) + table(*JOBS),
    "a header in words": table(*JOBS).replace("JobID", "Job ID").replace("NodeList", "node_list"),
    "CSV": from_a_spreadsheet(table(*JOBS)),
    "all in quotes": from_a_spreadsheet(table(*JOBS), delimiter=";", quoting=csv.QUOTE_ALL),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_an_export_reads_alike(read, form):
    assert runs(read(FORMS[form])) == runs(read(table(*JOBS)))


@pytest.mark.parametrize("ending", ["\n", "|\n"])
def test_a_file_with_no_header_needs_its_columns(read, ending):
    rows = table(*JOBS, ending=ending).partition("\n")[2]
    columns = column_names(USUAL.lower().replace("|", ",").replace("jobname", "jobname%30"))

    assert runs(read(rows, columns=columns)) == runs(read(table(*JOBS)))
    with pytest.raises(BadInput, match="--columns"):
        read(rows)


@pytest.mark.parametrize("columns", [USUAL, NAME_LAST, "JobName|" + USUAL.replace("JobName|", "")])
@pytest.mark.parametrize("name", ["a|b||c", "two\nlines", '"quoted', "a\nb|c"])
def test_a_name_may_hold_the_delimiter_and_line_ends(read, columns, name):
    found = read(table(job(1), job(2, JobName=name), job(3), columns=columns)).runs

    assert [(run.job, run.name, run.owner.account) for run in found] == [
        ("1", "train", "vision"),
        ("2", name, "vision"),
        ("3", "train", "vision"),
    ]


def test_several_columns_of_one_row_may_hold_the_delimiter(read):
    row = job(1, JobName="a|b", Constraints="a100|h100|t4", SubmitLine="x ||\n y", AdminComment="|")
    columns = USUAL.replace("|Start", "|Constraints|Start").replace("|End", "|SubmitLine|End")

    assert runs(read(table(row, columns=columns))) == runs(read(table(job(1, JobName="a|b"))))


def test_a_row_that_could_bill_either_of_two_accounts_is_refused(read):
    with pytest.raises(BadInput, match=r"line 2: .*two ways.*--delimiter"):
        read(table(job(1, JobName="a|b"), columns=USUAL.replace("Account", "Account|Comment")))


def test_bytes_that_are_no_text_cost_only_themselves(read):
    (run,) = read(table(job(1, JobName="caf\xe9\0")).encode("latin-1")).runs

    assert run.name == "caf\ufffd\ufffd"


def test_what_is_no_run_on_a_gpu_is_counted_by_its_cause(read):
    steps = [job("1.batch"), job("8_0.0")]
    waiting = [job("8_[1-5%2]", "Unknown", None, "None assigned"), job(2, "None", 9, "None assigned", submit=0)]
    runaway = job(4, end=None, Timelimit="1-00:00:00")

    export = read(table(job(1), job(1), job(3, tres=""), runaway, *steps, *waiting, columns=USUAL + "|Timelimit"))

    assert export.summary.read == {"rows": 8, "runs with GPUs": 1}
    assert export.summary.skipped == {
        "steps": 2,
        "jobs that had not started": 2,
        "jobs with no GPU": 1,
        "rows that repeat a run": 1,
        "jobs that have no End a day past their time limit": 1,
    }


@pytest.mark.parametrize("columns", [USUAL, NAME_LAST])
@pytest.mark.parametrize("after", ["", "\n" + table(job(3)).partition("\n")[2]])
def test_a_row_that_is_cut_short_is_refused(read, columns, after):
    with pytest.raises(BadInput, match=r"line 3: .*cut short"):
        read(table(job(1), job(2), columns=columns)[:-40] + after)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table(job(1), columns="JobID|Start|End|Account"), "no column NodeList, AllocTRES. Export with: .*sacct -a"),
        ("JobID        Account  Start\n------------ -------- -----\n", "padded with spaces.*sacct -a"),
        ("", "it is empty"),
        (table(job(1, End="01/03/24 10:00")), "line 2: `End` is '01/03/24 10:00', not a time"),
        (table(job(1, End="2024-02-30T00:00:00")), "line 2: `End`.*out of range"),
        (table(job(1, 50, 10)), "before its Start"),
        (table(job(1, End="2999-01-01T00:00:00")), "still to come in UTC.*--tz"),
        (table(job(1, nodes="n[1-")), "line 2: `NodeList`"),
        (table(job(1, tres="gpu=x")), "line 2: `AllocTRES`"),
        (table(job(1, Cluster="a"), job(2, Cluster="b"), columns=USUAL + "|Cluster"), "line 3.*sacct -M"),
        (gzip.compress(table(*JOBS).encode())[:-20], "damaged gzip"),
        ('{"jobs": [{"job_id": 1, "job_state": "RUNNING"}]}', "has no `time`, so it is not from sacct"),
        ('{"jobs": [{"job_id": 1, ', "cut short"),
        ('{"nodes": []}', "has no `jobs`"),
    ],
    ids=lambda value: value if len(value) < 30 and isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(read, content, message):
    with pytest.raises(BadInput, match=message):
        read(content)


def test_a_missing_zone_is_said_only_where_it_matters(read):
    in_seconds = job(1, str(T0), f"{T0 + 100}.0")

    assert "no --tz" in read(table(job(1))).remarks[0]
    assert read(table(in_seconds)).remarks == []
    assert runs(read(table(in_seconds))) == runs(read(table(job(1, 3600, 3700)), zone=ZoneInfo("Europe/Berlin")))


def test_a_suspended_job_keeps_its_gpus_through_the_repeated_hour(read):
    row = job(1, "2023-10-29T01:30:00", "2023-10-29T02:30:00", Elapsed="01:00:00", Suspended="01:00:00")
    text = table(row, columns=USUAL + "|Elapsed|Suspended")

    (run,) = read(text, zone=ZoneInfo("Europe/Berlin")).runs

    assert run.end - run.start == 7200
    assert "an hour off" in read(text).remarks[1]


def test_a_time_that_the_zone_never_had_shows_it_to_be_wrong(read):
    with pytest.raises(BadInput, match="clocks of Europe/Berlin skipped"):
        read(table(job(1, end="2024-03-31T02:30:00")), zone=ZoneInfo("Europe/Berlin"))


def as_json(id, start, end, nodes, tres, state, wrapped, array=(0, None), het=(0, None)):
    def number(value):
        return {"set": value is not None, "infinite": False, "number": value or 0} if wrapped else value

    counts = [{"type": "gres", "name": name, "count": count} for name, count in tres.items()]
    return {
        "job_id": id,
        "name": "train",
        "user": "u1",
        "account": "vision",
        "partition": "gpu",
        "qos": "normal",
        "nodes": nodes,
        "array": {"job_id": array[0], "task_id": number(array[1])},
        "het": {"job_id": het[0], "job_offset": number(het[1])},
        "state": {"current": [state] if wrapped else state},
        "time": {"submission": T0 + start, "start": T0 + start, "end": T0 + end if end else 0, "limit": number(None)},
        "tres": {"allocated": [{"type": "energy", "name": None, "count": -2}, *counts]},
    }


@pytest.mark.parametrize("wrapped", [False, True], ids=["21.08", "23.11"])
def test_json_gives_the_same_runs_as_text(read, wrapped):
    jobs = [
        as_json(1, 0, 100, "n1", {"gpu": 1}, "COMPLETED", wrapped),
        as_json(11, 5, 50, "n[1,3]", {"gpu": 4, "gpu:a100": 4}, "CANCELLED", wrapped, array=(8, 0)),
        as_json(10, 7, None, "n1", {"gpu": 1}, "RUNNING", wrapped, het=(9, 1)),
    ]
    content = json.dumps({"meta": {"user": "?"}, "jobs": jobs}, indent=1).encode().replace(b"?", b"\xff")

    assert runs(read(content)) == runs(read(b"$ sacct --json\n" + content)) == runs(read(table(*JOBS)))


@pytest.mark.parametrize(
    ("file", "rows", "gpu_seconds"),
    [
        ("gcm/sample-sacct-output.txt", 68, 0),
        ("gcm/sample-sacct-output-invalid-utf8.txt", 11, 8 * 99 + 7212),
        ("gcm/sample-sacct-multiple-multiline.txt", 6, 1024 * 79396 + 256 * 87356),
        ("sarc/slurm_21_8_8.json", 1, 1673369386 - 1673275023),
        ("sarc/slurm_22_5_9.json", 1, 16 * 124403),
        ("sarc/slurm_23_2_6.json", 1, 0),
        ("sarc/slurm_23_11_5.json", 1, 0),
    ],
)
def test_the_exports_of_real_clusters_are_read(file, rows, gpu_seconds):
    export = read_export(shared_data("slurm", file))
    Load(export, {}, None).run(lambda runs: None)

    assert (export.summary.read["rows"], export.summary.gpu_seconds) == (rows, gpu_seconds)
