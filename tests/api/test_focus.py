"""A statement as FOCUS CSV, and what the FinOps Foundation's validator makes of it."""

import csv
import io
import json
import re
import subprocess
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from ledger import Client
from tests.api.test_statements import MARCH, ran
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.needs import program

COSTS = ("BilledCost", "EffectiveCost", "ListCost", "ContractedCost")
ODD = '=cmd("a,b")\n\x85é'

SUPPORTED = "ACCOUNT_NAMING_SUPPORTED,USAGE_MEASUREMENT_SUPPORTED,SUB_ACCOUNT_SUPPORTED,TAGGING_SUPPORTED"
# The validator has these without their conditions, as the branches of an OR, and reports the one that does not hold.
MUST_BE_NULL, MUST_NOT_BE_NULL = "InvoiceId-C-004-C", "InvoiceId-C-005-C"


@pytest.fixture(scope="module")
def client(server):
    """March and April are closed in Berlin. April has a late run of March's, and a refund for a rate that fell."""
    with Client(server.url, cluster=server.new_cluster()) as client:
        client.set_rates("EUR", MARCH - timedelta(days=1), {"H100": "3", "*": "1"})
        ran(client, 0, 2)
        client.close_statement("2024-03", tz="Europe/Berlin")
        client.set_rates("EUR", MARCH - timedelta(days=1), {"H100": "2.50", "*": "1"})
        ran(client, 1, 1, "L4", "root.b")
        ran(client, 40, 1 / 3, labels={"team": ODD}, assumed=True)
        ran(client, 41, 1, labels={"team": "vision"})
        ran(client, 42, 1, None, "root.b")
        client.close_statement("2024-04")
        ran(client, 70, 1, "=1+1")
        yield client


@pytest.fixture(scope="module")
def export(server, client):
    def export(month, cluster=client.cluster, **query):
        return server.http.get(f"/v1/clusters/{cluster}/statements/{month}", params={"format": "focus", **query})

    return export


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("month", ["2024-03", "2024-04", "2024-05", "2024-06"])
@pytest.mark.parametrize("query", [{}, {"by": "label:team"}, {"queue": "root.b"}])
def test_every_cost_adds_up_to_the_statements_total(client, export, month, query):
    statement, found = client.statement(month, **query), rows(export(month, **query).raise_for_status().text)

    assert len(found) == len(statement.lines) + len(statement.adjustments)
    assert {sum(Decimal(row[cost]) for row in found) for cost in COSTS} == {Decimal(statement.total)}


def test_an_adjustment_is_a_correction_of_its_own_month_on_a_later_bill(client, export):
    march, april, may = "2024-02-29T23:00:00Z", "2024-03-31T22:00:00Z", "2024-04-30T22:00:00Z"
    found = rows(export("2024-04").text)
    shown = ("ChargeClass", "SubAccountId", "SkuId", "BilledCost", "PricingQuantity", "x_AssumedQuantity")

    assert [(*map(row.get, shown), row["ChargePeriodStart"], row["ChargePeriodEnd"]) for row in found] == [
        ("", "root.a", "gpu/H100", "3.33", "1.333333", "1200.000", april, may),
        ("", "root.b", "gpu", "1.00", "1.000000", "0.000", april, may),
        ("Correction", "root.a", "gpu/H100", "-1.00", "0.000000", "0.000", march, april),
        ("Correction", "root.b", "gpu/L4", "1.00", "1.000000", "0.000", march, april),
    ]
    assert {(row["BillingPeriodStart"], row["BillingPeriodEnd"], row["BillingCurrency"]) for row in found} == {
        (april, may, "EUR")
    }


def test_only_a_closed_month_is_an_invoice_and_a_queues_part_is_one_of_its_own(client, export):
    def invoices(month, **query):
        return {(row["InvoiceId"], row["x_StatementStatus"]) for row in rows(export(month, **query).text)}

    assert invoices("2024-04") == {(f"{client.cluster}/2024-04", "Closed")}
    assert invoices("2024-04", queue="root.b") == {(f"{client.cluster}/2024-04/root.b", "Closed")}
    assert invoices("2024-05") == {("", "Open")}


def test_the_command_line_prints_the_same_rows_and_users_text_stays_text(server, client, export):
    cli = InProcessCommandLine(server.url, client.cluster)

    found = rows(cli("statement", "2024-04", "--by", "label:team", "--focus").stdout)

    assert found == rows(export("2024-04", by="label:team").text)
    assert [json.loads(row["Tags"]) for row in found if row["Tags"]] == [{"team": ODD}, {"team": "vision"}]
    assert rows(export("2024-05").text)[0]["SkuId"] == "gpu/=1+1"
    assert "only one of" in cli("statement", "2024-04", "--focus", "--csv", exits=2).stderr


def test_unpriced_time_is_refused_and_never_shown_as_free(server, cluster, export):
    with Client(server.url, cluster=cluster) as client:
        client.set_rates("USD", MARCH, {"H100": "2"})
        ran(client, 0, 1)
        ran(client, 0, 1, "L4")

    problem = export("2024-03", cluster).json()
    printed = InProcessCommandLine(server.url, cluster)("statement", "2024-03", "--focus", exits=1)

    assert problem["code"] == "wrong_state" and "L4 in 2024-03" in problem["detail"]
    assert "L4 in 2024-03" in printed.stderr and not printed.stdout


@pytest.fixture
def validate(tmp_path):
    """Gives the rules that a file fails. The validator exits 0 whatever it finds, and writes a log where it runs."""
    validator = Path(program("focus-validator")).resolve()
    # It looks for its list of currencies under the folder that it runs in.
    (package,) = validator.parents[1].glob("lib/python*/site-packages/focus_validator")
    (tmp_path / package.name).symlink_to(package)

    def validate(text):
        (tmp_path / "bill.csv").write_text(text, "utf-8")
        command = [validator, "--data-file=bill.csv", "--validate-version=1.2", "--block-download"]
        command += [f"--applicability-criteria={SUPPORTED}"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        verdicts = dict(re.findall(r"^\S+ (\S+): (PASS|FAIL|SKIPPED)", done.stdout, re.MULTILINE))
        assert list(verdicts.values()).count("PASS") > 100
        return {rule for rule, verdict in verdicts.items() if verdict == "FAIL"}

    return validate


@pytest.mark.slow
@pytest.mark.parametrize(("month", "other_branch"), [("2024-04", MUST_BE_NULL), ("2024-05", MUST_NOT_BE_NULL)])
def test_the_validator_finds_nothing_but_what_no_file_can_meet(export, validate, month, other_branch):
    assert validate(export(month, by="label:team").text) == {other_branch}


@pytest.mark.slow
def test_the_validator_notices_a_wrong_file(export, validate):
    faults = {"BilledCost": "", "BillingCurrency": "EUX", "ChargeClass": "Late", "ConsumedUnit": "", "Tags": "team=a"}
    first, *others = rows(export("2024-04").text)
    writer = csv.DictWriter(text := io.StringIO(), first.keys() - {"ServiceName"}, extrasaction="ignore")
    writer.writeheader()
    writer.writerows([first | faults, *others])

    assert {rule.partition("-")[0] for rule in validate(text.getvalue())} >= {*faults, "ServiceName"}
