"""`gpuledger report waste`, against a real Prometheus. Times are seconds from the stories' start."""

import json

import pytest

from gpuledger.sources.prometheus import paging
from tests.sources.prometheus import servers
from tests.sources.prometheus.stories import HOUR, at

UTIL, ENGINE = "DCGM_FI_DEV_GPU_UTIL", "DCGM_FI_PROF_GR_ENGINE_ACTIVE"
PARTS = ("idle", "busy", "unsampled", "assumed", "shared", "mig")


def samples(uuid, value=0, busy=(0, 0), without=(0, 0), metric=UTIL, phase=15, **labels):
    """Scrapes every 30 s. Inside `busy` they read 90%, and otherwise `value`."""
    pairs = ",".join(f"{name}={json.dumps(text)}" for name, text in (labels | {"UUID": uuid}).items())
    working = 90 if metric == UTIL else 0.9
    return [
        f"{metric}{{{pairs}}} {working if busy[0] <= time < busy[1] else value} {at(time).timestamp():.0f}\n"
        for time in range(phase - 600, HOUR + 600, 30)
        if not without[0] <= time < without[1]
    ]


SAMPLES = [
    samples("GPU-idle", site="east"),
    samples("GPU-idle-2"),
    samples("GPU-busy", 100),
    samples("GPU-half", busy=(900, 2700)),
    samples("GPU-low", 3),
    samples("GPU-gaps", without=(600, 1200)),
    samples("GPU-missed", without=(600, 660)),
    samples("GPU-blank", 9223372036854775794),
    samples("GPU-nan", "NaN"),
    samples("GPU-twice", busy=(900, 2700), replica="0"),
    samples("GPU-twice", busy=(900, 2700), replica="1", without=(0, 600)),
    samples("GPU-twice", busy=(900, 2700), metric=ENGINE),
    samples("GPU-disputed"),
    samples("GPU-disputed", busy=(0, 900), metric=ENGINE),
    samples("GPU-pods", pod="a", without=(1800, 9000)),
    samples("GPU-pods", pod="b", without=(-900, 1800)),
    samples("GPU-mig"),
    samples("GPU-mig", GPU_I_ID="1"),
    samples("GPU-mig", GPU_I_ID="1", metric=ENGINE, busy=(-900, 2700)),
    samples("GPU-mig", GPU_I_ID="2", metric=ENGINE, dra_mig_device_uuid="MIG-2"),
    samples("GPU-mig", GPU_I_ID="3"),
]


@pytest.fixture(scope="module")
def utilisation(tmp_path_factory):
    folder = tmp_path_factory.mktemp("utilisation")
    servers.backfill(folder, [line for series in sorted(SAMPLES) for line in series])
    with servers.prometheus(folder) as url:
        yield url


@pytest.fixture
def ran(client):
    def ran(id, *devices, start=0, end=HOUR, model="A100", milli=1000, inventory=None, queue="root", **more):
        client.adopt(
            id,
            node="n1",
            ask={"queue": queue, "labels": more.pop("labels", {}), "gpus": {"count": len(devices), "milli": milli}},
            devices=devices,
            started_at=at(start),
            ended_at=at(end),
            inventory=inventory or [{"id": device, "model": model} for device in devices],
            **more,
        )

    return ran


@pytest.fixture
def waste(cli, utilisation):
    return lambda *options, **how: cli("report", "waste", "--prometheus", utilisation, *options, **how)


@pytest.fixture
def rows(waste):
    """By the first key, in the report's order, with the figures that are not 0."""

    def rows(*options):
        items = json.loads(waste("--json", *options).stdout)["items"]
        assert all(row["held"] == pytest.approx(sum(row[name] for name in PARTS)) for row in items)
        left_out = ("key", "held", "currency")
        return {
            next(iter(row["key"].values()), ""): {name: row[name] for name in row if row[name] and name not in left_out}
            for row in items
        }

    return rows


@pytest.fixture
def priced(client):
    client.set_rates("USD", at(-HOUR), {"A100": "2.00", "H100": "10.00"})


def test_holders_are_ranked_by_what_their_idle_time_cost_and_nothing_is_written(client, ran, rows, priced):
    ran("works", "GPU-busy")
    ran("long-and-cheap", "GPU-idle", "GPU-idle-2")
    ran("short-and-dear", "GPU-half", model="H100")
    ran("no-rate", "GPU-pods", model="T4")
    before = client.status().seq

    assert list(rows().items()) == [
        ("short-and-dear", {"idle_cost": "5.00", "idle": 1800, "busy": 1800}),
        ("long-and-cheap", {"idle_cost": "4.00", "idle": 7200}),
        ("no-rate", {"idle": 3600, "unpriced_idle": 3600}),
        ("works", {"idle_cost": "0.00", "busy": 3600}),
    ]
    assert client.status().seq == before


def test_each_holder_of_a_card_has_its_own_time_in_the_window_at_the_rate_of_that_time(client, ran, rows, priced):
    ran("first", "GPU-half", end=1000)
    ran("second", "GPU-half", start=1000)
    client.set_rates("USD", at(3000), {"*": "36"})

    assert rows("--from", at(360).isoformat(), "--to", at(3100).isoformat()) == {
        "second": {"idle_cost": "1.17", "idle": 400, "busy": 1700},
        "first": {"idle_cost": "0.30", "idle": 540, "busy": 100},
    }


