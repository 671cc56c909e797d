"""Rates, statements and closings, as callers and the command line see them."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from ledger import Client, Device, Forbidden, Invalid, WrongState
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.tampering import edited, export_of, rechained
from tests.support.tokens import ADMIN, WITH_TOKENS, make_token

MARCH = datetime(2024, 3, 1, tzinfo=UTC)
_ids = count()


@pytest.fixture
def cli(server, cluster):
    return InProcessCommandLine(server.url, cluster)


def ran(client, day, hours, model="H100", queue="root.a", labels=None, **fields):
    """A finished run on a card of its own, from that many days after 1 March."""
    id, start = f"run-{next(_ids)}", MARCH + timedelta(days=day)
    ask = {"queue": queue, "gpus": 1, "labels": labels or {}}
    times = {"started_at": start, "ended_at": start + timedelta(hours=hours)}
    client.adopt(id, ask, node="n", devices=[id], inventory=[Device(id, model=model)], **times, **fields)


def amounts(some):
    return [(one.queue, one.model, one.physical_gpu_seconds, one.amount) for one in some]


def test_a_line_is_priced_by_each_moments_rate_and_rounded_once_half_to_even(client):
    client.set_rates("USD", MARCH, {"H100": "2", "*": "0.0625"})
    client.set_rates("USD", MARCH + timedelta(hours=1), {"H100": "3", "L4": "0.0675", "*": "0.0625"})
    ran(client, 0, 3)
    for model in ("L4", "L4", "T4", "T4"):
        ran(client, 1, 1, model, assumed=model == "T4")

    statement = client.statement("2024-03")

    assert amounts(statement.lines) == [
        ("root.a", "H100", 10800, "8.00"),
        ("root.a", "L4", 7200, "0.14"),
        ("root.a", "T4", 7200, "0.12"),
    ]
    assert [line.assumed_seconds for line in statement.lines] == [0, 0, 7200]
    assert (statement.total, statement.currency, statement.closed) == ("8.26", "USD", False)


def test_an_open_grant_runs_to_the_end_of_a_month_whose_clocks_change(client):
    client.declare_node("n", devices=[Device("g", model="H100")])
    client.adopt("long", {"gpus": 1}, node="n", devices=["g"], started_at=MARCH - timedelta(days=9))
    client.set_rates("EUR", MARCH - timedelta(days=1), {"*": "1"})

    closed = client.close_statement("2024-03", tz="Europe/Berlin").result

    assert closed.total == "743.00" and closed == client.statement("2024-03")
    assert (client.statement("2024-02").billable, client.statement("2024-04").total) == (False, "720.00")


def test_what_comes_late_is_billed_once_in_the_earliest_open_month(client):
    client.set_rates("USD", MARCH, {"*": "1"})
    ran(client, 0, 10)
    march = client.close_statement("2024-03").result
    ran(client, 5, 2)
    client.set_rates("USD", MARCH, {"*": "0.5"})

    assert client.statement("2024-05").adjustments == ()
    april = client.close_statement("2024-04").result

    assert amounts(april.adjustments) == [("root.a", "H100", 7200, "-4.00")]
    assert (april.adjustments[0].month, april.total, client.statement("2024-05").total) == ("2024-03", "-4.00", "0.00")
    again = client.close_statement("2024-03")
    assert (again.changed, again.result) == (False, march)


def test_a_late_end_alone_credits_each_closed_month_that_it_reaches(client):
    client.declare_node("n", devices=[Device("g", model="H100")])
    client.adopt("long", {"gpus": 1}, node="n", devices=["g"], started_at=MARCH)
    client.set_rates("USD", MARCH, {"*": "1"})
    for month in ("2024-03", "2024-04"):
        client.close_statement(month)

    client.release("long", ended_at=MARCH + timedelta(days=30))

    may = client.statement("2024-05")
    assert [(one.month, one.amount) for one in may.adjustments] == [("2024-03", "-24.00"), ("2024-04", "-720.00")]


def test_a_guess_that_finds_room_on_another_model_is_billed_there_from_its_start(client):
    client.declare_node("n", devices=[Device("g", model="H100"), Device("h", model="L4")])
    for device in "gh":
        client.adopt(f"on-{device}", {"gpus": 1}, node="n", devices=[device])
    client.adopt("guess", {"gpus": 1}, node="n", devices=["g"], assumed=True, started_at=MARCH + timedelta(days=30))
    client.set_rates("USD", MARCH, {"H100": "3", "L4": "1"})
    client.close_statement("2024-03")

    client.release("on-h")

    assert amounts(client.statement("2024-04").adjustments) == [
        ("root", "H100", -86400, "-72.00"),
        ("root", "L4", 86400, "24.00"),
    ]


def test_time_with_no_rate_is_listed_and_stops_a_closing_even_if_it_is_late(client):
    client.set_rates("USD", MARCH, {"H100": "1"})
    client.close_statement("2024-03")
    ran(client, 3, 1, "L4")

    statement = client.statement("2024-04")

    assert [(one.month, one.model, one.physical_gpu_seconds) for one in statement.unpriced] == [("2024-03", "L4", 3600)]
    assert statement.adjustments == ()
    with pytest.raises(WrongState, match="L4 in 2024-03"):
        client.close_statement("2024-04")


@pytest.mark.parametrize(
    ("month", "tz", "refusal", "words"),
    [
        ("2024-05", None, WrongState, "2024-04 is next"),
        ("2024-02", None, WrongState, "never billed"),
        ("2024-04", "Europe/Berlin", Invalid, "closes its months in UTC"),
        ("2024-03", "Europe/Berlin", Invalid, "closes its months in UTC"),
        ("2024-04", "Mars/Olympus", Invalid, "IANA"),
        ("2024-04", "localtime", Invalid, "depends on the machine"),
        ("2024-13", None, Invalid, "a month such as"),
    ],
)
def test_months_close_in_order_and_in_one_zone(client, month, tz, refusal, words):
    seq = client.close_statement("2024-03").seq

    with pytest.raises(refusal, match=words):
        client.close_statement(month, tz=tz)

    assert client.status().seq == seq


def test_a_month_that_is_not_over_is_not_closed(client):
    with pytest.raises(WrongState, match="is not over"):
        client.close_statement(f"{datetime.now(UTC) + timedelta(days=1):%Y-%m}")


@pytest.mark.parametrize(
    "wrong",
    [
        {"currency": "EUR"},
        {"currency": "usd"},
        {"per_gpu_hour": {}},
        *({"per_gpu_hour": {"*": price}} for price in (1.5, "-1", "1e3", "NaN", "1,5", "")),
        {"effective_from": "2024-03-01T00:00:00"},
    ],
)
def test_a_cluster_has_one_currency_and_a_price_is_decimal_text(client, wrong):
    body = {"currency": "USD", "effective_from": "2024-03-01T00:00:00Z", "per_gpu_hour": {"*": "1.5"}}
    assert [client.request("PUT", "/rates", body=body)["changed"] for _ in range(2)] == [True, False]

    with pytest.raises(Invalid):
        client.request("PUT", "/rates", body=body | wrong)


def test_a_split_by_label_keeps_the_total_of_a_closed_month(client):
    client.set_rates("USD", MARCH, {"*": "0.005"})
    for team in "xyz":
        ran(client, 0, 1, labels={"team": team})
    client.close_statement("2024-03")
    ran(client, 0, 500, labels={"team": "late"})

    split = client.statement("2024-03", by="label:team")

    assert [(line.label, line.amount) for line in split.lines] == [("x", "0.01"), ("y", "0.01"), ("z", "0.00")]
    assert split.total == client.statement("2024-03").total == "0.02"


def test_only_an_admin_sets_and_closes_and_a_team_sees_its_own_part(start_replica):
    leader, standby = start_replica(**WITH_TOKENS), start_replica(**WITH_TOKENS)
    with Client(standby.url, token=ADMIN) as admin:
        admin.set_rates("USD", MARCH, {"*": "1"})
        for queue in ("root.a.x", "root.ab"):
            ran(admin, 0, 1, queue=queue)
        assert admin.close_statement("2024-03").result.total == "2.00"
        ran(admin, 0, 1, queue="root.ab")

    for role, limits in (("scheduler", {}), ("admin", {"queue": "root.a"})):
        with Client(leader.url, token=make_token(leader, role, role, **limits)["token"]) as caller:
            with pytest.raises(Forbidden):
                caller.set_rates("USD", MARCH, {"*": "0"})
            with pytest.raises(Forbidden):
                caller.close_statement("2024-04")
            fields = {"type": "set_rates", "currency": "USD", "effective_from": MARCH, "per_gpu_hour": {"*": "0"}}
            assert caller.batch([fields]).results[0].problem.code == "forbidden"
            if limits:
                own = caller.statement("2024-03")
                assert (amounts(own.lines), own.total) == ([("root.a.x", "H100", 3600, "1.00")], "1.00")
                assert caller.statement("2024-04").adjustments == () and caller.rates().currency == "USD"
                assert not list(caller.events(type="statement"))
                with pytest.raises(Forbidden):
                    caller.statement("2024-03", queue="root")


def test_rates_warn_of_a_model_that_is_misspelt(client, cli):
    client.declare_node("n", devices=[Device("g", model="NVIDIA H100"), Device("h", model="L4")])

    said = cli("rates", "h100=2.50", "--currency", "usd", "--from", "2024-03-01", "--tz", "Asia/Tokyo")

    assert "Did you mean 'NVIDIA H100'?" in said.stderr and "are unpriced: L4, NVIDIA H100" in said.stderr
    assert said.stdout.splitlines()[1].split() == ["2024-03-01T00:00:00+09:00", "h100", "2.50", "USD"]
    assert "a point" in cli("rates", "L4=2,50", "--from", "2024-03-01", exits=2).stderr


def test_a_first_close_names_its_zone_and_what_it_would_leave_unbilled(client, cli, monkeypatch):
    client.set_rates("USD", MARCH, {"*": "1"})
    ran(client, 1, 3)

    assert "give --tz" in cli("statement", "2024-04", "--close", exits=2).stderr
    monkeypatch.setenv("GPULEDGER_TZ", "Asia/Tokyo")
    assert "3.00 GPU-hours lie before 2024-04" in cli("statement", "2024-04", "--close", exits=2).stderr
    assert "Closed 2024-04 in Asia/Tokyo" in cli("statement", "2024-04", "--close", "--skip-earlier").stderr


def test_a_price_is_mended_from_the_same_moment_with_no_zone_given(client, cli):
    cli("rates", "*=32", "--currency", "USD", "--from", "2024-03-01", "--tz", "America/Los_Angeles")
    ran(client, 1, 10)
    client.close_statement("2024-03", tz="America/Los_Angeles")

    cli("rates", "*=3.2", "--from", "2024-03-01")

    assert client.statement("2024-04").total == "-288.00"
    assert "hold only" in cli("rates", "*=1", "--from", "2024-03-01", "--tz", "UTC").stderr


def test_a_mistyped_queue_or_split_is_no_bill_of_zero(client, cli):
    client.set_rates("USD", MARCH, {"*": "1"})
    ran(client, 1, 3, queue="root.vision")

    assert "Total: 3.00" in cli("statement", "2024-03", "--queue", "root.vision").stdout
    assert "never was a queue" in cli("statement", "2024-03", "--queue", "root.visoin", exits=1).stderr
    assert "one label" in cli("statement", "2024-03", "--by", "label:a,label:b", exits=2).stderr


def test_a_spreadsheet_gets_a_credit_as_a_number_and_a_label_as_text(client, cli):
    client.set_rates("USD", MARCH, {"*": "2"})
    ran(client, 0, 1)
    ran(client, 40, 1, labels={"team": "=1+1"})
    client.close_statement("2024-03")
    client.set_rates("USD", MARCH, {"*": "1"})

    rows = csv.DictReader(io.StringIO(cli("statement", "2024-4", "--by", "label:team", "--csv").stdout))

    assert [(row["kind"], row["label"], row["amount"]) for row in rows] == [
        ("line", "'=1+1", "1.00"),
        ("adjustment", "", "-1.00"),
    ]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda one: None, "OK: every figure of 2024-04 (closed)"),
        (lambda one: one.update(total="2.99"), "`total` is 2.99 in the statement, and 3.00"),
        (lambda one: one["lines"][0].update(amount="1.00"), "`amount` of queue 'root.a', model 'H100' in `lines`"),
        (lambda one: one["lines"].append(one["lines"][0]), "again"),
        (lambda one: one["adjustments"].clear(), "is absent in the statement"),
        (lambda one: one["adjustments"][0].update(assumed_seconds=1), "`assumed_seconds`"),
        (lambda one: one["lines"][0].update(model=None, label="H100"), "label 'H100'"),
        (lambda one: one.update(currency="EUR"), "`currency` is EUR"),
        (lambda one: one.update(tz="Asia/Tokyo"), "`tz` is Asia/Tokyo"),
        (lambda one: one.update(hash="0" * 64), "another log"),
        (lambda one: one.update(seq=99), "the log ends at"),
        (lambda one: one.update(month="2024-05"), "does not close it"),
    ],
)
def test_verify_works_a_statement_out_again_from_an_export(client, cli, tmp_path, edit, words):
    client.set_rates("USD", MARCH, {"*": "1"})
    client.close_statement("2024-03")
    ran(client, 30.96, 3)
    statement = json.loads(cli("statement", "2024-04", "--close", "--json").stdout)
    ran(client, 40, 3)
    cli("export", "--output", tmp_path / "log")
    edit(statement)
    (tmp_path / "april").write_text(json.dumps(statement))

    said = cli("verify", "--statement", tmp_path / "april", "--file", tmp_path / "log", exits=int("OK" not in words))

    assert words in said.stdout


@pytest.fixture
def check(client, cli, tmp_path):
    """Verifies a statement against the log as it is then. March has one run of three hours."""
    client.set_rates("USD", MARCH, {"*": "1"})
    ran(client, 1, 3)

    def check(statement, exits, tamper=lambda bodies: bodies):
        bodies = [b"{" + line.split(b",", 1)[1] for line in cli("export").stdout.encode().splitlines()]
        (tmp_path / "log").write_bytes(export_of(rechained(tamper(bodies))))
        said = cli("verify", "--statement", "-", "--file", tmp_path / "log", input=json.dumps(statement), exits=exits)
        return said.stdout + said.stderr

    return check


def test_a_file_cannot_carry_what_is_not_checked(client, cli, check):
    receipt = client.request("POST", "/statements/2024-03/close", body={})
    true = receipt["result"]

    assert "OK" in check(receipt, 0)
    assert "no field 'result'" in check(true | {"total": "0.00", "result": true}, 2)
    doubled = '{"total": "9.00", ' + json.dumps(true)[1:]
    assert "same field twice" in cli("verify", "--statement", "-", input=doubled, exits=2).stderr
    assert "no field 'due'" in check(true | {"lines": [true["lines"][0] | {"due": "9"}]}, 2)


def test_a_draft_cannot_stop_counting_early_and_is_told_from_its_closing(client, check):
    draft = client.request("GET", "/statements/2024-03")
    client.close_statement("2024-03")

    assert "`total` is 0.00" in check(draft | {"until": draft["start"], "lines": [], "total": "0.00"}, 1)
    assert "has since closed 2024-03, with a total of 3.00" in check(draft, 0)


@pytest.mark.parametrize(
    ("at", "data", "words"),
    [
        (2, {"total": "2.00"}, "`total` is 2.00 in its closing in the log"),
        (2, {"as_of_seq": 1}, "as of event 1, not 2"),
        (3, {"id": "EUR"}, "earlier ones in USD"),
        (4, {"id": "2024-05"}, "not the month after"),
        (4, {"as_of_seq": 2}, "before the last closing"),
    ],
)
def test_a_log_whose_rates_or_closings_were_rewritten_is_caught(client, check, at, data, words):
    march = client.request("POST", "/statements/2024-03/close", body={})
    client.set_rates("USD", MARCH + timedelta(days=40), {"*": "2"})
    client.close_statement("2024-04")

    assert words in check(march, 1, lambda bodies: [*bodies[:at], edited(bodies[at], data=data), *bodies[at + 1 :]])