def test_time_with_no_usable_samples_is_neither_idle_nor_free(ran, rows, waste, priced):
    for name in ("gaps", "missed", "blank", "nan", "unknown"):
        ran(name, f"GPU-{name}")

    assert rows() == {
        "gaps": {"idle_cost": "1.65", "idle": 2970, "unsampled": 630},
        "missed": {"idle_cost": "2.00", "idle": 3600},
    } | {name: {"unsampled": 3600} for name in ("blank", "nan", "unknown")}
    assert rows("--max-gap", 630)["gaps"] == {"idle_cost": "2.00", "idle": 3600}
    assert "for 3 of the held devices, such as GPU-blank" in waste().stderr


def test_guesses_shares_and_double_uses_of_an_idle_card_are_said_as_such(ran, rows, priced):
    ran("guess", "GPU-idle", assumed=True)
    ran("quarter", "GPU-half", milli=250)
    ran("replica", "GPU-idle-2", inventory=[{"id": "GPU-idle-2", "milli": 4000}])
    ran("holder", "GPU-busy")
    ran("intruder", "GPU-busy")

    assert rows() == {
        "guess": {"assumed": 3600},
        "quarter": {"shared": 900, "quiet": 450},
        "replica": {"shared": 900, "quiet": 900},
        "holder": {"idle_cost": "0.00", "busy": 3600},
        "intruder": {"shared": 3600},
    }


def test_a_mig_instance_is_quiet_only_by_its_own_engines_samples(ran, rows, priced):
    for instance in ("GPU-mig-gi1", "MIG-2", "GPU-mig-gi3", "MIG-unknown"):
        ran(instance, instance, inventory=[{"id": "GPU-mig"}, {"id": instance, "parent": "GPU-mig", "part": 0.25}])

    assert rows() == {
        "GPU-mig-gi1": {"mig": 900, "quiet": 225},
        "MIG-2": {"mig": 900, "quiet": 900},
        "GPU-mig-gi3": {"mig": 900},
        "MIG-unknown": {"mig": 900},
    }


def test_a_card_held_whole_is_busy_while_an_instance_of_it_is(ran, rows):
    ran("whole", "GPU-mig", end=2700)

    assert rows() == {"whole": {"busy": 2700}}


@pytest.mark.parametrize("page_seconds", [paging.LONGEST_SECONDS, 215])
def test_several_series_of_a_card_count_once_wherever_pages_end(ran, rows, priced, monkeypatch, page_seconds):
    monkeypatch.setattr(paging, "LONGEST_SECONDS", page_seconds)
    for name in ("twice", "disputed", "pods"):
        ran(name, f"GPU-{name}")

    assert {name: (row["idle"], row.get("busy")) for name, row in rows().items()} == {
        "twice": (1800, 1800),
        "disputed": (2700, 900),
        "pods": (3600, None),
    }


def test_what_is_held_is_what_usage_charges(client, ran, waste):
    ran("a", "GPU-idle", "GPU-busy", start=7, end=1001)
    ran("b", "GPU-half", milli=333)
    ran("c", "GPU-low", assumed=True)
    client.declare_node("n2", devices=[{"id": "GPU-gaps"}])
    client.adopt("open", node="n2", ask={"gpus": 1}, devices=["GPU-gaps"], started_at=at(100))

    (total,) = json.loads(waste("--by", "", "--to", at(2000).isoformat(), "--json").stdout)["items"]

    assert total["held"] == next(iter(client.usage(by=[], until=at(2000)))).physical_gpu_seconds


def test_the_threshold_the_series_and_the_holders_can_be_chosen(client, ran, rows):
    client.declare_queue("root.ml")
    ran("low", "GPU-low", queue="root.ml", labels={"team": "x"})
    ran("idle", "GPU-idle", labels={"team": "x"})

    assert rows("--queue", "root.ml") == {"low": {"busy": 3600}}
    assert rows("--idle-below", 5, "--by", "label:team") == {"x": {"idle": 7200, "unpriced_idle": 7200}}
    assert rows("--select", "site=east")["low"] == {"unsampled": 3600}
    assert list(rows("--limit", 1)) == ["idle"]


def test_a_table_has_hours_and_a_spreadsheet_no_formula(ran, waste, priced):
    ran("a", "GPU-half", labels={"team": "=1+1"})

    assert [line.split() for line in waste("--by", "allocation").stdout.splitlines()] == [
        ["ALLOCATION", "IDLE_COST", "CURRENCY", "IDLE_HOURS", "BUSY_HOURS", "HELD_HOURS"],
        ["a", "1.00", "USD", "0.500", "0.500", "1.000"],
    ]
    assert waste("--by", "label:team", "--csv").stdout.splitlines()[1].startswith("'=1+1,1.00,USD,3600.000,1800.000")


@pytest.mark.parametrize(
    "options",
    [("--by", "colour"), ("--idle-below", 0), ("--idle-below", "nan"), ("--select", "x"), ("--json", "--csv")],
)
def test_bad_options_are_named(waste, options):
    assert options[0] in waste(*options, exits=2).stderr


def test_it_signs_in_and_never_shows_the_secret(cli, ran, tmp_path):
    ran("a", "GPU-idle")
    (tmp_path / "token").write_text("s3cret")

    def refuse(path, headers):
        return 403, {}, json.dumps({"error": f"not for {headers['Authorization']}"}).encode()

    with servers.serving(refuse) as url:
        options = ("--prometheus", url, "--prometheus-token-file", tmp_path / "token")
        result = cli("report", "waste", *options, exits=2)

    assert "not for Bearer ***" in result.stderr and not result.stdout
